"""Failed tries at a job on a droid. Each makes the next a level harder, whoever tries."""

from bot.rules.actors.droid import MAX_SETBACKS, Droid, Setback
from bot.rules.book import Book
from bot.rules.values import replace


def failures_at(droid: Droid, job: str, now: int) -> int:
    return sum(it.failures for it in _standing(droid, now) if it.job == job)


def with_failures(
    book: Book, droid: Droid, job: str, failures: int, now: int, *, lapses: bool = True
) -> Droid:
    """With none, the job is forgotten."""
    until = now + book.seconds("figures", "setback hours") if lapses else None
    others = [it for it in _standing(droid, now) if it.job != job]
    new = [Setback(job=job, failures=failures, until=until)] if failures > 0 else []
    return replace(droid, setbacks=(*others, *new)[-MAX_SETBACKS:])


def _standing(droid: Droid, now: int) -> list[Setback]:
    return [it for it in droid.setbacks if it.until is None or now < it.until]
