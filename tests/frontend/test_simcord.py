"""A second opinion, from a Discord that someone else wrote."""

import simcord

from bot.engine.runner import Runner
from bot.frontend.client import BotConfig, Droidbay
from bot.game.registry import build_registry
from bot.simulator.host import LoadedDice
from db.database import open_database
from tests.buttons import LABELS


def text_of(result):
    [embed] = result.response.embeds
    return f"{embed.title}\n{embed.description}"


async def test_a_journey_of_commands_buttons_and_a_form(tmp_path):
    config, dice = BotConfig(database=tmp_path / "game.db", guild_wait=0.001), LoadedDice()
    async with open_database(config.database, config.clock()) as database:
        bot = Droidbay(
            Runner(database, build_registry(), config.clock, dice, board_delay=0), config
        )
        bot.scheduler.start = lambda **_: None  # simcord would wait for its task to end
        async with simcord.run(bot, shard_count=1, settle_timeout=60) as discord:
            guild = discord.create_guild(owner=(owner := discord.create_user("gm")))
            channel = guild.create_text_channel("general")
            gm, pilot = guild.add_member(owner), guild.add_member(discord.create_user("pilot"))

            assert "campaign is ready" in text_of(await gm.slash(channel, "gm setup"))
            await pilot.slash(channel, "droid add", model="r2", name="Box")
            await pilot.slash(channel, "me", skill="droid programming", code="3D")
            offered = await pilot.autocomplete(channel, "status", "droid", "bo")
            assert [choice["name"][:3] for choice in offered] == ["Box"]

            quote = await pilot.slash(channel, "buy", item="sensors", dice=2)
            assert quote.ephemeral
            dice.faces.extend([2, 2, 3, 1, 6, 4])
            bought = await pilot.click(quote.response, label=f"{LABELS['install']} · 226 credits")
            assert not bought.ephemeral
            assert "learned sensors: 2D → 3D" in text_of(bought)
            assert "1 of the 2 datacards" in text_of(bought)

            assert (await pilot.slash(channel, "hit", droid="Box", amount="1")).ephemeral
            form = await pilot.slash(channel, "say")
            await pilot.submit_modal(form, {"text": "Bleep @everyone"})
            spoken = channel.last_message
            assert (spoken.author.name, spoken.mention_everyone) == ("Box", False)

            [board] = channel.pinned_messages()
            assert "Box" in board.embeds[0].description
