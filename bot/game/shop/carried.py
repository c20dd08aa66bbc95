"""Whether an order is for gear to carry, and not for a droid's insides."""

from bot.engine.context import Context
from bot.game.lookup.actors import ME, droid_character_of, my_droids
from bot.game.shop.gear import buy_gear, can_hold
from bot.model.cards import Button, link
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.gear.item import Order, WareKind
from bot.rules.gear.tables import ARMOR, GEAR
from bot.rules.names import name_key, split_words
from bot.rules.shop.catalog import check_options, listings, read_order


def is_to_be_carried(ctx: Context, order: Order, droid: str) -> bool:
    """Whether the member is shopping for their character, and not for a droid's insides."""
    for_me = name_key(droid) == ME or droid == ctx.me.id or not (droid or my_droids(ctx))
    words = {*split_words(order.item)}
    if any(words <= {*split_words(name)} for name in ctx.book.rows(ARMOR)):
        # Armor is in no droid's catalog, but a word of its name may be.
        return for_me or not any(words <= {*split_words(it.name)} for it in listings(ctx.book))
    listing = read_order(ctx.book, order)[0]
    if listing.kind in (WareKind.AMMUNITION, WareKind.PERMIT):
        return for_me and not droid_character_of(ctx, ctx.me)
    # One who has a sheet buys gear for it, unless they name a droid.
    has_sheet = bool(ctx.me.profile.name) and not droid_character_of(ctx, ctx.me)
    for_me = for_me or (has_sheet and not droid and listing.kind is WareKind.GEAR)
    carried = for_me and (listing.kind is WareKind.GEAR or ctx.book.has(GEAR, listing.name))
    if carried:
        check_options(listing._replace(kind=WareKind.GEAR), order)
    return carried


def carried_instead(ctx: Context, name: str, droid: Droid) -> list[Button]:
    holders: dict[str, Actor] = {"Hand-held": droid}
    if not droid_character_of(ctx, ctx.me):
        holders["For me"] = ctx.me
    return [
        link(label, buy_gear(name, holder.id))
        for label, holder in holders.items()
        if can_hold(ctx, name, holder)
    ]
