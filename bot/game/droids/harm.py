"""/hit: points, or a damage code rolled against the droid's Strength."""

import re

from bot.engine.actions import Access, action
from bot.engine.notices import pings
from bot.engine.scene import Scene
from bot.game.common.rights import check_not_destroyed, find_droid_in_play
from bot.game.views import status
from bot.game.views.navigation import status_button
from bot.game.views.rolls import dice_line
from bot.model.cards import Card, Tone
from bot.model.character import Character
from bot.model.text import bold, small
from bot.rules import damage, dice, power
from bot.rules.actor import Actor
from bot.rules.breakdown import at_risk
from bot.rules.dice import Code
from bot.rules.droid import Droid
from bot.rules.gear import gear_weapon
from bot.rules.names import pick_word
from bot.rules.refusal import Refusal, check_range
from bot.rules.sheet import Harm

MAX_POINTS = 10_000


@action("hit", Access.GM)
def hit(
    scene: Scene, droid: str, amount: str, kind: Harm | None = None, physical: bool = False
) -> Card:
    found = check_not_destroyed(find_droid_in_play(scene, droid))
    if re.fullmatch(r"[+-]?[0-9]{1,9}", amount):
        points = check_range("The damage", int(amount), 1, MAX_POINTS)
        lines = apply_loss(scene, found, points, kind or Harm.HULL)
    else:
        code, harm = _damage_code(scene, amount)
        lines = roll_hit(scene, found, code, kind or harm, energy=not physical)
    after = scene.get(Droid, found.id) or found
    return Card(
        title=f"{found.name} {_outcome(found, after)}",
        lines=lines,
        tone=Tone.PLAIN if after == found else Tone.BAD,
        buttons=[status_button(scene, found)],
        pings=pings(scene.get(Character, found.player)) if after.destroyed else (),
    )


def roll_hit(
    scene: Scene, droid: Droid, code: Code, harm: Harm, *, energy: bool = True
) -> list[str]:
    margin, lines = roll_damage(scene, droid, code, harm, energy=energy)
    loss = damage.ic_loss if harm is Harm.ION else damage.hull_loss
    if points := loss(scene.book, margin):
        return [*apply_loss(scene, droid, points, harm), *lines]
    return ["It does no lasting harm.", *lines]


def roll_damage(
    scene: Scene, target: Actor, code: Code, harm: Harm, *, energy: bool
) -> tuple[int, list[str]]:
    """By how much it beats the target's resistance, and both rolls in words."""
    pool = target.resistance(scene.book, harm, energy=energy)
    attack, defence = scene.throw(code), scene.throw(pool.code)
    return attack.total - defence.total, [
        f"{'Ion damage' if harm is Harm.ION else 'Damage'} {bold(str(attack.total))} "
        f"against a resistance of {bold(str(defence.total))}",
        small(f"Damage {code}: {dice_line(attack)}"),
        small(f"Resists with {pool.code}: {dice_line(defence)}", *pool.sources),
    ]


def apply_loss(scene: Scene, droid: Droid, points: int, harm: Harm) -> list[str]:
    book, now = scene.book, scene.time_of(droid)
    if harm is Harm.ION:
        droid = scene.put(power.set_ic(book, droid, droid.ic - points, now))
        return [status.charge_bar(droid) + f" (−{points:,})", status.usable(scene, droid)]
    droid = scene.put(damage.set_hull(book, droid, droid.hull - points, now))
    lost = f"{status.hull_bar(droid)} (−{points:,})"
    if droid.destroyed:
        return [lost, "💥 Its wreck is kept. With the GM's yes, it can be rebuilt."]
    warning = "⚠️ Each breakdown check now takes a pip, until it is repaired."
    return [lost, warning * at_risk(book, droid)]


def weapon_names(scene: Scene) -> list[str]:
    return [name for name in scene.book.rows("gear") if scene.book.peek("gear", name, "damage")]


def _outcome(before: Droid, after: Droid) -> str:
    if after.destroyed:
        return "is hit and destroyed"
    if after.hull < before.hull:
        return f"is hit: {damage.damage_level(after)}"
    if after.stunned and not before.stunned:
        return "is hit and stunned"
    return "is hit, and loses ion charge" if after.ic < before.ic else "is hit, to no effect"


def _damage_code(scene: Scene, amount: str) -> tuple[Code, Harm]:
    if dice.looks_like_code(amount):
        return dice.read_pool(amount), Harm.HULL
    hint = "Give points such as 8, a damage code such as 5D, or a weapon from the gear table."
    name = pick_word(amount, weapon_names(scene), "weapon", hint)
    weapon = gear_weapon(scene.book, name)
    if weapon is None or not weapon.damage:
        raise Refusal(f"The gear table gives {name} no damage. {hint}")
    return Code.of(weapon.damage), weapon.harm
