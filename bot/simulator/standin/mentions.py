"""Who is notified of a new message."""

import re

from discord import MessageFlags

from bot.simulator.standin.model import Json, Member, Message
from bot.simulator.standin.permissions import audience, permissions_in
from bot.simulator.standin.world import World

# What applies when a request has no `allowed_mentions`.
CHANNEL_DEFAULT: Json = {"parse": ["users", "roles", "everyone"]}
WEBHOOK_DEFAULT: Json = {"parse": ["users"]}

_PATTERNS = {"users": re.compile(r"<@!?([0-9]+)>"), "roles": re.compile(r"<@&([0-9]+)>")}
_EVERYONE = re.compile("@everyone|@here")


def notified(world: World, message: Message, allowed: Json) -> list[str]:
    """Only the content counts: a mention in an embed notifies nobody."""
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
