"""Answering an interaction with a card, whether or not it has been deferred."""

from contextlib import suppress

import discord

from bot.chat import faults, render
from bot.chat.doubts import find_sent, in_doubt
from bot.game.engine.cards import Card, private


async def reply(interaction: discord.Interaction, card: Card) -> int | None:
    """Returns the id of the message, if it made a public one."""
    response = interaction.response
    if card.form and not response.is_done():
        await response.send_modal(render.modal(card.title, card.form))
        return None
    if card.form:  # a form can't follow a defer
        card = private("I was too slow to open the form", "Give the command again.")
    first, *rest = render.messages(card)
    if response.is_done():
        message_id: int | None = await _after_defer(interaction, card, first)
    else:
        message_id = await _at_once(interaction, card, first, replaces=card.replaces and not rest)
    for page in rest:
        await interaction.followup.send(**page, ephemeral=not card.public)
    return message_id if card.public else None


async def follow_up(interaction: discord.Interaction, card: Card) -> None:
    for page in render.messages(card):
        await interaction.followup.send(**page, ephemeral=True)


async def defer(interaction: discord.Interaction) -> None:
    """Always in private, since the outcome isn't known yet. If it fails, `reply` finds out."""
    if not interaction.response.is_done():
        with suppress(*faults.UNDELIVERED):
            await interaction.response.defer(ephemeral=True, thinking=True)


async def _at_once(
    interaction: discord.Interaction, card: Card, page: render.Message, *, replaces: bool
) -> int | None:
    response = interaction.response
    try:
        if replaces and interaction.message and interaction.message.flags.ephemeral:
            await response.edit_message(**_as_edit(page))
            return None
        return (await response.send_message(**page, ephemeral=not card.public)).message_id
    except faults.UNDELIVERED as error:
        if not in_doubt(error):
            raise
    original = await interaction.original_response()  # it raises if no answer got through
    if original.flags.loading:  # it was a defer that did
        return await _after_defer(interaction, card, render.messages(card)[0])
    return original.id


async def _after_defer(interaction: discord.Interaction, card: Card, page: render.Message) -> int:
    if not card.public:
        return (await interaction.edit_original_response(**_as_edit(page))).id
    await interaction.edit_original_response(content="Done.")
    try:
        return (await interaction.followup.send(**page, wait=True)).id
    except faults.UNDELIVERED as error:
        if in_doubt(error) and (found := await _public_answer(interaction)):
            return found.id
        raise


async def _public_answer(interaction: discord.Interaction) -> discord.Message | None:
    def answers(message: discord.Message) -> bool:
        cause = message.interaction_metadata
        return cause is not None and cause.id == interaction.id

    assert interaction.channel_id
    channel = interaction.client.get_partial_messageable(interaction.channel_id)
    return await find_sent(channel, interaction.id, answers)


def _as_edit(page: render.Message) -> render.Message:
    """An edit keeps whatever it doesn't name, and has another word for files."""
    named = {name: value for name, value in page.items() if name != "files"}
    return {"content": None, "view": None, "attachments": page.get("files", [])} | named
