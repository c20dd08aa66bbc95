"""Telling the table what a scan found."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.viewpoint import Viewpoint
from bot.game.gm.findings import Totals, offence_line, offence_lines, offences_found
from bot.game.gm.suspects import head_count
from bot.game.views.navigation import back_to, shown_again
from bot.game.views.sheet import section
from bot.model.calls import Call
from bot.model.cards import Card, Tone, always_logged, once_only, private, public
from bot.model.text import digest
from bot.rules.actors.actor import Actor
from bot.rules.law.searching import Method
from bot.rules.refusal import Refusal


@action("post_charges", Access.GM, is_screen=True)
def post_charges(
    ctx: Context,
    droids: tuple[str, ...],
    method: Method | None = None,
    totals: Totals | None = None,
    back: Call | None = None,
    confirmed: str = "",
) -> Card:
    """A charge can name a secret, so only the very words that the GM has seen are posted."""
    with ctx.looking_from(Viewpoint(ctx.private_room)):  # as those who will read it see them
        charged = [
            (actor, offences)
            for actor in filter(None, (ctx.get(Actor, each) for each in droids))
            if not actor.concealed
            and (offences := offences_found(ctx, actor, method, totals or {}))
        ]
    if not charged:
        raise Refusal("There is nothing to charge now. /gm scan looks again.")
    if len(charged) == 1:
        who, lines = str(charged[0][0]), offence_lines(ctx, *charged[0])
    else:
        who, lines = head_count([actor for actor, _ in charged]), []
        for actor, offences in charged:
            lines += section(str(actor), map(offence_line, offences), bullet="")
    if confirmed == digest(lines):
        return always_logged(public(f"Charges against {who}", *lines, tone=Tone.BAD))
    post = once_only("Post", post_charges(droids, method, totals, back, digest(lines)))
    card = private(
        f"Post these charges against {who}?",
        "⚠️ The players will read them, with any secret that they name.",
        *lines,
        buttons=[post, *([back_to(back)] if back else [])],
    )
    return shown_again(card) if confirmed else card
