"""What the GM can do about what a scan found."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.gm.confiscating import confiscate
from bot.game.gm.custody import Custody, seize
from bot.game.gm.findings import Totals, finds_concealed_gear
from bot.game.gm.moderating import fine_player
from bot.game.lookup.actors import find_droid
from bot.game.views.sheet import section
from bot.game.workshop.wiping import wipe_losses
from bot.model.cards import (
    Button,
    Card,
    Tone,
    always_logged,
    once_only,
    private,
    public,
)
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid, Offence
from bot.rules.droids import growth
from bot.rules.law import statutes


@action("wipe_by_order", Access.GM, is_screen=True)
def wipe_by_order(ctx: Context, droid: str, confirmed: bool = False) -> Card:
    found = find_droid(ctx, droid)
    gone = section("It loses", wipe_losses(found))
    if not confirmed:
        button = once_only("Wipe it", wipe_by_order(found.id, True), Tone.BAD)
        return private(f"Wipe {found.name}, with no roll or charge?", *gone, buttons=[button])
    ctx.put(growth.wiped(found))
    card = public(f"{found.name}'s memory is wiped by order", *gone, tone=Tone.BAD)
    return always_logged(card)


def penalty_buttons(
    ctx: Context, actor: Actor, offences: list[Offence], totals: Totals
) -> list[Button]:
    """A fine names no offence in public: that would tell the table what the scan found."""
    ranges = (statutes.fine_range(ctx.book, offence.severity) for offence in offences)
    law = "Under the Droid Statutes." if isinstance(actor, Droid) else "For what they carried."
    fines = [
        once_only(f"Fine {amount:,}", fine_player(actor.title_holder, amount, law), Tone.PLAIN)
        for amount in dict.fromkeys(next(filter(None, ranges), ()))
        if amount and actor.title_holder
    ]
    if not isinstance(actor, Droid):
        call = confiscate(actor.id, searched=finds_concealed_gear(ctx, actor, totals))
        return [*fines, Button(label="Confiscate", call=call, tone=Tone.BAD)]
    impound = Button(label="Seize", call=seize(actor.id, Custody.IMPOUNDED), tone=Tone.BAD)
    return [
        *fines,
        Button(label="Wipe", call=wipe_by_order(actor.id), tone=Tone.BAD),
        *([] if actor.concealed or actor.retired else [impound]),
    ]
