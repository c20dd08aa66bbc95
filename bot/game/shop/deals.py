"""What a purchase comes to: the item, who installs it, and the price."""

from dataclasses import dataclass

from bot.engine.scene import Scene
from bot.game.common.market import at_market_price
from bot.game.common.workers import Worker, find_worker, technician_fee
from bot.game.shop import fitting
from bot.model.text import credits, joined
from bot.rules.droid import Droid
from bot.rules.item import Item, Order, WareKind
from bot.rules.shop import catalog, supplies
from bot.rules.shop.install import Plan
from bot.rules.values import replace


@dataclass(frozen=True)
class Deal:
    order: Order
    item: Item
    droid: Droid | None = None  # None for what a character keeps
    worker: Worker | None = None
    plan: Plan | None = None
    fee: int = 0

    def price(self, installed: bool) -> int:
        return self.item.price + (self.fee if installed else 0)


def make_deal(scene: Scene, order: Order, droid: str, by: str) -> Deal:
    listing = catalog.find_listing(scene.book, order.item)
    order = replace(order, item=listing.name)
    if listing.kind is WareKind.POSSESSION:
        catalog.check_options(listing, order)
        return Deal(order, at_market_price(scene, supplies.at_fixed_price(scene.book, listing)))
    found = fitting.find_customer(scene, droid, listing.kind)
    item = catalog.price_order(scene.book, listing, order, found)
    free = item.from_scratch or catalog.WARES[item.kind].free_with(found, scene.me.inventory)
    item = replace(item, each=0) if free else at_market_price(scene, item)
    worker = find_worker(scene, by, found)
    planned = fitting.plan_for(scene, found, item, worker)
    return Deal(
        order,
        item,
        found,
        worker,
        planned,
        technician_fee(scene, worker, item.price) if planned else 0,
    )


def price_line(deal: Deal, installed: bool) -> str:
    item, hired = deal.item, deal.fee if installed else 0
    parts = (
        item.count > 1 and f"{item.count} × {item.each:,}",
        hired and f"{hired:,} of it for the technician",
    )
    return joined(credits(deal.price(installed)), *parts)
