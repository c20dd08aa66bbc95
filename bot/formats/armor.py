"""Tells whether a modifier in a piece of gear is armor, and whose."""

import re

from bot.rules.sheet import Armor

PROTECTIVE = re.compile(
    r"armou?r|chassis|housing|hull|plat(?:e|ing)|shell|shield|helm|\b(?:casing|hide|vest)\b", re.I
)
_PHYSICAL = r"phys(?:ical)?"
_ENERGY = r"(?:energy|eng|en|nrg)"
KIND = rf"(?:{_PHYSICAL}|{_ENERGY})\b"

_RESISTS = re.compile(r"resist|\b(?:against|vs|versus)\b.{0,30}\b(?:damage|attacks)\b")
_ARMOR_WORDS = re.compile(
    r"(?:\b(?:against|all|and|armou?r|attacks?|bonus|both|damage|for|from|locations|or|pips?"
    rf"|protection|purposes|resist\w*+|rolls?|str|strength|the|to|versus|vs|when|worn|{KIND}"
    r"|arms|body|chest|head|legs|torso)\b|[ ./&])*+"
)
_CONTAINER = re.compile(
    r"\b(?:bay|box|cage|case|cell|compartment|container|core|crate|drawer|hold|holder|locker"
    r"|safe|storage|strongbox|tank|vault)s?\b",
    re.IGNORECASE,
)
_COVERED = re.compile(r"\b(?:protected|shielded|encased|guarded|housed) (?:by|in|with)\b", re.I)
_BODY = re.compile(r"body|chassis|frame|torso", re.IGNORECASE)


def read_armor(pips: int, written: str, name: str) -> Armor | None:
    """Return the armor that a modifier gives, or None if its words describe something else."""
    words = written.lower().strip(" :")
    if pips <= 0 or not _ARMOR_WORDS.fullmatch(words):
        return None
    physical, energy = (bool(re.search(rf"\b{kind}\b", words)) for kind in (_PHYSICAL, _ENERGY))
    protective = _RESISTS.search(words) or PROTECTIVE.search(f"{name} {words}")
    # “+1D energy damage” is what a weapon's attachment adds.
    if "damage" in words and not protective and not (physical and energy):
        return None
    if physical or energy:
        return Armor(physical=pips if physical else 0, energy=pips if energy else 0)
    if protective and not re.fullmatch(r"(?:to )?(?:damage|attacks?)(?: rolls?)?", words):
        return Armor(physical=pips, energy=pips)
    return None


def guards_only_itself(name: str, detail: str) -> bool:
    """Return whether an item's armor protects a locker or the like, rather than its owner."""
    enclosed = _CONTAINER.search(name) or _COVERED.search(f"{name} {detail}")
    return bool(enclosed) and not _BODY.search(name)
