"""The interface of a kind of ware: its listings, price, job and effect."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, NamedTuple

from bot.rules.actors.droid import Droid
from bot.rules.book import Book
from bot.rules.gear.item import Item, Order, WareKind
from bot.rules.jobs.skill_tests import Methods
from bot.rules.refusal import Refusal
from bot.rules.rolls.difficulty import at_level
from bot.rules.sheet import DEGREES, Part
from bot.rules.values import replace


class Listing(NamedTuple):
    """A line of the catalog."""

    name: str
    kind: WareKind
    price: int | None  # the least that it costs; None where it isn't for sale
    terms: str = "{}"  # a few words around the price
    subject: str = ""  # the skill, attribute or table row that it is about
    aliases: tuple[str, ...] = ()

    @property
    def about(self) -> str:
        return "" if self.price is None else self.terms.format(f"{self.price:,}")


class NeedsOption(Refusal):
    """An order lacks something. `choices` has each value by its label; none means free text."""

    def __init__(
        self, reason: str, option: str, question: str, choices: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(reason)
        self.option, self.question, self.choices = option, question, choices or {}


class Loss(Enum):
    """What a failed roll costs."""

    CARD = auto()  # each datacard is rolled for, and erased either way
    PART = auto()  # a part can be tried again, harder, unless it is destroyed
    NOTHING = auto()  # it can always be tried again, harder


@dataclass(frozen=True)
class Job:
    methods: Methods
    loss: Loss
    column: str = "skillware"  # of the installation hours
    times: int = 1  # a multiple of those hours
    seconds: int | None = None  # where the book gives this job a time of its own


class Ware(ABC):
    kind: ClassVar[WareKind]
    options: ClassVar[tuple[str, ...]] = ()  # the fields of an order that it reads
    service: ClassVar[bool] = False  # done on the spot, so never kept for later

    @abstractmethod
    def listings(self, book: Book) -> Iterable[Listing]: ...

    @abstractmethod
    def price(self, book: Book, listing: Listing, order: Order, droid: Droid) -> Item: ...

    @abstractmethod
    def apply(self, book: Book, droid: Droid, item: Item) -> Droid:
        """The droid with the item in it, or a refusal if it can't go in."""

    def job(self, book: Book, droid: Droid, item: Item) -> Job | None:
        """None where it takes no roll."""
        return None

    def free_with(self, droid: Droid, owned: Sequence[Item]) -> bool:
        """Whether something that the buyer owns does it for nothing."""
        return False

    def restart(self, book: Book, droid: Droid, now: int) -> Droid:
        """The droid with any timer that the item restarts."""
        return droid


def degree_column(droid: Droid) -> str:
    return DEGREES[droid.sheet.degree - 1]


def one_roll(book: Book, levels: dict[str, int]) -> Methods:
    return {skill: [at_level(book, level)] for skill, level in levels.items()}


def with_part(droid: Droid, part: Part | None) -> Droid:
    """Parts get names of their own, so that each can be fired or removed."""
    assert part
    taken = {each.name.casefold() for each in droid.sheet.parts}
    if part.name.casefold() in taken and part.bonuses:
        raise Refusal(
            f"{droid.name} already has {part.name}, and a second would add no dice. "
            "/workshop remove takes the first one out."
        )
    name, copy = part.name, 1
    while name.casefold() in taken:
        copy += 1
        name = f"{part.name[:75]} {copy}"
    parts = (*droid.sheet.parts, replace(part, name=name))
    return replace(droid, sheet=replace(droid.sheet, parts=parts))
