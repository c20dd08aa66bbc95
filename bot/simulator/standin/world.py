"""Everything that the stand-in knows, and the file that keeps it between runs."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Annotated

from discord.utils import DISCORD_EPOCH
from pydantic import Field, TypeAdapter, ValidationError

from bot.simulator.standin.errors import StateUnreadable
from bot.simulator.standin.model import Attachment, Channel, Guild, Json, Webhook

UPLOAD_LIFETIME = 24 * 3600
SPOILER = "SPOILER_"  # a file whose name starts so is blurred
_UNSAVED = Field(exclude=True)


@dataclass(slots=True)
class Upload:
    data: bytes
    expires: float


@dataclass
class World:
    guilds: dict[int, Guild] = field(default_factory=dict)
    channels: dict[int, Channel] = field(default_factory=dict)
    webhooks: dict[int, Webhook] = field(default_factory=dict)
    commands: list[Json] = field(default_factory=list)
    application: Json = field(default_factory=dict)  # the settings that the bot has changed
    last_id: int = 0
    saved_at: int = 0
    # An attachment's address expires at Discord too, so its bytes needn't outlast a run.
    uploads: Annotated[dict[int, Upload], _UNSAVED] = field(default_factory=dict)
    # By message, the option that each member's client still shows in each of its menus.
    picked: Annotated[dict[int, dict[tuple[int, str], str]], _UNSAVED] = field(default_factory=dict)
    # By member and custom_id, the first form that each member was shown.
    forms: Annotated[dict[tuple[int, str], Json], _UNSAVED] = field(default_factory=dict)
    clock: Annotated[Callable[[], float], _UNSAVED] = time.time
    address: Annotated[str, _UNSAVED] = ""

    def next_id(self) -> int:
        """A snowflake above all earlier ones, dated by the clock."""
        milliseconds = int(self.clock() * 1000)
        self.last_id = max(self.last_id + 1, (milliseconds - DISCORD_EPOCH) << 22)
        return self.last_id

    def upload(self, filename: str, data: bytes) -> Attachment:
        attachment = Attachment(self.next_id(), filename, len(data), filename.startswith(SPOILER))
        self.uploads[attachment.id] = Upload(data, self.clock() + UPLOAD_LIFETIME)
        return attachment

    def guild_of(self, channel: Channel) -> Guild:
        return self.guilds[channel.guild_id]

    def parent_of(self, channel: Channel) -> Channel:
        """The channel that holds the permissions and webhooks: itself, unless it is a thread."""
        return self.channels[channel.parent_id or channel.id]

    def path_of(self, channel: Channel) -> str:
        parent = self.parent_of(channel)
        return f"{parent.name}/{channel.name}" if channel.is_thread else channel.name

    def channels_of(self, guild: Guild) -> list[Channel]:
        channels = (self.channels[channel_id] for channel_id in guild.channel_ids)
        return [channel for channel in channels if not channel.deleted]

    def save(self, path: Path) -> None:
        self.saved_at = int(self.clock())
        draft = path.with_name(path.name + ".new")
        draft.write_bytes(_codec().dump_json(self))
        draft.replace(path)

    @staticmethod
    def load(path: Path) -> "World":
        try:
            return _codec().validate_json(path.read_bytes())
        except ValidationError as error:
            advice = "Delete it to start again without the old messages."
            raise StateUnreadable(f"{path} isn't a saved table. {advice}") from error


@cache
def _codec() -> TypeAdapter[World]:
    return TypeAdapter(World)
