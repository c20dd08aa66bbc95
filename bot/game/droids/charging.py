"""A power droid recharges a vehicle, and then has to be refilled."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.engine.timers import Event, timer
from bot.game.common.rights import check_running, find_played_droid
from bot.game.common.times import droid_time
from bot.model.cards import Card, link, private, public
from bot.rules.droid import Charging, Droid
from bot.rules.names import read_name
from bot.rules.refusal import Refusal
from bot.rules.sheet import DroidType
from bot.rules.values import replace
from bot.rules.weapons import row_for

GENERATORS = "generators"
ANY_POWER_DROID = "power droid"


@action("charge_vehicle", Access.PLAY)
def charge_vehicle(scene: Scene, vehicle: str = "", droid: str = "", refill: bool = False) -> Card:
    book, found = scene.book, check_running(scene, find_played_droid(scene, droid))
    row = row_for(found.model.lower(), tuple(book.rows(GENERATORS)))
    if not (row := row or ANY_POWER_DROID * (found.sheet.type is DroidType.POWER)):
        raise Refusal(f"{found.name} is no power droid. An EG-6 or an S9 can recharge a vehicle.")
    if found.charging:
        when = droid_time(scene, found, found.charging.done)
        raise Refusal(f"{found.name} is recharging {found.charging.vehicle}, and is done {when}.")
    if refill:
        if vehicle or not found.drained:
            raise Refusal("A refill is for a drained droid, and takes no vehicle.")
        scene.put(replace(found, drained=False))
        return public(f"{found.name} refills at an energy reservoir")
    if found.drained:
        again = link("Refill", charge_vehicle(droid=found.id, refill=True))
        return private(f"{found.name} is drained", "It needs an energy reservoir.", buttons=[again])
    largest = (
        f"It can fill one vehicle of up to {book.text(GENERATORS, row, 'largest scale')} scale."
    )
    if not vehicle:
        return private(f"{found.name} is full", largest)
    done = scene.time_of(found) + book.seconds(GENERATORS, row, "hours")
    charging = Charging(vehicle=read_name(vehicle, "a vehicle"), done=done)
    scene.put(replace(found, charging=charging))
    return public(
        f"{found.name} starts to recharge {charging.vehicle}",
        f"It is done {droid_time(scene, found, done)}, if it is still on. {largest}",
    )


@timer(Droid, "charging.done", label="end of charging")
def finish_charging(scene: Scene, droid: Droid) -> Event:
    assert droid.charging
    vehicle = droid.charging.vehicle
    scene.put(replace(droid, charging=None, drained=droid.on))
    if not droid.on:
        return Event(f"{droid.name} is off, so {vehicle} isn't recharged.", ping=(droid.player,))
    told = f"🔋 {droid.name} has recharged {vehicle}, and now needs refilling."
    return Event(told, ping=(droid.player,))
