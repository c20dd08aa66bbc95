"""/workshop."""

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.frontend.client import Droidbay
from bot.game import suggestions
from bot.game.workshop import (
    bolts,
    building,
    drafting,
    improving,
    life_preservation,
    removing_parts,
    wiping,
)
from bot.rules.sheet import Attribute
from bot.rules.shop import build
from cogs.common import Cog, Interaction, OneOf, Suggested, describe
from cogs.options import (
    Degree,
    Dice,
    DroidName,
    ModelName,
    Move,
    Name,
    Phrase,
    Pips,
    Ware,
    WareOption,
    Worker,
)

Mode = Transform[build.Mode, OneOf(build.Mode)]
BoltWork = Transform[bolts.BoltWork, OneOf(bolts.BoltWork)]
DraftEntry = Transform[str, Suggested(suggestions.draft_entries)]
OwnSkill = Transform[str, Suggested(suggestions.droid_skills)]
PartName = Transform[str, Suggested(suggestions.parts)]


class Workshop(Cog):
    group = app_commands.Group(name="workshop", description="Build, improve and tamper with droids")

    @group.command()
    @describe(
        name="What it is called",
        mode="credits or scratch; or a player character: 25D, stock or budget",
        model="The stock model that a player character starts from",
        size="In metres; 1 by default",
        add="A skill, a drive or any part to put on the draft",
        remove="Something to take off the draft",
        owns_itself="Whether a player character is its own owner",
        **dict.fromkeys(Attribute, "A die code, such as 2D+1; 1D by default"),
    )
    async def build(
        self,
        interaction: Interaction,
        name: Name = "",
        mode: Mode | None = None,
        degree: Degree | None = None,
        model: ModelName = "",
        dexterity: Phrase = "",
        knowledge: Phrase = "",
        mechanical: Phrase = "",
        perception: Phrase = "",
        strength: Phrase = "",
        technical: Phrase = "",
        size: Range[float, 0.01, 1000.0] | None = None,
        add: Ware = "",
        dice: Dice | None = None,
        pips: Pips | None = None,
        move: Move | None = None,
        targets: Phrase = "",
        option: WareOption = "",
        remove: DraftEntry = "",
        by: Worker = "",
        owns_itself: bool | None = None,
    ) -> None:
        """Build a droid by menus, or change your draft by these options"""
        codes = (dexterity, knowledge, mechanical, perception, strength, technical)
        attributes = dict(zip(Attribute, codes, strict=True))
        call = drafting.build(
            name=name,
            mode=mode,
            degree=degree,
            model=model,
            attributes=attributes,
            size=size,
            add=add,
            dice=dice,
            pips=pips,
            move=move,
            targets=targets,
            option=option,
            remove=remove,
            by=by,
            owns_itself=owns_itself,
        )
        await self.handle(interaction, call)

    @group.command()
    @describe(name="What it is called")
    async def produce(self, interaction: Interaction, model: ModelName, name: Name) -> None:
        """Make a droid from raw materials, if your group can produce that model"""
        await self.handle(interaction, building.produce(model=model, name=name))

    @group.command()
    @describe(
        skill="A skill that stands a full die over its attribute",
        pips="How many pips; 1 by default",
        to="Or the code to reach, such as 5D+1",
    )
    async def improve(
        self,
        interaction: Interaction,
        skill: OwnSkill,
        pips: Pips = 1,
        to: Phrase = "",
        droid: DroidName = "",
    ) -> None:
        """Spend a droid's Character Points on a skill"""
        call = improving.improve(skill=skill, pips=pips, to=to, droid=droid)
        await self.handle(interaction, call)

    @group.command()
    @describe(skill="The skill to protect")
    async def hardwire(
        self, interaction: Interaction, skill: OwnSkill, droid: DroidName = "", by: Worker = ""
    ) -> None:
        """Protect a droid's skill from memory wipes"""
        await self.handle(interaction, improving.hardwire(skill=skill, droid=droid, by=by))

    @group.command()
    @describe()
    async def wipe(self, interaction: Interaction, droid: DroidName = "", by: Worker = "") -> None:
        """Wipe a droid's memory, after a preview of what it would lose"""
        await self.handle(interaction, wiping.wipe(droid=droid, by=by))

    @group.command()
    @describe(part="A part or a drive")
    async def remove(
        self, interaction: Interaction, part: PartName, droid: DroidName = "", by: Worker = ""
    ) -> None:
        """Take a part out of a droid"""
        await self.handle(interaction, removing_parts.remove_part(part=part, droid=droid, by=by))

    @group.command()
    @describe(action="remove it, pair your callers too, or re-pair it to yours alone")
    async def bolt(
        self, interaction: Interaction, action: BoltWork, droid: DroidName = "", by: Worker = ""
    ) -> None:
        """Remove or pair a restraining bolt"""
        await self.handle(interaction, bolts.work_bolt(what=action, droid=droid, by=by))

    @group.command()
    @describe()
    async def inspect(
        self, interaction: Interaction, droid: DroidName = "", by: Worker = ""
    ) -> None:
        """Find out, in private, whether a droid's life preservation is intact"""
        await self.handle(interaction, life_preservation.inspect(droid=droid, by=by))

    @group.command()
    @describe(rounds="2 by default; 1 costs a die on both rolls")
    async def override(
        self,
        interaction: Interaction,
        droid: DroidName = "",
        rounds: Range[int, 1, 2] = 2,
        by: Worker = "",
    ) -> None:
        """Try to remove a droid's life preservation, in private"""
        call = life_preservation.override(droid=droid, rounds=rounds, by=by)
        await self.handle(interaction, call)


async def setup(bot: Droidbay) -> None:
    await bot.add_cog(Workshop(bot))
