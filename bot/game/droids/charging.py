"""A power droid recharges a vehicle, and then has to be refilled."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.timers import Event, timer
from bot.game.deadlines import droid_time
from bot.game.lookup.actors import able_droid
from bot.game.places import are_together
from bot.game.rights import check_running, find_played_droid
from bot.model.cards import Card, Input, Menu, form_card, link, private, public
from bot.model.records import Vessel
from bot.model.text import small
from bot.rules.actors.droid import Charging, Droid
from bot.rules.book import Book
from bot.rules.cells import SCALES
from bot.rules.clock import HOUR
from bot.rules.gear.tables import has_words
from bot.rules.names import MAX_NAME, name_key, read_name
from bot.rules.refusal import Refusal
from bot.rules.sheet import DroidType
from bot.rules.values import replace
from bot.rules.wording import counted

GENERATORS = "generators"
ANY_POWER_DROID = "power droid"


def generator_row(book: Book, droid: Droid) -> str:
    """Blank for one that is no power droid."""
    rows = (row for row in book.rows(GENERATORS) if has_words(droid.model, row))
    row = max(rows, key=len, default="")
    return row or ANY_POWER_DROID * (droid.sheet.type is DroidType.POWER)


def _too_large(book: Book, row: str, vessel: Vessel) -> str:
    """The vessel's scale, if that is past what the generator fills."""
    scale = book.text("vessel scales", vessel.skill)
    return scale * (SCALES.index(scale) > SCALES.index(book.text(GENERATORS, row, "largest scale")))


@action("charge_vehicle", Access.PLAY)
def charge_vehicle(
    ctx: Context, vehicle: str = "", droid: str = "", refill: bool = False, ask: bool = False
) -> Card:
    """`ask` opens a form for the vehicle's name."""
    book = ctx.book
    typed = able_droid(ctx, droid, lambda it: generator_row(book, it))
    found = check_running(ctx, find_played_droid(ctx, typed))
    if not (row := generator_row(book, found)):
        raise Refusal(f"{found.name} is no power droid. An EG-6 or an S9 can recharge a vehicle.")
    if found.charging:
        when = droid_time(ctx, found, found.charging.done)
        raise Refusal(f"{found.name} is recharging {found.charging.vehicle}, and is done {when}.")
    if refill:
        if vehicle or not found.drained:
            raise Refusal("A refill is for a drained droid, and takes no vehicle.")
        ctx.put(replace(found, drained=False))
        return public(f"{found.name} refills at an energy reservoir")
    if found.drained:
        again = link("Refill", charge_vehicle(droid=found.id, refill=True))
        return private(f"{found.name} is drained", "It needs an energy reservoir.", buttons=[again])
    largest = f"one vehicle of up to {book.text(GENERATORS, row, 'largest scale')} scale"
    seconds = book.seconds(GENERATORS, row, "hours")
    if ask and not vehicle:
        field = Input(name="vehicle", label="Vehicle", length=MAX_NAME, required=True)
        return form_card("Recharge a vehicle", charge_vehicle(droid=found.id, ask=True), field)
    if not vehicle:
        options = [
            link(it.name, charge_vehicle(it.name, found.id))
            for it in ctx.all(Vessel)
            if are_together(ctx, found, it) and not _too_large(book, row, it)
        ]
        return private(
            f"{found.name} is fully charged",
            f"In {counted(seconds // HOUR, 'hour')} it fills {largest}, and then needs a refill.",
            menus=[Menu(hint="Recharge a vessel here", options=options)],
            buttons=[link("Name a vehicle", charge_vehicle(droid=found.id, ask=True))],
        )
    for vessel in ctx.all(Vessel):
        if name_key(vessel.name) == name_key(vehicle) and (scale := _too_large(book, row, vessel)):
            raise Refusal(f"{vessel.name} is of {scale} scale, and {found.name} fills {largest}.")
    done = ctx.time_of(found) + seconds
    charging = Charging(vehicle=read_name(vehicle, "a vehicle"), done=done)
    ctx.put(replace(found, charging=charging))
    return public(
        f"{found.name} starts to recharge {charging.vehicle}",
        f"It is done {droid_time(ctx, found, done)}, if it is still on.",
        small(f"It can fill {largest}"),
    )


@timer(Droid, "charging.done", "the end of charging", label="end of charging")
def finish_charging(ctx: Context, droid: Droid) -> Event:
    assert droid.charging
    vehicle = droid.charging.vehicle
    ctx.put(replace(droid, charging=None, drained=droid.on))
    if not droid.on:
        return Event(f"{droid.name} is off, so {vehicle} isn't recharged.", ping=(droid.player,))
    told = f"🔋 {droid.name} has recharged {vehicle}, and now needs refilling."
    return Event(told, ping=(droid.player,))
