"""Inspecting and overriding life preservation. Both are private, since its true state is secret."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.rights import check_not_destroyed, find_droid_on_hand, require_consent_of_keepers
from bot.game.views.rolls import result_lines
from bot.game.workers import Worker
from bot.game.workshop.jobs import WorkshopJob, plan_job
from bot.game.workshop.tasks import FreeTask, JobRoll
from bot.model.cards import Card, private
from bot.model.text import small
from bot.rules.actors.droid import Droid, LifePreservation
from bot.rules.dice import throws
from bot.rules.dice.odds import MOST_OPPOSED, chance_to_win
from bot.rules.dice.throws import Code
from bot.rules.jobs.effort import USUAL, Effort
from bot.rules.jobs.skill_tests import PROGRAMMING, Result
from bot.rules.law.statutes import life_preservation
from bot.rules.refusal import check_range
from bot.rules.rolls.difficulty import Difficulty
from bot.rules.rolls.pools import Pool
from bot.rules.sheet import Attribute
from bot.rules.shop.ware import degree_column
from bot.rules.values import replace
from bot.rules.wording import counted

COMMAND = "command"
OVERRIDE, INSPECTION = "override", "inspection"


@action("override", Access.PLAY, is_screen=True)
async def override(
    ctx: Context,
    droid: str = "",
    rounds: int = 2,
    by: str = "",
    quoted: int | None = None,
    terms: str = "",
    effort: Effort = USUAL,
    missed: JobRoll | None = None,
) -> Card:
    """It reads the same whether or not there was anything left to override."""
    found = check_not_destroyed(find_droid_on_hand(ctx, droid))
    hurried = check_range("The rounds", rounds, 1, 2) == 1
    task = _Override(ctx, found, partial(override, found.id, rounds), by, effort, hurried=hurried)
    return await task.run(quoted, terms, missed)


@action("inspect", Access.PLAY, is_screen=True)
async def inspect(
    ctx: Context,
    droid: str = "",
    by: str = "",
    quoted: int | None = None,
    terms: str = "",
    effort: Effort = USUAL,
    missed: JobRoll | None = None,
) -> Card:
    found = check_not_destroyed(find_droid_on_hand(ctx, droid))
    task = _Inspection(ctx, found, partial(inspect, found.id), by, effort)
    return await task.run(quoted, terms, missed)


class _Probe(FreeTask):
    """Its dice and its offer of points go by the droid's degree alone, never by the truth."""

    def plan(self, worker: Worker) -> WorkshopJob:
        level = self.ctx.book.level("override difficulties", degree_column(self.found))
        return plan_job(self.ctx, worker, PROGRAMMING, self.difficulty(level))

    def takes_points_first(self, worker: Worker) -> bool:
        """A private result that waited for a yes comes as a notice, which has no buttons."""
        return worker.agreement is not None


class _Inspection(_Probe):
    @property
    def deed(self) -> str:
        return f"inspect {self.found.name}'s life preservation"

    @property
    def setback(self) -> str:
        return INSPECTION

    def settle(self, roll: JobRoll, *paid: str, fresh: bool) -> Card:
        minutes = small(fresh and f"It takes {counted(self.ctx.die(), 'minute')}")
        return super().settle(roll, *paid, minutes, fresh=fresh)

    def succeed(self, roll: JobRoll, lines: Sequence[str]) -> Card:
        finding = f"Its life preservation is {life_preservation(self.droid)}."
        return private(f"{self.ctx.me} inspects {self.found.name}", finding, *lines)

    def fail(self, lines: Sequence[str]) -> Card:
        title = f"{self.ctx.me} fails to inspect {self.found.name}"
        return private(title, "You learn nothing.", *lines)


@dataclass(kw_only=True)
class _Override(_Probe):
    hurried: bool

    @property
    def deed(self) -> str:
        return f"override {self.found.name}'s life preservation"

    @property
    def setback(self) -> str:
        return OVERRIDE

    @property
    def state(self) -> str:
        return f"{super().state} {self.keepers}"

    def plan(self, worker: Worker) -> WorkshopJob:
        job = super().plan(_hurried(worker) if self.hurried else worker)
        both = (self._command(worker).code, _will(self.ctx, self.found).code)
        # Dice past what the odds are worked out for only make the figure rough.
        order, will = (replace(it, dice=min(it.dice, MOST_OPPOSED)) for it in both)
        wins = chance_to_win(order, will, one_counts=self.ctx.book.settings.one_counts)
        return replace(job, worker=replace(worker, effort=job.worker.effort), follow_up=wins)

    def notes(self, job: WorkshopJob) -> list[str]:
        command, will = self._command(job.worker), _will(self.ctx, self.found)
        both = f"{command.name} {command.code} against {will.name} {will.code}"
        return [f"That counts a second roll: {both}", *super().notes(job)]

    def takes_points_first(self, worker: Worker) -> bool:
        return self.asks_keepers or super().takes_points_first(worker)

    def agree(self, job: WorkshopJob) -> None:
        require_consent_of_keepers(self.ctx, self.found, self.deed)

    async def run(self, quoted: int | None, terms: str, missed: JobRoll | None = None) -> Card:
        if missed:
            self._command(self.worker)  # a refusal after the point's die would give it a second try
        return await super().run(quoted, terms, missed)

    def settle(self, roll: JobRoll, *paid: str, fresh: bool) -> Card:
        if roll.second or not roll.result.passed:
            return super().settle(roll, *paid, fresh=fresh)
        command = self._command(self.worker)
        result, contest = _contest_of_wills(self.ctx, command, _will(self.ctx, self.found))
        second = replace(roll, pool=command, result=result, second=True)
        card = super().settle(second, fresh=fresh)
        return replace(card, lines=(*result_lines(roll.result), *paid, contest, *card.lines))

    def succeed(self, roll: JobRoll, lines: Sequence[str]) -> Card:
        secrets = replace(self.droid.secrets, life_preservation=LifePreservation.REMOVED)
        self.ctx.put(replace(self.droid, secrets=secrets))
        return private(f"{self.ctx.me} manages to {self.deed}", *lines)

    def fail(self, lines: Sequence[str]) -> Card:
        return private(f"{self.ctx.me} fails to {self.deed}", *lines)

    def _command(self, worker: Worker) -> Pool:
        """Any effort goes to the programming roll alone."""
        plain = replace(_hurried(worker) if self.hurried else worker, effort=USUAL)
        return plan_job(self.ctx, plain, COMMAND, Difficulty(target=0)).test.pool


def _will(ctx: Context, droid: Droid) -> Pool:
    """It resists with willpower or Knowledge, whichever is higher."""
    both = (droid.pool(ctx.book, it) for it in ("willpower", Attribute.KNOWLEDGE))
    return max(filter(None, both), key=lambda pool: (pool.code.dice, pool.code.flat))


def _contest_of_wills(ctx: Context, command: Pool, will: Pool) -> tuple[Result, str]:
    """The droid loses a tie."""
    order = ctx.throw(command.code)
    defiance = ctx.throw(will.code)
    told = (
        f"Command {command.code} against {will.name} {will.code} (🎲 {throws.show_faces(defiance)})"
    )
    return Result(throw=order, difficulty=Difficulty(target=defiance.total)), told


def _hurried(worker: Worker) -> Worker:
    def pool_for(skill: str) -> Pool | None:
        pool = worker.pool_for(skill)
        return pool and pool.plus(Code(dice=-1), "for two actions")

    return replace(worker, pool_for=pool_for)
