"""A roll made ready: modifiers, extra actions, and what it has to beat."""

import re
from dataclasses import dataclass

from bot.engine.context import Context
from bot.game.combatants import count_actions, has_the_turn, in_the_fray, turn_of, use_the_force
from bot.game.rights import check_able
from bot.game.rolls.firing import fire_for_damage, fire_for_skill, weapon_aimed
from bot.game.rolls.naming import DAMAGE
from bot.game.rolls.outcomes import FOR_INITIATIVE, INITIATIVE, MODIFIER
from bot.game.rolls.roller import Roller
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import MAX_ACTIONS, Scale
from bot.rules.combat.weapons import scale_gap, scale_of
from bot.rules.dice.throws import Code, looks_like_code, read_pool
from bot.rules.names import name_key
from bot.rules.refusal import Refusal, check_range
from bot.rules.rolls import pools
from bot.rules.rolls.difficulty import Difficulty, read_difficulty
from bot.rules.rolls.pools import Pool
from bot.rules.rolls.roll_text import with_options
from bot.rules.sheet import Attribute
from bot.rules.values import replace

_OBSTACLES = re.compile(r"obstacle|mano?euv", re.I)
_RESISTING = re.compile(r"(?:to )?(?:resist|soak)\b.*\bdamage\b", re.I)
_DEALING = re.compile(r"(?:(?!to )[\w-]+ ){0,2}(?:damage|dmg)\b", re.I)


@dataclass(frozen=True)
class ReadyRoll:
    roller: Roller
    pool: Pool  # with its modifiers
    difficulty: Difficulty | None
    opposition: Code | None
    times: int
    note: str
    force: bool = False  # whether a Force Point is to be spent on it
    declared: int = 0  # the round's actions, where it is one of them
    spared: bool = False  # whether it passes with no dice thrown
    unasked: bool = False  # only a roll that the member chose to make fires a weapon

    @property
    def against(self) -> str:
        return str(self.difficulty or self.opposition or "")

    @property
    def banded(self) -> bool:
        return not _is_contest(self.pool, self.roller.text.skill, self.note)

    @property
    def initiative(self) -> bool:
        return name_key(self.roller.text.skill) == INITIATIVE


def make_ready(
    ctx: Context,
    roller: Roller,
    vs: str = "",
    mod: str = "",
    note: str = "",
    actions: int = 1,
    *,
    force: bool = False,
    planned: int = 0,
) -> ReadyRoll:
    """The options add to what was typed among the roll's words.

    In a fight, `planned` is how many actions the member is taking at once. With none, it is no
    action, as when the GM has asked for it.
    """
    text, pool = with_options(roller.text, vs, mod, note), roller.pool
    actor, declared = roller.actor, 0
    contest = _is_contest(pool, text.skill, text.note)
    lasting = actor is not None and turn_of(ctx, actor).force
    if force := (force or text.force) and not lasting:
        pool = _with_force(roller, text.times)
    elif lasting and roller.weapon:
        pool = pools.damage_pool(pool.own, roller.weapon, force=True)
    if actor and roller.weapon:
        pool = _with_scale(ctx, pool, scale_of(roller.weapon, actor.scale))
    elif actor and pool.name:
        pool = in_the_fray(ctx, actor, pool)
        if planned and not contest and has_the_turn(ctx, actor):
            turn = turn_of(ctx, actor).with_actions(planned + text.times - 1, actions)
            actions = declared = turn.declared
    if text.modifier:
        pool = pool.plus(text.modifier, MODIFIER)
    check_range("The actions", actions, 1, MAX_ACTIONS)
    pool = pool if contest else pool.for_actions(actions)
    ready = ReadyRoll(
        roller, pool, None, None, text.times, text.note, force, declared, unasked=bool(planned)
    )
    if looks_like_code(text.vs) and not text.vs.strip(" -").isdigit():
        return replace(ready, opposition=read_pool(text.vs))
    difficulty = read_difficulty(ctx.book, text.vs) if text.vs else None
    return _on_the_ground(ctx, replace(ready, difficulty=difficulty))


def _is_contest(pool: Pool, skill: str, note: str) -> bool:
    """Damage, resistance and initiative are set against other rolls, and aren't actions."""
    # After a skill, damage is only a word: search for damage.
    dealt = pool.name in ("", Attribute.STRENGTH) and _DEALING.match(note)
    named = pool.name.endswith(DAMAGE) or name_key(skill) == INITIATIVE
    return bool(named or dealt or _RESISTING.match(note) or FOR_INITIATIVE.match(note))


def _with_scale(ctx: Context, pool: Pool, scale: Scale) -> Pool:
    """A roll has no target, so it takes the usual one."""
    gap = scale_gap(ctx.book, scale, Scale.CHARACTER)
    return pool.plus(Code(dice=gap), f"{scale} scale against character") if gap > 0 else pool


def _with_force(roller: Roller, times: int) -> Pool:
    if roller.craft:
        raise Refusal(f"{roller.craft} is a craft, and has no Force Points.")
    if times > 1:
        raise Refusal("A Force Point is for one roll. Leave out the x2.")
    if roller.weapon is None:
        return roller.pool.doubled()
    if not roller.pool.own:
        raise Refusal("A Force Point doesn't double a weapon's damage, only the Strength in it.")
    return pools.damage_pool(roller.pool.own, roller.weapon, force=True)


def _on_the_ground(ctx: Context, ready: ReadyRoll) -> ReadyRoll:
    """A droid's drive changes the difficulty of a movement roll, whatever that was called."""
    actor, ground, name = ready.roller.actor, ready.difficulty, ready.pool.name
    footing = actor and ground and actor.footing(ctx.book, name, ground)
    if not footing:
        return ready
    taken, drive = footing
    if taken is None and not _OBSTACLES.search(ready.note):
        why = f"No ground troubles a {drive}. To steer round things, add the note “obstacles”"
        return replace(
            ready, pool=Pool(name=name, code=Code(), sources=(why,)), force=False, spared=True
        )
    if taken is None or taken == ground:
        return ready
    why = f"Ground of {ground} is {taken} on {drive}"
    return replace(
        ready, pool=replace(ready.pool, sources=(*ready.pool.sources, why)), difficulty=taken
    )


def prepare_to_act(ctx: Context, ready: ReadyRoll) -> str:
    """Check that it can act, and spend what the roll takes. Returns the ammunition left."""
    roller = ready.roller
    actor = roller.actor and ctx.get(Actor, roller.actor.id)
    if actor is None:
        return ""
    ctx.show(actor)
    if not roller.pool.resisting:
        check_able(ctx, actor)
    if ready.force:
        actor = use_the_force(ctx, actor)
    if ready.declared:
        actor = count_actions(ctx, actor, 1, ready.declared)
    if roller.weapon:
        return fire_for_damage(ctx, actor, roller.weapon)
    aimed = ready.unasked and weapon_aimed(ctx.book, actor, roller.pool.name, ready.note)
    return fire_for_skill(ctx, actor, aimed) if aimed else ""
