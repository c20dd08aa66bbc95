"""Answering a request: with a yes, a roll, or a no."""

from dataclasses import replace

from bot.engine.actions import ACTIONS, GM_ONLY, Access, action, check_access
from bot.engine.consent import request_card
from bot.engine.scene import Scene
from bot.game.notify import notify, notify_gm
from bot.game.turns import attempt, close
from bot.model.cards import Audience, Button, Card, Tone, private
from bot.model.records import NOWHERE, Character, Request
from bot.model.text import moment, plain
from bot.rules.refusal import Refusal

QUEUE_SHOWN = 25
BY_THE_GM = "asked by the GM"  # granted to a roll whose result goes back to its asker


@action(Access.PLAY)
async def answer(scene: Scene, request: str) -> Card:
    """Run what was asked for, as the member whose deed it is."""
    asked, answerer = find_request(scene, request), scene.me
    if not (scene.is_gm or asked.addressee == answerer.id):
        raise Refusal(f"That is for {_addressee(scene, asked)} to answer.")
    doer = scene.get(Character, (asked.addressee or answerer.id) if asked.for_roll else asked.asker)
    if doer is None:
        raise Refusal("The member that this concerns is gone. Decline it to clear it.")
    if asked.call.action in ACTIONS and ACTIONS[asked.call.action].access in GM_ONLY:
        # Nothing makes such a request, but an imported archive could hold one.
        raise Refusal("A request can't carry a GM's command. Decline it to clear it.")
    asker = scene.get(Character, asked.asker)
    scene.look_up(list(filter(None, (asker, doer))))
    by_gm, scene.granted = scene.is_gm, scene.granted.union(asked.granted)
    scene.act_as(doer)
    enter(scene, asked)
    try:
        deed, card = await attempt(scene, asked.call)
    except Refusal as refused:
        if doer.id == answerer.id:
            raise
        raise Refusal(_cannot(doer, refused, hears_why=by_gm)) from None
    scene.remove(asked)
    again = _asked_again(scene) if deed == "request" else None
    if again and _title(again) == _title(asked) and again.addressee == asked.addressee:
        card = replace(card, lines=("This has changed since it was first asked.", *card.lines))
    elif doer.id != answerer.id:
        scene.involve(answerer)
        credit = f"{'Rolled' if asked.for_roll else 'Agreed to'} by {answerer}."
        card = replace(card, lines=(*card.lines, credit))
    told = card.logged if asked.for_roll else ""  # a blind roll's result, for the GM who asked
    card = close(scene, deed, card)
    if asker and not card.public:
        _tell_asker(scene, asked, asker, told or card.text)
    return _deliver(scene, asked, card, own=answerer.id == doer.id)


@action(Access.VIEW)
def decline(scene: Scene, request: str) -> Card:
    asked, me = find_request(scene, request), scene.me
    if me.id != asked.asker:
        check_access(scene, Access.PLAY)
        if not (scene.is_gm or me.id == asked.addressee):
            raise Refusal(f"That is for {_addressee(scene, asked)} to answer.")
    scene.remove(asked)
    enter(scene, asked)
    card = Card(
        title=f"{me} {'withdraws' if me.id == asked.asker else 'declines'} a request",
        lines=(_title(asked),),
        audience=Audience.GM if asked.secret else Audience.PUBLIC,
        tone=Tone.BAD,
    )
    return _deliver(scene, asked, close(scene, "decline", card), own=True)


@action(Access.VIEW, shows=True)
def show_request(scene: Scene, request: str) -> Card:
    asked = find_request(scene, request)
    if not scene.is_gm and scene.me.id not in (asked.asker, asked.addressee):
        raise Refusal(f"That is for {_addressee(scene, asked)} to answer.")
    return replace(request_card(scene, asked, ping=False), audience=Audience.PRIVATE)


@action(Access.GM_VIEW, shows=True)
def queue(scene: Scene) -> Card:
    waiting = sorted(scene.all(Request), key=lambda request: request.addressee is not None)
    if not waiting:
        return private("Nothing is waiting")
    first = request_card(scene, waiting[0], ping=False)
    others = waiting[1 : QUEUE_SHOWN + 1]
    return replace(
        first,
        title=f"{len(waiting)} waiting. First: {first.title}",
        lines=(*first.lines, *request_lines(scene, others)),
        audience=Audience.PRIVATE,
        buttons=(*first.buttons, *([Button(label="What is left", call=queue())] if others else [])),
        menu=request_menu(others),
        menu_hint="Open another request",
    )


def enter(scene: Scene, asked: Request) -> None:
    """What comes of a request is done where it was asked, wherever it is answered."""
    scene.room, scene.channel_id = asked.room or scene.room, asked.channel_id


def request_lines(scene: Scene, requests: list[Request]) -> list[str]:
    return [f"⏳ {_title(it)} (for {_addressee(scene, it)}, {moment(it.at)})" for it in requests]


def request_menu(requests: list[Request]) -> list[Button]:
    return [Button(label=plain(_title(each)), call=show_request(each.id)) for each in requests]


def _tell_asker(scene: Scene, asked: Request, asker: Character, result: str) -> None:
    """A private roll is the roller's and the GMs', and no business of anyone else who asked."""
    if not asked.for_roll:
        notify(scene, asker, result)
    elif BY_THE_GM in asked.granted and asker.id in [gm.id for gm in scene.gms]:
        notify(scene, asker, result, as_gm=True)
    elif BY_THE_GM in asked.granted:
        notify_gm(scene, result)


def _asked_again(scene: Scene) -> Request | None:
    """The request that an answer led to."""
    return next(filter(None, (scene.get(Request, each) for each in scene.pending)), None)


def _deliver(scene: Scene, asked: Request, card: Card, *, own: bool) -> Card:
    """The result goes where it was asked for, and a private one only to whom it belongs."""
    if card.public and asked.channel_id == NOWHERE:
        return replace(card, audience=Audience.PRIVATE, pings=())
    if card.public and asked.channel_id != scene.origin.channel_id:
        scene.post(card, asked.channel_id, scene.replied_entry)
        return private("Done", "The result is posted where it was asked for.")
    if card.public or own:
        return card
    return private("Done", "The result is private. It is in the GM's /log.")


def _cannot(doer: Character, refused: Refusal, *, hears_why: bool) -> str:
    # The reason may name the asker's balance, which another player has no business knowing.
    why = f" They would be told: “{refused}”" if hears_why else ""
    return f"{doer} can't do that as things stand, so the request still waits.{why}"


def find_request(scene: Scene, request: str) -> Request:
    group = [each for each in scene.all(Request) if request in (each.id, each.group)]
    if group:  # the member's own, or for a GM the first that is left
        return min(group, key=lambda each: each.addressee != scene.me.id)
    raise Refusal("That request has already been answered or withdrawn. /log shows how.")


def _addressee(scene: Scene, request: Request) -> str:
    return str(scene.get(Character, request.addressee) or "the GM")


def _title(request: Request) -> str:
    return request.text.partition("\n")[0]
