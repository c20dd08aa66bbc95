"""Every die code lands where a person would put it, or is shown and changes no roll."""

import re
import textwrap
from random import Random

import pytest

from bot.formats.importing import read_person
from bot.formats.reading import unaccounted
from bot.formats.statblock import read_statblock
from bot.rules.sheet import Attribute

SKILLS = {
    "dexterity": ["dodge", "blaster", "blaster: carbine", "melee parry"],
    "knowledge": ["value", "alien species", "tea lore"],
    "mechanical": ["sensors", "space transports"],
    "perception": ["con", "search"],
    "strength": ["brawling", "lifting"],
    "technical": ["security", "first aid"],
}
# Each wording, with where its code belongs. None is for a code that must change no roll.
GEAR = {
    "Rivet gun ({})": "damage",
    "2 wrist blasters ({} damage)": "damage",
    "Lobber (3-10/20/40, {})": "damage",
    "Sickle (STR+{})": "damage",
    "Plating (+{} physical)": "physical",
    "Helmet ({} energy)": "energy",
    "Lens (+{} to search)": "bonus to search",
    "Gyro (dodge +{})": "bonus to dodge",
    "Cable. When linked, adds +{} to value": "conditional bonus to value",
    "Locker protected by +{} armor": None,
    "Wand ({} ion/stun damage)": None,
    "Charm (+{} to juggling)": None,
    "Medpac ({})": None,
    "Jammer (foes take -{} to sensors)": None,
    "Spare {} motor": None,
    "Screen (+{} energy, only when raised)": None,
    "Sponge (absorbs {} damage)": None,
}
STRAYS = ["Source: rolled {} on a table", "Capsule: It once survived {} of fire.", "Scale: {}"]
LAYOUTS = [
    lambda text: text,
    lambda text: text.replace("• ", "-"),
    lambda text: text.replace("\n", "\r\n\r\n"),
    lambda text: " ".join(text.split()),
    lambda text: "\n".join(textwrap.fill(line, 28) for line in text.splitlines()),
    lambda text: re.sub(r"(?m)^([A-Z]{8,}|[A-Z][a-z]+:)", r"**\1**", text),
]


def made_up_sheet(random):
    """A text, and where each of its codes belongs. No two codes are the same."""
    dice = random.sample(range(1, 90), 40)
    lines, expected = ["Rusty"], {}

    def code(place):
        expected[dice[-1] * 3] = place
        return f"{dice.pop()}D"

    for attribute, names in SKILLS.items():
        lines.append(f"{attribute.upper()} {code(attribute)}")
        chosen = random.sample(names, random.randrange(len(names) + 1))
        lines.append(", ".join(f"{name} {code(name)}" for name in chosen))
    lines.append("Equipped With:")
    lines += [f"• {item.format(code(GEAR[item]))}" for item in random.sample(list(GEAR), 7)]
    lines += ["Move: 9", random.choice(STRAYS).format(code(None))]
    return random.choice(LAYOUTS)("\n".join(filter(None, lines))), expected


def effects(parts):
    for part in parts:
        if part.weapon:
            yield part.weapon.damage, "damage"
        if part.armor:
            layers = [(part.armor.physical, "physical"), (part.armor.energy, "energy")]
            yield from (layer for layer in layers if layer[0])
        for bonus in part.bonuses:
            yield bonus.pips, f"{'conditional ' * bool(bonus.when)}bonus to {bonus.skills[0]}"


def as_droid(text, book):
    reading = read_statblock(text, book)
    sheet = reading.model.sheet
    codes = [(sheet.attribute(each), each) for each in Attribute]
    codes += [(sheet.code(skill), skill.name) for skill in sheet.skills]
    return [*codes, *effects(sheet.parts)], reading.unread


def as_person(text, book):
    reading = read_person(text, book)
    codes = [(pips, name) for name, pips in reading.sheet.skills.items()]
    return [*codes, *effects(reading.sheet.carried)], reading.unread


@pytest.mark.parametrize("read", [as_droid, as_person])
def test_every_code_is_placed_or_shown(read, book):
    for seed in range(150):
        text, expected = made_up_sheet(Random(seed))
        stored, unread = read(text, book)
        shown = {int(dice) * 3 for dice in re.findall("([0-9]+)D", " ".join(unread))}
        assert sorted(stored) == sorted(item for item in expected.items() if item[1]), text
        assert shown == {pips for pips, place in expected.items() if not place}, text


def test_the_lost_one_of_several_equal_codes_is_named():
    source = "dodge 4D\nhorn 4D\nsneak 4D"
    assert list(unaccounted(source, ["Sneak 4d6", "dodge 4D"])) == ["horn 4D"]


def test_a_code_late_in_a_long_line_is_still_shown(read_with):
    reading = read_with(f"Source: {'an old almanac, ' * 20}which gives it 7D+1 in dancing")
    assert reading.unread[-1].endswith("gives it 7D+1 in dancing")


def test_lines_with_dice_come_first_when_not_all_fit(read_with):
    clutter = "".join(f"Chapter {number} begins.\n" for number in range(40))
    assert read_with(f"Move: 5\n{clutter}It hums at 7D.").unread[0] == "It hums at 7D."
