"""What a weapon's name and figures say about how it is used."""

import pytest

from bot.rules.actors.person import Npc
from bot.rules.combat.weapons import attack_difficulty, handling_of, skill_for
from bot.rules.ranges import read_range
from bot.rules.refusal import Refusal
from bot.rules.sheet import Part, Weapon


def held(book, name, **figures):
    return handling_of(book, Part(name=name, weapon=Weapon(damage=12, **figures)))


@pytest.mark.parametrize(
    ("name", "figures", "skill", "melee", "energy"),
    [
        ("DL-44 Heavy Blaster Pistol", {}, "blaster", False, True),
        ("frag grenade", {}, "grenade", False, False),
        ("arc welder", {"range": "0.3 m"}, "melee combat", True, True),
        ("buzzsaw", {}, "melee combat", True, False),
        ("gaffi stick", {"adds_strength": True}, "melee combat", True, False),
        ("lightsaber", {}, "lightsaber", True, True),
        ("slugthrower", {}, "firearms", False, False),
        ("sonic stunner", {"range": "10 m"}, "blaster", False, True),
    ],
)
def test_its_skill_and_kind(book, name, figures, skill, melee, energy):
    found = held(book, name, **figures)
    assert (found.skill, found.melee, found.energy) == (skill, melee, energy)


@pytest.mark.parametrize(
    ("typed", "target"),
    [("2", 1), ("3 m", 6), ("7m", 6), ("7.5", 11), ("25 metres", 11), ("50", 16), ("Long", 16)],
)
def test_metres_are_read_against_its_ranges(book, typed, target):
    pistol = held(book, "heavy blaster pistol")
    assert attack_difficulty(book, pistol, read_range(typed))[0].level == [1, 6, 11, 16].index(
        target
    )


def test_past_long_range_it_cannot_reach(book):
    with pytest.raises(Refusal, match="reaches 50 m"):
        attack_difficulty(book, held(book, "heavy blaster pistol"), 51)


@pytest.mark.parametrize(
    ("weapon", "subject", "counts"),
    [
        ("blaster rifle", "blaster rifle", True),
        ("blaster carbine", "blaster rifle", True),
        ("heavy blaster pistol", "blaster pistol", False),
        ("blaster pistol", "blaster rifle", False),
    ],
)
def test_a_specialization_counts_for_its_own_weapon(book, weapon, subject, counts):
    shooter = Npc(id="0" * 12, name="Tam", skills={"blaster": 9, f"blaster: {subject}": 15})
    assert (skill_for(book, shooter, held(book, weapon)) != "blaster") == counts
