"""Where things are. What is carried or aboard has no place of its own, and follows its holder."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.engine.context import Context
from bot.game.lookup.actors import as_played, body_of, droid_character_of
from bot.model.member import Member
from bot.model.records import Vessel
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid, Load
from bot.rules.actors.person import Person
from bot.rules.droids.holders import casualty
from bot.rules.droids.movement import body, total
from bot.rules.names import name_key, read_name

A = TypeVar("A", bound=Actor)

UNKNOWN = "somewhere unknown"  # Nothing is near this place, not even something else that is there.


@dataclass(frozen=True)
class Location:
    name: str  # A blank name means with the party.
    moving_with: str | None = None  # This is the droid or vessel whose journey it shares.

    def meets(self, other: "Location") -> bool:
        if self.moving_with or other.moving_with:
            return self.moving_with == other.moving_with
        return self.name != UNKNOWN and name_key(self.name) == name_key(other.name)


def read_place(typed: str) -> str:
    name = read_name(typed, "a place")
    return "" if name_key(name) in ("party", "theparty", "withtheparty") else name


def show_place(name: str) -> str:
    return name or "the party"


def whereabouts(ctx: Context, thing: Actor | Vessel) -> Location:
    holder = _moving_with(ctx, thing) if isinstance(thing, Actor) else thing
    if holder.destination:
        return Location(f"on the way to {holder.destination}", holder.id)
    return Location(holder.place)


def are_together(ctx: Context, one: Actor | Vessel, other: Actor | Vessel) -> bool:
    return whereabouts(ctx, one).meets(whereabouts(ctx, other))


def vessel_of(ctx: Context, actor: Actor) -> str | None:
    """Return the id of the vessel that the actor is aboard, on their own feet or carried."""
    return _outermost_carrier(ctx, actor).aboard


def _moving_with(ctx: Context, actor: Actor) -> Actor | Vessel:
    """Return whatever decides where the actor is: a carrier, an escorted droid or a vessel."""
    actor = _outermost_carrier(ctx, actor)
    if walker := ctx.get(Member, actor.stands_for):
        actor = escorted_droid(ctx, walker) or actor
    return ctx.get(Vessel, actor.aboard) or actor


def _outermost_carrier(ctx: Context, actor: Actor) -> Actor:
    return carrier_chain(ctx, as_played(ctx, actor))[-1]


def bodies_of(ctx: Context, member: Member) -> list[Actor]:
    """Return what moves when a member does: their character, and the droid that stands for it."""
    return [ctx.character_of(member), *filter(None, [droid_character_of(ctx, member)])]


def escorted_droid(ctx: Context, member: Member) -> Droid | None:
    return next(iter(ctx.linked(Droid, "escort", member)), None)


def carrier_of(ctx: Context, actor: Actor) -> Droid | None:
    carrier = ctx.get(Droid, actor.carrier)
    return carrier if carrier and actor.stays_on(carrier) else None


def carrier_chain(ctx: Context, actor: A) -> list[A | Droid]:
    """Return the actor, what carries it, what carries that, and so on."""
    chain: list[A | Droid] = [actor]
    while (carrier := carrier_of(ctx, chain[-1])) and all(carrier.id != link.id for link in chain):
        chain.append(carrier)
    return chain


def passengers(ctx: Context, carrier: Droid) -> list[Droid]:
    return ctx.linked(Droid, "carrier", carrier)


def casualties_on(ctx: Context, carriers: Iterable[Droid]) -> list[Person]:
    return [person for carrier in carriers for person in ctx.linked(Person, "carrier", carrier)]


def with_passengers(ctx: Context, droids: Iterable[Droid]) -> list[Droid]:
    found: dict[str, Droid] = {}
    waiting = list(droids)
    while waiting:
        if (droid := waiting.pop()).id not in found:
            found[droid.id] = droid
            waiting += passengers(ctx, droid)
    return list(found.values())


def own_load(ctx: Context, carrier: Droid) -> list[Load]:
    """Return the droid's cargo, and any person that it carries."""
    people = casualties_on(ctx, [carrier])
    return [*carrier.cargo, *(casualty(ctx.book, person.plain_name) for person in people)]


def carried_load(ctx: Context, carrier: Droid) -> list[Load]:
    """Return the droid's own load, and a load for each droid that it carries."""
    droids = (gross_load(ctx, droid) for droid in passengers(ctx, carrier))
    return [*own_load(ctx, carrier), *droids]


def gross_load(ctx: Context, droid: Droid) -> Load:
    """Return the weight and volume of a droid together with all that it carries."""
    loads = []
    for stacked in with_passengers(ctx, [droid]):
        loads += [body(ctx.book, stacked), *own_load(ctx, stacked)]
    return replace(total(loads), name=droid.name)


def set_down(ctx: Context, actor: A, place: str | None = None) -> A:
    """Return the actor, unsaved, out of any carrier or vessel, at `place` or else where it is."""
    for holder in (ctx.get(Droid, actor.carrier), ctx.get(Vessel, actor.aboard)):
        if holder:
            ctx.involve(holder)
    return actor.set_down_at(whereabouts(ctx, actor).name if place is None else place)


def placed_beside(ctx: Context, droid: Droid, member: Member) -> Droid:
    """Return the droid where the member is, on the same vessel if they are aboard one."""
    body = body_of(ctx, member)
    return replace(set_down(ctx, droid, whereabouts(ctx, body).name), aboard=vessel_of(ctx, body))


def remove_vessel(ctx: Context, vessel: Vessel) -> None:
    """Remove the vessel, and set everyone aboard down where it was."""
    for actor in ctx.linked(Actor, "aboard", vessel):
        ctx.put(set_down(ctx, actor))
    ctx.remove(vessel)
