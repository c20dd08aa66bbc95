"""What belongs to one turn or one fight doesn't reach into the next."""

import pytest

from tests.fighting import the_fight, thrown

MISS = '/attack target:"Trooper 1" mod:-30'
START = "as gm\ndice 5 5 5 2 2\n/fight start foes:Thug crew:Zed\nas pilot"
LAUNCH = "/attack target:Thug who:Zed weapon:launcher mod:-100"
NEXT_ROUND = "as gm\n/fight next\ndice 5 5 5 2 2\n/fight next\nas pilot"


@pytest.fixture
async def fired(play):
    """Open a fight in whose first round Zed has fired a grenade launcher."""
    await play("as gm\n/droid add model:zq name:Zed owner:pilot\n/npc add model:thug name:Thug")
    await play(f"/gm grant droid:Zed item:onboard grenade launcher\n{START}\n{LAUNCH}")
    return play


async def test_a_launcher_is_ready_at_the_start_of_the_next_fight(fired):
    assert await thrown(fired, f"as gm\n/fight end\n{START}\n{LAUNCH}")


async def test_a_launcher_misses_out_one_round_and_no_more(fired):
    await fired.refused(f"{NEXT_ROUND}\n{LAUNCH}")
    assert await thrown(fired, f"{NEXT_ROUND}\n{LAUNCH}")
    assert (await the_fight(fired)).round == 3


@pytest.mark.parametrize("ending", ["tap done", "as gm\n/fight next"])
async def test_the_hour_after_a_shot_stops_with_its_turn(bay, ending):
    await bay(f"{MISS}\nwait 30m")
    assert (await the_fight(bay)).closes_at is not None
    await bay(ending)
    fight = await the_fight(bay)
    assert (fight.side, fight.closes_at) == ("foes", None)


async def test_a_later_shot_starts_the_hour_again(bay):
    await bay(f"{MISS}\nwait 30m\n{MISS} who:Box\nwait 59m")
    assert (await the_fight(bay)).side == "crew"
    await bay("wait 1m")
    assert (await the_fight(bay)).side == "foes"
