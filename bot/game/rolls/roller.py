"""From what a member typed to who rolls, and with what dice."""

import re
from dataclasses import dataclass

from bot.engine.scene import Scene
from bot.game.common.lookup import (
    ME,
    default_droids,
    droid_character_of,
    find_actor,
    known_actors,
    my_droids,
)
from bot.game.common.remedies import Fixable, Remedy
from bot.game.common.rights import find_played_droid
from bot.game.common.visibility import list_known, private_view, true_sheet
from bot.game.common.workers import find_helper, help_pips, own_pool
from bot.rules import pools
from bot.rules.actor import Actor
from bot.rules.droid import Droid
from bot.rules.names import close_names, matches, name_key, pick_word, split_words
from bot.rules.pools import Conditional, Pool
from bot.rules.refusal import Refusal
from bot.rules.roll_text import (
    RollText,
    is_code_roll,
    leading_name,
    read_code_roll,
    read_skill_roll,
    split_roller,
)
from bot.rules.sheet import Attribute, Harm, Part, Sheet
from bot.rules.values import replace

MINE = "my "  # autocomplete's way to offer a character's skill beside a droid's
DAMAGE = " damage"
HELP = "help from "
MOVEMENT = "movement"
RESIST_PHYSICAL = "resist damage"
RESIST_ENERGY = "resist energy damage"


@dataclass(frozen=True)
class Roller:
    text: RollText
    pool: Pool
    droid: Droid | None = None
    sheet: Sheet | None = None  # None for a character's roll, or a plain code
    weapon: Part | None = None


def choose_roller(scene: Scene, what: str, droid: str, *, hidden_dice: bool = False) -> Roller:
    """`hidden_dice` lets a GM's private roll use what the players don't know the droid has."""
    what, droid = _from_leading_name(scene, what, droid)
    named = find_played_droid(scene, droid) if droid and name_key(droid) != ME else None
    mine = what.lower().startswith(MINE) or (bool(droid) and named is None)
    what = what[len(MINE) :] if what.lower().startswith(MINE) else what
    if scene.has_campaign and (mine or (not named and is_code_roll(what))):
        itself = droid_character_of(scene, scene.me)
        named, mine = itself and scene.involve(itself), mine and not itself
    if is_code_roll(what):
        text = read_code_roll(what)
        return Roller(text, Pool(name="", code=text.code), named)
    if not scene.has_campaign:
        raise Refusal(
            "Outside a campaign I roll only die codes, such as 4D+2. /gm setup starts one."
        )
    droids = [] if mine else [named] if named else default_droids(scene)
    sheets = [_sheet(scene, each, hidden_dice) for each in droids]
    own = list(
        dict.fromkeys([*scene.me.skills, *(it for each in sheets for it in own_rolls(each))])
    )
    text = read_skill_roll(what, [*own, *common_rolls(scene), *scene.book.printed.aliases])
    name = _find(scene, scene.book.skill_name(text.skill), own)
    only_mine = name in scene.me.skills and not any(pools.has_dice(each, name) for each in sheets)
    if not named and (not droids or (only_mine and name not in tuple(Attribute))):
        return Roller(text, _character_pool(scene, name))
    roller = named or find_played_droid(scene, "")
    return _droid_choice(scene, text, roller, _sheet(scene, roller, hidden_dice), name)


def _from_leading_name(scene: Scene, what: str, droid: str) -> tuple[str, str]:
    """The roll and the droid option that "Box astrogation" stands for."""
    if not scene.has_campaign or what.lower().startswith(MINE):
        return what, droid
    # An id is what a choice between namesakes puts there.
    names = [name for each in known_actors(scene) for name in (*each.names, each.id)]
    name, rest = split_roller(what, names)
    if not name:
        return what, droid
    own = (skill for each in my_droids(scene) for skill in own_rolls(_sheet(scene, each, False)))
    skills = [*own, *scene.me.skills, *common_rolls(scene), *scene.book.printed.aliases]
    if len(leading_name(what, skills)) >= len(name):  # a droid may be called Blaster
        return what, droid
    found = find_actor(scene, name)
    if not isinstance(found, Droid) and found.id != scene.me.id:
        raise Refusal(f"{found} makes their own rolls. /oppose or the GM's /gm ask asks for one.")
    if droid and (given := _given_roller(scene, droid)).id != _as_played(scene, found).id:
        raise Refusal(f"That names two to roll, {found} and {given}. Give one of them.")
    return rest, found.id if isinstance(found, Droid) else ME


def _given_roller(scene: Scene, droid: str) -> Actor:
    return _as_played(scene, scene.me) if name_key(droid) == ME else find_played_droid(scene, droid)


def _as_played(scene: Scene, actor: Actor) -> Actor:
    return droid_character_of(scene, actor) or actor


def from_label(scene: Scene, what: str, droid: str) -> tuple[str, str]:
    """The roll and the droid that a label such as "astrogation 5D (Box)" stands for."""
    if not scene.has_campaign or ")" not in what:
        return what, droid
    skill, rest = _labelled(what, "you")
    if skill in scene.me.skills:
        return MINE + skill + rest, droid
    for each in list_known(scene, Droid):
        skill, rest = _labelled(what, each.name)
        if skill and (seen := private_view(scene, each)) and skill in own_rolls(seen.sheet):
            return skill + rest, droid or each.id
    return what, droid


def _labelled(what: str, roller: str) -> tuple[str, str]:
    """The label's skill, and whatever was typed after it."""
    label, found, rest = what.rpartition(f" ({roller})")
    return re.sub(r" -?[0-9]+D([+-][0-9]+)?$", "", label) if found else "", rest


def own_rolls(sheet: Sheet) -> list[str]:
    """What a droid can roll besides the listed skills."""
    weapons = (f"{part.name.lower()} damage" for part in sheet.parts if part.weapon)
    return [*(skill.name for skill in sheet.skills), *weapons]


def common_rolls(scene: Scene) -> list[str]:
    return [*Attribute, RESIST_PHYSICAL, RESIST_ENERGY, MOVEMENT, *scene.book.rows("skillware")]


def _sheet(scene: Scene, droid: Droid, hidden_dice: bool) -> Sheet:
    if droid.seizure and not scene.is_gm and droid.player != scene.me.id:
        return droid.seizure.last_seen.sheet
    return true_sheet(droid) if scene.is_gm and (hidden_dice or droid.concealed) else droid.sheet


def _find(scene: Scene, typed: str, own: list[str]) -> str:
    """Match a skill. A partial name prefers the roller's own skills."""
    if scene.book.has("skillware", typed):
        return typed
    names = list(dict.fromkeys([*own, *common_rolls(scene)]))
    if exact := next((name for name in names if name_key(name) == name_key(typed)), None):
        return exact
    if typed and len(found := matches(typed, [((name,), name) for name in own])) == 1:
        return found[0][1]
    weapons = [name for name in own if name.endswith(DAMAGE) and typed.removesuffix(DAMAGE) in name]
    if typed.endswith(DAMAGE) and weapons:
        return pick_word(typed.removesuffix(DAMAGE), weapons, "weapon")
    if ":" in typed and typed.partition(":")[0] in set(names) - set(Attribute):
        return typed[:80]
    if typed.endswith(DAMAGE):
        harms = [name for name in names if name.endswith(DAMAGE) and _is_slip_for(typed, name)]
        return pick_word(typed, harms, "roll", "Give a weapon from a sheet, or a code: 5D damage.")
    hint = "Give a skill from a sheet, or a die code such as 4D+2."
    return pick_word(typed, [name for name in names if _keeps_words(typed, name)], "skill", hint)


def _keeps_words(typed: str, name: str) -> bool:
    """A guess that is a whole word shorter would drop part of the roll."""
    fewer = len(split_words(name)) < len(split_words(typed))
    return not fewer or len(name_key(typed)) - len(name_key(name)) < 2


def _is_slip_for(typed: str, name: str) -> bool:
    """The word damage alone would make any weapon look like any other."""
    weapon, other = typed.removesuffix(DAMAGE), name.removesuffix(DAMAGE)
    alike = matches(typed, [((name,), name)]) or close_names(weapon, [other], 1)
    return bool(alike) and _keeps_words(typed, name)


def _character_pool(scene: Scene, name: str) -> Pool:
    """A supervised droid's help is offered, and added only if the player says that it applies."""
    pool = own_pool(scene, scene.me, name)
    if pool is None:
        raise Refusal(f"{scene.me.name} can't roll {name} without dice in it. /me sets a skill.")
    offer = help_on_offer(scene, name)
    return replace(pool, conditionals=(*pool.conditionals, offer)) if offer else pool


def help_on_offer(scene: Scene, skill: str) -> Conditional | None:
    helper = find_helper(scene, scene.me, skill)
    if helper is None:
        return None
    words = HELP + helper.name
    return Conditional(pips=help_pips(scene), when=words, source=words)


def _droid_choice(scene: Scene, text: RollText, droid: Droid, sheet: Sheet, name: str) -> Roller:
    weapon = next(
        (it for it in sheet.parts if it.weapon and f"{it.name.lower()} damage" == name), None
    )
    if weapon:
        return Roller(text, pools.damage_pool(sheet, weapon), droid, sheet, weapon)
    pool: Pool | None
    if name in (RESIST_PHYSICAL, RESIST_ENERGY):
        energy = name == RESIST_ENERGY
        pool = replace(droid, sheet=sheet).resistance(scene.book, Harm.HULL, energy=energy)
    else:
        pool = pools.droid_pool(scene.book, sheet, "running" if name == MOVEMENT else name)
    if pool is None:
        told = f"{droid.name} can't roll {name} without dice in it."
        raise Fixable(told, Remedy.UPGRADE, droid.id)
    return Roller(text, replace(pool, name=name), droid, sheet)
