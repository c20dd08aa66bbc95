"""What follows in the field from any change to a droid, whichever command or timer made it."""

from bot.engine.context import Context
from bot.game.places import (
    are_together,
    bodies_of,
    carrier_of,
    casualties_on,
    passengers,
    set_down,
    with_passengers,
)
from bot.model.cards import Audience, Card
from bot.model.character import Character
from bot.model.records import Vessel
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid, Journey
from bot.rules.actors.person import Person
from bot.rules.clock import show_duration
from bot.rules.record import Record
from bot.rules.rolls.pools import has_dice
from bot.rules.values import replace
from bot.rules.wording import shortened

NO_DROID = "no droid is in the cockpit"

_POSITION = ("place", "aboard", "carrier", "journey", "autopilot", "supervisor")


def apply_consequences(ctx: Context) -> list[str]:
    """Stop the journeys that can't go on, and end supervision across a distance."""
    _free_the_carried(ctx)
    lines = []
    for record_id in list(ctx.ledger.involved):
        droid = ctx.get(Droid, record_id)
        if droid and droid.journey and not (droid.on and droid.sheet.move):
            stopped = stop_journey(ctx, droid)
            lines += _if_known(ctx, droid, f"{droid.name}'s journey stops: it is {stopped.place}.")
    for record_id, was in list(ctx.ledger.involved.items()):
        vessel = ctx.get(Vessel, was.aboard) if isinstance(was, Droid) else None
        if vessel and vessel.autopilot == record_id:
            lines += _check_autopilot(ctx, vessel)
    moved = _moved(ctx)
    return lines + (_end_distant_supervision(ctx, moved) if moved else [])


def note_attention(ctx: Context, card: Card) -> None:
    """A command about a droid restarts its count of unattended breakdowns."""
    for record_id in ctx.ledger.involved:
        droid = ctx.get(Droid, record_id)
        # A secret entry that kept a player's droid running would show in when it stopped.
        if droid and droid.unattended and (card.audience is not Audience.GM or droid.concealed):
            ctx.put(replace(droid, unattended=0))


def stop_journey(ctx: Context, droid: Droid) -> Droid:
    assert droid.journey
    return end_journey(ctx, droid, place_partway(droid.journey, ctx.time_of(droid)))


def detach(ctx: Context, droid: Droid) -> Droid:
    """Stop it, unload it and set it down. Any tie to others would show where it went."""
    if droid.journey:
        droid = stop_journey(ctx, droid)
    for passenger in (*passengers(ctx, droid), *casualties_on(ctx, [droid])):
        ctx.put(set_down(ctx, passenger))
    return replace(set_down(ctx, droid), supervisor=None)


def end_journey(ctx: Context, droid: Droid, place: str) -> Droid:
    if escort := ctx.get(Character, droid.escort):
        ctx.put_all([replace(it, place=place) for it in bodies_of(ctx, escort)])
    return ctx.put(replace(droid, place=place, journey=None))


def end_voyage(ctx: Context, vessel: Vessel, place: str) -> Vessel:
    return ctx.put(replace(vessel, place=place, journey=None, autopilot=None))


def place_partway(journey: Journey, now: int) -> str:
    left = (
        f"{km_left(journey, now):,.1f} km" if journey.km else show_duration(journey.arrives - now)
    )
    return shortened(f"{left} short of {journey.destination}", 120)


def km_left(journey: Journey, now: int) -> float:
    return journey.km * (journey.arrives - now) / max(1, journey.arrives - journey.departed)


def abort_voyage(ctx: Context, vessel: Vessel) -> Vessel:
    assert vessel.journey
    return end_voyage(ctx, vessel, place_partway(vessel.journey, ctx.now))


def autopilot_fault(ctx: Context, vessel: Vessel, droid: Droid | None) -> str:
    """Why the droid can't keep the vessel on course. Blank if it can."""
    if droid is None or droid.aboard != vessel.id or not droid.in_cockpit:
        return NO_DROID
    if not droid.on:
        state = "destroyed" if droid.destroyed else "stunned" if droid.stunned else "switched off"
        return f"{droid.name} is {state}"
    if not has_dice(droid.sheet, vessel.skill):
        return f"{droid.name} has no skill in {vessel.skill}"
    if droid.supervisor != vessel.pilot:
        return f"{droid.name}'s supervisor isn't the pilot (see /droid supervise)"
    return ""


def _free_the_carried(ctx: Context) -> None:
    """An undo can put someone on a droid that has left play. They stay where they last stood."""
    involved = list(ctx.ledger.involved)
    for person in (*ctx.all(Person, involved), *casualties_on(ctx, ctx.all(Droid, involved))):
        if person.carrier and not carrier_of(ctx, person):
            ctx.put(replace(person, carrier=None))


def _check_autopilot(ctx: Context, vessel: Vessel) -> list[str]:
    fault = autopilot_fault(ctx, vessel, ctx.get(Droid, vessel.autopilot))
    if not (fault and vessel.journey):
        return []
    where = abort_voyage(ctx, vessel).place
    return _if_known(ctx, vessel, f"{vessel.name}'s journey is aborted, {where}: {fault}.")


def _if_known(ctx: Context, about: Record, line: str) -> list[str]:
    """Return the line, unless it tells of a private scene elsewhere."""
    return [line] if ctx.is_known_here(about) else []


def _end_distant_supervision(ctx: Context, moved: list[Record]) -> list[str]:
    """Only what moved, and whatever went along with it, needs checking."""
    for vessel in [each for each in moved if isinstance(each, Vessel)]:
        moved += ctx.linked(Actor, "aboard", vessel)
    droids = with_passengers(ctx, (each for each in moved if isinstance(each, Droid)))
    walkers = filter(None, (ctx.get(Character, droid.escort) for droid in droids))
    people = (each for each in moved if isinstance(each, Character))
    players = filter(None, (ctx.get(Character, it.player) for it in droids if it.is_character))
    for character in (*people, *walkers, *players, *casualties_on(ctx, droids)):
        droids += ctx.linked(Droid, "supervisor", character)
    lines = []
    for droid in ctx.all(Droid, {each.id for each in droids if each.supervisor}):
        supervisor = ctx.get(Character, droid.supervisor)
        # A droid on autopilot keeps its supervisor: flying on without them is the whole point.
        flying = ctx.linked(Vessel, "autopilot", droid)
        if supervisor and not flying and not are_together(ctx, droid, supervisor):
            ctx.put(replace(droid, supervisor=None))
            lines += _if_known(ctx, droid, f"{droid.name} is now unsupervised.")
    return lines


def _moved(ctx: Context) -> list[Record]:
    return [
        after
        for record_id, before in ctx.ledger.involved.items()
        if before and (after := ctx.get(Record, record_id)) and after is not before
        if any(getattr(before, name, None) != getattr(after, name, None) for name in _POSITION)
    ]
