"""Awards, fines, the bench, and moving droids between players."""

from dataclasses import replace
from enum import StrEnum

from bot.game.droids.handing_on import with_title
from bot.game.engine.actions import Access, action
from bot.game.engine.cards import DONE, Card, Tone, confirm, on_record, private, public
from bot.game.engine.origin import Member
from bot.game.engine.records import Character, Request
from bot.game.engine.scene import Scene
from bot.game.engine.text import credits as show_credits
from bot.game.field.places import UNKNOWN, beside, read_place
from bot.game.field.upshots import cut_loose
from bot.game.lookup import EVERYONE, embodied, everyone, find_someone
from bot.game.notify import notify
from bot.game.rights import check_in_the_open, within_reach
from bot.game.visibility import frozen
from bot.rules.droid import Droid, Seizure
from bot.rules.names import key
from bot.rules.refusal import Refusal, listed, within
from bot.rules.values import MAX_CREDITS


class Taking(StrEnum):
    STOLEN = "stolen"
    IMPOUNDED = "impounded"
    RETURNED = "returned"


@action(Access.GM)
def award(
    scene: Scene,
    to: str,
    credits: int | None = None,
    cp: int | None = None,
    reason: str = "",
    member: Member | None = None,
) -> Card:
    """`member` is the server's member of that name, for one who hasn't played yet."""
    if credits is None and cp is None:
        raise Refusal("Give credits, cp or both.")
    if min(credits or 0, cp or 0) < 0:
        raise Refusal("An award can't be negative. /gm fine takes credits, and /gm set changes CP.")
    gain = 0 if credits is None else within("The credits", credits, 1, MAX_CREDITS)
    points = 0 if cp is None else within("The CP", cp, 1, 1000)
    names = []
    for taker in _takers(scene, to, member):
        if isinstance(taker, Character):
            taker = scene.put(replace(taker, credits=taker.credits + gain))
            learner = embodied(scene, taker) or taker
            scene.put(replace(learner, cp=learner.cp + points))
        elif gain:
            raise Refusal(
                f"{taker.name} is a droid, and holds no credits. Award them to its player."
            )
        else:
            scene.put(replace(taker, cp=taker.cp + points))
        names.append(str(taker) if isinstance(taker, Character) else taker.name)
    what = listed(
        filter(None, ((gain and show_credits(gain)) or "", (points and f"{points} CP") or ""))
    )
    whom = names[0] if len(names) == 1 else "each player"
    return public(f"{scene.me} awards {whom} {what}", _reason(reason), tone=Tone.GOOD)


@action(Access.GM)
def fine(scene: Scene, who: str, credits: int, reason: str = "") -> Card:
    """Whoever can't pay in full pays what they have, and the card says what is left."""
    found = find_someone(scene, who)
    payer = found if isinstance(found, Character) else scene.get(Character, found.title_holder)
    if payer is None:
        raise Refusal("That droid has no owner to fine.")
    paid = min(within("The fine", credits, 1, MAX_CREDITS), payer.credits)
    scene.put(replace(payer, credits=payer.credits - paid))
    owed = (
        f"{show_credits(credits - paid)} of it can't be paid. The rest is up to the GM."
        if paid < credits
        else ""
    )
    card = public(f"{payer} is fined {show_credits(credits)}", _reason(reason), owed, tone=Tone.BAD)
    return on_record(card)


@action(Access.GM)
def bench(scene: Scene, member: Member, release: bool = False) -> Card:
    player = scene.join(member)
    if player.id in scene.campaign.gms:
        raise Refusal("A GM can't be benched. /gm campaign co-gm removes one.")
    if player.benched != release:
        raise Refusal(f"{player} is {'not' if release else 'already'} benched.")
    scene.put(replace(player, benched=not release))
    if release:
        return public(f"{player} is back in play")
    return public(f"{player} is benched", "They keep everything, and can look but not act.")


@action(Access.GM)
def seize(
    scene: Scene, droid: str, how: Taking | None = None, by: Member | None = None, place: str = ""
) -> Card:
    found = within_reach(scene, droid)
    if how is Taking.RETURNED:
        return _return(scene, found)
    if found.seizure:
        raise Refusal(f"{found.name} is already {found.seizure.how}. how:returned gives it back.")
    how, loose = how or Taking.STOLEN, cut_loose(scene, check_in_the_open(found))
    seizure = Seizure(how=how, at=scene.real_now, last_seen=frozen(loose))
    taken = replace(
        loose, seizure=seizure, player=None, task="", place=read_place(place) if place else UNKNOWN
    )
    if by:
        thief = scene.join(by)
        taken = replace(
            taken,
            player=thief.id,
            place=taken.place if place else beside(scene, taken, thief).place,
        )
        notify(scene, thief, f"You have {found.name}\nOnly you and the GM see what you do with it.")
    scene.put(taken)
    return Card(
        title=f"{found.name} has been {how}",
        lines=("Its sheet and the board show it as it was last seen.",),
        tone=Tone.BAD,
        apart=DONE if by or place else "",
    )


@action(Access.GM)
def reassign(
    scene: Scene, what: str, to: Member, keep_owner: bool = False, confirmed: tuple[str, ...] = ()
) -> Card:
    """One droid, or all of a member's, who may have left the server."""
    source, heir = find_someone(scene, what), scene.join(to)
    if isinstance(source, Droid):
        droids = [source]
    else:
        droids = [
            it for it in scene.all(Droid) if source.id in (it.owner, it.player) and not it.concealed
        ]
    if not droids:
        raise Refusal(f"{source} has no droids to hand on.")
    for droid in droids:
        check_in_the_open(droid)
    names = listed(droid.name for droid in droids)
    if confirmed != (moved := tuple(droid.id for droid in droids)):
        button = confirm("Reassign", reassign(source.id, to, keep_owner, moved))
        return private(f"Hand these on to {heir}?", names, buttons=[button])
    for droid in droids:
        whole = isinstance(source, Droid)
        owned = (
            replace(with_title(droid, heir), player=droid.player)
            if not keep_owner and (whole or droid.owner == source.id)
            else droid
        )
        scene.put(
            replace(
                owned,
                player=heir.id if whole or droid.player == source.id else droid.player,
                supervisor=None,
            )
        )
    for request in scene.all(Request):
        if request.for_roll and request.call.arguments.get("droid") in moved:
            scene.put(replace(request, addressee=heir.id))
    return public(f"{scene.me} hands droids on to {scene.involve(heir)}", names)


def _return(scene: Scene, droid: Droid) -> Card:
    if droid.seizure is None:
        raise Refusal(f"{droid.name} hasn't been stolen or impounded.")
    before = droid.seizure.last_seen
    back = replace(
        cut_loose(scene, droid), seizure=None, player=before.player, task="", place=before.place
    )
    keeper = scene.get(Character, before.player)
    if keeper:
        back = replace(beside(scene, back, keeper), supervisor=keeper.id if back.on else None)
    scene.put(back)
    return public(
        f"{droid.name} is back with {keeper or 'the GM'}",
        "/status shows how it has fared.",
        tone=Tone.GOOD,
    )


def _takers(scene: Scene, to: str, member: Member | None) -> list[Character | Droid]:
    if key(to) == EVERYONE:
        return everyone(scene)
    return [scene.join(member) if member else find_someone(scene, to)]


def _reason(typed: str) -> str:
    within("The length of a reason", len(typed), 0, 300)
    return typed
