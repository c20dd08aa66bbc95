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
        buttons=hit_buttons([hit]),
    )
    return told_there(scene, card)


@action("take_hit", Access.PLAY, minor=True)
def take_hit(scene: Scene, hits: tuple[str, ...]) -> Card:
    hit, target = _find_own(scene, hits)
    move_to_room_of(scene, hit)
    return told_there(scene, _applied(scene, hit, f"{target} takes the hit, and is"))


@action("show_hit", Access.VIEW, is_screen=True)
def show_hit(scene: Scene) -> Card:
    hits = hits_to_answer(scene) or (scene.all(Hit) if scene.is_gm else [])
    return _screen(scene, hits[0]) if hits else private("No hit is waiting")


@timer(Hit, "remind_at", "a reminder", real_time=True)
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


@timer(Hit, "lapses_at", "the landing of a hit", real_time=True)
def land_hit(scene: Scene, hit: Hit) -> Event | None:
    if scene.get(Actor, hit.target) is None:  # format 4 kept the hit when its target was undone
        scene.remove(hit)
        return None
    card = apply_unanswered(scene, hit)
    if not scene.ledger.concealed:
        target = scene.get(Actor, hit.target)
        told = (
            (present_player(scene, target), gm_on_duty(scene)) if target and target.is_out else ()
        )
        scene.post(replace(card, pings=pings(*told)), hit.channel_id)
    return Event(card.text)


def drop_pointless_hits(scene: Scene) -> None:
    """Remove the hits on whoever the open entry has finished off, or taken out of play."""
    for record_id, before in list(scene.ledger.touched.items()):
        now = scene.get(Actor, record_id)
        if isinstance(before, Actor) and (now is None or now.concealed or is_finished(now)):
            for hit in waiting_hits(scene, before):
                scene.remove(hit)


def apply_unanswered(scene: Scene, hit: Hit) -> Card:
    return _applied(scene, hit, f"The hit lands, and {scene.get(Actor, hit.target)} is")


def hits_for(scene: Scene, player: Character) -> list[Hit]:
    targets = ((hit, scene.get(Actor, hit.target)) for hit in scene.all(Hit))
    return [hit for hit, it in targets if it and it.played_by == player.id and not it.concealed]


def hits_to_answer(scene: Scene) -> list[Hit]:
    """Return the member's own hits and, for a GM, those on the players who are absent."""
    hits = hits_for(scene, scene.me)
    for hit in scene.all(Hit) if scene.is_gm else ():
        target = scene.get(Actor, hit.target)
        if target and not present_player(scene, target) and hit not in hits:
            hits.append(hit)
    return hits


def hit_buttons(hits: Sequence[Hit]) -> list[Button]:
    """Make one pair of buttons for all. Each member's press goes to the first that is theirs."""
    ids = tuple(hit.id for hit in hits)
    spent = len(hits[0].resistance.cp_dice) if len(ids) == 1 else 0
    spend = Button(label="+1 CP", call=resist_hit(ids, spent), tone=Tone.GOOD)
    return [spend, link("Take it", take_hit(ids))] if ids else []


def offer_of_points(scene: Scene, card: Card, hits: Sequence[Hit]) -> Card:
    """Add the buttons to the card, and a ping for whoever may spend."""
    hits = [hit for hit in hits if scene.get(Hit, hit.id)]
    if not hits:
        return card
    targets = scene.all(Actor, {hit.target for hit in hits})
    landings = {hit.target: hit.lapses_at for hit in reversed(hits) if hit.lapses_at}
    absent = [target for target in targets if not present_player(scene, target)]
    present = [target for target in targets if target not in absent and target.id in landings]
    outside = [target for target in targets if target not in (*absent, *present)]
    lines = list(card.lines)
    if present:
        names, lands = candidates(map(str, present), "and"), min(landings.values())
        lines.append(f"{names} can spend CP to resist. Unanswered, it lands {moment(lands)}.")
    if outside:
        lines.append(
            f"I can't ping whoever plays {candidates(map(str, outside), 'and')} here, so the hit "
            "waits until they or the GM answer it. Mention both them and me to add us."
        )
    if absent:
        names = candidates(map(str, absent), "and")
        lines.append(f"The GM can spend CP for {names}, whose player is away. The hit waits.")
    return replace(
        card,
        lines=lines,
        buttons=(*hit_buttons(hits), *card.buttons),
        pings=pings(*(present_player(scene, target) or gm_on_duty(scene) for target in targets)),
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
    mine = hits_to_answer(scene)
    own = [(hit, target) for hit, target in waiting if hit in mine]
    if own or (scene.is_gm and len(hits) == 1):
        return (own or waiting)[0]
    names = candidates(dict.fromkeys(str(target) for _, target in waiting), "and")
    if scene.is_gm:
        raise Fixable(f"Those are for {names}. Open them one at a time.", Remedy.RESIST)
    told = f"That is for whoever plays {names} to answer."
    raise Fixable(f"{told} Resist opens your own hit.", Remedy.RESIST) if mine else Refusal(told)


def _screen(scene: Scene, hit: Hit) -> Card:
    target = scene.get(Actor, hit.target)
    assert target
    lands = hit.lapses_at and hit.in_real_time(hit.lapses_at)
    return private(
        threat(scene, hit),
        totals_line(hit.damage, hit.resistance.total, hit.harm),
        f"Each CP adds a die to the resistance, and {target} has {target.cp}.",
        f"It lands by itself {moment(lands)}." if lands else "",
        buttons=hit_buttons([hit]) if has_access(scene, Access.PLAY) else (),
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
    return replace(card, lines=(*card.lines, waits), buttons=hit_buttons(more[:1]))


def threat(scene: Scene, hit: Hit) -> str:
    target = scene.get(Actor, hit.target)
    assert target
    return f"{target} would be {after_hit(scene, target, hit.margin, hit.harm)[1]}"
