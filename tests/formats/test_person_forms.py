"""One character, saved in the ways that people and Windows save them, must read the same."""

import re
import textwrap
from itertools import zip_longest

import pytest

from bot.formats.decode import decode
from bot.formats.importing import read_person
from bot.rules.sheet import Armor, Bonus, Weapon
from tests.gear import as_written

TOP = "Renée O'Dal\nType: Courier\nSpecies: Twi'lek\n"
LEFT = """\
DEXTERITY 3D+2
Blaster 5D
Blaster: hold-out 6D+1
Knife juggling 4D
KNOWLEDGE 2D
Alien species 3D
MECHANICAL 3D
Space transports 4D+2
"""
RIGHT = """\
PERCEPTION 4D
Con 5D+1
STRENGTH 2D+1
Brawling 3D
Rope climbing 3D+1
TECHNICAL 3D
First aid 4D
"""
BOTTOM = """\
Force Points: 2
Dark Side Points: 1
Character Points: 14
Move: 11
Credits: 3 250
Equipment: Hold-out blaster (3D, 3-4/8/12), flak suit (+1D physical, +2 energy, -1D Dexterity), hat
"""
PLAIN = TOP + LEFT + RIGHT + BOTTOM
HEADINGS = r"(?m)^([A-Z]{8,}|[A-Z][\w ]+:(?= [A-Z0-9]))"


def side_by_side(row):
    pairs = zip_longest(LEFT.splitlines(), RIGHT.splitlines(), fillvalue="")
    return TOP + "".join(row(left, right) + "\n" for left, right in pairs) + BOTTOM


def cells(line):
    return "\t".join(line.rpartition(" ")[::2])


FORMS = {
    "plain": PLAIN,
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "smart quotes and dashes": PLAIN.replace("'", "’").replace("-1D", "–1D").replace("3-4", "3–4"),
    "non-breaking spaces": PLAIN.replace(" ", "\xa0"),
    "tabs": re.sub(r"(?m) (\S+)$", r"\t\1", PLAIN),
    "CSV": re.sub(r"(?m) ([0-9]D\S*)$", r",\1", PLAIN),
    "dot leaders": re.sub(r"(?m) ([0-9]D\S*)$", r" ....... \1", PLAIN),
    "indented skills": re.sub(r"(?m)^(?=[A-Z][a-z].*D\S*$)", "    ", PLAIN),
    "indented specialization": PLAIN.replace("Blaster: hold", "\tHold"),
    "lower case": PLAIN.lower(),
    "capitals": PLAIN.upper(),
    "run-on": " ".join(PLAIN.split()),
    "wrapped": "\n".join(textwrap.fill(line, 30) for line in PLAIN.splitlines()),
    "Markdown": "# " + re.sub(HEADINGS, r"**\1**", PLAIN),
    "Markdown list": TOP + textwrap.indent(LEFT + RIGHT + BOTTOM, "- "),
    "BBCode": "[center][h1]"
    + re.sub(HEADINGS, r"[b][color=#3d3d3d]\1[/color][/b]", PLAIN).replace("\n", "[/h1][br]", 1),
    "HTML": re.sub(HEADINGS, r'<b class="x">\1</b>', PLAIN).replace("\n", "<br />"),
    "two columns of spaces": side_by_side(lambda left, right: f"{left:30}{right}"),
    "two columns of tabs": side_by_side(
        lambda left, right: left + "\t" * (4 - len(left) // 8) + right
    ),
    "two columns of cells": side_by_side(lambda left, right: f"{cells(left)}\t{cells(right)}"),
    "two columns in Markdown": side_by_side(lambda left, right: f"| {left} | {right} |"),
    "two columns in BBCode": side_by_side(
        lambda left, right: f"[tr][td]{left}[/td][td]{right}[/td][/tr]"
    ),
    "points side by side": PLAIN.replace("2\nDark", "2    Dark").replace("14\nMove", "14\tMove"),
}


def check(reading):
    sheet = reading.sheet
    about = (sheet.profile.name, sheet.profile.type, sheet.profile.species)
    assert [text.lower().replace("’", "'") for text in about] == [
        "renée o'dal",
        "courier",
        "twi'lek",
    ]
    assert sheet.skills == {
        "dexterity": 11,
        "blaster": 15,
        "blaster: hold-out": 19,
        "knife juggling": 12,
        "knowledge": 6,
        "alien species": 9,
        "mechanical": 9,
        "space transports": 14,
        "perception": 12,
        "con": 16,
        "strength": 7,
        "brawling": 9,
        "rope climbing": 10,
        "technical": 9,
        "first aid": 12,
    }
    assert [skill.attribute for skill in sheet.unlisted] == ["dexterity", "strength"]
    assert (sheet.force_points, sheet.dark_side_points, sheet.cp) == (2, 1, 14)
    assert (sheet.move, sheet.credits, reading.unread) == (11, 3250, ())
    gun, suit, _ = sheet.carried
    assert as_written(gun.weapon) == Weapon(damage=9, range="3-4/8/12")
    assert suit.armor == Armor(physical=3, energy=2)
    assert suit.bonuses == (Bonus(pips=-3, attributes=("dexterity",)),)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_character(form, book):
    check(read_person(FORMS[form], book))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("form", ["CRLF", "smart quotes and dashes", "non-breaking spaces"])
def test_every_encoding_gives_the_same_character(form, encoding, book):
    check(read_person(decode(FORMS[form].encode(encoding)), book))
