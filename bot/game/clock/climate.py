"""/gm climate: where grit gathers."""

from collections.abc import Iterable

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.rights import find_droid_in_play
from bot.model.cards import Card, public
from bot.rules.actors.droid import Droid
from bot.rules.clock import show_duration
from bot.rules.values import replace


@action("set_climate", Access.GM)
def set_climate(ctx: Context, harsh: bool, droid: str = "") -> Card:
    period = ctx.book.seconds("figures", "grit hours")
    named = find_droid_in_play(ctx, droid) if droid else None
    if named:
        set_grit(ctx, [named], harsh)
    else:
        with ctx.private_scenes.behind_the_scenes():
            set_grit(ctx, ctx.all(Droid), harsh)
        ctx.ledger.split_off_concealed("The climate changes for the concealed droids")
        ctx.put(replace(ctx.campaign, harsh=harsh))
    effect = f"Grit takes a pip of Dexterity for every {show_duration(period)} without an oil bath."
    return public(
        f"The climate is {'harsh' if harsh else 'mild'} for "
        f"{named.name if named else 'every droid'}",
        effect if harsh else "No more grit gathers. An oil bath clears what is there.",
    )


def set_grit(ctx: Context, droids: Iterable[Droid], harsh: bool) -> None:
    """Start or stop each droid's grit timer. A running one isn't restarted."""
    period = ctx.book.seconds("figures", "grit hours")
    for droid in droids:
        if harsh == (droid.grit_at is None):
            ctx.put(replace(droid, grit_at=ctx.time_of(droid) + period if harsh else None))
