"""Taking a droid out of its player's hands."""

from bot.engine.context import Context
from bot.game.combatants import out_of_fight
from bot.game.consequences import detach
from bot.game.places import UNKNOWN
from bot.game.secrecy import as_when_taken
from bot.rules.actors.droid import Droid, Seizure
from bot.rules.values import replace


def taken_away(ctx: Context, droid: Droid, how: str, place: str = UNKNOWN) -> Droid:
    loose = out_of_fight(ctx, detach(ctx, droid))
    seizure = Seizure(how=how, at=ctx.real_now, last_seen=as_when_taken(ctx, loose))
    return replace(loose, place=place, seizure=seizure, player=None, task="")
