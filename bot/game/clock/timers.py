"""What happens to a droid as its clock runs. Where two timers tie, the first here goes first."""

from dataclasses import replace
from random import Random

from pydantic import ValidationError

from bot.engine.context import Context
from bot.engine.timers import Event, timer
from bot.game.consequences import end_journey
from bot.game.places import read_place
from bot.model.member import Member
from bot.model.text import credits
from bot.rules.actors.droid import BenchJob, Droid, Shutdown
from bot.rules.clock import YEAR
from bot.rules.dice.pips import DIE, show_code
from bot.rules.droids import breakdown, power
from bot.rules.refusal import Refusal
from bot.rules.sheet import Attribute
from bot.rules.shop.bench import with_work
from bot.rules.wording import counted


@timer(Droid, "recharge_at", "a recharge", label="next recharge")
def recharge(ctx: Context, droid: Droid) -> Event:
    droid = ctx.put(power.recharge(ctx.book, droid, ctx.time_of(droid)))
    charge = f"ion charge {droid.ic}/{droid.max_ic}"
    if droid.ic == 1 and not droid.is_disabled(ctx.book):
        return Event(f"🔋 {droid.name} can be switched on again ({charge}).", ping=(droid.player,))
    return Event(f"{droid.name} recharges to {charge}.", news=False)


@timer(Droid, "journey.arrives", "an arrival", label="arrival")
def arrive(ctx: Context, droid: Droid) -> Event:
    assert droid.journey
    destination = droid.journey.destination
    end_journey(ctx, droid, read_place(destination))
    return Event(f"📍 {droid.name} has arrived at {destination}.", ping=(droid.player,))


@timer(Droid, "bench.done", "the end of a job")
def leave_bench(ctx: Context, droid: Droid) -> Event:
    done = min(work.done for work in droid.bench)
    items = [work.item for work in droid.bench if work.done == done]
    droid = replace(droid, bench=tuple(work for work in droid.bench if work.done != done))
    lines = []
    for item in items:
        try:
            droid = with_work(ctx.book, droid, item, ctx.time_of(droid))
            result = "is done." if isinstance(item, BenchJob) else "is ready."
        except (Refusal, ValidationError):
            # A timer can't be refused: the sheet or the caps have changed since the job was rolled.
            result = "no longer fits. The rest is up to the GM."
        lines.append(f"🔧 {droid.name}'s {item.name} {result}")
    ctx.put(droid)
    if droid.shutdown is Shutdown.DAMAGE and not droid.is_disabled(ctx.book):
        lines.append("It is still off.")
    return Event(" ".join(lines))


@timer(Droid, "checks.window.closes", "a breakdown check", label="next check")
def close_window(ctx: Context, droid: Droid) -> Event | None:
    book = ctx.book
    now = ctx.time_of(droid)
    is_safe = breakdown.is_safe(book, droid)
    if is_safe or droid.destroyed or not breakdown.will_be_checked(book, droid):
        # No timer puts a safe droid at risk, so all the checks that it is owed pass in one step.
        until = droid.clock.read(ctx.campaign.clock.read(ctx.real_now)) if is_safe else now
        resting = breakdown.is_resting(book, droid)
        checks = breakdown.pass_checks(book, droid.checks, until, resting=resting)
        ctx.put(replace(droid, checks=checks))
        return None
    outcome = breakdown.end_window(book, run_check(ctx, droid), now)
    if outcome.is_worn:
        ctx.involve(ctx.campaign)  # Undoing the wear setting should give the hull back.
    ctx.put(outcome.check.droid)
    return _timed_check_event(outcome)


def _timed_check_event(outcome: breakdown.TimedCheck) -> Event:
    droid = outcome.check.droid
    text = describe_check(outcome.check)
    if outcome.is_worn:
        text += f" Wear leaves Hull {droid.hull}/{droid.max_hull}."
    if outcome.is_powered_down:
        text += " Left unattended, it powers down."
    elif outcome.is_resting:
        text += " It stays on, and its checks rest until its next command."
    return Event(text, news=outcome.check.lost is not None, ping=(droid.player,))


@timer(Droid, "grit_at", "the gathering of grit", label="next grit")
def gather_grit(ctx: Context, droid: Droid) -> Event:
    sheet = droid.sheet
    is_clogged = sheet.attribute(Attribute.DEXTERITY) > 0 and not droid.destroyed
    if is_clogged:
        sheet = replace(sheet, grit=sheet.grit + 1)
    again = ctx.time_of(droid) + ctx.book.seconds("figures", "grit hours")
    ctx.put(replace(droid, sheet=sheet, grit_at=again))
    code = show_code(sheet.attribute(Attribute.DEXTERITY))
    text = f"Grit leaves {droid.name} at Dexterity {code}. An oil bath clears it."
    return Event(text, news=is_clogged)


@timer(Droid, "lease_due", "a lease payment", label="next lease payment")
def renew_lease(ctx: Context, droid: Droid) -> Event:
    ctx.put(replace(droid, lease_due=ctx.time_of(droid) + YEAR))
    owner = ctx.get(Member, droid.title_holder)
    fee = credits(droid.lease)
    if owner is None or droid.concealed or owner.credits < droid.lease:
        return Event(f"{droid.name}'s yearly lease of {fee} goes unpaid. The rest is up to the GM.")
    ctx.put(replace(owner, credits=owner.credits - droid.lease))
    return Event(f"{owner} pays {droid.name}'s yearly lease of {fee}.")


def run_check(ctx: Context, droid: Droid) -> breakdown.Check:
    """Make a breakdown check, and note any lost pip as a die. The caller saves the droid."""
    # The pick is seeded, so that waiting, skipping, an outage and a replay all take the same pip.
    seed = f"{ctx.campaign.secret} {droid.id} {ctx.time_of(droid)} {droid.activations}"
    check = breakdown.check(ctx.book, droid, lambda standing: Random(seed).choice(standing))
    if check.lost:
        # The pick counts as a die, so that no player can undo the activation that brought it.
        ctx.ledger.note_die(list(Attribute).index(check.lost) + 1)
    return check


def describe_check(check: breakdown.Check) -> str:
    droid, lost = check
    if lost is None:
        return f"{droid.name} passes its breakdown check."
    pips = droid.sheet.attribute(lost)
    left = show_code(pips) if pips >= DIE else counted(pips, "pip")
    return f"⚠️ {droid.name} breaks down and loses a pip of {lost.title()}, which leaves {left}."
