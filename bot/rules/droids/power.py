"""Switching a droid on and off, and its ionic capacitance."""

from dataclasses import replace

from bot.rules.actors.droid import Droid, Window
from bot.rules.book import Book
from bot.rules.dice.pips import DIE
from bot.rules.refusal import Refusal
from bot.rules.sheet import Attribute, Sheet


def factory_ic(book: Book, sheet: Sheet) -> int:
    strength_dice = sheet.attributes[Attribute.STRENGTH] // DIE
    return min(1000, book.number("figures", "base ic") + strength_dice)


def new_window(book: Book, now: int) -> Window:
    return Window(closes=now + book.seconds("figures", "window hours"), since=now)


def switch_on(book: Book, droid: Droid, now: int) -> Droid:
    if droid.on:
        raise Refusal(f"{droid.name} is already switched on.")
    if droid.destroyed or droid.stunned:
        raise Refusal(f"{droid.name} can't be switched on while it has no hull or no ion charge.")
    if droid.under_construction:
        capacity = factory_ic(book, droid.sheet)
        droid = replace(droid, under_construction=False, ic=capacity, max_ic=capacity)
    window = replace(droid.window, since=now) if droid.window else new_window(book, now)
    droid = droid.with_window(window)
    return replace(droid, on=True, shutdown=None, activations=droid.activations + 1)


def recharge(book: Book, droid: Droid, now: int) -> Droid:
    return replace(droid, recharge_at=None).with_ic(book, droid.ic + 1, now)
