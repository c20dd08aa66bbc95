"""Where things are. What is carried or aboard has no place of its own, and follows its holder."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from bot.engine.context import Context
from bot.game.lookup.actors import droid_character_of
from bot.model.character import Character
from bot.model.records import Vessel
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid, Load
from bot.rules.actors.person import Person
from bot.rules.droids.holders import casualty
from bot.rules.droids.movement import body, total
from bot.rules.names import name_key, read_name
from bot.rules.values import replace

A = TypeVar("A", bound=Actor)

UNKNOWN = "somewhere unknown"  # near nobody


@dataclass(frozen=True)
class Location:
    name: str  # blank is with the party
    moving_with: str | None = None  # the droid or vessel whose journey it shares

    def meets(self, other: "Location") -> bool:
        if self.moving_with or other.moving_with:
            return self.moving_with == other.moving_with
        return self.name != UNKNOWN and name_key(self.name) == name_key(other.name)


def read_place(typed: str) -> str:
    name = read_name(typed, "a place")
    return "" if name_key(name) in ("party", "theparty", "withtheparty") else name


def show_place(name: str) -> str:
    return name or "the party"


def bodies_of(ctx: Context, character: Character) -> list[Actor]:
    """What moves when a player does: their character, and the droid that stands for it."""
    return [ctx.latest(character), *filter(None, [droid_character_of(ctx, character)])]


def carrier_chain(ctx: Context, droid: Droid) -> list[Droid]:
    """The droid, what carries it, what carries that, and so on."""
    chain = {droid.id: droid}
    while (carrier := ctx.get(Droid, droid.carrier)) and carrier.id not in chain:
        chain[carrier.id] = droid = carrier
    return list(chain.values())


def carrier_of(ctx: Context, person: Person) -> Droid | None:
    """None for a droid that has left play, which an undo's preview mustn't give away."""
    carrier = ctx.get(Droid, person.carrier)
    return None if not carrier or carrier.concealed or carrier.retired else carrier


def whereabouts(ctx: Context, thing: Actor | Vessel) -> Location:
    if isinstance(thing, Character):
        thing = droid_character_of(ctx, thing) or thing
    if isinstance(thing, Person):
        thing = carrier_of(ctx, thing) or thing
    if isinstance(thing, Droid):
        thing = carrier_chain(ctx, thing)[-1]
    if walker := _character_behind(ctx, thing):
        thing = escorted_droid(ctx, walker) or thing
    if isinstance(thing, Actor):
        thing = ctx.get(Vessel, thing.aboard) or thing
    if isinstance(thing, Droid | Vessel) and thing.journey:
        return Location(f"on the way to {thing.journey.destination}", thing.id)
    return Location(thing.place)


def _character_behind(ctx: Context, thing: Actor | Vessel) -> Character | None:
    if isinstance(thing, Droid) and thing.is_character and not (thing.concealed or thing.retired):
        return ctx.get(Character, thing.player)
    return thing if isinstance(thing, Character) else None


def are_together(ctx: Context, one: Actor | Vessel, other: Actor | Vessel) -> bool:
    return whereabouts(ctx, one).meets(whereabouts(ctx, other))


def escorted_droid(ctx: Context, character: Character) -> Droid | None:
    """The droid that the character is walking beside."""
    return next(iter(ctx.linked(Droid, "escort", character)), None)


def passengers(ctx: Context, carrier: Droid) -> list[Droid]:
    return ctx.linked(Droid, "carrier", carrier)


def casualties_on(ctx: Context, carriers: Iterable[Droid]) -> list[Person]:
    return [it for carrier in carriers for it in ctx.linked(Person, "carrier", carrier)]


def with_passengers(ctx: Context, droids: Iterable[Droid]) -> list[Droid]:
    """The droids, and every droid stacked on them."""
    found: dict[str, Droid] = {}
    waiting = list(droids)
    while waiting:
        if (droid := waiting.pop()).id not in found:
            found[droid.id] = droid
            waiting += passengers(ctx, droid)
    return list(found.values())


def own_load(ctx: Context, carrier: Droid) -> list[Load]:
    """Its cargo, and any person that it carries."""
    people = casualties_on(ctx, [carrier])
    return [*carrier.cargo, *(casualty(ctx.book, it.plain_name) for it in people)]


def carried_load(ctx: Context, carrier: Droid) -> list[Load]:
    """Its own load, and each droid that it carries."""
    droids = (gross_load(ctx, droid) for droid in passengers(ctx, carrier))
    return [*own_load(ctx, carrier), *droids]


def gross_load(ctx: Context, droid: Droid) -> Load:
    """A droid with all that it carries."""
    stack = with_passengers(ctx, [droid])
    loads = [load for each in stack for load in (body(ctx.book, each), *own_load(ctx, each))]
    return replace(total(loads), name=droid.name)


def set_down(ctx: Context, actor: A) -> A:
    """On its own where it now is, out of any carrier or vessel."""
    for holder in (ctx.get(Droid, actor.carrier), ctx.get(Vessel, actor.aboard)):
        if holder:
            ctx.involve(holder)
    actor = replace(actor, place=whereabouts(ctx, actor).name, carrier=None, aboard=None)
    return replace(actor, in_cockpit=False) if isinstance(actor, Droid) else actor


def placed_beside(ctx: Context, droid: Droid, character: Character) -> Droid:
    """The droid where the character is, on the same vessel if they are aboard one."""
    location, aboard = whereabouts(ctx, character), vessel_of(ctx, character)
    return replace(set_down(ctx, droid), place=location.name, aboard=aboard)


def vessel_of(ctx: Context, actor: Actor) -> str | None:
    """The one that they are aboard, on their own feet or carried."""
    if isinstance(actor, Person):
        actor = droid_character_of(ctx, actor) or carrier_of(ctx, actor) or actor
    return (carrier_chain(ctx, actor)[-1] if isinstance(actor, Droid) else actor).aboard


def strike_off(ctx: Context, vessel: Vessel) -> None:
    """Everyone aboard is set down where it was."""
    for actor in ctx.linked(Actor, "aboard", vessel):
        ctx.put(set_down(ctx, actor))
    ctx.remove(vessel)
