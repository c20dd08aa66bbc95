"""Loads: cargo, and droids that are switched off or can't move."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common import places
from bot.game.common.lookup import with_id_tag
from bot.game.common.rights import (
    check_not_concealed,
    check_running,
    find_droid_in_play,
    find_played_droid,
    require_consent_of,
)
from bot.model.cards import Card, public
from bot.rules import movement
from bot.rules.droid import Droid, Load
from bot.rules.names import Named, Unknown, name_key, pick, read_name
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from bot.rules.wording import quoted

MAX_LOAD = 1_000_000


@action("carry", Access.PLAY)
def carry(
    scene: Scene,
    load: str,
    weight: float | None = None,
    volume: float | None = None,
    droid: str = "",
) -> Card:
    carrier = check_running(scene, find_played_droid(scene, droid))
    if weight is None and volume is None:
        rider = _rider(scene, carrier, load)
        added = places.gross_load(scene, rider)
        _check_capacity(scene, carrier, added)
        if scene.me.id not in (rider.player, rider.owner):
            require_consent_of(scene, rider.player, f"have {carrier.name} carry {rider.name}")
        scene.put(replace(places.set_down(scene, rider), carrier=carrier.id))
    else:
        if not all(0 <= each <= MAX_LOAD for each in (weight or 0, volume or 0)):
            raise Refusal(
                f"A weight or a volume is from 0 to {MAX_LOAD:,}, in tonnes or cubic metres."
            )
        added = Load(name=read_name(load, "a load"), weight=weight or 0, volume=volume or 0)
        _check_capacity(scene, carrier, added)
        carrier = scene.put(replace(carrier, cargo=(*carrier.cargo, added)))
    return public(f"{carrier.name} picks up {added.name}", _load_line(scene, carrier))


@action("drop", Access.PLAY)
def drop(scene: Scene, load: str = "", droid: str = "") -> Card:
    """Set a load down. With no load named, a droid that is being carried gets down itself."""
    carrier = find_played_droid(scene, droid)
    loads = load_choices(scene, carrier)
    if not load and (holder := scene.get(Droid, carrier.carrier)):
        scene.put(places.set_down(scene, carrier))
        return public(f"{carrier.name} is set down by {holder.name}")
    if not loads:
        raise Refusal(f"{carrier.name} is carrying nothing. /field carry picks something up.")
    dropped = loads[0][1] if len(loads) == 1 and not load else pick(load, loads, "load")
    if isinstance(dropped, Droid):
        scene.put(places.set_down(scene, dropped))
    else:
        carrier = scene.put(
            replace(carrier, cargo=tuple(it for it in carrier.cargo if it is not dropped))
        )
    return public(f"{carrier.name} sets down {dropped.name}", _load_line(scene, carrier))


def load_choices(scene: Scene, carrier: Droid) -> list[Named[Load | Droid]]:
    loads: dict[str, Load | Droid] = {load.name: load for load in carrier.cargo}
    cargo = set(map(name_key, loads))
    for rider in places.passengers(scene, carrier):
        loads[
            with_id_tag(rider.name, rider.id) if name_key(rider.name) in cargo else rider.name
        ] = rider
    return [((name,), load) for name, load in loads.items()]


def _rider(scene: Scene, carrier: Droid, typed: str) -> Droid:
    try:
        rider = check_not_concealed(find_droid_in_play(scene, typed or read_name(typed, "a load")))
    except Unknown:
        raise Refusal(
            f"No droid is called {quoted(typed)}. For cargo, give its weight in tonnes."
        ) from None
    if rider.id in [each.id for each in places.carrier_chain(scene, check_not_concealed(carrier))]:
        circle = "itself" if rider.id == carrier.id else f"{rider.name}, which is carrying it"
        raise Refusal(f"{carrier.name} can't carry {circle}.")
    if rider.carrier == carrier.id:
        raise Refusal(f"{carrier.name} is already carrying {rider.name}.")
    if rider.on and rider.sheet.move:
        raise Refusal(f"{rider.name} is on and can move by itself. Switch it off to make it cargo.")
    if not places.are_together(scene, carrier, rider):
        raise Refusal(f"{rider.name} isn't where {carrier.name} is. /field travel gets it there.")
    return rider


def _check_capacity(scene: Scene, carrier: Droid, added: Load) -> None:
    """Whatever carries the carrier takes the weight too."""
    from_above, inner = [added], None
    for holder in places.carrier_chain(scene, carrier):
        others = (it for it in places.passengers(scene, holder) if it.id != inner)
        beside = (places.gross_load(scene, each) for each in others)
        load = movement.total([*holder.cargo, *beside, *from_above])
        room = movement.capacity(scene.book, holder)
        if load.weight > room.weight or load.volume > room.volume:
            raise Refusal(
                f"That would overload {holder.name}: "
                f"{movement.show_load(load)} against a capacity of "
                f"{movement.show_load(room)}. Set something down, or give it more lifting."
            )
        from_above, inner = [load, movement.body(scene.book, holder)], holder.id


def _load_line(scene: Scene, carrier: Droid) -> str:
    load = movement.total(places.carried_load(scene, carrier))
    room = movement.capacity(scene.book, carrier)
    return f"Its load is {movement.show_load(load)}, of {movement.show_load(room)}."
