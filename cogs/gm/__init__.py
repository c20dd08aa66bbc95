"""/gm. Discord shows it to all, as many GMs don't manage their server. The game checks rights."""

from discord import app_commands

from bot.frontend.client import Droidbay
from cogs.gm import campaign, droids, general, table


async def setup(bot: Droidbay) -> None:
    group = app_commands.Group(name="gm", description="Run the campaign")
    for command in (
        *general.General(bot).get_app_commands(),
        *droids.Droids(bot).get_app_commands(),
    ):
        group.add_command(command)
    for cog in (table.HouseRules(bot), campaign.Campaign(bot)):
        group.add_command(*cog.get_app_commands())
    bot.tree.add_command(group)
