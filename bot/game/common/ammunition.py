"""Each shot spends ammunition."""

from collections.abc import Sequence

from bot.engine.scene import Scene
from bot.game.common.remedies import Fixable, Remedy
from bot.rules.actor import Actor
from bot.rules.droid import Droid
from bot.rules.gear import RANGED, without
from bot.rules.person import Person
from bot.rules.sheet import Part, PartKind
from bot.rules.values import replace
from bot.rules.weapons import handling_of


def spend_shot(scene: Scene, actor: Actor, fired: Part) -> str:
    """Returns what is left, in words."""
    secret = actor.secrets.parts if isinstance(actor, Droid) else ()
    alike = [it for it in (*actor.gear, *secret) if it.name == fired.name]
    if not alike:
        return ""
    part = min(alike, key=lambda it: not has_ammunition(it))
    held = handling_of(scene.book, part)
    if held is None:
        return ""
    weapon, carried = held.weapon, isinstance(actor, Person) or part.kind is PartKind.HELD
    if carried and held.thrown:
        scene.put(actor.with_gear(without(actor.gear, part)))
        return f"{len(alike) - 1} left"
    # What is built into a droid runs on its power, unless its sheet says otherwise.
    if carried and weapon.ammo is None and scene.book.has(RANGED, held.row):
        weapon = replace(weapon, ammo=int(scene.book.text(RANGED, held.row, "ammo") or 0) or None)
    if weapon.ammo is None:
        return ""
    if not has_ammunition(part):
        raise Fixable(f"{part.name} is out of ammunition.", Remedy.RELOAD, actor.id)
    after = replace(part, weapon=replace(weapon, fired=weapon.fired + 1))

    def swapped(among: Sequence[Part]) -> tuple[Part, ...]:
        at = among.index(part)
        return (*among[:at], after, *among[at + 1 :])

    if isinstance(actor, Droid) and part not in actor.gear:
        scene.put(replace(actor, secrets=replace(actor.secrets, parts=swapped(secret))))
    else:
        scene.put(actor.with_gear(swapped(actor.gear)))
    return f"ammo {weapon.ammo - weapon.fired - 1}/{weapon.ammo}"


def has_ammunition(part: Part) -> bool:
    weapon = part.weapon
    return weapon is None or weapon.ammo is None or weapon.fired < weapon.ammo
