"""A design that droids are made from: stock, imported, or a campaign's own."""

from dataclasses import field

from bot.rules.sheet import Availability, Sheet
from bot.rules.values import Count, Credits, Name, Phrase, Prose, value


@value
class Model:
    name: Name  # as people say it: "R2 Astromech"
    sheet: Sheet
    aliases: tuple[Name, ...] = ()  # "R2", "Artoo"
    maker: Phrase = ""
    summary: Prose = ""
    price: Credits | None = None  # new
    used_price: Credits | None = None
    lease: Credits = 0  # due every year
    availability: Availability = ""
    groups: tuple[Name, ...] = ()  # who can produce it; its maker when empty
    materials: dict[Name, Count] = field(default_factory=dict)

    @property
    def list_price(self) -> int:
        return self.price or self.used_price or 0


@value
class Craft:
    """A droid-piloted vessel in the Datalog."""

    name: Name
    aliases: tuple[Name, ...] = ()
    maker: Phrase = ""
    summary: Prose = ""
    price: Credits | None = None
    availability: Availability = ""
    carries: Phrase = ""  # the model that its one berth is built for
    flown_by_passenger: bool = False  # whether that droid is its only brain
    refuel: Credits = 0  # before each jump but the first
    most_jumps: Count = 0  # before it is worn out; 0 is no limit
    figures: dict[Name, Phrase] = field(default_factory=dict)  # "Hull": "1D+2"
