"""Reads the piece of gear that holds one skill out of several."""

import re

from bot.formats.reading import Remarks
from bot.formats.skill_lists import read_skill_list
from bot.formats.text import CODE
from bot.rules.book import Book
from bot.rules.dice.pips import read_code
from bot.rules.sheet import SkillMatrix

_SKILL_MATRIX = re.compile(r"skills?[ -]matrix", re.IGNORECASE)
_SHARED_CODE = re.compile(rf"\bat ({CODE})", re.IGNORECASE)


def read_skill_matrix(item: str, book: Book, remarks: Remarks) -> SkillMatrix | None:
    """Read an item that holds one skill out of several, or return None if it is no such item.

    It may say “skill matrix, one of: hide 3D, search 4D” or “one skill at 4D: hide or search”.
    """
    heading, choices = [*re.split(r"[:(]", item, maxsplit=1), ""][:2]
    if not _SKILL_MATRIX.search(heading):
        return None
    if (shared := _SHARED_CODE.search(item)) and len(re.findall(CODE, item)) == 1:
        return _at_one_code(item, shared, book, remarks)
    choices = re.sub(r"(?i)^[^:0-9]{0,60}\bof\b[^:0-9]{0,60}:", "", choices)
    choices = re.sub(r"(?i)(?<=[0-9d]),? or ", ", ", choices)
    listings, left = read_skill_list(choices, None, book)
    if not listings or any(listing.relative for listing in listings):
        return None
    remarks.note_unread(left)
    kept = {listing.name: listing for listing in listings}
    remarks.place(*(listing.written for listing in kept.values()))
    return SkillMatrix(choices={name: listing.code for name, listing in kept.items()})


def _at_one_code(
    item: str, shared: re.Match[str], book: Book, remarks: Remarks
) -> SkillMatrix | None:
    listing = re.split(r"[:(]", item.replace(shared[0], ""))[-1].strip(" .)")
    names = [book.skill_name(name) for name in re.split(r",? or |[,;]", listing)]
    if not all(map(book.untrained, names)):
        return None
    remarks.place(shared[0])
    return SkillMatrix(choices=dict.fromkeys(names, read_code(shared[1])))
