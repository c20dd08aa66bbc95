"""Memory wipes, and the GM's way back from one."""

from collections.abc import Sequence
from functools import partial

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.notices import tell_gm
from bot.game.lookup.actors import find_droid
from bot.game.money import check_funds
from bot.game.rights import check_not_destroyed, find_droid_on_hand, require_consent_of_keepers
from bot.game.views.dossier import added_dice
from bot.game.views.navigation import shown_again
from bot.game.views.rolls import result_lines
from bot.game.views.sheet import section
from bot.game.workers import Worker, check_not_activist
from bot.game.workshop.jobs import WorkshopJob, plan_job
from bot.game.workshop.tasks import JobRoll, Task, check_not_waiting
from bot.model.cards import Card, Tone, public
from bot.model.text import joined, small
from bot.rules.actors.droid import BenchJob, Droid, JobKind
from bot.rules.droids import growth
from bot.rules.jobs.effort import USUAL, Effort, working_time
from bot.rules.jobs.skill_tests import PROGRAMMING
from bot.rules.rolls.difficulty import at_level
from bot.rules.values import replace
from bot.rules.wording import listed


@action("wipe", Access.PLAY, is_screen=True)
async def wipe(
    ctx: Context,
    droid: str = "",
    by: str = "",
    quoted: int | None = None,
    losing: str = "",
    terms: str = "",
    effort: Effort = USUAL,
) -> Card:
    found = check_not_destroyed(find_droid_on_hand(ctx, droid))
    check_not_waiting(ctx, found, JobKind.WIPE)
    gone = joined(*wipe_losses(found))
    task = _Wipe(ctx, found, partial(wipe, found.id, losing=gone), by, effort)
    # A preview that no longer says what would go is shown again, not acted on.
    if quoted is not None and losing != gone and not ctx.terms.granted:
        return shown_again(task.quote(task.plan(task.worker)))
    return await task.run(quoted, terms)


class _Wipe(Task):
    """Its dice are secret. An offer of points after them would show how near it came."""

    takes_time = True

    @property
    def deed(self) -> str:
        return f"wipe {self.found.name}'s memory"

    @property
    def slack(self) -> int:
        return self.ctx.book.number("figures", "wipe fragment margin")

    def plan(self, worker: Worker) -> WorkshopJob:
        ctx, book = self.ctx, self.ctx.book
        level, price = book.level("jobs", "memory wipe"), book.number("costs", "memory wipe")
        difficulty, seconds = at_level(book, level), working_time(book, level, "skillware")
        job = plan_job(ctx, check_not_activist(worker), PROGRAMMING, difficulty, price, seconds)
        return replace(job, slack=self.slack)

    def takes_points_first(self, worker: Worker) -> bool:
        return True

    def quote(self, job: WorkshopJob) -> Card:
        lines = job.quote_lines(
            self.ctx,
            "It keeps what is hardwired, its hardware, database, damage and bolt.",
            small("Only the GM sees the dice, as a near miss wipes too"),
        )
        gone = section("It loses", self._losses(job.seconds))
        return self.quote_card(
            job, f"Wipe {self.found.name}'s memory?", [*lines, *gone], "Wipe", Tone.BAD
        )

    def agree(self, job: WorkshopJob) -> None:
        check_funds(self.ctx.me, job.price)
        told = f"{self.deed}\nIt would lose {listed(self._losses(job.seconds))}."
        droid = self.found
        memory = (droid.sheet.skills, droid.sheet.traitware, droid.cp, droid.jumps, droid.bench)
        require_consent_of_keepers(self.ctx, droid, told, memory=memory)

    def settle(self, roll: JobRoll, *paid: str, fresh: bool) -> Card:
        ctx, name, margin = self.ctx, self.found.name, roll.result.margin
        report = "\n".join((f"The roll to wipe {name}", *result_lines(roll.result)))
        if -self.slack <= margin < 0:
            fragment = "It is wiped, but a fragment of its old self remains. Only you know."
            tell_gm(ctx, f"{report}\n{fragment}")
        else:
            tell_gm(ctx, report, urgent=False)
        if margin < -self.slack:
            return public(f"The wipe of {name} fails", *paid, "Nothing is lost.", tone=Tone.BAD)
        return self.succeed(roll, paid)

    def succeed(self, roll: JobRoll, lines: Sequence[str]) -> Card:
        name, gone = self.found.name, section("It loses", self._losses(roll.seconds))
        if roll.seconds:
            # Half the time would show that it passed well.
            told = self.put_on_bench(BenchJob(kind=JobKind.WIPE), roll, halves=False)
            return public(f"{name} has its memory wipe on the bench", told, *lines, *gone)
        self.ctx.put(growth.wiped(self.droid))
        return public(f"{name}'s memory is wiped", *lines, *gone)

    def _losses(self, seconds: int) -> list[str]:
        return wipe_losses(self.droid) + ["whatever it learns meanwhile"] * bool(seconds)


@action("restore_memory", Access.GM, gm_edit=True)
def restore_memory(ctx: Context, droid: str) -> Card:
    found = find_droid(ctx, droid)
    ctx.put(growth.with_memory_restored(ctx.book, found))
    return public(
        f"{found.name} remembers", "The GM has restored what its last wipe took.", tone=Tone.GOOD
    )


def wipe_losses(droid: Droid) -> list[str]:
    traits = droid.persona.traits
    kept = growth.wiped_traits(traits)
    lost = (
        *added_dice(droid.sheet),
        *(f"{it.item.name}, on the bench" for it in droid.bench if it.item.kind in growth.SOFTWARE),
        droid.cp and f"{droid.cp} unspent CP",
        droid.jumps and "its stored jumps",
        droid.secrets.messages and "the messages that it carries",
        kept != traits and "its traits" + ", but for the hardwired ones" * bool(kept),
        "its memories",
    )
    return [str(each) for each in lost if each]
