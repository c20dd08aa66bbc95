"""/call: orders by caller, which a bolted droid can't refuse."""

from dataclasses import replace

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.notices import gm_on_duty, log_for_gm, pings
from bot.game.consequences import stop_journey
from bot.game.droids.switching import activate, activation_lines, deactivate
from bot.game.lookup.actors import find_droid
from bot.game.places import are_together, placed_beside
from bot.game.refusals import FixableRefusal, Remedy
from bot.game.rights import check_able, find_droid_in_play
from bot.model.cards import Button, Card, link, private
from bot.model.member import Member
from bot.rules.actors.droid import Droid, Shutdown
from bot.rules.names import name_key
from bot.rules.refusal import Refusal, check_range
from bot.rules.shop.supplies import ADVANCED_CALLER, SIMPLE_CALLER

SIMPLE_ORDERS = ("on", "off", "halt", "come")
_SYNONYMS = {
    "on": ("activate", "wake", "wake up", "switch on", "turn on", "power on", "power up"),
    "off": (
        "deactivate",
        "sleep",
        "shut down",
        "switch off",
        "turn off",
        "power down",
        "power off",
    ),
    "halt": ("stop",),
    "come": ("come here",),
}
_ORDER_BY_SYNONYM = {name_key(words): order for order in _SYNONYMS for words in _SYNONYMS[order]}


@action(
    "call",
    Access.PLAY,
    relies_on=(("bolt",), ("inventory", SIMPLE_CALLER), ("inventory", ADVANCED_CALLER)),
)
def send_order(ctx: Context, order: str, droid: str = "") -> Card:
    check_range("The length of an order", len(order), 1, 300)
    word = order.lower().strip(".! ")
    word = _ORDER_BY_SYNONYM.get(name_key(word), word)
    found = find_droid(ctx, droid)
    _check_caller(ctx.involve(ctx.me), word, found)
    if found.seizure is None or ctx.is_gm or found.player == ctx.me.id:
        return _send(ctx, find_droid_in_play(ctx, found.id), word, order)
    try:
        return _send(ctx, found, word, order)
    except Refusal as cause:
        log_for_gm(ctx, f"{ctx.me}'s caller got no response from {found.name}\n“{order}”: {cause}")
        return private(f"No response from {found.name}")


def has_caller(member: Member, *kinds: str) -> bool:
    wanted = kinds or (SIMPLE_CALLER, ADVANCED_CALLER)
    return any(item.name in wanted for item in member.inventory)


def order_buttons(ctx: Context, droid: Droid) -> list[Button]:
    if droid.stunned or droid.destroyed or not are_together(ctx, droid, ctx.my_character):
        return []
    orders = ["off", "halt"] if droid.on else ["on"]
    if droid.on and droid.sheet.move:
        orders.append("come")
    return [link(order.title(), send_order(order, droid.id)) for order in orders]


def _check_caller(me: Member, word: str, droid: Droid) -> None:
    if not has_caller(me):
        raise FixableRefusal("You have no caller.", Remedy.GET_BOLT_AND_CALLER, droid.id)
    if word not in SIMPLE_ORDERS and not has_caller(me, ADVANCED_CALLER):
        raise FixableRefusal(
            "A simple caller sends only on, off, halt and come. Others take an advanced caller.",
            Remedy.GET_ADVANCED_CALLER,
        )


def _send(ctx: Context, droid: Droid, word: str, order: str) -> Card:
    """Send an order. Refuse before changing anything, as `send_order` may catch that and go on."""
    me = ctx.me
    if droid.bolt is None:
        reason = f"{droid.name} has no restraining bolt."
        raise FixableRefusal(reason, Remedy.GET_BOLT_AND_CALLER, droid.id)
    if me.id not in droid.bolt.paired:
        raise Refusal(f"{droid.name}'s bolt isn't paired with your caller. See /workshop bolt.")
    if not are_together(ctx, droid, ctx.my_character):
        advice = "Its player can /field halt it." if droid.journey else "Join it with /field place."
        raise Refusal(f"{droid.name} is out of the caller's range of 20 metres. {advice}")
    player = ctx.get(Member, droid.player) or gm_on_duty(ctx)
    relayed = player is not None and player.id != me.id and not droid.concealed
    return Card(
        title=f"{me} calls {droid.name}: {word if word in SIMPLE_ORDERS else 'an order'}",
        lines=(*_obey(ctx, droid, word, order), f"Relayed to {player}." if relayed else ""),
        buttons=order_buttons(ctx, ctx.latest(droid))[:1],
        pings=pings(player) if relayed else (),
        logged=f"{me} calls {droid.name}\n“{order}”" if word not in ("on", "off") else "",
    )


def _obey(ctx: Context, droid: Droid, word: str, order: str) -> list[str]:
    if word == "on":
        return activation_lines(ctx, droid, activate(ctx, droid, ctx.me))
    if word == "off":
        return [f"{deactivate(ctx, droid, Shutdown.BY_CALLER).name} shuts down."]
    check_able(ctx, droid)
    if word not in SIMPLE_ORDERS:
        return [f"“{order}”", "It must obey, as far as its life preservation allows."]
    if word == "come" and not droid.sheet.move:
        raise Refusal(f"{droid.name} has Move 0, so it can't come. Have it carried: /field carry.")
    droid = replace(stop_journey(ctx, droid) if droid.journey else droid, task="")
    if word == "come" and not droid.concealed:
        droid = replace(placed_beside(ctx, droid, ctx.me), supervisor=ctx.me.id)
    ctx.put(droid)
    return [f"{droid.name} comes to {ctx.me}." if word == "come" else f"{droid.name} stops."]
