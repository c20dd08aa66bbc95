"""Vessels: taking the controls, boarding a droid, and leaving the controls to one."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.notices import gm_on_duty, pings
from bot.engine.timers import Event, timer
from bot.game import places
from bot.game.consequences import NO_DROID, abort_voyage, autopilot_fault, end_voyage
from bot.game.field.craft import check_berth, launch
from bot.game.field.travelling import check_not_riding
from bot.game.harm.strikes import blast_of, strike
from bot.game.lookup.actors import droid_character_of
from bot.game.lookup.craft import check_craft_owner, find_craft
from bot.game.places import read_place
from bot.game.rights import (
    check_not_concealed,
    check_wakeable,
    find_droid_on_hand,
    find_played_droid,
    require_consent_of_keepers,
)
from bot.game.views.board import vessel_line
from bot.model.cards import Card, Tone, once_only, private, public
from bot.model.character import Character
from bot.model.records import Vessel, VesselClass
from bot.model.text import bold, command, joined
from bot.rules.actors.droid import Droid, Journey
from bot.rules.clock import read_duration
from bot.rules.dice.pips import show_code
from bot.rules.names import candidates, name_key, pick, pick_word, read_name
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from bot.rules.wording import listed, quoted


@action("fly", Access.PLAY)
def pilot_vessel(
    ctx: Context,
    name: str,
    kind: str = "",
    cockpit: str = "",
    destination: str = "",
    time: str = "",
) -> Card:
    if (known := _vessel_called(ctx, name)) and known.craft:
        if cockpit:
            raise Refusal(f"{known.name} has no cockpit. /field board puts a droid in a pod.")
        return launch(ctx, known, destination, time)
    me = _able_pilot(ctx)
    skill = pick_word(kind, VesselClass, "class") if kind else None
    vessel = _take_controls(ctx, me, read_name(name, "a vessel"), skill)
    aboard = [
        it for it in ctx.all(Droid) if it.supervisor == me.id and not (it.carrier or it.aboard)
    ]
    for droid in aboard:
        if droid.sheet.move:
            ctx.put(replace(droid, aboard=vessel.id))
    ctx.put_all([replace(it, aboard=vessel.id, carrier=None) for it in places.bodies_of(ctx, me)])
    copilot = find_played_droid(ctx, cockpit) if cockpit else None
    seated = _board(ctx, copilot, vessel, cockpit=True) if copilot else ""
    if bool(destination) != bool(time):
        raise Refusal("A journey takes both a destination and a time, such as time:2d.")
    if destination:
        arrives = ctx.now + read_duration(time)
        journey = Journey(
            destination=read_name(destination, "a place"), departed=ctx.now, arrives=arrives
        )
        vessel = ctx.put(replace(vessel, journey=journey))
    fault = autopilot_fault(ctx, vessel, ctx.get(Droid, copilot.id)) if copilot else ""
    return public(
        f"{me} takes the controls of {vessel.name}",
        vessel_line(ctx, vessel),
        seated,
        f"⚠️ It couldn't keep the vessel on course: {fault}." if fault else "",
    )


@action("board", Access.PLAY)
def board_vessel(
    ctx: Context, vessel: str = "", droid: str = "", cockpit: bool = False, off: bool = False
) -> Card:
    found = find_played_droid(ctx, droid)
    if not off:
        return public(_board(ctx, found, find_vessel(ctx, vessel), cockpit=cockpit))
    left = ctx.get(Vessel, found.aboard)
    if left is None:
        raise Refusal(f"{found.name} isn't aboard a vessel.")
    check_not_riding(ctx, found)
    ctx.put(places.set_down(ctx, found))
    return public(f"{found.name} leaves {left.name}")


@action("leave_controls", Access.PLAY)
def leave_controls(ctx: Context, vessel: str = "") -> Card:
    found = find_vessel(ctx, vessel)
    if found.craft:
        raise Refusal(f"{found.name} flies itself. /field vessel sends it somewhere.")
    pilot = ctx.get(Character, found.pilot)
    if not (ctx.is_gm or found.pilot == ctx.me.id):
        raise Refusal(f"{pilot} is the pilot of {found.name}. Only they or the GM can do that.")
    if not found.at_controls:
        raise Refusal(f"Nobody is at the controls of {found.name}. /field vessel takes them.")
    found, title = replace(found, at_controls=False), f"{pilot} leaves the controls of {found.name}"
    if found.journey is None:
        return public(title, vessel_line(ctx, ctx.put(found)))
    crew = [ctx.involve(it) for it in ctx.all(Droid) if it.aboard == found.id and it.in_cockpit]
    for droid in crew:
        if not autopilot_fault(ctx, found, droid):
            found = ctx.put(replace(found, autopilot=droid.id))
            return public(
                title,
                f"{droid.name} keeps it on course.",
                vessel_line(ctx, found),
                tone=Tone.GOOD,
            )
    faults = "; ".join(autopilot_fault(ctx, found, droid) for droid in crew[:5]) or NO_DROID
    where = abort_voyage(ctx, found).place
    return public(title, f"The journey is aborted, {where}: {faults}.", tone=Tone.BAD)


@action("scrap_vessel", Access.PLAY)
def scrap_vessel(ctx: Context, vessel: str) -> Card:
    found = find_vessel(ctx, vessel)
    if not (ctx.is_gm or found.pilot == ctx.me.id):
        raise Refusal(
            f"Only {ctx.get(Character, found.pilot)} or the GM can strike {found.name} off."
        )
    places.strike_off(ctx, found)
    return public(
        f"{found.name} is struck off the list", "Everyone aboard is set down where it was."
    )


def _able_pilot(ctx: Context) -> Character:
    """A player whose character is a droid can't fly while it is stunned."""
    me = ctx.me
    if itself := droid_character_of(ctx, me):
        check_wakeable(ctx, find_droid_on_hand(ctx, itself.id))
    if walking := places.escorted_droid(ctx, me):
        raise Refusal(f"You are on the road with {walking.name}. /field halt stops the journey.")
    if (carrier := places.carrier_of(ctx, me)) and places.whereabouts(ctx, me).moving_with:
        raise Refusal(f"{carrier.name} is carrying you, and is under way. Wait until it arrives.")
    return me


def _vessel_called(ctx: Context, name: str) -> Vessel | None:
    return next((it for it in ctx.all(Vessel) if name_key(it.name) == name_key(name)), None)


def _take_controls(ctx: Context, me: Character, name: str, skill: VesselClass | None) -> Vessel:
    known = _vessel_called(ctx, name)
    here = ctx.get(Vessel, places.vessel_of(ctx, me))
    if here and here is not known and here.journey:
        raise Refusal(f"You are aboard {here.name}, which is under way. Wait until it arrives.")
    if here and here is not known and here.pilot == me.id:
        ctx.put(replace(here, at_controls=False))
    if known is None:
        if skill is None:
            raise Refusal(f"{name} is a new vessel, so give its class, such as class:starfighter.")
        new = Vessel(id=ctx.randomness.new_id(), name=name, skill=skill, pilot=me.id)
        return ctx.put(replace(new, place=places.whereabouts(ctx, me).name))
    if known.pilot != me.id and (known.at_controls or known.autopilot) and not ctx.is_gm:
        raise Refusal(
            f"{ctx.get(Character, known.pilot)} has {known.name}. They must /field leave it."
        )
    if not (known.pilot == me.id or ctx.is_gm or places.are_together(ctx, known, me)):
        raise Refusal(f"{known.name} isn't where you are. Join it with /field place.")
    return ctx.put(
        replace(known, pilot=me.id, at_controls=True, autopilot=None, skill=skill or known.skill)
    )


def _board(ctx: Context, droid: Droid, vessel: Vessel, *, cockpit: bool) -> str:
    droid = check_not_concealed(find_droid_on_hand(ctx, droid.id))
    if vessel.craft:
        check_berth(ctx, vessel, droid)
    if cockpit:
        check_wakeable(ctx, droid)
    if not places.are_together(ctx, droid, ctx.involve(vessel)):
        raise Refusal(f"{droid.name} isn't where {vessel.name} is. /field travel gets it there.")
    ctx.put(replace(places.set_down(ctx, droid), aboard=vessel.id, in_cockpit=cockpit))
    return f"{droid.name} is {'in the cockpit of' if cockpit else 'aboard'} {vessel.name}"


def find_vessel(ctx: Context, typed: str) -> Vessel:
    vessels = ctx.all(Vessel)
    if by_id := ctx.get(Vessel, typed):
        return by_id
    if typed:
        return pick(
            typed, [((it.name,), it) for it in vessels], "vessel", "/field vessel adds one."
        )
    likely = [it for it in vessels if it.id == places.vessel_of(ctx, ctx.me)] or vessels
    if not likely:
        raise Refusal("There is no vessel here yet. /field vessel adds one.")
    if len(likely) > 1:
        raise Refusal(f"Which vessel: {candidates(it.name for it in likely)}? Name it.")
    return likely[0]


def _turn_back(ctx: Context, vessel: Vessel) -> str:
    ctx.put(replace(vessel, journey=None, autopilot=None))
    return f"{vessel.name} is back where it started. /field vessel sets a new course."


@timer(Vessel, "journey.arrives", "an arrival", cancel=_turn_back)
def arrive_in_port(ctx: Context, vessel: Vessel) -> Event:
    assert vessel.journey
    destination, droid = vessel.journey.destination, ctx.get(Droid, vessel.autopilot)
    end_voyage(ctx, vessel, read_place(destination))
    flown = f", flown by {ctx.involve(droid).name}" if droid else ""
    return Event(f"🚀 {vessel.name} has arrived at {destination}{flown}.", ping=(vessel.pilot,))


@action("self_destruct", Access.PLAY, is_screen=True)
def self_destruct(ctx: Context, vessel: str, confirmed: bool = False) -> Card:
    """It hits what is aboard. Who else is near enough is the GM's call."""
    found = find_vessel(ctx, vessel)
    craft = find_craft(found.craft) if found.craft else None
    if not (craft and craft.self_destruct):
        raise Refusal(f"{found.name} has no self-destruct. Leave that out to strike it off.")
    check_craft_owner(ctx, ctx.involve(found))
    aboard = places.with_passengers(ctx, ctx.linked(Droid, "aboard", found))
    aboard = [it for it in aboard if not (it.destroyed or it.retired)]
    blast = (
        f"{show_code(craft.self_destruct)} at {craft.scale} scale, out to {craft.blast_metres} m"
    )
    if not confirmed:
        return private(
            f"Blow up {found.name}?",
            f"It is lost, and does {blast}.",
            _place_line(ctx, found),
            f"⚠️ Aboard: {listed(it.name for it in aboard)}." if aboard else "",
            buttons=[once_only("Blow it up", self_destruct(found.id, True), Tone.BAD)],
        )
    for droid in aboard:
        require_consent_of_keepers(ctx, droid, f"blow up {found.name} with {droid} aboard")
    place = _place_line(ctx, found)
    places.strike_off(ctx, found)
    strikes = [strike(ctx, ctx.latest(it), blast_of(craft), at_once=True) for it in aboard]
    return Card(
        title=f"💥 {found.name} blows itself up",
        lines=(
            blast,
            place,
            *(joined(f"{bold(str(it.before))}: {it.verdict}", it.totals) for it in strikes),
            f"The GM says who else is in reach, "
            f"and can {command('hit')} them with {quoted(craft.charge_name)}.",
        ),
        tone=Tone.BAD,
        pings=() if ctx.is_gm else pings(gm_on_duty(ctx)),
    )


def _place_line(ctx: Context, vessel: Vessel) -> str:
    return f"📍 {places.whereabouts(ctx, vessel).name or 'With the party'}"
