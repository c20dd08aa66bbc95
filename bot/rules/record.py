"""What every stored record has in common."""

from abc import abstractmethod
from typing import Annotated, Self

from bot.rules.traits import Trait
from bot.rules.values import Id, Snowflake, value


@value
class Record:
    id: Id

    @property
    def label(self) -> str:
        """Return what a GM's list calls it."""
        return f"A {type(self).__name__.lower()}"

    @property
    def hidden(self) -> bool:
        """Return whether the players don't know that it exists."""
        return False

    @property
    def concealed(self) -> bool:
        """Return whether what happens to it now is kept from the players."""
        return self.hidden

    @property
    def is_private(self) -> bool:
        """Return whether it is part of a scene in a private thread or channel."""
        return False

    def belongs_to(self, member_id: str) -> bool:
        """Return whether it is that player's alone, so that they can undo changes to it unasked."""
        return self.id == member_id

    def on_campaign_clock(self, deadline: int) -> int | None:
        """Return when one of its deadlines comes, or None while its own clock is stopped."""
        return deadline

    def own_time(self, campaign_time: int) -> int:
        """Return what its own clock reads at that time on the campaign's."""
        return campaign_time

    @property
    def is_clock_stopped(self) -> bool:
        """Return whether it has a clock of its own, and that clock is stopped."""
        return False

    def held_before(self, campaign_time: int) -> Self | None:
        """Return it with its own clock stopped just before that time, or None if it has none."""
        return None

    def in_real_time(self, deadline: int) -> int | None:
        """Return when a deadline that waits on people comes, or None while they can't answer."""
        return deadline


@value
class Visible(Record):
    """Something that the players can look at, and that a private scene can change unseen."""

    # Only these private threads or channels know it as it is now. With none, everyone does.
    private_rooms: Annotated[tuple[Snowflake, ...], Trait.WHOLE] = ()
    # Meanwhile, everyone else knows it as this. If it is None, they don't know of it at all.
    last_seen: Annotated[Self | None, Trait.WHOLE] = None

    @property
    @abstractmethod
    def played_by(self) -> str | None:
        """Return the id of the member who acts for it, or None for the GM."""

    @property
    def owned_by(self) -> str | None:
        """Return the id of the member whose property it is, if it is anyone's."""
        return None

    @property
    @abstractmethod
    def position(self) -> tuple[object, ...]:
        """Return all that decides where it is and whom it is with, to tell when it has moved."""

    @property
    def destination(self) -> str | None:
        """Return where it is going, if it is on a journey of its own."""
        return None

    @property
    def is_private(self) -> bool:
        return bool(self.private_rooms)

    @property
    def is_stand_in(self) -> bool:
        """Return whether this is only how it was last seen, by someone outside its scene."""
        return self.last_seen is not None and not self.private_rooms

    def is_private_from(self, room: int | None) -> bool:
        """Return whether it is in a private scene other than that room's. None is any open room."""
        return self.is_stand_in or bool(self.private_rooms and room not in self.private_rooms)

    def without_concealed_gear(self) -> Self:
        return self
