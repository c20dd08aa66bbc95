"""A member's character. Its record also holds what the campaign knows of the member."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from bot.model.text import person
from bot.rules.actor import Actor
from bot.rules.book import Book
from bot.rules.build import Draft
from bot.rules.item import Item, WareKind
from bot.rules.pools import Pool, character_pool
from bot.rules.sheet import MAX_SKILLS, Attribute, Part
from bot.rules.values import Count, Credits, Id, Name, Pips, Snowflake, value

MAX_INVENTORY = 100


@value
class Character(Actor):
    user_id: Snowflake | None = None  # None once the member has had their data removed
    former: str = ""  # after that, their fingerprint, so that a return earns no second grant
    credits: Credits = 0
    skills: Annotated[dict[Name, Pips], Field(max_length=MAX_SKILLS)] = field(default_factory=dict)
    inventory: Annotated[tuple[Item, ...], Field(max_length=MAX_INVENTORY)] = ()
    free_droid_taken: bool = False
    trusted: bool = False  # whether the GM has allowed their first gift
    groups: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    benched: bool = False
    away: bool = False
    pings: bool = True
    default_droid: Id | None = None
    read_to: Count = 0  # the last entry that there was at their last /status
    draft: Draft | None = None
    notices: tuple[str, ...] = ()  # shown to them privately at their next command
    gm_notices: tuple[str, ...] = ()  # the same, if they are still a GM by then
    seen_role: Snowflake | None = None  # the GM role, if they had it when they were last seen
    left_server: bool = False  # as far as is known
    invited_by: Id | None = None  # the player who named them, until their own first command

    def __str__(self) -> str:
        return person(self.id, self.name)

    @property
    def names(self) -> tuple[str, ...]:
        return (f"@{self.name}", self.name)

    @property
    def played_by(self) -> str:
        return self.id

    @property
    def title_holder(self) -> str:
        return self.id

    @property
    def gear(self) -> tuple[Part, ...]:
        """The rest of an inventory is waiting to go into a droid."""
        held = (item.part for item in self.inventory if item.kind is WareKind.POSSESSION)
        return tuple(filter(None, held))

    @property
    def skill_codes(self) -> dict[str, int]:
        return self.skills

    def attribute(self, book: Book, attribute: Attribute) -> int:
        return self.skills.get(attribute, book.pips("figures", "untrained character"))

    def pool(self, book: Book, name: str) -> Pool | None:
        return character_pool(book, self.skills, name)
