"""Makes a person's sheet from a stat block."""

import re

from bot.formats import figures
from bot.formats.block import Block
from bot.formats.labels import Label
from bot.formats.lists import make_ability
from bot.formats.naming import read_person_heading
from bot.formats.points import take_points
from bot.formats.reading import LONGEST_NAME, LONGEST_PHRASE, LONGEST_PROSE, Remarks
from bot.formats.skills import build_codes
from bot.formats.statblock import stated_degree
from bot.rules.actors.person_sheet import PersonSheet, Profile
from bot.rules.sheet import Ability
from bot.rules.wording import shortened

# A droid hunter or a droid technician is a person.
_DROID = re.compile(r"\b(?:droid|astromech|automaton)s?(?: unit)?(?:$| ?[,(/:]| [-–—] )", re.I)
_OF_DROIDS = {
    Label.MAKER: "Maker",
    Label.COST: "Cost",
    Label.AVAILABILITY: "Availability",
    Label.MATRIX: "Personality matrix",
}


def person_from(block: Block) -> PersonSheet:
    values, remarks = block.values, block.remarks
    listings = block.skills()
    skills, unlisted = build_codes(listings, block.attributes, block.book, remarks)
    points = take_points(block)
    for label, heading in _OF_DROIDS.items():
        if values[label]:
            remarks.note_unread(f"{heading}: {values[label]}")
    return PersonSheet(
        profile=_profile(block),
        skills=skills,
        unlisted=unlisted,
        carried=block.parts(listings),
        move=figures.read_count("Move", values[Label.MOVE], remarks),
        cp=points.cp,
        force_points=points.force_points,
        dark_side_points=figures.read_count("Dark Side Points", values[Label.DARK_SIDE], remarks),
        credits=points.credits,
    )


def describes_droid(block: Block) -> bool:
    values = block.values
    kind = values[Label.MODEL] or values[Label.CLASS] or block.heading
    return stated_degree(block) is not None or names_droid(values[Label.SPECIES], *kind.split("\n"))


def names_droid(*kinds: str) -> bool:
    return any(_DROID.search(kind.strip(" .:")) for kind in kinds)


def force_powers(powers: list[str], remarks: Remarks) -> list[Ability]:
    """Return the powers as one ability, since a Jedi can have more than a sheet has room for."""
    text = "; ".join(filter(None, powers)).replace(":;", ":")
    return [make_ability("Force powers", text, remarks)] if text else []


def _profile(block: Block) -> Profile:
    values, remarks = block.values, block.remarks
    kind = " ".join(filter(None, (values[Label.MODEL], values[Label.CLASS])))
    name, kind = read_person_heading(block.heading, values[Label.NAME], kind, remarks)
    remarks.place(name, kind)
    height = f"Height: {values[Label.SIZE]}" if values[Label.SIZE] else ""
    notes = "\n".join(filter(None, (values[Label.SUMMARY], height, *block.biography)))
    if len(notes) > LONGEST_PROSE:
        remarks.note_oddity(f"The notes are cut short at {LONGEST_PROSE:,} characters.")
    return Profile(
        name=shortened(name, LONGEST_NAME),
        type=shortened(kind, LONGEST_PHRASE),
        species=shortened(values[Label.SPECIES], LONGEST_PHRASE),
        notes=shortened(notes, LONGEST_PROSE),
        abilities=(*block.abilities, *force_powers(block.powers, remarks)),
    )
