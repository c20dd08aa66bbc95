"""Dodging and parrying. A standing order answers for each combatant, so that nobody waits."""

from dataclasses import dataclass, replace

from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Defence, StandingOrder
from bot.rules.actors.rolling import build_pool
from bot.rules.book import Book
from bot.rules.combat.weapons import FISTS, weapons_of
from bot.rules.dice.throws import Die, Throw
from bot.rules.rolls.pools import Pool


@dataclass(frozen=True)
class Reaction:
    actor: Actor  # with the reaction counted in its turn
    defence: Defence
    total: int
    full: bool = False
    # These are None for a reaction that was rolled earlier in the round.
    pool: Pool | None = None
    throw: Throw | None = None


def will_react(book: Book, actor: Actor, defence: Defence) -> bool:
    """Return whether the actor uses this defence: by its standing order, or else if trained."""
    if actor.standing_order:
        return actor.standing_order is StandingOrder.REACT
    return actor.has_dice(book, _skill(book, actor, defence))


def reaction_to_attack(
    book: Book, target: Actor, defence: Defence, round_number: int, die: Die
) -> Reaction | None:
    """Return the target's dodge or parry, if it reacts. Each is rolled once a round, and reused."""
    turn = target.turn_in(round_number)
    if target.is_out:
        return None
    if defence in turn.reactions:
        return Reaction(target, defence, turn.reactions[defence], turn.full)
    if turn.lost or turn.full or not will_react(book, target, defence):
        return None
    has_dice = _pool(book, target, defence, round_number).code.dice
    return react(book, target, defence, round_number, die) if has_dice else None


def react(
    book: Book, actor: Actor, defence: Defence, round_number: int, die: Die, *, full: bool = False
) -> Reaction:
    pool = _pool(book, actor, defence, round_number)
    thrown = book.throw(pool.code, die)
    turn = actor.turn_in(round_number).with_reaction()
    turn = replace(turn, reactions=turn.reactions | {defence: thrown.total}, full=full)
    return Reaction(actor.with_turn(turn), defence, thrown.total, full, pool, thrown)


def _pool(book: Book, actor: Actor, defence: Defence, round_number: int) -> Pool:
    pool = actor.pool(book, _skill(book, actor, defence))
    assert pool, "every defence is a listed skill"
    actions = actor.turn_in(round_number).with_reaction().declared
    return build_pool(actor, pool, round_number, actions=actions, may_empty=True)


def _skill(book: Book, actor: Actor, defence: Defence) -> str:
    """Return dodge, or the best parry that the actor has a weapon for."""
    if defence is Defence.DODGE:
        return "dodge"
    armed = {held.skill for held in weapons_of(book, actor) if held.melee and held.part != FISTS}
    skills = ["brawling parry"]
    if armed:
        skills += ["melee parry", *armed & {"lightsaber"}]
    return max(skills, key=lambda skill: actor.skill_codes.get(skill, 0))
