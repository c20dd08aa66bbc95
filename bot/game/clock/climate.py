"""/gm climate: where grit gathers."""

from collections.abc import Iterable

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.rights import find_droid_in_play
from bot.model.cards import Card, public
from bot.rules.clock import show_duration
from bot.rules.droid import Droid
from bot.rules.values import replace


@action("set_climate", Access.GM)
def set_climate(scene: Scene, harsh: bool, droid: str = "") -> Card:
    period = scene.book.seconds("figures", "grit hours")
    named = find_droid_in_play(scene, droid) if droid else None
    if named:
        set_grit(scene, [named], harsh)
    else:
        with scene.private_scenes.behind_the_scenes():
            set_grit(scene, scene.all(Droid), harsh)
        scene.ledger.split_off_concealed("The climate changes for the concealed droids")
        scene.put(replace(scene.campaign, harsh=harsh))
    effect = f"Grit takes a pip of Dexterity for every {show_duration(period)} without an oil bath."
    return public(
        f"The climate is {'harsh' if harsh else 'mild'} for "
        f"{named.name if named else 'every droid'}",
        effect if harsh else "No more grit gathers. An oil bath clears what is there.",
    )


def set_grit(scene: Scene, droids: Iterable[Droid], harsh: bool) -> None:
    """Start or stop each droid's grit timer. A running one isn't restarted."""
    period = scene.book.seconds("figures", "grit hours")
    for droid in droids:
        if harsh == (droid.grit_at is None):
            scene.put(replace(droid, grit_at=scene.time_of(droid) + period if harsh else None))
