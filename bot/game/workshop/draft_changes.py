"""What can be put on a draft or taken off it, and the forms that ask."""

from contextlib import suppress

from bot.engine.context import Context
from bot.game.lookup.actors import find_skill
from bot.game.market import at_market_price
from bot.game.shop.shelves import purpose
from bot.game.views.sheet import part_figures
from bot.game.workers import Worker
from bot.game.workshop.blueprints import blueprint_of, builder_of, next_missing_option
from bot.model.cards import Choice, Input
from bot.model.text import credits, joined
from bot.rules.actors.droid import Droid
from bot.rules.dice.pips import DIE, show_code
from bot.rules.gear.item import Order, WareKind
from bot.rules.names import MAX_NAME, Named
from bot.rules.refusal import Refusal, check_range
from bot.rules.rolls.pools import droid_skill
from bot.rules.sheet import DEGREES
from bot.rules.shop.build import Draft, Mode
from bot.rules.shop.catalog import WARES, find_listing, price_order, read_order, with_item
from bot.rules.shop.ware import Listing, NeedsOption
from bot.rules.values import replace

MOST_DICE = 5
_KINDS = ("medical and science", "technical", "social", "security", "labour")
_OWNED = {
    Mode.CREDITS: ("Buy a chassis", "Its attributes come ready, and parts are rolled in"),
    Mode.SCRATCH: ("From scratch", "Every pip is rolled in too. It needs the GM's yes"),
}
_PLAYED = {
    Mode.DICE: ("25D from nothing", "Spread dice over attributes and skills"),
    Mode.STOCK: ("From a stock model", "Add dice to one from the Datalog"),
    Mode.BUDGET: ("On a budget", "Spend a set sum, with no rolls"),
}


def basics_inputs(draft: Draft, *, playing: bool) -> list[Input]:
    modes = _PLAYED if playing else _OWNED
    kinds = [
        Choice(label=f"{DEGREES[at]} degree", value=str(at + 1), about=it)
        for at, it in enumerate(_KINDS)
    ]
    ways = [Choice(label=label, value=mode, about=about) for mode, (label, about) in modes.items()]
    owners = [Choice(label="I own it", value="false"), Choice(label="It owns itself", value="true")]
    inputs = [
        Input(name="name", label="Name", text=draft.name, length=MAX_NAME, required=True),
        Input(
            name="degree", label="Kind", text=str(draft.degree or 2), choices=kinds, required=True
        ),
        Input(
            name="mode",
            label="How",
            text=draft.mode if draft.mode in modes else ways[0].value,
            choices=ways,
            required=True,
        ),
        Input(name="size", label="Size in metres", text=f"{draft.size:g}", length=10),
        Input(
            name="owns_itself",
            label="Owner",
            text=str(draft.owns_itself).lower(),
            choices=owners,
            required=True,
        ),
    ]
    return inputs if playing else inputs[:-1]


def offer_for(ctx: Context, draft: Draft, droid: Droid, listing: Listing) -> str:
    """What the least of it does and costs. Blank if the draft can't have it."""
    if listing.kind is WareKind.SKILLWARE and draft.mode.by_dice:
        skill = droid_skill(ctx.book, droid.sheet, listing.subject)
        room = skill and skill.pips < ctx.book.pips("figures", "new skill cap")
        return f"Now {show_code(droid.sheet.code(skill))}" if skill and room else ""
    ware = WARES.get(listing.kind)
    if ware is None or listing.kind is WareKind.TRAITWARE:
        return ""
    if ware.service and listing.kind is not WareKind.SKILL_MATRIX:
        return ""
    try:
        item = price_order(ctx.book, listing, Order(item=listing.name), droid)
        with_item(ctx.book, droid, item)
        item = at_market_price(ctx, item, _seller(ctx, draft)) if draft.mode.paid else item
    except NeedsOption:
        return listing.about
    except Refusal:
        return ""
    effect = (part_figures(item.part) or item.part.note) if item.part else purpose(listing)
    return joined(not draft.mode.by_dice and credits(item.price), effect) or item.name


def dice_choices(ctx: Context, draft: Draft, order: Order) -> dict[str, int]:
    """The dice that the draft has room for, by their labels. Empty for what takes none."""
    ware = WARES.get(find_listing(ctx.book, order.item).kind)
    choices = {}
    for dice in range(1, MOST_DICE + 1) if ware and "dice" in ware.options else ():
        with suppress(Refusal):
            blueprint_of(ctx, with_order(ctx, draft, replace(order, dice=dice)))
            choices[f"+{dice}D"] = dice
    return choices


def removals(draft: Draft) -> list[Named[Draft]]:
    """Each entry, with the draft as it would be without it."""
    without: dict[str, Draft] = {}
    for index, order in enumerate(draft.orders):
        without[order.item] = replace(
            draft, orders=draft.orders[:index] + draft.orders[index + 1 :]
        )
    for name in draft.skills:
        without[name] = replace(
            draft, skills={it: pips for it, pips in draft.skills.items() if it != name}
        )
    return [((name,), rest) for name, rest in without.items()]


def with_order(ctx: Context, draft: Draft, order: Order) -> Draft:
    if next_missing_option(draft) not in ("", "name"):
        raise Refusal(
            f"Give the draft's {next_missing_option(draft)} first: prices and limits depend on it."
        )
    listing = None
    if not (":" in order.item and draft.mode.by_dice):
        listing, order = read_order(ctx.book, order)
    if listing and not (draft.mode.by_dice and listing.kind is WareKind.SKILLWARE):
        return replace(draft, orders=(*draft.orders, order))
    name = listing.subject if listing else find_skill(ctx, order.item)
    given = order.dice is not None or order.pips is not None
    pips = check_range(
        "The pips to add",
        (order.dice or 0) * DIE + (order.pips or 0) if given else DIE,
        1,
        13 * DIE,
    )
    return replace(draft, skills=draft.skills | {name: draft.skills.get(name, 0) + pips})


def _seller(ctx: Context, draft: Draft) -> Worker | None:
    """Only a named technician changes what is for sale."""
    return builder_of(ctx, draft) if draft.by in ctx.campaign.market.technicians else None
