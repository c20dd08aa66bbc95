"""Asking for a yes. The action stops, and runs again from the start once the answer comes."""

from dataclasses import dataclass
from hashlib import sha256

from bot.engine.scene import Scene
from bot.engine.waits import reminder_time
from bot.model.calls import Call
from bot.model.cards import Card
from bot.model.character import Character
from bot.model.records import Request
from bot.model.text import nameless
from bot.rules.refusal import Refusal

# Arguments that name a record. A request keeps its id, whatever is renamed meanwhile.
_NAMING = ("droid", "who", "what", "by", "load")
_WITH_A_DEFAULT = ("droid", "who")


@dataclass(kw_only=True)
class Consent(Exception):
    text: str  # its first line is the title. If it changes, the yes is asked for again
    terms: str = ""  # not shown, but asked for again too if it changes
    # Where the call holds all the terms, the yes goes by this, and outlasts a change of wording.
    topic: str = ""
    details: str = ""  # shown below the text, for what can't change while it waits
    private: str = ""  # kept off the public request. Whoever answers it can review this
    addressee: Character | None = None  # None is the GM, who can also answer for anyone
    personal: bool = False  # asked even by a GM, as when it spends the addressee's credits
    button: str = "Approve"
    review: str | None = None  # for an undo, its entry
    supersedes: bool = False  # whether it takes the place of the member's others of its kind

    @property
    def key(self) -> str:
        """A yes holds for these terms only: at another price, it is asked for again."""
        terms = nameless(f"{self.addressee} {self.text} {self.terms}")
        return self.topic or sha256(terms.encode()).hexdigest()[:16]


def require(scene: Scene, consent: Consent) -> None:
    """Go on if the yes isn't needed or has been given. Call it before changing anything."""
    own = consent.addressee is not None and consent.addressee.id == scene.me.id
    if own or (scene.is_gm and not consent.personal) or consent.key in scene.terms.granted:
        return
    if scene.ledger.happened:
        raise RuntimeError("Consent was asked for after something had changed")
    raise consent


def open_request(scene: Scene, call: Call, consent: Consent) -> Card:
    call, waiting = (
        _pinned(scene, call),
        [it for it in scene.all(Request) if it.asker == scene.me.id],
    )
    if any(each.call == call and consent.key in each.granted for each in waiting):
        raise Refusal("You have already asked for that, and it is still waiting.")
    scene.members.look_up(scene.members.gms)
    if consent.supersedes and not scene.terms.granted:
        for earlier in waiting:
            if earlier.call.action == call.action:
                scene.remove(earlier)
    # Asking another player about a concealed droid would tell them what became of it.
    addressee = None if scene.ledger.concealed else consent.addressee
    request = Request(
        id=scene.randomness.new_id(),
        asker=scene.me.id,
        addressee=addressee.id if addressee else None,
        text="\n".join(filter(None, (consent.text, consent.details))),
        private=consent.private,
        call=call,
        button=consent.button,
        granted=(*sorted(scene.terms.granted), consent.key),
        review=consent.review,
        secret=scene.ledger.concealed,
        at=scene.real_now,
        channel_id=scene.ledger.channel_id,
        room=scene.ledger.room,
        remind_at=reminder_time(scene),
    )
    return scene.registry.hooks.request_card(scene, scene.put(request))


def _pinned(scene: Scene, call: Call) -> Call:
    typed = {
        each.name: call.arguments.get(each.name, "")
        for each in scene.registry.action_for(call).parameters
        if each.name in _NAMING and (each.name in call.arguments or each.name in _WITH_A_DEFAULT)
    }
    return call.given(
        {name: scene.terms.named[it] for name, it in typed.items() if it in scene.terms.named}
    )
