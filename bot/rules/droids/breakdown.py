"""The Combine's breakdown check: A × (1 − X/Y) against a threshold, with no die rolled.

A is the factor of the droid's type, X its hull and pips now, and Y those it was made with.
A timed check ends each window, a fixed span of time, in which the droid was on long enough.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import NamedTuple

from bot.rules.actors.droid import CheckRun, Checks, Droid, Shutdown, Window
from bot.rules.book import Book
from bot.rules.sheet import Attribute

MOST_RUNS = 10  # A droid remembers this many runs of checks, one for each change of the rules.

Pick = Callable[[Sequence[Attribute]], Attribute]


class Check(NamedTuple):
    droid: Droid  # This is the droid after the check.
    lost: Attribute | None  # If it broke down, this attribute lost a pip.


class TimedCheck(NamedTuple):
    check: Check
    is_worn: bool
    is_powered_down: bool
    is_resting: bool


def stats_lost(droid: Droid) -> int:
    """Return Y − X, the hull and pips that are lost. Upgrades, skills, IC and grit don't count."""
    return droid.max_hull - droid.hull + sum(droid.sheet.lost.values())


def factory_stats(droid: Droid) -> int:
    return sum(droid.sheet.attributes.values()) + droid.max_hull


def factor(book: Book, droid: Droid) -> Fraction:
    return book.factor("breakdown factors", droid.sheet.type)


def score(book: Book, droid: Droid) -> Fraction:
    return factor(book, droid) * Fraction(stats_lost(droid), factory_stats(droid))


def threshold(book: Book) -> Fraction:
    return book.factor("figures", "breakdown score")


def at_risk(book: Book, droid: Droid) -> bool:
    return stats_lost(droid) > 0 and score(book, droid) >= threshold(book)


def show_score(number: Fraction) -> str:
    """Show a score rounded down, so that one just under the threshold never seems to reach it."""
    return f"{floor(number * 100) / 100:.2f}"


def check(book: Book, droid: Droid, pick: Pick) -> Check:
    """Make a breakdown check. If the droid fails, `pick` chooses the attribute that loses a pip."""
    sheet = droid.sheet
    standing = [attribute for attribute in Attribute if sheet.attribute(attribute) > 0]
    if not (at_risk(book, droid) and standing):
        return Check(droid, None)
    attribute = pick(standing)
    lost = {**sheet.lost, attribute: sheet.lost.get(attribute, 0) + 1}
    return Check(replace(droid, sheet=replace(sheet, lost=lost)), attribute)


def end_window(book: Book, checked: Check, now: int) -> TimedCheck:
    """Apply wear after a timed check, power down a neglected droid, and open the next window."""
    droid = with_wear(checked.droid, book.settings.wear)
    is_worn = droid.hull < checked.droid.hull
    if checked.lost:
        droid = replace(droid, unattended=droid.unattended + 1)
    is_powered_down = left_too_long(book, droid)
    if is_powered_down:
        droid = droid.switched_off(now, Shutdown.UNATTENDED)
    checks = pass_checks(book, droid.checks, now)
    droid = droid.with_window(checks.window) if checked.lost else replace(droid, checks=checks)
    return TimedCheck(Check(droid, checked.lost), is_worn, is_powered_down, is_resting(book, droid))


def checks_on_activation(book: Book, droid: Droid) -> bool:
    return droid.activations % book.number("figures", "activations per check") == 0


def will_be_checked(book: Book, droid: Droid) -> bool:
    """Return whether the open window will end in a check if the droid stays as it is."""
    window = droid.window
    needed = book.seconds("figures", "active hours")
    if window is None or is_resting(book, droid):
        return False
    return window.active_time(window.closes) > needed


def is_safe(book: Book, droid: Droid) -> bool:
    """Return whether a timed check would leave the droid just as it is."""
    can_break = at_risk(book, droid) and any(map(droid.sheet.attribute, Attribute))
    wears = book.settings.wear > 0 and droid.hull > 1
    return is_resting(book, droid) or not (can_break or wears or left_too_long(book, droid))


def left_too_long(book: Book, droid: Droid) -> bool:
    return droid.on and not droid.is_character and _is_neglected(book, droid)


def is_resting(book: Book, droid: Droid) -> bool:
    """Return whether the droid's timed checks are waiting for its next command.

    This happens to a neglected player character, where any other droid would be powered down.
    """
    return droid.is_character and _is_neglected(book, droid)


def _is_neglected(book: Book, droid: Droid) -> bool:
    return droid.unattended >= book.number("figures", "breakdowns to power down")


def pass_checks(book: Book, checks: Checks, until: int, *, resting: bool = False) -> Checks:
    """Close windows up to `until`. Each with enough time on is a pass, unless `resting`."""
    if checks.window is None or checks.window.closes > until:
        return checks
    length, needed = (book.seconds("figures", row) for row in ("window hours", "active hours"))
    needed = length if resting else needed  # No window can be active for longer than its length.
    run = checks.run
    opened = checks.last_closed or 0
    unbroken = run and checks.window == Window(closes=opened + run.window_seconds, since=opened)
    if not (run and unbroken and (run.window_seconds, run.active_seconds) == (length, needed)):
        # Only a change of the rules ends an unbroken run, and no entry could restore that run.
        start = checks if unbroken and _runs_kept(checks) < MOST_RUNS else replace(checks, run=None)
        run = CheckRun(start=start, window_seconds=length, active_seconds=needed)
    return _replay(run, until)


def take_back_checks(checks: Checks, time: int) -> Checks:
    """Return the checks as they were at that time, for a clock that has been set back to it."""
    while checks.run and (checks.last_closed or time) > time:
        checks = _replay(checks.run, time)
    # The time may lie before the oldest run that is kept. No window opens later.
    if (window := checks.window) and (ahead := (window.since or time) - time) > 0:
        window = Window(closes=window.closes - ahead, since=time)
        last_passed = checks.last_passed and min(checks.last_passed, time)
        return replace(checks, window=window, last_passed=last_passed, last_closed=time)
    return checks


def _runs_kept(checks: Checks) -> int:
    return 1 + _runs_kept(checks.run.start) if checks.run else 0


def _replay(run: CheckRun, until: int) -> Checks:
    window = run.start.window
    passed = run.start.passed
    last = run.start.last_passed
    if window is None or window.closes > until:
        return run.start
    if window.active_time(window.closes) > run.active_seconds:
        passed += 1
        last = window.closes
    if window.since is None:
        return Checks(passed=passed, last_passed=last, last_closed=window.closes, run=run)
    whole_windows = (until - window.closes) // run.window_seconds
    opens = window.closes + whole_windows * run.window_seconds
    if whole_windows and run.window_seconds > run.active_seconds:
        passed += whole_windows
        last = opens
    window = Window(closes=opens + run.window_seconds, since=opens)
    return Checks(window=window, passed=passed, last_passed=last, last_closed=opens, run=run)


def with_wear(droid: Droid, wear: int) -> Droid:
    """Take hull for wear, but never the last point, since a timer must not kill a character."""
    return replace(droid, hull=max(1, droid.hull - wear)) if wear else droid
