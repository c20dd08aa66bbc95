"""Whoever takes part in a scene: a droid, a character or an NPC."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Self

from bot.rules.book import Book
from bot.rules.combatant import Combatant, Scale, StandingOrder
from bot.rules.pools import Pool, meets_prerequisites, resistance
from bot.rules.record import Record
from bot.rules.sheet import Attribute, Harm, Part
from bot.rules.values import Count, Id, Name, Phrase, Snowflake, value
from bot.rules.wounds import Damage, Wound, penalty_for

HIDDEN = " (hidden)"
SEEN = " (seen)"


@value
class Actor(Record):
    name: Name
    cp: Count = 0
    force_points: Count = 0
    hidden: bool = False
    seen: bool = False  # it is still hidden, but for its name, its state and its totals
    seen_in: tuple[Snowflake, ...] = ()  # the restricted rooms, if it is seen only in those
    numbered: bool = False  # whether its name ends in its place in a hidden batch
    place: Phrase = ""  # blank is with the party
    place_room: Snowflake | None = None  # the restricted room where its place was given
    aboard: Id | None = None
    carrier: Id | None = None  # a droid
    scale: Scale = Scale.CHARACTER
    standing_order: StandingOrder | None = None  # None reacts with any skill that it has dice in
    combat: Combatant | None = None
    permits: tuple[Name, ...] = ()  # the weapons, gear and skills that it may lawfully have

    def __str__(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        return f"{self}{(SEEN if self.seen else HIDDEN) * self.hidden}"

    @property
    def plain_name(self) -> str:
        """What the story calls it, for where there can be no marks."""
        return self.name

    @property
    def out_of_sight(self) -> bool:
        """Whether the players mustn't even hear its name, in any room."""
        return self.concealed and not self.seen

    @property
    def fight(self) -> str | None:
        return self.combat.fight if self.combat else None

    @property
    def portrait(self) -> str:
        return ""

    @property
    @abstractmethod
    def names(self) -> tuple[str, ...]:
        """All that it can be called in a command. Autocomplete offers the first."""

    @property
    @abstractmethod
    def played_by(self) -> str | None:
        """The character whose member rolls and speaks for it. None is the GM."""

    @property
    @abstractmethod
    def title_holder(self) -> str | None:
        """The character who answers for it, and pays its fines. None is the GM."""

    @property
    @abstractmethod
    def gear(self) -> tuple[Part, ...]:
        """What it has ready for use."""

    @abstractmethod
    def with_gear(self, gear: Iterable[Part]) -> Self: ...

    @property
    @abstractmethod
    def skill_codes(self) -> dict[str, int]:
        """The pips of each skill as its sheet prints them."""

    @abstractmethod
    def attribute(self, book: Book, attribute: Attribute) -> int:
        """In pips, as it stands now."""

    @property
    @abstractmethod
    def is_out(self) -> bool:
        """Whether it is in no state to act."""

    @abstractmethod
    def injury(self, book: Book) -> Wound | Damage | None: ...

    @abstractmethod
    def has_dice(self, book: Book, skill: str) -> bool:
        """Whether it has more in a skill than its bare attribute."""

    @abstractmethod
    def unhurt_pool(self, book: Book, name: str) -> Pool | None: ...

    def pool(self, book: Book, name: str) -> Pool | None:
        """Its dice for a skill or an attribute. None if it can't roll that."""
        pool, injury = self.unhurt_pool(book, name), self.injury(book)
        return pool.less(penalty_for(book, injury), injury) if pool and injury else pool

    def qualifies_for(self, book: Book, skill: str) -> bool:
        """Whether it has what an advanced skill builds on."""
        return meets_prerequisites(book, skill, lambda other: self.skill_codes.get(other, 0))

    def armor(self, *, energy: bool) -> Sequence[Part]:
        """The pieces that count."""
        return self.gear

    def resistance(self, book: Book, harm: Harm, *, energy: bool) -> Pool:
        """Armor doesn't stop an ion charge."""
        worn = () if harm is Harm.ION else self.armor(energy=energy)
        return resistance(self.attribute(book, Attribute.STRENGTH), worn, energy=energy)
