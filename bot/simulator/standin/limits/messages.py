"""Limits on messages, their embeds and mentions, and the names that webhooks post under."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from bot.simulator.standin.limits.body import Body, ensure, ensure_unique
from bot.simulator.standin.limits.components import Row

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
        texts += [text for each in self.fields for text in (each.name, each.value)]
        texts += [self.footer.text if self.footer else "", self.author.name if self.author else ""]
        return sum(len(text.strip()) for text in texts)

    @model_validator(mode="after")
    def _shows_something(self) -> Self:
        ensure(self.length or self.image or self.thumbnail, "an embed can't be empty")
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


class CallbackBody(Body):
    type: int
    data: dict[str, object] | None = None
