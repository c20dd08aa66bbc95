"""A member's character. Its record also holds what the campaign knows of the member."""

from dataclasses import replace
from typing import Annotated, ClassVar, Self

from pydantic import Field

from bot.model.text import person
from bot.rules.actors.person import Person
from bot.rules.actors.person_sheet import PersonSheet
from bot.rules.gear.item import Item
from bot.rules.shop.build import Draft
from bot.rules.traits import Trait
from bot.rules.values import Count, Credits, Id, Name, Snowflake, value

MAX_INVENTORY = 100


@value
class Character(Person):
    """A member and the person they play. `name` is the member's; the profile has the person's."""

    noun: ClassVar[str] = "character"
    list_rank: ClassVar[int] = 0
    has_unique_name: ClassVar[bool] = False

    # The name and the user id are erased when the member has their data removed.
    name: Annotated[Name, Trait.UNTRACKED]
    user_id: Annotated[Snowflake | None, Trait.UNTRACKED] = None
    # A removed member's fingerprint, so that rejoining earns no second starting grant.
    former: Annotated[str, Trait.UNTRACKED] = ""
    credits: Annotated[Credits, Trait.UNSEEN, Trait.SUM] = 0
    inventory: Annotated[
        tuple[Item, ...], Field(max_length=MAX_INVENTORY), Trait.UNSEEN, Trait.BOUNDED
    ] = ()
    confiscated_items: Annotated[
        tuple[Item, ...], Field(max_length=MAX_INVENTORY), Trait.UNSEEN
    ] = ()
    free_droid_taken: Annotated[bool, Trait.UNSEEN] = False
    trusted: Annotated[bool, Trait.UNSEEN] = False  # Whether the GM has allowed their first gift.
    # Whether the GM has approved a sheet of theirs.
    approved: Annotated[bool, Trait.UNSEEN] = False
    groups: Annotated[tuple[Name, ...], Field(max_length=20), Trait.UNSEEN] = ()
    benched: Annotated[bool, Trait.UNSEEN] = False
    away: Annotated[bool, Trait.UNTRACKED] = False
    pings: Annotated[bool, Trait.UNTRACKED] = True
    # It holds the character's own id if the character is the default.
    default_droid: Annotated[Id | None, Trait.UNTRACKED] = None
    # The number of the newest entry at their last /status.
    read_to: Annotated[Count, Trait.UNTRACKED] = 0
    draft: Annotated[Draft | None, Trait.UNTRACKED] = None
    # These are shown to them in private after their next command.
    notices: Annotated[tuple[str, ...], Trait.UNTRACKED] = ()
    # These are shown only if they are still a GM by then.
    gm_notices: Annotated[tuple[str, ...], Trait.UNTRACKED] = ()
    # The GM role, if they had it when they were last seen.
    seen_role: Annotated[Snowflake | None, Trait.UNTRACKED] = None
    left_server: Annotated[bool, Trait.UNTRACKED] = False  # It is as Discord last reported.
    # The player who brought them in by naming them. Their own first command clears it.
    invited_by: Annotated[Id | None, Trait.UNTRACKED] = None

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
        member = (f"@{self.name}", self.name)
        own = self.profile.name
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
