"""Resetting a menu whose option opened a form.

Discord's client keeps a picked option selected, and sends nothing when it is picked again, until
the message is edited. An interaction's first response normally makes that edit. A form has to be
the first response itself, so its card is edited afterwards.
"""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache
from discord import ui

from bot.frontend import faults

log = logging.getLogger(__name__)

TOKEN_LIFETIME = 14 * 60  # seconds, a minute short of Discord's
MOST_CARDS = 2000


def is_pick(interaction: discord.Interaction) -> bool:
    """Return whether the interaction came from a menu on a card."""
    is_component = interaction.type is discord.InteractionType.component
    return is_component and "values" in (interaction.data or {})


class MenuResetter:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._editors: TTLCache[int, discord.Webhook] = TTLCache(MOST_CARDS, TOKEN_LIFETIME, clock)

    def remember(self, message_id: int, interaction: discord.Interaction) -> None:
        """Keep the token that has just shown a card, as a private card can't be edited without."""
        self._editors[message_id] = interaction.followup

    async def reset_after_form(self, interaction: discord.Interaction) -> None:
        """Edit the card that was picked from or, if Discord won't allow that, send a copy of it."""
        card = interaction.message
        assert card
        view = ui.View.from_message(card, timeout=None)
        view.stop()
        for edit in self._ways_to_edit(interaction, card, view):
            with suppress(*faults.UNDELIVERED):
                await edit()
                return
        try:
            copy = await interaction.followup.send(
                card.content, embeds=card.embeds, view=view, ephemeral=True, wait=True
            )
        except faults.UNDELIVERED as error:
            log.warning("A menu wasn't reset: %s", faults.describe(error))
        else:
            self.remember(copy.id, interaction)

    def _ways_to_edit(
        self, interaction: discord.Interaction, card: discord.Message, view: ui.View
    ) -> Iterator[Callable[[], Awaitable[object]]]:
        if not card.flags.ephemeral:
            # It names no field, so it can't overwrite a redraw that has happened since the pick.
            yield card.edit
        elif editor := self._editors.get(card.id):
            yield partial(editor.edit_message, card.id, view=view)
        # Other bots rely on this, but Discord doesn't document it.
        yield partial(interaction.followup.edit_message, card.id, view=view)
