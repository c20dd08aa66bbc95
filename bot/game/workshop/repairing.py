"""/fix: a repair by your own hands, or at a service centre."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.engine.actions import Access, action
from bot.engine.approvals import Approval, require_approval
from bot.engine.context import Context
from bot.game.combatants import check_no_hit_waits, require_approval_in_combat
from bot.game.deadlines import show_actor_deadline
from bot.game.droids.ownership import taken_away
from bot.game.droids.switching import switch_on_droid
from bot.game.jobs.runner import Estimate, Job, Roll
from bot.game.jobs.tasks import JobRoll, Task, check_not_waiting
from bot.game.lookup.actors import ME
from bot.game.market import house_rules_note
from bot.game.money import balance_line, charge_for_work, check_funds
from bot.game.rights import (
    find_droid_on_hand,
    require_approval_to_work_on,
    require_keepers_approval,
)
from bot.game.views import status
from bot.game.views.navigation import status_button
from bot.game.workers import Worker, find_worker
from bot.model.calls import Call
from bot.model.cards import Button, Card, Tone, private, public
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
from bot.rules.wording import counted

SERVICE = "service centre"
AT_THE_CENTRE = ("service", "servicecentre", "servicecenter")


@action("quote_repair", Access.PLAY, is_screen=True)
def quote_repair(ctx: Context, droid: str = "", by: str = "", effort: Effort = USUAL) -> Card:
    task = _repair_of(ctx, droid, by, effort)
    found = task.found
    unskilled = not (by or job_pool(task.skill, [REPAIR], find_worker(ctx, ME, found).pool_for))
    if unskilled or name_key(by) in AT_THE_CENTRE or waiting(found, JobKind.REPAIR):
        return task.at_centre.quote_card()
    return task.quote_card()


@action("repair", Access.PLAY, shown_by=quote_repair)
def repair(ctx: Context, droid: str, by: str, effort: Effort = USUAL) -> Card:
    task = _repair_of(ctx, droid, by, effort)
    check_not_waiting(ctx, task.found, JobKind.REPAIR)
    return task.run()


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
    return await _repair_of(ctx, droid, worker, Effort(doublings=doublings)).run_or_save(roll)


@action("repair_at_centre", Access.PLAY, shown_by=quote_repair)
def repair_at_centre(ctx: Context, droid: str) -> Card:
    return _repair_of(ctx, droid).at_centre.run()


@dataclass
class _CentreRepair(Job):
    droid: Droid
    level: Damage

    @property
    def price(self) -> int:
        return repair_price(self.ctx.book, self.droid, self.level, service=True)

    def call(self) -> Call:
        return repair_at_centre(self.droid.id)

    def quote_card(self) -> Card:
        ctx, droid = self.ctx, self.droid
        work = waiting(droid, JobKind.REPAIR)
        when = show_actor_deadline(ctx, droid, work.done) if work else ""
        return private(
            _title(droid),
            _gain_line(droid),
            f"🔧 A repair is on the bench, and is done {when}" if work else "",
            *self.offer_lines(),
            balance_line(ctx, self.price),
            house_rules_note(ctx),
            buttons=self.confirm_button("Repair at the service centre"),
        )

    def offer_lines(self) -> list[str]:
        asks = self.droid.destroyed and not self.ctx.is_gm
        return [
            f"A service centre charges {credits(self.price)}, and never fails",
            "Rebuilding needs the GM's yes" if asks else "",
        ]

    def require_approvals(self) -> None:
        _require_approval_to_repair(self.ctx, self.droid, self.price)

    def pay(self) -> None:
        charge_for_work(self.ctx, self.droid, "repair", self.price)

    def carry_out(self) -> Card:
        receipt = small(f"{self.ctx.me} pays a service centre {credits(self.price)}")
        return _make_whole(self.ctx, self.droid, receipt)


@dataclass(kw_only=True)
class _Repair(Task):
    level: Damage
    takes_time = True

    @property
    def description(self) -> str:
        return f"repair {self.found.name}"

    @property
    def skill(self) -> str:
        return ENGINEERING if self.level is Damage.OBLITERATED else REPAIR

    @property
    def at_centre(self) -> _CentreRepair:
        return _CentreRepair(self.ctx, self.found, self.level)

    @property
    def parts_price(self) -> int:
        return repair_price(self.ctx.book, self.droid, self.level, service=False)

    @property
    def state(self) -> str:
        # A roll that is saved later mends only the damage that it was made for.
        droid = self.droid
        lost = sum(droid.sheet.lost.values())
        return f"{droid.hull} {lost} {droid.repair_failures} {droid.parts_paid}"

    def estimate_for(self, worker: Worker) -> Estimate:
        book = self.ctx.book
        level = book.level("repairs", self.level, "difficulty") + self.droid.repair_failures
        seconds = working_time(book, level, "traitware")
        return self.one_roll(worker, self.skill, at_level(book, level), self.parts_price, seconds)

    def quote_call(self, worker: Worker) -> Call:
        return quote_repair(self.found.id, worker.by, worker.effort)

    def saving_call(self, missed: JobRoll) -> Call:
        assert missed.worker
        rolled = (missed.worker, missed.pool, missed.result, missed.state, missed.entries)
        return save_repair(self.found.id, *rolled, self.effort.doublings, missed.seconds)

    def quote_card(self) -> Card:
        risk = "After a miss the parts remain, and the next try is harder"
        label, tone = "Repair", Tone.GOOD
        if self._is_kept_by(self.worker):
            risk = f"⚠️ If he mends {self.found.name}, he keeps it. Only the GM can return it"
            label, tone = "Repair, and lose it", Tone.BAD
        lines = (_gain_line(self.found), *self.quote_lines(risk, *self.at_centre.offer_lines()))
        card = self.offer(_title(self.found), lines, label, tone)
        centre = self.at_centre.confirm_button("Service centre", Tone.PLAIN)
        return replace(card, buttons=[*card.buttons, *centre])

    def require_approvals(self) -> None:
        ctx, droid = self.ctx, self.found
        _require_approval_to_repair(ctx, droid, self.price)
        if self._is_kept_by(self.worker):
            check_no_hit_waits(ctx, droid)
            intent = f"have {self.worker.name} repair {droid.name}, and keep it"
            require_keepers_approval(ctx, droid, intent)

    def pay(self) -> None:
        charge_for_work(self.ctx, self.found, "repair", self.price)

    def note_try(self, roll: Roll) -> None:
        droid = self.droid
        if roll.outcome.successes:
            self.ctx.put(replace(droid, repair_failures=0, parts_paid=0))
        else:
            paid = droid.parts_paid + self.parts_price
            self.ctx.put(replace(droid, repair_failures=droid.repair_failures + 1, parts_paid=paid))

    def fail(self, lines: Sequence[str]) -> Card:
        setback = "The parts remain. The next try is one level harder."
        return public(f"{self.found.name}'s repair failed", setback, *lines, tone=Tone.BAD)

    def succeed(self, roll: Roll, lines: Sequence[str]) -> Card:
        ctx, droid = self.ctx, self.droid
        if roll.plan.seconds:
            hull = droid.max_hull - droid.hull
            work = BenchJob(kind=JobKind.REPAIR, hull=hull, lost=droid.sheet.lost)
            card = public(
                f"{droid.name} has its repair on the bench",
                self.wait_on_bench(work, roll),
                *lines,
                tone=Tone.GOOD,
                buttons=[status_button(ctx, droid)],
            )
        else:
            card = _make_whole(ctx, droid, *lines)
        if not self._is_kept_by(roll.worker):
            return card
        ctx.put(taken_away(ctx, self.droid, f"kept by {roll.worker.name}"))
        return replace(
            card,
            title=f"{card.title}, and {roll.worker.name} keeps it",
            lines=(*card.lines, "Only the GM can return it."),
            tone=Tone.BAD,
            buttons=[status_button(ctx, droid)],
        )

    def _is_kept_by(self, worker: Worker) -> bool:
        return bool(worker.hired and worker.hired.keeps_repairs and not self.found.concealed)


def _title(droid: Droid) -> str:
    return f"{'Rebuild' if droid.destroyed else 'Repair'} {droid.name}"


def _gain_line(droid: Droid) -> str:
    pips = sum(droid.sheet.lost.values())
    hull = f"Hull {droid.hull} → {droid.max_hull}" if droid.hull < droid.max_hull else ""
    return bold(joined(hull, f"{counted(pips, 'lost pip')} back" if pips else ""))


def _repair_of(ctx: Context, droid: str, by: str = "", effort: Effort = USUAL) -> _Repair:
    found = find_droid_on_hand(ctx, droid)
    level = repair_level(ctx.book, found)
    if level is None:
        raise Refusal(
            f"{found.name} has no damage. Ion charge returns by itself, and a bath clears grit."
        )
    return _Repair(ctx, found, partial(repair, found.id), by, effort, level=level)


def _require_approval_to_repair(ctx: Context, droid: Droid, price: int) -> None:
    check_funds(ctx.me, price)
    require_approval_to_work_on(ctx, droid, f"repair {droid.name}")
    require_approval_in_combat(ctx, droid, f"repair {droid.name}")
    if droid.destroyed:
        title = f"{ctx.me} asks to rebuild {droid.name}, which is destroyed"
        text = f"{title}\nIt costs {credits(price)}."
        require_approval(ctx, Approval(topic="rebuild", text=text))


def _make_whole(ctx: Context, droid: Droid, *lines: str) -> Card:
    whole = ctx.put(repaired(ctx.book, droid, ctx.time_of(droid)))
    switch = []
    if not (whole.on or whole.stunned):
        switch.append(Button(label="Switch on", call=switch_on_droid(droid.id), tone=Tone.GOOD))
    return public(
        f"{droid.name} is {'rebuilt' if droid.destroyed else 'repaired'}",
        status.hull_bar(whole),
        "" if whole.on else joined("⚫ It is still off", status.usable(ctx, whole)),
        "Every pip lost to breakdowns is back." if droid.sheet.lost else "",
        *lines,
        tone=Tone.GOOD,
        buttons=[*switch, status_button(ctx, droid)],
    )
