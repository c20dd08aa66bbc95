"""/sell: a droid or an item goes to someone in the story, for the GM's yes."""

from typing import NamedTuple

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.droids.ownership import sell_droid
from bot.game.field.craft import crafts_of, sell_craft
from bot.game.money import pay_for_sale, require_sale
from bot.game.shop.deals import item_label
from bot.game.shop.inventory import take_from_inventory
from bot.model.cards import Card
from bot.model.character import Character
from bot.model.records import Vessel
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.gear.item import Item
from bot.rules.gear.tables import without
from bot.rules.names import Named, pick
from bot.rules.record import Record
from bot.rules.refusal import Refusal, check_range
from bot.rules.sheet import Part, PartKind
from bot.rules.values import MAX_CREDITS


@action("sell", Access.PLAY)
def sell(ctx: Context, what: str, price: int) -> Card:
    check_range("The price", price, 0, MAX_CREDITS)
    own = sellable(ctx)
    if not own:
        raise Refusal("You have no droid or item to sell.")
    by_id = [thing for _, thing in own if isinstance(thing, Record) and thing.id == what]
    found = by_id[0] if by_id else pick(what, own, "droid or item of yours")
    if isinstance(found, Record):
        ctx.terms.named[what] = found.id
    if isinstance(found, Droid):
        return sell_droid(ctx, found, price)
    if isinstance(found, Vessel):
        return sell_craft(ctx, found, price)
    require_sale(ctx, name := _name_of(found), price, found.price)
    if isinstance(found, Item):
        take_from_inventory(ctx, found, found.count)
    else:
        holder = ctx.involve(found.holder)
        ctx.put(holder.with_gear(without(holder.gear, found.part)))
    return pay_for_sale(ctx, name, price)


class Held(NamedTuple):
    holder: Actor
    part: Part

    @property
    def name(self) -> str:
        own = isinstance(self.holder, Character)
        return self.part.name if own else f"{self.holder.name}'s {self.part.name}"

    @property
    def price(self) -> int:
        return self.part.price * self.part.count


def sellable(ctx: Context) -> list[Named[Droid | Vessel | Item | Held]]:
    """The member's droids and craft, their gear, their inventory, and what their droids hold."""
    me = ctx.me
    droids = [it for it in ctx.all(Droid) if it.title_holder == me.id and not it.concealed]
    held = [Held(me, part) for part in me.gear]
    held += [Held(it, part) for it in droids for part in it.gear if part.kind is PartKind.HELD]
    things: dict[str, Item | Held] = {it.name: it for it in me.inventory}
    things |= {it.name: it for it in reversed(held)}
    return [
        *((it.names, it) for it in droids),
        *(((it.name,), it) for it in crafts_of(ctx, me)),
        *(((name,), it) for name, it in things.items()),
    ]


def _name_of(thing: Item | Held) -> str:
    return item_label(thing) if isinstance(thing, Item) else thing.name
