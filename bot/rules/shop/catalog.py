"""Finding a ware by name, pricing it, and putting it in a droid."""

import re
from contextlib import suppress
from typing import Any

from cachetools import LRUCache, cached

from bot.rules.actors.droid import Droid
from bot.rules.book import Book
from bot.rules.gear.item import Item, Order, WareKind
from bot.rules.names import pick
from bot.rules.refusal import Refusal
from bot.rules.shop import hardware, modules, software, supplies
from bot.rules.shop.ware import Listing, Ware
from bot.rules.values import replace
from bot.rules.wording import listed

WARES: dict[WareKind, Ware] = {
    ware.kind: ware
    for ware in (
        supplies.RestrainingBolt(),
        software.SkillWare(),
        software.TraitWare(),
        software.Database(),
        software.PersonalityMatrix(),
        hardware.Drives(),
        hardware.Sensors(),
        hardware.Attachments(),
        hardware.Upgrades(),
        hardware.Gear(),
        modules.Module(),
        modules.SwappableSkill(),
        supplies.OilBath(),
        supplies.Ammunition(),
        supplies.Permit(),
    )
}


_AMOUNT = r"\+?(?P<dice>[0-9]{1,3})\s?(?:d6?|dice|die)(?:\+(?P<extra>[12]))?"
_AMOUNT += r"|\+?(?P<pips>[0-9]{1,3}) pips?|,? ?move:? ?(?P<move>[0-9]{1,3})"
_AMOUNT_IN_NAME = re.compile(
    rf"(?:^|\s|(?=[+,]))(?:{_AMOUNT})(?: of\b| in\b)?(?!\S)", re.IGNORECASE
)


@cached(LRUCache(16), key=lambda book: repr(book.house_rules))
def listings(book: Book) -> tuple[Listing, ...]:
    """Every purchase looks through these, and only house rules change them."""
    fittings = (listing for ware in WARES.values() for listing in ware.listings(book))
    return (*supplies.possessions(book), *fittings)


def find_listing(book: Book, typed: str) -> Listing:
    name = book.skill_name(typed)
    if exact := next((listing for listing in listings(book) if listing.name == name), None):
        return exact
    choices = [((listing.name, *listing.aliases), listing) for listing in listings(book)]
    return pick(name, choices, "item", "/datalog lists the catalog.")


def read_order(book: Book, order: Order) -> tuple[Listing, Order]:
    """The order under its listing's name. An amount may be typed in the name: sensors 2d."""
    amount = _AMOUNT_IN_NAME.search(order.item)
    if amount and not any(it.name == order.item.lower() for it in listings(book)):
        given = {
            "dice": amount["dice"],
            "pips": amount["pips"] or amount["extra"],
            "move": amount["move"],
        }
        for option, typed in given.items():
            if typed and getattr(order, option) not in (None, int(typed)):
                raise Refusal(f"That gives the {option} twice, and they differ. Give one.")
        name = f"{order.item[: amount.start()]} {order.item[amount.end() :]}".strip()
        amounts: dict[str, Any] = {option: int(typed) for option, typed in given.items() if typed}
        order = replace(order, item=name or order.item, **amounts)
    listing = find_listing(book, order.item)
    return listing, replace(order, item=listing.name)


def lacks_targets(order: Order) -> bool:
    return order.item == hardware.SEARCH_SENSOR and not order.targets


def check_options(listing: Listing, order: Order) -> None:
    """An option that means nothing for an item is refused, never dropped."""
    ware = WARES.get(listing.kind)
    read = ware.options if ware else ()
    given = ("dice", "pips", "move", "targets", "option")
    unread = [name for name in given if getattr(order, name) not in (None, "") and name not in read]
    if unread:
        instead = f"It takes {listed(read)}." if read else "Leave that out."
        raise Refusal(f"“{listing.name}” takes no {listed(unread, 'or')}. {instead}")


def price_order(book: Book, listing: Listing, order: Order, droid: Droid) -> Item:
    check_options(listing, order)
    if listing.kind not in WARES:
        raise Refusal(f"A {listing.name} isn't part of a droid. /buy it for your character.")
    return WARES[listing.kind].price(book, listing, order, droid)


def with_item(book: Book, droid: Droid, item: Item) -> Droid:
    """The droid with the item in it. Whatever goes in during construction adds to its value."""
    droid = WARES[item.kind].apply(book, droid, item)
    return replace(droid, price=droid.price + item.price) if droid.under_construction else droid


def after_bench(book: Book, droid: Droid) -> Droid:
    """The droid once the work on its bench is done, which new work has to fit beside."""
    for work in droid.bench:
        with suppress(Refusal):  # that job is dropped when its time comes
            droid = with_item(book, droid, work.item) if isinstance(work.item, Item) else droid
    return droid
