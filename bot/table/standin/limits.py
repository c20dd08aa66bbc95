"""Discord's limits on messages, forms and suggestions, as models of the request bodies."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from bot.table.standin.errors import Code, Rejection

MAX_FILES = 10
MAX_FILE_SIZE = 10 * 2**20
_LINK_STYLE = 5

CustomId = Annotated[str, Field(min_length=1, max_length=100)]
Short = Annotated[str, Field(min_length=1, max_length=100)]
Caption = Annotated[str, Field(min_length=1, max_length=45)]
Address = Annotated[str, Field(max_length=2048, pattern=r"^(https?|attachment)://\S+$")]


class Body(BaseModel):
    # Built on first use, so that starting a table doesn't pay for models that it never needs.
    model_config = ConfigDict(defer_build=True)

    @classmethod
    def check(cls, body: object) -> Self:
        try:
            return cls.model_validate(body)
        except ValidationError as error:
            problems = (
                f"{'.'.join(map(str, each['loc'])) or 'body'}: {each['msg']}"
                for each in error.errors()
            )
            raise Rejection(Code.INVALID_BODY, "; ".join(problems)) from None


def ensure(holds: object, rule: str) -> None:
    if not holds:
        raise ValueError(rule)


def ensure_unique(values: Iterable[object], what: str) -> None:
    given = [value for value in values if value is not None]
    ensure(len(given) == len(set(given)), f"each {what} must be unique")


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
        texts += [text for each in self.fields for text in (each.name, each.value)]
        texts += [self.footer.text if self.footer else "", self.author.name if self.author else ""]
        return sum(len(text.strip()) for text in texts)

    @model_validator(mode="after")
    def _shows_something(self) -> Self:
        ensure(self.length or self.image or self.thumbnail, "an embed can't be empty")
        return self


class Button(Body):
    type: Literal[2]
    style: int = Field(ge=1, le=_LINK_STYLE)
    label: str | None = Field(None, max_length=80)
    emoji: dict[str, object] | None = None
    custom_id: CustomId | None = None
    url: str | None = Field(None, max_length=512, pattern=r"^(https?|discord)://\S+$")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        ensure((self.label or "").strip() or self.emoji, "a button needs a label or an emoji")
        is_link = self.style == _LINK_STYLE
        ensure(bool(self.url) == is_link, "link buttons, and only they, have a url")
        ensure(bool(self.custom_id) != is_link, "all buttons but links have a custom_id")
        return self


class SelectOption(Body):
    label: Short
    value: Short
    description: str | None = Field(None, max_length=100)


class Select(Body):
    type: Literal[3]
    custom_id: CustomId
    options: list[SelectOption] = Field(min_length=1, max_length=25)
    placeholder: str | None = Field(None, max_length=150)
    min_values: int = Field(1, ge=0, le=25)
    max_values: int = Field(1, ge=1, le=25)

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        ensure_unique((option.value for option in self.options), "option value")
        in_order = self.min_values <= self.max_values <= len(self.options)
        ensure(in_order, "min_values, max_values and the number of options must ascend")
        return self


class Row(Body):
    type: Literal[1]
    components: list[Annotated[Button | Select, Field(discriminator="type")]] = Field(
        min_length=1, max_length=5
    )

    @model_validator(mode="after")
    def _select_is_alone(self) -> Self:
        has_select = any(isinstance(part, Select) for part in self.components)
        ensure(not has_select or len(self.components) == 1, "a select takes a whole row")
        return self


class AllowedMentions(Body):
    parse: list[Literal["users", "roles", "everyone"]] | None = None
    users: list[int] | None = Field(None, max_length=100)
    roles: list[int] | None = Field(None, max_length=100)

    @model_validator(mode="after")
    def _is_unambiguous(self) -> Self:
        for kind in self.parse or ():
            ensure(not getattr(self, kind, None), f"{kind} can be parsed or listed, not both")
        return self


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

    @model_validator(mode="after")
    def _fits_as_a_whole(self) -> Self:
        length = sum(embed.length for embed in self.embeds or ())
        ensure(length <= 6000, "embeds hold at most 6000 characters between them")
        parts = (part for row in self.components or () for part in row.components)
        ensure_unique((part.custom_id for part in parts), "custom_id")
        return self


class WebhookBody(Body):
    name: WebhookName


class TextInput(Body):
    type: Literal[4]
    custom_id: CustomId
    style: Literal[1, 2]
    label: Caption | None = None
    value: str | None = Field(None, max_length=4000)
    placeholder: str | None = Field(None, max_length=100)
    min_length: int | None = Field(None, ge=0, le=4000)
    max_length: int | None = Field(None, ge=1, le=4000)

    @model_validator(mode="after")
    def _value_fits(self) -> Self:
        ensure(len(self.value or "") <= (self.max_length or 4000), "value is over max_length")
        return self


class InputRow(Body):
    type: Literal[1]
    components: tuple[TextInput]

    @property
    def component(self) -> TextInput:
        return self.components[0]

    @model_validator(mode="after")
    def _is_labelled(self) -> Self:
        ensure(self.component.label, "an input in a row needs a label")
        return self


class Label(Body):
    type: Literal[18]
    label: Caption
    description: str | None = Field(None, max_length=100)
    component: TextInput | Select = Field(discriminator="type")


class FormBody(Body):
    custom_id: CustomId
    title: Caption
    components: list[Annotated[InputRow | Label, Field(discriminator="type")]] = Field(
        min_length=1, max_length=5
    )

    @model_validator(mode="after")
    def _inputs_differ(self) -> Self:
        ensure_unique((each.component.custom_id for each in self.components), "custom_id")
        return self


class Choice(Body):
    name: Short
    value: Annotated[str, Field(max_length=100)] | int | float


class SuggestionsBody(Body):
    choices: list[Choice] = Field(max_length=25)


class CallbackBody(Body):
    type: int
    data: dict[str, object] | None = None
