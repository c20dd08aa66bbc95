"""What range and cover add to an attack's difficulty, and how long a stun lowers a roll.

The troopers stand still, so no dodge takes the difficulty's place. Rhea has blaster 5D and
melee combat 4D+1.
"""

import pytest

from bot.rules.actors.wounds import Wound
from tests.fighting import faces, the_fight

# Whichever of these dice are thrown for damage and resistance, a hit wounds the trooper.
DAMAGE = " 5 5 5 5 5 2 2 2 2 2"


@pytest.fixture
async def standing(bay):
    await bay('as gm\n/gm set target:"Trooper 1" field:standing order value:stand')
    return bay


async def is_hit(play, attack_dice, options):
    """Have Rhea attack Trooper 1 with these dice, and return whether he was hurt."""
    await play(f'as pilot\ndice {attack_dice}{DAMAGE}\n/attack target:"Trooper 1" {options}')
    return (await play.npc("Trooper 1")).health.wound is not Wound.NONE


@pytest.mark.parametrize(
    ("distance", "dice", "hits"),
    [
        # Long range is Difficult, 16, and a carbine adds 5 there.
        ("long", "4 4 4 4 4", False),
        ("long", "5 4 4 4 4", True),
        # Its medium range ends at 50 m, and is Moderate, 11, with nothing added.
        ("51", "4 4 4 4 4", False),
        ("50", "3 2 2 2 2", True),
    ],
)
async def test_a_carbine_needs_5_more_at_long_range_only(standing, distance, dice, hits):
    await standing("/gm grant droid:Rhea item:blaster carbine")
    assert await is_hit(standing, dice, f"weapon:carbine range:{distance}") == hits


async def test_a_pistol_needs_only_difficult_at_long_range(standing):
    assert await is_hit(standing, "4 3 3 3 3", "weapon:pistol range:long")


@pytest.mark.parametrize(
    ("weapon", "dice", "hits"),
    [
        # A vibroblade is Moderate, so 11 is just enough if the cover doesn't count.
        ("vibroblade", "4 2 2 2", True),
        # The same 11 misses a shot at short range: Easy 6, and the cover's 2D throw 10.
        ("pistol", "3 2 2 2 2", False),
    ],
)
async def test_cover_counts_against_a_shot_and_not_in_melee(standing, weapon, dice, hits):
    await standing("/gm grant droid:Rhea item:vibroblade")
    await standing('/gm set target:"Trooper 1" field:cover value:half')
    assert await is_hit(standing, dice, f"weapon:{weapon}") == hits


async def test_cover_that_is_typed_does_not_count_in_melee_either(standing):
    await standing("/gm grant droid:Rhea item:vibroblade")
    assert await is_hit(standing, "4 2 2 2", 'weapon:vibroblade cover:"a half"')


@pytest.mark.parametrize(("rounds_later", "dice"), [(0, 4), (1, 4), (2, 5)])
async def test_a_stun_costs_a_die_in_its_own_round_and_the_next_only(bay, rounds_later, dice):
    await bay("as gm\n/gm set target:Rhea field:cp value:0\n/hit droid:Rhea amount:2")
    for _ in range(rounds_later):
        await bay("/fight next\ndice 5 5 5 2 2\n/fight next")
    assert (await the_fight(bay)).round == 1 + rounds_later
    await bay(f"as pilot\n{faces((2, 5))}\n/roll blaster vs easy")
    assert len((await bay.entries())[-1].dice.split()) == dice
