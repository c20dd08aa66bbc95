"""What the game says, in a form that knows nothing of Discord."""

from collections.abc import Sequence
from enum import StrEnum

from pydantic import TypeAdapter

from bot.model.calls import Call
from bot.rules.values import plain_value, replace

POSTED_APART = "It is posted apart, so that nobody can read your command's options."


class Audience(StrEnum):
    """Who finds it in the history. Unless it is public, only its author sees the reply."""

    PUBLIC = "public"
    PRIVATE = "private"  # its author and the GMs
    GM = "gm"


class Tone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    BAD = "bad"
    WAITING = "waiting"


@plain_value
class Button:
    label: str
    call: Call
    tone: Tone = Tone.PLAIN
    # Of a card's once-only buttons, one can be pressed, by the member whom the card answered.
    once: bool = False


@plain_value
class Input:
    name: str  # the argument that it fills
    label: str
    text: str = ""
    length: int = 100
    long: bool = False
    required: bool = False


@plain_value
class Form:
    call: Call
    inputs: Sequence[Input]


@plain_value
class File:
    name: str
    data: bytes


@plain_value
class Speech:
    """A post in a droid's name."""

    droid: str
    portrait: str
    author: str  # a character
    typed: str
    rolls: Sequence[tuple[str, str]]  # each inline roll as typed, and how it fell
    text: str  # empty once it is to be deleted
    message_id: int | None = None  # once it is posted
    through_webhook: bool = True


@plain_value
class Card:
    title: str
    lines: Sequence[str] = ()  # empty ones are left out
    audience: Audience = Audience.PUBLIC
    tone: Tone = Tone.PLAIN
    buttons: Sequence[Button] = ()
    menu: Sequence[Button] = ()
    menu_hint: str = ""
    pings: Sequence[int] = ()
    portrait: str = ""
    files: Sequence[File] = ()
    form: Form | None = None  # shown in the card's place, under its title
    speech: Speech | None = None
    replaces: bool = False  # whether it takes the place of the private card that was pressed
    # Discord lets anyone read the options of a command that is answered in public. Where those
    # hold a secret, the card is posted apart, and this is the private answer.
    apart: str = ""
    logged: str = ""  # what the history keeps, where that isn't the card's own text

    @property
    def public(self) -> bool:
        return self.audience is Audience.PUBLIC

    @property
    def text(self) -> str:
        return "\n".join(filter(None, (self.title, *self.lines)))


CARD = TypeAdapter(Card)
SPEECH = TypeAdapter(Speech)


def private(title: str, *lines: str, buttons: Sequence[Button] = ()) -> Card:
    return Card(title=title, lines=lines, audience=Audience.PRIVATE, buttons=buttons)


def secret(title: str, *lines: str, buttons: Sequence[Button] = ()) -> Card:
    return Card(title=title, lines=lines, audience=Audience.GM, buttons=buttons)


def public(title: str, *lines: str, tone: Tone = Tone.PLAIN) -> Card:
    return Card(title=title, lines=lines, tone=tone)


def form_card(title: str, call: Call, *inputs: Input) -> Card:
    """A form, whose inputs fill the call's arguments."""
    return Card(title=title, audience=Audience.PRIVATE, form=Form(call=call, inputs=inputs))


def attached(title: str, told: str, files: Sequence[File]) -> Card:
    return Card(title=title, lines=(told,), audience=Audience.PRIVATE, files=files)


def always_logged(card: Card) -> Card:
    """A card that goes in the history even if no record changes."""
    return replace(card, logged=card.text)


def confirm(label: str, call: Call, tone: Tone = Tone.GOOD) -> Button:
    return Button(label=label, call=call, tone=tone, once=True)


def refusal(reason: str) -> Card:
    return Card(title="", lines=(reason,), audience=Audience.PRIVATE, tone=Tone.BAD)


def from_text(text: str, audience: Audience) -> Card:
    title, *lines = text.split("\n")
    return Card(title=title, lines=lines, audience=audience)
