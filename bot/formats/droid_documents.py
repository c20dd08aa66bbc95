"""Reads a droid from JSON that another program saved."""

from typing import Any

from bot.formats.character_file import FORMAT
from bot.formats.foundry import read_actor
from bot.formats.generator import is_generator_file, read_generator_file
from bot.formats.reading import Reading, refusing_invalid
from bot.formats.statblock import droid_from
from bot.formats.world_anvil import is_world_anvil_sheet, read_world_anvil_sheet
from bot.rules.book import Book
from bot.rules.refusal import Refusal


def read_droid_document(document: dict[str, Any], book: Book) -> Reading:
    if document.get("format") == FORMAT:
        raise Refusal("That is a character file, not a droid's. Use /character import.")
    with refusing_invalid():
        if is_generator_file(document):
            return droid_from(read_generator_file(document, book, "droid"))
        if is_world_anvil_sheet(document):
            return droid_from(read_world_anvil_sheet(document, book, "droid"))
    return read_actor(document, book)
