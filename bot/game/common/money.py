"""Taking and giving credits and points."""

from typing import TypeVar

from bot.engine.consent import Consent, require
from bot.engine.scene import Scene
from bot.model.cards import Card, public
from bot.model.character import Character
from bot.model.text import credits, small
from bot.rules.actor import Actor
from bot.rules.droid import Droid
from bot.rules.refusal import NotNow, Refusal
from bot.rules.values import replace
from bot.rules.wording import listed

A = TypeVar("A", bound=Actor)


def check_funds(payer: Character, price: int) -> None:
    if price > payer.credits:
        raise NotNow(
            f"That costs {credits(price)}, and you have {payer.credits:,}: "
            f"{price - payer.credits:,} short. Another player can /pay you, "
            "or the GM can award more."
        )


def charge(scene: Scene, price: int) -> None:
    check_funds(scene.me, price)
    scene.put(replace(scene.me, credits=scene.me.credits - price))


def charge_for_work(scene: Scene, droid: Droid, work: str, price: int) -> None:
    """Paying to make another's droid better is a gift."""
    if price and droid.title_holder != scene.me.id:
        check_funds(scene.me, price)
        gift = f"pay {credits(price)} to {work} {droid.name}, which isn't theirs"
        require_gift_approval(scene, gift, [scene.me])
    charge(scene, price)


def can_afford(scene: Scene, price: int) -> bool:
    return price <= scene.me.credits


def balance_line(scene: Scene, price: int) -> str:
    left = scene.me.credits - price
    if left < 0:
        return f"⚠️ You have {credits(scene.me.credits)}: {-left:,} short."
    return small(f"{credits(left)} left after") if price else ""


def check_quote(price: int, quoted: int) -> None:
    """For a purchase that waited for a yes."""
    if price != quoted:
        raise Refusal(f"The price is now {credits(price)}, not {quoted:,}. Nothing was charged.")


def check_cp(spender: Actor, cost: int) -> None:
    if cost > spender.cp:
        raise NotNow(f"That takes {cost} CP, and {spender} has {spender.cp}. The GM awards them.")


def spend_cp(scene: Scene, spender: Actor, cost: int) -> None:
    check_cp(spender, cost)
    scene.put(replace(spender, cp=spender.cp - cost))


def spend_force_point(scene: Scene, spender: A) -> A:
    if not spender.force_points:
        raise NotNow(f"{spender} has no Force Point. The GM gives them, with /gm award.")
    return scene.put(replace(spender, force_points=spender.force_points - 1))


def transfer(scene: Scene, payer: str, payee: str, amount: int) -> None:
    for character_id, change in ((payer, -amount), (payee, amount)):
        character = scene.get(Character, character_id)
        assert character
        scene.put(replace(character, credits=character.credits + change))


def require_gift_approval(scene: Scene, gift: str, givers: list[Character]) -> None:
    """Anyone can join and collect the starting funds, so a first gift takes the GM's yes."""
    if new := [giver for giver in givers if not giver.trusted]:
        why = f"It is the first gift or sale by {listed(map(str, new))}."
        lasting = "After this yes, later ones need none."
        require(scene, Consent(text=f"{scene.me} asks to {gift}\n{why}", details=lasting))
    for giver in new:
        scene.put(replace(giver, trusted=True))


def require_sale(
    scene: Scene,
    name: str,
    price: int,
    worth: int,
    button: str = "Approve",
    condition: tuple[str, str] = ("", ""),
) -> None:
    """Ask the GM, since the story's credits come from nowhere.

    `condition` is what the request says of the thing, and what else the approval is tied to.
    """
    state, terms = condition
    lines = (
        f"{scene.me} asks to sell {name} for {credits(price)}",
        f"It is valued at {credits(worth)}." if worth else "",
        state,
    )
    require(scene, Consent(text="\n".join(filter(None, lines)), terms=terms, button=button))


def pay_for_sale(scene: Scene, name: str, price: int) -> Card:
    scene.put(replace(scene.me, credits=scene.me.credits + price))
    return public(f"{scene.me} sells {name} for {credits(price)}")
