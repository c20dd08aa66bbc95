import asyncio

import pytest
from hypothesis import HealthCheck, settings

from bot.data.tables import printed_rules
from bot.hosting.serving import tune_interpreter
from bot.rules.book import Book
from tests.playing import OPENING, SavedGame, playing
from tests.sheets import move_in

settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")


def pytest_collection_finish():
    """Keep the garbage collector from going over the loaded code, as a running bot does."""
    tune_interpreter()


@pytest.fixture
def book():
    return Book(printed_rules())


@pytest.fixture(scope="session")
def saved_games(tmp_path_factory):
    """The games that `play` and `crew` begin from, which each test process plays only once."""

    async def play_both():
        async with playing(tmp_path_factory.mktemp("play")) as play:
            await play(OPENING)
        opened, folder = SavedGame.of(play), tmp_path_factory.mktemp("crew")
        async with playing(folder, resume=opened) as crew:
            await move_in(crew, folder)
        return {"play": opened, "crew": SavedGame.of(crew)}

    return asyncio.run(play_both())


@pytest.fixture
async def empty(tmp_path):
    """A table where no campaign has been set up."""
    async with playing(tmp_path) as play:
        yield play


@pytest.fixture
async def play(tmp_path, saved_games, request):
    """A campaign with gm, hunter and pilot, who is acting and has an R2 called Box."""
    saved = saved_games["crew" if "crew" in request.fixturenames else "play"]
    async with playing(tmp_path, resume=saved) as play:
        yield play


@pytest.fixture
def crew(play):
    """The same, with a sheet for pilot's character, Rhea Voss."""
    return play
