"""Searching a droid: which of its concealed parts a total finds."""

from enum import StrEnum

from bot.rules.book import Book
from bot.rules.difficulty import Difficulty, read_difficulty
from bot.rules.droid import Droid
from bot.rules.sheet import Part, Sheet
from bot.rules.values import replace


class Method(StrEnum):
    """Each is named by the skill that is rolled."""

    SEARCH = "search"
    SENSORS = "sensors"


def concealed_parts(droid: Droid) -> list[Part]:
    return [*(part for part in droid.sheet.parts if part.detection), *droid.secrets.parts]


def difficulty_of(book: Book, part: Part, method: Method) -> Difficulty | None:
    """None where the book gives no way to find it like that."""
    found = part.detection
    level = found and (found.search if method is Method.SEARCH else found.sensors)
    return read_difficulty(book, level) if level else None


def is_found(book: Book, part: Part, method: Method, total: int) -> bool:
    difficulty = difficulty_of(book, part, method)
    return difficulty is not None and total >= difficulty.target


def sheet_as_found(book: Book, droid: Droid, method: Method, total: int) -> Sheet:
    """What is in plain view, and what the total finds. No search finds hidden dice."""
    in_view = (part for part in droid.sheet.parts if not part.detection)
    found = (part for part in concealed_parts(droid) if is_found(book, part, method, total))
    return replace(droid.sheet, parts=(*in_view, *found))
