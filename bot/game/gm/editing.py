"""/gm set: any number of any actor. Whatever the rules refuse, this can do."""

import re

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.fields import editor_for
from bot.game.fields.people import AWAY
from bot.game.lookup.actors import find_actor
from bot.game.views.person import replacement_warning
from bot.model.cards import Card, public, secret
from bot.model.character import Character
from bot.model.text import small
from bot.rules.cells import read_yes_no
from bot.rules.names import name_key
from bot.rules.refusal import Refusal
from bot.rules.sheet import Attribute
from bot.rules.values import replace

OTHER_NAMES = {
    "hp": "hull",
    **dict.fromkeys(("ic", "ion", "charge"), "ion charge"),
    "maxic": "max ion charge",
    "xp": "cp",
    "money": "credits",
    "wounds": "wound",
    "fp": "force points",
    "dsp": "dark side points",
    "armour": "armor",
}


@action("edit", Access.GM, gm_edit=True)
def set_field(
    ctx: Context, target: str, field: str, value: str = "", attribute: Attribute | None = None
) -> Card:
    found = find_actor(ctx, target)
    if not value:
        raise Refusal("Give the new value with the value option, or - to take a skill away.")
    if re.fullmatch(r"\+\s*[0-9][0-9dD+, ]*", value):
        raise Refusal(
            "This sets a figure, and doesn't add to it. Give the new value with no + sign."
        )
    field = OTHER_NAMES.get(name_key(field), field)
    if name_key(field) == AWAY and isinstance(found, Character):
        return _mark_away(ctx, found, read_yes_no(value))
    edit = editor_for(ctx, found).set(field, value, attribute)
    if not ctx.ledger.happened:
        raise Refusal(f"That is already {edit.new}.")
    change = f"{edit.name}, {edit.old} → {edit.new}"
    if edit.name in found.concealed_gear and not ctx.private_room:
        return secret(f"GM edit: {found}'s concealed {change}")
    if edit.private:
        card = public(f"GM edit: {found}'s {edit.name}", small(f"By {ctx.me}"))
        return replace(card, apart=f"{found}'s {change}")
    player = ctx.get(Character, found.played_by)
    return public(
        f"GM edit: {found}'s {change}",
        replacement_warning(player) if edit.replaces_character and player else "",
        small(f"By {ctx.me}"),
    )


def _mark_away(ctx: Context, player: Character, away: bool) -> Card:
    if player.away == away:
        raise Refusal(f"{player} is {'already' if away else 'not'} away.")
    ctx.put_untracked(replace(player, away=away))
    effect = "They aren't pinged, and the GM acts for them." if away else ""
    return public(f"{player} is {'away' if away else 'back'}", effect, small(f"By {ctx.me}"))
