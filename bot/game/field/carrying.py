"""Loads: cargo, the wounded, and droids that are switched off or can't move."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game import places
from bot.game.field.travelling import check_free
from bot.game.lookup.actors import ME, find_actor, in_sight, with_id_tag
from bot.game.rights import (
    check_not_concealed,
    check_running,
    find_droid_in_play,
    find_played_droid,
    require_consent_of,
)
from bot.model.cards import Card, Tone, once_only, public
from bot.model.character import Character
from bot.model.records import Vessel
from bot.model.text import small
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid, Load
from bot.rules.actors.person import Person
from bot.rules.droids import movement
from bot.rules.droids.holders import PER_TONNE, Casualty, casualty, holders_of, stow
from bot.rules.names import Named, Unknown, candidates, name_key, pick, read_name
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from bot.rules.wording import listed, quoted

MAX_LOAD = 1_000_000


@action("carry", Access.PLAY)
def carry(
    ctx: Context,
    load: str,
    weight: float | None = None,
    volume: float | None = None,
    droid: str = "",
) -> Card:
    carrier = check_running(ctx, find_played_droid(ctx, droid))
    if weight is None and volume is None:
        rider = _rider(ctx, carrier, load)
        if isinstance(rider, Droid):
            added = places.gross_load(ctx, rider)
        else:
            added = casualty(ctx.book, rider.plain_name)
        _check_capacity(ctx, carrier, added)
        # Whoever is out cold can't be asked, and a rescue can't wait a day.
        helpless = isinstance(rider, Character) and rider.is_out
        if not helpless and ctx.me.id not in (rider.played_by, rider.title_holder):
            require_consent_of(ctx, rider.played_by, f"have {carrier.name} carry {rider}")
        ctx.put(replace(places.set_down(ctx, rider), carrier=carrier.id))
        name, again = str(rider), rider.id
    else:
        if not all(0 <= each <= MAX_LOAD for each in (weight or 0, volume or 0)):
            raise Refusal(
                f"A weight or a volume is from 0 to {MAX_LOAD:,}, in tonnes or cubic metres."
            )
        added = Load(name=read_name(load, "a load"), weight=weight or 0, volume=volume or 0)
        _check_capacity(ctx, carrier, added)
        carrier = ctx.put(replace(carrier, cargo=(*carrier.cargo, added)))
        name = again = added.name
    return public(
        f"{carrier.name} picks up {name}",
        *_load_lines(ctx, carrier),
        buttons=[once_only("Set down", drop(again, carrier.id), Tone.PLAIN)],
    )


@action("drop", Access.PLAY)
def drop(ctx: Context, load: str = "", droid: str = "") -> Card:
    """Set a load down. With no load named, whoever is being carried gets down."""
    me, bearer = ctx.me, places.carrier_of(ctx, ctx.me)
    if bearer and (name_key(load) == ME or load == me.id or not (load or droid)):
        return _get_down(ctx, me, bearer)
    carrier = find_played_droid(ctx, droid)
    loads = load_choices(ctx, carrier)
    if not load and (holder := ctx.get(Droid, carrier.carrier)):
        return _get_down(ctx, carrier, holder)
    if not loads:
        raise Refusal(f"{carrier.name} is carrying nothing. /field carry picks something up.")
    dropped = _find_load(ctx, carrier, load)
    if isinstance(dropped, Actor):
        _put_down(ctx, dropped)
    else:
        carrier = ctx.put(
            replace(carrier, cargo=tuple(it for it in carrier.cargo if it is not dropped))
        )
    name = dropped if isinstance(dropped, Actor) else dropped.name
    return public(f"{carrier.name} sets down {name}", *_load_lines(ctx, carrier))


def load_choices(ctx: Context, carrier: Droid) -> list[Named[Load | Actor]]:
    loads: dict[str, Load | Actor] = {load.name: load for load in carrier.cargo}
    for rider in (*places.passengers(ctx, carrier), *places.casualties_on(ctx, [carrier])):
        name = rider.plain_name
        taken = name_key(name) in map(name_key, loads)
        loads[with_id_tag(name, rider.id) if taken else name] = rider
    return [((name,), load) for name, load in loads.items()]


def possible_riders(ctx: Context) -> list[Actor]:
    return [it for it in in_sight(ctx) if not it.concealed and _needs_carrying(it)]


def _find_load(ctx: Context, carrier: Droid, typed: str) -> Load | Actor:
    loads = load_choices(ctx, carrier)
    if (rider := ctx.get(Actor, typed)) and rider.carrier == carrier.id:
        return rider
    if rider and not rider.concealed:
        raise Refusal(f"{carrier.name} is no longer carrying {rider}.")
    return loads[0][1] if len(loads) == 1 and not typed else pick(typed, loads, "load")


def _get_down(ctx: Context, rider: Actor, carrier: Droid) -> Card:
    _put_down(ctx, rider)
    return public(f"{rider} is set down by {carrier.name}")


def _put_down(ctx: Context, rider: Actor) -> None:
    """A person stays in the vessel that their carrier is in, unless that is a craft."""
    carrier = places.carrier_of(ctx, rider) if isinstance(rider, Person) else None
    vessel = carrier and ctx.get(Vessel, places.carrier_chain(ctx, carrier)[-1].aboard)
    aboard = vessel.id if vessel and not vessel.craft else None
    ctx.put(replace(places.set_down(ctx, rider), aboard=aboard))


def _needs_carrying(actor: Actor) -> bool:
    if isinstance(actor, Droid):
        return not (actor.on and actor.sheet.move)
    return isinstance(actor, Person) and actor.health.is_hurt


def _rider(ctx: Context, carrier: Droid, typed: str) -> Actor:
    try:
        rider = find_actor(ctx, typed or read_name(typed, "a load"))
    except Unknown:
        raise Refusal(
            f"No droid or person is called {quoted(typed)}. For cargo, give its weight in tonnes."
        ) from None
    if isinstance(rider, Droid):
        rider = find_droid_in_play(ctx, rider.id)
    check_not_concealed(rider)
    if rider.id in [each.id for each in places.carrier_chain(ctx, check_not_concealed(carrier))]:
        circle = "itself" if rider.id == carrier.id else f"{rider}, which is carrying it"
        raise Refusal(f"{carrier.name} can't carry {circle}.")
    if rider.carrier == carrier.id:
        raise Refusal(f"{carrier.name} is already carrying {rider}.")
    if isinstance(rider, Person):
        _check_casualty(ctx, carrier, rider)
    elif not _needs_carrying(rider):
        raise Refusal(f"{rider} is on and can move by itself. Switch it off to make it cargo.")
    if not places.are_together(ctx, ctx.involve(carrier), rider):
        raise Refusal(f"{rider} isn't where {carrier.name} is. /field travel gets it there.")
    return rider


def _check_casualty(ctx: Context, carrier: Droid, person: Person) -> None:
    if not _needs_carrying(person):
        raise Refusal(f"{person} is unhurt, and can walk. A droid carries only the wounded.")
    if others := places.casualties_on(ctx, [carrier]):
        raise Refusal(f"{carrier.name} carries one person at a time, and has {others[0]}.")
    if isinstance(person, Character):
        check_free(ctx, person)


def _check_capacity(ctx: Context, carrier: Droid, added: Load) -> None:
    """Whatever carries the carrier takes the weight too."""
    book, from_above, inner = ctx.book, added, None
    for bearer in places.carrier_chain(ctx, carrier):
        others = (it for it in places.passengers(ctx, bearer) if it.id != inner)
        beside = (places.gross_load(ctx, each) for each in others)
        loads = [*places.own_load(ctx, bearer), *beside, from_above]
        load, room = movement.total(stow(book, bearer, loads).rest), movement.capacity(book, bearer)
        if load.weight > room.weight or load.volume > room.volume:
            parts = "".join(f" Its {it.label} takes {it.room}." for it in holders_of(book, bearer))
            raise Refusal(
                f"That would overload {bearer.name}: "
                f"{movement.show_load(load)} against a capacity of "
                f"{movement.show_load(room)}.{parts} Set something down, or give it more lifting."
            )
        from_above, inner = movement.total([*loads, movement.body(book, bearer)]), bearer.id


def _load_lines(ctx: Context, carrier: Droid) -> list[str]:
    stowage = stow(ctx.book, carrier, places.carried_load(ctx, carrier))
    people, lines = places.casualties_on(ctx, [carrier]), []
    for holder, loads in stowage.held:
        if loads and isinstance(loads[0], Casualty):
            lines.append(f"Its {holder.label} bears {listed(map(str, people))}.")
        elif loads:
            names, kg = (it.name for it in loads), movement.total(loads).weight * PER_TONNE
            lines.append(
                f"Its {holder.label} has {candidates(names, 'and')}: {kg:g} of {holder.kg} kg."
            )
    room = movement.show_load(movement.capacity(ctx.book, carrier))
    if not stowage.rest:
        return [*lines, small(f"It {'also ' * bool(lines)}has room for {room}")]
    load = movement.show_load(movement.total(stowage.rest))
    return [*lines, f"Its {'other ' * bool(lines)}load is {load}, of {room}."]
