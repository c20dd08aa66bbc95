"""/gm climate: where grit gathers."""

from dataclasses import replace

from bot.game.engine.actions import Access, action
from bot.game.engine.cards import Card, public
from bot.game.engine.scene import Scene
from bot.game.rights import within_reach
from bot.rules.clock import show_duration
from bot.rules.droid import Droid


@action(Access.GM)
def set_climate(scene: Scene, harsh: bool, droid: str = "") -> Card:
    period = scene.book.seconds("figures", "grit hours")
    named = within_reach(scene, droid) if droid else None
    for each in [named] if named else scene.all(Droid):
        if harsh == (each.grit_at is None) and (named or not (each.concealed or each.destroyed)):
            scene.put(replace(each, grit_at=scene.time_of(each) + period if harsh else None))
    if named is None:
        scene.put(replace(scene.campaign, harsh=harsh))
    effect = f"Grit takes a pip of Dexterity for every {show_duration(period)} without an oil bath."
    return public(
        f"The climate is {'harsh' if harsh else 'mild'} for "
        f"{named.name if named else 'every droid'}",
        effect if harsh else "No more grit gathers. An oil bath clears what is there.",
    )
