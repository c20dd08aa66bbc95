"""Signing in, registering commands, the application's emoji, and looking a member up."""

import re
from base64 import b64decode
from collections import Counter

from bot.simulator.standin.api import Call, Route
from bot.simulator.standin.errors import Code, Rejection
from bot.simulator.standin.gateway import Gateway
from bot.simulator.standin.limits import SLASH, CommandsBody
from bot.simulator.standin.model import BOT_ID, BOT_NAME, Guild, Json, World, stable_id
from bot.simulator.standin.payloads import member_json, user_json
from bot.simulator.standin.redirect import gateway_address

_DAILY_IDENTIFIES = 1000
_MOST_EMOJI = 2000
_EMOJI_BYTES = 256 * 1024


class AccountRoutes:
    def __init__(self, world: World, gateway: Gateway) -> None:
        self._world = world
        self._gateway = gateway

    def routes(self) -> list[Route]:
        commands = f"/applications/{BOT_ID}/commands"
        emoji = f"/applications/{BOT_ID}/emojis"
        return [
            ("GET", emoji, lambda _: {"items": list(map(self._emoji_json, self._world.emoji))}),
            ("POST", emoji, self._create_emoji),
            ("DELETE", emoji + "/{emoji_id}", self._delete_emoji),
            ("GET", "/users/@me", lambda _: user_json(BOT_ID, BOT_NAME)),
            ("GET", "/oauth2/applications/@me", self._application),
            ("PATCH", "/applications/@me", self._edit_application),
            ("GET", "/gateway/bot", self._gateway_details),
            ("GET", commands, lambda _: self._world.commands),
            ("PUT", commands, self._register),
            ("GET", "/guilds/{guild_id}/members/{user_id}", self._member),
            ("GET", "/guilds/{guild_id}/roles/member-counts", self._count_roles),
        ]

    def _application(self, call: Call) -> Json:
        return {
            "id": str(BOT_ID),
            "name": BOT_NAME,
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": user_json(stable_id("application owner"), "host"),
            "verify_key": "",
            "flags": 0,
        } | self._world.application

    def _edit_application(self, call: Call) -> Json:
        install_fields = {"install_params", "integration_types_config", "custom_install_url"}
        is_public = self._application(call)["bot_public"]
        if not is_public and any(call.body.get(name) for name in install_fields):
            detail = "Cannot have install fields on a private application"
            raise Rejection(Code.INVALID_BODY, detail)
        self._world.application |= call.body
        return self._application(call)

    def _gateway_details(self, call: Call) -> Json:
        return {
            "url": str(gateway_address(self._world.address)),
            "shards": self._gateway.shards,
            "session_start_limit": {
                "total": _DAILY_IDENTIFIES,
                "remaining": max(0, _DAILY_IDENTIFIES - self._gateway.identifies),
                "reset_after": 24 * 3600 * 1000,
                "max_concurrency": 1,
            },
        }

    def _register(self, call: Call) -> list[Json]:
        CommandsBody.check({"commands": call.body})
        version = str(self._world.next_id())
        commands = [{"type": SLASH, "description": ""} | command for command in call.body]
        for command in commands:
            command_id = stable_id("command", command["type"], command["name"])
            command.update(id=str(command_id), application_id=str(BOT_ID), version=version)
        self._world.commands = commands
        return commands

    def _emoji_json(self, emoji_id: int) -> Json:
        return {"id": str(emoji_id), "name": self._world.emoji[emoji_id]}

    def _create_emoji(self, call: Call) -> Json:
        name, emoji = call.body["name"], self._world.emoji
        if name in emoji.values() or not re.fullmatch(r"\w{2,32}", name, re.ASCII):
            raise Rejection(Code.INVALID_BODY, "An emoji needs a name of its own")
        if len(emoji) >= _MOST_EMOJI:
            raise Rejection(Code.INVALID_BODY, "The application has too many emoji")
        if len(b64decode(call.body["image"].partition(",")[2])) > _EMOJI_BYTES:
            raise Rejection(Code.INVALID_BODY, "That image is too large for an emoji")
        emoji[emoji_id := self._world.next_id()] = name
        return self._emoji_json(emoji_id)

    def _delete_emoji(self, call: Call) -> None:
        self._world.emoji.pop(call.id("emoji"), None)

    def _guild(self, call: Call) -> Guild:
        guild = self._world.guilds.get(call.id("guild"))
        if guild is None or guild.bot.left:
            raise Rejection(Code.UNKNOWN_GUILD)
        return guild

    def _count_roles(self, call: Call) -> Json:
        members = self._guild(call).members.values()
        return dict(Counter(str(role) for member in members for role in member.roles))

    def _member(self, call: Call) -> Json:
        member = self._guild(call).members.get(call.id("user"))
        if member is None or member.left:
            raise Rejection(Code.UNKNOWN_MEMBER)
        return member_json(member)
