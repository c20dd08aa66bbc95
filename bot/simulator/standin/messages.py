"""Storing, editing and deleting messages by any route, and working out whom they ping."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from discord import MessageFlags

from bot.simulator.standin.errors import Code, Rejection
from bot.simulator.standin.limits import MAX_FILE_SIZE, MAX_FILES, MessageBody
from bot.simulator.standin.model import Attachment, Channel, Json, Member, Message, World
from bot.simulator.standin.permissions import audience, permissions_in
from bot.simulator.standin.servers import Servers

_SETTABLE_FLAGS = MessageFlags(suppress_embeds=True, suppress_notifications=True).value
# What applies when a request has no `allowed_mentions`.
CHANNEL_DEFAULT: Json = {"parse": ["users", "roles", "everyone"]}
WEBHOOK_DEFAULT: Json = {"parse": ["users"]}

_PATTERNS = {"users": re.compile(r"<@!?([0-9]+)>"), "roles": re.compile(r"<@&([0-9]+)>")}
_EVERYONE = re.compile("@everyone|@here")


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
        # Each watcher is called with every new or changed message, and whether it was edited.
        self.watchers: list[Callable[[Message, bool], None]] = []
        self._world = world
        self._servers = servers

    def all(self) -> list[Message]:
        """Return every undeleted message, even in a deleted channel, oldest first."""
        channels = self._world.channels.values()
        stored = (message for channel in channels for message in channel.messages.values())
        return sorted(stored, key=lambda message: message.id)

    def audience(self, message: Message) -> list[str]:
        return [member.name for member in audience(self._world, message)]

    def send(self, message: Message, draft: Draft, default_mentions: Json) -> Message:
        """Fill and store a blank message, adding anyone whom it mentions to a private thread."""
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
        """Copy the draft into the message. Fields that the draft leaves out stay as they were."""
        body = draft.body
        content = (body.get("content", message.content) or "").strip()
        embeds = [_trimmed(embed) for embed in body.get("embeds", message.embeds) or ()]
        components = body.get("components", message.components) or []
        attachments = self._attachments(message, draft)
        if not (content or embeds or components or attachments):
            raise Rejection(Code.EMPTY_MESSAGE)
        message.content = content
        message.embeds = embeds
        message.payload = body
        message.components = components
        message.attachments = attachments

    def _attachments(self, message: Message, draft: Draft) -> list[Attachment]:
        listed = {int(entry["id"]): entry for entry in draft.body.get("attachments") or ()}
        keeps_all = "attachments" not in draft.body
        kept = [earlier for earlier in message.attachments if keeps_all or earlier.id in listed]
        return kept + [
            self._world.upload(listed.get(index, {}).get("filename") or file.name, file.data)
            for index, file in draft.files.items()
        ]


def only_resets_menus(message: Message, draft: Draft) -> bool:
    """Return whether an edit changes nothing, and so only clears what was picked in menus."""
    body = draft.body
    if draft.files or body.keys() & {"content", "embeds", "attachments"}:
        return False
    return bool(body.get("components", message.components) == message.components)


def _trimmed(part: Any) -> Any:
    if isinstance(part, dict):
        return {name: _trimmed(inner) for name, inner in part.items()}
    if isinstance(part, list):
        return [_trimmed(inner) for inner in part]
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


def notified(world: World, message: Message, allowed: Json) -> list[str]:
    """Return the names of the members who are pinged. A mention in an embed pings nobody."""
    silent = message.private_to or message.flags & MessageFlags.suppress_notifications.flag
    if silent or "@" not in message.content:
        return []
    users, roles = (_mentioned(kind, message.content, allowed) for kind in ("users", "roles"))
    everyone = "everyone" in (allowed.get("parse") or ()) and _EVERYONE.search(message.content)

    channel = world.channels[message.channel_id]
    guild = world.guild_of(channel)
    sender = guild.members.get(message.author_id, guild.bot)
    may_ping_crowds = permissions_in(world, channel, sender).mention_everyone

    def is_pinged(member: Member) -> bool:
        in_crowd = bool(everyone or roles.intersection(member.roles))
        return member.id in users or (in_crowd and may_ping_crowds)

    return [member.name for member in audience(world, message) if is_pinged(member)]


def added_to_thread(world: World, message: Message, allowed: Json) -> list[Member]:
    """Return the members who join a private thread by being mentioned in it."""
    channel = world.channels[message.channel_id]
    if message.private_to or not channel.is_private_thread:
        return []
    users = _mentioned("users", message.content, allowed)
    return [member for member in world.guild_of(channel).members.values() if member.id in users]


def _mentioned(kind: str, content: str, allowed: Json) -> set[int]:
    found = {int(digits) for digits in _PATTERNS[kind].findall(content)}
    if kind in (allowed.get("parse") or ()):
        return found
    return found & {int(listed) for listed in allowed.get(kind) or ()}
