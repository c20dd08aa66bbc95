"""/undo: a preview, then a new entry that puts the records back."""

from bot.engine.actions import Access, Review, action
from bot.engine.consent import Consent, require
from bot.engine.entry_types import EntryType
from bot.engine.notices import notify, tell_gm
from bot.engine.pipeline import close_entry, perform
from bot.engine.scene import Scene
from bot.engine.slices import in_slices
from bot.game.common.entries import find_entries, headline, with_phrase
from bot.game.common.lookup import read_id_tag
from bot.game.common.rights import check_can_post
from bot.game.common.rooms import move_to_room_of, told_there
from bot.game.common.stranding import check_has_channel
from bot.game.common.visibility import can_be_quoted, readable_entries
from bot.game.history.affected import find_affected, tell_in_private, with_pings
from bot.game.history.browsing import detail
from bot.game.history.undo_plan import UndoPlan, plan_undo
from bot.game.history.undo_rights import UNDO, check_undoable, needs_gm, undo_window, undoable
from bot.game.requests.answering import answer, decline, find_request
from bot.game.views.diff import describe_difference
from bot.game.views.sheet import section
from bot.model.campaign import Campaign
from bot.model.cards import Audience, Button, Card, Tone, always_logged, confirm, private
from bot.model.changes import changed_fields
from bot.model.character import Character
from bot.model.records import Request, Room
from bot.model.text import digest, joined
from bot.rules.clock import show_duration
from bot.rules.droid import Droid, Secrets
from bot.rules.record import Record
from bot.rules.refusal import NotNow, Refusal
from bot.rules.values import replace
from bot.rules.wording import counted, first_few, quoted
from db import ledger, outbox, stored_buttons
from db.connection import Connection
from db.ledger import Entry

# The undo of a command that Discord showed as failed.
TAKEN_BACK = EntryType(
    "taken_back",
    restores=True,
    cannot_undo="Discord had shown that command as failed. Give it again instead.",
)
REVIEWED = "reviewed by the GM"
MOST_LISTED = 10  # in public. The preview lists them all


@action("preview_undo", Access.PLAY, is_screen=True, sees_everything=True)
async def preview_undo(scene: Scene, entry: str = "") -> Card:
    return await _preview(scene, await _plan(scene, entry))


@action("review_undo", Access.GM, is_screen=True, sees_everything=True)
async def review_undo(scene: Scene, entry: str) -> Card:
    return replace(await _preview(scene, await _plan(scene, entry)), buttons=())


@action("approve_undo", Access.GM)
async def approve_undo(scene: Scene, request: str, previewed: str = "") -> Card:
    """If more would go than the public request lists, the GM first sees it all privately."""
    asked = find_request(scene, request)
    move_to_room_of(scene, asked)
    plan = await _plan(scene, asked.review or asked.id)
    if _has_unlisted(scene, plan) and previewed != _fingerprint(plan):
        buttons = (
            Button(
                label="Approve", call=approve_undo(asked.id, _fingerprint(plan)), tone=Tone.GOOD
            ),
            Button(label="Deny", call=decline(asked.id), tone=Tone.BAD),
        )
        return replace(await _preview(scene, plan), buttons=buttons)
    scene.terms.granted.add(REVIEWED)
    return await perform(scene, answer(asked.id))


def _review_buttons(request: Request) -> Review:
    return Review(approve=approve_undo(request.id), preview=review_undo(request.review or ""))


@action(
    UNDO,
    Access.PLAY,
    shown_by=preview_undo,
    restores=True,
    gm_edit=True,
    sees_everything=True,
    review=_review_buttons,
)
async def undo(scene: Scene, entry: str, previewed: str) -> Card:
    plan = await _plan(scene, entry)
    if await needs_gm(scene, plan):
        require(scene, _consent(scene, plan))
        if _has_unlisted(scene, plan) and REVIEWED not in scene.terms.granted:
            raise NotNow("More would go than the request lists. Answer it from /gm queue.")
    elif previewed != _fingerprint(plan) and not scene.terms.granted:
        return await _preview(scene, plan)
    return await _carry_out(scene, plan)


@action(
    "redo",
    Access.GM,
    shown_by=preview_undo,
    restores=True,
    gm_edit=True,
    sees_everything=True,
    cannot_undo="That is final. The entries that it brought back can be undone again.",
)
async def redo(scene: Scene, entry: str, previewed: str) -> Card:
    """Undoing an undo. It has a name of its own so that the ledger can tell the two apart."""
    plan = await _plan(scene, entry)
    return await (_carry_out if previewed == _fingerprint(plan) else _preview)(scene, plan)


async def take_back(scene: Scene, number: int, stored_button: str | None) -> bool:
    """Undo a command that was saved too late to be answered, unless something has come of it."""
    campaign_id = scene.campaign.id
    [entry] = await scene.storage.read(ledger.numbered, campaign_id, [number])
    kind = scene.registry.entry_type(entry.action)
    try:
        plan = None if kind.cannot_undo or kind.restores else await plan_undo(scene, entry)
    except Refusal:
        return False
    if plan is None or plan.dependents or entry.undone_by:
        return False
    _restore(scene, plan)
    told = f"↩ Discord showed “{headline(entry)}” as failed, so it was taken back"
    close_entry(scene, TAKEN_BACK, told, Audience.GM)
    if actor := scene.get(Character, entry.actor):
        notify(scene, actor, "A command of yours failed, and did nothing\nGive it again.")
    scene.storage.write(outbox.withdraw, campaign_id, number)
    if stored_button:
        scene.storage.write(stored_buttons.set_used, stored_button, False)
    return True


async def _plan(scene: Scene, typed: str) -> UndoPlan:
    """By an id or a label from autocomplete, by some of its words, or else the member's latest."""
    search = undoable(scene)
    if typed:
        ref = typed if len(typed) == 12 else read_id_tag(typed) or read_id_tag(f"#{typed}")
        searches = [replace(readable_entries(scene), ref=ref)] if ref else []
        searches.append(with_phrase(scene, search, typed))
        lacking = f"No entry that you can undo mentions {quoted(typed)}"
    else:
        searches = [replace(search, actor=scene.me.id, not_actions=(*search.not_actions, UNDO))]
        lacking = "You have nothing to undo"
    for each in searches:
        if found := await find_entries(scene, each, 1):
            check_undoable(scene, found[0])
            return _check_channels(scene, await plan_undo(scene, found[0]))
    raise Refusal(f"{lacking}. /log shows the history.")


def _check_channels(scene: Scene, plan: UndoPlan) -> UndoPlan:
    """An undo never aims the bot at a channel that is gone, or where its author can't post."""
    now, then = scene.campaign, plan.restored.get(scene.campaign.id)
    if isinstance(then, Campaign):
        for channel_id in _channels(then) - _channels(now):
            check_can_post(scene, channel_id)
        check_has_channel(scene, then.channels)
    return plan


def _channels(campaign: Campaign) -> set[int]:
    aimed_at = (campaign.status_channel, campaign.board_channel, campaign.gm_channel)
    return set(filter(None, (*campaign.channels, *aimed_at)))


def _fingerprint(plan: UndoPlan) -> str:
    """Identifies the entries to be undone, so that a stale preview is noticed."""
    return digest([entry.ref for entry in (plan.target, *plan.dependents)])


def _listed(scene: Scene, plan: UndoPlan) -> list[Entry]:
    """The later entries that a public card names."""
    return [entry for entry in plan.dependents if can_be_quoted(scene, entry)][:MOST_LISTED]


def _has_unlisted(scene: Scene, plan: UndoPlan) -> bool:
    return _listed(scene, plan) != plan.dependents or not can_be_quoted(scene, plan.target)


def _consent(scene: Scene, plan: UndoPlan) -> Consent:
    shown = headline(plan.target) if can_be_quoted(scene, plan.target) else "a private entry"
    listed = section("With it go", map(headline, _listed(scene, plan)))
    text = "\n".join((f"{scene.me} asks to undo: {shown}", *listed))
    return Consent(text=text, review=plan.target.ref)


async def _preview(scene: Scene, plan: UndoPlan) -> Card:
    target, title = plan.target, f"Undo “{headline(plan.target)}”?"
    call = (redo if target.action == UNDO else undo)(target.ref, _fingerprint(plan))
    if await needs_gm(scene, plan):
        told = (
            "The GM has to approve this. By yourself, you can undo only your latest action, "
            f"within {show_duration(undo_window(scene.book))}, if it affected nobody else."
        )
        return private(title, told, buttons=[confirm("Undo", undo(target.ref, ""), Tone.BAD)])
    pairs = [(scene.get(Record, each), old) for each, old in plan.restored.items()]
    changed = [
        describe_difference(scene, *it) async for it in in_slices(pairs) if not _only_checks(*it)
    ]
    later = (joined(headline(entry), detail(entry)) for entry in plan.dependents)
    for_good = target.action == UNDO and plan.dependents
    timers = sum(step.is_timer for step in plan.steps[1:])
    return private(
        title,
        *section("These depend on it, and are undone with it", later),
        *(section("What changes", changed) or ["No number changes. It is marked as undone."]),
        *plan.consequences,
        "⚠️ Those later entries can't be brought back." if for_good else "",
        f"{counted(timers, 'timer event is', 'timer events are')} rewound and run again."
        if timers
        else "",
        buttons=[confirm("Undo", call, Tone.BAD)],
    )


def _only_checks(now: Record | None, then: Record | None) -> bool:
    """Undoing a skip changes these for every droid, which would bury the rest."""
    return bool(now and then and changed_fields(now, then) == ["checks"])


async def _carry_out(scene: Scene, plan: UndoPlan) -> Card:
    """The undo is public if its target was. Hidden changes go in a separate entry."""
    target = plan.target
    if scene.private_room and can_be_quoted(scene, target) and not target.restricted:
        # What was done in the open is taken back in the open.
        scene.ledger.move_to(Room(id=scene.campaign.status_channel), scene.campaign.status_channel)
    lost = [_lost_secrets(scene, each) for each, old in plan.restored.items() if old is None]
    if any(lost) and not scene.is_gm:
        told = "Undoing that undo brings it all back."
        tell_gm(
            scene, "\n".join(("A player's undo takes secrets with it", *filter(None, lost), told))
        )
    aloud, quiet = await find_affected(scene, plan)
    _restore(scene, plan)
    tell_in_private(scene, quiet)
    quotable = [headline(it) for it in plan.dependents if can_be_quoted(scene, it)]
    also = section("Undone with it", first_few(quotable, MOST_LISTED))
    title = f"↩ {scene.me} undoes “{headline(target)}”"
    if can_be_quoted(scene, target):
        scene.ledger.split_off_concealed(f"{title}, for the concealed droids too")
        is_all_known = all(map(scene.is_known_here, filter(None, plan.restored.values())))
        card = Card(title=title, lines=(*(plan.consequences if is_all_known else ()), *also))
        return told_there(scene, always_logged(with_pings(scene, card, aloud)))
    if quotable:
        card = Card(title="↩ The GM has undone", lines=first_few(quotable, MOST_LISTED))
        scene.post(with_pings(scene, card, aloud), scene.ledger.channel_id)
    else:
        tell_in_private(scene, aloud)
    own = target.audience != Audience.GM and target.actor == scene.me.id
    audience = Audience.PRIVATE if own else Audience.GM
    return always_logged(Card(title=title, lines=(*also, *plan.consequences), audience=audience))


def _restore(scene: Scene, plan: UndoPlan) -> None:
    for record_id, old in plan.restored.items():
        if old is None and (current := scene.get(Record, record_id)):
            scene.remove(current)
    scene.put_all([old for old in plan.restored.values() if old])
    numbers = [number for step in plan.steps for number in step.numbers]
    scene.storage.write(_mark_undone, scene, numbers)


async def _mark_undone(connection: Connection, scene: Scene, numbers: list[int]) -> None:
    """Only at the save is the undo's own number known."""
    await ledger.mark_undone(connection, scene.campaign.id, numbers, scene.ledger.last_closed or 0)


def _lost_secrets(scene: Scene, record_id: str) -> str:
    droid = scene.get(Droid, record_id)
    return f"{droid.name} is gone." if droid and droid.secrets != Secrets() else ""
