"""Asking someone else for a roll: the GM's request, and the other side of an opposed roll."""

from dataclasses import replace

from bot.game.engine.actions import Access, action
from bot.game.engine.calls import Call
from bot.game.engine.cards import Card
from bot.game.engine.consent import check_room_to_ask, gm_on_duty, request_card
from bot.game.engine.records import Character, Request
from bot.game.engine.scene import Scene
from bot.game.engine.text import joined
from bot.game.lookup import find_someone
from bot.game.rights import check_in_the_open
from bot.game.rolls.choosing import choose
from bot.game.rolls.rolling import make_roll, roll, roll_card
from bot.game.rolls.setting_up import adjusted, difficulty_for
from bot.rules.difficulty import MAX_TARGET
from bot.rules.droid import Droid
from bot.rules.refusal import Refusal, shortened


@action(Access.GM)
def ask_for_roll(
    scene: Scene,
    who: str,
    what: str,
    vs: str = "",
    mod: str = "",
    note: str = "",
    blind: bool = False,
) -> Card:
    player, droid, name = _roller(scene, who, what, vs, mod)
    note = shortened(note, 200)
    call = roll(what, vs, mod, droid, note, blind=blind)
    terms = joined(
        vs and not blind and f"Against {vs}", mod, blind and "Only the GM sees the result"
    )
    text = "\n".join(filter(None, (f"{scene.me} asks {name}", terms, note and f"“{note}”")))
    return replace(request_card(scene, _ask(scene, player, call, text)), apart=blind and bool(vs))


@action(Access.PLAY)
def oppose(
    scene: Scene, what: str, against: str, their_skill: str = "", mod: str = "", droid: str = ""
) -> Card:
    check_room_to_ask(scene)
    player, defender, name = _roller(scene, against, their_skill or what, "", "")
    made = make_roll(scene, what, mod=mod, droid=droid)
    if made.droid and made.droid == defender:
        raise Refusal("A droid can't oppose itself. Name someone else.")
    if roller := scene.get(Droid, made.droid):
        check_in_the_open(roller)
    total = made.throw.total
    # The starter wins a tie, so the answer has to reach one more.
    note = f"opposing a {total}, which wins a tie"
    call = roll(their_skill or what, str(min(total + 1, MAX_TARGET)), droid=defender, note=note)
    rolled = roll_card(scene, made)
    asked = request_card(
        scene, _ask(scene, player, call, f"{made.roller} asks {name} to beat {total}")
    )
    return replace(asked, title=rolled.title, lines=(*rolled.lines, asked.title, *asked.lines))


def _roller(
    scene: Scene, who: str, what: str, vs: str, mod: str
) -> tuple[Character | None, str, str]:
    """Who answers, the droid option of their roll, and the roll in words."""
    found = find_someone(scene, who)
    if isinstance(found, Droid):
        player, droid = scene.get(Character, check_in_the_open(found).player), found.id
    else:
        player, droid = found, ""
    # Try it as they would, so that a mistake is found now and not days later by someone else.
    asker = scene.member
    scene.act_as(player or gm_on_duty(scene) or scene.me)
    choice = choose(scene, what, droid)
    adjusted(choice.pool, mod, 1)
    difficulty_for(scene, choice, vs)
    scene.member = asker
    roller = choice.droid.name if choice.droid else player
    return (
        player,
        choice.droid.id if choice.droid else "me",
        f"{roller} for {choice.pool.name or choice.pool.code}",
    )


def _ask(scene: Scene, player: Character | None, call: Call, text: str) -> Request:
    request = Request(
        id=scene.chance.token(),
        asker=scene.me.id,
        addressee=player.id if player else None,
        text=text,
        call=call,
        label="Roll",
        for_roll=True,
        channel_id=scene.origin.channel_id,
        remind_at=scene.now + scene.book.seconds("figures", "reminder hours"),
    )
    return scene.put(request)
