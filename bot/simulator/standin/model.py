"""What Discord remembers about servers, channels and messages."""

from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Annotated, Any

from discord import ChannelType, MessageFlags
from pydantic import Field

Json = dict[str, Any]


def stable_id(*names: object) -> int:
    """An 18-digit id that depends only on the names, so that a database outlives the table."""
    digest = blake2b(ascii([str(name).casefold() for name in names]).encode(), digest_size=7)
    return 10**17 + int.from_bytes(digest.digest())


TOKEN = "local-table"
BOT_NAME = "Droidbay"
BOT_ID = stable_id("user", BOT_NAME)


@dataclass(slots=True)
class Member:
    id: int
    name: str
    roles: list[int] = field(default_factory=list)
    left: bool = False
    timed_out_until: int | None = None
    account: str = ""  # the account's own name, where `name` is a nickname on this server


@dataclass(slots=True)
class Role:
    id: int
    name: str
    permissions: int = 0


@dataclass(slots=True)
class Guild:
    """A server. Its @everyone role has the server's own id."""

    id: int
    name: str
    owner_id: int = 0
    members: dict[int, Member] = field(default_factory=dict)
    roles: dict[int, Role] = field(default_factory=dict)
    channel_ids: list[int] = field(default_factory=list)
    unavailable: bool = False
    commands_only: bool = False  # the app was added without its bot

    @property
    def bot(self) -> Member:
        return self.members[BOT_ID]

    def people(self) -> list[Member]:
        """The members who are still here, the bot aside."""
        return [each for each in self.members.values() if not each.left and each.id != BOT_ID]


@dataclass(slots=True)
class Overwrite:
    allow: int = 0
    deny: int = 0


@dataclass(slots=True)
class Attachment:
    id: int
    filename: str
    size: int
    spoiler: bool = False


@dataclass(slots=True)
class Message:
    id: int
    channel_id: int
    author_id: int = BOT_ID
    author: str = BOT_NAME
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    flags: int = 0
    private_to: str | None = None
    pings: list[str] = field(default_factory=list)
    pinned: bool = False
    edited_at: int | None = None
    webhook_id: int | None = None
    avatar_url: str | None = None
    interaction: Json | None = None
    # The last request that made or changed it. The table's state has its parts already.
    payload: Annotated[Json, Field(exclude=True)] = field(default_factory=dict)

    @property
    def loading(self) -> bool:
        """Whether this is the "thinking" placeholder of a deferred response."""
        return bool(self.flags & MessageFlags.loading.flag)

    @property
    def shown_embeds(self) -> list[Json]:
        """The flag that stops links from unfolding hides the sender's own embeds too."""
        return [] if self.flags & MessageFlags.suppress_embeds.flag else self.embeds

    @property
    def buttons(self) -> list[Json]:
        return [part for part in self._parts() if "options" not in part]

    @property
    def selects(self) -> list[Json]:
        return [part for part in self._parts() if "options" in part]

    def _parts(self) -> list[Json]:
        return [part for row in self.components for part in row["components"]]


@dataclass(slots=True)
class Channel:
    """A text channel, a forum, or a thread of either."""

    id: int
    guild_id: int
    name: str
    type: int = ChannelType.text.value
    parent_id: int | None = None
    overwrites: dict[int, Overwrite] = field(default_factory=dict)
    messages: dict[int, Message] = field(default_factory=dict)
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    slowmode: int = 0  # seconds between one member's messages. A thread has its own
    members: list[int] = field(default_factory=list)  # of a private thread

    @property
    def is_thread(self) -> bool:
        return self.parent_id is not None

    @property
    def is_private_thread(self) -> bool:
        return self.type == ChannelType.private_thread.value

    @property
    def is_forum(self) -> bool:
        return self.type == ChannelType.forum.value


@dataclass(slots=True)
class Webhook:
    id: int
    channel_id: int
    name: str
    token: str


def label_of(button: Json) -> str:
    """A button that has no label is known by its emoji."""
    return str(button.get("label") or button["emoji"]["name"])
