"""Answering an interaction: the one first response, then edits and follow-ups."""

import time

from discord import InteractionResponseType as Response
from discord import InteractionType, MessageFlags

from bot.simulator.standin.api import Call, Route
from bot.simulator.standin.errors import Code, Rejection
from bot.simulator.standin.interactions import Exchange, Interactions
from bot.simulator.standin.limits import CallbackBody, FormBody, SuggestionsBody
from bot.simulator.standin.messages import (
    WEBHOOK_DEFAULT,
    Draft,
    Messages,
    find_message,
    only_resets_menus,
)
from bot.simulator.standin.model import BOT_ID, Json, Message, World
from bot.simulator.standin.payloads import message_json, user_json


class ResponseRoutes:
    def __init__(self, world: World, messages: Messages, interactions: Interactions) -> None:
        self._world = world
        self._messages = messages
        self._interactions = interactions

    def routes(self) -> list[Route]:
        webhook = f"/webhooks/{BOT_ID}/{{token}}"
        message = webhook + "/messages/{message:@original|[0-9]+}"
        return [
            ("POST", "/interactions/{interaction_id}/{token}/callback", self._callback),
            ("POST", webhook, self._follow_up),
            ("GET", message, lambda call: message_json(self._world, self._message(call))),
            ("PATCH", message, self._edit),
            ("DELETE", message, lambda call: self._messages.delete(self._message(call))),
        ]

    def _callback(self, call: Call) -> Json | None:
        exchange = self._interactions.by_token.get(call.path["token"])
        if exchange is None or exchange.id != call.id("interaction"):
            raise Rejection(Code.UNKNOWN_INTERACTION)
        if exchange.answered:
            raise Rejection(Code.ALREADY_ANSWERED)
        if self._interactions.is_late(exchange):
            raise Rejection(Code.UNKNOWN_INTERACTION, "the first response came too late")
        kind = CallbackBody.check(call.body).type
        if kind not in (response.value for response in _possible_responses(exchange)):
            detail = f"type {kind} can't answer this {exchange.type.name} interaction"
            raise Rejection(Code.INVALID_BODY, detail)

        self._respond(exchange, Response(kind), call.body.get("data") or {}, call)
        exchange.response_type = kind
        exchange.seconds = time.perf_counter() - exchange.started
        exchange.closed.set()
        return self._receipt(exchange) if call.wants("with_response") else None

    def _respond(self, exchange: Exchange, kind: Response, data: Json, call: Call) -> None:
        match kind:
            case Response.channel_message:
                exchange.message = self._send(exchange, Draft(data, call.files))
            case Response.deferred_channel_message:
                placeholder = self._blank(exchange, data)
                placeholder.flags |= MessageFlags.loading.flag
                exchange.message = self._messages.store(placeholder)
            case Response.deferred_message_update:
                exchange.message = exchange.source
            case Response.message_update:
                assert exchange.source
                source = find_message(exchange.channel, exchange.source.id)
                exchange.message = self._edit_for(exchange, source, Draft(data, call.files))
            case Response.autocomplete_result:
                SuggestionsBody.check(data)
                exchange.choices = data["choices"]
            case Response.modal:
                FormBody.check(data)
                # A phone shows a form's first contents again whenever its custom_id repeats.
                known_as = exchange.member.id, data["custom_id"]
                exchange.form = self._world.forms.setdefault(known_as, data)

    def _receipt(self, exchange: Exchange) -> Json:
        interaction: Json = {"id": str(exchange.id), "type": exchange.type.value}
        resource: Json = {"type": exchange.response_type}
        if message := exchange.message:
            interaction["response_message_id"] = str(message.id)
            interaction["response_message_loading"] = message.loading
            interaction["response_message_ephemeral"] = message.private_to is not None
            shown = (Response.channel_message.value, Response.message_update.value)
            if exchange.response_type in shown:
                resource["message"] = message_json(self._world, message)
        return {"interaction": interaction, "resource": resource}

    def _blank(self, exchange: Exchange, body: Json) -> Message:
        private = (body.get("flags") or 0) & MessageFlags.ephemeral.flag
        member = exchange.member
        return Message(
            self._world.next_id(),
            exchange.channel.id,
            flags=private,
            private_to=member.name if private else None,
            webhook_id=BOT_ID,
            interaction={
                "id": str(exchange.id),
                "type": exchange.type.value,
                "user": user_json(member.id, member.name),
            },
        )

    def _send(self, exchange: Exchange, draft: Draft) -> Message:
        if exchange.channel.deleted:
            raise Rejection(Code.UNKNOWN_CHANNEL)
        return self._messages.send(self._blank(exchange, draft.body), draft, WEBHOOK_DEFAULT)

    def _answered(self, call: Call) -> Exchange:
        exchange = self._interactions.by_token.get(call.path["token"])
        if exchange is None or exchange.expires < self._world.clock():
            raise Rejection(Code.INVALID_WEBHOOK_TOKEN)
        if not exchange.answered:
            raise Rejection(Code.UNKNOWN_WEBHOOK)
        return exchange

    def _follow_up(self, call: Call) -> Json:
        exchange = self._answered(call)
        draft = call.draft()
        original = exchange.message
        if original and original.loading and original.id in exchange.channel.messages:
            # Straight after a defer this fills the placeholder, which stays public or private.
            return message_json(self._world, self._messages.edit(original, draft))
        exchange.followups.append(self._send(exchange, draft))
        return message_json(self._world, exchange.followups[-1])

    def _message(self, call: Call) -> Message:
        exchange = self._answered(call)
        wanted = call.path["message"]
        own = {str(sent.id): sent for sent in (exchange.message, *exchange.followups) if sent}
        message = exchange.message if wanted == "@original" else own.get(wanted)
        if message is None:
            raise Rejection(Code.UNKNOWN_MESSAGE)
        return find_message(exchange.channel, message.id)

    def _edit(self, call: Call) -> Json:
        edited = self._edit_for(self._answered(call), self._message(call), call.draft())
        return message_json(self._world, edited)

    def _edit_for(self, exchange: Exchange, message: Message, draft: Draft) -> Message:
        if exchange.source and message.id == exchange.source.id:
            exchange.only_reset = only_resets_menus(message, draft)
        return self._messages.edit(message, draft)


def _possible_responses(exchange: Exchange) -> list[Response]:
    if exchange.type is InteractionType.autocomplete:
        return [Response.autocomplete_result]
    possible = [Response.channel_message, Response.deferred_channel_message]
    if exchange.source:
        possible += [Response.message_update, Response.deferred_message_update]
    if exchange.type is not InteractionType.modal_submit:
        possible.append(Response.modal)
    return possible
