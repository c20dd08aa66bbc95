"""Failed tries at a job on a droid. Each makes the next a level harder, whoever tries."""

from dataclasses import replace

from bot.rules.actors.droid import MAX_SETBACKS, Droid, Setback
from bot.rules.book import Book


def failures_at(droid: Droid, job: str, now: int) -> int:
    return sum(setback.failures for setback in _standing(droid, now) if setback.job == job)


def with_failures(
    book: Book, droid: Droid, job: str, failures: int, now: int, *, lapses: bool = True
) -> Droid:
    """Return the droid with that many failures at the job. They expire only if `lapses`."""
    until = now + book.seconds("figures", "setback hours") if lapses else None
    others = [setback for setback in _standing(droid, now) if setback.job != job]
    new = [Setback(job=job, failures=failures, until=until)] if failures > 0 else []
    return replace(droid, setbacks=(*others, *new)[-MAX_SETBACKS:])


def _standing(droid: Droid, now: int) -> list[Setback]:
    return [setback for setback in droid.setbacks if setback.until is None or now < setback.until]
