"""The path that every workshop job takes: a quote, the roll, any Character Points, the result."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from bot.engine.context import Context
from bot.game.character_points import can_save, check_roll_is_open, point_label, with_point
from bot.game.deadlines import droid_time
from bot.game.effort import points_held, with_effort
from bot.game.money import charge, check_quote
from bot.game.shop.quotes import HARDER
from bot.game.views.navigation import shown_again
from bot.game.views.rolls import result_lines
from bot.game.views.workers import prospects, retry_label, time_button, worker_menu
from bot.game.workers import Worker, find_worker, require_worker
from bot.game.workshop.jobs import WorkshopJob
from bot.model.calls import Call
from bot.model.cards import Button, Card, Menu, Tone, link, once_only, private, public
from bot.model.text import credits, small
from bot.rules.actors.droid import BenchJob, Droid, JobKind
from bot.rules.jobs.effort import USUAL, Effort, is_quick
from bot.rules.jobs.setbacks import failures_at, with_failures
from bot.rules.jobs.skill_tests import Result
from bot.rules.refusal import Refusal
from bot.rules.rolls.difficulty import Difficulty, at_level
from bot.rules.rolls.pools import Pool
from bot.rules.shop.bench import on_bench, waiting
from bot.rules.values import replace, value


@value
class JobRoll:
    """A button carries one that missed, so it can be added to after a restart."""

    worker: str | None  # whose Character Points
    pool: Pool
    result: Result
    seconds: int = 0  # on the bench, if it passes
    second: bool = False  # of a job's two rolls
    state: str = ""  # of the droid, just after the miss
    entries: tuple[str, ...] = ()


@dataclass
class Task(ABC):
    """A job on one droid. A subclass says what it takes, and what comes of it."""

    ctx: Context
    found: Droid
    again: Callable[..., Call]  # its action, which takes by, effort, quoted, terms and missed
    by: str = ""
    effort: Effort = USUAL

    takes_time: ClassVar[bool] = False

    @property
    @abstractmethod
    def deed(self) -> str:
        """It starts with the verb that goes on its button."""

    @abstractmethod
    def plan(self, worker: Worker) -> WorkshopJob:
        """The job as theirs, or a refusal."""

    @abstractmethod
    def succeed(self, roll: JobRoll, lines: Sequence[str]) -> Card: ...

    @property
    def droid(self) -> Droid:
        """As it is now, since it may have spent its own points."""
        return self.ctx.latest(self.found)

    @cached_property
    def worker(self) -> Worker:
        return with_effort(self.ctx, find_worker(self.ctx, self.by, self.found), self.effort)

    async def run(self, quoted: int | None, terms: str, missed: JobRoll | None = None) -> Card:
        if missed:
            return await self._add_point(missed)
        ctx, job = self.ctx, self.plan(self.worker)
        if not job.is_as_quoted(ctx, quoted, terms):
            return self.quote(job) if quoted is None else shown_again(self.quote(job))
        check_quote(job.price, quoted or 0)
        self.agree(job)
        require_worker(ctx, job.worker, self.deed)
        self.pay(job)
        result = job.roll(ctx)
        roll = JobRoll(
            worker=job.worker.actor, pool=job.test.pool, result=result, seconds=job.seconds
        )
        return self.settle(roll, small(job.dice_line, job.price and credits(job.price)), fresh=True)

    # Before the roll

    def quote(self, job: WorkshopJob) -> Card:
        deed = self.deed
        title = f"Hire a technician to {deed}?" if job.price else f"{deed[0].upper()}{deed[1:]}?"
        label = "Hire" if job.price else deed.split()[0].capitalize()
        return self.quote_card(job, title, job.quote_lines(self.ctx, *self.notes(job)), label)

    def notes(self, job: WorkshopJob) -> list[str]:
        return []

    def quote_card(
        self, job: WorkshopJob, title: str, lines: Sequence[str], label: str, tone: Tone = Tone.GOOD
    ) -> Card:
        ctx, worker = self.ctx, job.worker
        buttons = job.button(ctx, label, self.confirmed(job), tone)
        if self.takes_time:
            buttons += time_button(ctx, worker, job.chance(ctx), self.requote)
        if self.takes_points_first(worker):
            buttons += self._commit_button(job)
        return private(title, *lines, menus=[self._menu(job)], buttons=buttons)

    def requote(self, worker: Worker) -> Call:
        return self.again(by=worker.by, effort=worker.effort)

    def confirmed(self, job: WorkshopJob) -> Call:
        by, effort = job.worker.by, job.worker.effort
        return self.again(by=by, effort=effort, quoted=job.price, terms=job.terms)

    def takes_points_first(self, worker: Worker) -> bool:
        """Where the roller won't see the dice with a button under them."""
        return False

    def agree(self, job: WorkshopJob) -> None:
        """Ask for any yes but the worker's, and refuse what mustn't be refused after the dice."""
        return

    def pay(self, job: WorkshopJob) -> None:
        charge(self.ctx, job.price)

    # After it

    def settle(self, roll: JobRoll, *paid: str, fresh: bool) -> Card:
        """A miss stands until a point saves it, so nothing waits. It counts once."""
        lines = (*result_lines(roll.result), *paid)
        if fresh or roll.result.passed:
            self.note_try(passed=roll.result.passed)
        if roll.result.passed:
            return self.succeed(roll, lines)
        return replace(self.fail(lines), buttons=[*self._point_button(roll), *self._retry()])

    def fail(self, lines: Sequence[str]) -> Card:
        return public(f"{self.ctx.me} fails to {self.deed}", *lines, tone=Tone.BAD)

    def note_try(self, *, passed: bool) -> None:
        """Keep what a miss does to the next try, or clear it."""
        return

    @property
    def state(self) -> str:
        """What must be the same for a miss to be saved later. It holds no secret."""
        return ""

    @property
    def keepers(self) -> str:
        """For the state of a job that took their yes."""
        return f"{self.droid.owner} {self.droid.player}"

    @property
    def asks_keepers(self) -> bool:
        """Whether someone else plays or owns the droid, for a job that takes their yes."""
        keepers = {self.found.player, self.found.title_holder}
        return keepers != {self.ctx.me.id} and not self.ctx.is_gm

    def saving(self, missed: JobRoll) -> Call:
        return self.again(by=self.by, effort=Effort(doublings=self.effort.doublings), missed=missed)

    def put_on_bench(self, work: BenchJob, roll: JobRoll, *, halves: bool = True) -> str:
        ctx, droid = self.ctx, self.droid
        quick = halves and is_quick(ctx.book, roll.result.margin)
        done = ctx.time_of(droid) + (roll.seconds // 2 if quick else roll.seconds)
        ctx.put(on_bench(droid, work, done))
        return f"🔧 It is done {droid_time(ctx, droid, done)}."

    async def _add_point(self, missed: JobRoll) -> Card:
        await check_roll_is_open(self.ctx, missed.entries)
        if self.state != missed.state or missed.worker is None:
            raise Refusal(
                f"{self.droid.name} has changed or been worked on since, so the roll stands."
            )
        actor, result = with_point(self.ctx, missed.worker, missed.result)
        return self.settle(
            replace(missed, result=result), small(f"{actor} spends 1 CP"), fresh=False
        )

    def _point_button(self, roll: JobRoll) -> list[Button]:
        ctx = self.ctx
        if not (roll.worker and can_save(ctx, roll.worker, roll.pool, roll.result)):
            return []
        missed = replace(roll, state=self.state, entries=(*roll.entries, ctx.ledger.next_ref))
        return [once_only(point_label(ctx, roll.worker), self.saving(missed), Tone.PLAIN)]

    def _retry(self) -> list[Button]:
        """It has its price and odds on it, so it takes one tap."""
        ctx = self.ctx
        with suppress(Refusal):  # the worker may have gone, and a refusal would take back the dice
            job = self.plan(self.worker.without_points())
            label = retry_label(job.price, job.success(ctx))
            others = link("Who else can try", self.requote(job.worker))
            return [*job.button(ctx, label, self.confirmed(job)), others]
        return []

    def _commit_button(self, job: WorkshopJob) -> list[Button]:
        """One button, which steps through the points and back to none."""
        worker, points = job.worker, job.worker.effort.points
        room = points < min(points_held(self.ctx, worker), job.test.pool.most_cp(self.ctx.book))
        if not (room or points):
            return []
        effort = replace(worker.effort, points=points + 1 if room else 0)
        return [link("Add 1 CP" if room else "No CP", self.requote(replace(worker, effort=effort)))]

    def _menu(self, job: WorkshopJob) -> Menu:
        def assess(worker: Worker) -> str:
            other = self.plan(worker)
            return prospects(other.test, other.chance(self.ctx), other.fee)

        return worker_menu(self.ctx, self.found, job.worker, assess, self.requote, one_roll=True)


class FreeTask(Task):
    """One that costs nothing, and so could be tried until it passed if a miss left no mark."""

    @property
    @abstractmethod
    def setback(self) -> str:
        """What the droid's failed tries go by."""

    @property
    def failures(self) -> int:
        return failures_at(self.droid, self.setback, self.ctx.time_of(self.droid))

    @property
    def state(self) -> str:
        until = next((it.until for it in self.droid.setbacks if it.job == self.setback), None)
        return f"{self.failures} {until}"

    def difficulty(self, level: int) -> Difficulty:
        return at_level(self.ctx.book, level + self.failures)

    def notes(self, job: WorkshopJob) -> list[str]:
        return [HARDER]

    def note_try(self, *, passed: bool) -> None:
        ctx, failures = self.ctx, 0 if passed else self.failures + 1
        now = ctx.time_of(self.droid)
        ctx.put(with_failures(ctx.book, self.droid, self.setback, failures, now))


def check_not_waiting(ctx: Context, droid: Droid, kind: JobKind, skill: str = "") -> None:
    if work := waiting(droid, kind, skill):
        when = droid_time(ctx, droid, work.done)
        raise Refusal(f"{droid.name}'s {work.item.name} is on the bench, and is done {when}.")
