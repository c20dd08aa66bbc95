"""The GM's commands in play: /hit, /time and /npc."""

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.frontend.client import Droidbay
from bot.game import suggestions
from bot.game.clock import timekeeping
from bot.game.droids import harm
from bot.game.gm import npcs
from bot.rules.sheet import Harm
from cogs.common import (
    Cog,
    DroidName,
    Interaction,
    ModelName,
    Name,
    OneOf,
    Phrase,
    Suggested,
    describe,
)

Amount = Transform[str, Suggested(suggestions.weapons)]
HiddenDroid = Transform[str, Suggested(suggestions.hidden_droids)]
Kind = Transform[Harm, OneOf((Harm.HULL, Harm.ION))]


class Referee(Cog):
    time = app_commands.Group(name="time", description="GM: the campaign's clock")
    npc = app_commands.Group(name="npc", description="GM: droids that the players don't know of")

    @app_commands.command()
    @describe(
        amount="Points, a damage code such as 5D, or a weapon",
        kind="hull by default",
        physical="Resist with physical armor, not energy",
    )
    async def hit(
        self,
        interaction: Interaction,
        droid: DroidName,
        amount: Amount,
        kind: Kind | None = None,
        physical: bool = False,
    ) -> None:
        """GM: damage a droid"""
        await self.handle(
            interaction, harm.hit(droid=droid, amount=amount, kind=kind, physical=physical)
        )

    @time.command()
    async def pause(self, interaction: Interaction) -> None:
        """Stop every timer"""
        await self.handle(interaction, timekeeping.pause_clock())

    @time.command()
    async def resume(self, interaction: Interaction) -> None:
        """Start the timers again"""
        await self.handle(interaction, timekeeping.resume_clock())

    @time.command()
    @describe(by="How long, such as 3d or 4h30m")
    async def skip(self, interaction: Interaction, by: Phrase) -> None:
        """Jump ahead, after a preview"""
        await self.handle(interaction, timekeeping.preview_skip(by=by))

    @time.command()
    @describe()
    async def hold(self, interaction: Interaction, droid: DroidName) -> None:
        """Stop one droid's timers"""
        await self.handle(interaction, timekeeping.hold_droid(droid=droid))

    @time.command()
    @describe()
    async def release(self, interaction: Interaction, droid: DroidName) -> None:
        """Start one droid's timers again"""
        await self.handle(interaction, timekeeping.release_droid(droid=droid))

    @npc.command()
    @describe(
        name="What it is called; a batch is numbered",
        count="How many",
        timers="Let their timers run",
    )
    async def add(
        self,
        interaction: Interaction,
        model: ModelName,
        name: Name,
        count: Range[int, 1, npcs.MAX_BATCH] = 1,
        timers: bool = False,
    ) -> None:
        """Make hidden droids"""
        await self.handle(
            interaction, npcs.add_npcs(model=model, name=name, number=count, timers=timers)
        )

    @npc.command()
    @describe(name="The name that the players learn, if it differs")
    async def reveal(self, interaction: Interaction, droid: HiddenDroid, name: Name = "") -> None:
        """Show a hidden droid to the players"""
        await self.handle(interaction, npcs.reveal_npc(droid=droid, name=name))

    @npc.command()
    @describe()
    async def hide(self, interaction: Interaction, droid: DroidName) -> None:
        """Hide one of your droids again"""
        await self.handle(interaction, npcs.hide_npc(droid=droid))

    @npc.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """List your droids, hidden or not"""
        await self.handle(interaction, npcs.list_npcs())

    @npc.command()
    @describe(name="Only those with this in their name")
    async def clear(self, interaction: Interaction, name: Name = "") -> None:
        """Delete your hidden droids, and retire those revealed"""
        await self.handle(interaction, npcs.clear_npcs(name=name))


async def setup(bot: Droidbay) -> None:
    await bot.add_cog(Referee(bot))
