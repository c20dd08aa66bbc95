"""A roll made ready: modifiers, extra actions, and what it has to beat."""

import re
from dataclasses import dataclass

from bot.engine.scene import Scene
from bot.game.common.remedies import Fixable, Remedy
from bot.game.common.rights import check_running
from bot.game.rolls.outcomes import INITIATIVE, MODIFIER
from bot.game.rolls.roller import DAMAGE, MOVEMENT, Roller
from bot.rules.dice import Code, looks_like_code, read_pool
from bot.rules.difficulty import Difficulty, at_level, level_name, read_difficulty
from bot.rules.droid import Droid
from bot.rules.movement import terrain_level
from bot.rules.names import name_key
from bot.rules.pools import Pool
from bot.rules.refusal import check_range
from bot.rules.roll_text import with_options
from bot.rules.sheet import Attribute, Part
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
    scene: Scene, roller: Roller, vs: str = "", mod: str = "", note: str = "", actions: int = 1
) -> ReadyRoll:
    """The options add to what was typed among the roll's words."""
    text, pool = with_options(roller.text, vs, mod, note), roller.pool
    if text.modifier:
        pool = pool.plus(text.modifier, MODIFIER)
    if check_range("The actions", actions, 1, 20) > 1 and not pool.resisting:
        pool = pool.plus(Code(dice=1 - actions), f"for {actions} actions")
    if looks_like_code(text.vs) and not text.vs.strip(" -").isdigit():
        return ReadyRoll(roller, pool, None, read_pool(text.vs), text.times, text.note)
    difficulty, why = _difficulty(scene, roller, text.vs)
    pool = replace(pool, sources=(*pool.sources, why)) if why else pool
    return ReadyRoll(roller, pool, difficulty, None, text.times, text.note)


def _difficulty(scene: Scene, choice: Roller, vs: str) -> tuple[Difficulty | None, str]:
    """The difficulty, and why it isn't the one that was typed."""
    difficulty = read_difficulty(scene.book, vs) if vs else None
    level = difficulty.level if difficulty else None
    if level is None or choice.sheet is None or choice.pool.name != MOVEMENT:
        return difficulty, ""
    taken, drive = terrain_level(choice.sheet, level)
    why = f"{level_name(level)} ground is {level_name(taken)} on {drive}" if taken != level else ""
    return at_level(scene.book, taken), why


def prepare_to_act(scene: Scene, choice: Roller) -> str:
    """Check that the droid can act, and spend a shot if it fires. Returns the ammunition left."""
    if choice.droid is None or choice.pool.resisting:
        return ""
    droid = check_running(scene, scene.get(Droid, choice.droid.id) or choice.droid)
    if choice.weapon is None:
        return ""
    parts = (*droid.sheet.parts, *droid.secrets.parts)
    part = next(each for each in parts if each.name == choice.weapon.name and each.weapon)
    weapon = part.weapon
    if weapon is None or weapon.ammo is None:
        return ""
    if weapon.fired >= weapon.ammo:
        raise Fixable(f"{part.name} is out of ammunition.", Remedy.RELOAD, droid.id)
    fired = replace(part, weapon=replace(weapon, fired=weapon.fired + 1))

    def swapped(among: tuple[Part, ...]) -> tuple[Part, ...]:
        return tuple(fired if each is part else each for each in among)

    sheet = replace(droid.sheet, parts=swapped(droid.sheet.parts))
    secrets = replace(droid.secrets, parts=swapped(droid.secrets.parts))
    scene.put(replace(droid, sheet=sheet, secrets=secrets))
    return f"ammo {weapon.ammo - weapon.fired - 1}/{weapon.ammo}"
