"""Turns printed codes into a sheet's skills, and says what is odd about them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.formats.reading import Remarks
from bot.rules.book import Book
from bot.rules.pips import show_code
from bot.rules.sheet import Attribute, Skill
from bot.rules.wording import listed

_HOME_OF_STRAYS = Attribute.KNOWLEDGE


class ListedSkill(NamedTuple):
    """A skill as its source gives it."""

    name: str  # in its standard spelling
    code: int  # the whole code, in pips
    advanced: bool
    under: Attribute | None  # None in a list that isn't sorted by attribute


def build_skills(
    listings: Iterable[ListedSkill],
    attributes: Mapping[Attribute, int],
    book: Book,
    remarks: Remarks,
) -> tuple[Skill, ...]:
    for attribute, pips in attributes.items():
        if not pips:
            remarks.note_oddity(f"{attribute.title()} is 0D, which may be a mistake.")
    kept: dict[str, ListedSkill] = {}
    for listing in listings:
        first = kept.setdefault(listing.name, listing)
        if first.code != listing.code:
            remarks.note_oddity(
                f"{listing.name.capitalize()} is listed at {show_code(first.code)} "
                f"and at {show_code(listing.code)}. I kept the first."
            )
    if unknown := [name for name in kept if not book.untrained(name)]:
        remarks.note_oddity(f"Kept, though not on the standard list of skills: {listed(unknown)}.")
    return tuple(_build_skill(listing, attributes, book, remarks) for listing in kept.values())


def _build_skill(
    listing: ListedSkill, attributes: Mapping[Attribute, int], book: Book, remarks: Remarks
) -> Skill:
    title, standard = listing.name.capitalize(), book.untrained(listing.name)
    attribute = listing.under or (standard.attribute if standard else _HOME_OF_STRAYS)
    if not standard and not listing.under:
        remarks.note_oddity(
            f"{title} is under no attribute, so I put it under {attribute.title()}."
        )
    if standard and standard.attribute is not attribute:
        remarks.note_oddity(
            f"{title} is a {standard.attribute.title()} skill, "
            f"but I kept it under {attribute.title()}, where it is listed."
        )
    advanced = listing.advanced or bool(standard and standard.advanced)
    if advanced and not listing.advanced:
        remarks.note_oddity(f"{title} isn't marked (A), but I read it as the advanced skill.")
    pips = listing.code - (0 if advanced else attributes[attribute])
    if pips < 0:
        remarks.note_oddity(
            f"{title} {show_code(listing.code)} is below "
            f"{attribute.title()} {show_code(attributes[attribute])}."
        )
    return Skill(name=listing.name, attribute=attribute, advanced=advanced, hardwired=pips)
