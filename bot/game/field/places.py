"""Where things are. What is carried or aboard has no place of its own, and follows its holder."""

from dataclasses import dataclass, replace

from bot.engine.scene import Scene
from bot.model.records import Character, Vessel
from bot.rules.droid import Droid, Load
from bot.rules.movement import body, total
from bot.rules.names import key, read_name

UNKNOWN = "somewhere unknown"  # near nobody


@dataclass(frozen=True)
class Spot:
    name: str  # blank is with the party
    moving_with: str | None = None  # the droid or vessel whose journey it shares

    def meets(self, other: "Spot") -> bool:
        if self.moving_with or other.moving_with:
            return self.moving_with == other.moving_with
        return self.name != UNKNOWN and key(self.name) == key(other.name)


def read_place(typed: str) -> str:
    name = read_name(typed, "a place")
    return "" if key(name) in ("party", "theparty", "withtheparty") else name


def show_place(name: str) -> str:
    return name or "the party"


def carriers(scene: Scene, droid: Droid) -> list[Droid]:
    """The droid, what carries it, what carries that, and so on."""
    chain = [droid]
    while (carrier := scene.get(Droid, chain[-1].carrier)) and carrier not in chain:
        chain.append(carrier)
    return chain


def whereabouts(scene: Scene, thing: Droid | Character | Vessel) -> Spot:
    if isinstance(thing, Droid):
        thing = carriers(scene, thing)[-1]
    elif isinstance(thing, Character):
        thing = escorted(scene, thing) or thing
    if not isinstance(thing, Vessel):
        thing = scene.get(Vessel, thing.aboard) or thing
    if isinstance(thing, Character) or thing.journey is None:
        return Spot(thing.place)
    return Spot(f"on the way to {thing.journey.destination}", thing.id)


def together(
    scene: Scene, one: Droid | Character | Vessel, other: Droid | Character | Vessel
) -> bool:
    return whereabouts(scene, one).meets(whereabouts(scene, other))


def escorted(scene: Scene, character: Character) -> Droid | None:
    """The droid that the character is walking beside."""
    walking = (it for it in scene.all(Droid) if it.journey and it.journey.escort == character.id)
    return next(walking, None)


def passengers(scene: Scene, carrier: Droid) -> list[Droid]:
    return [droid for droid in scene.all(Droid) if droid.carrier == carrier.id]


def carried_load(scene: Scene, carrier: Droid) -> list[Load]:
    """Its cargo, and each droid that it carries."""
    return [*carrier.cargo, *(gross_load(scene, droid) for droid in passengers(scene, carrier))]


def gross_load(scene: Scene, droid: Droid) -> Load:
    """A droid with all that it carries."""
    pile = [
        each
        for each in scene.all(Droid)
        if each.carrier and any(holder.id == droid.id for holder in carriers(scene, each)[1:])
    ]
    loads = [load for each in (droid, *pile) for load in (body(scene.book, each), *each.cargo)]
    return replace(total(loads), name=droid.name)


def set_down(scene: Scene, droid: Droid) -> Droid:
    """The droid on its own where it now is, out of any carrier or vessel."""
    for holder in (scene.get(Droid, droid.carrier), scene.get(Vessel, droid.aboard)):
        if holder:
            scene.involve(holder)
    place = whereabouts(scene, droid).name
    return replace(droid, place=place, carrier=None, aboard=None, in_cockpit=False)


def beside(scene: Scene, droid: Droid, character: Character) -> Droid:
    """The droid where the character is, on the same vessel if they are aboard one."""
    place = whereabouts(scene, character).name
    return replace(set_down(scene, droid), place=place, aboard=character.aboard)
