"""Posting through a channel's webhook, under any name."""

from bot.simulator.standin.api import Call, Route
from bot.simulator.standin.errors import Code, Rejection
from bot.simulator.standin.messages import WEBHOOK_DEFAULT, Messages, ensure_unlocked, find_message
from bot.simulator.standin.model import Channel, Json, Message, Webhook, World
from bot.simulator.standin.payloads import message_json


class WebhookRoutes:
    def __init__(self, world: World, messages: Messages) -> None:
        self._world = world
        self._messages = messages

    def routes(self) -> list[Route]:
        webhook = "/webhooks/{webhook_id}/{token}"
        message = webhook + "/messages/{message_id}"
        return [
            ("POST", webhook, self._execute),
            ("DELETE", webhook, self._delete),
            ("GET", message, lambda call: message_json(self._world, self._message(call))),
            ("PATCH", message, self._edit),
            ("DELETE", message, lambda call: self._messages.delete(self._message(call))),
        ]

    def _target(self, call: Call) -> tuple[Webhook, Channel]:
        hook = self._world.webhooks.get(call.id("webhook"))
        if hook is None:
            raise Rejection(Code.UNKNOWN_WEBHOOK)
        if hook.token != call.path["token"]:
            raise Rejection(Code.INVALID_WEBHOOK_TOKEN)
        if "thread_id" not in call.query:
            return hook, self._world.channels[hook.channel_id]
        thread = self._world.channels.get(int(call.query["thread_id"]))
        if thread is None or thread.deleted or thread.parent_id != hook.channel_id:
            raise Rejection(Code.UNKNOWN_CHANNEL)
        return hook, thread

    def _execute(self, call: Call) -> Json | None:
        draft = call.draft()
        hook, channel = self._target(call)
        if channel.is_forum:
            raise Rejection(Code.FORUM_NEEDS_THREAD)
        ensure_unlocked(channel)
        blank = Message(
            self._world.next_id(),
            channel.id,
            author_id=hook.id,
            author=draft.body.get("username") or hook.name,
            webhook_id=hook.id,
            avatar_url=draft.body.get("avatar_url"),
        )
        message = self._messages.send(blank, draft, WEBHOOK_DEFAULT)
        return message_json(self._world, message) if call.wants("wait") else None

    def _delete(self, call: Call) -> None:
        hook, _ = self._target(call)
        del self._world.webhooks[hook.id]

    def _message(self, call: Call) -> Message:
        hook, channel = self._target(call)
        message = find_message(channel, call.id("message"))
        if message.webhook_id != hook.id:
            raise Rejection(Code.UNKNOWN_MESSAGE)
        return message

    def _edit(self, call: Call) -> Json:
        return message_json(self._world, self._messages.edit(self._message(call), call.draft()))
