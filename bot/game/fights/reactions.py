"""Dodging and parrying. A standing order answers for each combatant, so that nobody waits."""

from typing import NamedTuple

from bot.engine.context import Context
from bot.game.combatants import in_the_fray, turn_of, with_turn
from bot.game.views.rolls import dice_line
from bot.model.text import small
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Defence, StandingOrder, Turn
from bot.rules.combat.weapons import FISTS, weapons_of
from bot.rules.rolls.pools import Pool
from bot.rules.values import replace


class Reaction(NamedTuple):
    total: int
    full: bool = False
    dice: str = ""  # blank for one that was rolled earlier in the round


def reaction_to(ctx: Context, target: Actor, defence: Defence) -> Reaction | None:
    """The round's first attack of a kind brings the roll, and it stands for the rest."""
    turn = turn_of(ctx, target)
    if target.is_out:
        return None
    if defence in turn.reactions:
        return Reaction(turn.reactions[defence], turn.full)
    if turn.lost or turn.full or not will_react(ctx, target, defence):
        return None
    pool = _pool(ctx, target, defence, turn.with_reaction())
    return react(ctx, target, defence) if pool.code.dice else None


def will_react(ctx: Context, actor: Actor, defence: Defence) -> bool:
    if actor.standing_order:
        return actor.standing_order is StandingOrder.REACT
    return actor.has_dice(ctx.book, _skill(ctx, actor, defence))


def react(ctx: Context, actor: Actor, defence: Defence, *, full: bool = False) -> Reaction:
    turn = turn_of(ctx, actor).with_reaction()
    pool = _pool(ctx, actor, defence, turn)
    thrown = ctx.throw(pool.code)
    reactions = turn.reactions | {defence: thrown.total}
    ctx.put(with_turn(actor, replace(turn, reactions=reactions, full=full)))
    dice = small(f"{pool.name.capitalize()} {pool.code}: {dice_line(thrown)}", *pool.sources)
    return Reaction(thrown.total, full, dice)


def _pool(ctx: Context, actor: Actor, defence: Defence, turn: Turn) -> Pool:
    pool = actor.pool(ctx.book, _skill(ctx, actor, defence))
    assert pool, "every defence is a listed skill"
    return in_the_fray(ctx, actor, pool).for_actions(turn.declared, chosen=False)


def _skill(ctx: Context, actor: Actor, defence: Defence) -> str:
    """The best parry that it has the weapon for."""
    if defence is Defence.DODGE:
        return "dodge"
    held = {it.skill for it in weapons_of(ctx.book, actor) if it.melee and it.part != FISTS}
    skills = ["brawling parry", *["melee parry"] * bool(held), *held & {"lightsaber"}]
    return max(skills, key=lambda skill: actor.skill_codes.get(skill, 0))
