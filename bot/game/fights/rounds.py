"""From one side's turn to the next: who is awaited, the dying, and initiative."""

from bot.engine.context import Context
from bot.engine.notices import also_pinging
from bot.game.combatants import can_act, in_the_fray, in_view, turn_of, waiting_hits
from bot.game.harm.burning import burn_on
from bot.model.cards import Tone, public
from bot.model.character import Character
from bot.model.fights import Fight, Hit
from bot.model.text import with_commands
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Side
from bot.rules.actors.person import Person
from bot.rules.actors.wounds import Wound
from bot.rules.dice.throws import Code
from bot.rules.sheet import Attribute
from bot.rules.values import replace
from bot.rules.wording import counted


def awaited(ctx: Context, fight: Fight) -> list[Actor]:
    return [it for it in in_view(ctx, fight, fight.side) if fight.side and can_act(ctx, it)]


def spent(ctx: Context, fight: Fight) -> list[Actor]:
    """Those who have had their shots, and are awaited only for a Done."""
    return [it for it in awaited(ctx, fight) if turn_of(ctx, it).spent]


def hits_in(ctx: Context, fight: Fight) -> list[Hit]:
    return [hit for actor in in_view(ctx, fight) for hit in waiting_hits(ctx, actor)]


def standing(ctx: Context, fight: Fight, side: Side | None = None) -> list[Actor]:
    return [it for it in in_view(ctx, fight, side) if not it.is_out]


def is_won(ctx: Context, fight: Fight) -> bool:
    """Return whether there are foes in view, and all of them are down."""
    return bool(in_view(ctx, fight, Side.FOES)) and not standing(ctx, fight, Side.FOES)


def after_turn(fight: Fight) -> Fight:
    return replace(fight, side=fight.first.other if fight.side is fight.first else None)


def move_on(ctx: Context, fight: Fight) -> tuple[Fight, list[str]]:
    """Pass over every side that has nobody left to act. Returns what happened on the way."""
    lines: list[str] = []
    while not awaited(ctx, fight):
        if fight.side:
            fight = ctx.put(after_turn(fight))
        elif hits_in(ctx, fight) or not standing(ctx, fight):
            break
        else:
            fight, lines = next_round(ctx, fight)
    return fight, lines


def next_round(ctx: Context, fight: Fight) -> tuple[Fight, list[str]]:
    lines = burn_on(ctx, fight)
    dying = (it for it in in_view(ctx, fight) if isinstance(it, Person) and it.health.is_dying)
    lines += [_roll_for_life(ctx, fight, person) for person in dying]
    return with_initiative(ctx, ctx.put(replace(fight, round=fight.round + 1))), lines


def with_initiative(ctx: Context, fight: Fight) -> Fight:
    """Each side's best Perception rolls. A tie goes to the better code, and then to the crew."""
    codes = {
        side: code for side in Side if (code := _best_perception(ctx, fight, side)) is not None
    }
    first, told = next(iter(codes), Side.CREW), ""
    if len(codes) > 1:
        totals = {side: ctx.throw(code).total for side, code in codes.items()}
        first = max(codes, key=lambda side: (totals[side], codes[side].dice, codes[side].flat))
        told = f"Initiative {totals[first]} against {totals[first.other]}"
    return ctx.put(replace(fight, first=first, side=first, initiative=told))


def _best_perception(ctx: Context, fight: Fight, side: Side) -> Code | None:
    pools = ((it, it.pool(ctx.book, Attribute.PERCEPTION)) for it in standing(ctx, fight, side))
    codes = (in_the_fray(ctx, it, pool).code for it, pool in pools if pool)
    return max(codes, key=lambda code: (code.dice, code.flat), default=None)


def _roll_for_life(ctx: Context, fight: Fight, person: Person) -> str:
    """It has no Wild Die, or nobody would be safe even in the first round."""
    rounds, code = person.health.dying_rounds + 1, Code.of(ctx.book.pips("figures", "dying roll"))
    total = sum(ctx.die() for _ in range(code.dice)) + code.flat
    dies = total < rounds
    health = (
        person.health.with_wound(Wound.KILLED)
        if dies
        else replace(person.health, dying_rounds=rounds)
    )
    ctx.put(replace(person, health=health))
    if dies and person.played_by:
        told = with_commands("Their player can /character import a new character.")
        card = public(f"💀 {person} has died", told, tone=Tone.BAD)
        ctx.post(also_pinging(card, ctx.get(Character, person.played_by)), fight.channel_id)
    fate = "dies" if dies else "holds on"
    return f"{person} {fate}: {total} against {counted(rounds, 'round')} of dying"
