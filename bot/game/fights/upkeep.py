"""What follows for a fight from any change, whichever command or timer made it."""

from collections.abc import Sequence

from bot.engine.notices import gm_on_duty, pings
from bot.engine.scene import Scene
from bot.engine.waits import reminder_time
from bot.game.common.combat import count_dying, plan_of, with_plan
from bot.game.fights.card import (
    fight_card,
    headline_of,
    show_fight,
    turn_buttons,
    waited_for,
    waiting_line,
)
from bot.game.fights.rounds import awaited, hits_in, is_won, move_on, spent
from bot.game.views.names import names_of
from bot.model.cards import Card, Tone, link, public
from bot.model.fights import Fight, Hit
from bot.model.text import digest, small
from bot.rules.actor import Actor
from bot.rules.record import Record
from bot.rules.values import replace


def advance_fights(scene: Scene) -> list[str]:
    """Move on when nobody is left to act, and ping the side whose turn has come."""
    lines = []
    for before, fight in _touched(scene):
        if fight is None:
            continue
        fight, happened = move_on(scene, fight)
        if before and (before.round, before.side) != (fight.round, fight.side):
            set_aside = _start_plans(scene, fight)
            if fight.side or not hits_in(scene, fight):  # a hit has pinged its own player
                call_up(scene, fight, "", [*happened, *set_aside])
            if scene.is_known_here(fight):
                lines += [*happened, f"Round {fight.round}: {headline_of(scene, fight).lower()}"]
        elif any(it.id in scene.ledger.touched for it in spent(scene, fight)):
            wait = scene.book.seconds("figures", "hours to end a turn")
            scene.put_untracked(replace(fight, closes_at=scene.real_now + wait))
    return lines


def redraw_fights(scene: Scene) -> None:
    """Only where the card would differ, or an edit would give away a hidden deed."""
    for before, fight in _touched(scene):
        if fight:
            fight = _with_reminders(scene, before, fight)
            card = fight_card(scene, fight)
            if (shows := digest([card.text])) == fight.shows and before:
                continue
            scene.put_untracked(replace(fight, shows=shows))
            if not fight.shows:  # the reply to /fight start is the card itself
                continue
        else:
            assert before
            card = public(f"⚔️ {before.name}", f"It ended in round {before.round}.")
        known = fight or before
        if known:
            scene.post(replace(card, live=known.id), known.channel_id)


def pings_for(scene: Scene, fight: Fight) -> tuple[int, ...]:
    return pings(*(player or gm_on_duty(scene) for player in waited_for(scene, fight)))


def _with_reminders(scene: Scene, before: Fight | None, fight: Fight) -> Fight:
    """Start the wait again for a new turn, or set the end of a fight that has been won."""
    won = is_won(scene, fight)
    if before and (before.round, before.side, fight.won) == (fight.round, fight.side, won):
        return fight
    same_turn = before and (before.round, before.side) == (fight.round, fight.side)
    fight = replace(
        fight,
        remind_at=None if won else reminder_time(scene),
        lapses_at=reminder_time(scene) if won else None,
        closes_at=fight.closes_at if same_turn else None,
        stopped_at=None,
        reminded=False,
        won=won,
    )
    scene.put_untracked(fight)
    return fight


def _start_plans(scene: Scene, fight: Fight) -> list[str]:
    """A timer plays each, as an entry of its own. Returns a line for any that are put aside."""
    plans = ((it, plan_of(scene, it)) for it in awaited(scene, fight))
    planners = [(it, plan) for it, plan in plans if plan and plan.round == fight.round]
    # The player may want to help instead, with any of theirs.
    helping = {plan.by for it, plan in planners if count_dying(scene, fight, it) > plan.dying}
    for actor, plan in planners:
        due = None if plan.by in helping else replace(plan, due=scene.real_now)
        scene.put(with_plan(actor, due))
    aside = [it for it, plan in planners if plan.by in helping]
    return [f"Someone is dying, so no plan goes ahead for {names_of(aside)}."] if aside else []


def call_up(scene: Scene, fight: Fight, lead: str, happened: Sequence[str] = ()) -> None:
    """It has the card's own buttons, so that nobody has to scroll back."""
    card = Card(
        title=f"{lead}{fight.name}, round {fight.round}: {headline_of(scene, fight).lower()}",
        lines=(
            *happened,
            waiting_line(scene, fight),
            small(fight.side is fight.first and fight.initiative),
        ),
        tone=Tone.WAITING,
        buttons=(
            *(turn_buttons(scene, fight) if waited_for(scene, fight) else ()),
            link("The fight", show_fight(fight.id)),
        ),
        pings=pings_for(scene, fight),
    )
    scene.post(card, fight.channel_id)


def _touched(scene: Scene) -> list[tuple[Fight | None, Fight | None]]:
    """Each fight that the open entry bears on, as it was and as it is."""
    touched = scene.ledger.touched
    states = (it for each, before in touched.items() for it in (before, scene.get(Record, each)))
    pairs = []
    for fight_id in dict.fromkeys(filter(None, (_fight_id(scene, it) for it in states))):
        now = scene.get(Fight, fight_id)
        before = touched.get(fight_id, now)
        if before or now:
            pairs.append((before if isinstance(before, Fight) else None, now))
    return pairs


def _fight_id(scene: Scene, record: Record | None) -> str | None:
    if isinstance(record, Hit):
        record = scene.get(Actor, record.target)
    if isinstance(record, Actor):
        return record.fight
    return record.id if isinstance(record, Fight) else None
