"""Reads a living character or NPC from an actor of Foundry VTT's od6s system."""

from collections.abc import Mapping
from typing import Any

from bot.formats.foundry import POWER, open_actor, read_contents
from bot.formats.person_block import force_powers
from bot.formats.reading import LONGEST_NAME, LONGEST_PHRASE, LONGEST_PROSE, Remarks
from bot.formats.skills import build_codes
from bot.rules.actors.person_sheet import PersonSheet, Profile
from bot.rules.book import Book
from bot.rules.wording import shortened


def read_living_actor(document: Mapping[str, Any], book: Book, remarks: Remarks) -> PersonSheet:
    actor, fields = open_actor(document, "character")
    contents = read_contents(actor, fields, book, remarks, "character")
    skills, unlisted = build_codes(contents.listings, contents.attributes, book, remarks)
    powers = force_powers([item.name for item in actor.items if item.type == POWER], remarks)
    return PersonSheet(
        profile=Profile(
            name=shortened(actor.name, LONGEST_NAME),
            type=shortened(fields.chartype.content, LONGEST_PHRASE),
            species=shortened(fields.species.content, LONGEST_PHRASE),
            notes=shortened(fields.description.content, LONGEST_PROSE),
            abilities=(*contents.abilities, *powers),
        ),
        skills=skills,
        unlisted=unlisted,
        carried=contents.parts,
        move=contents.move,
        cp=fields.characterpoints.value,
        force_points=fields.fatepoints.value,
        dark_side_points=fields.dark_side_points,
        credits=fields.credits.value,
    )
