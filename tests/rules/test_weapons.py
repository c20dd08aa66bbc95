"""What a weapon's name and figures say about how it is used."""

from dataclasses import astuple, replace

import pytest

from bot.rules.actors.person import Npc
from bot.rules.book import Book
from bot.rules.combat.weapons import attack_difficulty, handling_of, skill_for
from bot.rules.ranges import read_range
from bot.rules.refusal import Refusal
from bot.rules.sheet import Weapon
from tests.gear import typed_part


def held(book, name, **figures):
    return handling_of(book, typed_part(name=name, weapon=Weapon(damage=12, **figures)))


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
        ("Spike rifle", {}, "blaster", False, True),
        ("claw cannon", {}, "blaster", False, True),
        ("knife gun", {}, "blaster", False, True),
        ("gunblade", {}, "melee combat", True, False),
        ("vibroknife", {}, "melee combat", True, False),
        ("flax spinner", {}, "blaster", False, True),
        ("concussion grenade", {}, "grenade", False, False),
        ("prod", {"range": "0.5 meter"}, "melee combat", True, False),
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


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("Holdout blaster", "hold-out blaster"),
        ("two blaster rifles", "blaster rifle"),
        ("vibro-axe", "vibro-ax"),
        ("vibro blade", "vibroblade"),
        ("fusion pistol", ""),
    ],
)
def test_its_row_is_found_by_whole_words(book, name, row):
    assert held(book, name).row == row


@pytest.mark.parametrize(
    ("text", "metres"),
    [
        ("3-10/30/1,200", (3, 10, 30, 1200)),
        ("10/30/120", (3, 10, 30, 120)),
        ("1-2/4/6 km", (1000, 2000, 4000, 6000)),
        ("10 meters", (0, 10, 10, 10)),
        ("3 cm", (0, 0.03, 0.03, 0.03)),
        ("as thrown", None),
    ],
)
def test_its_ranges_are_stored_as_numbers(book, text, metres):
    ranges = held(book, "zapper", range=text).part.weapon.ranges
    assert (ranges and astuple(ranges)) == metres


def test_a_new_name_changes_nothing_about_it(book):
    knife = typed_part(name="knife", weapon=Weapon(damage=3, adds_strength=True))
    found = handling_of(book, replace(knife, name="blaster rifle"))
    assert (found.skill, found.melee, found.row) == ("melee combat", True, "knife")


def test_house_rules_made_later_still_apply(book):
    pistol, rifle = (held(book, name).part for name in ("DL-18 blaster pistol", "Spike rifle"))
    own_row = {"skill": "firearms", "energy": "no", "range": "1-2/3/4"}
    rules = {"ranged weapons": {"blaster pistol": {"range": "1-5/6/7"}, "spike rifle": own_row}}
    pistol, rifle = (handling_of(Book(book.printed, rules), part) for part in (pistol, rifle))
    assert (pistol.skill, pistol.weapon.ranges.long) == ("blaster", 7)
    assert (rifle.skill, rifle.energy, rifle.weapon.ranges.long) == ("firearms", False, 4)
