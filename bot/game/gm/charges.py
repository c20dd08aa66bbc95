"""Telling the table what a scan found."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.gm.findings import Totals, offence_lines, offences_found
from bot.game.views.navigation import back_to, shown_again
from bot.game.views.sheet import section
from bot.model.calls import Call
from bot.model.cards import Card, Tone, always_logged, confirm, private, public
from bot.model.text import digest, small
from bot.rules.droid import Droid
from bot.rules.refusal import Refusal
from bot.rules.searching import Method
from bot.rules.statutes import CLASSES
from bot.rules.wording import counted


@action("post_charges", Access.GM, is_screen=True)
def post_charges(
    scene: Scene,
    droids: tuple[str, ...],
    method: Method | None = None,
    totals: Totals | None = None,
    back: Call | None = None,
    confirmed: str = "",
) -> Card:
    """A charge can name a secret, so only the very words that the GM has seen are posted."""
    charged = [
        (droid, offences)
        for droid in scene.all(Droid, droids)
        if not droid.concealed and (offences := offences_found(scene, droid, method, totals or {}))
    ]
    if not charged:
        raise Refusal("There is nothing to charge now. /gm scan looks again.")
    if len(charged) == 1:
        who, lines = charged[0][0].name, offence_lines(scene, charged[0][1])
    else:
        who, lines = counted(len(charged), "droid"), []
        for droid, offences in charged:
            each = (f"Class {CLASSES[it.severity]}: {it.text}" for it in offences)
            lines += section(droid.name, each)
    if confirmed == digest(lines):
        return always_logged(public(f"Charges against {who}", *lines, tone=Tone.BAD))
    post = confirm("Post", post_charges(droids, method, totals, back, digest(lines)))
    card = private(
        f"Post these charges against {who}?",
        *lines,
        small("Everyone here will read them, with any secret that they name"),
        buttons=[post, *([back_to(back)] if back else [])],
    )
    return shown_again(card) if confirmed else card
