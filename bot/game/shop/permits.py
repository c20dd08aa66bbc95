"""Permits for what a character carries. A droid's are a ware of the catalog."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.combat import require_lull
from bot.game.common.market import house_rules_note, market_price
from bot.game.common.money import balance_line, can_afford, charge, check_quote
from bot.game.views.navigation import shown_again
from bot.model.cards import Button, Card, confirm, link, private, public
from bot.model.text import bold, credits, small
from bot.rules.actor import Actor
from bot.rules.names import candidates
from bot.rules.refusal import Refusal
from bot.rules.statutes import permit_prices
from bot.rules.values import replace


@action("buy_permits", Access.PLAY, is_screen=True)
def buy_permits(scene: Scene, quoted: int | None = None) -> Card:
    needed = _needed(scene)
    if not needed:
        in_private = " For concealed gear, buy one in a private thread."
        raise Refusal(
            f"{scene.me} carries nothing that needs a permit. None is sold for X."
            + (in_private if scene.me.concealed_gear and not scene.private_room else "")
        )
    price = market_price(scene, "permit", "", sum(needed.values()))
    bought = f"a permit for {candidates(needed, 'and')}"
    if price != quoted and not scene.terms.granted:
        card = private(
            f"Buy {bought}",
            "At customs, it is an offence not to have one.",
            f"It costs {bold(credits(price))}",
            balance_line(scene, price),
            house_rules_note(scene),
            buttons=[confirm("Buy", buy_permits(price))] * can_afford(scene, price),
        )
        return card if quoted is None else shown_again(card)
    check_quote(price, quoted or 0)
    require_lull(scene, scene.me, f"buy {bought}")
    charge(scene, price)
    scene.put(replace(scene.me, permits=(*scene.me.permits, *needed)))
    return public(f"{scene.me} buys {bought}", small(credits(price)))


def permit_buttons(scene: Scene, holder: Actor) -> list[Button]:
    needed = holder.id == scene.me.id and _needed(scene)
    return [link("Permit", buy_permits())] if needed else []


def _needed(scene: Scene) -> dict[str, int]:
    """In the open, leave concealed gear out, since the purchase is posted."""
    me = scene.me if scene.private_room else scene.me.without_concealed_gear()
    return permit_prices(scene.book, me.gear, scene.me.permits)
