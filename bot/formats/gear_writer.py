"""Writes one piece of gear as a stat block lists it."""

import re

from bot.formats.gear import qualifies
from bot.formats.layout import set_apart
from bot.formats.lists import NOTE_MARK
from bot.formats.weapons import harm_named
from bot.rules.dice.pips import show_bonus, show_code
from bot.rules.sheet import Armor, Bonus, Harm, Part, Weapon
from bot.rules.wording import listed


def gear_text(part: Part) -> str:
    effects = []
    if part.weapon:
        effects.append(_weapon(part.weapon, part.name))
    if part.armor:
        effects.append(_armor(part.armor))
    effects += map(_bonus, part.bonuses)
    if part.jumps:
        effects.append(f"stores {part.jumps} hyperspace jumps")
    # A note with figures or a condition is set apart, or it would be read back as an effect.
    apart = re.search(r"[0-9():•|]", part.note) or (effects and qualifies(part.note))
    inside = "; ".join(filter(None, [*effects, "" if apart else part.note]))
    line = f"{part.name} ({inside})" if inside else part.name
    return f"{line}. {NOTE_MARK} {set_apart(part.note)}" if apart else line


def _weapon(weapon: Weapon, name: str) -> str:
    damage = "variable" if weapon.damage is None else show_code(weapon.damage)
    harm = f" {weapon.harm}"
    if weapon.harm is Harm.HULL:
        harm = "" if harm_named(name) is Harm.HULL else " lethal"
    figures = [
        f"{'STR+' if weapon.adds_strength else ''}{damage}{harm} damage",
        "" if weapon.cap is None else f"maximum {show_code(weapon.cap)}",
        f"range: {weapon.range}" if weapon.range else "",
        "" if weapon.ammo is None else f"ammo: {weapon.ammo}",
    ]
    # Whatever was guessed is guessed again on import, so only a correction has to be written.
    if weapon.corrected:
        figures += [
            f"skill: {weapon.skill}",
            "melee" if weapon.melee else "ranged",
            "energy damage" if weapon.energy else "physical damage",
        ]
    return ", ".join(filter(None, figures))


def _armor(armor: Armor) -> str:
    if armor.physical == armor.energy:
        return f"{show_bonus(armor.physical)} against physical and energy damage"
    layers = {"physical": armor.physical, "energy": armor.energy}
    return ", ".join(f"{show_bonus(pips)} {kind}" for kind, pips in layers.items() if pips)


def _bonus(bonus: Bonus) -> str:
    targets = listed([*bonus.skills, *(attribute.title() for attribute in bonus.attributes)])
    when = f" [{bonus.when}]" if bonus.when else ""
    cap = "" if bonus.cap is None else f", maximum {show_code(bonus.cap)}"
    return f"{show_bonus(bonus.pips)} to {targets}{when}{cap}"
