"""What every stored record has in common."""

from bot.rules.values import Id, value


@value
class Record:
    id: Id

    @property
    def label(self) -> str:
        """What a GM's list calls it."""
        return f"A {type(self).__name__.lower()}"

    @property
    def hidden(self) -> bool:
        """Whether the players don't know that it exists."""
        return False

    @property
    def concealed(self) -> bool:
        """Whether what happens to it now is kept from the players."""
        return self.hidden

    def belongs_to(self, character_id: str) -> bool:
        """Whether it is that player's alone, so that they can undo a change to it unasked."""
        return self.id == character_id

    def on_campaign_clock(self, deadline: int) -> int | None:
        """When one of its deadlines comes. None while its own clock is stopped."""
        return deadline

    def in_real_time(self, deadline: int) -> int | None:
        """When one of its deadlines that wait on people comes. None while they can't answer."""
        return deadline
