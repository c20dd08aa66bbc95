import pytest

from bot.simulator.host import TableClock
from bot.simulator.local_table import LocalTable
from tests import openapi
from tests.simulator.toy import ToyHost


@pytest.fixture
def toy_host():
    return ToyHost(TableClock())


@pytest.fixture
async def toy(toy_host, tmp_path):
    """A table with the toy bot at it."""
    table = LocalTable(toy_host, toy_host.clock, tmp_path / "files")
    openapi.attach(table.standin)
    async with table:
        yield table


@pytest.fixture
def standin(toy):
    return toy.standin


@pytest.fixture
def toy_bot(toy, toy_host):
    return toy_host.bot


@pytest.fixture
def general(standin, toy_bot):
    """The first channel, as the bot sees it."""
    return toy_bot.get_channel(standin.channel().id)
