"""/fight, /attack and /heal."""

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.frontend.client import Droidbay
from bot.game import suggestions
from bot.game.fights import attacking, card, ending, naming_conditions, roster, turns
from bot.game.gm import starting_fights
from bot.game.harm import healing
from bot.rules.actors import combatant, conditions
from bot.rules.actors.wounds import Treatment
from cogs.common import Cog, Interaction, OneOf, Suggested, describe
from cogs.options import Name, Phrase, Roller

Anybody = Transform[str, Suggested(suggestions.npcs)]
Fighter = Transform[str, Suggested(suggestions.fighters)]
Target = Transform[str, Suggested(suggestions.targets)]
Patient = Transform[str, Suggested(suggestions.patients)]
Weapon = Transform[str, Suggested(suggestions.held_weapons)]
Distance = Transform[str, Suggested(suggestions.ranges)]
Side = Transform[combatant.Side, OneOf(combatant.Side)]
Cover = Transform[conditions.Cover, OneOf(conditions.Cover)]
Order = Transform[combatant.StandingOrder, OneOf(combatant.StandingOrder)]
How = Transform[Treatment, OneOf(Treatment)]


class Fights(Cog):
    fight = app_commands.Group(name="fight", description="A fight by post")

    @fight.command()
    @describe(
        name="What it is called",
        foes="NPCs by name, or new ones such as 3 stormtroopers, with commas between",
        crew="Who is on the crew's side; by default everyone with the party",
        range="point-blank, short, medium, long, or metres; short by default",
        ambush="Hidden foes who stay hidden. Nobody can dodge their first attack",
        first="Who acts first in round 1, instead of rolling",
        surprise="Nobody can dodge that side's first attacks",
    )
    async def start(
        self,
        interaction: Interaction,
        name: Name = "",
        foes: Anybody = "",
        crew: Anybody = "",
        range: Distance = "",
        ambush: Anybody = "",
        first: Side | None = None,
        surprise: bool = False,
    ) -> None:
        """GM: start a fight in this channel or thread"""
        call = starting_fights.start_fight(
            name=name,
            foes=foes,
            crew=crew,
            range=range,
            ambush=ambush,
            first=first,
            surprise=surprise,
        )
        await self.handle(interaction, call)

    @fight.command()
    @describe(
        who="Anyone, or a group of NPCs",
        side="By default a player's are crew, and yours are foes",
        ambush="Keep them hidden",
    )
    async def add(
        self, interaction: Interaction, who: Anybody, side: Side | None = None, ambush: bool = False
    ) -> None:
        """GM: bring someone into the fight"""
        await self.handle(interaction, roster.add_combatants(who=who, side=side, ambush=ambush))

    @fight.command()
    @describe(who="Someone in the fight, or a group of NPCs")
    async def remove(self, interaction: Interaction, who: Fighter) -> None:
        """GM: take someone out of the fight"""
        await self.handle(interaction, roster.remove_combatants(who=who))

    @fight.command(name="next")
    async def next_(self, interaction: Interaction) -> None:
        """GM: move on to the next side, skipping anyone who hasn't acted"""
        await self.handle(interaction, turns.next_turn())

    @fight.command(name="range")
    @describe(range="point-blank, short, medium, long, or metres")
    async def range_(self, interaction: Interaction, range: Distance) -> None:
        """GM: change how far apart the sides are"""
        await self.handle(interaction, turns.change_fight(range=range))

    @fight.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the fight, and sum up who was hurt"""
        await self.handle(interaction, ending.end_fight())

    @fight.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the fight's card, to you alone"""
        await self.handle(interaction, card.show_fight())

    @fight.command()
    @describe(
        who="Someone in the fight, or a group of NPCs",
        name="Anything, such as blinded",
        rounds="How many rounds it lasts. 0 removes it, and by default it stays",
        mod="What it adds to their rolls, such as -2D",
    )
    async def condition(
        self,
        interaction: Interaction,
        who: Fighter,
        name: Name,
        rounds: Range[int, 0, naming_conditions.MOST_ROUNDS] | None = None,
        mod: Phrase = "",
    ) -> None:
        """GM: put a condition on someone, or take it off"""
        call = naming_conditions.set_condition(who=who, name=name, rounds=rounds, mod=mod)
        await self.handle(interaction, call)

    @fight.command()
    @describe(
        order="Whether to dodge and parry, or to give up the round for a full dodge",
        who="Which droid, or me for your character",
        cp="The most CP to spend in a round on a dodge or parry that would fail",
    )
    async def order(
        self,
        interaction: Interaction,
        order: Order | None = None,
        who: Roller = "",
        cp: Range[int, 0, 5] | None = None,
    ) -> None:
        """Say what you do when you are attacked"""
        await self.handle(interaction, turns.set_standing_order(order=order, who=who, cp=cp))

    @app_commands.command()
    @describe(
        target="Whom to attack. Several take a shot each, or share a blast",
        who="Who attacks, if not your character. The GM can name a group of NPCs",
        weapon="By default the first gun on the sheet",
        range="point-blank, short, medium, long, or metres; the fight's by default",
        cover="How much of the target is behind cover",
        actions="Your actions this round, without dodges; each after the first costs 1D on all",
        stun="Set it to stun",
        force_point="Spend a Force Point to double your own dice for the round",
        cp="The most CP to spend, if the attack would miss",
        rings="For a grenade, each target's ring of the blast, such as 1 2 2",
    )
    async def attack(
        self,
        interaction: Interaction,
        target: Target,
        who: Fighter = "",
        weapon: Weapon = "",
        range: Distance = "",
        cover: Cover | None = None,
        actions: Range[int, 1, combatant.MAX_ACTIONS] = 1,
        mod: Phrase = "",
        stun: bool = False,
        force_point: bool = False,
        cp: Range[int, 0, 5] = 0,
        rings: Phrase = "",
    ) -> None:
        """Attack someone in the fight"""
        call = attacking.attack(
            target=target,
            who=who,
            weapon=weapon,
            range=range,
            cover=cover,
            actions=actions,
            mod=mod,
            stun=stun,
            force_point=force_point,
            cp=cp,
            rings=rings,
        )
        await self.handle(interaction, call)

    @app_commands.command()
    @describe(
        who="Who is hurt",
        by="Who gives first aid: a droid of yours, or me",
        how="A medpac by default. The GM has to approve rest or bacta",
    )
    async def heal(
        self, interaction: Interaction, who: Patient = "", by: Roller = "", how: How | None = None
    ) -> None:
        """Treat someone's wounds"""
        await self.handle(interaction, healing.heal(who=who, by=by, how=how))


async def setup(bot: Droidbay) -> None:
    await bot.add_cog(Fights(bot))
