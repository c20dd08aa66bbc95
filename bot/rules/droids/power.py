"""Switching a droid on and off, and its ionic capacitance."""

from bot.rules.actors.droid import Droid, Shutdown, Window
from bot.rules.book import Book
from bot.rules.dice.pips import DIE
from bot.rules.refusal import Refusal
from bot.rules.sheet import Attribute, Sheet
from bot.rules.values import replace


def factory_ic(book: Book, sheet: Sheet) -> int:
    return min(
        1000, book.number("figures", "base ic") + sheet.attributes[Attribute.STRENGTH] // DIE
    )


def new_window(book: Book, now: int) -> Window:
    return Window(closes=now + book.seconds("figures", "window hours"), since=now)


def with_window(droid: Droid, window: Window | None) -> Droid:
    return replace(droid, checks=replace(droid.checks, window=window, run=None))


def active_time(window: Window, now: int) -> int:
    return window.active + (0 if window.since is None else now - window.since)


def switch_on(book: Book, droid: Droid, now: int) -> Droid:
    if droid.on:
        raise Refusal(f"{droid.name} is already on.")
    if droid.destroyed or droid.stunned:
        raise Refusal(f"{droid.name} can't be switched on without hull and IC of 1 or more.")
    if droid.under_construction:
        capacity = factory_ic(book, droid.sheet)
        droid = replace(droid, under_construction=False, ic=capacity, max_ic=capacity)
    window = replace(droid.window, since=now) if droid.window else new_window(book, now)
    return replace(
        with_window(droid, window), on=True, shutdown=None, activations=droid.activations + 1
    )


def switch_off(droid: Droid, now: int, cause: Shutdown = Shutdown.BY_HAND) -> Droid:
    window = droid.window and replace(
        droid.window, active=active_time(droid.window, now), since=None
    )
    return replace(with_window(droid, window), on=False, shutdown=cause, supervisor=None)


def set_ic(book: Book, droid: Droid, ic: int, now: int) -> Droid:
    """A later hit doesn't restart the recharge that an earlier one began."""
    return _with_ic(book, droid, ic, now, droid.recharge_at)


def recharge(book: Book, droid: Droid, now: int) -> Droid:
    return _with_ic(book, droid, droid.ic + 1, now, None)


def _with_ic(book: Book, droid: Droid, ic: int, now: int, recharge_at: int | None) -> Droid:
    ic = max(-droid.max_ic, min(ic, droid.max_ic))
    if ic == droid.max_ic or droid.destroyed:
        recharge_at = None
    elif recharge_at is None:
        recharge_at = now + book.seconds("figures", "recharge hours")
    droid = replace(droid, ic=ic, recharge_at=recharge_at)
    return switch_off(droid, now, Shutdown.ION) if droid.stunned and droid.on else droid
