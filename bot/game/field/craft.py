"""The Datalog's craft: vessels that a droid brain flies, with nobody aboard."""

from bot.data.datalog import crafts
from bot.engine.actions import Access, action
from bot.engine.consent import Consent, require
from bot.engine.origin import Member
from bot.engine.pipeline import check_access
from bot.engine.scene import Scene
from bot.game.common import places
from bot.game.common.lookup import known_actors, names_for
from bot.game.common.market import market_price
from bot.game.common.money import (
    balance_line,
    can_afford,
    charge,
    check_funds,
    pay_for_sale,
    require_sale,
)
from bot.game.common.times import campaign_time
from bot.game.views.navigation import shown_again
from bot.model.cards import Button, Card, Input, Tone, confirm, form_card, link, private, public
from bot.model.character import Character
from bot.model.records import Vessel, VesselClass
from bot.model.text import command, credits, joined, small
from bot.rules.actor import Actor
from bot.rules.clock import read_duration
from bot.rules.droid import Droid, Journey
from bot.rules.model import Craft
from bot.rules.names import MAX_NAME, Named, matches, name_key, pick, read_name
from bot.rules.refusal import Refusal
from bot.rules.sheet import restricted
from bot.rules.values import replace


@action("add_craft", Access.PLAY)
def add_craft(
    scene: Scene, craft: str, name: str = "", owner: Member | None = None, quoted: int | None = None
) -> Card:
    """It is never anyone's free droid."""
    return acquire_craft(scene, _find_craft(craft), name, owner, quoted)


def acquire_craft(
    scene: Scene, craft: Craft, name: str, owner: Member | None, quoted: int | None = None
) -> Card:
    is_gift = owner is not None and (scene.is_gm or owner.user_id != scene.me.user_id)
    if is_gift:
        check_access(scene, Access.GM)
    price = 0 if is_gift else _price(scene, craft)
    check_funds(scene.me, price)
    if not name:
        field = Input(name="name", label="Name", length=MAX_NAME, required=True)
        return form_card(f"Name your {craft.name}", add_craft(craft.name, owner=owner), field)
    name = read_name(name, "a vessel")
    if any(name_key(it.name) == name_key(name) for it in scene.all(Vessel)):
        raise Refusal(f"There is already a vessel called {name}. Pick another name.")
    if owner and is_gift:
        return _welcome(scene, craft, name, scene.members.join(owner), "a gift from the GM")
    if quoted != price:
        card = private(
            f"Buy the {craft.name} for {credits(price)}?",
            f"It is a vessel, and would be called {name}.",
            f"Each jump after its first takes {credits(craft.refuel)} of fuel."
            if craft.refuel
            else "",
            f"It is worn out after {craft.most_jumps} jumps." if craft.most_jumps else "",
            balance_line(scene, price),
            buttons=[confirm("Buy", add_craft(craft.name, name, quoted=price))],
        )
        return card if quoted is None else shown_again(card)
    if restricted(craft.availability):
        require(scene, Consent(text=f"{scene.me} asks to pay {credits(price)} for {craft.name}"))
    charge(scene, price)
    return _welcome(scene, craft, name, scene.me, f"bought for {credits(price)}")


def buy_button(scene: Scene, craft: Craft) -> list[Button]:
    """None if it would be refused."""
    try:
        price = _price(scene, craft)
    except Refusal:
        return []
    return [link("Buy one", add_craft(craft.name))] if can_afford(scene, price) else []


@action("send_craft", Access.PLAY)
def send_craft(
    scene: Scene, vessel: str, destination: str = "", time: str = "", quoted: int = 0
) -> Card:
    found = scene.get(Vessel, vessel)
    if found is None:
        raise Refusal("That vessel is no longer here.")
    return launch(scene, found, destination, time, quoted)


def launch(scene: Scene, vessel: Vessel, destination: str, time: str, quoted: int = 0) -> Card:
    craft = _find_craft(vessel.craft)
    _check_ready(scene, vessel, craft)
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
            Input(name="time", label="How long it takes", text=time, required=True, example="2d"),
        )
    journey = Journey(
        destination=read_name(destination, "a place"),
        departed=scene.now,
        arrives=scene.now + read_duration(time),
    )
    # It comes with fuel for one jump. A GM who sends a player's craft pays nothing.
    fuel = craft.refuel if vessel.trips and vessel.pilot == scene.me.id else 0
    check_funds(scene.me, fuel)
    if fuel and quoted != fuel:
        return private(
            f"Refuel {vessel.name} for {credits(fuel)}?",
            f"It then leaves for {journey.destination}.",
            balance_line(scene, fuel),
            buttons=[confirm("Refuel and send", send_craft(vessel.id, destination, time, fuel))],
        )
    if fuel:
        charge(scene, fuel)
    vessel = scene.put(replace(vessel, journey=journey, trips=vessel.trips + 1))
    return public(
        f"{vessel.name} sets off for {journey.destination}",
        f"It arrives {campaign_time(scene, journey.arrives)}.",
        small(
            fuel and f"Refuelled for {credits(fuel)}",
            craft.most_jumps and f"Jump {vessel.trips} of its {craft.most_jumps}",
        ),
    )


def check_berth(scene: Scene, vessel: Vessel, droid: Droid) -> None:
    """A pod is built around one model. The GM can squeeze another in."""
    craft = _find_craft(vessel.craft)
    if not craft.carries:
        raise Refusal(f"{vessel.name} has no room for a droid.")
    if droid.model != craft.carries and not scene.is_gm:
        raise Refusal(f"{vessel.name} is built for the {craft.carries}. The GM can fit another.")
    if other := next((it for it in _aboard(scene, vessel) if it.id != droid.id), None):
        raise Refusal(f"{vessel.name} holds one droid, and {other.name} is in it.")


def find_craft_named(scene: Scene, typed: str) -> Vessel | None:
    """For an option that also takes a droid or a player. Theirs is a name that fits both alike."""
    own = [it for it in scene.all(Vessel) if it.craft]
    if by_id := next((it for it in own if it.id == typed), None):
        return scene.involve(by_id)
    named: list[Named[Actor | Vessel]] = [((it.name,), it) for it in own]
    others = [((name,), it) for it in known_actors(scene) for name in names_for(scene, it)]
    found = [it for _, it in matches(typed, [*named, *others])] if own and typed.strip() else []
    if not found or any(isinstance(it, Actor) for it in found) or scene.get(Actor, typed):
        return None
    return scene.involve(pick(typed, [((it.name,), it) for it in own], "craft"))


def crafts_of(scene: Scene, owner: Actor) -> list[Vessel]:
    return [it for it in scene.linked(Vessel, "pilot", owner) if it.craft]


def check_craft_owner(scene: Scene, vessel: Vessel) -> Vessel:
    if not (scene.is_gm or vessel.pilot == scene.me.id):
        owner = scene.get(Character, vessel.pilot)
        raise Refusal(f"{vessel.name} belongs to {owner}. Only they or the GM can do that.")
    return vessel


def craft_state(vessel: Vessel) -> str:
    """What a buyer would want to know."""
    most = _find_craft(vessel.craft).most_jumps
    return joined(
        vessel.craft,
        most and f"{max(0, most - vessel.trips)} of {most} jumps left",
        vessel.journey and f"on its way to {vessel.journey.destination}",
    )


def sell_craft(scene: Scene, vessel: Vessel, price: int, button: str = "Approve") -> Card:
    """To someone in the story. It leaves the campaign's list."""
    if scene.involve(vessel).journey:
        raise Refusal(f"{vessel.name} is under way. Sell it once it arrives.")
    require_sale(scene, vessel.name, price, _find_craft(vessel.craft).price or 0, button)
    places.strike_off(scene, vessel)
    return pay_for_sale(scene, vessel.name, price)


def can_be_sent(scene: Scene, vessel: Vessel) -> bool:
    try:
        _check_ready(scene, vessel, _find_craft(vessel.craft))
    except Refusal:
        return False
    return True


def _check_ready(scene: Scene, vessel: Vessel, craft: Craft) -> None:
    if not (scene.is_gm or vessel.pilot == scene.me.id):
        owner = scene.get(Character, vessel.pilot)
        raise Refusal(f"{vessel.name} takes orders only from {owner} or the GM.")
    if vessel.journey:
        raise Refusal(f"{vessel.name} is under way. Wait until it arrives.")
    if craft.most_jumps and vessel.trips >= craft.most_jumps:
        raise Refusal(f"{vessel.name}'s hyperdrive is worn out. /field scrap strikes it off.")
    if craft.flown_by_passenger and not any(it.on for it in _aboard(scene, vessel)):
        raise Refusal(
            f"{vessel.name}'s brain is the droid that it carries. "
            f"/field board puts a {craft.carries} in, which has to be on."
        )


def _aboard(scene: Scene, vessel: Vessel) -> list[Droid]:
    return scene.linked(Droid, "aboard", vessel)


def _find_craft(name: str) -> Craft:
    return pick(name, [((it.name,), it) for it in crafts()], "craft")


def _price(scene: Scene, craft: Craft) -> int:
    if craft.price is None:
        raise Refusal(
            f"The {craft.name} isn't for sale. The GM can give one, with /droid add and an owner."
        )
    return market_price(scene, craft.name, craft.availability, craft.price)


def _welcome(scene: Scene, craft: Craft, name: str, owner: Character, how: str) -> Card:
    vessel = Vessel(
        id=scene.randomness.new_id(),
        name=name,
        skill=VesselClass.TRANSPORT,
        pilot=owner.id,
        at_controls=False,
        place=places.whereabouts(scene, owner).name,
        craft=craft.name,
    )
    scene.put(vessel)
    return public(
        f"{owner} now owns {name}",
        f"{craft.name}, {how}",
        f"{command('field board')} puts one {craft.carries} in it." if craft.carries else "",
        f"{command('field vessel')} sends it at any time.",
        tone=Tone.GOOD,
        buttons=[] if craft.flown_by_passenger else [link("Send it", send_craft(vessel.id))],
    )
