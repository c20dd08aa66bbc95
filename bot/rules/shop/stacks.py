"""Gear that is used up, which shares one line of a sheet with more of its kind."""

import re
from collections.abc import Hashable, Sequence

from bot.rules.book import Book
from bot.rules.combat.weapons import handling_of
from bot.rules.gear.counts import MOST_COUNTED, count_of, singular, with_count
from bot.rules.names import name_key
from bot.rules.sheet import Part
from bot.rules.values import replace

_MEDPAC = re.compile("med-?i?pa[ck]s?")
_PLAIN_GRENADE = re.compile("(fragmentation)?grenades?")
_FRAG = name_key("frag grenade")


def with_bought(book: Book, gear: Sequence[Part], part: Part) -> tuple[Part, ...]:
    kind = _kind(book, part)
    alike = [it for it in gear if kind and _kind(book, it) == kind]
    count = sum(map(count_of, alike)) + 1
    if not alike or count > MOST_COUNTED:
        return (*gear, part)
    # It keeps the sheet's own words, and gains the figures that the shop knows.
    held = alike[0]
    stack = replace(part, name=held.name, note=held.note, weapon=held.weapon or part.weapon)
    at, rest = gear.index(held), [it for it in gear if it not in alike]
    return (*rest[:at], with_count(stack, count), *rest[at:])


def _kind(book: Book, part: Part) -> Hashable:
    """What things of one stack have in common. None for what isn't used up."""
    name = name_key(singular(part))
    if _MEDPAC.fullmatch(name):
        return "medpac", part.bonuses
    held = handling_of(book, part)
    if held is None or not held.is_grenade:
        return None
    name = _FRAG if _PLAIN_GRENADE.fullmatch(name) else name.removesuffix("s")
    return name, held.weapon.damage, held.weapon.harm, part.bonuses
