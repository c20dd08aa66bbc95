"""A member's character. Its record also holds what the campaign knows of the member."""

from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.model.text import person
from bot.rules.actors.person import Person
from bot.rules.actors.person_sheet import PersonSheet
from bot.rules.gear.item import Item
from bot.rules.shop.build import Draft
from bot.rules.values import Count, Credits, Id, Name, Snowflake, replace, value

MAX_INVENTORY = 100


@value
class Character(Person):
    """`name` is the member's. The character's own is in its profile."""

    noun: ClassVar[str] = "character"
    list_rank: ClassVar[int] = 0

    user_id: Snowflake | None = None  # None once the member has had their data removed
    former: str = ""  # after that, their fingerprint, so that a return earns no second grant
    credits: Credits = 0
    inventory: Annotated[tuple[Item, ...], Field(max_length=MAX_INVENTORY)] = ()
    confiscated_items: Annotated[tuple[Item, ...], Field(max_length=MAX_INVENTORY)] = ()
    free_droid_taken: bool = False
    trusted: bool = False  # whether the GM has allowed their first gift
    approved: bool = False  # whether the GM has approved a sheet of theirs
    groups: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    benched: bool = False
    away: bool = False
    pings: bool = True
    default_droid: Id | None = None  # or its own id, where the character is the default
    read_to: Count = 0  # the last entry that there was at their last /status
    draft: Draft | None = None
    notices: tuple[str, ...] = ()  # shown to them privately at their next command
    gm_notices: tuple[str, ...] = ()  # the same, if they are still a GM by then
    seen_role: Snowflake | None = None  # the GM role, if they had it when they were last seen
    left_server: bool = False  # as far as is known
    invited_by: Id | None = None  # the player who named them, until their own first command

    def __str__(self) -> str:
        return person(self.id, self.plain_name)

    @property
    def plain_name(self) -> str:
        return self.profile.name or self.name

    @property
    def given_name(self) -> str:
        return self.profile.name

    def renamed(self, name: str) -> Self:
        return replace(self, profile=replace(self.profile, name=name))

    @property
    def stands_for(self) -> str:
        return self.id

    @property
    def names(self) -> tuple[str, ...]:
        member, own = (f"@{self.name}", self.name), self.profile.name
        return (f"{own} (@{self.name})", own, *member) if own else member

    @property
    def played_by(self) -> str:
        return self.id

    @property
    def title_holder(self) -> str:
        return self.id

    def as_sheet(self) -> PersonSheet:
        return replace(Person.as_sheet(self), credits=self.credits)

    def with_sheet(self, sheet: PersonSheet) -> Self:
        credits = self.credits if sheet.credits is None else sheet.credits
        return replace(Person.with_sheet(self, sheet), credits=credits)
