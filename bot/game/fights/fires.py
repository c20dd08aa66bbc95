"""Setting a target alight, and putting it out."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.channels.rooms import told_there
from bot.game.combatants import count_actions, fight_of, has_the_turn, in_view
from bot.game.fights.finding import find_acting, join_fight, played_in
from bot.game.harm.burning import flames_of, set_burning
from bot.model.cards import Card, Tone, link, public
from bot.rules.actors.actor import Actor
from bot.rules.dice.pips import show_code
from bot.rules.refusal import Refusal
from bot.rules.sheet import Part
from bot.rules.values import replace


def set_alight(ctx: Context, target: Actor, weapon: Part) -> None:
    """A second hit keeps the fire going, and doesn't add another."""
    fight = fight_of(ctx, target)
    flames = fight and flames_of(ctx.book, weapon, fight.round)
    if not (fight and flames and target.combat) or target.is_finished:
        return
    already = target.combat.burning
    set_burning(ctx, target, replace(flames, since=already.since) if already else flames)
    if already:
        return
    lasts = f"to round {flames.until}" if flames.until else "until it is put out"
    card = public(
        f"🔥 {target} is on fire",
        f"It does {show_code(flames.damage)} at each later round's end, {lasts}. "
        "Putting it out takes an action.",
        tone=Tone.BAD,
        buttons=[link("Put it out", put_out_fire(fight.id, target.id))],
    )
    ctx.post(card, fight.channel_id)


@action("put_out_fire", Access.PLAY, minor=True, relies_on=(("round",), ("side",)))
def put_out_fire(ctx: Context, fight: str, target: str, who: str = "") -> Card:
    found = join_fight(ctx, fight)
    alight = {it.id: it for it in in_view(ctx, found) if it.combat and it.combat.burning}
    if target not in alight:
        raise Refusal("That fire is already out.")
    if not who and alight[target] in played_in(ctx, found) and has_the_turn(ctx, alight[target]):
        who = target
    helper = count_actions(ctx, find_acting(ctx, found, who)[0], 1)
    burnt = set_burning(ctx, ctx.latest(alight[target]), None)
    title = f"{helper} puts out the fire" + f" on {burnt}" * (helper.id != target)
    if not helper.out_of_sight:
        ctx.ledger.split_off_concealed(title)
    return told_there(ctx, public(title, tone=Tone.GOOD))
