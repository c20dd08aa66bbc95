"""Sending a craft on its way, and what it can take along."""

from fractions import Fraction
from math import ceil

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game import places
from bot.game.deadlines import campaign_time
from bot.game.lookup.craft import check_craft_owner, find_craft
from bot.game.money import balance_line, charge, check_funds
from bot.model.cards import (
    Card,
    Input,
    form_card,
    once_only,
    private,
    public,
)
from bot.model.records import Vessel
from bot.model.text import credits, small
from bot.rules.actors.droid import Droid, Journey
from bot.rules.actors.model import Craft
from bot.rules.clock import DAY, read_duration, show_duration
from bot.rules.droids.holders import PER_TONNE
from bot.rules.droids.movement import total
from bot.rules.names import MAX_NAME, read_name
from bot.rules.refusal import Refusal
from bot.rules.values import replace


@action("send_craft", Access.PLAY)
def send_craft(
    ctx: Context, vessel: str, destination: str = "", time: str = "", quoted: int = 0
) -> Card:
    found = ctx.get(Vessel, vessel)
    if found is None:
        raise Refusal("That vessel is no longer here.")
    return launch(ctx, found, destination, time, quoted)


def launch(ctx: Context, vessel: Vessel, destination: str, time: str, quoted: int = 0) -> Card:
    craft = find_craft(vessel.craft)
    _check_ready(ctx, vessel, craft)
    if not (destination and time):
        return form_card(
            f"Send {vessel.name}",
            send_craft(vessel.id),
            Input(
                name="destination",
                label="Where to",
                text=destination,
                length=MAX_NAME,
                required=True,
            ),
            Input(
                name="time",
                label="How long it takes at hyperdrive ×1",
                text=time,
                required=True,
                example="2d",
            ),
        )
    usual = read_duration(time)
    seconds, lasts = ceil(usual * Fraction(craft.hyperdrive)), craft.consumables_days * DAY
    if lasts and seconds > lasts:
        raise Refusal(
            f"That trip would take {vessel.name} {show_duration(seconds)}, and its consumables "
            f"last {show_duration(lasts)}. Send it somewhere nearer."
        )
    journey = Journey(
        destination=read_name(destination, "a place"),
        departed=ctx.now,
        arrives=ctx.now + seconds,
    )
    # It comes with fuel for one jump. A GM who sends a player's craft pays nothing.
    fuel = craft.refuel if vessel.trips and vessel.pilot == ctx.me.id else 0
    check_funds(ctx.me, fuel)
    if fuel and quoted != fuel:
        return private(
            f"Refuel {vessel.name} for {credits(fuel)}?",
            f"It then leaves for {journey.destination}.",
            balance_line(ctx, fuel),
            buttons=[once_only("Refuel and send", send_craft(vessel.id, destination, time, fuel))],
        )
    if fuel:
        charge(ctx, fuel)
    vessel = ctx.put(replace(vessel, journey=journey, trips=vessel.trips + 1))
    return public(
        f"{vessel.name} sets off for {journey.destination}",
        f"It arrives {campaign_time(ctx, journey.arrives)}.",
        small(
            seconds != usual and f"Hyperdrive ×{craft.hyperdrive}: {show_duration(seconds)}",
            fuel and f"Refuelled for {credits(fuel)}",
            craft.most_jumps and f"Jump {vessel.trips} of its {craft.most_jumps}",
        ),
    )


def check_berth(ctx: Context, vessel: Vessel, droid: Droid) -> None:
    """A pod is built around one model. The GM can squeeze another in."""
    craft = find_craft(vessel.craft)
    _check_no_person(ctx, vessel, [droid])
    if not craft.carries:
        others = (it for it in _aboard(ctx, vessel) if it.id != droid.id)
        _check_hold(ctx, vessel, craft, [*others, droid])
        return
    if droid.model != craft.carries and not ctx.is_gm:
        raise Refusal(f"{vessel.name} is built for the {craft.carries}. The GM can fit another.")
    if other := next((it for it in _aboard(ctx, vessel) if it.id != droid.id), None):
        raise Refusal(f"{vessel.name} holds one droid, and {other.name} is in it.")


def _check_no_person(ctx: Context, vessel: Vessel, droids: list[Droid]) -> None:
    """One who is out cold is picked up unasked, and could be sent off for weeks."""
    carried = places.casualties_on(ctx, places.with_passengers(ctx, droids))
    if carried:
        raise Refusal(f"{vessel.name} has no room for {carried[0]}. /field drop sets them down.")


def _check_hold(ctx: Context, vessel: Vessel, craft: Craft, droids: list[Droid]) -> None:
    weight = total([places.gross_load(ctx, it) for it in droids]).weight
    if weight > craft.hold_kg / PER_TONNE:
        raise Refusal(
            f"{vessel.name} has no room for {weight * PER_TONNE:,g} kg. "
            f"Its hold takes {craft.hold_kg} kg."
        )


def can_be_sent(ctx: Context, vessel: Vessel) -> bool:
    try:
        _check_ready(ctx, vessel, find_craft(vessel.craft))
    except Refusal:
        return False
    return True


def _check_ready(ctx: Context, vessel: Vessel, craft: Craft) -> None:
    check_craft_owner(ctx, vessel)
    if vessel.journey:
        raise Refusal(f"{vessel.name} is under way. Wait until it arrives.")
    if craft.most_jumps and vessel.trips >= craft.most_jumps:
        raise Refusal(f"{vessel.name}'s hyperdrive is worn out. /field scrap strikes it off.")
    # A droid may have picked something up since it boarded.
    _check_no_person(ctx, vessel, _aboard(ctx, vessel))
    if not craft.carries:
        _check_hold(ctx, vessel, craft, _aboard(ctx, vessel))
    if craft.flown_by_passenger and not any(it.on for it in _aboard(ctx, vessel)):
        raise Refusal(
            f"{vessel.name}'s brain is the droid that it carries. "
            f"/field board puts a {craft.carries} in, which has to be on."
        )


def _aboard(ctx: Context, vessel: Vessel) -> list[Droid]:
    return ctx.linked(Droid, "aboard", vessel)
