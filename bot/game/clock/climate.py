"""/gm climate: where grit gathers."""

from collections.abc import Iterable

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.rights import within_reach
from bot.model.cards import Card, public
from bot.rules.clock import show_duration
from bot.rules.droid import Droid
from bot.rules.values import replace


@action("set_climate", Access.GM)
def set_climate(scene: Scene, harsh: bool, droid: str = "") -> Card:
    period = scene.book.seconds("figures", "grit hours")
    named = within_reach(scene, droid) if droid else None
    if named:
        expose(scene, [named], harsh)
    else:
        expose(scene, scene.all(Droid), harsh)
        scene.ledger.split_off_concealed("The climate changes for the concealed droids")
        scene.put(replace(scene.campaign, harsh=harsh))
    effect = f"Grit takes a pip of Dexterity for every {show_duration(period)} without an oil bath."
    return public(
        f"The climate is {'harsh' if harsh else 'mild'} for "
        f"{named.name if named else 'every droid'}",
        effect if harsh else "No more grit gathers. An oil bath clears what is there.",
    )


def expose(scene: Scene, droids: Iterable[Droid], harsh: bool) -> None:
    """Start or stop each one's grit. One that is already gathering goes on."""
    period = scene.book.seconds("figures", "grit hours")
    for droid in droids:
        if harsh == (droid.grit_at is None):
            scene.put(replace(droid, grit_at=scene.time_of(droid) + period if harsh else None))
