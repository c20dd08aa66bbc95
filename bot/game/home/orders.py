"""The Orders screen: a caller's buttons, or a quote for the bolt or caller that is missing."""

from dataclasses import replace

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.droids.calling import has_caller, order_buttons
from bot.game.lookup.actors import ME
from bot.game.places import are_together
from bot.game.rights import find_droid_in_play
from bot.game.shop.buying import Installation, purchase_of, quote
from bot.game.shop.inventory import installable
from bot.game.views.dossier import NO_BOLT_NOTE
from bot.game.views.status import state, usable
from bot.game.workers import find_worker
from bot.game.workshop.bolts import BoltWork, work_bolt
from bot.model.cards import Card, link, private
from bot.model.text import joined, small, with_commands
from bot.rules.actors.droid import Droid
from bot.rules.gear.item import Order
from bot.rules.refusal import Refusal
from bot.rules.shop.supplies import ADVANCED_CALLER, BOLT, SIMPLE_CALLER
from bot.rules.wording import listed, with_article


@action("show_orders", Access.PLAY, is_screen=True)
def show_orders(ctx: Context, droid: str = "") -> Card:
    found = find_droid_in_play(ctx, droid)
    me = ctx.me
    title = f"Orders for {found.name}"
    if found.bolt is None or not has_caller(me):
        return _missing_gear_card(ctx, found)
    if me.id not in found.bolt.paired:
        pair = link("Pair it", work_bolt(BoltWork.PAIR, found.id))
        return private(title, "Its bolt isn't paired with your caller.", buttons=[pair])
    others = with_commands("Your advanced caller sends any other order with /call")
    return private(
        title,
        joined(state(ctx, found), usable(ctx, found)),
        "" if are_together(ctx, found, ctx.my_character) else "It is out of the caller's range.",
        others if has_caller(me, ADVANCED_CALLER) else "",
        small("Its restraining bolt makes it obey"),
        buttons=order_buttons(ctx, found),
    )


def _missing_gear_card(ctx: Context, droid: Droid) -> Card:
    """Quote for the missing bolt, or else the caller. The purchase's card offers the other."""
    lacks = [] if droid.bolt else [BOLT]
    if not has_caller(ctx.me):
        lacks.append(SIMPLE_CALLER)
    needs = f"Orders take {listed(map(with_article, lacks))}."
    law = "" if droid.bolt else small(NO_BOLT_NOTE)
    spare = next((item for item in installable(ctx) if item.name == lacks[0]), None)
    try:
        if spare:
            card = Installation(ctx, droid, spare, find_worker(ctx, ME, droid)).quote_card()
        else:
            card = purchase_of(ctx, Order(item=lacks[0]), droid.id).quote_card()
    except Refusal as refused:  # The shop may be closed, for example.
        return private(f"Orders for {droid.name}", needs, with_commands(str(refused)), law)
    here = show_orders(droid.id)
    later = [link("Caller", quote(name, back=here)) for name in lacks[1:]]
    return replace(card, lines=(needs, law, *card.lines), buttons=(*card.buttons, *later))
