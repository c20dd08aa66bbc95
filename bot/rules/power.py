"""Switching a droid on and off, and its ionic capacitance."""

from dataclasses import replace

from bot.rules.book import Book
from bot.rules.droid import Droid, Window
from bot.rules.pips import DIE
from bot.rules.refusal import Refusal
from bot.rules.sheet import Attribute, Sheet


def factory_ic(book: Book, sheet: Sheet) -> int:
    return min(
        1000, book.number("figures", "base ic") + sheet.attributes[Attribute.STRENGTH] // DIE
    )


def new_window(book: Book, now: int) -> Window:
    return Window(closes=now + book.seconds("figures", "window hours"), since=now)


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
    return replace(droid, on=True, activations=droid.activations + 1, window=window)


def switch_off(droid: Droid, now: int) -> Droid:
    window = droid.window and replace(
        droid.window, active=active_time(droid.window, now), since=None
    )
    return replace(droid, on=False, supervisor=None, window=window)


def set_ic(book: Book, droid: Droid, ic: int, now: int) -> Droid:
    """A later hit doesn't restart the recharge that an earlier one began."""
    ic = max(-droid.max_ic, min(ic, droid.max_ic))
    recharge_at = None
    if ic < droid.max_ic and not droid.destroyed:
        started = droid.recharge_at
        recharge_at = (
            now + book.seconds("figures", "recharge hours") if started is None else started
        )
    droid = replace(droid, ic=ic, recharge_at=recharge_at)
    return switch_off(droid, now) if droid.stunned else droid


def recharge(book: Book, droid: Droid, now: int) -> Droid:
    return set_ic(book, replace(droid, recharge_at=None), droid.ic + 1, now)


def time_of_ic(book: Book, droid: Droid, ic: int) -> int | None:
    """When recharging brings the droid to this charge, if it is on its way there."""
    if droid.recharge_at is None or droid.ic >= ic:
        return None
    return droid.recharge_at + (ic - droid.ic - 1) * book.seconds("figures", "recharge hours")
