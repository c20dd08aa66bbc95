"""/gm ideas: hooks for a scenario, and a past for a droid."""

from bot.data.lore import hooks
from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.pipeline import has_access
from bot.game.droids.persona import roll_previous_owner
from bot.game.gm.npcs import add_npcs
from bot.game.secrecy import list_known
from bot.game.views.navigation import back_to
from bot.model.cards import Card, Menu, link, private
from bot.model.text import bold, small
from bot.rules.actors.droid import Droid
from bot.rules.names import pick


@action("show_ideas", Access.GM_VIEW, is_screen=True)
def show_ideas(ctx: Context, hook: str = "") -> Card:
    can_act = has_access(ctx, Access.GM)
    if hook:
        found = pick(hook, [((idea.name,), idea) for idea in hooks()], "hook")
        adding = [link(name, add_npcs(name)) for name in found.cast if can_act]
        return private(
            found.name,
            found.text,
            f"{bold('The twist')} {found.twist}",
            menus=[Menu(hint="Add a hidden NPC", options=adding)],
            buttons=[back_to(show_ideas())],
        )
    ideas = [link(idea.name, show_ideas(idea.name)) for idea in hooks()]
    pasts = [
        link(droid.label, roll_previous_owner(droid.id), droid.model)
        for droid in list_known(ctx, Droid)
        if can_act and not (droid.retired or droid.persona.previous_owners)
    ]
    return private(
        "Ideas for the story",
        *(f"• {idea.name}" for idea in hooks()),
        small("Only GMs can read these"),
        menus=[
            Menu(hint="Open a hook", options=ideas),
            Menu(hint="Roll a droid's previous owner", options=pasts),
        ],
    )
