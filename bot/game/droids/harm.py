"""/hit: points, or a damage code rolled against the droid's Strength."""

import re
from dataclasses import replace

from bot.engine.actions import Access, action
from bot.engine.consent import pings
from bot.engine.scene import Scene
from bot.game.rights import check_whole, within_reach
from bot.game.views import status
from bot.model.cards import Card, Tone
from bot.model.records import Character
from bot.model.text import bold, joined
from bot.rules import damage, dice, pools, power
from bot.rules.breakdown import at_risk
from bot.rules.dice import Code
from bot.rules.droid import Droid
from bot.rules.names import pick_word
from bot.rules.refusal import Refusal, within
from bot.rules.sheet import Harm
from bot.rules.shop.hardware import gear_weapon

MAX_POINTS = 10_000


@action(Access.GM)
def hit(
    scene: Scene, droid: str, amount: str, kind: Harm | None = None, physical: bool = False
) -> Card:
    found = check_whole(within_reach(scene, droid))
    if re.fullmatch(r"[+-]?[0-9]{1,9}", amount):
        points = within("The damage", int(amount), 1, MAX_POINTS)
        lines = lose(scene, found, points, kind or Harm.HULL)
    else:
        code, harm = _damage_code(scene, amount)
        lines = strike(scene, found, code, kind or harm, energy=not physical)
    destroyed = (scene.get(Droid, found.id) or found).destroyed
    return Card(
        title=f"{found.name} is {'destroyed' if destroyed else 'hit'}",
        lines=lines,
        tone=Tone.BAD,
        pings=pings(scene.get(Character, found.player)) if destroyed else (),
    )


def strike(scene: Scene, droid: Droid, code: Code, harm: Harm, *, energy: bool = True) -> list[str]:
    """Armor doesn't stop an ion charge."""
    book, ion = scene.book, harm is Harm.ION
    pool = pools.resistance(replace(droid.sheet, parts=()) if ion else droid.sheet, energy=energy)
    attack, defence = (
        dice.throw(each, scene.die, one_counts=book.settings.one_counts)
        for each in (code, pool.code)
    )
    margin = attack.total - defence.total
    points = damage.ic_loss(book, margin) if ion else damage.hull_loss(book, margin)
    return [
        f"{'Ion damage' if ion else 'Damage'} {code}: "
        f"{bold(str(attack.total))} ({dice.show_faces(attack)})",
        joined(
            f"Resists with {pool.code}: {bold(str(defence.total))} ({dice.show_faces(defence)})",
            *pool.sources,
        ),
        *(
            lose(scene, droid, points, harm)
            if points
            else [f"A margin of {margin} does no lasting harm."]
        ),
    ]


def lose(scene: Scene, droid: Droid, points: int, harm: Harm) -> list[str]:
    book, now = scene.book, scene.time_of(droid)
    if harm is Harm.ION:
        droid = scene.put(power.set_ic(book, droid, droid.ic - points, now))
        stunned = droid.stunned and f"{status.state(scene, droid)}; {status.usable(scene, droid)}."
        return [f"It loses {points:,} IC: {status.charge(droid)}", stunned or ""]
    droid = scene.put(damage.set_hull(book, droid, droid.hull - points, now))
    lost = f"It loses {points:,} hull: {status.hull(droid)}"
    if droid.destroyed:
        return [lost, "💥 Its wreck is kept. With the GM's yes, /fix can rebuild it."]
    warning = "⚠️ Each breakdown check now takes a pip, until /fix repairs it."
    return [f"{lost}, {damage.damage_level(droid)}", warning * at_risk(book, droid)]


def weapon_names(scene: Scene) -> list[str]:
    return [name for name in scene.book.rows("gear") if scene.book.peek("gear", name, "damage")]


def _damage_code(scene: Scene, amount: str) -> tuple[Code, Harm]:
    if dice.looks_like_code(amount):
        return dice.read_pool(amount), Harm.HULL
    hint = "Give points such as 8, a damage code such as 5D, or a weapon from the gear table."
    name = pick_word(amount, weapon_names(scene), "weapon", hint)
    weapon = gear_weapon(scene.book, name)
    if weapon is None or not weapon.damage:
        raise Refusal(f"The gear table gives {name} no damage. {hint}")
    return Code.of(weapon.damage), weapon.harm
