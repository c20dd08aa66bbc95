"""Gear that is used up, which shares one line of a sheet with more of its kind."""

from collections.abc import Hashable, Sequence

from bot.rules.book import Book
from bot.rules.gear.counts import MOST_COUNTED, singular, with_count
from bot.rules.gear.tables import weapon_of
from bot.rules.names import name_key
from bot.rules.sheet import Part, Quality
from bot.rules.values import replace


def with_bought(book: Book, gear: Sequence[Part], part: Part) -> tuple[Part, ...]:
    """Return the gear with the part added, in the stack of its kind if there is one."""
    kind = _kind(book, part)
    alike = [held for held in gear if kind and _kind(book, held) == kind]
    count = sum(held.count for held in alike) + 1
    if not alike or count > MOST_COUNTED:
        return (*gear, part)
    # The stack keeps the sheet's own words, and gains the figures that the shop knows.
    first = alike[0]
    stack = replace(
        first,
        weapon=first.weapon or part.weapon,
        availability=part.availability,
        price=part.price,
    )
    at, rest = gear.index(first), [held for held in gear if held not in alike]
    return (*rest[:at], with_count(stack, count), *rest[at:])


def _kind(book: Book, part: Part) -> Hashable:
    """Return what the things in one stack have in common, or None if the part isn't used up."""
    if part.stacks_as and Quality.MEDPAC in part.qualities:
        return part.stacks_as, part.bonuses
    weapon = weapon_of(book, part)
    if weapon is None or not weapon.is_grenade:
        return None
    name = name_key(part.stacks_as or singular(part)).removesuffix("s")
    return name, weapon.damage, weapon.harm, part.bonuses
