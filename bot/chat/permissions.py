"""The least that the bot needs of Discord, and who can read a channel."""

import discord

NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "pin_messages": "Pin Messages",
    "manage_webhooks": "Manage Webhooks",  # so that /say can use a droid's name and portrait
}


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(NEEDED, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def lacking(held: discord.Permissions) -> tuple[str, ...]:
    missing = (name for flag, name in NEEDED.items() if not getattr(held, flag))
    return () if held.administrator else tuple(missing)


def can_post(client: discord.Client, channel_id: int) -> bool:
    """As far as the gateway has told. A forum takes no messages."""
    channel = client.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel | discord.Thread):
        return False
    held = channel.permissions_for(channel.guild.me)
    in_thread = isinstance(channel, discord.Thread)
    return held.embed_links and (held.send_messages_in_threads if in_thread else held.send_messages)


def readers(channel: discord.TextChannel) -> tuple[int, ...]:
    """The roles and members let into a channel, apart from bots and administrators."""
    roles = [
        role.id
        for role in channel.guild.roles
        if not (role.is_bot_managed() or role.permissions.administrator)
        and channel.permissions_for(role).view_channel
    ]
    members = [
        target.id
        for target, overwrite in channel.overwrites.items()
        if overwrite.view_channel
        and not isinstance(target, discord.Role)
        and target.id != channel.guild.me.id
    ]
    return (*roles, *members)
