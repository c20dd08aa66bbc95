"""The Combine's breakdown check: A × (1 − X/Y) against a threshold, with no die rolled."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import floor

from bot.rules.actors.droid import CheckRun, Checks, Droid, Window
from bot.rules.book import Book
from bot.rules.sheet import Attribute
from bot.rules.values import replace

MOST_RUNS = 10  # that a droid remembers, one for each change of the rules

Pick = Callable[[Sequence[Attribute]], Attribute]


def stats_lost(droid: Droid) -> int:
    """Y − X. Upgrades, skills, IC and grit don't count."""
    return droid.max_hull - droid.hull + sum(droid.sheet.lost.values())


def factory_stats(droid: Droid) -> int:
    """Y."""
    return sum(droid.sheet.attributes.values()) + droid.max_hull


def factor(book: Book, droid: Droid) -> Fraction:
    """A."""
    return book.factor("breakdown factors", droid.sheet.type)


def score(book: Book, droid: Droid) -> Fraction:
    return factor(book, droid) * Fraction(stats_lost(droid), factory_stats(droid))


def threshold(book: Book) -> Fraction:
    return book.factor("figures", "breakdown score")


def at_risk(book: Book, droid: Droid) -> bool:
    return stats_lost(droid) > 0 and score(book, droid) >= threshold(book)


def show_score(number: Fraction) -> str:
    """Rounded down, so that a score just under the threshold never reads as reaching it."""
    return f"{floor(number * 100) / 100:.2f}"


def check(book: Book, droid: Droid, pick: Pick) -> tuple[Droid, Attribute | None]:
    """The droid after a check, and the attribute that lost a pip if it broke down."""
    sheet = droid.sheet
    standing = at_risk(book, droid) and [each for each in Attribute if sheet.attribute(each) > 0]
    if not standing:
        return droid, None
    attribute = pick(standing)
    lost = {**sheet.lost, attribute: sheet.lost.get(attribute, 0) + 1}
    return replace(droid, sheet=replace(sheet, lost=lost)), attribute


def checks_on_activation(book: Book, droid: Droid) -> bool:
    return droid.activations % book.number("figures", "activations per check") == 0


def will_be_checked(book: Book, droid: Droid) -> bool:
    """Whether the open window ends in a check if the droid stays as it is."""
    window = droid.window
    needed = book.seconds("figures", "active hours")
    if window is None or is_resting(book, droid):
        return False
    return window.active_time(window.closes) > needed


def is_safe(book: Book, droid: Droid) -> bool:
    """Whether a timed check would leave it just as it is."""
    can_break = at_risk(book, droid) and any(map(droid.sheet.attribute, Attribute))
    wears = book.settings.wear > 0 and droid.hull > 1
    return is_resting(book, droid) or not (can_break or wears or left_too_long(book, droid))


def left_too_long(book: Book, droid: Droid) -> bool:
    return droid.on and not droid.is_character and _is_neglected(book, droid)


def is_resting(book: Book, droid: Droid) -> bool:
    """A player character isn't powered down. Its timed checks wait for its next command."""
    return droid.is_character and _is_neglected(book, droid)


def _is_neglected(book: Book, droid: Droid) -> bool:
    return droid.unattended >= book.number("figures", "breakdowns to power down")


def pass_checks(book: Book, checks: Checks, until: int, *, resting: bool = False) -> Checks:
    """Close every window up to a time, counting a pass for each that was active long enough."""
    if checks.window is None or checks.window.closes > until:
        return checks
    length, needed = (book.seconds("figures", row) for row in ("window hours", "active hours"))
    needed = length if resting else needed  # which no window can exceed
    run, opened = checks.run, checks.last_closed or 0
    unbroken = run and checks.window == Window(closes=opened + run.window_seconds, since=opened)
    if not (run and unbroken and (run.window_seconds, run.active_seconds) == (length, needed)):
        # Only a change of the rules ends an unbroken run, and no entry could restore that run.
        start = checks if unbroken and _runs_kept(checks) < MOST_RUNS else replace(checks, run=None)
        run = CheckRun(start=start, window_seconds=length, active_seconds=needed)
    return _replay(run, until)


def take_back_checks(checks: Checks, time: int) -> Checks:
    """For a clock that is set back: the checks without the windows that closed after that time."""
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
    window, passed, last = run.start.window, run.start.passed, run.start.last_passed
    if window is None or window.closes > until:
        return run.start
    if window.active_time(window.closes) > run.active_seconds:
        passed, last = passed + 1, window.closes
    if window.since is None:
        return Checks(passed=passed, last_passed=last, last_closed=window.closes, run=run)
    whole_windows = (until - window.closes) // run.window_seconds
    opens = window.closes + whole_windows * run.window_seconds
    if whole_windows and run.window_seconds > run.active_seconds:
        passed, last = passed + whole_windows, opens
    window = Window(closes=opens + run.window_seconds, since=opens)
    return Checks(window=window, passed=passed, last_passed=last, last_closed=opens, run=run)


def with_wear(droid: Droid, wear: int) -> Droid:
    """Wear never takes the last point: a timer must not kill a character."""
    return replace(droid, hull=max(1, droid.hull - wear)) if wear else droid
