"""The one card of a roll that was asked of several. It is edited as they answer."""

from bot.engine.scene import Scene
from bot.game.requests.answering import answer
from bot.model.cards import Button, Card, Tone, public
from bot.model.records import Asked, GroupRoll, Request
from bot.model.text import small
from bot.rules.values import replace
from bot.rules.wording import first_few

MOST_LISTED = 40


def group_card(scene: Scene, group: GroupRoll) -> Card:
    title, *details = group.text.split("\n")
    waiting = [each for each in group.rollers if scene.get(Request, each)]
    lines = [
        group.results.get(each) or (f"⏳ {name}" if each in waiting else f"▫️ {name} didn't roll")
        for each, name in group.rollers.items()
    ]
    left = f"Waiting for {len(waiting)} of {len(lines)}" if waiting else "Nobody is missing"
    return public(
        title,
        *details,
        *first_few(lines, MOST_LISTED),
        small(left),
        tone=Tone.WAITING if waiting else Tone.PLAIN,
        # One button for all, which finds the request of whoever presses it.
        buttons=[Button(label="Roll", call=answer(group.id), tone=Tone.GOOD)] if waiting else (),
    )


def redraw_group_rolls(scene: Scene) -> None:
    """Edit the card of each one that the open entry has changed, or a request of."""
    involved = scene.ledger.involved
    states = (state for each in involved for state in (involved[each], scene.get(Asked, each)))
    ids = (it.group if isinstance(it, Request) else it.id for it in states if isinstance(it, Asked))
    for group_id in dict.fromkeys(ids):
        group = scene.get(GroupRoll, group_id)
        before = involved.get(group_id, group)
        if isinstance(before, GroupRoll):
            title = before.text.partition("\n")[0]
            card = group_card(scene, group) if group else public(title, "The GM has taken it back.")
            scene.post(replace(card, live=group_id), before.channel_id)
