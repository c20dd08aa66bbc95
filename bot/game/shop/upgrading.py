"""Upgrade: the catalog by menu, showing only what the droid can take."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.shop.buying import install, quote
from bot.game.shop.deals import change, find_customer, item_label, price_item
from bot.game.shop.inventory import installable
from bot.game.shop.shelves import OTHER_SHELVES, SKILL_SHELVES, purpose, shelf_menus, shelves
from bot.game.views.navigation import back_to
from bot.game.views.paging import page_buttons, page_of, page_title
from bot.game.views.sheet import part_figures
from bot.model.cards import MOST_OPTIONS, Button, Card, Menu, link, private
from bot.model.text import credits, joined, small
from bot.rules.actors.droid import Droid
from bot.rules.gear.item import Item, Order, WareKind
from bot.rules.names import pick_word
from bot.rules.refusal import Refusal
from bot.rules.shop.catalog import find_listing, with_item
from bot.rules.shop.ware import Listing, NeedsOption


@action("show_upgrades", Access.PLAY, is_screen=True)
def show_upgrades(ctx: Context, droid: str = "", shelf: str = "", page: int = 1) -> Card:
    found = find_customer(ctx, droid)
    if shelf:
        return _shelf_card(ctx, found, pick_word(shelf, shelves(ctx.book), "shelf"), page)
    owned = {item.name: item for item in installable(ctx) if _takes(ctx, found, item)}
    waiting = [link(item_label(it), install(name, found.id)) for name, it in owned.items()]
    menus = shelf_menus(
        ctx.book,
        lambda listing: offer_line(ctx, found, listing),
        lambda name: show_upgrades(found.id, name),
        "Teach it a skill",
    )
    return private(
        f"Upgrade {found.name}",
        "You see the price and the odds before anything is spent."
        if ctx.campaign.market.open
        else "The shop is closed. Ask the GM.",
        small(f"You have {credits(ctx.me.credits)}"),
        menus=[
            Menu(hint="Install what you have bought", options=waiting),
            *menus,
            Menu(hint="Improve a fitted part", options=_part_upgrades(ctx, found)),
        ],
    )


def _part_upgrades(ctx: Context, droid: Droid) -> list[Button]:
    book, offers = ctx.book, []
    for name in dict.fromkeys(part.catalog for part in droid.gear):
        equipment = book.printed.equipment.get(name)
        for upgrade in equipment.upgrades if equipment else ():
            if about := offer_line(ctx, droid, find_listing(book, name), upgrade.name):
                call = quote(
                    name, droid=droid.id, option=upgrade.name, back=show_upgrades(droid.id)
                )
                offers.append(link(f"{name}: {upgrade.name}", call, about))
    return offers


def _shelf_card(ctx: Context, droid: Droid, shelf: str, page: int) -> Card:
    offers = [
        (it, about) for it in shelves(ctx.book)[shelf] if (about := offer_line(ctx, droid, it))
    ]
    shown, page, pages = page_of(offers, page, MOST_OPTIONS)
    here = show_upgrades(droid.id, shelf, page)
    options = [
        link(it.name, quote(it.name, droid=droid.id, back=here), about) for it, about in shown
    ]
    skills = shelf in SKILL_SHELVES
    return private(
        page_title(f"{shelf}{' SkillWare' * skills} for {droid.name}", page, pages),
        (OTHER_SHELVES.get(shelf) or purpose(shown[0][0]))
        if shown
        else "Nothing here fits it now.",
        small(f"You have {credits(ctx.me.credits)}"),
        menus=[Menu(hint="Choose a skill" if skills else "Choose one", options=options)],
        buttons=[
            *page_buttons(page, page < pages, lambda to: show_upgrades(droid.id, shelf, to)),
            back_to(show_upgrades(droid.id)),
        ],
    )


def offer_line(ctx: Context, droid: Droid, listing: Listing, option: str = "") -> str:
    """What the least of it does and costs. Blank if the droid can't have it."""
    try:
        order = Order(item=listing.name, option=option or _option(listing))
        item = price_item(ctx, listing, order, droid)
        finished = droid if item.kind is WareKind.POSSESSION else with_item(ctx.book, droid, item)
    except NeedsOption:
        return listing.about if ctx.campaign.market.open else ""
    except Refusal:
        return ""
    effect = (
        part_figures(item.part) or item.part.note if item.part else change(droid, finished, item)
    )
    notes = " ".join(it.note for it in item.upgrades)
    return joined(credits(item.price), effect or notes or purpose(listing))


def _option(listing: Listing) -> str:
    """A second database is offered, and its quote asks about replacing the first."""
    return "replace" if listing.kind is WareKind.DATABASE else ""


def _takes(ctx: Context, droid: Droid, item: Item) -> bool:
    try:
        with_item(ctx.book, droid, item)
    except Refusal:
        return False
    return True
