"""Finding the rows of a table that a droid's parts, abilities or model call for."""

from typing import NamedTuple

from bot.rules.actors.droid import Droid
from bot.rules.book import Book
from bot.rules.names import split_words

DRIVE = "drive"


class Fitting(NamedTuple):
    name: str  # the part's, or else what stands for it
    row: str


def fittings(book: Book, table: str, droid: Droid) -> list[Fitting]:
    """It goes by names, so that an imported droid has the figures of a stock one."""
    sheet, found = droid.sheet, []
    names = [it.name for it in sheet.parts] + [it.name for it in sheet.abilities]
    kinds = {drive.kind for drive in sheet.drives if drive.move}
    for row in book.rows(table):
        drive = DRIVE in book.printed.tables[table].columns and book.peek(table, row, DRIVE)
        if drive and drive not in kinds:
            continue
        own = [Fitting(name, row) for name in names if has_words(name, row)]
        found += own or [Fitting(drive or row, row)] * has_words(droid.model, row)
    return found


def has_words(name: str, row: str) -> bool:
    words, wanted = (" ".join(split_words(each)) for each in (name, row))
    return any(f" {wanted}{ending} " in f" {words} " for ending in ("", "s"))
