"""The catalog's attachments, as they are sold, and their upgrades."""

from collections.abc import Iterable, Sequence

from bot.rules.sheet import Part
from bot.rules.values import Count, Credits, Measure, Name, Phrase, Pips, replace, value


@value
class Upgrade:
    """An option that is paid for on top of an item."""

    name: Name
    price: Credits
    damage: Pips = 0  # added to the weapon each time
    limit: Count = 1
    note: Phrase = ""


@value
class Equipment:
    """One variant of a catalog item."""

    name: Name  # lower case: "onboard blaster", "onboard blaster, sensor-resistant"
    part: Part
    min_size: Measure = 0  # metres: the smallest droid that it fits
    upgrades: tuple[Upgrade, ...] = ()
    shielding: Phrase = ""  # the difficulty, by name, of scanning what is inside it
    reload: Credits | None = None  # the price of a full load of ammunition


def upgraded(part: Part, upgrades: Iterable[Upgrade]) -> Part:
    for upgrade in upgrades:
        part = replace(
            part,
            price=part.price + upgrade.price,
            note=f"{part.note} {_mark(upgrade)}".strip(),
            weapon=part.weapon
            and replace(part.weapon, damage=(part.weapon.damage or 0) + upgrade.damage),
        )
    return part


def has_room(equipment: Equipment, part: Part, upgrades: Sequence[Upgrade]) -> bool:
    """Damage goes by the weapon's code, since an imported one may have more with no note."""
    made = equipment.part.weapon

    def taken(upgrade: Upgrade) -> float:
        if upgrade.damage and made and part.weapon:
            return ((part.weapon.damage or 0) - (made.damage or 0)) / upgrade.damage
        return part.note.count(_mark(upgrade))

    return all(taken(it) + upgrades.count(it) <= it.limit for it in upgrades)


def fitted(equipment: Equipment, parts: Iterable[Part]) -> list[Part]:
    """Those that are this item, and then its variants."""
    alike = [it for it in parts if listed_as(it).startswith(equipment.name)]
    return sorted(alike, key=lambda it: listed_as(it) != equipment.name)


def listed_as(part: Part) -> str:
    """Its name in the catalog, without the number that a second one gets."""
    return part.name.lower().rstrip(" 0123456789")


def _mark(upgrade: Upgrade) -> str:
    return f"With {upgrade.name}."
