"""One attack roll. The dice fall in this order: reaction, attack, cover, damage, resistance."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.context import Context
from bot.game.ammunition import spend_shot
from bot.game.character_points import spend_until_passed
from bot.game.combatants import (
    count_actions,
    fight_of,
    in_the_fray,
    turn_of,
    use_the_force,
    with_turn,
)
from bot.game.fights.fires import set_alight
from bot.game.fights.reactions import Reaction, reaction_to
from bot.game.harm.straining import bear_strain
from bot.game.harm.strikes import Blow, Strike, blow_of, strike
from bot.game.views.rolls import dice_line
from bot.model.text import small
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Aim, Cover
from bot.rules.combat.weapons import (
    Handling,
    aiming_bonus,
    attack_difficulty,
    blast_rings,
    has_stun_setting,
    is_straining,
    range_penalty,
    scale_gap,
    scale_of,
    skill_for,
)
from bot.rules.dice.throws import Code
from bot.rules.gear.tables import MELEE
from bot.rules.ranges import Band, read_range
from bot.rules.refusal import Refusal, check_range
from bot.rules.rolls.difficulty import Difficulty, level_name
from bot.rules.rolls.pools import Pool
from bot.rules.sheet import Harm
from bot.rules.values import replace
from bot.rules.wording import agreeing


@dataclass(frozen=True)
class Shot:
    attacker: Actor
    target: Actor
    held: Handling
    total: int
    against: str
    struck: Strike | None  # None for a miss
    attacker_dice: str
    target_dice: Sequence[str]
    aim: Aim


def distance_of(ctx: Context, attacker: Actor, aim: Aim) -> Band | float:
    fight = fight_of(ctx, attacker)
    assert fight
    return read_range(fight.range) if aim.distance is None else aim.distance


def attack_pool(ctx: Context, attacker: Actor, held: Handling, target: Actor, aim: Aim) -> Pool:
    book = ctx.book
    pool = attacker.pool(book, skill_for(book, attacker, held))
    if pool is None:
        raise Refusal(f"{attacker} can't use the {held.part.name} without dice in {held.skill}.")
    pool = in_the_fray(ctx, attacker, pool)
    if (gap := scale_gap(book, scale_of(held.part, attacker.scale), target.scale)) < 0:
        pool = pool.plus(Code(dice=-gap), "scale")
    turn, bonus = turn_of(ctx, attacker), aiming_bonus(book, held)
    if bonus and attacker.combat and attacker.combat.aimed_in == turn.round - 1:
        pool = pool.plus(Code.of(bonus), "aiming")
    pool = pool.plus(aim.modifier, "modifier") if aim.modifier else pool
    declared = turn.with_actions(1, aim.actions).declared
    # A batch fires as one, and one of them with no dice left mustn't stop the rest.
    return pool.for_actions(declared, chosen=False)


def fire(
    ctx: Context, attacker: Actor, held: Handling, targets: Sequence[Actor], aim: Aim
) -> list[Shot]:
    """Only a blast has several targets."""
    book = ctx.book
    attacker = use_the_force(ctx, attacker) if aim.force else attacker
    pool, turn = attack_pool(ctx, attacker, held, targets[0], aim), turn_of(ctx, attacker)
    blow = blow_of(book, held, attacker, force=turn.force)
    if aim.stun and not has_stun_setting(book, held):
        raise Refusal(f"The {agreeing(held.part.name, 'has', 'have')} no stun setting.")
    blow = replace(blow, harm=Harm.STUN) if aim.stun else blow
    distance = distance_of(ctx, attacker, aim)
    base, band = attack_difficulty(book, held, distance)
    penalty = range_penalty(book, held, distance)
    acting = with_turn(attacker, replace(turn, attacked=True))
    ammunition = spend_shot(ctx, count_actions(ctx, acting, 1, aim.actions), held.part)
    reactions = [reaction_to(ctx, ctx.latest(it), held.defence) for it in targets]
    thrown = ctx.throw(pool.code)
    needs = [
        _needed(ctx, ctx.latest(target), held, blow, aim, reaction, base, penalty)
        for target, reaction in zip(targets, reactions, strict=True)
    ]
    thrown = spend_until_passed(ctx, attacker, pool, thrown, min(it.total for it in needs), aim.cp)
    late = turn.taken >= turn.declared > len(turn.reactions) and aim.actions <= turn.taken
    dice = small(
        f"{pool.name.capitalize()} {pool.code}: {dice_line(thrown)}",
        *(*pool.sources, late and "an action that wasn't declared", band, ammunition),
    )
    shots = []
    for at, (target, need) in enumerate(zip(targets, needs, strict=True)):
        struck = None
        if thrown.total >= need.total:
            struck = strike(ctx, ctx.latest(target), _in_ring(ctx, held, blow, aim, at))
            set_alight(ctx, ctx.latest(target), held.part)
        shots.append(
            Shot(attacker, target, held, thrown.total, need.words, struck, dice, need.dice, aim)
        )
    if _backfires(ctx, held, base.target - thrown.total):
        struck = strike(ctx, ctx.latest(attacker), blow)
        shots.append(Shot(attacker, attacker, held, thrown.total, str(base), struck, "", (), aim))
    if is_straining(book, held.weapon):
        result, struck = bear_strain(ctx, ctx.latest(attacker))
        against = f"{result.difficulty} for the strain"
        if struck:
            shots.append(
                Shot(attacker, attacker, held, result.throw.total, against, struck, "", (), aim)
            )
    return shots


class _Needed(NamedTuple):
    total: int
    words: str
    dice: Sequence[str]


def _needed(
    ctx: Context,
    target: Actor,
    held: Handling,
    blow: Blow,
    aim: Aim,
    reaction: Reaction | None,
    base: Difficulty,
    penalty: int,
) -> _Needed:
    """A reaction takes the difficulty's place, even if it is lower. A full one adds to it."""
    book, parts, dice = ctx.book, dict[str, int](), [reaction.dice] if reaction else []
    if reaction is None or reaction.full:
        parts[level_name(base.level or 0)] = base.target
    if reaction:
        parts[f"{'full ' * reaction.full}{held.defence}"] = reaction.total
    parts["long range"] = penalty
    gap = scale_gap(book, blow.scale, target.scale)
    cover = aim.cover or (target.combat.cover if target.combat and not held.melee else Cover.NONE)
    rolled = {
        "scale": Code(dice=gap) if reaction and gap > 0 else Code(),
        "cover": Code() if cover is Cover.NONE else Code.of(book.pips("cover", cover)),
    }
    for name, code in rolled.items():
        if code:
            parts[name] = (thrown := ctx.throw(code)).total
            dice.append(small(f"{name.capitalize()} {code}: {dice_line(thrown)}"))
    first, *rest = (f"{name} {it}" for at, (name, it) in enumerate(parts.items()) if it or not at)
    total = sum(parts.values())
    return _Needed(total, f"{total} ({' + '.join((first, *rest))})" if rest else first, dice)


def _in_ring(ctx: Context, held: Handling, blow: Blow, aim: Aim, at: int) -> Blow:
    """Unless the rings are given, the first target is in the middle and the rest are beside it."""
    if not held.thrown:
        return blow
    rings = blast_rings(ctx.book, held)
    ring = aim.rings[at] if aim.rings else min(at + 1, 2, len(rings))
    code = Code.of(rings[check_range("A ring of that blast", ring, 1, len(rings)) - 1])
    return replace(blow, pool=replace(blow.pool, code=code, sources=(f"ring {ring}",)))


def _backfires(ctx: Context, held: Handling, missed_by: int) -> bool:
    limit = ctx.book.text(MELEE, held.row, "backfire") if held.melee else ""
    return bool(limit) and missed_by > int(limit)
