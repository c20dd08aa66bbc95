"""What every job's quote offers: a choice of worker, more time, and a technician's terms."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from bot.engine.context import Context
from bot.game.workers import Worker, has_force_point, likely_workers
from bot.model.calls import Call
from bot.model.cards import Button, Menu, link
from bot.model.text import credits, joined, small
from bot.rules.actors.droid import Droid
from bot.rules.dice.odds import show_rough_chance
from bot.rules.jobs.effort import Effort
from bot.rules.jobs.skill_tests import SkillTest
from bot.rules.jobs.technicians import HireTerms
from bot.rules.refusal import Refusal
from bot.rules.wording import listed

SURE = Fraction(99, 100)

HARDER = "After a miss, the next try is harder"


def worker_menu(
    ctx: Context,
    subject: Droid | None,
    chosen: Worker,
    assess: Callable[[Worker], str],
    again: Callable[[Worker], Call],
    *,
    one_roll: bool = False,
) -> Menu:
    """Return the menu of workers. With `one_roll`, it also offers the chosen one's Force Point.

    `assess` describes how a worker would fare, or refuses them. `again` opens their quote.
    """
    doublings, options = chosen.effort.doublings, []
    workers = likely_workers(ctx, subject)
    if doublings:
        workers = [worker.with_time(doublings) for worker in workers]
    hint = f"Who does it: {_label(chosen)}"
    if one_roll and has_force_point(ctx, chosen):
        if chosen.effort.force:
            others = (worker for worker in workers if worker.by != chosen.by)
            workers = [chosen.without_points(), *others]
        else:
            workers.insert(0, replace(chosen, effort=Effort(doublings=doublings, force=True)))
            hint = "Who does it, or a Force Point"
    for worker in workers:
        with suppress(Refusal):
            about = joined(assess(worker), "if they agree" if worker.agreement else "")
            options.append(link(_label(worker), again(worker), about))
    return Menu(hint=hint, options=options if len(options) > 1 else ())


def time_button(
    ctx: Context, worker: Worker, chance: Fraction, again: Callable[[Worker], Call]
) -> list[Button]:
    """Return a More time button or, at the limit or a sure `chance`, one that undoes extra time."""
    doublings = worker.effort.doublings
    most = int(ctx.book.peek("figures", "most time doublings"))
    if doublings < most and chance < SURE:
        return [link("More time", again(worker.with_time(doublings + 1)))]
    return [link("Usual time", again(worker.with_time(0)))] if doublings else []


def prospects(test: SkillTest, success: Fraction, fee: int) -> str:
    pool = f"{test.pool.name} {test.pool.code}"
    return joined(pool, show_rough_chance(success), f"{credits(fee)} more" if fee else "")


def terms_line(worker: Worker, called: str = "He") -> str:
    """Say how a technician's terms differ from the usual, apart from the jobs he refuses."""
    terms = show_terms(replace(worker.hired, activist=False)) if worker.hired else ""
    return small(f"{called} {terms}") if terms else ""


def show_terms(terms: HireTerms) -> str:
    holds = {
        f"asks {terms.fee_percent / 100:g}× the usual fee": terms.fee_percent != 100,
        "ignores the law": terms.outlaw,
        "never ruins a part": terms.careful,
        "refuses to wipe a droid or pair a bolt": terms.activist,
        "keeps whatever he repairs": terms.keeps_repairs,
    }
    return listed(phrase for phrase, applies in holds.items() if applies)


def _label(worker: Worker) -> str:
    return f"{worker.name}, with a Force Point" if worker.effort.force else worker.name
