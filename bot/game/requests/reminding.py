"""A request is reminded of once, and later lapses. Both go by real time, through a pause too."""

from bot.engine.notices import notify
from bot.engine.scene import Scene
from bot.engine.timers import Event, timer
from bot.game.requests.answering import addressee_of, request_card
from bot.game.requests.waiting import request_line, show_owed
from bot.model.cards import Button, Tone
from bot.model.character import Character
from bot.model.records import GroupRoll, Request
from bot.model.text import moment
from bot.rules.values import replace
from bot.rules.wording import first_few

MOST_LISTED = 8


@timer(Request, "remind_at", real_time=True)
def remind(scene: Scene, request: Request) -> None:
    """One message tells of all that its addressee owes, as far as the same people may read it."""
    owed = [each for each in scene.all(Request) if _readers(each) == _readers(request)]
    # Counted from here, so that nothing lapses in an outage with nobody told.
    lapses_at = _lapse_time(scene)
    for each in owed:
        if each.remind_at is not None:
            scene.put_untracked(replace(each, remind_at=None, lapses_at=lapses_at))
    if request.secret:
        return
    card, whom = request_card(scene, request), addressee_of(scene, request)
    if len(owed) > 1:
        card = replace(
            card,
            title=f"{len(owed)} things wait for {whom}",
            lines=first_few([request_line(each) for each in owed], MOST_LISTED),
            buttons=[Button(label="Answer", call=show_owed(), tone=Tone.WAITING)],
        )
    first = min(each.lapses_at or lapses_at for each in owed)
    lapse = f"Unanswered, {'the first' if len(owed) > 1 else 'it'} lapses {moment(first)}."
    lines = (*card.lines, lapse)
    scene.post(replace(card, title=f"Reminder: {card.title}", lines=lines), request.channel_id)


def _wait_again(scene: Scene, request: Request) -> str:
    scene.put(replace(request, lapses_at=_lapse_time(scene)))
    return ""


@timer(Request, "lapses_at", real_time=True, cancel=_wait_again)
def lapse(scene: Scene, request: Request) -> Event:
    scene.remove(request)
    if (asker := scene.get(Character, request.asker)) and not scene.get(GroupRoll, request.group):
        notify(scene, asker, f"A request of yours has lapsed\n{request.title}\nNobody answered it.")
    return Event(f"⌛ Lapsed unanswered: {request.title}", secret=request.secret)


@timer(GroupRoll, "lapses_at", real_time=True)
def close_group_roll(scene: Scene, group: GroupRoll) -> None:
    """It is kept for a while after the last answer, which may still be added to."""
    if any(scene.get(Request, each) for each in group.rollers):
        scene.put_untracked(replace(group, lapses_at=_lapse_time(scene)))
    else:
        scene.remove(group)


def _lapse_time(scene: Scene) -> int:
    return scene.real_now + scene.book.seconds("figures", "lapse hours")


def _readers(request: Request) -> tuple[object, ...]:
    return request.addressee, request.secret, request.restricted and request.channel_id
