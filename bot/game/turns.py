"""What surrounds every action: consent, knock-on effects, secrecy and the ledger entry."""

from dataclasses import replace

from bot.engine.actions import ACTIONS, perform
from bot.engine.consent import Consent, open_request
from bot.engine.scene import Scene
from bot.game.field.upshots import follow_through
from bot.game.notify import notify_gm
from bot.model.calls import Call
from bot.model.cards import Audience, Card, from_text, private
from bot.rules.droid import Droid

TAKEN_BACK = "taken_back"  # the undo of a command that Discord showed as failed
# Their plans have already worked out what follows from them.
RESTORING = ("undo", "redo", TAKEN_BACK)


async def take_turn(scene: Scene, call: Call) -> tuple[Card, tuple[Card, ...]]:
    """The reply, and the member's waiting notices."""
    card = close(scene, *await attempt(scene, call))
    if card.apart and card.public and scene.origin.can_post:
        scene.post(card, scene.origin.channel_id, scene.replied_entry)
        card = private("Done", card.apart)
    elif card.apart and card.public:
        card = replace(card, audience=Audience.PRIVATE, pings=())
    return card, () if card.form else _take_notices(scene)


async def attempt(scene: Scene, call: Call) -> tuple[str, Card]:
    """What the ledger is to call it, and its card."""
    try:
        return call.action, await perform(scene, call)
    except Consent as consent:
        card = open_request(scene, call, consent)
        if not card.public:  # a private card pings nobody
            notify_gm(scene, f"{card.title}\nIt waits in /gm queue.")
        return "request", card


def close(scene: Scene, action: str, card: Card) -> Card:
    """Make the entry, if anything happened. No action can announce a concealed droid's doings."""
    if scene.working is None:
        return card
    result = card.public and (action not in ACTIONS or ACTIONS[action].recorded)
    if scene.concealed:
        card = replace(card, audience=Audience.GM)
    if not (scene.happened or card.logged or (result and scene.replied_entry is None)):
        return card
    if action not in RESTORING:
        card = replace(card, lines=(*card.lines, *follow_through(scene)))
        for record_id in scene.pending:
            droid = scene.get(Droid, record_id)
            # A secret entry that kept a player's droid running would show in when it stopped.
            if droid and droid.unattended and (card.audience is not Audience.GM or droid.concealed):
                scene.put(replace(droid, unattended=0))
    scene.replied_entry = scene.record(action, card.logged or card.text, card.audience)
    return replace(card, logged="")


def _take_notices(scene: Scene) -> tuple[Card, ...]:
    member = scene.origin.member
    reader = scene.working and scene.character_of(member.user_id)
    if not reader or not (reader.notices or reader.gm_notices):
        return ()
    scene.touch_up(replace(reader, notices=(), gm_notices=()))
    secrets = reader.gm_notices if scene.campaign.is_gm(reader.id, member.roles) else ()
    return (
        *(from_text(notice, Audience.PRIVATE) for notice in reader.notices),
        *(from_text(notice, Audience.GM) for notice in secrets),
    )
