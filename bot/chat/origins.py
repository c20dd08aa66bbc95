"""What an interaction says of who is asking, where, and for what."""

from typing import Any

import discord

from bot.chat.render import MENU
from bot.game.engine.calls import Call
from bot.game.engine.origin import Member, Origin
from bot.game.engine.text import tidy
from bot.rules.refusal import Refusal


def member_of(user: discord.User | discord.Member) -> Member:
    if user.bot:
        raise Refusal("That is a bot. Name a member of the server.")
    return Member(user_id=user.id, name=_name(user))


def origin_of(interaction: discord.Interaction) -> Origin:
    user, channel = interaction.user, interaction.channel
    if interaction.guild_id is None or channel is None or not isinstance(user, discord.Member):
        raise Refusal("I only work in a server's channels.")
    member = Member(
        user_id=user.id,
        name=_name(user),
        roles=frozenset(role.id for role in user.roles),
        manages=manages(interaction.permissions),
    )
    return Origin(
        member=member,
        guild_id=interaction.guild_id,
        channel_id=channel.id,
        home_id=channel.parent_id if isinstance(channel, discord.Thread) else channel.id,
        interaction_id=interaction.id,
    )


def manages(rights: discord.Permissions) -> bool:
    return rights.administrator or rights.manage_guild or rights.manage_channels


def pressed(interaction: discord.Interaction) -> Call:
    """The call behind a button or a menu's option."""
    data: Any = interaction.data
    return Call.decode(data["values"][0] if data["custom_id"] == MENU else data["custom_id"])


def submitted(interaction: discord.Interaction) -> tuple[Call, dict[str, str]]:
    """The call behind a form, and what was typed in it."""
    data: Any = interaction.data
    inputs = (label["component"] for label in data["components"])
    return Call.decode(data["custom_id"]), {
        each["custom_id"]: each["value"] or "" for each in inputs
    }


def _name(user: discord.User | discord.Member) -> str:
    return " ".join(tidy(user.display_name).split())[:80] or "Someone"
