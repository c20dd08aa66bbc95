"""Asking for a yes. The action stops, and runs again from the start once the answer comes."""

from dataclasses import dataclass
from hashlib import sha256

from bot.engine.actions import ACTIONS
from bot.engine.scene import Scene
from bot.model.calls import Call
from bot.model.cards import Audience, Button, Card, Tone
from bot.model.records import Character, Request
from bot.model.text import nameless
from bot.rules.refusal import Refusal

# Arguments that name a record. A request keeps its id, whatever is renamed meanwhile.
_NAMING = ("droid", "by", "load")


@dataclass(kw_only=True)
class Consent(Exception):
    text: str  # its first line is the title. If it changes, the yes is asked for again
    terms: str = ""  # not shown, but asked for again too if it changes
    details: str = ""  # shown below the text, for what can't change while it waits
    addressee: Character | None = None  # None is the GM, who can also answer for anyone
    personal: bool = False  # asked even by a GM, as when it spends the addressee's credits
    label: str = "Approve"
    review: str | None = None  # for an undo, its entry

    @property
    def key(self) -> str:
        """A yes holds for these terms only: at another price, it is asked for again."""
        terms = nameless(f"{self.addressee} {self.text} {self.terms}")
        return sha256(terms.encode()).hexdigest()[:16]


def require(scene: Scene, consent: Consent) -> None:
    """Go on if the yes isn't needed or has been given. Call it before changing anything."""
    own = consent.addressee is not None and consent.addressee.id == scene.me.id
    if own or (scene.is_gm and not consent.personal) or consent.key in scene.granted:
        return
    if scene.happened:
        raise RuntimeError("Consent was asked for after something had changed")
    raise consent


def open_request(scene: Scene, call: Call, consent: Consent) -> Card:
    call, waiting = (
        _pinned(scene, call),
        [it for it in scene.all(Request) if it.asker == scene.me.id],
    )
    if any(each.call == call and consent.key in each.granted for each in waiting):
        raise Refusal("You have already asked for that. /me lists what is waiting.")
    scene.look_up(scene.gms)
    # Asking another player about a concealed droid would tell them what became of it.
    addressee = None if scene.concealed else consent.addressee
    request = Request(
        id=scene.chance.token(),
        asker=scene.me.id,
        addressee=addressee.id if addressee else None,
        text="\n".join(filter(None, (consent.text, consent.details))),
        call=call,
        label=consent.label,
        granted=(*sorted(scene.granted), consent.key),
        review=consent.review,
        secret=scene.concealed,
        at=scene.real_now,
        channel_id=scene.channel_id,
        room=scene.room,
    )
    return request_card(scene, scene.put(request))


def _pinned(scene: Scene, call: Call) -> Call:
    typed = {
        each.name: call.arguments.get(each.name, "")
        for each in ACTIONS[call.action].parameters
        if each.name in _NAMING and (each.name in call.arguments or each.name == "droid")
    }
    return call.given({name: scene.named[it] for name, it in typed.items() if it in scene.named})


def request_card(scene: Scene, request: Request, *, ping: bool = True) -> Card:
    addressee = scene.get(Character, request.addressee)
    title, *lines = request.text.split("\n")
    answer, decline = (
        Call(action=name, arguments={"request": request.id}) for name in ("answer", "decline")
    )
    preview = Call(action="review_undo", arguments={"entry": request.review})
    review = [Button(label="Review", call=preview)] if request.review else []
    if request.review:
        answer = Call(action="approve_undo", arguments={"request": request.id})
    away = " (away, so the GM can answer)" if addressee and addressee.away else ""
    return Card(
        title=title,
        lines=(*lines, f"Waiting for {addressee or 'the GM'}{away}."),
        audience=Audience.GM if request.secret else Audience.PUBLIC,
        tone=Tone.WAITING,
        buttons=(
            Button(label=request.label, call=answer, tone=Tone.GOOD),
            Button(label="Decline" if addressee else "Deny", call=decline, tone=Tone.BAD),
            *review,
        ),
        pings=pings(addressee or gm_on_duty(scene)) if ping else (),
    )


def gm_on_duty(scene: Scene) -> Character | None:
    """The first GM who isn't away. A request reaches one GM, not all of them."""
    return min(scene.gms, key=lambda gm: gm.away, default=None)


def pings(*characters: Character | None) -> tuple[int, ...]:
    wanted = (each.user_id for each in characters if each and each.pings and not each.away)
    return tuple(dict.fromkeys(user_id for user_id in wanted if user_id))
