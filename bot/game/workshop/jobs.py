"""One worker's try at a workshop job: its price, its odds and its roll."""

from dataclasses import dataclass
from fractions import Fraction

from bot.engine.context import Context
from bot.game.effort import spend_effort
from bot.game.market import house_rules_note
from bot.game.money import balance_line, can_afford
from bot.game.views.rolls import needs_line, pool_line
from bot.game.views.workers import terms_line
from bot.game.workers import Worker, technician_fee
from bot.model.calls import Call
from bot.model.cards import Button, Tone, once_only
from bot.model.text import bold, credits, joined, small
from bot.rules.clock import show_duration
from bot.rules.dice.odds import chance_with_points, show_rough_chance
from bot.rules.dice.throws import with_character_point
from bot.rules.jobs.skill_tests import Result, SkillTest, best_test, roll_against
from bot.rules.rolls.difficulty import Difficulty
from bot.rules.values import replace


@dataclass(frozen=True)
class WorkshopJob:
    worker: Worker
    test: SkillTest
    price: int  # with any technician's fee
    fee: int
    seconds: int = 0  # that it waits on the bench
    slack: int = 0  # a miss by this much or less works too
    follow_up: Fraction = Fraction(1)  # the chance of a second roll that it also takes

    @property
    def terms(self) -> str:
        """The dice and difficulty that a quote showed, so that a stale one is noticed."""
        points = "+" * self.worker.effort.points
        return f"{self.test.pool.code} {self.test.difficulties[0].target}{points}"

    def is_as_quoted(self, ctx: Context, price: int | None, terms: str) -> bool:
        """A job that waited for a yes goes ahead, and only its price is checked."""
        return bool(ctx.terms.granted) or (price == self.price and terms in ("", self.terms))

    def chance(self, ctx: Context) -> Fraction:
        """The one figure for its quote, its menu and its retry."""
        code, target = self.test.pool.code, self.test.difficulties[0].target - self.slack
        points, one_counts = self.worker.effort.points, ctx.book.settings.one_counts
        return chance_with_points(code, target, points, one_counts=one_counts) * self.follow_up

    def success(self, ctx: Context) -> str:
        return show_rough_chance(self.chance(ctx))

    @property
    def dice_line(self) -> str:
        points = self.worker.effort.points
        return joined(pool_line(self.worker.name, self.test.pool), points and f"{points} CP")

    def quote_lines(self, ctx: Context, *notes: str) -> list[str]:
        cost = self.price and f"for {credits(self.price)}"
        wait = self.seconds and f"{show_duration(self.seconds)} on the bench"
        return [
            " ".join(filter(None, (f"{bold(self.success(ctx))} to succeed", cost or ""))),
            *notes,
            small(self.dice_line),
            terms_line(self.worker),
            small(needs_line(self.test), wait),
            balance_line(ctx, self.price),
            house_rules_note(ctx),
        ]

    def button(self, ctx: Context, label: str, call: Call, tone: Tone = Tone.GOOD) -> list[Button]:
        return [once_only(label, call, tone)] if can_afford(ctx, self.price) else []

    def roll(self, ctx: Context) -> Result:
        spend_effort(ctx, self.worker)
        result = roll_against(ctx.book, self.test.pool, self.test.difficulties[0], ctx.die)
        for _ in range(self.worker.effort.points):
            result = replace(result, throw=with_character_point(result.throw, ctx.die))
        return result


def plan_job(
    ctx: Context,
    worker: Worker,
    skill: str,
    difficulty: Difficulty,
    price: int = 0,
    usual_seconds: int = 0,
) -> WorkshopJob:
    """A job with no usual time is over in moments, so more time would cost nothing."""
    book = ctx.book
    if worker.effort.doublings and not usual_seconds:
        worker = worker.with_time(0)
    test = best_test(book, {skill: [difficulty]}, worker.name, worker.pools(book))
    if worker.effort.points:
        points = min(worker.effort.points, test.pool.most_cp(book))
        worker = replace(worker, effort=replace(worker.effort, points=points))
    fee, doublings = technician_fee(ctx, worker, price), worker.effort.doublings
    return WorkshopJob(worker, test, price + fee, fee, doublings and usual_seconds * 2**doublings)
