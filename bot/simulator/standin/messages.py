"""Storing, editing and deleting messages, whichever route they come by."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from discord import MessageFlags

from bot.simulator.standin.errors import Code, Rejection
from bot.simulator.standin.limits.messages import MAX_FILE_SIZE, MAX_FILES, MessageBody
from bot.simulator.standin.mentions import added_to_thread, notified
from bot.simulator.standin.model import Attachment, Channel, Json, Message
from bot.simulator.standin.permissions import audience
from bot.simulator.standin.servers import Servers
from bot.simulator.standin.world import World

_SETTABLE_FLAGS = MessageFlags(suppress_embeds=True, suppress_notifications=True).value


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Draft:
    """A request's body and files, known to be within Discord's limits."""

    body: Json
    files: dict[int, File] = field(default_factory=dict)

    def __post_init__(self) -> None:
        MessageBody.check(self.body)
        if len(self.files) > MAX_FILES:
            raise Rejection(Code.INVALID_BODY, f"at most {MAX_FILES} files")
        if any(len(file.data) > MAX_FILE_SIZE for file in self.files.values()):
            raise Rejection(Code.TOO_LARGE)


class Messages:
    def __init__(self, world: World, servers: Servers) -> None:
        # Each is told of every message stored or changed, and whether it was an edit.
        self.watchers: list[Callable[[Message, bool], None]] = []
        self._world = world
        self._servers = servers

    def all(self) -> list[Message]:
        """Every message that hasn't been deleted itself, oldest first."""
        channels = self._world.channels.values()
        stored = (message for channel in channels for message in channel.messages.values())
        return sorted(stored, key=lambda message: message.id)

    def audience(self, message: Message) -> list[str]:
        """The names of the members who can read it."""
        return [member.name for member in audience(self._world, message)]

    def send(self, message: Message, draft: Draft, default_mentions: Json) -> Message:
        """Fill a blank message from the draft, and store it."""
        self._fill(message, draft)
        message.flags |= (draft.body.get("flags") or 0) & _SETTABLE_FLAGS
        allowed = draft.body.get("allowed_mentions")
        allowed = default_mentions if allowed is None else allowed
        for member in added_to_thread(self._world, message, allowed):
            self._servers.add_to_thread(self._world.channels[message.channel_id], member)
        message.pings = notified(self._world, message, allowed)
        return self.store(message)

    def store(self, message: Message) -> Message:
        channel = self._world.channels[message.channel_id]
        if channel.archived and not channel.locked and message.private_to is None:
            self._servers.reopen(channel)
        channel.messages[message.id] = message
        for watcher in self.watchers:
            watcher(message, False)
        return message

    def edit(self, message: Message, draft: Draft) -> Message:
        if message.private_to is None:
            ensure_open(self._world.channels[message.channel_id])
        self._world.picked.pop(message.id, None)
        if not message.loading and only_resets_menus(message, draft):
            message.edited_at = int(self._world.clock())
            return message
        self._fill(message, draft)
        message.edited_at = None if message.loading else int(self._world.clock())
        message.flags &= ~MessageFlags.loading.flag
        for watcher in self.watchers:
            watcher(message, True)
        return message

    def delete(self, message: Message) -> None:
        del self._world.channels[message.channel_id].messages[message.id]

    def _fill(self, message: Message, draft: Draft) -> None:
        """Fields that the draft leaves out stay as they were."""
        body = draft.body
        content = (body.get("content", message.content) or "").strip()
        embeds = [_trimmed(each) for each in body.get("embeds", message.embeds) or ()]
        components = body.get("components", message.components) or []
        attachments = self._attachments(message, draft)
        if not (content or embeds or components or attachments):
            raise Rejection(Code.EMPTY_MESSAGE)
        message.content, message.embeds, message.payload = content, embeds, body
        message.components, message.attachments = components, attachments

    def _attachments(self, message: Message, draft: Draft) -> list[Attachment]:
        listed = {int(each["id"]): each for each in draft.body.get("attachments") or ()}
        keeps_all = "attachments" not in draft.body
        kept = [each for each in message.attachments if keeps_all or each.id in listed]
        return kept + [
            self._world.upload(listed.get(index, {}).get("filename") or file.name, file.data)
            for index, file in draft.files.items()
        ]


def only_resets_menus(message: Message, draft: Draft) -> bool:
    """Return whether an edit does no more than reset the message's menus."""
    body = draft.body
    if draft.files or body.keys() & {"content", "embeds", "attachments"}:
        return False
    return bool(body.get("components", message.components) == message.components)


def _trimmed(part: Any) -> Any:
    """An embed, without the white space around each of its texts."""
    if isinstance(part, dict):
        return {name: _trimmed(each) for name, each in part.items()}
    if isinstance(part, list):
        return [_trimmed(each) for each in part]
    return part.strip() if isinstance(part, str) else part


def find_message(channel: Channel, message_id: int) -> Message:
    if message_id not in channel.messages:
        raise Rejection(Code.UNKNOWN_MESSAGE)
    return channel.messages[message_id]


def ensure_open(channel: Channel) -> None:
    if channel.archived:
        raise Rejection(Code.THREAD_ARCHIVED)


def ensure_unlocked(channel: Channel) -> None:
    if channel.locked:
        raise Rejection(Code.THREAD_LOCKED)
