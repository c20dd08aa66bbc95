"""Sharing out shots: which weapon each attacker uses, and whom they fire at."""

from collections.abc import Sequence
from itertools import cycle, islice

from bot.engine.context import Context
from bot.game.ammunition import has_ammunition
from bot.game.combatants import can_act
from bot.game.fights.shots import Shot, attack_pool, fire
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Aim, Cover
from bot.rules.combat.weapons import FISTS, Handling, aiming_bonus, weapons_of
from bot.rules.gear.counts import count_gear, gear_key
from bot.rules.names import candidates, pick
from bot.rules.refusal import Refusal, check_range
from bot.rules.values import replace
from bot.rules.wording import agreeing, counted

MAX_SHOTS = 200


def find_weapon(ctx: Context, actor: Actor, typed: str) -> Handling:
    """By default, the likeliest that is loaded."""
    held = usable_weapons(ctx, actor)
    if not typed:
        return held[0]
    every = reversed([*held, *weapons_of(ctx.book, actor)])
    named = {it.part.name.lower(): it for it in every}
    fists = ("punch", "kick", "brawling", "unarmed")
    choices = [((name, *fists * (it.part == FISTS)), it) for name, it in named.items()]
    return pick(typed, choices, "weapon", f"{actor} has {candidates(reversed(named), 'and')}.")


def usable_weapons(ctx: Context, actor: Actor) -> list[Handling]:
    held = weapons_of(ctx.book, actor)
    usable = [it for it in held if has_ammunition(it.part) and it.weapon.damage is not None]
    if not actor.concealed_gear:
        return usable
    # A concealed weapon is drawn only by choice, or where there are only fists besides.
    in_view = count_gear(actor.without_concealed_gear().gear)
    return sorted(usable, key=lambda it: gear_key(it.part) not in in_view)


def scoped_weapon(ctx: Context, actor: Actor) -> Handling | None:
    return next((it for it in usable_weapons(ctx, actor) if aiming_bonus(ctx.book, it)), None)


def keeping_cover(targets: Sequence[Actor], aim: Aim) -> Aim:
    """Only the GM can take a target's cover away."""
    rank = list(Cover).index
    given = max((rank(it.combat.cover) for it in targets if it.combat), default=0)
    return replace(aim, cover=None) if aim.cover and rank(aim.cover) < given else aim


def fire_all(
    ctx: Context, attackers: Sequence[Actor], targets: Sequence[Actor], weapon: str, aim: Aim
) -> list[Shot]:
    """One who is listed twice attacks twice."""
    first, alone = attackers[0], len({it.id for it in attackers}) == 1
    held = find_weapon(ctx, first, weapon)
    if alone:
        _check_dice(ctx, first, held, targets[0], aim)
    if aim.rings and not held.thrown:
        raise Refusal(
            f"The {agreeing(held.part.name, 'has', 'have')} no blast, so leave out the rings."
        )
    if len(aim.rings) not in (0, len(targets)):
        raise Refusal(
            f"Give a ring for each of the {counted(len(targets), 'target')}, such as 1 2 2."
        )
    if alone and held.thrown:
        return fire(ctx, first, held, targets, aim)
    check_range("The shots on one card", len(attackers), 1, MAX_SHOTS)
    return _spread(ctx, attackers, targets, weapon, replace(aim, rings=()))


def _check_dice(ctx: Context, attacker: Actor, held: Handling, target: Actor, aim: Aim) -> None:
    """A code of 0D scores its pips. Only one that penalties have emptied can't be rolled."""
    pool = attack_pool(ctx, attacker, held, target, aim)
    unhurt = attacker.unhurt_pool(ctx.book, pool.name)
    if not pool.code.dice and (aim.actions > 1 or (unhurt and unhurt.code.dice)):
        raise Refusal(f"That leaves {attacker} no dice to throw. Take fewer actions.")


def _spread(
    ctx: Context, attackers: Sequence[Actor], targets: Sequence[Actor], weapon: str, aim: Aim
) -> list[Shot]:
    """Each takes the next target that is still up. With none left, the rest hold their fire."""
    shots, turns = list[Shot](), cycle(targets)
    for attacker in map(ctx.latest, attackers):
        now = map(ctx.latest, islice(turns, len(targets)))
        target = next((it for it in now if not it.is_out), None)
        if target and can_act(ctx, attacker):
            shots += fire(ctx, attacker, find_weapon(ctx, attacker, weapon), [target], aim)
    return shots
