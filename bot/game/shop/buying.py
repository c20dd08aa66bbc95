"""/buy: a private quote, and the purchase that its buttons make."""

from dataclasses import dataclass, replace

from bot.engine.actions import Access, action
from bot.engine.consent import Consent, open_request, require
from bot.engine.scene import Scene
from bot.game.money import balance_line, charge, check_funds, check_quote
from bot.game.shop import fitting
from bot.game.shop.fitting import item_label
from bot.game.shop.hands import Hands, fee, find_hands, job_offer
from bot.game.shop.installing import install, job_text, result_card
from bot.game.shop.market import approval_note, house_note, on_sale
from bot.game.views.sheet import part_line
from bot.model.cards import Button, Card, Tone, confirm, private, public
from bot.model.text import credits, joined
from bot.rules.droid import Droid
from bot.rules.item import Item, Order, WareKind
from bot.rules.shop import catalog, supplies
from bot.rules.shop.install import Plan
from bot.rules.shop.software import SecondDatabase


@dataclass(frozen=True)
class Deal:
    order: Order
    item: Item
    droid: Droid | None = None  # None for what a character keeps
    hands: Hands | None = None
    plan: Plan | None = None
    fee: int = 0

    def price(self, installed: bool) -> int:
        return self.item.price + (self.fee if installed else 0)


@action(Access.PLAY, shows=True)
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
        return _quote_card(scene, _deal(scene, order, droid, by))
    except SecondDatabase as refused:
        again = quote(item, dice, droid=droid, by=by, option="replace")
        card = private("", str(refused), buttons=[Button(label="Replace it", call=again)])
        return replace(card, tone=Tone.BAD)


@action(Access.PLAY, screen=quote)
def buy(scene: Scene, order: Order, droid: str, by: str, installed: bool, quoted: int) -> Card:
    deal = _deal(scene, order, droid, by)
    item, price = deal.item, deal.price(installed)
    if price != quoted and not scene.granted:
        fresh = _quote_card(scene, deal)
        return replace(fresh, lines=("The price has changed, so nothing was bought.", *fresh.lines))
    check_quote(price, quoted)
    check_funds(scene.me, price)
    bought = f"{item_label(item)}{f' for {deal.droid.name}' if deal.droid else ''}"
    if item.restricted:
        terms = f"It is rated {item.availability}, and costs {credits(price)}."
        require(scene, Consent(text=f"{scene.me} asks to buy {bought}\n{terms}"))
    if installed and deal.droid:
        fitting.require_leave(scene, deal.droid, item)
    charge(scene, price)
    title, paid = f"{scene.me} buys {bought}", _paid(deal, installed)
    if not (installed and deal.droid and deal.hands):
        fitting.stow(scene, item)
        return public(title, paid, "/install rolls it in." if deal.droid else "")
    if deal.plan and (offer := job_offer(scene, deal.hands, job_text(item, deal.droid))):
        fitting.stow(scene, item)
        job = install(item.name, deal.droid.id, deal.hands.by, item.count)
        asked = open_request(scene, job, offer)
        return replace(asked, title=title, lines=(paid, asked.title, *asked.lines))
    done = fitting.fit(scene, deal.droid, item, deal.hands, deal.plan)
    return result_card(
        scene, title, paid, done, deal.droid, item, deal.hands, _again(scene, deal, done.lost)
    )


def _deal(scene: Scene, order: Order, droid: str, by: str) -> Deal:
    listing = catalog.find_listing(scene.book, order.item)
    order = replace(order, item=listing.name)
    if listing.kind is WareKind.POSSESSION:
        catalog.check_options(listing, order)
        return Deal(order, on_sale(scene, supplies.at_fixed_price(scene.book, listing)))
    found = fitting.customer(scene, droid, listing.kind)
    item = catalog.priced(scene.book, listing, order, found)
    free = item.from_scratch or catalog.WARES[item.kind].free_with(found, scene.me.inventory)
    item = replace(item, each=0) if free else on_sale(scene, item)
    hands = find_hands(scene, by, found)
    planned = fitting.plan_for(scene, found, item, hands)
    return Deal(order, item, found, hands, planned, fee(scene, hands, item.price) if planned else 0)


def _quote_card(scene: Scene, deal: Deal) -> Card:
    item, droid = deal.item, deal.droid
    installs = droid is not None and not catalog.WARES[item.kind].service
    buttons = [_buy_button("Buy and install" if installs else "Buy", deal, droid is not None)]
    if installs:
        buttons.append(replace(_buy_button("Buy only", deal, False), tone=Tone.PLAIN))
    return private(
        f"Quote: {item_label(item)}{f' for {droid.name}' if droid else ''}",
        _paid(deal, True),
        part_line(item.part) if item.part else "",
        *(
            fitting.plan_lines(scene, item, deal.hands, deal.plan)
            if installs and deal.hands
            else ()
        ),
        approval_note(scene, item.availability),
        "The job waits until they take it."
        if deal.plan and deal.hands and deal.hands.agreement
        else "",
        balance_line(scene, deal.price(True)),
        house_note(scene),
        buttons=buttons,
    )


def _buy_button(label: str, deal: Deal, installed: bool) -> Button:
    droid, by = deal.droid.id if deal.droid else "", deal.hands.by if deal.hands else ""
    return confirm(label, buy(deal.order, droid, by, installed, deal.price(installed)))


def _paid(deal: Deal, installed: bool) -> str:
    item, hired = deal.item, deal.fee if installed else 0
    parts = (
        item.count > 1 and f"{item.count} × {item.each:,}",
        hired and f"{hired:,} of it for the technician",
    )
    return joined(credits(deal.price(installed)), *parts)


def _again(scene: Scene, deal: Deal, lost: int) -> list[Button]:
    """A button that buys what was lost once more. Its label is the quote."""
    if not (lost and deal.hands):
        return []
    order, item = deal.order, replace(deal.item, count=lost)
    if item.kind is WareKind.SKILLWARE:
        order = replace(order, dice=lost)
    elif item.kind is WareKind.TRAITWARE:
        order = replace(order, dice=None, pips=lost)
    again = replace(deal, order=order, item=item, fee=fee(scene, deal.hands, item.price))
    return [_buy_button(f"Retry for {credits(again.price(True))}", again, True)]
