"""What follows in the field from any change to a droid, whichever command or timer made it."""

from dataclasses import replace

from bot.engine.scene import Scene
from bot.game.field.places import passengers, set_down, whereabouts
from bot.model.records import Character, Vessel
from bot.rules.clock import show_duration
from bot.rules.droid import Droid, Journey
from bot.rules.pools import has_dice
from bot.rules.refusal import shortened

NO_DROID = "no droid is in the cockpit"

_POSITION = ("place", "aboard", "carrier", "journey", "autopilot", "supervisor")


def follow_through(scene: Scene) -> list[str]:
    """Stop the journeys that can't go on, and end supervision across a distance."""
    lines = []
    for record_id in list(scene.pending):
        droid = scene.get(Droid, record_id)
        if droid and droid.journey and not (droid.on and droid.sheet.move):
            lines.append(f"{droid.name}'s journey stops: it is {interrupt(scene, droid).place}.")
    for record_id in list(scene.pending):
        was = scene.pending[record_id]
        vessel = scene.get(Vessel, was.aboard) if isinstance(was, Droid) else None
        if vessel and vessel.autopilot == record_id:
            lines += _check_autopilot(scene, vessel)
    return lines + (_end_distant_supervision(scene) if _anything_moved(scene) else [])


def interrupt(scene: Scene, droid: Droid) -> Droid:
    assert droid.journey
    return end_journey(scene, droid, partway(droid.journey, scene.time_of(droid)))


def cut_loose(scene: Scene, droid: Droid) -> Droid:
    """Stopped, and out of every tie to others, whose place or load would give its own away."""
    if droid.journey:
        droid = interrupt(scene, droid)
    for passenger in passengers(scene, droid):
        scene.put(set_down(scene, passenger))
    return replace(set_down(scene, droid), supervisor=None)


def end_journey(scene: Scene, droid: Droid, place: str) -> Droid:
    if escort := scene.get(Character, droid.journey.escort if droid.journey else None):
        scene.put(replace(escort, place=place))
    return scene.put(replace(droid, journey=None, place=place))


def partway(journey: Journey, now: int) -> str:
    left = (
        f"{km_left(journey, now):,.1f} km" if journey.km else show_duration(journey.arrives - now)
    )
    return shortened(f"{left} short of {journey.destination}", 120)


def km_left(journey: Journey, now: int) -> float:
    return journey.km * (journey.arrives - now) / max(1, journey.arrives - journey.departed)


def abort(scene: Scene, vessel: Vessel) -> Vessel:
    assert vessel.journey
    place = partway(vessel.journey, scene.now)
    return scene.put(replace(vessel, journey=None, autopilot=None, place=place))


def autopilot_fault(scene: Scene, vessel: Vessel, droid: Droid | None) -> str:
    """Which of the conditions for keeping the vessel on course the droid fails, if any."""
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


def _check_autopilot(scene: Scene, vessel: Vessel) -> list[str]:
    fault = autopilot_fault(scene, vessel, scene.get(Droid, vessel.autopilot))
    if not (fault and vessel.journey):
        return []
    return [f"{vessel.name}'s journey is aborted, {abort(scene, vessel).place}: {fault}."]


def _anything_moved(scene: Scene) -> bool:
    return any(
        getattr(before, name, None) != getattr(after, name, None)
        for record_id, before in scene.pending.items()
        if before and (after := scene.world.records.get(record_id))
        for name in _POSITION
    )


def _end_distant_supervision(scene: Scene) -> list[str]:
    # A droid on autopilot keeps its supervisor: flying on without them is the whole point.
    flying = {vessel.autopilot for vessel in scene.all(Vessel)}
    supervised = [it for it in scene.all(Droid) if it.supervisor and it.id not in flying]
    supervisors = (scene.get(Character, each) for each in {it.supervisor for it in supervised})
    spots = {each.id: whereabouts(scene, each) for each in supervisors if each}
    lines = []
    for droid in supervised:
        spot = spots.get(droid.supervisor or "")
        if spot and not spot.meets(whereabouts(scene, droid)):
            scene.put(replace(droid, supervisor=None))
            lines.append(f"{droid.name} is now unsupervised.")
    return lines
