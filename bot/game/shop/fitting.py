"""Rolling an item into a droid, and saying how that went."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.approvals import Approval, require_approval
from bot.engine.context import Context
from bot.game.combatants import require_lull
from bot.game.deadlines import droid_time
from bot.game.effort import spend_effort
from bot.game.harm.cards import strike_lines, totals_line
from bot.game.harm.strikes import strike
from bot.game.history.browsing import show_entry
from bot.game.money import require_gift_approval
from bot.game.rights import require_consent_of, require_consent_of_keepers, require_leave_to_work_on
from bot.game.shop.deals import Job, change, item_label
from bot.game.shop.inventory import add_to_inventory, check_inventory_space
from bot.game.views.rolls import dice_line, pool_line, result_line
from bot.model.cards import Button, Card, Tone, link, public
from bot.model.text import small
from bot.rules.actors.droid import Droid
from bot.rules.clock import show_duration
from bot.rules.combat.damage import Blow
from bot.rules.dice.pips import show_code
from bot.rules.dice.throws import Code
from bot.rules.droids.fittings import hardware_note
from bot.rules.gear.item import Item, WareKind
from bot.rules.jobs.setbacks import failures_at, with_failures
from bot.rules.jobs.skill_tests import Result
from bot.rules.rolls.pools import Pool
from bot.rules.sheet import Harm
from bot.rules.shop import install
from bot.rules.shop.bench import on_bench
from bot.rules.shop.catalog import WARES, after_bench, with_item
from bot.rules.shop.install import Attempt, Mishap, Plan
from bot.rules.shop.ware import Loss
from bot.rules.values import replace

SHORT_CIRCUIT = Blow(Pool(name="damage", code=Code(dice=4)))
MOST_SHOWN = 2  # rolls whose dice are on the card. The history has them all


@dataclass(frozen=True)
class Fitting:
    title: str
    lines: Sequence[str] = ()
    dice: Sequence[str] = ()
    installed: int = 0
    lost: int = 0
    kept: Item | None = None  # back in the inventory
    tried: Attempt | None = None


def require_consent_to_fit(ctx: Context, job: Job) -> None:
    droid, item = job.droid, job.item
    if item.kind is not WareKind.AMMUNITION:
        require_lull(ctx, droid, f"fit {item_label(item)} to {droid.name}")
    if droid.under_construction:
        _require_leave_to_build(ctx, droid, item)
    if item.kind is WareKind.BOLT:
        require_consent_of_keepers(ctx, droid, f"fit a restraining bolt to {droid.name}")
    elif droid.title_holder != ctx.me.id:
        require_leave_to_work_on(ctx, droid, f"pay for {item_label(item)} in {droid.name}")
        if item.replaces:
            require_consent_of(
                ctx, droid.title_holder, f"replace {droid.name}'s database", replaces=True
            )
        require_gift_approval(
            ctx, f"pay for {item_label(item)} in {droid.name}, which isn't theirs", [ctx.me]
        )


def _require_leave_to_build(ctx: Context, droid: Droid, item: Item) -> None:
    """TraitWare that goes in now is part of the build, and has the same limit."""
    if item.attribute:
        pips = after_bench(ctx.book, droid).sheet.attributes[item.attribute] + item.count
        if pips > ctx.book.pips("figures", "build attribute limit"):
            what = f"{droid.name} with {item.attribute.title()} {show_code(pips)}"
            require_approval(
                ctx,
                Approval(
                    topic="limit", terms={"pips": pips}, text=f"{ctx.me} asks to build {what}"
                ),
            )


def job_text(job: Job) -> str:
    return f"install {item_label(job.item)} in {job.droid.name}"


def fit_item(ctx: Context, job: Job, rolled: Sequence[Result] = ()) -> Fitting:
    """A part that can be tried again goes back to the member's inventory."""
    droid, plan, item = job.droid, job.plan, replace(job.item, buyer=ctx.me.id)
    if plan is None:
        done = with_item(ctx.book, droid, item)
        done = ctx.put(WARES[item.kind].restart(ctx.book, done, ctx.time_of(droid)))
        return Fitting(_success(droid, done, item), installed=item.count)
    check_inventory_space(ctx, 1)
    spend_effort(ctx, job.worker)
    droid = ctx.latest(droid)
    tried = install.attempt(ctx.book, plan, item, ctx.die, rolled)
    lost = 0 if tried.kept else item.count - tried.installed
    seconds = install.time_taken(ctx.book, plan, tried.results)
    if plan.loss is not Loss.CARD:
        droid = _note_try(ctx, droid, plan, item, passed=bool(tried.installed))
    if tried.installed:
        passed = replace(job, droid=droid, item=replace(item, count=tried.installed))
        title, told = _take_effect(ctx, passed, seconds)
    else:
        title, told = _failure(droid, item, lost=bool(lost and plan.loss is Loss.PART)), ""
    if tried.kept:
        add_to_inventory(ctx, tried.kept)
    results = tried.results
    totals = " ".join(f"{'✅' if it.passed else '❌'} {it.throw.total}" for it in results)
    lines = (
        *_failure_lines(ctx, droid, item, plan, tried),
        told,
        needs_warning(job) if tried.installed else "",
        totals if item.count > 1 else "\n".join(map(result_line, results)),
        small(
            pool_line(job.worker.name, plan.test.pool),
            item.count > 1 and f"against {plan.test.difficulties[0]}",
            f"took {show_duration(seconds)}",
        ),
    )
    dice = [small(dice_line(it.throw)) for it in results]
    return Fitting(title, lines, dice, tried.installed, lost, tried.kept, tried)


def result_card(
    ctx: Context, done: Fitting, count: int, paid: str, buttons: Sequence[Button]
) -> Card:
    tone = Tone.GOOD if done.installed == count else Tone.PLAIN if done.installed else Tone.BAD
    whole = public(done.title, *done.lines, *done.dice, small(paid), tone=tone, buttons=buttons)
    if len(done.dice) <= MOST_SHOWN:
        return whole
    buttons = (*buttons, link("Dice", show_entry(ctx.ledger.next_ref)))
    return replace(whole, lines=(*done.lines, small(paid)), buttons=buttons, logged=whole.text)


def needs_warning(job: Job) -> str:
    note = job.item.skill and hardware_note(job.finished.sheet, job.item.skill.name)
    return f"⚠️ {note}" if note else ""


def _note_try(ctx: Context, droid: Droid, plan: Plan, item: Item, *, passed: bool) -> Droid:
    """It is kept on the droid, so that a new part doesn't start afresh."""
    job, now = install.job_name(item), ctx.time_of(droid)
    failures = 0 if passed else max(plan.failures + 1, failures_at(droid, job, now))
    return ctx.put(
        with_failures(ctx.book, droid, job, failures, now, lapses=plan.loss is Loss.NOTHING)
    )


def _take_effect(ctx: Context, job: Job, seconds: int) -> tuple[str, str]:
    droid, item = job.droid, job.item
    if not job.waits_on_bench(ctx.book):
        return _success(droid, ctx.put(with_item(ctx.book, droid, item)), item), ""
    ctx.put(on_bench(droid, item, done := ctx.time_of(droid) + seconds))
    title = f"{droid.name} has {item_label(item)} on the bench"
    return title, f"🔧 It is ready {droid_time(ctx, droid, done)}."


def _success(before: Droid, after: Droid, item: Item) -> str:
    changed = change(before, after, item)
    if item.kind is WareKind.SKILLWARE and item.skill:
        return f"{after.name} learned {item.skill.label}: {changed}"
    if item.attribute:
        return f"{after.name} gained {item.attribute.title()}: {changed}"
    return f"{after.name} has its {item.name}" + f": {changed}" * bool(item.upgrades and changed)


def _failure(droid: Droid, item: Item, *, lost: bool) -> str:
    if item.kind is WareKind.SKILLWARE and item.skill:
        return f"{droid.name} failed to learn {item.skill.label}"
    return f"Install failed: {droid.name}'s {item.name}" + " is destroyed" * lost


def _failure_lines(ctx: Context, droid: Droid, item: Item, plan: Plan, tried: Attempt) -> list[str]:
    count = item.count
    if tried.installed == count:
        return []
    if plan.loss is Loss.CARD and tried.installed:
        return [f"{tried.installed} of {count} datacards went in."]
    if plan.loss is Loss.CARD:
        return ["The datacard is lost." if count == 1 else "The datacards are lost."]
    back = "It is back in the inventory. The next try is one level harder."
    if jolt := tried.jolt:
        totals = totals_line(sum(jolt.damage), sum(jolt.strength), Harm.HULL)
        hurt, held = (" · ".join(map(str, faces)) for faces in (jolt.damage, jolt.strength))
        return [
            f"It takes 2D damage and stands it. {back}"
            if tried.kept
            else "💥 It takes 2D damage and breaks. The next try is one level harder.",
            totals,
            small(f"Damage 2D: 🎲 {hurt}", f"Resists with 2D: 🎲 {held}"),
        ]
    if tried.kept:
        return [back]
    if tried.mishap is Mishap.SHORT_CIRCUIT:
        struck = strike(ctx, droid, SHORT_CIRCUIT, at_once=True)
        told = f"💥 It shorts out and hits {droid.name}, which is {struck.outcome}."
        return [told, *strike_lines(ctx, struck)]
    why = (
        "A total under half the difficulty"
        if ctx.book.settings.install_chart
        else "A 1 on the Wild Die"
    )
    return [f"💥 {why} destroys a part. The next try is one level harder."]
