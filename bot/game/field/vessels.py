"""Vessels: taking the controls, boarding a droid, and leaving the controls to one."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.engine.timers import Event, timer
from bot.game.common import places
from bot.game.common.consequences import NO_DROID, abort_voyage, autopilot_fault, end_voyage
from bot.game.common.lookup import droid_character_of
from bot.game.common.places import read_place
from bot.game.common.rights import (
    check_not_concealed,
    check_wakeable,
    find_droid_on_hand,
    find_played_droid,
)
from bot.game.field.launching import check_berth, launch
from bot.game.field.travelling import check_not_riding
from bot.game.views.board import vessel_line
from bot.model.cards import Card, Tone, public
from bot.model.character import Character
from bot.model.records import Vessel, VesselClass
from bot.rules.clock import read_duration
from bot.rules.droid import Droid, Journey
from bot.rules.names import candidates, name_key, pick, pick_word, read_name
from bot.rules.refusal import Refusal
from bot.rules.values import replace


@action("fly", Access.PLAY)
def pilot_vessel(
    scene: Scene,
    name: str,
    kind: str = "",
    cockpit: str = "",
    destination: str = "",
    time: str = "",
) -> Card:
    if (known := _vessel_called(scene, name)) and known.craft:
        if cockpit:
            raise Refusal(f"{known.name} has no cockpit. /field board puts a droid in a pod.")
        return launch(scene, known, destination, time)
    me = _able_pilot(scene)
    skill = pick_word(kind, VesselClass, "class") if kind else None
    vessel = _take_controls(scene, me, read_name(name, "a vessel"), skill)
    aboard = [
        it for it in scene.all(Droid) if it.supervisor == me.id and not (it.carrier or it.aboard)
    ]
    for droid in aboard:
        if droid.sheet.move:
            scene.put(replace(droid, aboard=vessel.id))
    scene.put_all(
        [replace(it, aboard=vessel.id, carrier=None) for it in places.bodies_of(scene, me)]
    )
    copilot = find_played_droid(scene, cockpit) if cockpit else None
    seated = _board(scene, copilot, vessel, cockpit=True) if copilot else ""
    if bool(destination) != bool(time):
        raise Refusal("A journey takes both a destination and a time, such as time:2d.")
    if destination:
        arrives = scene.now + read_duration(time)
        journey = Journey(
            destination=read_name(destination, "a place"), departed=scene.now, arrives=arrives
        )
        vessel = scene.put(replace(vessel, journey=journey))
    fault = autopilot_fault(scene, vessel, scene.get(Droid, copilot.id)) if copilot else ""
    return public(
        f"{me} takes the controls of {vessel.name}",
        vessel_line(scene, vessel),
        seated,
        f"⚠️ It couldn't keep the vessel on course: {fault}." if fault else "",
    )


@action("board", Access.PLAY)
def board_vessel(
    scene: Scene, vessel: str = "", droid: str = "", cockpit: bool = False, off: bool = False
) -> Card:
    found = find_played_droid(scene, droid)
    if not off:
        return public(_board(scene, found, find_vessel(scene, vessel), cockpit=cockpit))
    left = scene.get(Vessel, found.aboard)
    if left is None:
        raise Refusal(f"{found.name} isn't aboard a vessel.")
    check_not_riding(scene, found)
    scene.put(places.set_down(scene, found))
    return public(f"{found.name} leaves {left.name}")


@action("leave_controls", Access.PLAY)
def leave_controls(scene: Scene, vessel: str = "") -> Card:
    found = find_vessel(scene, vessel)
    if found.craft:
        raise Refusal(f"{found.name} flies itself. /field vessel sends it somewhere.")
    pilot = scene.get(Character, found.pilot)
    if not (scene.is_gm or found.pilot == scene.me.id):
        raise Refusal(f"{pilot} is the pilot of {found.name}. Only they or the GM can do that.")
    if not found.at_controls:
        raise Refusal(f"Nobody is at the controls of {found.name}. /field vessel takes them.")
    found, title = replace(found, at_controls=False), f"{pilot} leaves the controls of {found.name}"
    if found.journey is None:
        return public(title, vessel_line(scene, scene.put(found)))
    crew = [scene.involve(it) for it in scene.all(Droid) if it.aboard == found.id and it.in_cockpit]
    for droid in crew:
        if not autopilot_fault(scene, found, droid):
            found = scene.put(replace(found, autopilot=droid.id))
            return public(
                title,
                f"{droid.name} keeps it on course.",
                vessel_line(scene, found),
                tone=Tone.GOOD,
            )
    faults = "; ".join(autopilot_fault(scene, found, droid) for droid in crew[:5]) or NO_DROID
    where = abort_voyage(scene, found).place
    return public(title, f"The journey is aborted, {where}: {faults}.", tone=Tone.BAD)


@action("scrap_vessel", Access.PLAY)
def scrap_vessel(scene: Scene, vessel: str) -> Card:
    found = find_vessel(scene, vessel)
    if not (scene.is_gm or found.pilot == scene.me.id):
        raise Refusal(
            f"Only {scene.get(Character, found.pilot)} or the GM can strike {found.name} off."
        )
    places.strike_off(scene, found)
    return public(
        f"{found.name} is struck off the list", "Everyone aboard is set down where it was."
    )


def _able_pilot(scene: Scene) -> Character:
    """A player whose character is a droid can't fly while it is stunned."""
    me = scene.me
    if itself := droid_character_of(scene, me):
        check_wakeable(scene, find_droid_on_hand(scene, itself.id))
    if walking := places.escorted_droid(scene, me):
        raise Refusal(f"You are on the road with {walking.name}. /field halt stops the journey.")
    if (carrier := places.carrier_of(scene, me)) and places.whereabouts(scene, me).moving_with:
        raise Refusal(f"{carrier.name} is carrying you, and is under way. Wait until it arrives.")
    return me


def _vessel_called(scene: Scene, name: str) -> Vessel | None:
    return next((it for it in scene.all(Vessel) if name_key(it.name) == name_key(name)), None)


def _take_controls(scene: Scene, me: Character, name: str, skill: VesselClass | None) -> Vessel:
    known = _vessel_called(scene, name)
    here = scene.get(Vessel, places.vessel_of(scene, me))
    if here and here is not known and here.journey:
        raise Refusal(f"You are aboard {here.name}, which is under way. Wait until it arrives.")
    if here and here is not known and here.pilot == me.id:
        scene.put(replace(here, at_controls=False))
    if known is None:
        if skill is None:
            raise Refusal(f"{name} is a new vessel, so give its class, such as class:starfighter.")
        new = Vessel(id=scene.randomness.new_id(), name=name, skill=skill, pilot=me.id)
        return scene.put(replace(new, place=places.whereabouts(scene, me).name))
    if known.pilot != me.id and (known.at_controls or known.autopilot) and not scene.is_gm:
        raise Refusal(
            f"{scene.get(Character, known.pilot)} has {known.name}. They must /field leave it."
        )
    if not (known.pilot == me.id or scene.is_gm or places.are_together(scene, known, me)):
        raise Refusal(f"{known.name} isn't where you are. Join it with /field place.")
    return scene.put(
        replace(known, pilot=me.id, at_controls=True, autopilot=None, skill=skill or known.skill)
    )


def _board(scene: Scene, droid: Droid, vessel: Vessel, *, cockpit: bool) -> str:
    droid = check_not_concealed(find_droid_on_hand(scene, droid.id))
    if vessel.craft:
        check_berth(scene, vessel, droid)
    if cockpit:
        check_wakeable(scene, droid)
    if not places.are_together(scene, droid, scene.involve(vessel)):
        raise Refusal(f"{droid.name} isn't where {vessel.name} is. /field travel gets it there.")
    scene.put(replace(places.set_down(scene, droid), aboard=vessel.id, in_cockpit=cockpit))
    return f"{droid.name} is {'in the cockpit of' if cockpit else 'aboard'} {vessel.name}"


def find_vessel(scene: Scene, typed: str) -> Vessel:
    vessels = scene.all(Vessel)
    if by_id := scene.get(Vessel, typed):
        return by_id
    if typed:
        return pick(
            typed, [((it.name,), it) for it in vessels], "vessel", "/field vessel adds one."
        )
    likely = [it for it in vessels if it.id == places.vessel_of(scene, scene.me)] or vessels
    if not likely:
        raise Refusal("There is no vessel here yet. /field vessel adds one.")
    if len(likely) > 1:
        raise Refusal(f"Which vessel: {candidates(it.name for it in likely)}? Name it.")
    return likely[0]


def _turn_back(scene: Scene, vessel: Vessel) -> str:
    scene.put(replace(vessel, journey=None, autopilot=None))
    return f"{vessel.name} is back where it started. /field vessel sets a new course."


@timer(Vessel, "journey.arrives", "an arrival", cancel=_turn_back)
def arrive_in_port(scene: Scene, vessel: Vessel) -> Event:
    assert vessel.journey
    destination, droid = vessel.journey.destination, scene.get(Droid, vessel.autopilot)
    end_voyage(scene, vessel, read_place(destination))
    flown = f", flown by {scene.involve(droid).name}" if droid else ""
    return Event(f"🚀 {vessel.name} has arrived at {destination}{flown}.", ping=(vessel.pilot,))
