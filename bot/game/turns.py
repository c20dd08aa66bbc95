"""What surrounds every action: consent, knock-on effects, secrecy and the ledger entry."""

from dataclasses import replace

from bot.game.engine.actions import perform
from bot.game.engine.calls import Call
from bot.game.engine.cards import Audience, Card, from_text, private
from bot.game.engine.consent import Consent, open_request
from bot.game.engine.scene import Scene
from bot.game.field.upshots import follow_through
from bot.game.notify import notify_gm
from bot.rules.droid import Droid

# These put back a state exactly as it was, so nothing follows from them.
RESTORING = ("undo", "redo")


async def take_turn(scene: Scene, call: Call) -> tuple[Card, tuple[Card, ...]]:
    """The reply, and the member's waiting notices."""
    card = close(scene, *await attempt(scene, call))
    if card.apart and card.public:
        scene.post(card, scene.origin.channel_id, scene.replied_entry)
        card = private("Done", card.apart)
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
    if scene.concealed:
        card = replace(card, audience=Audience.GM)
    if not (scene.happened or card.logged):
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
    reader = scene.working and scene.character_of(scene.origin.member.user_id)
    if not reader or not reader.notices:
        return ()
    scene.touch_up(replace(reader, notices=()))
    return tuple(from_text(notice, Audience.PRIVATE) for notice in reader.notices)
