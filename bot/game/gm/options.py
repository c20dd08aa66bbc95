"""What the screens of a campaign's options share."""

from bot.engine.context import Context
from bot.game.views.navigation import back_to
from bot.model.campaign import Campaign
from bot.model.cards import Card, public
from bot.rules.values import replace


def save_and_show(
    ctx: Context, changed: Campaign, screen: Card, *, by_menu: bool, announce: bool = True
) -> Card:
    """A typed change is answered in public. One from a menu changes its screen in place."""
    before = ctx.campaign
    if replace(changed, post_state=before.post_state) == before:
        return screen
    ctx.put(changed)
    news = public(screen.title, *screen.lines)
    if not by_menu:
        return news
    if announce:
        ctx.post(news)
    buttons = (*screen.buttons, back_to(ctx.registry.hooks.home("")))
    return replace(news, menus=screen.menus, buttons=buttons, in_place=True)
