"""Who had a used droid before."""

from bot.data.lore import previous_owners
from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.rights import find_kept_droid
from bot.game.views.navigation import status_button
from bot.model.cards import Card, public
from bot.model.text import small
from bot.rules.refusal import Refusal
from bot.rules.values import replace


@action("roll_previous_owner", Access.PLAY)
def roll_previous_owner(ctx: Context, droid: str) -> Card:
    found = find_kept_droid(ctx, droid)
    if found.persona.previous_owners:
        raise Refusal(f"{found.name} has a past already. /droid edit changes it.")
    face = ctx.die()
    owner = previous_owners()[face - 1]
    found = ctx.put(replace(found, persona=replace(found.persona, previous_owners=owner)))
    return public(
        f"{found.name}'s previous owner",
        owner,
        small(f"🎲 {face}"),
        buttons=[status_button(ctx, found)],
    )
