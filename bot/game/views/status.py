"""A droid's state: what it is, why, and when it ends."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from bot.engine.context import Context
from bot.game.deadlines import show_actor_deadline
from bot.game.places import whereabouts
from bot.game.views.rolls import bar
from bot.model.cards import Tone
from bot.model.character import Character
from bot.model.member import Member
from bot.model.records import Vessel
from bot.model.text import bold, joined, moment, small
from bot.rules.actors.droid import Droid, Shutdown
from bot.rules.actors.wounds import Damage, Wound, penalty_for
from bot.rules.book import Book
from bot.rules.dice.pips import show_bonus
from bot.rules.droids import breakdown
from bot.rules.droids.damage import damage_level
from bot.rules.names import candidates
from bot.rules.record import Visible
from bot.rules.wording import agreeing, shortened

BAR = 6
_SHUTDOWNS = {
    Shutdown.BY_HAND: "Switched off by hand",
    Shutdown.BY_CALLER: "Switched off by a caller",
    Shutdown.ION: "Off since an ion hit stunned it",
    Shutdown.DAMAGE: "Off since it was badly damaged",
    Shutdown.UNATTENDED: "Powered down after breaking down unattended",
}


def status_lines(ctx: Context, droid: Droid) -> list[str]:
    when = partial(show_actor_deadline, ctx, droid)
    bench = min(droid.bench, key=lambda work: work.done, default=None)
    level = damage_level(ctx.book, droid)
    full = droid.time_of_ic(ctx.book, droid.max_ic)
    return [
        seizure_line(droid),
        bold(state(ctx, droid)),
        _recovery(ctx, droid),
        place(ctx, droid),
        joined(hull_bar(droid), not droid.destroyed and level and with_penalty(ctx.book, level)),
        joined(charge_bar(droid), full and not droid.stunned and f"full {when(full)}"),
        _losses(droid),
        _breakdown(ctx, droid),
        f"🔧 {agreeing(bench.item.name, 'is', 'are')} done {when(bench.done)}" if bench else "",
        _clock(ctx, droid),
        private_line(droid),
    ]


def tone_of(ctx: Context, droid: Droid) -> Tone:
    if droid.destroyed:
        return Tone.BAD
    is_out = droid.stunned or droid.seizure or droid.is_disabled(ctx.book)
    if is_out or is_breaking_down(ctx, droid):
        return Tone.WAITING
    return Tone.GOOD if droid.on else Tone.PLAIN


def trouble_line(ctx: Context, droids: Iterable[Droid]) -> str:
    ailing = [droid.name for droid in droids if tone_of(ctx, droid) in (Tone.BAD, Tone.WAITING)]
    return f"In trouble: {candidates(ailing, 'and')}" if ailing else ""


def private_line(thing: Visible) -> str:
    """Return a note that outsiders can't see the present state of a thing in a private scene."""
    if not thing.private_rooms or thing.hidden:
        return ""
    known = "see it as it was before" if thing.last_seen else "won't know of it"
    return small(f"🔒 In a private scene. Others {known} until it acts in the open")


def wounded_characters(ctx: Context) -> list[Character]:
    characters = (ctx.character_of(member) for member in ctx.all(Member) if member.user_id)
    return [person for person in characters if person.health.is_hurt and not person.is_finished]


def wounded_line(ctx: Context) -> str:
    hurt = [f"{player} ({player.health})" for player in wounded_characters(ctx)]
    return f"Hurt: {candidates(hurt, 'and')}" if hurt else ""


def is_breaking_down(ctx: Context, droid: Droid) -> bool:
    return not droid.destroyed and breakdown.at_risk(ctx.book, droid)


def with_penalty(book: Book, injury: Wound | Damage) -> str:
    dice = penalty_for(book, injury)
    return f"{injury}, -{dice}D" if dice else injury


def hull(droid: Droid) -> str:
    return f"Hull {droid.hull}/{droid.max_hull}"


def charge(droid: Droid) -> str:
    below = ", drained past empty" if droid.ic < 0 else ""
    return f"Ion charge {droid.ic}/{droid.max_ic}{below}"


def hull_bar(droid: Droid) -> str:
    return f"{bar(Fraction(droid.hull, droid.max_hull), BAR)} {hull(droid)}"


def charge_bar(droid: Droid) -> str:
    return f"{bar(Fraction(droid.ic, droid.max_ic), BAR)} {charge(droid)}"


def seizure_line(droid: Droid) -> str:
    if droid.seizure is None:
        return ""
    how = droid.seizure.how
    return f"❓ {how[0].upper()}{how[1:]}; last seen {moment(droid.seizure.at)}"


def state(ctx: Context, droid: Droid) -> str:
    if droid.retired:
        return "📦 Retired"
    if droid.destroyed:
        return "💥 Destroyed"
    if droid.stunned:
        return "⚡ Stunned by an ion hit"
    if droid.under_construction:
        return "🔧 Under construction"
    if not droid.on and droid.shutdown is Shutdown.DAMAGE and not droid.is_disabled(ctx.book):
        return "⚫ Repaired, but still off"
    if not droid.on:
        return f"⚫ {_SHUTDOWNS[droid.shutdown] if droid.shutdown else 'Off'}"
    if supervisor := ctx.get(Member, droid.supervisor):
        return f"🟢 On, supervised by {supervisor}"
    if droid.task:
        return f"🟢 On, with a task: {shortened(' '.join(droid.task.split()), 100)}"
    return "🟢 On" if droid.is_character else "🟢 On, unsupervised"


def place(ctx: Context, droid: Droid) -> str:
    """Say where the droid is. It is blank for one that is simply with the party."""
    if journey := droid.journey:
        when = show_actor_deadline(ctx, droid, journey.arrives)
        return f"On its way to {journey.destination}; arrives {when}"
    carrier = ctx.get(Droid, droid.carrier)
    vessel = ctx.get(Vessel, droid.aboard)
    where = "In the cockpit of" if droid.in_cockpit else "Aboard"
    location = whereabouts(ctx, droid).name
    return joined(
        carrier and f"Carried by {carrier.name}",
        vessel and f"{where} {vessel.name}",
        location and f"📍 {location}",
    )


def usable(ctx: Context, droid: Droid) -> str:
    time = None if droid.is_disabled(ctx.book) else droid.time_of_ic(ctx.book, 1)
    return "" if time is None else f"Can be switched on {show_actor_deadline(ctx, droid, time)}"


def _recovery(ctx: Context, droid: Droid) -> str:
    if droid.on or droid.retired or droid.seizure:
        return ""
    if droid.destroyed:
        return "It can be rebuilt, with the GM's yes"
    if droid.is_disabled(ctx.book):
        return "It stays off until it is repaired"
    if droid.under_construction:
        return "Until it is first switched on, whatever goes in is hardwired"
    return usable(ctx, droid) or "Can be switched on now"


def _losses(droid: Droid) -> str:
    sheet = droid.sheet
    lost = [f"{name.title()} {show_bonus(-pips)}" for name, pips in sheet.lost.items() if pips]
    return joined(
        lost and f"Lost to breakdowns: {', '.join(lost)}",
        sheet.grit and f"Grit: Dexterity {show_bonus(-sheet.grit)}",
    )


def _breakdown(ctx: Context, droid: Droid) -> str:
    if droid.retired or not is_breaking_down(ctx, droid):
        return ""
    if droid.window and breakdown.will_be_checked(ctx.book, droid):
        when = show_actor_deadline(ctx, droid, droid.window.closes)
        return f"⚠️ Breaking down: it loses a pip {when}, unless it is repaired"
    return "⚠️ It will break down if it runs unrepaired"


def _clock(ctx: Context, droid: Droid) -> str:
    if droid.fight and droid.clock.paused:
        return "⚔️ In a fight: its timers stand still"
    if droid.clock.paused and not droid.retired:
        return "⏸ On hold: its timers stand still"
    return "⏸ The clock is paused" if ctx.campaign.clock.paused else ""
