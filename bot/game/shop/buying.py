"""/buy and /install: a private quote, then the purchase and the roll."""

from bot.engine.actions import Access, action
from bot.engine.consent import Consent, open_request, require
from bot.engine.scene import Scene
from bot.game.common.lookup import find_droid
from bot.game.common.market import approval_note, house_rules_note
from bot.game.common.money import balance_line, charge, check_funds, check_quote
from bot.game.common.workers import Worker, find_worker, job_offer, require_worker, technician_fee
from bot.game.shop import fitting
from bot.game.shop.deals import Deal, make_deal, price_line
from bot.game.shop.fitting import Fitting, item_label
from bot.game.shop.inventory import add_to_inventory, find_in_inventory
from bot.game.views.sheet import part_line
from bot.model.cards import Button, Card, Tone, confirm, private, public
from bot.model.text import credits
from bot.rules.droid import Droid
from bot.rules.item import Item, Order, WareKind
from bot.rules.refusal import check_range
from bot.rules.shop import catalog
from bot.rules.shop.software import SecondDatabase
from bot.rules.values import replace


@action("quote", Access.PLAY, is_screen=True)
def quote(
    scene: Scene,
    item: str,
    dice: int | None = None,
    move: int | None = None,
    targets: str = "",
    droid: str = "",
    by: str = "",
    pips: int | None = None,
    option: str = "",
) -> Card:
    order = Order(item=item, dice=dice, pips=pips, move=move, targets=targets, option=option)
    try:
        return _quote_card(scene, make_deal(scene, order, droid, by))
    except SecondDatabase as refused:
        again = quote(item, dice, droid=droid, by=by, option="replace")
        card = private("", str(refused), buttons=[Button(label="Replace it", call=again)])
        return replace(card, tone=Tone.BAD)


@action("buy", Access.PLAY, shown_by=quote)
def buy(scene: Scene, order: Order, droid: str, by: str, installed: bool, quoted: int) -> Card:
    deal = make_deal(scene, order, droid, by)
    item, price = deal.item, deal.price(installed)
    if price != quoted and not scene.terms.granted:
        fresh = _quote_card(scene, deal)
        return replace(fresh, lines=("The price has changed, so nothing was bought.", *fresh.lines))
    check_quote(price, quoted)
    check_funds(scene.me, price)
    bought = f"{item_label(item)}{f' for {deal.droid.name}' if deal.droid else ''}"
    if item.restricted:
        terms = f"It is rated {item.availability}, and costs {credits(price)}."
        require(scene, Consent(text=f"{scene.me} asks to buy {bought}\n{terms}"))
    if installed and deal.droid:
        fitting.require_consent_to_fit(scene, deal.droid, item)
    charge(scene, price)
    title, paid = f"{scene.me} buys {bought}", price_line(deal, installed)
    if not (installed and deal.droid and deal.worker):
        add_to_inventory(scene, item)
        return public(title, paid, "/install rolls it in." if deal.droid else "")
    if deal.plan and (offer := job_offer(scene, deal.worker, job_text(item, deal.droid))):
        add_to_inventory(scene, item)
        job = install(item.name, deal.droid.id, deal.worker.by, item.count)
        asked = open_request(scene, job, offer)
        return replace(asked, title=title, lines=(paid, asked.title, *asked.lines))
    done = fitting.fit_item(scene, deal.droid, item, deal.worker, deal.plan)
    return result_card(
        scene, title, paid, done, deal.droid, item, deal.worker, _again(scene, deal, done.lost)
    )


def _quote_card(scene: Scene, deal: Deal) -> Card:
    item, droid = deal.item, deal.droid
    installs = droid is not None and not catalog.WARES[item.kind].service
    buttons = [_buy_button("Buy and install" if installs else "Buy", deal, droid is not None)]
    if installs:
        buttons.append(replace(_buy_button("Buy only", deal, False), tone=Tone.PLAIN))
    return private(
        f"Quote: {item_label(item)}{f' for {droid.name}' if droid else ''}",
        price_line(deal, True),
        part_line(item.part) if item.part else "",
        *(
            fitting.plan_lines(scene, item, deal.worker, deal.plan)
            if installs and deal.worker
            else ()
        ),
        approval_note(scene, item.availability),
        "The job waits until they take it."
        if deal.plan and deal.worker and deal.worker.agreement
        else "",
        balance_line(scene, deal.price(True)),
        house_rules_note(scene),
        buttons=buttons,
    )


def _buy_button(label: str, deal: Deal, installed: bool) -> Button:
    droid, by = deal.droid.id if deal.droid else "", deal.worker.by if deal.worker else ""
    return confirm(label, buy(deal.order, droid, by, installed, deal.price(installed)))


def _again(scene: Scene, deal: Deal, lost: int) -> list[Button]:
    """A button that buys what was lost once more. Its label is the quote."""
    if not (lost and deal.worker):
        return []
    order, item = deal.order, replace(deal.item, count=lost)
    if item.kind is WareKind.SKILLWARE:
        order = replace(order, dice=lost)
    elif item.kind is WareKind.TRAITWARE:
        order = replace(order, dice=None, pips=lost)
    again = replace(
        deal, order=order, item=item, fee=technician_fee(scene, deal.worker, item.price)
    )
    return [_buy_button(f"Retry for {credits(again.price(True))}", again, True)]


@action("install", Access.PLAY)
def install(
    scene: Scene,
    item: str = "",
    droid: str = "",
    by: str = "",
    cards: int | None = None,
    quoted: int | None = None,
) -> Card:
    stack = find_in_inventory(scene, item, find_droid(scene, droid))
    found = fitting.find_customer(scene, droid, stack.kind)
    count = stack.count if cards is None else check_range("The cards", cards, 1, stack.count)
    taken, worker = replace(stack, count=count), find_worker(scene, by, found)
    planned = fitting.plan_for(scene, found, taken, worker)
    price = technician_fee(scene, worker, taken.price) if planned else 0
    if price and quoted is None:
        return private(
            f"Quote: installing {item_label(taken)} in {found.name}",
            f"{credits(price)} for the technician",
            *fitting.plan_lines(scene, taken, worker, planned),
            balance_line(scene, price),
            house_rules_note(scene),
            buttons=[confirm("Install", install(stack.name, found.id, worker.by, count, price))],
        )
    check_quote(price, quoted or 0)
    if planned:
        require_worker(scene, worker, job_text(taken, found))
    fitting.require_consent_to_fit(scene, found, taken)
    charge(scene, price)
    inventory = list(scene.me.inventory)
    inventory.remove(stack)
    rest = [replace(stack, count=stack.count - count)] if count < stack.count else []
    scene.put(replace(scene.me, inventory=(*inventory, *rest)))
    done = fitting.fit_item(scene, found, taken, worker, planned)
    verb = {count: "installs", 0: "fails to install"}.get(done.installed, "partly installs")
    title = f"{worker.name if planned else scene.me} {verb} {item_label(taken)} in {found.name}"
    paid = f"{credits(price)} for the technician" if price else ""
    return result_card(
        scene, title, paid, done, found, taken, worker, _requote(taken, done, found, worker)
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
    worker: Worker,
    buttons: list[Button],
) -> Card:
    if not (done.installed or done.lost):
        buttons = [confirm("Retry", install(item.name, droid.id, worker.by))]
    tone = Tone.GOOD if done.installed == item.count else Tone.PLAIN if done.installed else Tone.BAD
    return Card(title=title, lines=(paid, *done.lines), tone=tone, buttons=buttons)


def _requote(item: Item, done: Fitting, droid: Droid, worker: Worker) -> list[Button]:
    """A new quote for the cards that were lost."""
    if not (done.lost and item.degree):
        return []
    dice, pips = (done.lost, None) if item.kind is WareKind.SKILLWARE else (None, done.lost)
    again = quote(item.name, dice=dice, pips=pips, droid=droid.id, by=worker.by)
    return [Button(label="Retry with a new card", call=again)]
