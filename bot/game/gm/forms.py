"""Forms for the GM's usual commands, so that they need no option's name to be typed."""

from collections import defaultdict

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.pipeline import perform
from bot.game.fights.roster import start_fight
from bot.game.gm.moderating import award
from bot.game.gm.npcs import Shown, add_npcs, gm_actors, npc_sources
from bot.game.lookup.actors import EVERYONE, all_players, batch_name
from bot.game.views.actors import names_of
from bot.model.cards import Button, Card, Choice, Input, Tone, form_card, private
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.cells import read_whole
from bot.rules.names import MAX_NAME
from bot.rules.ranges import Band
from bot.rules.wording import capitalized

_SIGHT = {
    Shown.HIDDEN: "Hidden, until I reveal them or they join a fight",
    Shown.SEEN: "The players see them, but not their sheets",
    Shown.KNOWN: "The players can read their sheets",
}


@action("npc_form", Access.GM)
async def npc_form(
    ctx: Context,
    model: str = "",
    other: str = "",
    name: str = "",
    number: str = "1",
    shown: Shown = Shown.HIDDEN,
) -> Card:
    if model or other:
        count = read_whole(number or "1")
        return await perform(ctx, add_npcs(other or model, name, count, shown=shown))
    kinds = [Choice(label=names[0], value=names[0]) for names, _ in npc_sources()]
    sights = [Choice(label=label, value=sight) for sight, label in _SIGHT.items()]
    return form_card(
        "Add an NPC",
        npc_form(),
        Input(name="model", label="Kind", text=kinds[0].value, choices=kinds, required=True),
        Input(name="other", label="Or type another kind, or a droid model", example="R2"),
        Input(name="name", label="Name", length=MAX_NAME),
        Input(name="number", label="How many", text="1", length=3),
        Input(name="shown", label="Who can see them", text=shown, choices=sights, required=True),
    )


@action("fight_form", Access.GM)
async def fight_form(
    ctx: Context, foes: str = "", more: str = "", crew: str = "", name: str = "", range: str = ""
) -> Card:
    if foes:
        against = ", ".join(filter(None, (foes, more)))
        return await perform(ctx, start_fight(name, against, crew, range))
    groups: dict[str, list[Actor]] = defaultdict(list)
    for npc in gm_actors(ctx):
        if npc.in_play and not (npc.fight or npc.is_out):
            groups[batch_name(npc) or npc.id].append(npc)
    if not groups:
        add = Button(label="Add an NPC", call=npc_form(), tone=Tone.WAITING)
        return private("There is nobody to fight yet", "Add the foes as NPCs first.", buttons=[add])
    choices = [Choice(label=names_of(npcs), value=key) for key, npcs in reversed(groups.items())]
    ranges = [Choice(label=capitalized(band), value=band) for band in Band]
    return form_card(
        "Start a fight",
        fight_form(),
        Input(name="foes", label="Foes", text=choices[0].value, choices=choices, required=True),
        Input(name="more", label="More foes, by name", length=300),
        Input(name="crew", label="Crew, if not everyone who is here", length=300),
        Input(name="name", label="Name of the fight", length=MAX_NAME, example="Docking Bay 94"),
        Input(name="range", label="Range", text=Band.SHORT, choices=ranges, required=True),
    )


@action("award_form", Access.GM)
async def award_form(
    ctx: Context, to: str = "", credits: str = "", cp: str = "", force: str = "", reason: str = ""
) -> Card:
    if to:
        gain, points, force_points = (
            read_whole(typed) or None if typed else None for typed in (credits, cp, force)
        )
        return await perform(ctx, award(to, gain, points, reason, force_points))
    players = [ctx.character_of(player) for player in all_players(ctx)]
    droids = [droid for droid in ctx.all(Droid) if droid.player and droid.in_play]
    choices = [
        Choice(label="Each player", value=EVERYONE),
        *(Choice(label=actor.plain_name, value=actor.id) for actor in (*players, *droids)),
    ]
    return form_card(
        "Give an award",
        award_form(),
        Input(name="to", label="To", text=EVERYONE, choices=choices, required=True),
        Input(name="credits", label="Credits", length=15),
        Input(name="cp", label="Character Points", length=4),
        Input(name="force", label="Force Points", length=3),
        Input(name="reason", label="Reason", length=200),
    )
