"""Asking for a yes. The action stops, and runs again from the start once the answer comes."""

from dataclasses import dataclass
from hashlib import sha256

from bot.engine.context import Context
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
class Approval(Exception):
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


def require_approval(ctx: Context, approval: Approval) -> None:
    """Go on if the yes isn't needed or has been given. Call it before changing anything."""
    own = approval.addressee is not None and approval.addressee.id == ctx.me.id
    if own or (ctx.is_gm and not approval.personal) or approval.key in ctx.terms.granted:
        return
    if ctx.ledger.happened:
        raise RuntimeError("Consent was asked for after something had changed")
    raise approval


def open_request(ctx: Context, call: Call, approval: Approval) -> Card:
    call, waiting = (
        _pinned(ctx, call),
        [it for it in ctx.all(Request) if it.asker == ctx.me.id],
    )
    if any(each.call == call and approval.key in each.granted for each in waiting):
        raise Refusal("You have already asked for that, and it is still waiting.")
    ctx.members.look_up(ctx.members.gms)
    if approval.supersedes and not ctx.terms.granted:
        for earlier in waiting:
            if earlier.call.action == call.action:
                ctx.remove(earlier)
    # Asking another player about a concealed droid would tell them what became of it.
    addressee = None if ctx.ledger.concealed else approval.addressee
    request = Request(
        id=ctx.randomness.new_id(),
        asker=ctx.me.id,
        addressee=addressee.id if addressee else None,
        text="\n".join(filter(None, (approval.text, approval.details))),
        private=approval.private,
        call=call,
        button=approval.button,
        granted=(*sorted(ctx.terms.granted), approval.key),
        review=approval.review,
        secret=ctx.ledger.concealed,
        at=ctx.real_now,
        channel_id=ctx.ledger.channel_id,
        room=ctx.ledger.room,
        remind_at=reminder_time(ctx),
    )
    return ctx.registry.hooks.request_card(ctx, ctx.put(request))


def _pinned(ctx: Context, call: Call) -> Call:
    typed = {
        each.name: call.arguments.get(each.name, "")
        for each in ctx.registry.action_for(call).parameters
        if each.name in _NAMING and (each.name in call.arguments or each.name in _WITH_A_DEFAULT)
    }
    return call.given(
        {name: ctx.terms.named[it] for name, it in typed.items() if it in ctx.terms.named}
    )
