"""/droid."""

import discord
from discord import app_commands
from discord.app_commands import Range, Transform

from bot.frontend.client import Droidbay
from bot.game import couriers, suggestions
from bot.game.droids import acquiring, charging, ownership, persona, screens, switching, using
from bot.game.transfer import droid_import, sheet_export
from cogs.common import Cog, Interaction, Suggested, as_upload, describe
from cogs.options import Degree, DroidName, Layout, ModelName, Name, Phrase, Player, Price, Prose

PartName = Transform[str, Suggested(suggestions.usable)]
Setting = Transform[str, Suggested(suggestions.settings)]
Vehicle = Transform[str, Suggested(suggestions.vessels)]
DroidOrCraft = Transform[str, Suggested(suggestions.droids_or_craft)]


class Droids(Cog):
    group = app_commands.Group(name="droid", description="Get, run and hand on droids")

    @group.command()
    @describe(
        name="What it is called", owner="For the GM: whom to give it to, free", used="Buy it used"
    )
    async def add(
        self,
        interaction: Interaction,
        model: ModelName = "",
        name: Name = "",
        owner: Player | None = None,
        used: bool = False,
    ) -> None:
        """Get a droid. Your first one is free"""
        action = acquiring.add_droid if model else acquiring.choose_model
        await self.handle(interaction, action(model=model, name=name, owner=owner, used=used))

    @group.command()
    @describe()
    async def sheet(self, interaction: Interaction, droid: DroidName = "") -> None:
        """Show a droid's sheet"""
        await self.handle(interaction, screens.show_sheet(droid=droid))

    @group.command()
    @describe()
    async def on(self, interaction: Interaction, droid: DroidName = "") -> None:
        """Switch a droid on by hand"""
        await self.handle(interaction, switching.switch_on_droid(droid=droid))

    @group.command()
    @describe()
    async def off(self, interaction: Interaction, droid: DroidName = "") -> None:
        """Switch a droid off by hand"""
        await self.handle(interaction, switching.switch_off_droid(droid=droid))

    @group.command()
    @describe()
    async def supervise(self, interaction: Interaction, droid: DroidName = "") -> None:
        """Work beside a droid, so that it helps your rolls"""
        await self.handle(interaction, switching.supervise(droid=droid))

    @group.command()
    @describe(text="What it is to do")
    async def task(self, interaction: Interaction, text: Phrase, droid: DroidName = "") -> None:
        """Give a droid a task to do by itself"""
        await self.handle(interaction, switching.set_task(text=text, droid=droid))

    @group.command()
    @describe(
        name="A new name",
        portrait="The https address of an image",
        random_trait="Roll a trait from the book's list",
        designation="Its serial, such as R2-K7",
        nickname="What people call it",
        traits="Its quirks",
        previous_owners="Who had it before",
        notes="Notes that only you and the GM see",
        image="A portrait to upload",
    )
    async def edit(
        self,
        interaction: Interaction,
        droid: DroidName = "",
        name: Name = "",
        portrait: Range[str, None, 500] = "",
        random_trait: bool = False,
        designation: Phrase | None = None,
        nickname: Phrase | None = None,
        traits: Phrase | None = None,
        previous_owners: Phrase | None = None,
        notes: Prose | None = None,
        image: discord.Attachment | None = None,
    ) -> None:
        """Change a droid's name, portrait or personality. Type - to clear a field"""
        call = persona.edit_droid(
            droid=droid,
            name=name,
            portrait=portrait,
            random_trait=random_trait,
            designation=designation,
            nickname=nickname,
            traits=traits,
            previous_owners=previous_owners,
            notes=notes,
            image=as_upload(image),
        )
        await self.handle(interaction, call)

    @group.command()
    @describe(store="A destination to store", erase="One to erase")
    async def jumps(
        self, interaction: Interaction, droid: DroidName = "", store: Name = "", erase: Name = ""
    ) -> None:
        """Show or change a droid's stored hyperspace jumps"""
        await self.handle(interaction, persona.edit_jumps(droid=droid, store=store, erase=erase))

    @group.command()
    @describe(
        part="Which part; leave it out to choose",
        setting="Such as 2D, kill, wired, a range, or a winch's load in kg",
        myself="Your character makes the roll, and not the droid",
        cp="The most CP to spend, if the roll would miss",
    )
    async def use(
        self,
        interaction: Interaction,
        part: PartName = "",
        droid: DroidName = "",
        setting: Setting = "",
        myself: bool = False,
        cp: Range[int, 0, 1000] = 0,
    ) -> None:
        """Use one of a droid's tools, such as a winch or a welder"""
        call = using.use_part(part=part, droid=droid, setting=setting, myself=myself, cp=cp)
        await self.handle(interaction, call)

    @group.command()
    @describe(vehicle="What to recharge", refill="Refill it at an energy reservoir instead")
    async def charge(
        self,
        interaction: Interaction,
        vehicle: Vehicle = "",
        droid: DroidName = "",
        refill: bool = False,
    ) -> None:
        """Have a power droid recharge a vehicle"""
        call = charging.charge_vehicle(vehicle=vehicle, droid=droid, refill=refill)
        await self.handle(interaction, call)

    @group.command()
    @describe()
    async def message(self, interaction: Interaction, droid: DroidName = "") -> None:
        """Record a message on a message droid, or give the passcode for one"""
        await self.handle(interaction, couriers.show_messages(droid=droid))

    @group.command()
    @describe(to="The borrower; leave it out to end a loan")
    async def lend(
        self, interaction: Interaction, to: Player | None = None, droid: DroidName = ""
    ) -> None:
        """Let another player play a droid that you still own"""
        await self.handle(interaction, ownership.lend_droid(to=to, droid=droid))

    @group.command()
    @describe(
        to="Its new owner",
        droid="Which droid, or craft",
        price="Makes it a sale, which they must accept",
    )
    async def give(
        self, interaction: Interaction, to: Player, droid: DroidOrCraft = "", price: Price = 0
    ) -> None:
        """Give or sell a droid or a craft"""
        await self.handle(interaction, ownership.offer_droid(to=to, droid=droid, price=price))

    @group.command()
    @describe(back="Bring it back instead")
    async def retire(
        self, interaction: Interaction, droid: DroidName = "", back: bool = False
    ) -> None:
        """Put a droid out of service. You can bring it back later"""
        await self.handle(interaction, ownership.retire_droid(droid=droid, back=back))

    @group.command(name="import")
    @describe(
        file="A stat block, a Foundry actor or a droid file; leave it out to paste",
        name="What it is called",
        owner="For the GM: whose it is",
    )
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        name: Name = "",
        degree: Degree | None = None,
        owner: Player | None = None,
    ) -> None:
        """Bring in a droid that you already have, after a preview"""
        await self.handle_file(
            interaction,
            file,
            lambda text: droid_import.read_droid(text=text, name=name, degree=degree, owner=owner),
        )

    @group.command()
    @app_commands.rename(layout="format")
    @describe(layout="Only this one of the two files", secrets="For the GM: include what is hidden")
    async def export(
        self,
        interaction: Interaction,
        droid: DroidName = "",
        layout: Layout | None = None,
        secrets: bool = False,
    ) -> None:
        """Get a droid as a stat block, and as a file that can be imported"""
        call = sheet_export.export_droid(droid=droid, layout=layout, secrets=secrets)
        await self.handle(interaction, call)


async def setup(bot: Droidbay) -> None:
    await bot.add_cog(Droids(bot))
