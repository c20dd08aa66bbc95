"""How shots read. A seen NPC shows its totals, and one in ambush not even its name."""

from collections.abc import Sequence

from bot.engine.context import Context
from bot.engine.notices import also_pinging
from bot.game.combatants import is_idle, present_player, turn_of
from bot.game.fights.rounds import awaited
from bot.game.fights.shots import Shot
from bot.game.fights.turns import end_turn
from bot.game.harm.effects import state_lines
from bot.game.harm.resisting import offer_of_points
from bot.game.revealing import keep_for_gm
from bot.game.views.names import names_of
from bot.model.calls import Call
from bot.model.cards import Card, Tone, link, once_only, public
from bot.model.fights import Fight
from bot.model.text import bold, joined, plain, small
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Aim
from bot.rules.ranges import read_range, show_range
from bot.rules.values import replace
from bot.rules.wording import counted, listed

UNSEEN = "Someone unseen"
MOST_WITH_DICE = 2  # shots on a card. With more, only the GMs' copy has the dice


def shots_card(ctx: Context, shots: Sequence[Shot], *, whole: bool = False) -> Card:
    """`whole` is the GMs' copy, with every die."""
    harmed = any(it.struck and it.struck.after != it.struck.before for it in shots)
    tone = Tone.BAD if harmed else Tone.PLAIN
    if len(shots) == 1:
        return public(_title(shots[0], whole), *_details(ctx, shots[0], whole), tone=tone)
    attackers = list({it.attacker.id: it.attacker for it in shots}.values())
    named = [it for it in attackers if whole or not it.out_of_sight]
    hits = sum(it.struck is not None for it in shots)
    who = listed([*[names_of(named)] * bool(named), *[UNSEEN] * (len(named) < len(attackers))])
    lines = [_line(it, whole, alone=len(attackers) == 1) for it in shots]
    dice = (
        [line for it in shots for line in _dice(it, whole)]
        if whole or len(shots) <= MOST_WITH_DICE
        else []
    )
    title = f"{who}: {hits} of {counted(len(shots), 'attack')} {'hits' if hits == 1 else 'hit'}"
    return public(title, *lines, *dict.fromkeys(dice), tone=tone)


def shots_result(shots: Sequence[Shot]) -> str:
    """For the middle of a sentence."""
    each = (
        f"{bold(str(it.total))} {'✅ ' + it.struck.verdict if it.struck else '❌'}" for it in shots
    )
    return "🎲 " + ", ".join(each)


def _attacker(shot: Shot, whole: bool) -> str:
    return UNSEEN if shot.attacker.out_of_sight and not whole else str(shot.attacker)


def _title(shot: Shot, whole: bool) -> str:
    if shot.struck is None:
        return f"{_attacker(shot, whole)} misses {shot.target}"
    return f"{_attacker(shot, whole)} hits {shot.target}: {shot.struck.verdict}"


def _details(ctx: Context, shot: Shot, whole: bool) -> list[str]:
    weapon = "Attack" if shot.attacker.out_of_sight and not whole else shot.held.part.name
    lines = [f"{weapon[0].upper()}{weapon[1:]} {bold(str(shot.total))} against {shot.against}"]
    if struck := shot.struck:
        lines.append(struck.totals)
        if whole or not shot.target.concealed:
            lines += state_lines(ctx, struck.before, struck.after)
    return [*lines, *_dice(shot, whole)]


def _dice(shot: Shot, whole: bool) -> list[str]:
    struck = shot.struck
    attackers = [shot.attacker_dice, struck.damage_dice if struck else ""]
    targets = [*shot.target_dice, struck.resistance_dice if struck else ""]
    return [
        *(attackers if whole or not shot.attacker.concealed else ()),
        *(targets if whole or not shot.target.concealed else ()),
    ]


def _line(shot: Shot, whole: bool, *, alone: bool) -> str:
    pair = str(shot.target) if alone else f"{_attacker(shot, whole)} → {shot.target}"
    rolled, struck = f"{shot.total} against {shot.against}", shot.struck
    if struck is None:
        return f"❌ {pair}: {rolled}"
    pair += f", {struck.ring}" * bool(struck.ring)
    return f"💥 {pair}: {bold(struck.verdict)}. {joined(rolled, plain(struck.totals).lower())}"


def tell_of(ctx: Context, fight: Fight, shots: Sequence[Shot], again: Call | None = None) -> Card:
    """The players' card. Whatever it leaves out goes to the GMs."""
    card = shots_card(ctx, shots)
    attacker = ctx.latest(shots[0].attacker)
    if not attacker.concealed:
        card = replace(card, lines=(*card.lines, *_choices(fight, shots[0].aim)))
    if ctx.ledger.concealed or len(shots) > MOST_WITH_DICE:
        keep_for_gm(ctx, shots_card(ctx, shots, whole=True).text)
    if not (attacker.out_of_sight or turn_of(ctx, attacker).done):
        card = _with_next_steps(ctx, fight, card, attacker, again)
    hits = [it.struck.waiting for it in shots if it.struck and it.struck.waiting]
    felled = (it.struck.after for it in shots if it.struck and it.struck.after.is_out)
    card = offer_of_points(ctx, card, hits)
    return also_pinging(card, *(present_player(ctx, it) for it in felled))


def _choices(fight: Fight, aim: Aim) -> list[str]:
    """Say what the attacker chose that changes the odds, which the others may want to check."""
    lines = []
    if aim.modifier:
        lines.append(f"With a modifier of {aim.modifier.signed}")
    if aim.distance is not None and aim.distance != read_range(fight.range):
        told = f"Fired at range {show_range(aim.distance)}, and the fight's is {fight.range}"
        lines.append(small(told))
    return lines


def _with_next_steps(
    ctx: Context, fight: Fight, card: Card, attacker: Actor, again: Call | None
) -> Card:
    turn = turn_of(ctx, attacker)
    more = [once_only("Again", again, Tone.PLAIN)] if again and turn.taken < turn.declared else []
    idle = [
        it
        for it in awaited(ctx, fight)
        if attacker.played_by and it.played_by == attacker.played_by and is_idle(ctx, it)
    ]
    told = small(f"Done also ends the turn of {names_of(idle)}") if idle else ""
    done = link("Done", end_turn(fight.id, fight.round))
    return replace(card, lines=(*card.lines, told), buttons=[*more, done])
