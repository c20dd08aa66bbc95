"""Hits, damage levels and repairs."""

from enum import StrEnum
from fractions import Fraction
from math import ceil

from bot.rules.book import Book
from bot.rules.droid import Droid, Shutdown
from bot.rules.power import set_ic, switch_off, with_window
from bot.rules.values import replace


class Damage(StrEnum):
    LIGHT = "lightly damaged"
    HEAVY = "heavily damaged"
    SEVERE = "severely damaged"
    OBLITERATED = "nearly obliterated"


def hull_loss(book: Book, margin: int) -> int:
    if margin <= book.number("figures", "harmless margin"):
        return 0
    return margin * book.number("figures", "hull per margin")


def ic_loss(book: Book, margin: int) -> int:
    return max(0, ceil(Fraction(margin, book.number("figures", "margin per ic"))))


def set_hull(book: Book, droid: Droid, hull: int, now: int) -> Droid:
    droid = replace(droid, hull=max(0, min(hull, droid.max_hull)))
    if droid.destroyed:
        return replace(with_window(switch_off(droid, now, Shutdown.DAMAGE), None), recharge_at=None)
    # A rebuilt droid starts to recharge again.
    return set_ic(book, droid, droid.ic, now)


def damage_level(droid: Droid) -> Damage | None:
    lost = Fraction(droid.max_hull - droid.hull, droid.max_hull)
    if droid.destroyed:
        return Damage.OBLITERATED
    if lost > Fraction(3, 4):
        return Damage.SEVERE
    if lost > Fraction(1, 2):
        return Damage.HEAVY
    return Damage.LIGHT if lost or any(droid.sheet.lost.values()) else None


def percent_of(price: int, percent: int) -> int:
    """Shops round up."""
    return ceil(Fraction(price * percent, 100))


def repair_price(book: Book, droid: Droid, level: Damage, *, service: bool) -> int:
    if service:
        return percent_of(droid.price, book.number("repairs", level, "service percent"))
    parts = percent_of(droid.price, book.number("repairs", level, "parts percent"))
    return max(0, parts - droid.parts_paid)


def repaired(book: Book, droid: Droid, now: int) -> Droid:
    whole = replace(droid, sheet=replace(droid.sheet, lost={}), repair_failures=0, parts_paid=0)
    return set_hull(book, whole, droid.max_hull, now)
