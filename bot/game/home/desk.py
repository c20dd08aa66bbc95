"""The GM's home screen: the queue, whom the game is waiting for, the clock and the NPCs."""

from dataclasses import replace

from bot.engine.actions import Access
from bot.engine.context import Context
from bot.engine.pipeline import has_access
from bot.game.clock.actions import pause_clock, preview_skip, resume_clock
from bot.game.droids.screens import list_droids
from bot.game.fights.card import waited_for
from bot.game.gm.house_rules import show_table
from bot.game.gm.ideas import show_ideas
from bot.game.gm.npcs import list_npcs
from bot.game.gm.schedule import change_schedule
from bot.game.gm.settings import change_market, change_settings
from bot.game.home.buttons import fight_button, fight_lines
from bot.game.home.more import show_more
from bot.game.home.news import news_since_last_here
from bot.game.lookup.actors import my_droids
from bot.game.requests.screens import owed_by_me, request_line, show_queue
from bot.game.rolls.asking import ask_for_roll
from bot.game.views.changes import awaited_line
from bot.game.views.sheet import section
from bot.game.views.status import trouble_line, wounded_line
from bot.model.campaign import Campaign
from bot.model.cards import Button, Card, Menu, Tone, link, private
from bot.model.fights import Fight
from bot.model.records import Request
from bot.model.text import small
from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Npc
from bot.rules.names import candidates
from bot.rules.wording import counted, first_few

MOST_WAITING = 2


async def desk_card(ctx: Context) -> Card:
    campaign = ctx.campaign
    owed = owed_by_me(ctx)
    can_act = has_access(ctx, Access.GM)
    others = [request for request in ctx.all(Request) if request.addressee not in (None, ctx.me.id)]
    paused = campaign.clock.paused
    clock = link("Resume", resume_clock()) if paused else link("Pause", pause_clock())
    queue = link("Queue", show_queue())
    if owed:
        queue = replace(queue, label="Answer", tone=Tone.WAITING)
    for_gm = first_few([*fight_lines(ctx), *map(request_line, owed)], MOST_WAITING)
    for_players = [*_fight_waits(ctx), awaited_line(ctx, others)]
    return private(
        f"{campaign.name}: the GM's desk",
        _clock_line(campaign),
        *_cast_lines(ctx),
        *section("Waiting for you", for_gm, bullet=""),
        *section("Waiting for the players", for_players, bullet=""),
        *await news_since_last_here(ctx, most=1 if owed or others else 3),
        menus=[Menu(hint="Run the campaign", options=_tools(ctx) if can_act else ())],
        buttons=[
            *([queue] if owed or others else []),
            *fight_button(ctx),
            *([clock] if can_act else []),
            link("Droids", list_droids()),
            link("NPCs", list_npcs()),
            link("More", show_more()),
        ],
    )


def _clock_line(campaign: Campaign) -> str:
    if campaign.archived:
        return "📦 Archived"
    return "⏸ The clock is paused" if campaign.clock.paused else small("The clock is running")


def _cast_lines(ctx: Context) -> list[str]:
    droids = [droid for droid in ctx.all(Droid) if not droid.retired]
    crew = [droid for droid in droids if droid.owner or droid.player]
    people = ctx.all(Npc)
    npcs = counted(len(droids) - len(crew) + len(people), "NPC")
    if hidden := sum(actor.hidden and not actor.seen for actor in (*droids, *people)):
        npcs += f", {hidden} hidden"
    trouble = trouble_line(ctx, crew)
    return [
        small(f"{counted(len(crew), 'droid')} in the crew", npcs),
        f"⚠️ {trouble}" if trouble else "",
        wounded_line(ctx),
    ]


def _fight_waits(ctx: Context) -> list[str]:
    lines = []
    for fight in ctx.all(Fight):
        if players := [str(player) for player in waited_for(ctx, fight) if player]:
            lines.append(f"⚔️ {fight.name}: {candidates(players, 'and')}")
    return first_few(lines, MOST_WAITING)


def _tools(ctx: Context) -> list[Button]:
    home = ctx.registry.hooks.home
    own = [link(droid.name, home(droid.id), "Your droid") for droid in my_droids(ctx)[:5]]
    return [
        link("Ask for a roll", ask_for_roll(), "Of one, several or everyone"),
        link("Skip time", preview_skip(), "After a preview"),
        link("Settings", change_settings(), "Optional rules, and the GM channel"),
        link("Schedule", change_schedule(), "When and where I post"),
        link("Market", change_market(), "What is for sale, and at what price"),
        link("Ideas", show_ideas(), "Hooks, and a droid's past"),
        link("House rules", show_table(), "Every figure of the rules"),
        *own,
    ]
