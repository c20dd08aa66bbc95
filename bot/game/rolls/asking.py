"""Asking someone else for a roll: the GM's request, and the other side of an opposed roll."""

from bot.engine.actions import Access, action
from bot.engine.notices import gm_on_duty, pings
from bot.engine.scene import Scene
from bot.game.common.lookup import EVERYONE, ME, all_players, find_actor
from bot.game.common.rights import check_not_concealed
from bot.game.requests.answering import BY_THE_GM, answer, request_card
from bot.game.rolls.modifiers import apply_modifiers, difficulty_for
from bot.game.rolls.roller import MINE, choose_roller, from_label
from bot.game.rolls.rolling import make_roll, roll, roll_card, set_total_to_beat
from bot.model.calls import Call
from bot.model.cards import POSTED_APART, Button, Card, Tone
from bot.model.character import Character
from bot.model.records import Request
from bot.model.text import joined
from bot.rules.actor import Actor
from bot.rules.droid import Droid
from bot.rules.names import name_key
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from bot.rules.wording import listed, shortened


@action("ask_for_roll", Access.GM)
def ask_for_roll(
    scene: Scene,
    who: str,
    what: str,
    vs: str = "",
    mod: str = "",
    note: str = "",
    blind: bool = False,
) -> Card:
    note = shortened(note, 200)
    terms = joined(
        vs and not blind and f"Against {vs}", mod, blind and "Only the GM sees the result"
    )
    details = [line for line in (terms, note and f"“{note}”") if line]
    group, asked = scene.randomness.new_id(), []
    rollers = all_players(scene) if name_key(who) == EVERYONE else [find_actor(scene, who)]
    for each in rollers:
        player, droid, name = _roller(scene, each, what, vs, mod)
        text = "\n".join((f"{scene.me} asks {name}", *details))
        asked.append(
            _ask(scene, player, roll(what, vs, mod, droid, note, blind=blind), text, group)
        )
    card = (
        request_card(scene, asked[0])
        if len(asked) == 1
        else _group_card(scene, asked, what, details)
    )
    return replace(card, apart=POSTED_APART if blind and vs else "")


@action("oppose", Access.PLAY)
def oppose(
    scene: Scene, what: str, against: str, their_skill: str = "", mod: str = "", droid: str = ""
) -> Card:
    scene.check_share(Request)
    what, droid = from_label(scene, what, droid)
    their_skill = their_skill or what.removeprefix(MINE)
    player, defender, name = _roller(scene, find_actor(scene, against), their_skill, "", "")
    made = make_roll(scene, what, mod=mod, droid=droid)
    if made.droid and made.droid == defender:
        raise Refusal("A droid can't oppose itself. Name someone else.")
    if roller := scene.get(Droid, made.droid):
        check_not_concealed(roller)
    request = _ask(scene, player, roll(their_skill, droid=defender), f"{made.roller} asks {name}")
    made = replace(made, request=request.id)
    rolled, asked = roll_card(scene, made), request_card(scene, set_total_to_beat(scene, made))
    return replace(
        asked,
        title=rolled.title,
        lines=(*rolled.lines, asked.title, *asked.lines),
        buttons=(*asked.buttons, *rolled.buttons),
    )


def _roller(
    scene: Scene, found: Actor, what: str, vs: str, mod: str
) -> tuple[Character | None, str, str]:
    """Who answers, the droid option of their roll, and the roll in words."""
    player = scene.get(Character, check_not_concealed(found).played_by)
    # Try it as they would, so that a mistake is found now and not days later by someone else.
    with scene.members.standing_in_for(player or gm_on_duty(scene) or scene.me):
        choice = choose_roller(scene, what, ME if found.played_by == found.id else found.id)
        apply_modifiers(choice.pool, mod, 1)
        difficulty_for(scene, choice, vs)
    droid, roller = (choice.droid.id, choice.droid.name) if choice.droid else (ME, str(player))
    return player, droid, f"{roller} for {choice.pool.name or choice.pool.code}"


def _group_card(scene: Scene, asked: list[Request], what: str, details: list[str]) -> Card:
    """One button for all, which finds the request of whoever presses it."""
    players = [scene.get(Character, request.addressee) for request in asked]
    return Card(
        title=f"{scene.me} asks everyone for {what}",
        lines=(*details, f"Waiting for {listed(map(str, players))}."),
        tone=Tone.WAITING,
        buttons=[Button(label="Roll", call=answer(asked[0].group), tone=Tone.GOOD)],
        pings=pings(*players),
    )


def _ask(scene: Scene, player: Character | None, call: Call, text: str, group: str = "") -> Request:
    request = Request(
        id=scene.randomness.new_id(),
        asker=scene.me.id,
        addressee=player.id if player else None,
        text=text,
        call=call,
        button="Roll",
        for_roll=True,
        granted=(BY_THE_GM,) if scene.is_gm else (),
        group=group,
        at=scene.real_now,
        channel_id=scene.origin.channel_id,
        room=scene.ledger.room,
        remind_at=scene.now + scene.book.seconds("figures", "reminder hours"),
    )
    return scene.put(request)
