"""Finding the rows of a table that a droid's parts, abilities or model call for."""

from typing import NamedTuple

from bot.rules.actors.droid import Droid
from bot.rules.book import Book
from bot.rules.gear.tables import falls_under
from bot.rules.gear.tables import has_words as has_words

DRIVE = "drive"


class Fitting(NamedTuple):
    name: str  # the part's, or else what stands for it
    row: str


def fittings(book: Book, table: str, droid: Droid) -> list[Fitting]:
    """Return the table's rows that apply to the droid, each with what it applies to."""
    sheet, found = droid.sheet, []
    kinds = {drive.kind for drive in sheet.drives if drive.move}
    for row in book.rows(table):
        drive = DRIVE in book.printed.tables[table].columns and book.peek(table, row, DRIVE)
        if drive and drive not in kinds:
            continue
        names = [part.name for part in sheet.parts if falls_under(book, part, table, row)]
        names += [ability.name for ability in sheet.abilities if has_words(ability.name, row)]
        if not names and has_words(droid.model, row):
            names = [drive or row]
        found += [Fitting(name, row) for name in names]
    return found
