import pytest
from hypothesis import HealthCheck, settings

from bot.data.tables import printed_rules
from bot.hosting.serving import tune_interpreter
from bot.rules.book import Book
from tests.playing import OPENING, playing
from tests.sheets import move_in

settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")


def pytest_collection_finish():
    """Keep the garbage collector from going over the loaded code, as a running bot does."""
    tune_interpreter()


@pytest.fixture
def book():
    return Book(printed_rules())


@pytest.fixture
async def empty(tmp_path):
    """A table where no campaign has been set up."""
    async with playing(tmp_path) as play:
        yield play


@pytest.fixture
async def play(empty):
    """A campaign with gm, hunter and pilot, who is acting and has an R2 called Box."""
    await empty(OPENING)
    return empty


@pytest.fixture
async def crew(play, tmp_path):
    """The same, with a sheet for pilot's character, Rhea Voss."""
    await move_in(play, tmp_path)
    return play
