"""What the screens of a campaign's options share."""

from bot.engine.scene import Scene
from bot.game.views.navigation import back_to
from bot.model.campaign import Campaign
from bot.model.cards import Card, public
from bot.rules.values import replace


def save_and_show(
    scene: Scene, changed: Campaign, screen: Card, *, by_menu: bool, announce: bool = True
) -> Card:
    """A typed change is answered in public. One from a menu changes its screen in place."""
    before = scene.campaign
    if replace(changed, post_state=before.post_state) == before:
        return screen
    scene.put(changed)
    news = public(screen.title, *screen.lines)
    if not by_menu:
        return news
    if announce:
        scene.post(news)
    buttons = (*screen.buttons, back_to(scene.registry.hooks.home("")))
    return replace(news, menus=screen.menus, buttons=buttons, in_place=True)
