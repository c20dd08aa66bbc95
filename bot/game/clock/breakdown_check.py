"""The breakdown check, as both the 48-hour timer and a fifth activation run it."""

from random import Random

from bot.engine.context import Context
from bot.rules.actors.droid import Droid
from bot.rules.dice.pips import DIE, show_code
from bot.rules.droids import breakdown
from bot.rules.sheet import Attribute
from bot.rules.wording import counted


def run_check(ctx: Context, droid: Droid) -> tuple[Droid, bool, str]:
    """The droid afterwards, whether it broke down, and a sentence that says so."""
    # Seeded, so that waiting, skipping, an outage and a replay all take the same pip.
    seed = f"{ctx.campaign.secret} {droid.id} {ctx.time_of(droid)} {droid.activations}"
    droid, lost = breakdown.check(ctx.book, droid, lambda standing: Random(seed).choice(standing))
    if lost is None:
        return droid, False, f"{droid.name} passes its breakdown check."
    # The pick counts as a die, so that no player can undo the activation that brought it.
    ctx.ledger.note_die(list(Attribute).index(lost) + 1)
    pips = droid.sheet.attribute(lost)
    left = show_code(pips) if pips >= DIE else counted(pips, "pip")
    loss = f"loses a pip of {lost.title()}, which leaves {left}"
    return droid, True, f"⚠️ {droid.name} breaks down and {loss}."
