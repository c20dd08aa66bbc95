"""/fix: a repair by your own hands, or at a service centre."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.engine.actions import Access, action
from bot.engine.approvals import Approval, require_approval
from bot.engine.context import Context
from bot.game.combatants import check_no_hit_waits, require_lull
from bot.game.deadlines import droid_time
from bot.game.droids.ownership import taken_away
from bot.game.droids.switching import switch_on_droid
from bot.game.lookup.actors import ME
from bot.game.market import house_rules_note
from bot.game.money import balance_line, can_afford, charge_for_work, check_funds, check_quote
from bot.game.rights import find_droid_on_hand, require_consent_of_keepers, require_leave_to_work_on
from bot.game.views import status
from bot.game.views.navigation import shown_again, status_button
from bot.game.workers import Worker, find_worker
from bot.game.workshop.jobs import WorkshopJob, plan_job
from bot.game.workshop.tasks import JobRoll, Task, check_not_waiting
from bot.model.calls import Call
from bot.model.cards import Button, Card, Tone, once_only, private, public
from bot.model.text import bold, credits, joined, small
from bot.rules.actors.droid import BenchJob, Droid, JobKind
from bot.rules.actors.wounds import Damage
from bot.rules.droids.damage import repair_level, repair_price, repaired
from bot.rules.jobs.effort import USUAL, Effort, working_time
from bot.rules.jobs.skill_tests import ENGINEERING, REPAIR, Result, job_pool
from bot.rules.names import name_key
from bot.rules.refusal import Refusal
from bot.rules.rolls.difficulty import at_level
from bot.rules.rolls.pools import Pool
from bot.rules.shop.bench import waiting
from bot.rules.values import replace
from bot.rules.wording import counted

SERVICE = "service centre"
AT_THE_CENTRE = ("service", "servicecentre", "servicecenter")


@action("quote_repair", Access.PLAY, is_screen=True)
def quote_repair(ctx: Context, droid: str = "", by: str = "", effort: Effort = USUAL) -> Card:
    task = _repair_of(ctx, droid, by, effort)
    found, skill = task.found, task.skill
    unskilled = not (by or job_pool(skill, [REPAIR], find_worker(ctx, ME, found).pool_for))
    if unskilled or name_key(by) in AT_THE_CENTRE or waiting(found, JobKind.REPAIR):
        return task.centre_quote()
    return task.quote(task.plan(task.worker))


@action("repair", Access.PLAY, shown_by=quote_repair)
async def repair(
    ctx: Context, droid: str, by: str, quoted: int, terms: str = "", effort: Effort = USUAL
) -> Card:
    task = _repair_of(ctx, droid, by, effort)
    check_not_waiting(ctx, task.found, JobKind.REPAIR)
    return await task.run(quoted, terms)


@action("save_repair", Access.PLAY)
async def save_repair(
    ctx: Context,
    droid: str,
    worker: str,
    pool: Pool,
    missed: Result,
    state: str,
    entries: tuple[str, ...],
    doublings: int = 0,
    seconds: int = 0,
) -> Card:
    roll = JobRoll(
        worker=worker, pool=pool, result=missed, seconds=seconds, state=state, entries=entries
    )
    return await _repair_of(ctx, droid, worker, Effort(doublings=doublings)).run(None, "", roll)


@action("repair_at_centre", Access.PLAY, shown_by=quote_repair)
def repair_at_centre(ctx: Context, droid: str, quoted: int) -> Card:
    task = _repair_of(ctx, droid)
    found, price = task.found, task.centre_price
    if price != quoted and not ctx.terms.granted:
        return shown_again(task.centre_quote())
    check_quote(price, quoted)
    _agree(ctx, found, price)
    charge_for_work(ctx, found, "repair", price)
    return _made_whole(ctx, found, small(f"{ctx.me} pays a service centre {credits(price)}"))


@dataclass(kw_only=True)
class _Repair(Task):
    level: Damage

    takes_time = True

    @property
    def deed(self) -> str:
        return f"repair {self.found.name}"

    @property
    def skill(self) -> str:
        return ENGINEERING if self.level is Damage.OBLITERATED else REPAIR

    @property
    def centre_price(self) -> int:
        return repair_price(self.ctx.book, self.droid, self.level, service=True)

    @property
    def state(self) -> str:
        """A roll that is saved later mends only the damage that it was made for."""
        it = self.droid
        return f"{it.hull} {sum(it.sheet.lost.values())} {it.repair_failures} {it.parts_paid}"

    def plan(self, worker: Worker) -> WorkshopJob:
        book, droid = self.ctx.book, self.droid
        level = book.level("repairs", self.level, "difficulty") + droid.repair_failures
        parts = repair_price(book, droid, self.level, service=False)
        seconds = working_time(book, level, "traitware")
        return plan_job(self.ctx, worker, self.skill, at_level(book, level), parts, seconds)

    def requote(self, worker: Worker) -> Call:
        return quote_repair(self.found.id, worker.by, worker.effort)

    def saving(self, missed: JobRoll) -> Call:
        assert missed.worker
        rolled = (missed.worker, missed.pool, missed.result, missed.state, missed.entries)
        return save_repair(self.found.id, *rolled, self.effort.doublings, missed.seconds)

    def quote(self, job: WorkshopJob) -> Card:
        risk = "After a miss the parts remain, and the next try is harder"
        label, tone = "Repair", Tone.GOOD
        if self._is_kept_by(job.worker):
            risk = f"⚠️ If he mends {self.found.name}, he keeps it. Only the GM can return it"
            label, tone = "Repair, and lose it", Tone.BAD
        lines = (self._gain_line(), *job.quote_lines(self.ctx, risk, *self._centre_lines()))
        card = self.quote_card(job, self._title, lines, label, tone)
        centre = self._centre_button("Service centre", Tone.PLAIN)
        return replace(card, buttons=[*card.buttons, *centre])

    def centre_quote(self) -> Card:
        ctx, work = self.ctx, waiting(self.found, JobKind.REPAIR)
        when = work and droid_time(ctx, self.found, work.done)
        return private(
            self._title,
            self._gain_line(),
            f"🔧 A repair is on the bench, and is done {when}" if when else "",
            *self._centre_lines(),
            balance_line(ctx, self.centre_price),
            house_rules_note(ctx),
            buttons=self._centre_button("Repair at the service centre", Tone.GOOD),
        )

    def agree(self, job: WorkshopJob) -> None:
        ctx, droid = self.ctx, self.found
        _agree(ctx, droid, job.price)
        if self._is_kept_by(job.worker):
            check_no_hit_waits(ctx, droid)
            deed = f"have {job.worker.name} repair {droid.name}, and keep it"
            require_consent_of_keepers(ctx, droid, deed)

    def pay(self, job: WorkshopJob) -> None:
        charge_for_work(self.ctx, self.found, "repair", job.price)

    def note_try(self, *, passed: bool) -> None:
        droid = self.droid
        paid = droid.parts_paid + repair_price(self.ctx.book, droid, self.level, service=False)
        failures, paid = (0, 0) if passed else (droid.repair_failures + 1, paid)
        self.ctx.put(replace(droid, repair_failures=failures, parts_paid=paid))

    def fail(self, lines: Sequence[str]) -> Card:
        told = "The parts remain. The next try is one level harder."
        return public(f"{self.found.name}'s repair failed", told, *lines, tone=Tone.BAD)

    def succeed(self, roll: JobRoll, lines: Sequence[str]) -> Card:
        ctx, droid = self.ctx, self.droid
        if roll.seconds:
            hull = droid.max_hull - droid.hull
            work = BenchJob(kind=JobKind.REPAIR, hull=hull, lost=droid.sheet.lost)
            title, told = f"{droid.name} has its repair on the bench", self.put_on_bench(work, roll)
            card = public(title, told, *lines, tone=Tone.GOOD, buttons=[status_button(ctx, droid)])
        else:
            card = _made_whole(ctx, droid, *lines)
        if roll.worker or not self._is_kept_by(self.worker):
            return card
        keeper = self.worker.name
        ctx.put(taken_away(ctx, self.droid, f"kept by {keeper}"))
        title = f"{card.title}, and {keeper} keeps it"
        lines, buttons = (*card.lines, "Only the GM can return it."), [status_button(ctx, droid)]
        return replace(card, title=title, lines=lines, tone=Tone.BAD, buttons=buttons)

    def _is_kept_by(self, worker: Worker) -> bool:
        return bool(worker.hired and worker.hired.keeps_repairs and not self.found.concealed)

    @property
    def _title(self) -> str:
        return f"{'Rebuild' if self.found.destroyed else 'Repair'} {self.found.name}"

    def _gain_line(self) -> str:
        droid, pips = self.found, sum(self.found.sheet.lost.values())
        hull = droid.hull < droid.max_hull and f"Hull {droid.hull} → {droid.max_hull}"
        return bold(joined(hull, pips and f"{counted(pips, 'lost pip')} back"))

    def _centre_lines(self) -> list[str]:
        asks = self.found.destroyed and not self.ctx.is_gm
        return [
            f"A service centre charges {credits(self.centre_price)}, and never fails",
            "Rebuilding needs the GM's yes" if asks else "",
        ]

    def _centre_button(self, label: str, tone: Tone) -> list[Button]:
        price = self.centre_price
        button = once_only(label, repair_at_centre(self.found.id, price), tone)
        return [button] if can_afford(self.ctx, price) else []


def _repair_of(ctx: Context, droid: str, by: str = "", effort: Effort = USUAL) -> _Repair:
    found = find_droid_on_hand(ctx, droid)
    level = repair_level(ctx.book, found)
    if level is None:
        raise Refusal(
            f"{found.name} has no damage. Ion charge returns by itself, and a bath clears grit."
        )
    return _Repair(ctx, found, partial(repair, found.id), by, effort, level=level)


def _agree(ctx: Context, droid: Droid, price: int) -> None:
    check_funds(ctx.me, price)
    require_leave_to_work_on(ctx, droid, f"repair {droid.name}")
    require_lull(ctx, droid, f"repair {droid.name}")
    if droid.destroyed:
        require_approval(
            ctx,
            Approval(
                text=f"{ctx.me} asks to rebuild {droid.name}, which is destroyed\n"
                f"It costs {credits(price)}.",
                topic="rebuild",
            ),
        )


def _made_whole(ctx: Context, droid: Droid, *lines: str) -> Card:
    whole = ctx.put(repaired(ctx.book, droid, ctx.time_of(droid)))
    switch = Button(label="Switch on", call=switch_on_droid(droid.id), tone=Tone.GOOD)
    return public(
        f"{droid.name} is {'rebuilt' if droid.destroyed else 'repaired'}",
        status.hull_bar(whole),
        "" if whole.on else joined("⚫ It is still off", status.usable(ctx, whole)),
        "Every pip lost to breakdowns is back." if droid.sheet.lost else "",
        *lines,
        tone=Tone.GOOD,
        buttons=[*[switch] * (not (whole.on or whole.stunned)), status_button(ctx, droid)],
    )
