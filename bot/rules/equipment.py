"""The catalog's attachments, as they are sold."""

from bot.rules.sheet import Part
from bot.rules.values import Count, Credits, Measure, Name, Phrase, Pips, value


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
