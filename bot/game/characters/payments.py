"""/pay and /spend."""

from dataclasses import replace

from bot.engine.actions import Access, action
from bot.engine.confirming import confirm, is_confirmed
from bot.engine.context import Context
from bot.engine.notices import gm_delay_note, send_note_to_gm
from bot.engine.origin import User
from bot.game.lookup.actors import find_present_member
from bot.game.money import balance_line, charge, check_funds, require_gift_approval, transfer
from bot.model.cards import Card, Tone, once_only, private, public
from bot.model.text import credits
from bot.rules.refusal import Refusal, check_range
from bot.rules.values import MAX_CREDITS


@action("offer_payment", Access.PLAY, is_screen=True)
def offer_payment(ctx: Context, to: User, amount: int) -> Card:
    check_range("The amount", amount, 1, MAX_CREDITS)
    if (payee := ctx.members.join(to)).id == ctx.me.id:
        raise Refusal("That is you. Name the member to pay.")
    check_funds(ctx.me, amount)
    return private(
        f"Pay {payee} {credits(amount)}?",
        balance_line(ctx, amount),
        "The GM has to approve your first gift." if not (ctx.me.trusted or ctx.is_gm) else "",
        buttons=[once_only("Pay", pay(payee.id, amount))],
    )


@action("pay", Access.PLAY)
def pay(ctx: Context, to: str, amount: int) -> Card:
    payee = find_present_member(ctx, to)
    check_funds(ctx.me, check_range("The amount", amount, 1, MAX_CREDITS))
    require_gift_approval(ctx, f"pay {payee} {credits(amount)}", [ctx.me])
    transfer(ctx, ctx.me.id, payee.id, amount)
    return public(f"{ctx.me} pays {payee} {credits(amount)}")


@action("spend", Access.PLAY, is_screen=True)
def spend(ctx: Context, amount: int, reason: str = "", discreet: bool = False) -> Card:
    """Spend credits in the story. With `discreet`, only the player and the GM see the reason."""
    check_funds(ctx.me, check_range("The amount", amount, 1, MAX_CREDITS))
    check_range("The length of a reason", len(reason), 0, 300)
    if not is_confirmed(ctx):
        buttons = [confirm("Spend", spend(amount, reason))]
        if reason:
            discreetly = spend(amount, reason, discreet=True)
            buttons.append(confirm("Spend, and tell only the GM why", discreetly, Tone.PLAIN))
        return private(
            f"Spend {credits(amount)}?",
            reason,
            balance_line(ctx, amount),
            f"The amount {'and the reason are' if reason else 'is'} posted here for all to read.",
            buttons=buttons,
        )
    charge(ctx, amount)
    title = f"{ctx.me} spends {credits(amount)}"
    if not discreet:
        return public(title, reason)
    send_note_to_gm(ctx, f"Why {title}: {reason}")
    receipt = f"Only you and the GM have the reason. {gm_delay_note(ctx)}".strip()
    return replace(public(title), apart=receipt)
