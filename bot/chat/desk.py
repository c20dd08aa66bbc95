"""The one boundary that every command, button and form goes through."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import faults
from bot.chat.courier import Courier
from bot.chat.origins import origin_of
from bot.chat.replies import defer, follow_up, reply
from bot.chat.throttle import Throttle
from bot.chat.voice import Voice
from bot.game.engine.calls import Call
from bot.game.engine.cards import Card, File, refusal
from bot.game.engine.origin import Origin
from bot.game.engine.text import bold, each_text, tidy
from bot.game.notify import notify
from bot.game.runner import Outcome, Runner
from bot.game.suggestions import Source, complete
from bot.rules.refusal import Refusal
from db.errors import StorageError

log = logging.getLogger(__name__)

PATIENCE = 2.0  # seconds before deferring, of Discord's three
SHORT_TEXT = 1500

Work = Callable[[Origin], Awaitable[Outcome]]


class Desk:
    def __init__(self, runner: Runner, courier: Courier, voice: Voice, throttle: Throttle) -> None:
        self.runner = runner
        self.closing = False
        self.busy: set[asyncio.Task[object]] = set()
        self._courier = courier
        self._voice = voice
        self._throttle = throttle

    async def play(self, interaction: discord.Interaction, call: Call, keep: str = "") -> None:
        """Run a call that a member typed. `keep` is writing of theirs that mustn't be lost."""
        await self.serve(interaction, lambda origin: self.run(origin, call), keep)

    async def press(self, interaction: discord.Interaction, call: Call) -> None:
        """Run a call that we made, whose text has marks in it."""
        await self.serve(interaction, lambda origin: self.runner.run(origin, call))

    async def run(self, origin: Origin, call: Call) -> Outcome:
        return await self.runner.run(
            origin, replace(call, arguments=each_text(call.arguments, tidy))
        )

    async def serve(self, interaction: discord.Interaction, work: Work, keep: str = "") -> None:
        task = asyncio.current_task()
        assert task
        self.busy.add(task)
        try:
            outcome = await self._in_time(interaction, self._outcome(interaction, work))
            await self._answer(interaction, outcome, keep)
            if outcome.more_to_do and outcome.campaign_id:
                await self.runner.catch_up(outcome.campaign_id)
                self._courier.dispatch(outcome.campaign_id)
        except Exception as error:
            await self.fail(interaction, error)
        finally:
            self.busy.discard(task)

    async def fail(self, interaction: discord.Interaction, error: BaseException) -> None:
        """For an error outside the game, after which it isn't known whether anything was saved."""
        if isinstance(error, Refusal):
            card = refusal(str(error))
        else:
            error_id = faults.report(error, "answering")
            card = refusal(
                f"Something went wrong (error {error_id}). /log shows whether it was saved."
            )
        with suppress(*faults.UNDELIVERED):
            await (follow_up if interaction.response.is_done() else reply)(interaction, card)

    async def suggest(
        self,
        interaction: discord.Interaction,
        source: Source,
        options: Mapping[str, str],
        typed: str,
    ) -> list[tuple[str, str]]:
        try:
            async with (
                self._throttle.turn(interaction.user.id),
                self.runner.looking(origin_of(interaction)) as scene,
            ):
                return await complete(scene, source, options, tidy(typed))
        except Refusal:
            return []
        except Exception as error:  # discord.py has no hook for these
            faults.report(error, "suggesting")
            return []

    async def _in_time(self, interaction: discord.Interaction, work: Awaitable[Outcome]) -> Outcome:
        """Defer only when the three seconds are at risk: it costs a round trip."""
        task = asyncio.ensure_future(work)
        await asyncio.wait([task], timeout=PATIENCE)
        if not task.done():
            await defer(interaction)
        return await task

    async def _outcome(self, interaction: discord.Interaction, work: Work) -> Outcome:
        try:
            if self.closing:
                raise Refusal("I am restarting, so nothing changed. Try again in a minute.")
            self._throttle.count(interaction.user.id)
            async with self._throttle.turn(interaction.user.id):
                return await work(origin_of(interaction))
        except Refusal as refused:
            reason = str(refused)
        except StorageError as error:
            error_id = faults.report(error, "saving")
            reason = (
                "I can't use my database, so nothing changed. Tell the bot's host: "
                f"error {error_id}."
            )
        except Exception as error:
            error_id = faults.report(error, "playing")
            reason = (
                f"Something went wrong, and nothing changed. Tell the bot's host: error {error_id}."
            )
        return Outcome(refusal(reason), refused=True)

    async def _answer(self, interaction: discord.Interaction, outcome: Outcome, keep: str) -> None:
        if outcome.card.speech:
            keep, outcome = outcome.card.speech.typed, await self._voice.speak(interaction, outcome)
        card, campaign_id = outcome.card, outcome.campaign_id
        if outcome.refused and len(keep) > SHORT_TEXT:
            file = File(name="your-text.txt", data=keep.encode())
            card = replace(card, lines=(*card.lines, "Your text is attached."), files=[file])
        elif outcome.refused and keep:
            card = replace(card, lines=(*card.lines, bold("Your text"), tidy(keep)))
        unseen, answered = list(outcome.notices), False
        try:
            message_id, answered = await reply(interaction, card), True
            if message_id and campaign_id and outcome.entry:
                path = f"{interaction.guild_id}/{interaction.channel_id}/{message_id}"
                self.runner.link(campaign_id, outcome.entry, path)
            while unseen:
                await follow_up(interaction, unseen[0])
                del unseen[0]
        except faults.UNDELIVERED as error:
            log.warning("A reply wasn't delivered: %s", faults.describe(error))
            await self._keep_for_later(interaction, outcome, unseen, answered=answered)

    async def _keep_for_later(
        self,
        interaction: discord.Interaction,
        outcome: Outcome,
        notices: list[Card],
        *,
        answered: bool,
    ) -> None:
        """A public result goes by the outbox, and notices wait for the member's next command."""
        if outcome.campaign_id is None:
            return
        with suppress(Refusal):  # the command deleted the campaign
            async with self.runner.tending(outcome.campaign_id) as scene:
                if outcome.card.public and outcome.entry and not answered:
                    scene.post(outcome.card, interaction.channel_id, outcome.entry)
                if reader := scene.character_of(interaction.user.id):
                    for notice in notices:
                        notify(scene, reader, notice.text)
        self._courier.dispatch(outcome.campaign_id)
