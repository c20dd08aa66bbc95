"""A roll made ready: modifiers, extra actions, and what it has to beat."""

import re
from dataclasses import dataclass

from bot.engine.scene import Scene
from bot.game.common.ammunition import spend_shot
from bot.game.common.combat import (
    count_actions,
    for_actions,
    has_the_turn,
    in_the_fray,
    turn_of,
    use_the_force,
)
from bot.game.common.rights import check_able
from bot.game.rolls.naming import DAMAGE, MOVEMENT
from bot.game.rolls.outcomes import INITIATIVE, MODIFIER
from bot.game.rolls.roller import Roller
from bot.rules import pools
from bot.rules.actor import Actor
from bot.rules.combatant import MAX_ACTIONS
from bot.rules.dice import Code, looks_like_code, read_pool
from bot.rules.difficulty import Difficulty, at_level, level_name, read_difficulty
from bot.rules.droid import Droid
from bot.rules.movement import terrain_level
from bot.rules.names import name_key
from bot.rules.pools import Pool
from bot.rules.refusal import Refusal, check_range
from bot.rules.roll_text import with_options
from bot.rules.sheet import Attribute
from bot.rules.values import replace

_CONTEST = re.compile(r"(?:to )?(?:resist|soak)\b.*\bdamage\b|(?:for )?initiative\b", re.I)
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

    @property
    def against(self) -> str:
        return str(self.difficulty or self.opposition or "")

    @property
    def banded(self) -> bool:
        """Damage, resistance and initiative are set against other rolls, and reach no level."""
        # After a skill, damage is only a word: search for damage.
        dealt = self.pool.name in ("", Attribute.STRENGTH) and _DEALING.match(self.note)
        named = self.pool.name.endswith(DAMAGE) or self.initiative
        return not (named or dealt or _CONTEST.match(self.note))

    @property
    def initiative(self) -> bool:
        return name_key(self.roller.text.skill) == INITIATIVE


def make_ready(
    scene: Scene,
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
    lasting = actor is not None and turn_of(scene, actor).force
    if force := (force or text.force) and not lasting:
        pool = _with_force(roller, text.times)
    elif lasting and roller.weapon:
        pool = pools.damage_pool(pool.own, roller.weapon, force=True)
    if actor and pool.name and not roller.weapon:
        pool = in_the_fray(scene, actor, pool)
        is_action = planned and not pool.resisting and name_key(text.skill) != INITIATIVE
        if is_action and has_the_turn(scene, actor):
            turn = turn_of(scene, actor).with_actions(planned + text.times - 1, actions)
            actions = declared = turn.declared
    if text.modifier:
        pool = pool.plus(text.modifier, MODIFIER)
    if not pool.resisting:
        pool = for_actions(pool, check_range("The actions", actions, 1, MAX_ACTIONS))
    ready = ReadyRoll(roller, pool, None, None, text.times, text.note, force, declared)
    if looks_like_code(text.vs) and not text.vs.strip(" -").isdigit():
        return replace(ready, opposition=read_pool(text.vs))
    difficulty, why = _difficulty(scene, roller, text.vs)
    pool = replace(pool, sources=(*pool.sources, why)) if why else pool
    return replace(ready, pool=pool, difficulty=difficulty) if difficulty else ready


def _with_force(roller: Roller, times: int) -> Pool:
    if times > 1:
        raise Refusal("A Force Point is for one roll. Leave out the x2.")
    if roller.weapon is None:
        return roller.pool.doubled()
    if not roller.pool.own:
        raise Refusal("A Force Point doesn't double a weapon's damage, only the Strength in it.")
    return pools.damage_pool(roller.pool.own, roller.weapon, force=True)


def _difficulty(scene: Scene, choice: Roller, vs: str) -> tuple[Difficulty | None, str]:
    """The difficulty, and why it isn't the one that was typed."""
    difficulty = read_difficulty(scene.book, vs) if vs else None
    level = difficulty.level if difficulty else None
    if level is None or not isinstance(choice.actor, Droid) or choice.pool.name != MOVEMENT:
        return difficulty, ""
    taken, drive = terrain_level(choice.actor.sheet, level)
    why = f"{level_name(level)} ground is {level_name(taken)} on {drive}" if taken != level else ""
    return at_level(scene.book, taken), why


def prepare_to_act(scene: Scene, ready: ReadyRoll) -> str:
    """Check that it can act, and spend what the roll takes. Returns the ammunition left."""
    roller = ready.roller
    actor = roller.actor and scene.get(Actor, roller.actor.id)
    if actor is None:
        return ""
    if not roller.pool.resisting:
        check_able(scene, actor)
    if ready.force:
        actor = use_the_force(scene, actor)
    if ready.declared:
        actor = count_actions(scene, actor, 1, ready.declared)
    return spend_shot(scene, actor, roller.weapon) if roller.weapon else ""
