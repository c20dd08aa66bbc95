"""Keeping a fight moving when people forget it."""

from bot.engine.notices import also_pinging, gm_on_duty
from bot.engine.scene import Scene
from bot.engine.timers import Event, timer
from bot.engine.waits import reminder_time
from bot.game.common.combat import is_idle
from bot.game.fights.card import show_fight, waited_for, waiting_line
from bot.game.fights.rounds import awaited, spent
from bot.game.fights.turns import end_turns, next_turn
from bot.game.fights.upkeep import call_up, redraw_fights
from bot.model.cards import Tone, link, public
from bot.model.fights import Fight
from bot.model.text import small
from bot.rules.droid import Droid
from bot.rules.values import replace


@timer(Fight, "closes_at", real_time=True)
def end_spent_turns(scene: Scene, fight: Fight) -> Event | None:
    """For whoever shot and didn't press Done. A player's droids go with their character."""
    scene.put_untracked(replace(fight, closes_at=None))
    acted = spent(scene, fight)
    characters = (it for it in acted if not isinstance(it, Droid) or it.is_character)
    players = {it.played_by for it in characters if it.played_by}
    ending = [
        it
        for it in awaited(scene, fight)
        if it in acted or (it.played_by in players and is_idle(scene, it))
    ]
    return Event(f"{end_turns(scene, ending)}.", news=False) if ending else None


@timer(Fight, "remind_at", real_time=True)
def remind_side(scene: Scene, fight: Fight) -> None:
    """The players once, and then the GM once. A hit that waits reminds its own player."""
    late = list(filter(None, waited_for(scene, fight)))
    first = fight.side is not None and not fight.reminded
    again = reminder_time(scene) if first and late else None
    scene.put_untracked(replace(fight, remind_at=again, reminded=True))
    if late and not first:
        _ask_gm(scene, fight)
    elif fight.side:  # with no player late, the turn has fallen to the GM
        call_up(scene, fight, "Reminder: ")
    redraw_fights(scene)


def _ask_gm(scene: Scene, fight: Fight) -> None:
    moving_on = "passes over them" if fight.side else "lands the hits as they are"
    card = public(
        f"{fight.name} is held up",
        waiting_line(scene, fight),
        f"Move on is for the GM, and {moving_on}.",
        small("To stop waiting for someone until they are back: /gm set field:away"),
        tone=Tone.WAITING,
        buttons=[
            link("Move on", next_turn(fight.id, fight.round, fight.side)),
            link("The fight", show_fight(fight.id)),
        ],
    )
    scene.post(also_pinging(card, gm_on_duty(scene)), fight.channel_id)
