"""Discord's limits, as models of the request bodies that it accepts."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from discord import AppCommandOptionType, AppCommandType
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from bot.simulator.standin.errors import BadField, Code, Rejection

Short = Annotated[str, Field(min_length=1, max_length=100)]


class Body(BaseModel):
    # Built on first use, so that starting a table doesn't pay for models that it never needs.
    model_config = ConfigDict(defer_build=True)

    @classmethod
    def check(cls, body: object) -> Self:
        try:
            return cls.model_validate(body)
        except ValidationError as error:
            fields = [
                BadField(tuple(map(str, problem["loc"])), problem["type"].upper(), problem["msg"])
                for problem in error.errors()
            ]
            raise Rejection(Code.INVALID_BODY, fields=fields) from None

    def check_rules(self) -> None:
        """Do nothing. A subclass raises ValueError here if its fields break a rule together."""

    @model_validator(mode="after")
    def _follows_its_rules(self) -> Self:
        self.check_rules()
        return self


def ensure(holds: object, rule: str) -> None:
    if not holds:
        raise ValueError(rule)


def ensure_unique(values: Iterable[object], what: str) -> None:
    given = [value for value in values if value is not None]
    ensure(len(given) == len(set(given)), f"each {what} must be unique")


# Commands, and suggestions for their options

SUBCOMMAND = AppCommandOptionType.subcommand.value
GROUP = AppCommandOptionType.subcommand_group.value
SLASH = AppCommandType.chat_input.value
MESSAGE_MENU = AppCommandType.message.value
_MOST_OF_TYPE = {SLASH: 100, AppCommandType.user.value: 15, MESSAGE_MENU: 15}


def _slash_name(name: str) -> str:
    ensure(re.fullmatch(r"[-_'\w]+", name), "a name holds letters, digits, - and _")
    ensure(name == name.lower(), "a name is in lower case")
    return name


Name = Annotated[str, Field(min_length=1, max_length=32)]


class Choice(Body):
    name: Short
    value: Annotated[str, Field(max_length=100)] | int | float


class SuggestionsBody(Body):
    choices: list[Choice] = Field(max_length=25)


class Option(Body):
    type: int = Field(ge=1, le=11)
    name: Annotated[Name, AfterValidator(_slash_name)]
    description: Short
    required: bool = False
    autocomplete: bool = False
    choices: list[Choice] = Field([], max_length=25)
    options: list["Option"] = Field([], max_length=25)
    min_length: int = Field(0, ge=0, le=6000)
    max_length: int = Field(6000, ge=1, le=6000)

    @property
    def length(self) -> int:
        choices = sum(len(choice.name) + len(str(choice.value)) for choice in self.choices)
        nested = sum(option.length for option in self.options)
        return len(self.name) + len(self.description) + choices + nested

    def check_rules(self) -> None:
        ensure(not (self.choices and self.autocomplete), "choices rule out autocomplete")
        kinds = {option.type for option in self.options}
        if self.type == GROUP:
            ensure(kinds <= {SUBCOMMAND}, "a group holds only subcommands")
        else:
            ensure(not kinds & {SUBCOMMAND, GROUP}, "only a group holds subcommands")
        _check_siblings(self.options)


class Command(Body):
    type: Literal[1, 2, 3] = 1
    name: Name
    description: str = Field("", max_length=100)
    options: list[Option] = Field([], max_length=25)

    def check_rules(self) -> None:
        if self.type != SLASH:
            ensure(not (self.description or self.options), "a menu entry has only a name")
            return
        _slash_name(self.name)
        ensure(self.description, "a slash command needs a description")
        _check_siblings(self.options)
        nested = sum(option.length for option in self.options)
        length = len(self.name) + len(self.description) + nested
        ensure(length <= 8000, f"/{self.name} is over 8000 characters")


class CommandsBody(Body):
    commands: list[Command]

    def check_rules(self) -> None:
        ensure_unique(((command.type, command.name) for command in self.commands), "command")
        for kind, count in Counter(command.type for command in self.commands).items():
            most = _MOST_OF_TYPE[kind]
            ensure(count <= most, f"at most {most} commands of type {kind}")


def _check_siblings(options: list[Option]) -> None:
    ensure_unique((option.name for option in options), "option name")
    nested = {option.type in (SUBCOMMAND, GROUP) for option in options}
    ensure(len(nested) < 2, "subcommands and options can't stand side by side")
    required = [option.required for option in options]
    ensure(required == sorted(required, reverse=True), "required options come first")


# Buttons, selects and forms

_LINK_STYLE = 5

Caption = Annotated[str, Field(min_length=1, max_length=45)]


class Button(Body):
    type: Literal[2]
    style: int = Field(ge=1, le=_LINK_STYLE)
    label: str | None = Field(None, max_length=80)
    emoji: dict[str, object] | None = None
    custom_id: Short | None = None
    url: str | None = Field(None, max_length=512, pattern=r"^(https?|discord)://\S+$")

    def check_rules(self) -> None:
        ensure((self.label or "").strip() or self.emoji, "a button needs a label or an emoji")
        is_link = self.style == _LINK_STYLE
        ensure(bool(self.url) == is_link, "link buttons, and only they, have a url")
        ensure(bool(self.custom_id) != is_link, "all buttons but links have a custom_id")


class SelectOption(Body):
    label: Short
    value: Short
    description: str | None = Field(None, max_length=100)


class Select(Body):
    type: Literal[3]
    custom_id: Short
    options: list[SelectOption] = Field(min_length=1, max_length=25)
    placeholder: str | None = Field(None, max_length=150)
    min_values: int = Field(1, ge=0, le=25)
    max_values: int = Field(1, ge=1, le=25)

    def check_rules(self) -> None:
        ensure_unique((option.value for option in self.options), "option value")
        in_order = self.min_values <= self.max_values <= len(self.options)
        ensure(in_order, "min_values, max_values and the number of options must ascend")


class ChannelSelect(Body):
    type: Literal[8]
    custom_id: Short
    placeholder: str | None = Field(None, max_length=150)
    channel_types: list[int] = Field(default_factory=list)


class Row(Body):
    type: Literal[1]
    components: list[Annotated[Button | Select | ChannelSelect, Field(discriminator="type")]] = (
        Field(min_length=1, max_length=5)
    )

    def check_rules(self) -> None:
        has_select = any(not isinstance(part, Button) for part in self.components)
        ensure(not has_select or len(self.components) == 1, "a select takes a whole row")


class TextInput(Body):
    type: Literal[4]
    custom_id: Short
    style: Literal[1, 2]
    label: Caption | None = None
    value: str | None = Field(None, max_length=4000)
    placeholder: str | None = Field(None, max_length=100)
    min_length: int | None = Field(None, ge=0, le=4000)
    max_length: int | None = Field(None, ge=1, le=4000)

    def check_rules(self) -> None:
        ensure(len(self.value or "") <= (self.max_length or 4000), "value is over max_length")


class InputRow(Body):
    type: Literal[1]
    components: tuple[TextInput]

    @property
    def component(self) -> TextInput:
        return self.components[0]

    def check_rules(self) -> None:
        ensure(self.component.label, "an input in a row needs a label")


class FileUpload(Body):
    type: Literal[19]
    custom_id: Short
    min_values: int = Field(1, ge=0, le=10)
    max_values: int = Field(1, ge=1, le=10)
    required: bool = True

    def check_rules(self) -> None:
        ensure(self.min_values or not self.required, "a required upload takes at least one file")


class Label(Body):
    type: Literal[18]
    label: Caption
    description: str | None = Field(None, max_length=100)
    component: TextInput | Select | FileUpload = Field(discriminator="type")


class FormBody(Body):
    custom_id: Short
    title: Caption
    components: list[Annotated[InputRow | Label, Field(discriminator="type")]] = Field(
        min_length=1, max_length=5
    )

    def check_rules(self) -> None:
        ensure_unique((holder.component.custom_id for holder in self.components), "custom_id")


# Messages, their embeds and mentions, and the names that webhooks post under

MAX_FILES = 10
MAX_FILE_SIZE = 10 * 2**20

Address = Annotated[str, Field(max_length=2048, pattern=r"^(https?|attachment)://\S+$")]


def _allowed_name(name: str) -> str:
    ensure(name.strip(), "a name can't be blank")
    for word in ("clyde", "discord"):
        ensure(word not in name.casefold(), f"a name can't contain {word!r}")
    return name


WebhookName = Annotated[str, Field(max_length=80), AfterValidator(_allowed_name)]


class EmbedField(Body):
    name: str = Field(max_length=256)
    value: str = Field(max_length=1024)


class Footer(Body):
    text: str = Field("", max_length=2048)
    icon_url: Address | None = None


class Author(Body):
    name: str = Field("", max_length=256)
    url: Address | None = None
    icon_url: Address | None = None


class Picture(Body):
    url: Address


class Embed(Body):
    title: str = Field("", max_length=256)
    description: str = Field("", max_length=4096)
    url: Address | None = None
    color: int = Field(0, ge=0, le=0xFFFFFF)
    fields: list[EmbedField] = Field([], max_length=25)
    footer: Footer | None = None
    author: Author | None = None
    image: Picture | None = None
    thumbnail: Picture | None = None

    @property
    def length(self) -> int:
        texts = [self.title, self.description]
        texts += [text for field in self.fields for text in (field.name, field.value)]
        texts += [self.footer.text if self.footer else "", self.author.name if self.author else ""]
        return sum(len(text.strip()) for text in texts)

    def check_rules(self) -> None:
        ensure(self.length or self.image or self.thumbnail, "an embed can't be empty")


class AllowedMentions(Body):
    parse: list[Literal["users", "roles", "everyone"]] | None = None
    users: list[int] | None = Field(None, max_length=100)
    roles: list[int] | None = Field(None, max_length=100)

    def check_rules(self) -> None:
        for kind in self.parse or ():
            ensure(not getattr(self, kind, None), f"{kind} can be parsed or listed, not both")


class AttachmentRef(Body):
    id: int
    filename: str | None = Field(None, min_length=1, max_length=1024)


class MessageBody(Body):
    content: str | None = Field(None, max_length=2000)
    embeds: list[Embed] | None = Field(None, max_length=10)
    components: list[Row] | None = Field(None, max_length=5)
    attachments: list[AttachmentRef] | None = Field(None, max_length=MAX_FILES)
    allowed_mentions: AllowedMentions | None = None
    flags: int | None = None
    nonce: Annotated[str, Field(max_length=25)] | int | None = None
    username: WebhookName | None = None
    avatar_url: Address | None = None

    def check_rules(self) -> None:
        length = sum(embed.length for embed in self.embeds or ())
        ensure(length <= 6000, "embeds hold at most 6000 characters between them")
        parts = (part for row in self.components or () for part in row.components)
        ensure_unique((part.custom_id for part in parts), "custom_id")


class WebhookBody(Body):
    name: WebhookName


class CallbackBody(Body):
    type: int
    data: dict[str, object] | None = None
