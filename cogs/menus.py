"""The entries in a message's Apps menu."""

from collections.abc import Callable

import discord
from discord import app_commands

from bot.engine.origin import Origin
from bot.engine.runner import Outcome
from bot.frontend.client import Droidbay
from bot.frontend.server import author_name
from bot.game.speaking import inline_rolls, posting
from bot.game.transfer.droid_import import read_import
from bot.model.calls import Call
from bot.model.cards import Reply
from bot.rules.refusal import Refusal
from cogs.common import Interaction, text_of


def _on_speech(name: str, action: Callable[[int], Call]) -> app_commands.ContextMenu:
    async def handle(interaction: Interaction, message: discord.Message) -> None:
        await interaction.client.dispatcher.handle(interaction, action(message.id))

    return app_commands.ContextMenu(name=name, callback=handle)


async def _reply(interaction: Interaction, message: discord.Message) -> None:
    def make_call(author: str) -> Call:
        answered = Reply(path=_path(message), author=author)
        return posting.say(reply_to=answered, author_id=message.author.id)

    await _handle_with_author(interaction, message, make_call)


async def _roll(interaction: Interaction, message: discord.Message) -> None:
    """Discord hands over a message that is picked, with no intent for its content."""
    shown = _shown(message)
    text = shown.content or "\n".join(embed.description or "" for embed in shown.embeds)

    def make_call(author: str) -> Call:
        return inline_rolls.roll_post(
            text=text, path=_path(message), author=author, author_id=message.author.id
        )

    await _handle_with_author(interaction, message, make_call)


async def _handle_with_author(
    interaction: Interaction, message: discord.Message, make_call: Callable[[str], Call]
) -> None:
    """Run a call that is made from the name of the message's author."""

    async def work(origin: Origin) -> Outcome:
        call = make_call(await author_name(interaction, message))
        return await interaction.client.dispatcher.run(origin, call)

    await interaction.client.dispatcher.serve(interaction, work)


def _shown(message: discord.Message) -> discord.Message | discord.MessageSnapshot:
    """A forward has no text or files of its own."""
    return next(iter(message.message_snapshots), message)


def _path(message: discord.Message) -> str:
    return message.jump_url.partition("/channels/")[2]


async def _import(interaction: Interaction, message: discord.Message) -> None:
    async def work(origin: Origin) -> Outcome:
        shown = _shown(message)
        embedded = (it.description or "" for it in shown.embeds if it.type == "rich")
        posted = "\n".join((shown.content, *embedded)).strip()
        files = [it for it in shown.attachments if not (it.content_type or "").startswith("image")]
        if not (text := await text_of(files[0]) if files else posted):
            raise Refusal(
                "That message has no text to read. /droid import takes a paste or a file."
            )
        return await interaction.client.dispatcher.run(origin, read_import(text=text))

    await interaction.client.dispatcher.serve(interaction, work)


async def setup(bot: Droidbay) -> None:
    for menu in (
        app_commands.ContextMenu(name="Reply in character", callback=_reply),
        app_commands.ContextMenu(name="Roll this post", callback=_roll),
        _on_speech("Edit droid post", posting.edit_speech),
        _on_speech("Delete droid post", posting.delete_speech),
        _on_speech("Who said this", posting.name_speaker),
        app_commands.ContextMenu(name="Import droid", callback=_import),
    ):
        # add_command stops at five, which was Discord's limit before it became fifteen.
        bot.tree._context_menus[menu.name, None, menu.type.value] = menu
