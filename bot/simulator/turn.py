"""What one line of a script brought about."""

from dataclasses import dataclass, field

from rich.text import Text

from bot.simulator.standin import Exchange
from bot.simulator.standin.model import Json


@dataclass(frozen=True)
class Shown:
    """A message as a person sees it at the end of the turn."""

    id: int
    channel: str
    private_to: str | None
    author: str
    text: str
    buttons: list[str]
    menus: list[list[str]]  # the labels of each one's options
    payload: Json = field(repr=False)  # the body as Discord got it
    pings: list[str]
    files: list[str]
    edited: bool  # it was sent in an earlier turn
    pinned: bool
    styled: Text = field(repr=False)  # `text`, with its bold and the like
    colour: int | None = field(repr=False)
    disabled: list[str] = field(repr=False)  # those of `buttons` that are greyed out

    def as_json(self) -> Json:
        keys = (
            "channel",
            "private_to",
            "author",
            "text",
            "buttons",
            "menus",
            "pings",
            "files",
            "payload",
        )
        return {key: getattr(self, key) for key in keys}


@dataclass(frozen=True)
class Turn:
    line: str
    messages: list[Shown] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    exchange: Exchange | None = field(default=None, repr=False)

    @property
    def choices(self) -> list[str]:
        """The names that autocomplete offered."""
        return [choice["name"] for choice in self.exchange.choices] if self.exchange else []

    @property
    def form(self) -> Json | None:
        """The form that the line opened, as the bot sent it."""
        return self.exchange.form if self.exchange else None

    def as_json(self) -> Json:
        messages = [message.as_json() for message in self.messages]
        form = {"form": self.form} if self.form else {}
        return {"line": self.line, "messages": messages, "choices": self.choices} | form
