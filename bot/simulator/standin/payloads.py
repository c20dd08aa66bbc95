"""The stand-in's records in the JSON that Discord sends."""

import mimetypes
from datetime import UTC, datetime
from urllib.parse import quote

from discord import AttachmentFlags, Permissions
from discord.utils import snowflake_time

from bot.simulator.standin.model import (
    BOT_ID,
    Attachment,
    Channel,
    Guild,
    Json,
    Member,
    Message,
    Role,
    Webhook,
    World,
)
from bot.simulator.standin.permissions import bot_can_see, bot_permissions

_LONG_AGO = "2020-01-01T00:00:00+00:00"
_MASKED = 1 << 17


def user_json(user_id: int, name: str, *, bot: bool = False) -> Json:
    return {
        "id": str(user_id),
        "username": name,
        "global_name": None,
        "discriminator": "0",
        "avatar": None,
        "bot": bot or user_id == BOT_ID,
    }


def member_json(member: Member) -> Json:
    return {
        "user": user_json(member.id, member.account or member.name),
        "nick": member.name if member.account else None,
        "roles": [str(role_id) for role_id in member.roles],
        "joined_at": _LONG_AGO,
        "communication_disabled_until": _timestamp(member.timed_out_until),
        "deaf": False,
        "mute": False,
        "flags": 0,
    }


def role_json(role: Role, guild: Guild) -> Json:
    return {
        "id": str(role.id),
        "name": role.name,
        "permissions": str(role.permissions),
        "position": list(guild.roles).index(role.id),
        "managed": role.id in guild.bot.roles,
        "mentionable": False,
    }


def channel_json(world: World, channel: Channel) -> Json:
    guild = world.guild_of(channel)
    common = {
        "id": str(channel.id),
        "guild_id": str(guild.id),
        "type": channel.type,
        "name": channel.name,
        "rate_limit_per_user": channel.slowmode,
    }
    if channel.is_thread:
        return common | {
            "parent_id": str(channel.parent_id),
            "owner_id": str(guild.owner_id),
            "message_count": len(channel.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": channel.archived,
                "locked": channel.locked,
                "auto_archive_duration": 10080,
                "archive_timestamp": _LONG_AGO,
            },
        }
    overwrites = [
        {
            "id": str(target),
            "type": 0 if target in guild.roles else 1,
            "allow": str(overwrite.allow),
            "deny": str(overwrite.deny),
        }
        for target, overwrite in channel.overwrites.items()
    ]
    return common | {"position": 0, "parent_id": None, "permission_overwrites": overwrites}


def announced_channel_json(world: World, channel: Channel) -> Json:
    """Return a channel as the gateway sends it, masked if the bot can't view it."""
    whole = channel_json(world, channel)
    if bot_permissions(world, channel).view_channel:
        return whole
    view = str(Permissions.view_channel.flag)
    hidden = {"id": str(channel.guild_id), "type": 0, "allow": "0", "deny": view}
    return whole | {"name": "___hidden___", "flags": _MASKED, "permission_overwrites": [hidden]}


def guild_json(guild: Guild) -> Json:
    return {
        "id": str(guild.id),
        "name": guild.name,
        "owner_id": str(guild.owner_id),
        "roles": [role_json(role, guild) for role in guild.roles.values()],
        "preferred_locale": "en-US",
        "features": [],
    }


def whole_guild_json(world: World, guild: Guild) -> Json:
    """Return a server with its channels and active threads. The only member listed is the bot."""
    channels = [channel for channel in world.channels_of(guild) if not channel.is_thread]
    threads = [channel for channel in world.channels_of(guild) if channel.is_thread]
    active = [thread for thread in threads if not thread.archived and bot_can_see(world, thread)]
    return guild_json(guild) | {
        "member_count": len(guild.people()) + 1,
        "members": [member_json(guild.bot)],
        "channels": [announced_channel_json(world, channel) for channel in channels],
        "threads": [channel_json(world, thread) for thread in active],
    }


def attachment_json(world: World, attachment: Attachment) -> Json:
    url = f"{world.address}/attachments/{attachment.id}/{quote(attachment.filename, safe='')}"
    return {
        "id": str(attachment.id),
        "filename": attachment.filename,
        "size": attachment.size,
        "content_type": mimetypes.guess_type(attachment.filename)[0],
        "url": url,
        "proxy_url": url,
        "flags": AttachmentFlags(spoiler=attachment.spoiler).value,
    }


def message_json(world: World, message: Message) -> Json:
    """Return a message as the API sends it: its author is an account, with no nickname."""
    member = world.guild_of(world.channels[message.channel_id]).members.get(message.author_id)
    author = member.account if member and member.account else message.author
    payload = {
        "id": str(message.id),
        "channel_id": str(message.channel_id),
        "type": 0,
        "author": user_json(message.author_id, author, bot=bool(message.webhook_id)),
        "content": message.content,
        "embeds": message.shown_embeds,
        "components": message.components,
        "attachments": [attachment_json(world, file) for file in message.attachments],
        "flags": message.flags,
        "pinned": message.pinned,
        "timestamp": snowflake_time(message.id).isoformat(),
        "edited_timestamp": _timestamp(message.edited_at),
    }
    if message.webhook_id:
        payload |= {"webhook_id": str(message.webhook_id), "application_id": str(BOT_ID)}
    if message.interaction:
        payload["interaction_metadata"] = message.interaction
    return payload


def webhook_json(world: World, webhook: Webhook) -> Json:
    guild = world.guild_of(world.channels[webhook.channel_id])
    return {
        "id": str(webhook.id),
        "type": 1,
        "guild_id": str(guild.id),
        "channel_id": str(webhook.channel_id),
        "name": webhook.name,
        "avatar": None,
        "token": webhook.token,
        "application_id": str(BOT_ID),
        "user": user_json(BOT_ID, guild.bot.name),
    }


def _timestamp(moment: int | None) -> str | None:
    return datetime.fromtimestamp(moment, UTC).isoformat() if moment else None
