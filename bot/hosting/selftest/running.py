"""Connecting for the self-test, running its checks in order, and clearing up."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.frontend.client import BotConfig, open_bot
from bot.frontend.permissions import invite_link
from bot.hosting.selftest import automatic, guided
from bot.hosting.selftest.report import Report, Verdict
from bot.hosting.selftest.trial import Check, Trial, TrialClient
from bot.hosting.serving import talking_to_discord
from bot.hosting.settings import HostError, Settings
from db import files
from db.errors import InUse

CLEARING_UP = Check("Removing what the test posted", Trial.clear_up)


async def run_selftest(
    settings: Settings, channel_id: int, patience: float, report: Report, say: Callable[[str], None]
) -> None:
    """Run the checks in that channel. With a `patience` of 0, skip those that need a person."""
    with ExitStack() as stack:
        try:
            # Two clients with one token would both answer every button.
            stack.enter_context(files.hold(settings.database))
        except InUse:
            raise HostError(
                "The bot is already running. Stop it, and then run this again."
            ) from None
        async with _connected(settings.token, report) as client:
            trial = Trial(client, _find_channel(client, channel_id), report, patience)
            try:
                await _run_checks(trial, say)
            finally:
                await trial.run(CLEARING_UP)


async def _run_checks(trial: Trial, say: Callable[[str], None]) -> None:
    for check in automatic.BEFORE_POSTING:
        await trial.run(check)
    if not await trial.run(automatic.POSTING):
        say("The other checks need to post, so fix that first.")
        return
    for check in automatic.AFTER_POSTING:
        await trial.run(check)
    _note_two_factor(trial)
    needs_thread = trial.patience and not automatic.open_thread(trial)
    if not needs_thread:
        await trial.run(automatic.THREADS)
    if not trial.patience:
        return
    say("\nNow open the channel on your phone, and follow the cards there.")
    if await trial.run(guided.BUTTON):
        for check in (*([guided.THREADS] if needs_thread else []), *guided.AFTER_THE_BUTTON):
            if not trial.is_unattended:
                await trial.run(check)
    if trial.is_unattended:
        say("I skipped the remaining checks that need you.")


def _note_two_factor(trial: Trial) -> None:
    if trial.channel.guild.mfa_level is discord.MFALevel.require_2fa:
        outcome = "worked" if trial.webhook else "didn't work, which may be why"
        advice = f"This server requires it for moderation, and webhooks {outcome}."
        trial.report.add(Verdict.NOTE, "Two-factor authentication", advice)


@asynccontextmanager
async def _connected(token: str, report: Report) -> AsyncIterator[TrialClient]:
    """Yield a connected client. Its database is an empty one, so it can touch no campaign."""
    with TemporaryDirectory(prefix="droidbay-") as folder, talking_to_discord():
        async with open_bot(BotConfig(database=Path(folder, "empty.db")), TrialClient) as client:
            assert client.http.http_trace
            report.listen_to(client.http.http_trace)
            await client.login(token)
            connection = asyncio.create_task(client.connect(reconnect=False))
            ready = asyncio.create_task(client.wait_until_ready())
            try:
                await asyncio.wait((connection, ready), return_when=asyncio.FIRST_COMPLETED)
                if connection.done():
                    connection.result()
                report.add(Verdict.PASSED, "Connecting")
                yield client
            finally:
                ready.cancel()
                connection.cancel()
                with suppress(asyncio.CancelledError):
                    await connection


def _find_channel(client: TrialClient, channel_id: int) -> discord.TextChannel:
    channel = client.get_channel(channel_id)
    if channel is None:
        raise HostError(
            "The bot is in no server that has a channel with that id. Copy the channel's id "
            f"again, or invite the bot: {invite_link(client.application_id or 0)}"
        )
    if not isinstance(channel, discord.TextChannel):
        raise HostError("That isn't an ordinary text channel. Give the id of one that is.")
    return channel
