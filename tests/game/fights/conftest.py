import pytest


@pytest.fixture
async def bay(crew):
    """Rhea and Box against two stormtroopers. The crew has won the initiative, and pilot acts."""
    await crew("as gm\n/npc add model:stormtrooper name:Trooper count:2")
    await crew('dice 4 4 4 2 2\n/fight start name:"Bay 12" foes:Trooper\nas pilot')
    return crew
