"""Keeping a fight moving when people forget it."""

from bot.engine.context import Context
from bot.engine.notices import also_pinging, gm_on_duty
from bot.engine.timers import Event, timer
from bot.engine.waits import lapse_time, reminder_time
from bot.game.combatants import in_view, is_idle
from bot.game.fights.card import show_fight, waited_for, waiting_line
from bot.game.fights.ending import end_fight, finish_fight
from bot.game.fights.rounds import awaited, hits_in, is_won, spent
from bot.game.fights.turns import end_turns, next_turn
from bot.game.fights.upkeep import call_up, redraw_fights
from bot.game.views.names import names_of
from bot.model.cards import Tone, link, public
from bot.model.fights import Fight
from bot.model.text import small
from bot.rules.actors.droid import Droid
from bot.rules.values import replace


@timer(Fight, "closes_at", "the end of a turn", real_time=True)
def end_spent_turns(ctx: Context, fight: Fight) -> Event | None:
    """For whoever shot and didn't press Done. A player's droids go with their character."""
    ctx.put_untracked(replace(fight, closes_at=None))
    acted = spent(ctx, fight)
    characters = (it for it in acted if not isinstance(it, Droid) or it.is_character)
    players = {it.played_by for it in characters if it.played_by}
    ending = [
        it
        for it in awaited(ctx, fight)
        if it in acted or (it.played_by in players and is_idle(ctx, it))
    ]
    return Event(f"{end_turns(ctx, ending)}.", news=False) if ending else None


@timer(Fight, "remind_at", "a reminder", real_time=True)
def remind_side(ctx: Context, fight: Fight) -> None:
    """The players once, and then the GM once. A hit that waits reminds its own player."""
    late = list(filter(None, waited_for(ctx, fight)))
    first = fight.side is not None and not fight.reminded
    again = reminder_time(ctx) if first and late else None
    lapses_at = None if again else lapse_time(ctx)
    ctx.put_untracked(replace(fight, remind_at=again, lapses_at=lapses_at, reminded=True))
    if (late and not first) or (fight.side is None and hits_in(ctx, fight)):
        _ask_gm(ctx, fight)
    elif fight.side:  # with no player late, the turn has fallen to the GM
        call_up(ctx, fight, "Reminder: ")
    redraw_fights(ctx)


@timer(Fight, "lapses_at", "the end of a fight", real_time=True)
def stop_waiting(ctx: Context, fight: Fight) -> Event | None:
    """End a fight that is won. One that is forgotten stays, but lets its droids' timers run."""
    if is_won(ctx, fight):
        card = finish_fight(ctx, fight)
        card = replace(card, lines=(*card.lines, small("It ended by itself, as no foe was left")))
        ctx.post(card, fight.channel_id)
        return Event(card.text)
    ctx.put_untracked(replace(fight, lapses_at=None))
    held = [actor for actor in in_view(ctx, fight) if actor.combat and actor.combat.held]
    if not held:
        return None
    for droid in held:
        ctx.put(droid.released_by_fight(ctx.now))
    card = public(
        f"{fight.name} has stood still for a long time",
        f"The fight still waits, but {names_of(held)} can recharge and break down again.",
        buttons=[
            link("The fight", show_fight(fight.id)),
            link("End the fight", end_fight(fight.id)),
        ],
    )
    ctx.ledger.split_off_concealed(card.title)
    ctx.post(also_pinging(card, gm_on_duty(ctx)), fight.channel_id)
    return Event(card.text)


def _ask_gm(ctx: Context, fight: Fight) -> None:
    moving_on = "passes over them" if fight.side else "lands the hits as they are"
    card = public(
        f"{fight.name} is held up",
        waiting_line(ctx, fight),
        f"Move on is for the GM, and {moving_on}.",
        small("To stop waiting for someone until they are back: /gm set field:away"),
        tone=Tone.WAITING,
        buttons=[
            link("Move on", next_turn(fight.id, fight.round, fight.side)),
            link("The fight", show_fight(fight.id)),
        ],
    )
    ctx.post(also_pinging(card, gm_on_duty(ctx)), fight.channel_id)
