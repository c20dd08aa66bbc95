"""First aid belongs to the fight that its patient is in."""

import pytest

from tests.fighting import faces

BAY = "general/private bay"


@pytest.fixture
async def hurt(crew):
    """Rhea is stunned in a fight in a private thread, and it is her turn."""
    await crew("as gm\nin vault\nprivate\nin general\n/gm settings gm_channel:vault")
    await crew(f"/npc add model:stormtrooper name:Trooper\nin {BAY}\npost @Droidbay @pilot")
    await crew("dice 4 4 4 2 2\n/fight start foes:Trooper crew:Rhea\n/hit droid:Rhea amount:2")
    return crew


async def test_an_outsider_can_neither_see_nor_treat_a_wound_in_a_private_fight(hurt):
    assert "None of the crew is hurt" in await hurt.refused("as hunter\nin general\n/heal")
    assert "isn't hurt" in await hurt.refused("/heal who:Rhea")


@pytest.mark.parametrize("where", ["as pilot\nin general", "as gm\nin vault"])
async def test_first_aid_is_told_where_the_fight_is(hurt, where):
    await hurt(f"{where}\n/heal who:Rhea\ntap heal")
    assert "treats" in hurt.read_in(BAY, "pilot")
    outside = hurt.read_in("general", "hunter") + await hurt("as hunter\nin general\n/log")
    assert "treats" not in outside


async def test_a_hit_that_waits_is_settled_before_first_aid(hurt):
    await hurt(f"{faces((4, 5), (2, 3))}\n/hit droid:Rhea amount:5D")
    assert "is waiting" in await hurt.refused("as pilot\n/heal")
