"""What the game says, in a form that knows nothing of Discord."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from pydantic import TypeAdapter

from bot.model.calls import Call
from bot.model.text import digest, with_commands
from bot.rules.values import plain_value, replace

MOST_OPTIONS = 25  # in a menu
LIVE_ROOM = 3900  # characters. An edit can't grow into a second message


class Audience(StrEnum):
    """Who finds it in the history. Unless it is public, only its author sees the reply."""

    PUBLIC = "public"
    PRIVATE = "private"  # its author and the GMs
    GM = "gm"


class Tone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    BAD = "bad"
    WAITING = "waiting"  # on a button, the step that is waited for


@plain_value
class Button:
    label: str
    call: Call
    tone: Tone = Tone.PLAIN
    # Of a card's once-only buttons, one can be pressed, by the member whom the card answered.
    once: bool = False
    goes_back: bool = False  # A screen with no such button is given one.
    about: str = ""  # under its label, in a menu


@plain_value
class Menu:
    hint: str
    options: Sequence[Button]  # with none, it is left out


@plain_value
class Choice:
    label: str
    value: str
    about: str = ""


@plain_value
class Input:
    name: str  # the argument that it fills
    label: str
    text: str = ""  # what it starts with; in a menu, the chosen value
    length: int = 100
    long: bool = False
    required: bool = False
    example: str = ""
    choices: Sequence[Choice] = ()  # these make it a menu
    upload: bool = False


@plain_value
class Upload:
    """A file that a member has given Discord. Its address lasts about a day."""

    address: str
    name: str
    size: int
    media_type: str = ""


@plain_value
class Form:
    call: Call
    inputs: Sequence[Input]


@plain_value
class File:
    name: str
    data: bytes


@plain_value
class Reply:
    """The message that a post answers."""

    path: str  # server/channel/message
    author: str = ""


@plain_value
class Speech:
    """A post in character. Its text is the author's own Markdown."""

    droid: str  # the speaker's name
    portrait: str
    author: str  # a character
    typed: str
    rolls: Sequence[tuple[str, str]]  # each inline roll as typed, and how it fell
    text: str
    dice: Sequence[str] = ()  # the small print
    image: Upload | None = None  # until it is posted
    reply_to: Reply | None = None
    deleted: bool = False
    message_id: int | None = None  # once it is posted
    channel_id: int | None = None  # the channel or thread that it was posted in
    through_webhook: bool = True


@plain_value
class Hosting:
    """An upload to be posted, since only a posted file has an address that lasts."""

    image: Upload
    channel_id: int
    caption: str
    then: Call  # it is given that address as `portrait`


@plain_value
class Card:
    title: str
    lines: Sequence[str] = ()  # empty ones are left out
    audience: Audience = Audience.PUBLIC
    tone: Tone = Tone.PLAIN
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    pings: Sequence[int] = ()
    # Members whose hits land a day after this reminder, unless it turns out they can't read it.
    warns: Sequence[int] = ()
    alert: str = ""  # what a ping's notification says, where that isn't the title
    preface: str = ""  # small print above the card, which shows even to those who hide embeds
    portrait: str = ""
    files: Sequence[File] = ()
    form: Form | None = None  # shown in the card's place, under its title
    speech: Speech | None = None
    hosting: Hosting | None = None
    # The table hears of it another way, so the reply is private even if its entry is public.
    # Like a screen, it takes the place of a private card that was pressed.
    in_place: bool = False
    live: str = ""  # a record: this post takes the place of the one that first told of it
    # A private answer for its author. The card itself is then posted apart from the command.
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


def private(
    title: str,
    *lines: str,
    buttons: Sequence[Button] = (),
    menus: Sequence[Menu] = (),
    tone: Tone = Tone.PLAIN,
) -> Card:
    return Card(
        title=title, lines=lines, audience=Audience.PRIVATE, buttons=buttons, menus=menus, tone=tone
    )


def secret(title: str, *lines: str, buttons: Sequence[Button] = ()) -> Card:
    return Card(title=title, lines=lines, audience=Audience.GM, buttons=buttons)


def public(
    title: str, *lines: str, tone: Tone = Tone.PLAIN, buttons: Sequence[Button] = ()
) -> Card:
    return Card(title=title, lines=lines, tone=tone, buttons=buttons)


def form_card(title: str, call: Call, *inputs: Input) -> Card:
    """A form, whose inputs fill the call's arguments."""
    return Card(title=title, audience=Audience.PRIVATE, form=Form(call=call, inputs=inputs))


def as_shown(inputs: Iterable[Input]) -> dict[str, str]:
    """Return a digest of what each input starts with, for `only_edited`."""
    return {each.name: digest([each.text.strip()]) for each in inputs if not each.upload}


def only_edited(texts: Mapping[str, str], shown: Mapping[str, str] | None) -> dict[str, str]:
    """Drop the texts that a form was left with, or it would undo what changed while it was open."""
    return {name: text for name, text in texts.items() if digest([text]) != (shown or {}).get(name)}


def attached(title: str, told: str, files: Sequence[File]) -> Card:
    return Card(title=title, lines=(told,), audience=Audience.PRIVATE, files=files)


def always_logged(card: Card) -> Card:
    """A card that goes in the history even if no record changes."""
    return replace(card, logged=card.text)


def link(label: str, call: Call, about: str = "") -> Button:
    """A button or a menu's option that can be used again and again."""
    return Button(label=label, call=call, about=about)


def once_only(label: str, call: Call, tone: Tone = Tone.GOOD) -> Button:
    return Button(label=label, call=call, tone=tone, once=True)


def refusal(reason: str) -> Card:
    return private("", with_commands(reason), tone=Tone.BAD)


def from_text(text: str, audience: Audience) -> Card:
    title, *lines = text.split("\n")
    return Card(title=title, lines=lines, audience=audience)
