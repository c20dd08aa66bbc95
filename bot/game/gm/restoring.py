"""/gm restore: a wiped memory, confiscated gear, and the way back for a droid out of play."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.pipeline import perform
from bot.game.droids.ownership import retire_droid
from bot.game.gm.confiscating import return_gear
from bot.game.gm.custody import Custody, seize
from bot.game.gm.editing import set_field
from bot.game.lookup.actors import find_droid
from bot.game.refusals import NotADroid
from bot.game.workshop.repairing import quote_repair
from bot.game.workshop.wiping import restore_memory
from bot.model.cards import Button, Card, Tone, link, once_only, private
from bot.model.text import command
from bot.rules.actors.droid import Droid
from bot.rules.wording import listed


@action("restore_droid", Access.GM, gm_edit=True)
async def restore_droid(ctx: Context, droid: str) -> Card:
    """For one that is out of play, it asks which is meant: a wipe may have been a sentence."""
    try:
        found = find_droid(ctx, droid)
    except NotADroid as named:
        return await perform(ctx, return_gear(named.person))
    states, lines, buttons = _ways_back(found)
    if not states:
        return await perform(ctx, restore_memory(found.id))
    if found.secrets.memory:
        lines.append("Its memory was wiped too.")
        buttons.append(once_only("Restore its memory", restore_memory(found.id), Tone.PLAIN))
    return private(f"{found.name} is {listed(states)}", *lines, buttons=buttons)


def _ways_back(droid: Droid) -> tuple[list[str], list[str], list[Button]]:
    """What keeps it out of play, and the command and the button that mend each."""
    states, lines, buttons = [], [], []
    if droid.seizure:
        states.append(droid.seizure.how)
        lines.append(f"{command('gm seize')} with how:returned gives it back.")
        buttons.append(once_only("Return it", seize(droid.id, Custody.RETURNED)))
    if droid.retired:
        states.append("retired")
        lines.append(f"{command('droid retire')} with back:True puts it in service again.")
        buttons.append(once_only("Bring it back", retire_droid(droid.id, back=True)))
    if droid.destroyed:
        states.append("destroyed")
        lines.append(f"{command('gm set')} restores its hull for nothing. A rebuild costs credits.")
        whole = set_field(droid.id, "hull", str(droid.max_hull))
        buttons.append(once_only("Restore its hull", whole, Tone.GOOD))
        buttons += [link("Price a rebuild", quote_repair(droid.id))] * (len(states) == 1)
    return states, lines, buttons
