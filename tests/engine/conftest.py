import asyncio

import pytest

from db.database import open_database
from tests.engine import toy_game


@pytest.fixture
async def toy(tmp_path):
    async with open_database(tmp_path / "toy.db", toy_game.START) as database:
        game = toy_game.Toy(database)
        await game.run(toy_game.found())
        yield game


@pytest.fixture
def gate(monkeypatch):
    monkeypatch.setitem(toy_game.gates, "gate", event := asyncio.Event())
    return event
