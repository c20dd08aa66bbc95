"""What the bot does in a channel under its own permissions: messages, pins and webhooks."""

from discord import Permissions
from discord.utils import snowflake_time

from bot.simulator.standin.api import Call, Route
from bot.simulator.standin.errors import Code, Rejection
from bot.simulator.standin.limits import WebhookBody
from bot.simulator.standin.messages import (
    CHANNEL_DEFAULT,
    Messages,
    ensure_open,
    ensure_unlocked,
    find_message,
)
from bot.simulator.standin.model import BOT_ID, Channel, Json, Message, Webhook, World
from bot.simulator.standin.payloads import channel_json, message_json, webhook_json
from bot.simulator.standin.permissions import bot_can_see, bot_permissions, may_send, require
from bot.simulator.standin.servers import Servers

NONCE_LIFETIME = 3 * 60
MAX_PINS = 250
MAX_WEBHOOKS = 15


class ChannelRoutes:
    def __init__(self, world: World, messages: Messages, servers: Servers) -> None:
        self._servers = servers
        self._world = world
        self._messages = messages
        self._nonces: dict[str, tuple[Message, float]] = {}

    def routes(self) -> list[Route]:
        channel = "/channels/{channel_id}"
        message = channel + "/messages/{message_id}"
        pin = channel + "/messages/pins/{message_id}"
        return [
            ("POST", channel + "/messages", self._send),
            ("GET", channel + "/messages", self._history),
            ("PATCH", message, self._edit),
            ("GET", message, self._fetch),
            ("DELETE", message, self._delete),
            ("PUT", pin, lambda call: self._set_pinned(call, pinned=True)),
            ("DELETE", pin, lambda call: self._set_pinned(call, pinned=False)),
            ("GET", channel, lambda call: channel_json(self._world, self._enter(call)[0])),
            ("PATCH", channel, self._reopen),
            ("GET", channel + "/thread-members/{user_id}", self._thread_member),
            ("GET", channel + "/webhooks", self._list_webhooks),
            ("POST", channel + "/webhooks", self._create_webhook),
        ]

    def _enter(self, call: Call) -> tuple[Channel, Permissions]:
        channel = self._world.channels.get(call.id("channel"))
        if channel is None or channel.deleted:
            raise Rejection(Code.UNKNOWN_CHANNEL)
        if not bot_can_see(self._world, channel):
            raise Rejection(Code.MISSING_ACCESS)
        return channel, bot_permissions(self._world, channel)

    def _send(self, call: Call) -> Json:
        draft = call.draft()
        channel, granted = self._enter(call)
        if channel.is_forum:
            raise Rejection(Code.NOT_A_TEXT_CHANNEL)
        require(may_send(granted, channel))
        require(granted.embed_links or not draft.body.get("embeds"))
        require(granted.attach_files or not draft.files)
        ensure_unlocked(channel)

        nonce = draft.body.get("nonce")
        message = self._sent_with(str(nonce)) if draft.body.get("enforce_nonce") else None
        if message is None:
            blank = Message(self._world.next_id(), channel.id)
            message = self._messages.send(blank, draft, CHANNEL_DEFAULT)
            if nonce is not None:
                self._nonces[str(nonce)] = message, self._world.clock() + NONCE_LIFETIME
        return message_json(self._world, message) | {"nonce": nonce}

    def _sent_with(self, nonce: str) -> Message | None:
        """Return the message that was lately sent with this nonce, in whichever channel."""
        message, expires = self._nonces.get(nonce, (None, 0))
        if message is None or expires < self._world.clock():
            return None
        return find_message(self._world.channels[message.channel_id], message.id)

    def _history(self, call: Call) -> list[Json]:
        """Return the messages that follow `after`, or else the latest, with the newest first."""
        channel, granted = self._enter(call)
        after, limit = int(call.query.get("after", 0)), int(call.query.get("limit", 50))
        readable = channel.messages.values() if granted.read_message_history else ()
        public = (message for message in readable if message.private_to is None)
        found = [message for message in public if message.id > after]
        page = found[:limit] if "after" in call.query else found[-limit:]
        return [message_json(self._world, message) for message in reversed(page)]

    def _fetch(self, call: Call) -> Json:
        channel, granted = self._enter(call)
        if not granted.read_message_history:
            raise Rejection(Code.MISSING_ACCESS)
        return message_json(self._world, _public_message(channel, call))

    def _edit(self, call: Call) -> Json:
        draft = call.draft()
        channel, granted = self._enter(call)
        message = _public_message(channel, call)
        if message.author_id != BOT_ID:
            raise Rejection(Code.NOT_THE_AUTHOR)
        require(granted.embed_links or not draft.body.get("embeds"))
        return message_json(self._world, self._messages.edit(message, draft))

    def _delete(self, call: Call) -> None:
        channel, granted = self._enter(call)
        message = _public_message(channel, call)
        require(message.author_id == BOT_ID or granted.manage_messages)
        self._messages.delete(message)

    def _set_pinned(self, call: Call, *, pinned: bool) -> None:
        channel, granted = self._enter(call)
        require(granted.pin_messages)
        ensure_open(channel)
        message = _public_message(channel, call)
        others = sum(other.pinned for other in channel.messages.values() if other is not message)
        if pinned and others >= MAX_PINS:
            raise Rejection(Code.TOO_MANY_PINS)
        message.pinned = pinned

    def _reopen(self, call: Call) -> Json:
        """Reopen a thread, as anyone who can post in it may, unless it is locked."""
        channel, granted = self._enter(call)
        if call.body != {"archived": False} or not channel.is_thread:
            detail = "the stand-in edits a channel only to reopen a thread"
            raise Rejection(Code.UNKNOWN_ROUTE, detail)
        require(may_send(granted, channel))
        ensure_unlocked(channel)
        self._servers.reopen(channel)
        return channel_json(self._world, channel)

    def _thread_member(self, call: Call) -> Json:
        thread, _ = self._enter(call)
        if call.id("user") not in thread.members:
            raise Rejection(Code.UNKNOWN_MEMBER)
        joined = snowflake_time(thread.id).isoformat()
        ids = {"id": str(thread.id), "user_id": str(call.id("user"))}
        return ids | {"join_timestamp": joined, "flags": 0}

    def _webhooks(self, call: Call) -> list[Webhook]:
        channel, granted = self._enter(call)
        if channel.is_thread:
            raise Rejection(Code.WRONG_CHANNEL_TYPE, "webhooks belong to a thread's parent")
        require(granted.manage_webhooks)
        return [hook for hook in self._world.webhooks.values() if hook.channel_id == channel.id]

    def _list_webhooks(self, call: Call) -> list[Json]:
        return [webhook_json(self._world, hook) for hook in self._webhooks(call)]

    def _create_webhook(self, call: Call) -> Json:
        name = WebhookBody.check(call.body).name
        if len(self._webhooks(call)) >= MAX_WEBHOOKS:
            raise Rejection(Code.TOO_MANY_WEBHOOKS)
        hook_id = self._world.next_id()
        # discord.py accepts a webhook's address only if its token is as long as Discord's.
        hook = Webhook(hook_id, call.id("channel"), name, f"webhook-{hook_id:060}")
        self._world.webhooks[hook_id] = hook
        return webhook_json(self._world, hook)


def _public_message(channel: Channel, call: Call) -> Message:
    """Find the message that a call names. Only an interaction's routes can find a private reply."""
    message = find_message(channel, call.id("message"))
    if message.private_to is not None:
        raise Rejection(Code.UNKNOWN_MESSAGE)
    return message
