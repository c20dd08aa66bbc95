"""droidbay setup: from nothing to an invite link."""

import asyncio

import discord
import typer
from dotenv import set_key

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


def guide() -> None:
    typer.echo(STEPS)
    token = clean_token(typer.prompt("Token", hide_input=True))
    name, application = asyncio.run(_prepare(token))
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
    if application.bot_public:
        typer.echo(f"\n{PUBLIC}")


async def _prepare(token: str) -> tuple[str, discord.AppInfo]:
    """The profile's Add App button goes by these settings, and by default adds no bot."""
    with talking_to_discord():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            assert client.application
            application = await client.application.edit(
                guild_install_scopes=SCOPES, guild_install_permissions=INVITED_WITH
            )
            return str(client.user), application
