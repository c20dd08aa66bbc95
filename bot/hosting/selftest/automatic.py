"""The checks that the bot can make by itself."""

from dataclasses import replace
from functools import partial

import discord

from bot.frontend import permissions, render, uploads
from bot.hosting.selftest.trial import REPORT_IT, Check, Failed, Trial
from bot.model.cards import Card, File, Upload, public
from bot.portraits.drawing import draw
from bot.portraits.faces import Body, Face
from bot.rules.wording import listed

FACE = Face(body=Body.ASTROMECH, seed="self-test")
NAME = "Droidbay self-test"
EMOJI = "selftest"


def notice(text: str) -> Card:
    return public(NAME, text, "I'll delete this when the test ends.")


async def check_permissions(trial: Trial) -> None:
    held = trial.channel.permissions_for(trial.channel.guild.me)
    if missing := [name for flag, name in permissions.NEEDED.items() if not getattr(held, flag)]:
        raise Failed(f"Give the bot's role {listed(missing)} in this channel.")


async def check_commands(trial: Trial) -> None:
    trial.command_ids = await trial.client.register_commands()


async def check_posting(trial: Trial) -> None:
    """Post twice with one nonce, which the outbox relies on to make a retry safe."""
    card = notice("This checks that I can post.")
    nonce = discord.utils.time_snowflake(discord.utils.utcnow())
    first = await trial.post(card, nonce=nonce)
    second = await trial.post(card, nonce=nonce)
    if first.id != second.id:
        raise Failed(f"A post that was sent twice appeared twice. {REPORT_IT}")


async def check_editing(trial: Trial) -> None:
    message = await trial.post(notice("This checks that I can edit."))
    [page] = render.messages(notice("This has been edited."))
    await message.edit(**render.as_edit(page))
    [embed] = (await trial.channel.fetch_message(message.id)).embeds
    if embed.description != page["embed"].description:
        raise Failed(f"The edit didn't show. {REPORT_IT}")


async def check_pinning(trial: Trial) -> None:
    await (await trial.post(notice("This checks that I can pin the droid board."))).pin()


async def check_attachments(trial: Trial) -> None:
    """Post a portrait and a file, and download the file again as an uploaded portrait would be."""
    sent = File(name="self-test.png", data=draw(FACE))
    card = replace(notice("This checks that I can attach pictures."), faces=(FACE,), files=(sent,))
    message = await trial.post(card)
    files = [file for file in message.attachments if file.filename == sent.name]
    if not (files and message.embeds[0].thumbnail.url):
        raise Failed(f"Discord dropped the picture. {REPORT_IT}")
    await uploads.fetch(
        trial.client, Upload(address=files[0].url, name=sent.name, size=files[0].size)
    )


async def check_webhooks(trial: Trial) -> None:
    await trial.channel.webhooks()
    trial.webhook = webhook = await trial.channel.create_webhook(name=NAME)
    trial.remove_later(partial(webhook.delete, prefer_auth=False))
    message = await speak(trial, "Unit #7", "This checks that a droid can post under its own name.")
    await message.edit(content="This checks that its post can be edited.")
    if message.author.name != "Unit #7":
        raise Failed(f"The post went out under another name. {REPORT_IT}")


async def check_avatars(trial: Trial) -> None:
    for left_over in await trial.client.fetch_application_emojis():
        if left_over.name == EMOJI:
            await left_over.delete()
    emoji = await trial.client.create_application_emoji(name=EMOJI, image=draw(FACE))
    trial.remove_later(emoji.delete)
    await speak(trial, "Drawn avatar", "This post's avatar should be a robot.", avatar=emoji.url)


async def check_thread(trial: Trial) -> None:
    thread = open_thread(trial)
    if thread is None:
        raise Failed("This channel has no open thread. Start one, and run the self-test again.")
    await trial.post(notice("This checks that I can post in a thread."), thread)
    if trial.webhook:
        await speak(trial, "Unit #7", "This checks that a droid can too.", thread=thread)


def open_thread(trial: Trial) -> discord.Thread | None:
    """Return a public thread of the channel. The bot makes none, since it couldn't delete one."""
    usable = (
        thread for thread in trial.channel.threads if not (thread.is_private() or thread.locked)
    )
    return next(usable, None)


async def speak(
    trial: Trial, name: str, text: str, avatar: str = "", thread: discord.Thread | None = None
) -> discord.WebhookMessage:
    if trial.webhook is None:
        raise Failed("This needs a webhook. Fix the webhook check first.")
    message = await trial.webhook.send(
        text,
        username=name,
        avatar_url=avatar or discord.utils.MISSING,
        thread=thread or discord.utils.MISSING,
        wait=True,
    )
    trial.remove_later(message.delete)
    return message


POSTING = Check("Posting a card, once only", check_posting, "Send Messages and Embed Links")
THREADS = Check("Posting in a thread", check_thread, "Send Messages in Threads")
BEFORE_POSTING = (
    Check("Permissions", check_permissions),
    Check("Registering the commands", check_commands),
)
AFTER_POSTING = (
    Check("Editing a card", check_editing, "Read Message History"),
    Check("Pinning a card", check_pinning, "Pin Messages"),
    Check("Attachments", check_attachments, "Attach Files"),
    Check("Posting through a webhook", check_webhooks, "Manage Webhooks"),
    Check("Uploading a drawn avatar", check_avatars),
)
