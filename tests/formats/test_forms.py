"""One droid, in each of the forms that people bring, must always read the same."""

import re
import textwrap

import pytest

from bot.formats.statblock import read_statblock
from bot.rules.sheet import Armor, Bonus, Drive, DriveKind, Weapon
from tests.gear import as_written

BOOK = """\
DK-9 Dock Droid

Model: Tessel Works DK-9 Dockside Loader
DEXTERITY 2D
Blaster 3D, blaster: rivet gun 4D+1
KNOWLEDGE 1D
MECHANICAL 2D+1
Repulsorlift operation 4D
PERCEPTION 1D+2
Search 3D
STRENGTH 4D
Lifting 6D, cargo stacking 5D
TECHNICAL 2D
Computer programming/repair 3D+2, (A) medicine 1D
Equipped With:
• Rivet gun (4D damage, range: 2-5/10/20)
• Floodlight (+1D to search in darkness)
• Hull plating (+2D physical, +1D energy)
Move: 7 (treads)
Size: 2.1 meters tall
Cost: 6,200 (new), 2,900 (used)
Availability: 2, F
"""

ONE_LINE = (
    "DK-9 Dock Droid. Height: 2.1m. Move: 7 (treads). DEX 2D (blaster 3D, blaster: rivet gun "
    "4D+1), KNO 1D, MEC 2D+1 (repulsorlift operation 4D), PER 1D+2 (search 3D), STR 4D (lifting "
    "6D, cargo stacking 5D), TEC 2D (computer programming 3D+2, medicine (A) 1D). Rivet gun (4D, "
    "2-5/10/20). Floodlight (+1D to search in darkness). Hull plating (+2D physical, +1D energy). "
    "Cost: 6,200 new, 2,900 used. Availability: 2F."
)

PARAGRAPH = (
    "DK-9 Dock Droid. Dexterity 2D, blaster 3D, blaster (rivet gun) 4D+1, Knowledge 1D, "
    "Mechanical 2D+1, repulsorlift operation 4D, Perception 1D+2, search 3D, Strength 4D, lifting "
    "6D, cargo stacking 5D, Technical 2D, computer repair 3D+2, (A) medicine 1D. Move 7, treads. "
    "Size 210 cm. Cost 6200 (new), 2900 (used). Availability 2, F. Equipped with: rivet gun "
    "(damage 4D, 2–5/10/20), floodlight (+1D to search in darkness) and hull plating (physical "
    "+2D, energy +1D)."
)

WIKI = """\
Jump to navigation
== DK-9 Dock Droid ==
From the Harbour Wiki[edit]
'''Type:''' [[Tessel Works]] DK-9 Dockside Loader
'''Plating Color:''' Orange

'''Dexterity:''' 2D
:Blaster: 3D
::(s) Rivet Gun: 4D+1
'''Knowledge:''' 1D
'''Mechanical:''' 2D+1
:[[Skills|Repulsorlift Operation]]: 4D[1]
'''Perception:''' 1D+2
:Search: 3D
'''Strength:''' 4D
:Lifting: 6D
:Cargo Stacking: 5D
'''Technical:''' 2D
:Computer Programming / Repair: 3D+2
:(A) Medicine: 1D

=== Equipment ===
*Rivet gun: 4D damage, range 2-5/10/20
*Floodlight - +1D to search in darkness
*Hull plating: +2D physical, +1D energy

Move
7 (treads)
Height
2.1 m
Cost
New: 6,200, used: 2,900
Availability
2, F
Categories: Droids
"""

MARKDOWN_LIST = """\
## DK-9 Dock Droid
- **Type:** Tessel Works DK-9 Dockside Loader
- **Dexterity** `2D`
  - *Blaster* 3D (rivet gun 4D+1)
- **Knowledge** `1D`
- **Mechanical** `2D+1`
  - _Repulsorlift operation_ 4D
- **Perception** `1D+2`
  - Search 3D
- **Strength** `4D`
  - Lifting 6D
  - Cargo stacking 5D
- **Technical** `2D`
  - Computer programming/repair 3D+2
  - (A) Medicine 1D
- **Weapons:**
  1. Rivet gun (4D damage, range: 2-5/10/20)
- **Equipped with:** Floodlight (+1D to search in darkness), hull plating (+2D physical, +1D energy)
- **Move**: 7 (treads)
- **Size**: 2.1 meters
- **Cost**: 6,200 (new), 2,900 (used)
- **Availability**: 2, F
"""

GEAR_AND_FIGURES = BOOK[BOOK.index("Equipped") :]

MARKDOWN_TABLE = """\
# DK-9 Dock Droid
| Attribute | Dice | Skills |
|:--|:-:|---|
| **Dexterity** | 2D | blaster 3D<br>blaster: rivet gun 4D+1 |
| **Knowledge** | 1D | — |
| **Mechanical** | 2D+1 | repulsorlift operation 4D |
| **Perception** | 1D+2 | search 3D |
| **Strength** | 4D | lifting 6D, cargo stacking 5D |
| **Technical** | 2D | computer programming/repair 3D+2, (A) medicine 1D |

""" + re.sub(r"(?m)^(Move|Size|Cost|Availability): (.*)", r"| \1 | \2 |", GEAR_AND_FIGURES)

TABLE_ACROSS = f"""\
DK-9 Dock Droid
| DEX | KNO | MEC | PER | STR | TEC |
|---|---|---|---|---|---|
| 2D | 1D | 2D+1 | 1D+2 | 4D | 2D |
| blaster 3D | | repulsorlift operation 4D | search 3D | lifting 6D | computer repair 3D+2 |
| blaster: rivet gun 4D+1 | | | | cargo stacking 5D | (A) medicine 1D |
{GEAR_AND_FIGURES}"""

PDF = (
    BOOK.replace("Repulsorlift op", "Repulsor-\r\nlift op")
    .replace("Floodlight", "\ufb02ood\xad\n\nlight")
    .replace("Lifting 6D, ", "Lifting 6D,\n\n114\n\f")
    .replace("Search", "Harbour Almanac\nSearch")
    .replace("2-5/", "2-\n\n5/")
    .replace("• Hull", "\nPage 115\n\nHarbour Almanac\n\n• Hull")
    .replace("•", "\uf0b7")
)

FORMS = {
    "book": BOOK,
    "one line": ONE_LINE,
    "paragraph": PARAGRAPH,
    "wiki": WIKI,
    "Markdown list": MARKDOWN_LIST,
    "Markdown table": MARKDOWN_TABLE,
    "table across": TABLE_ACROSS,
    "PDF": PDF,
    "run-on": " ".join(BOOK.split()),
    "run-on in lower case": " ".join(BOOK.lower().split()),
    "capitals": BOOK.upper(),
    "lower case": BOOK.lower(),
    "title case": BOOK.title(),
    "double spaced": BOOK.replace("\n", "\r\n\r\n"),
    "code fence": f"```text\n{BOOK}```",
    "Discord quote": textwrap.indent(BOOK, "> "),
    "HTML": "<p>" + re.sub(r"([A-Z]{8,})", r"<b>\1</b>&nbsp;", BOOK).replace("\n", "<br>") + "</p>",
    "forum": re.sub(r"([A-Z]{8,})", r"[b]\1[/b]", BOOK).replace("•", "[*]"),
    "d6 notation": re.sub(r"(?<=[0-9])D(\+?)", lambda m: "d6 + " if m[1] else "d6", BOOK),
    "codes in brackets": re.sub(r"([A-Z]{8,}) (\S+)", r"\1 (\2)", BOOK),
    "terminal colours": re.sub(r"([A-Z]{8,})", "\x1b[1;32m\\1\x1b[0m", BOOK),
    "web table": re.sub(r"([A-Z]{8,}) (\S+)", r"\1\n\2\n\nName\nDice", BOOK),
    "dashes": BOOK.replace("• ", "-"),
    "no bullets": BOOK.replace("• ", "\t"),
    **{
        f"wrapped at {width}": "\n".join(textwrap.fill(line, width) for line in BOOK.splitlines())
        for width in (18, 23, 31)
    },
    **{
        f"run-on, wrapped at {width}": textwrap.fill(" ".join(BOOK.split()), width)
        for width in (24, 37, 50, 72)
    },
    **{f"one line, wrapped at {width}": textwrap.fill(ONE_LINE, width) for width in (40, 60, 80)},
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_droid(form, book):
    model = read_statblock(FORMS[form], book).model
    sheet = model.sheet
    assert model.name.lower() == "dk-9 dock droid"
    assert list(sheet.attributes.values()) == [6, 3, 7, 5, 12, 6]
    assert [(skill.label, skill.attribute, skill.hardwired) for skill in sheet.skills] == [
        ("blaster", "dexterity", 3),
        ("blaster: rivet gun", "dexterity", 7),
        ("repulsorlift operation", "mechanical", 5),
        ("search", "perception", 4),
        ("lifting", "strength", 6),
        ("cargo stacking", "strength", 3),
        ("computer programming/repair", "technical", 5),
        ("(A) medicine", "technical", 3),
    ]
    gun, light, plating = sheet.parts
    assert [p.name.lower() for p in sheet.parts] == ["rivet gun", "floodlight", "hull plating"]
    assert as_written(gun.weapon) == Weapon(damage=12, range="2-5/10/20")
    assert light.bonuses == (Bonus(pips=3, skills=("search",), when=light.bonuses[0].when),)
    assert light.bonuses[0].when.lower() == "in darkness"
    assert plating.armor == Armor(physical=6, energy=3)
    assert sheet.drives == (Drive(move=7, kind=DriveKind.TREADS),)
    assert (sheet.size, model.price, model.used_price) == (2.1, 6200, 2900)
    assert model.availability == "2,F"


def test_the_books_layout_leaves_nothing_unread(book):
    reading = read_statblock(BOOK, book)
    assert (reading.unread, reading.model.maker) == ((), "Tessel Works")


def test_clutter_is_listed_as_unread(book):
    assert set(read_statblock(WIKI, book).unread) == {
        "Jump to navigation",
        "From the Harbour Wiki",
        "Plating Color: Orange",
        "Categories: Droids",
    }
    assert read_statblock(PDF, book).unread == ("Harbour Almanac",)
