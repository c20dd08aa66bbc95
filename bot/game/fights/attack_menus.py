"""The menus of the Attack screen: targets with their odds, weapons, and how the shot is made."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import islice

from bot.engine.context import Context
from bot.game.combatants import turn_of, with_turn
from bot.game.fights.attacking import attack
from bot.game.fights.rounds import standing
from bot.game.fights.shots import attack_pool, distance_of
from bot.game.fights.volleys import usable_weapons
from bot.game.lookup.actors import EVERYONE
from bot.game.views.sheet import part_figures
from bot.model.calls import Call
from bot.model.cards import MOST_OPTIONS, Button, link, once_only
from bot.model.fights import Fight
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Aim, Cover
from bot.rules.combat.weapons import Handling, attack_difficulty, has_stun_setting
from bot.rules.dice.odds import show_rough_chance
from bot.rules.ranges import Band
from bot.rules.refusal import Refusal
from bot.rules.sheet import Harm
from bot.rules.values import replace, value
from bot.rules.wording import counted, listed

MOST_ACTIONS_OFFERED = 4


@value
class Choices:
    """What has been picked on the Attack screen so far."""

    who: str = ""
    weapon: str = ""
    range: str = ""
    cover: Cover | None = None
    actions: int = 1
    stun: bool = False
    force_point: bool = False
    cp: int = 0


def target_options(
    ctx: Context,
    fight: Fight,
    attackers: Sequence[Actor],
    held: Handling,
    picks: Choices,
    aim: Aim,
    *,
    later: bool,
) -> list[Button]:
    first = attackers[0]
    assert first.combat
    up = standing(ctx, fight, first.combat.side.other)
    several = len(up) > 1 and (len(attackers) > 1 or held.thrown)
    named = {"All of them": (EVERYONE, up[0])} if several else {}
    if later and len(up) > 1 and not several:
        named = {"Whoever is up": (EVERYONE, up[0])}
    named |= {it.plain_name: (it.id, it) for it in up}
    options = []
    for label, (typed, target) in islice(named.items(), MOST_OPTIONS):
        call = attack(typed, **asdict(picks), fight=fight.id, round=fight.round, later=later)
        about = _prospects(ctx, first, held, target, aim, force=picks.force_point)
        options.append(replace(once_only(label, call), about=about))
    return options


def _prospects(
    ctx: Context, attacker: Actor, held: Handling, target: Actor, aim: Aim, *, force: bool
) -> str:
    """Whether a target will react is on its sheet, so only a reaction that is known counts."""
    if force:
        attacker = with_turn(attacker, replace(turn_of(ctx, attacker), force=True))
    code, turn = attack_pool(ctx, attacker, held, target, aim).code, turn_of(ctx, target)
    try:
        needed = attack_difficulty(ctx.book, held, distance_of(ctx, attacker, aim))[0].target
    except Refusal as refused:
        return str(refused)
    known = turn.reactions.get(held.defence)
    needed = needed if known is None else known + needed * turn.full
    chance = show_rough_chance(ctx.book.chance(code, needed))
    covered = (aim.cover or (target.combat and target.combat.cover)) is not Cover.NONE
    before = listed(
        [*["cover"] * covered, *[f"any {held.defence}"] * (known is None and not turn.lost)]
    )
    return f"{code} against {needed}: {chance}" + f", before {before}" * bool(before)


def shot_options(
    ctx: Context, actor: Actor, held: Handling, picks: Choices, again: Callable[..., Call]
) -> list[Button]:
    options = [
        link(
            counted(count, "action") + " this round",
            again(actions=count),
            f"-{count - 1}D on each" * (count > 1),
        )
        for count in range(1, MOST_ACTIONS_OFFERED + 1)
        if count != picks.actions
    ]
    if not held.melee:
        options += [link(f"{it.capitalize()} range", again(range=it)) for it in Band]
        options += [link(f"Cover: {it}", again(cover=it)) for it in Cover if it is not picks.cover]
    if held.weapon.harm is Harm.HULL and has_stun_setting(ctx.book, held):
        options.append(
            link("Set to kill" if picks.stun else "Set to stun", again(stun=not picks.stun))
        )
    if actor.force_points:
        label = "No Force Point" if picks.force_point else "Spend a Force Point"
        options.append(link(label, again(force_point=not picks.force_point, cp=0)))
    most = min(actor.cp, attack_pool(ctx, actor, held, actor, Aim()).most_cp(ctx.book))
    if most and not picks.force_point:
        label = "No CP" if picks.cp else f"Up to {most} CP, if it would miss"
        options.append(link(label, again(cp=0 if picks.cp else most)))
    return options


def weapon_options(
    ctx: Context, actor: Actor, held: Handling, again: Callable[..., Call]
) -> list[Button]:
    weapons = {it.part.name: it for it in usable_weapons(ctx, actor)}
    return [
        link(name, again(weapon=name, stun=False), part_figures(replace(it.part, weapon=it.weapon)))
        for name, it in weapons.items()
        if name != held.part.name
    ][:MOST_OPTIONS]
