"""/pay."""

from bot.engine.actions import Access, action
from bot.engine.origin import Member
from bot.engine.scene import Scene
from bot.game.common.lookup import still_here
from bot.game.common.money import balance_line, check_funds, require_trust, transfer
from bot.model.cards import Card, confirm, private, public
from bot.model.text import credits
from bot.rules.refusal import Refusal, within
from bot.rules.values import MAX_CREDITS


@action("offer_payment", Access.PLAY, shows=True)
def offer_payment(scene: Scene, to: Member, amount: int) -> Card:
    within("The amount", amount, 1, MAX_CREDITS)
    if (payee := scene.members.join(to)).id == scene.me.id:
        raise Refusal("That is you. Name the member to pay.")
    return private(
        f"Pay {payee} {credits(amount)}?",
        balance_line(scene, amount),
        "A first gift needs the GM's yes." if not (scene.me.trusted or scene.is_gm) else "",
        buttons=[confirm("Pay", pay(payee.id, amount))],
    )


@action("pay", Access.PLAY)
def pay(scene: Scene, to: str, amount: int) -> Card:
    payee = still_here(scene, to)
    check_funds(scene.me, within("The amount", amount, 1, MAX_CREDITS))
    require_trust(scene, f"pay {payee} {credits(amount)}", [scene.me])
    transfer(scene, scene.me.id, payee.id, amount)
    return public(f"{scene.me} pays {payee} {credits(amount)}")
