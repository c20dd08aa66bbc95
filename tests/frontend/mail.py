"""Putting posts in a campaign's outbox, and reading what reached the stand-in."""

from bot.model.cards import public
from db import outbox

SEND = ("POST", "/channels/*/messages")
EDIT = ("PATCH", "/channels/*/messages/*")


async def queue(play, *titles, campaign=0, wait=True):
    bot, campaign_id = play.host.bot, (await play.worlds())[campaign].campaign.id
    await play.standin.gateway.flush()
    async with bot.runner.system_context(campaign_id) as ctx:
        for title in titles:
            ctx.post(public(title))
    bot.outbox_worker.dispatch(campaign_id)
    if wait:
        await play.host.idle()


async def waiting(play):
    async with play.database.session() as connection:
        return sum(count for _, _, count, _ in await outbox.waiting(connection))


def titled(channel, start):
    return [
        message
        for message in channel.messages.values()
        if message.embeds and start in message.embeds[0].get("title", message.content)
    ]


def news(channel):
    return [message.embeds[0]["title"] for message in titled(channel, "News")]


def boards(channel):
    return titled(channel, "Droid board")


def warnings(play):
    """Each time that anyone was told of held posts, in a channel or in private."""
    channels = play.standin.world.channels.values()
    return [message for channel in channels for message in titled(channel, "Posts are held up")]


def refusals(play):
    return [request for request in play.standin.requests if request.status in (401, 403)]
