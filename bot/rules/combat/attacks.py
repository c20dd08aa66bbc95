"""One attack roll. Dice are thrown for reactions, attack, scale, cover and then CP, in order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Aim
from bot.rules.actors.conditions import AIMING, Cover, aiming
from bot.rules.actors.rolling import build_pool
from bot.rules.book import Book
from bot.rules.combat.damage import Blow, blow_of, in_ring, scale_bonus
from bot.rules.combat.reactions import Reaction, reaction_to_attack
from bot.rules.combat.weapons import (
    Handling,
    aiming_bonus,
    attack_difficulty,
    blast_rings,
    has_stun_setting,
    range_penalty,
    scale_gap,
    scale_of,
    skill_for,
    weapons_of,
)
from bot.rules.dice.throws import Code, Die, Throw
from bot.rules.gear.tables import MELEE
from bot.rules.ranges import Band
from bot.rules.refusal import Refusal
from bot.rules.rolls.difficulty import Difficulty
from bot.rules.rolls.pools import Modifier, Pool, add_points
from bot.rules.sheet import Harm
from bot.rules.wording import agreeing


@dataclass(frozen=True)
class Attack:
    """An attack that has been worked out, but not yet rolled."""

    attacker: Actor
    held: Handling
    aim: Aim
    round: int
    distance: Band | float
    pool: Pool
    blow: Blow
    difficulty: Difficulty
    range_penalty: int
    undeclared: bool  # whether it comes after all the actions that the attacker had declared


@dataclass(frozen=True)
class Guard:
    """All that an attack has to beat to hit one target."""

    target: Actor
    reaction: Reaction | None
    difficulty: Difficulty | None  # None where a reaction has taken its place
    range_penalty: int
    scale: Throw | None
    cover: Throw | None

    @property
    def total(self) -> int:
        rolled = sum(part.total for part in (self.reaction, self.scale, self.cover) if part)
        return rolled + self.range_penalty + (self.difficulty.target if self.difficulty else 0)


@dataclass(frozen=True)
class AttackRoll:
    attack: Attack
    throw: Throw  # with any Character Points, which the attacker has yet to pay
    guards: tuple[Guard, ...]
    blows: tuple[Blow | None, ...]  # for each guard; None is a miss
    backfires: bool


def attack_pool(
    book: Book, attacker: Actor, held: Handling, target: Actor, aim: Aim, round_number: int
) -> Pool:
    pool = attacker.pool(book, skill_for(book, attacker, held))
    if pool is None:
        raise Refusal(f"{attacker} can't use the {held.part.name} without dice in {held.skill}.")
    situation = [scale_bonus(-scale_gap(book, scale_of(held.part, attacker.scale), target.scale))]
    if attacker.combat and aiming(round_number - 1) in attacker.combat.conditions:
        situation.append(Modifier(source=AIMING, change=Code.of(aiming_bonus(book, held))))
    return build_pool(
        attacker,
        pool,
        round_number,
        is_attack=True,
        situation=situation,
        typed=aim.modifier,
        actions=attacker.turn_in(round_number).with_actions(1, aim.actions).declared,
        # A batch fires as one, and a member with no dice left mustn't stop the rest.
        may_empty=True,
    )


def is_attack_skill(book: Book, actor: Actor, skill: str) -> bool:
    """Return whether the actor has a weapon, if only fists, that is used with this skill."""
    return any(
        skill.partition(":")[0] == held.skill or skill == skill_for(book, actor, held)
        for held in weapons_of(book, actor)
    )


def cover_against(held: Handling, target: Actor, aim: Aim) -> Cover:
    """Return the cover that the aim names, or else the target's. Melee ignores cover."""
    if held.melee:
        return Cover.NONE
    return aim.cover or (target.combat.cover if target.combat else Cover.NONE)


def declare_attack(
    book: Book,
    attacker: Actor,
    held: Handling,
    target: Actor,
    aim: Aim,
    distance: Band | float,
    round_number: int,
) -> Attack:
    pool = attack_pool(book, attacker, held, target, aim, round_number)
    turn = attacker.turn_in(round_number)
    blow = blow_of(book, held, attacker, force=turn.force)
    if aim.stun and not has_stun_setting(book, held):
        raise Refusal(f"The {agreeing(held.part.name, 'has', 'have')} no stun setting.")
    has_had_all = turn.taken >= turn.declared and turn.declared > len(turn.reactions)
    return Attack(
        attacker=attacker,
        held=held,
        aim=aim,
        round=round_number,
        distance=distance,
        pool=pool,
        blow=replace(blow, harm=Harm.STUN) if aim.stun else blow,
        difficulty=attack_difficulty(book, held, distance)[0],
        range_penalty=range_penalty(book, held, distance),
        undeclared=has_had_all and aim.actions <= turn.taken,
    )


def resolve_attack(book: Book, attack: Attack, targets: Sequence[Actor], die: Die) -> AttackRoll:
    """Roll an attack. Only a blast has several targets, and one roll serves for them all."""
    defence = attack.held.defence
    reactions = [reaction_to_attack(book, target, defence, attack.round, die) for target in targets]
    thrown = book.throw(attack.pool.code, die)
    guards = tuple(
        _guard(book, attack, target, reaction, die)
        for target, reaction in zip(targets, reactions, strict=True)
    )
    needed = min(guard.total for guard in guards)
    points = min(attack.aim.cp, attack.attacker.cp)
    thrown = add_points(book, attack.pool, thrown, needed, points, die)
    blows = tuple(
        _blow_on(book, attack, index) if thrown.total >= guard.total else None
        for index, guard in enumerate(guards)
    )
    return AttackRoll(attack, thrown, guards, blows, _backfires(book, attack, thrown))


def _guard(book: Book, attack: Attack, target: Actor, reaction: Reaction | None, die: Die) -> Guard:
    """Return what the attack must beat to hit this target, rolling the dice for scale and cover.

    A reaction takes the difficulty's place, even if it is lower. A full one adds to it.
    """
    gap = scale_gap(book, attack.blow.scale, target.scale)
    cover = cover_against(attack.held, target, attack.aim)
    cover_code = Code() if cover is Cover.NONE else Code.of(book.pips("cover", cover))
    return Guard(
        target=target,
        reaction=reaction,
        difficulty=attack.difficulty if reaction is None or reaction.full else None,
        range_penalty=attack.range_penalty,
        scale=book.throw(Code(dice=gap), die) if reaction and gap > 0 else None,
        cover=book.throw(cover_code, die) if cover_code else None,
    )


def _blow_on(book: Book, attack: Attack, index: int) -> Blow:
    """Return the blow for the target at `index`.

    Unless the aim gives a blast's rings, the first target is in ring 1 and the rest in ring 2.
    """
    held, rings = attack.held, attack.aim.rings
    if not held.thrown:
        return attack.blow
    ring = rings[index] if rings else min(index + 1, 2, len(blast_rings(book, held)))
    return in_ring(book, held, attack.blow, ring)


def _backfires(book: Book, attack: Attack, thrown: Throw) -> bool:
    limit = book.text(MELEE, attack.held.row, "backfire") if attack.held.melee else ""
    return bool(limit) and attack.difficulty.target - thrown.total > int(limit)
