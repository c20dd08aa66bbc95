"""Writes a person as a stat block in the book's layout."""

from collections.abc import Iterator

from bot.formats.block import MAX_BLOCK_LENGTH
from bot.formats.gear_writer import gear_text
from bot.formats.layout import ability_text, as_text, bulleted, labelled, set_apart, skill_line
from bot.rules.actors.person_sheet import FORCE_SKILLS, PersonSheet
from bot.rules.book import Book
from bot.rules.dice.pips import show_code
from bot.rules.sheet import Attribute
from bot.rules.values import replace


def write_person_block(sheet: PersonSheet, book: Book) -> str:
    """Write a person's stat block, without descriptions if they make it too long to import."""
    block = _person_block(sheet, book)
    if len(block) <= MAX_BLOCK_LENGTH:
        return block
    abilities = tuple(replace(ability, text="") for ability in sheet.profile.abilities)
    carried = tuple(replace(part, note="") for part in sheet.carried)
    profile = replace(sheet.profile, abilities=abilities)
    return _person_block(replace(sheet, profile=profile, carried=carried), book)


def _person_block(sheet: PersonSheet, book: Book) -> str:
    profile = sheet.profile
    names = {"Name": profile.name, "Type": profile.type, "Species": profile.species}
    counts = {
        "Force Points": sheet.force_points,
        "Dark Side Points": sheet.dark_side_points,
        "Character Points": sheet.cp,
        "Move": sheet.move,
        "Credits": sheet.credits,
    }
    return as_text(
        *labelled({label: set_apart(text) for label, text in names.items()}),
        *_person_skills(sheet, book),
        *labelled({label: f"{count:,}" for label, count in counts.items() if count is not None}),
        *bulleted("Equipment", [*map(gear_text, sheet.carried)]),
        *bulleted("Special Abilities", [*map(ability_text, profile.abilities)]),
        *labelled({"Description": set_apart(profile.notes)}),
    )


def _person_skills(sheet: PersonSheet, book: Book) -> Iterator[str]:
    unlisted = {skill.name: skill for skill in sheet.unlisted}
    codes = dict(sheet.skills)
    attributes = {attribute: codes.pop(attribute, None) for attribute in Attribute}
    force = {name: codes.pop(name) for name in FORCE_SKILLS if name in codes}
    groups: dict[Attribute | None, dict[str, int]] = {home: {} for home in (*Attribute, None)}
    for name, pips in codes.items():
        skill = book.untrained(name) or unlisted.get(name) or unlisted.get(name.partition(":")[0])
        groups[skill.attribute if skill else None][skill.label if skill else name] = pips
    for attribute, code in attributes.items():
        yield attribute.upper() + ("" if code is None else f" {show_code(code)}")
        yield skill_line(groups[attribute])
    yield from labelled(
        {"Other Skills": skill_line(groups[None]), "Force Skills": skill_line(force)}
    )
