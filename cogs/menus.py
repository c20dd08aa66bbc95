"""The entries in a message's Apps menu."""

from collections.abc import Callable

import discord
from discord import app_commands

from bot.engine.origin import Origin
from bot.engine.runner import Outcome
from bot.frontend.client import Droidbay
from bot.game import speaking
from bot.game.transfer.droid_import import read_import
from bot.model.calls import Call
from bot.rules.refusal import Refusal
from cogs.common import Interaction, text_of


def _on_speech(name: str, action: Callable[[int], Call]) -> app_commands.ContextMenu:
    async def handle(interaction: Interaction, message: discord.Message) -> None:
        await interaction.client.dispatcher.handle(interaction, action(message.id))

    return app_commands.ContextMenu(name=name, callback=handle)


async def _import(interaction: Interaction, message: discord.Message) -> None:
    async def work(origin: Origin) -> Outcome:
        embedded = (it.description or "" for it in message.embeds if it.type == "rich")
        posted = "\n".join((message.content, *embedded)).strip()
        files = [
            it for it in message.attachments if not (it.content_type or "").startswith("image")
        ]
        if not (text := await text_of(files[0]) if files else posted):
            raise Refusal(
                "That message has no text to read. /droid import takes a paste or a file."
            )
        return await interaction.client.dispatcher.run(origin, read_import(text=text))

    await interaction.client.dispatcher.serve(interaction, work)


async def setup(bot: Droidbay) -> None:
    for menu in (
        _on_speech("Edit droid post", speaking.edit_speech),
        _on_speech("Delete droid post", speaking.delete_speech),
        _on_speech("Who said this", speaking.name_speaker),
        app_commands.ContextMenu(name="Import droid", callback=_import),
    ):
        bot.tree.add_command(menu)
