"""/sell: a droid or an item goes to someone in the story, with the GM's approval."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.droids.ownership import sell_droid
from bot.game.field.craft import crafts_of, sell_craft
from bot.game.money import pay_for_sale, require_sale_approval
from bot.game.shop.cards import item_label
from bot.game.shop.inventory import take_from_inventory
from bot.model.cards import Card
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.gear.item import Item
from bot.rules.gear.tables import without
from bot.rules.names import Named, pick
from bot.rules.record import Record
from bot.rules.refusal import Refusal, check_range
from bot.rules.sheet import Part, PartKind
from bot.rules.values import MAX_CREDITS


class Sale(NamedTuple):
    sell_for: Callable[[int], Card]
    record_id: str | None = None


@action("sell", Access.PLAY)
def sell(ctx: Context, what: str, price: int) -> Card:
    check_range("The price", price, 0, MAX_CREDITS)
    own = sellable(ctx)
    if not own:
        raise Refusal("You have no droid or item to sell.")
    by_id = [sale for _, sale in own if sale.record_id == what]
    if not by_id and ctx.get(Record, what):
        raise Refusal("That is no longer yours to sell.")
    sale = by_id[0] if by_id else pick(what, own, "droid or item of yours")
    if sale.record_id:
        ctx.terms.named[what] = sale.record_id
    return sale.sell_for(price)


def sellable(ctx: Context) -> list[Named[Sale]]:
    """Return the member's droids, craft, gear and inventory, and what their droids hold."""
    me = ctx.me
    droids = [
        droid for droid in ctx.all(Droid) if droid.title_holder == me.id and not droid.concealed
    ]
    character = ctx.my_character
    held: list[tuple[str, Actor, Part]] = [(part.name, character, part) for part in character.gear]
    for droid in droids:
        held += [
            (f"{droid.name}'s {part.name}", droid, part)
            for part in droid.gear
            if part.kind is PartKind.HELD
        ]
    things = {item.name: Sale(partial(_sell_item, ctx, item)) for item in me.inventory}
    for name, holder, part in reversed(held):
        things[name] = Sale(partial(_sell_gear, ctx, name, holder, part))
    return [
        *((droid.names, Sale(partial(sell_droid, ctx, droid), droid.id)) for droid in droids),
        *(
            ((craft.name,), Sale(partial(sell_craft, ctx, craft), craft.id))
            for craft in crafts_of(ctx, me)
        ),
        *(((name,), sale) for name, sale in things.items()),
    ]


def _sell_item(ctx: Context, item: Item, price: int) -> Card:
    require_sale_approval(ctx, item_label(item), price, item.price, condition=("", {"item": item}))
    take_from_inventory(ctx, item, item.count)
    return pay_for_sale(ctx, item_label(item), price)


def _sell_gear(ctx: Context, name: str, holder: Actor, part: Part, price: int) -> Card:
    terms = {"name": name, "count": part.count, "price": part.price}
    require_sale_approval(ctx, name, price, part.price * part.count, condition=("", terms))
    ctx.put(ctx.involve(holder).with_gear(without(holder.gear, part)))
    return pay_for_sale(ctx, name, price)
