"""Permits for what a character carries. A droid's are a ware of the catalog."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.combatants import require_lull
from bot.game.market import house_rules_note, market_price
from bot.game.money import balance_line, can_afford, charge, check_quote
from bot.game.views.navigation import shown_again
from bot.model.cards import Button, Card, link, once_only, private, public
from bot.model.text import bold, credits, small
from bot.rules.actors.actor import Actor
from bot.rules.law.statutes import permit_prices
from bot.rules.names import candidates
from bot.rules.refusal import Refusal
from bot.rules.values import replace


@action("buy_permits", Access.PLAY, is_screen=True)
def buy_permits(ctx: Context, quoted: int | None = None) -> Card:
    needed = _needed(ctx)
    if not needed:
        in_private = " For concealed gear, buy one in a private thread."
        raise Refusal(
            f"{ctx.me} carries nothing that needs a permit. None is sold for X."
            + (in_private if ctx.me.concealed_gear and not ctx.private_room else "")
        )
    price = market_price(ctx, "permit", "", sum(needed.values()))
    bought = f"a permit for {candidates(needed, 'and')}"
    if price != quoted and not ctx.terms.granted:
        card = private(
            f"Buy {bought}",
            "At customs, it is an offence not to have one.",
            f"It costs {bold(credits(price))}",
            balance_line(ctx, price),
            house_rules_note(ctx),
            buttons=[once_only("Buy", buy_permits(price))] * can_afford(ctx, price),
        )
        return card if quoted is None else shown_again(card)
    check_quote(price, quoted or 0)
    require_lull(ctx, ctx.me, f"buy {bought}")
    charge(ctx, price)
    ctx.put(replace(ctx.me, permits=(*ctx.me.permits, *needed)))
    return public(f"{ctx.me} buys {bought}", small(credits(price)))


def permit_buttons(ctx: Context, holder: Actor) -> list[Button]:
    needed = holder.id == ctx.me.id and _needed(ctx)
    return [link("Permit", buy_permits())] if needed else []


def _needed(ctx: Context) -> dict[str, int]:
    """In the open, leave concealed gear out, since the purchase is posted."""
    me = ctx.me if ctx.private_room else ctx.me.without_concealed_gear()
    return permit_prices(ctx.book, me.gear, ctx.me.permits)
