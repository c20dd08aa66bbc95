"""What the GM's market allows, and what it charges."""

from bot.engine.scene import Scene
from bot.model.campaign import Market
from bot.rules.damage import percent_of
from bot.rules.item import Item
from bot.rules.refusal import Refusal
from bot.rules.sheet import restricted
from bot.rules.values import replace
from bot.rules.wording import first_few

LEGALITIES = ("", "F", "R", "X")


def market_price(scene: Scene, name: str, availability: str, price: int) -> int:
    market = scene.campaign.market
    if not market.open:
        raise Refusal("The shop is closed. The GM reopens it with /gm market.")
    codes = availability.split(",")
    rare = codes[0].isdigit() and int(codes[0]) > market.rarity
    illegal = codes[-1].isalpha() and LEGALITIES.index(codes[-1]) > LEGALITIES.index(
        market.legality
    )
    if rare or illegal:
        cap = show_cap(market)
        raise Refusal(
            f"{name} is rated {availability}, and this market sells up to {cap}. Ask the GM."
        )
    if market.percent != 100:
        scene.book.changes_used[f"the market is at {market.percent}% of list price"] = None
    return percent_of(price, market.percent)


def show_cap(market: Market) -> str:
    return ",".join(filter(None, (str(market.rarity), market.legality)))


def at_market_price(scene: Scene, item: Item) -> Item:
    return replace(item, each=market_price(scene, item.name, item.availability, item.each))


def approval_note(scene: Scene, availability: str) -> str:
    wanted = restricted(availability) and not scene.is_gm
    return f"It is rated {availability}, so it needs the GM's yes." if wanted else ""


def house_rules_note(scene: Scene) -> str:
    """Goes last on a quote, once every figure has been read."""
    used = list(scene.book.changes_used)
    return f"✎ House rules: {'; '.join(first_few(used, 5))}" if used else ""
