"""Answering an interaction with a card, whether or not it has been deferred."""

import discord

from bot.chat import render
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
    message_id = None
    if response.is_done():
        message_id = await _after_defer(interaction, card, first)
    elif card.replaces and not rest and interaction.message and interaction.message.flags.ephemeral:
        await response.edit_message(view=first.pop("view", None), **first)
    else:
        message_id = (await response.send_message(**first, ephemeral=not card.public)).message_id
    for page in rest:
        await interaction.followup.send(**page, ephemeral=not card.public)
    return message_id if card.public else None


async def follow_up(interaction: discord.Interaction, card: Card) -> None:
    for page in render.messages(card):
        await interaction.followup.send(**page, ephemeral=True)


async def _after_defer(
    interaction: discord.Interaction, card: Card, first: render.Message
) -> int | None:
    """A defer is always private, since the outcome isn't known yet, so a public card follows it."""
    if card.public:
        await interaction.edit_original_response(content="Done.")
        return (await interaction.followup.send(**first, wait=True)).id
    await interaction.edit_original_response(attachments=first.pop("files", []), **first)
    return None
