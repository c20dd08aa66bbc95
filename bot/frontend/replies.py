"""Answering an interaction with a card, whether or not it has been deferred."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import discord

from bot.engine.origin import Deadline, ReplyMissed
from bot.frontend import faults, render
from bot.frontend.clock import CheckedClock
from bot.frontend.idempotency import find_sent, may_have_succeeded
from bot.model.cards import Card, private, refusal

T = TypeVar("T")

DEFER_AFTER = 2.0  # seconds before deferring, of Discord's three


class ReplyDeadline(Deadline):
    """Counted from when the command was given, since a resume replays old ones."""

    def __init__(self, interaction: discord.Interaction, clock: CheckedClock) -> None:
        self._interaction = interaction
        self._clock = clock
        self._due = clock.monotonic() + DEFER_AFTER - clock.age_of(interaction.created_at)
        self._attempt: asyncio.Task[None] | None = None
        self._acknowledged = False

    @property
    def left(self) -> float:
        return max(0, self._due - self._clock.monotonic())

    @property
    def near(self) -> bool:
        return not (self._acknowledged or self.left)

    @property
    def begun(self) -> bool:
        return self._attempt is not None

    async def begin_when_due(self) -> None:
        """Start to defer once the bot's clock says so. At the local table, it stands still."""
        while self.left:  # noqa: ASYNC110
            await asyncio.sleep(self.left)
        self.begin()

    def begin(self) -> asyncio.Task[None]:
        """Start to defer. Whoever goes on to save or to answer waits for how that went."""
        self._attempt = self._attempt or asyncio.create_task(self._defer())
        return self._attempt

    async def acknowledge(self) -> None:
        await self.begin()

    async def _defer(self) -> None:
        await defer(self._interaction)
        self._acknowledged = True


async def reply(
    interaction: discord.Interaction, card: Card, *, in_place: bool = False
) -> int | None:
    """Returns the id of the message, if it made a public one.

    With `in_place`, it takes the place of the private card that was pressed.
    """
    response = interaction.response
    if card.form and interaction.type is discord.InteractionType.modal_submit:
        card = refusal("Nothing in that form can be shown, so nothing changed. Fill it in again.")
    elif card.form and not response.is_done():
        await response.send_modal(render.modal(card.title, card.form))
        return None
    elif card.form:  # a form can't follow a defer
        card = private("I was too slow to open the form", "Give the command again.")
    first, *rest = render.messages(card)
    if "files" in first:  # an upload would count against the three seconds
        await defer(interaction)
    if response.is_done() or "files" in first:
        message_id: int | None = await _after_defer(interaction, card, first)
    else:
        message_id = await _at_once(interaction, card, first, replaces=in_place and not rest)
    for page in rest:
        await interaction.followup.send(**page, ephemeral=not card.public)
    return message_id if card.public else None


async def follow_up(interaction: discord.Interaction, card: Card) -> None:
    for page in render.messages(card):
        await interaction.followup.send(**page, ephemeral=True)


async def defer(interaction: discord.Interaction) -> None:
    """Always in private, since the outcome isn't known yet."""
    response = interaction.response
    try:
        if not response.is_done():
            await _first_response(
                interaction, lambda: response.defer(ephemeral=True, thinking=True)
            )
    except faults.UNDELIVERED:
        raise ReplyMissed from None


async def _at_once(
    interaction: discord.Interaction, card: Card, page: render.Message, *, replaces: bool
) -> int | None:
    async def send() -> int | None:
        response = interaction.response
        if replaces and interaction.message and interaction.message.flags.ephemeral:
            await response.edit_message(**_as_edit(page))
            return None
        return (await response.send_message(**page, ephemeral=not card.public)).message_id

    sent = await _first_response(interaction, send)
    if not isinstance(sent, discord.InteractionMessage):
        return sent
    if sent.flags.loading:  # it was a defer that got through
        return await _after_defer(interaction, card, page)
    return sent.id


async def _first_response(
    interaction: discord.Interaction, send: Callable[[], Awaitable[T]]
) -> T | discord.InteractionMessage:
    """Send it. If only Discord's answer was lost, return the message that it made."""
    for _ in range(2):
        try:
            return await send()
        except faults.UNDELIVERED as error:
            if faults.code_of(error) == faults.UNKNOWN_INTERACTION:
                raise ReplyMissed from None
            if not may_have_succeeded(error):
                raise
        with suppress(discord.NotFound):
            return await interaction.original_response()
    raise ReplyMissed


async def _after_defer(interaction: discord.Interaction, card: Card, page: render.Message) -> int:
    if not card.public:
        return (await interaction.edit_original_response(**_as_edit(page))).id
    await interaction.edit_original_response(content="Done.")
    try:
        return (await interaction.followup.send(**page, wait=True)).id
    except faults.UNDELIVERED as error:
        if may_have_succeeded(error) and (found := await _public_answer(interaction)):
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
