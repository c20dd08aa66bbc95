"""The history, undoing it, and a member's own data."""

from discord import app_commands
from discord.app_commands import Transform

from bot.frontend.client import Droidbay
from bot.game import suggestions
from bot.game.history import browsing, undoing
from bot.game.transfer import privacy
from cogs.common import Cog, Interaction, OneOf, Suggested, describe
from cogs.options import DroidName, Phrase, PlayerName

Entry = Transform[str, Suggested(suggestions.entries)]
Show = Transform[browsing.LogFilter, OneOf(browsing.LogFilter)]


class History(Cog):
    group = app_commands.Group(name="privacy", description="Your data")

    @app_commands.command()
    @describe(
        droid="Only this droid's",
        show="Only this kind of entry. Choose credits for your account",
        player="Only this player's",
        search="Only those with these words",
    )
    async def log(
        self,
        interaction: Interaction,
        droid: DroidName = "",
        show: Show | None = None,
        player: PlayerName = "",
        search: Phrase = "",
    ) -> None:
        """Read the campaign's history"""
        call = browsing.show_log(droid=droid, show=show, player=player, search=search)
        await self.handle(interaction, call)

    @app_commands.command()
    @describe(entry="Which entry; your latest by default")
    async def undo(self, interaction: Interaction, entry: Entry = "") -> None:
        """Take something back, after a preview"""
        await self.handle(interaction, undoing.preview_undo(entry=entry))

    @group.command()
    async def export(self, interaction: Interaction) -> None:
        """Get a copy of your data in this campaign"""
        await self.handle(interaction, privacy.export_mine())

    @group.command()
    @describe(player="For the GM: a member who has asked for it")
    async def forget(self, interaction: Interaction, player: PlayerName = "") -> None:
        """Have your data removed from this campaign"""
        await self.handle(interaction, privacy.forget(player=player))


async def setup(bot: Droidbay) -> None:
    await bot.add_cog(History(bot))
