"""/install: rolling in something already bought."""

from dataclasses import replace

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.lookup import find_droid
from bot.game.money import balance_line, charge, check_quote
from bot.game.shop import fitting
from bot.game.shop.fitting import Fitting, item_label
from bot.game.shop.hands import Hands, fee, find_hands, require_worker
from bot.game.shop.market import house_note
from bot.model.calls import Call
from bot.model.cards import Button, Card, Tone, confirm, private
from bot.model.text import credits
from bot.rules.droid import Droid
from bot.rules.item import Item, WareKind
from bot.rules.names import candidates, pick
from bot.rules.refusal import Refusal, within


@action(Access.PLAY)
def install(
    scene: Scene,
    item: str = "",
    droid: str = "",
    by: str = "",
    cards: int | None = None,
    quoted: int | None = None,
) -> Card:
    stack = _from_inventory(scene, item, find_droid(scene, droid))
    found = fitting.customer(scene, droid, stack.kind)
    count = stack.count if cards is None else within("The cards", cards, 1, stack.count)
    taken, hands = replace(stack, count=count), find_hands(scene, by, found)
    planned = fitting.plan_for(scene, found, taken, hands)
    price = fee(scene, hands, taken.price) if planned else 0
    if price and quoted is None:
        return private(
            f"Quote: installing {item_label(taken)} in {found.name}",
            f"{credits(price)} for the technician",
            *fitting.plan_lines(scene, taken, hands, planned),
            balance_line(scene, price),
            house_note(scene),
            buttons=[confirm("Install", install(stack.name, found.id, hands.by, count, price))],
        )
    check_quote(price, quoted or 0)
    if planned:
        require_worker(scene, hands, job_text(taken, found))
    fitting.require_leave(scene, found, taken)
    charge(scene, price)
    inventory = list(scene.me.inventory)
    inventory.remove(stack)
    rest = [replace(stack, count=stack.count - count)] if count < stack.count else []
    scene.put(replace(scene.me, inventory=(*inventory, *rest)))
    done = fitting.fit(scene, found, taken, hands, planned)
    verb = {count: "installs", 0: "fails to install"}.get(done.installed, "partly installs")
    title = f"{hands.name if planned else scene.me} {verb} {item_label(taken)} in {found.name}"
    paid = f"{credits(price)} for the technician" if price else ""
    return result_card(
        scene, title, paid, done, found, taken, hands, _requote(taken, done, found, hands)
    )


def job_text(item: Item, droid: Droid) -> str:
    return f"install {item_label(item)} in {droid.name}"


def result_card(
    scene: Scene,
    title: str,
    paid: str,
    done: Fitting,
    droid: Droid,
    item: Item,
    hands: Hands,
    buttons: list[Button],
) -> Card:
    if not (done.installed or done.lost):
        buttons = [confirm("Retry", install(item.name, droid.id, hands.by))]
    tone = Tone.GOOD if done.installed == item.count else Tone.PLAIN if done.installed else Tone.BAD
    return Card(title=title, lines=(paid, *done.lines), tone=tone, buttons=buttons)


def installable(scene: Scene) -> list[Item]:
    return [item for item in scene.me.inventory if item.kind is not WareKind.POSSESSION]


def _from_inventory(scene: Scene, typed: str, droid: Droid) -> Item:
    # Of several with one name, take cards of the droid's degree, then the part that failed least.
    ranked = sorted(
        installable(scene),
        key=lambda item: (item.degree in (None, droid.sheet.degree), -item.failures, item.count),
    )
    items = {item.name: item for item in ranked}
    if not items:
        raise Refusal("You have nothing waiting to be installed. /buy something first.")
    if typed:
        choices = [
            ((name, item.skill.name) if item.skill else (name,), item)
            for name, item in items.items()
        ]
        return pick(typed, choices, "item of yours")
    if len(items) > 1:
        raise Refusal(f"Which item: {candidates(items)}? Name it with the item option.")
    return ranked[-1]


def _requote(item: Item, done: Fitting, droid: Droid, hands: Hands) -> list[Button]:
    """A new quote for the cards that were lost."""
    if not (done.lost and item.degree):
        return []
    amount = {"dice" if item.kind is WareKind.SKILLWARE else "pips": done.lost}
    arguments = {"item": item.name, "droid": droid.id, "by": hands.by} | amount
    return [Button(label="Retry with a new card", call=Call(action="quote", arguments=arguments))]
