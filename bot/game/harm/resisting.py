"""A hit that waits: its player spends Character Points on it, or takes it."""

from collections.abc import Sequence

from bot.engine.actions import Access, action
from bot.engine.notices import gm_on_duty, pings
from bot.engine.pipeline import has_access
from bot.engine.scene import Scene
from bot.engine.timers import Event, timer
from bot.game.common.combat import present_player, waiting_hits
from bot.game.common.money import spend_cp
from bot.game.common.remedies import Fixable, Remedy
from bot.game.common.rooms import move_to_room_of, told_there
from bot.game.harm.effects import UNHARMED, after_hit, is_finished, state_lines
from bot.game.harm.strikes import totals_line
from bot.game.views.navigation import shown_again
from bot.game.views.rolls import dice_line
from bot.model.cards import Button, Card, Tone, link, private, public
from bot.model.character import Character
from bot.model.fights import Hit
from bot.model.text import moment, small
from bot.rules.actor import Actor
from bot.rules.dice import with_character_point
from bot.rules.names import candidates
from bot.rules.pools import cp_limit
from bot.rules.refusal import Refusal
from bot.rules.values import replace


@action("resist_hit", Access.PLAY, minor=True)
def resist_hit(scene: Scene, hits: tuple[str, ...], spent: int = 0) -> Card:
    """`spent` is how many had gone when the button was made, so that a double tap spends one."""
    hit, target = _find_own(scene, hits)
    if len(hit.resistance.cp_dice) != spent:
        return shown_again(_screen(scene, hit))
    move_to_room_of(scene, hit)
    spend_cp(scene, target, 1)
    target = scene.latest(target)
    hit = scene.put(replace(hit, resistance=with_character_point(hit.resistance, scene.die)))
    most = cp_limit(scene.book, special=True)
    outcome = after_hit(scene, target, hit.margin, hit.harm)[1]
    dice = small(
        f"Resists with {hit.resistance.code}: {dice_line(hit.resistance)}", f"{target.cp} CP left"
    )
    if outcome == UNHARMED or not target.cp or spent + 1 >= most:
        card = _applied(scene, hit, f"{target} spends a CP, and is")
        return told_there(scene, replace(card, lines=(*card.lines, dice)))
    card = public(
        f"{target} spends a CP, and would be {outcome}",
        totals_line(hit.damage, hit.resistance.total, hit.harm),
        dice,
        tone=Tone.WAITING,
        buttons=hit_buttons(scene, [hit]),
    )
    return told_there(scene, card)


@action("take_hit", Access.PLAY, minor=True)
def take_hit(scene: Scene, hits: tuple[str, ...]) -> Card:
    hit, target = _find_own(scene, hits)
    move_to_room_of(scene, hit)
    return told_there(scene, _applied(scene, hit, f"{target} takes the hit, and is"))


@action("show_hit", Access.VIEW, is_screen=True)
def show_hit(scene: Scene) -> Card:
    hits = hits_for(scene, scene.me) or (scene.all(Hit) if scene.is_gm else [])
    return _screen(scene, hits[0]) if hits else private("No hit is waiting")


def _wait_again(scene: Scene, hit: Hit) -> str:
    scene.put(replace(hit, lapses_at=scene.real_now + scene.book.seconds("figures", "hit hours")))
    return ""


@timer(Hit, "remind_at", real_time=True)
def remind_of_hit(scene: Scene, hit: Hit) -> None:
    """Once for all that wait for the same player in the same place."""
    target = scene.get(Actor, hit.target)
    player = present_player(scene, target) if target else None
    hits = (
        [it for it in hits_for(scene, player) if it.channel_id == hit.channel_id] if player else []
    )
    for each in (hit, *hits):
        scene.put_untracked(replace(each, remind_at=None))
    if hits:
        card = public(f"Reminder: {threat(scene, hit)}")
        scene.post(offer_of_points(scene, card, hits), hit.channel_id)


@timer(Hit, "lapses_at", real_time=True, cancel=_wait_again)
def land_hit(scene: Scene, hit: Hit) -> Event:
    card = apply_unanswered(scene, hit)
    if not scene.ledger.concealed:
        target = scene.get(Actor, hit.target)
        told = (
            (present_player(scene, target), gm_on_duty(scene)) if target and target.is_out else ()
        )
        scene.post(replace(card, pings=pings(*told)), hit.channel_id)
    return Event(card.text)


def apply_unanswered(scene: Scene, hit: Hit) -> Card:
    return _applied(scene, hit, f"The hit lands, and {scene.get(Actor, hit.target)} is")


def hits_for(scene: Scene, player: Character) -> list[Hit]:
    targets = ((hit, scene.get(Actor, hit.target)) for hit in scene.all(Hit))
    return [hit for hit, it in targets if it and it.played_by == player.id and not it.concealed]


def hit_buttons(scene: Scene, hits: Sequence[Hit]) -> list[Button]:
    """One pair for all. Each player's press goes to the first of theirs."""
    firsts: dict[str | None, Hit] = {}
    for hit in hits:
        if target := scene.get(Actor, hit.target):
            firsts.setdefault(target.played_by, hit)
    ids = tuple(hit.id for hit in firsts.values())
    spent = len(hits[0].resistance.cp_dice) if len(ids) == 1 else 0
    spend = Button(label="+1 CP", call=resist_hit(ids, spent), tone=Tone.GOOD)
    return [spend, link("Take it", take_hit(ids))] if ids else []


def offer_of_points(scene: Scene, card: Card, hits: Sequence[Hit]) -> Card:
    """The card, with a ping and the buttons for whoever may spend."""
    if not hits:
        return card
    targets = list(filter(None, (scene.get(Actor, hit.target) for hit in hits)))
    names = candidates(dict.fromkeys(map(str, targets)), "and")
    lands = moment(hits[0].lapses_at or scene.real_now)
    told = f"{names} can spend CP to resist. Unanswered, it lands {lands}."
    return replace(
        card,
        lines=(*card.lines, told),
        buttons=(*hit_buttons(scene, hits), *card.buttons),
        pings=pings(*(present_player(scene, it) for it in targets)),
        tone=Tone.WAITING,
    )


def _find_own(scene: Scene, hits: Sequence[str]) -> tuple[Hit, Actor]:
    waiting = [
        (hit, target)
        for each in hits
        if (hit := scene.get(Hit, each)) and (target := scene.get(Actor, hit.target))
    ]
    if not waiting:
        raise Refusal("That hit has already landed. /log shows how.")
    own = [pair for pair in waiting if pair[1].played_by == scene.me.id]
    if own or (scene.is_gm and len(hits) == 1):
        return (own or waiting)[0]
    names = candidates((str(target) for _, target in waiting), "and")
    if scene.is_gm:
        raise Fixable(f"Those are for {names}. Open them one at a time.", Remedy.RESIST)
    raise Refusal(f"That is for whoever plays {names} to answer.")


def _screen(scene: Scene, hit: Hit) -> Card:
    target = scene.get(Actor, hit.target)
    assert target
    return private(
        threat(scene, hit),
        totals_line(hit.damage, hit.resistance.total, hit.harm),
        f"Each CP adds a die to the resistance, and {target} has {target.cp}.",
        f"It lands by itself {moment(hit.lapses_at)}." if hit.lapses_at else "",
        buttons=hit_buttons(scene, [hit]) if has_access(scene, Access.PLAY) else (),
        tone=Tone.WAITING,
    )


def _applied(scene: Scene, hit: Hit, lead: str) -> Card:
    """The card goes on to the same player's next hit, if they have one."""
    scene.remove(hit)
    target = scene.get(Actor, hit.target)
    assert target, "nobody's character or droid is ever deleted"
    after, outcome = after_hit(scene, target, hit.margin, hit.harm)
    player = scene.get(Character, target.played_by)
    for other in waiting_hits(scene, target) if is_finished(after) else ():
        scene.remove(other)
    lines = [
        totals_line(hit.damage, hit.resistance.total, hit.harm),
        *state_lines(scene, target, scene.put(after)),
    ]
    card = public(f"{lead} {outcome}", *lines, tone=Tone.GOOD if after == target else Tone.BAD)
    more = (
        [it for it in hits_for(scene, player) if it.channel_id == hit.channel_id] if player else []
    )
    if not more:
        return card
    waits = f"Another hit waits. {threat(scene, more[0])}"
    return replace(card, lines=(*card.lines, waits), buttons=hit_buttons(scene, more[:1]))


def threat(scene: Scene, hit: Hit) -> str:
    target = scene.get(Actor, hit.target)
    assert target
    return f"{target} would be {after_hit(scene, target, hit.margin, hit.harm)[1]}"
