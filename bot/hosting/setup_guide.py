"""`droidbay setup`: asks for a bot's token, checks and stores it, and prints an invite link."""

import asyncio
from typing import NamedTuple

import discord
import typer
from dotenv import set_key

from bot.frontend import faults
from bot.frontend.permissions import INVITED_WITH, SCOPES, invite_link
from bot.hosting.serving import talking_to_discord
from bot.hosting.settings import HostError, clean_token, load_settings, token_file

STEPS = """\
Droidbay needs a bot of your own on Discord. That takes about two minutes.

  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
     Leave the privileged intents off: Droidbay can't read anyone's messages.
  3. Paste the token here. It won't show as you type.
"""
PUBLIC = """\
Public Bot is on, so anyone can add your bot to their server, and keep their data on this machine.
To stop that, set Install Link to None on the Installation page, then switch it off on the Bot page.
The link above still works for you."""


class _Bot(NamedTuple):
    name: str
    application: discord.AppInfo
    add_app_trouble: str


def guide() -> None:
    typer.echo(STEPS)
    token = clean_token(typer.prompt("Token", hide_input=True))
    name, application, add_app_trouble = asyncio.run(_check_token(token))
    path = token_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        path.touch(mode=0o600)
        path.chmod(0o600)
        set_key(path, "DISCORD_TOKEN", token)
    except OSError as error:
        raise HostError(f"{path} can't be written: {error.strerror}.") from None
    typer.echo(f"\nThat is {name}. The token is in {path}, which only you can read.")
    if load_settings().token != token:
        typer.echo("A DISCORD_TOKEN in the environment or in .env overrides it. Remove that one.")
    typer.echo(f"\n  4. Invite the bot to your server:\n     {invite_link(application.id)}")
    typer.echo("  5. Start it with `droidbay run`, and type /gm setup in your campaign's channel.")
    if add_app_trouble:
        typer.echo(
            f"\nThe Add App button on the bot's profile couldn't be set up ({add_app_trouble}), "
            "so invite it with the link above."
        )
    if application.bot_public:
        typer.echo(f"\n{PUBLIC}")


async def _check_token(token: str) -> _Bot:
    """Log in with the token and, if the bot is public, set what its Add App button does."""
    with talking_to_discord():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            application = client.application
            assert application
            # A private application has no such button, and Discord refuses it these settings.
            trouble = await _set_up_add_app(application) if application.bot_public else ""
            return _Bot(str(client.user), application, trouble)


async def _set_up_add_app(application: discord.AppInfo) -> str:
    """Make the Add App button add the bot, not only its commands. Return the error, or ""."""
    try:
        await application.edit(guild_install_scopes=SCOPES, guild_install_permissions=INVITED_WITH)
    except faults.UNDELIVERED as error:
        return faults.describe(error)
    return ""
