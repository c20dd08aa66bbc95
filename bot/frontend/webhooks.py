"""Posting as a droid: through a webhook where Discord allows one, and otherwise as the bot."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from cachetools import LRUCache
from discord.utils import MISSING

from bot.engine.runner import Outcome, Runner
from bot.frontend import faults, uploads
from bot.frontend.idempotency import find_sent, may_have_succeeded
from bot.frontend.origins import origin_of
from bot.frontend.render import Message
from bot.frontend.speech_body import edited_body, is_long, new_body
from bot.model.cards import SPEECH, File, Reply, Speech, refusal
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from db import speeches

NAME = "Droidbay"

_BARRED_NAME = re.compile(r"clyde|discord|```|^(everyone|here)$", re.IGNORECASE)


class Webhooks:
    def __init__(self, client: discord.Client, runner: Runner) -> None:
        self._client = client
        self._runner = runner
        self._by_channel: LRUCache[int, discord.Webhook] = LRUCache(1000)

    async def speak(self, interaction: discord.Interaction, outcome: Outcome) -> Outcome:
        """Post, edit or delete the outcome's speech. If that fails, the outcome is a refusal."""
        speech, campaign_id = outcome.card.speech, outcome.campaign_id
        assert speech
        assert campaign_id
        try:
            speech = await (self._revise if speech.message_id else self._post)(interaction, speech)
        except (Refusal, *faults.UNDELIVERED) as error:
            card = refusal(_why(error) + " Its rolls stand, in /log." * bool(speech.rolls))
            return replace(outcome, card=card, refused=True)
        assert speech.message_id
        async with self._runner.database.writing() as connection:
            # Another member's name isn't kept in it, where their removal wouldn't find it.
            reply_to = speech.reply_to and Reply(path=speech.reply_to.path)
            data = SPEECH.dump_json(replace(speech, image=None, reply_to=reply_to)).decode()
            await speeches.save(connection, campaign_id, speech.message_id, speech.author, data)
        if outcome.entry and not speech.deleted:
            path = f"{interaction.guild_id}/{interaction.channel_id}/{speech.message_id}"
            self._runner.link(campaign_id, outcome.entry, path)
        return outcome

    async def _post(self, interaction: discord.Interaction, speech: Speech) -> Speech:
        speech = replace(speech, channel_id=interaction.channel_id)
        image = await uploads.fetch(self._client, speech.image) if speech.image else None
        allowed = interaction.app_permissions.manage_webhooks
        if allowed and not _BARRED_NAME.search(speech.droid):
            if message := await self._through_webhook(interaction, speech, image):
                return replace(speech, message_id=message.id)
            self._by_channel.pop(origin_of(interaction).base_channel_id, None)  # it may be gone
        speech = replace(speech, through_webhook=False)

        def send() -> Awaitable[discord.Message]:
            body = new_body(speech, image, can_embed=origin_of(interaction).can_embed)
            return self._channel(interaction).send(**body, nonce=interaction.id)

        try:
            message = await send()
        except faults.UNDELIVERED as error:
            if not may_have_succeeded(error):
                raise
            message = await send()
        return replace(speech, message_id=message.id)

    async def _through_webhook(
        self, interaction: discord.Interaction, speech: Speech, image: File | None
    ) -> discord.Message | None:
        """None if it wasn't posted, and may be under the bot's own name."""
        try:
            webhook = await self._webhook(interaction)
        except (Refusal, *faults.UNDELIVERED):
            return None
        body = new_body(speech, image, can_embed=origin_of(interaction).can_embed)

        def is_it(message: discord.Message) -> bool:
            # Without the message content intent, Discord may blank the text.
            same_speaker = (message.webhook_id, message.author.name) == (webhook.id, speech.droid)
            return same_speaker and message.content in ("", body["content"])

        try:
            return await webhook.send(
                **body,
                username=speech.droid,
                avatar_url=speech.portrait or MISSING,
                thread=_thread(interaction),
                wait=True,
            )
        except faults.UNDELIVERED as error:
            if faults.code_of(error) in faults.FILTERED:
                raise  # posting it as the bot would get round the server's own rules
            if may_have_succeeded(error):
                return await find_sent(self._channel(interaction), interaction.id, is_it)
            return None

    async def _revise(self, interaction: discord.Interaction, speech: Speech) -> Speech:
        assert speech.message_id
        if speech.through_webhook:
            webhook, thread = await self._webhook(interaction), _thread(interaction)
            if speech.deleted:
                await webhook.delete_message(speech.message_id, thread=thread)
                return speech
            fetch = partial(webhook.fetch_message, speech.message_id, thread=thread)
            body = await _edit_of(interaction, speech, fetch)
            await webhook.edit_message(speech.message_id, **body, thread=thread)
            return speech
        message = self._channel(interaction).get_partial_message(speech.message_id)
        if speech.deleted:
            await message.delete()
        else:
            await message.edit(**await _edit_of(interaction, speech, message.fetch))
        return speech

    async def _webhook(self, interaction: discord.Interaction) -> discord.Webhook:
        """Ours in the parent channel. Its token is never stored."""
        base_channel_id = origin_of(interaction).base_channel_id
        if base_channel_id not in self._by_channel:
            home = self._client.get_channel(base_channel_id)
            if not isinstance(
                home, discord.TextChannel | discord.ForumChannel | discord.VoiceChannel
            ):
                raise Refusal("I can't see this channel's webhooks.")
            ours = (it for it in await home.webhooks() if it.token and it.user == self._client.user)
            self._by_channel[base_channel_id] = next(ours, None) or await home.create_webhook(
                name=NAME
            )
        return self._by_channel[base_channel_id]

    def _channel(self, interaction: discord.Interaction) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(origin_of(interaction).channel_id)


async def _edit_of(
    interaction: discord.Interaction,
    speech: Speech,
    fetch: Callable[[], Awaitable[discord.Message]],
) -> Message:
    """The post is fetched only where its flags matter, as that may take another permission."""
    can_embed = origin_of(interaction).can_embed
    suppressed = (is_long(speech) or not can_embed) and (await fetch()).flags.suppress_embeds
    return edited_body(speech, can_embed=can_embed, suppressed=suppressed)


def _why(error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)
    if faults.code_of(error) in faults.FILTERED:
        return "AutoMod blocked that post."
    if may_have_succeeded(error):
        return "Discord didn't confirm that, so look at the channel before you try again."
    return f"Discord refused it ({faults.describe(error)})."


def _thread(interaction: discord.Interaction) -> discord.abc.Snowflake:
    return interaction.channel if isinstance(interaction.channel, discord.Thread) else MISSING
