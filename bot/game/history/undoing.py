"""/undo: a preview, then a new entry that puts the records back."""

from dataclasses import replace

from bot.engine.actions import Access, action, perform
from bot.engine.consent import Consent, require
from bot.engine.scene import Scene
from bot.game.answers import answer, decline, enter, find_request
from bot.game.history.facts import difference
from bot.game.history.reading import detail, headline
from bot.game.history.rewinding import Rewind, rewind
from bot.game.history.searching import mentioning
from bot.game.history.undo_rights import FINAL, check_undoable, needs_gm, undoable
from bot.game.lookup import tag_of
from bot.game.notify import notify, tell_gm
from bot.game.rights import check_can_post
from bot.game.stranding import check_housed
from bot.game.turns import TAKEN_BACK
from bot.game.views.board import digest
from bot.game.views.sheet import section
from bot.game.visibility import can_be_quoted, readable
from bot.model.cards import Audience, Button, Card, Tone, confirm, on_record, private
from bot.model.records import Campaign, Character
from bot.model.text import joined
from bot.rules.droid import Droid, Secrets
from bot.rules.refusal import Refusal, counted, first_few, quoted
from db import ledger, outbox, stored_buttons
from db.ledger import Entry

REVIEWED = "reviewed by the GM"
MOST_LISTED = 10  # in public. The preview lists them all


@action(Access.PLAY, shows=True)
async def preview_undo(scene: Scene, entry: str = "") -> Card:
    return await _preview(scene, await _plan(scene, entry))


@action(Access.GM, shows=True)
async def review_undo(scene: Scene, entry: str) -> Card:
    return replace(await _preview(scene, await _plan(scene, entry)), buttons=())


@action(Access.GM)
async def approve_undo(scene: Scene, request: str, previewed: str = "") -> Card:
    """What the request can't list in public, the GM is shown in private before their yes counts."""
    asked = find_request(scene, request)
    enter(scene, asked)
    plan = await _plan(scene, asked.review or asked.id)
    if _has_unlisted(scene, plan) and previewed != _terms(plan):
        buttons = (
            Button(label="Approve", call=approve_undo(asked.id, _terms(plan)), tone=Tone.GOOD),
            Button(label="Deny", call=decline(asked.id), tone=Tone.BAD),
        )
        return replace(await _preview(scene, plan), buttons=buttons)
    scene.granted |= {REVIEWED}
    return await perform(scene, answer(asked.id))


@action(Access.PLAY, screen=preview_undo)
async def undo(scene: Scene, entry: str, previewed: str) -> Card:
    plan = await _plan(scene, entry)
    if await needs_gm(scene, plan):
        require(scene, _consent(scene, plan))
        if _has_unlisted(scene, plan) and REVIEWED not in scene.granted:
            raise Refusal("More would go than the request lists. Answer it from /gm queue.")
    elif previewed != _terms(plan) and not scene.granted:
        return await _preview(scene, plan)
    return _carry_out(scene, plan)


@action(Access.GM, screen=preview_undo)
async def redo(scene: Scene, entry: str, previewed: str) -> Card:
    """Undoing an undo. It has a name of its own so that the ledger can tell the two apart."""
    plan = await _plan(scene, entry)
    return _carry_out(scene, plan) if previewed == _terms(plan) else await _preview(scene, plan)


async def take_back(scene: Scene, number: int, offer: str | None) -> bool:
    """Undo a command that was saved too late to be answered, unless something has come of it."""
    connection, campaign_id = scene.connection, scene.campaign.id
    [entry] = await ledger.numbered(connection, campaign_id, [number])
    try:
        plan = None if entry.action in (*FINAL, "undo") else await rewind(scene, entry)
    except Refusal:
        return False
    if plan is None or plan.dependents or entry.undone_by:
        return False
    _restore(scene, plan)
    told = f"↩ Discord showed “{headline(entry)}” as failed, so it was taken back"
    scene.replied_entry = scene.record(TAKEN_BACK, told, Audience.GM)
    if actor := scene.get(Character, entry.actor):
        notify(scene, actor, "A command of yours failed, and did nothing\nGive it again.")
    scene.also.append(lambda: outbox.withdraw(connection, campaign_id, number))
    if offer:
        scene.also.append(lambda: stored_buttons.set_used(connection, offer, False))
    return True


async def _plan(scene: Scene, typed: str) -> Rewind:
    """By an id or a label from autocomplete, by some of its words, or else the member's latest."""
    search = undoable(scene)
    if typed:
        ref = typed if len(typed) == 12 else tag_of(typed)
        searches = [replace(readable(scene), ref=ref)] if ref else []
        searches.append(mentioning(scene, search, typed))
        lacking = f"No entry that you can undo mentions {quoted(typed)}"
    else:
        searches = [replace(search, actor=scene.me.id, not_actions=(*search.not_actions, "undo"))]
        lacking = "You have nothing to undo"
    for each in searches:
        if found := await ledger.find(scene.connection, scene.campaign.id, each, 1):
            check_undoable(scene, found[0])
            return _within_rights(scene, await rewind(scene, found[0]))
    raise Refusal(f"{lacking}. /log shows the history.")


def _within_rights(scene: Scene, plan: Rewind) -> Rewind:
    """An undo never aims the bot at a channel that is gone, or where its author can't post."""
    now, then = scene.campaign, plan.restored.get(scene.campaign.id)
    if isinstance(then, Campaign):
        for channel_id in _channels(then) - _channels(now):
            check_can_post(scene, channel_id)
        check_housed(scene, then.channels)
    return plan


def _channels(campaign: Campaign) -> set[int]:
    aimed_at = (campaign.status_channel, campaign.board_channel, campaign.gm_channel)
    return set(filter(None, (*campaign.channels, *aimed_at)))


def _terms(plan: Rewind) -> str:
    """Changes whenever the entries that it takes do, timers aside."""
    return digest([entry.ref for entry in (plan.target, *plan.dependents)])


def _listed(scene: Scene, plan: Rewind) -> list[Entry]:
    """The later entries that a public card names."""
    return [entry for entry in plan.dependents if can_be_quoted(scene, entry)][:MOST_LISTED]


def _has_unlisted(scene: Scene, plan: Rewind) -> bool:
    return _listed(scene, plan) != plan.dependents or not can_be_quoted(scene, plan.target)


def _consent(scene: Scene, plan: Rewind) -> Consent:
    shown = headline(plan.target) if can_be_quoted(scene, plan.target) else "a private entry"
    listed = section("With it go", map(headline, _listed(scene, plan)))
    text = "\n".join((f"{scene.me} asks to undo: {shown}", *listed))
    return Consent(text=text, review=plan.target.ref)


async def _preview(scene: Scene, plan: Rewind) -> Card:
    target, title = plan.target, f"Undo “{headline(plan.target)}”?"
    call = (redo if target.action == "undo" else undo)(target.ref, _terms(plan))
    if await needs_gm(scene, plan):
        told = "Play has moved on since, or it touched someone else, so this goes to the GM."
        return private(title, told, buttons=[confirm("Undo", undo(target.ref, ""), Tone.BAD)])
    now = scene.world.records
    changed = [difference(scene, now.get(each), old) for each, old in plan.restored.items()]
    later = (joined(headline(entry), detail(entry)) for entry in plan.dependents)
    for_good = target.action == "undo" and plan.dependents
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


def _carry_out(scene: Scene, plan: Rewind) -> Card:
    """It is as public as its target, whatever hidden things go with it."""
    target = plan.target
    lost = [_lost_secrets(scene, each) for each, old in plan.restored.items() if old is None]
    if any(lost) and not scene.is_gm:
        told = "Undoing that undo brings it all back."
        tell_gm(
            scene, "\n".join(("A player's undo takes secrets with it", *filter(None, lost), told))
        )
    _restore(scene, plan)
    quotable = [headline(it) for it in plan.dependents if can_be_quoted(scene, it)]
    also = section("Undone with it", first_few(quotable, MOST_LISTED))
    title = f"↩ {scene.me} undoes “{headline(target)}”"
    if can_be_quoted(scene, target):
        scene.record_hidden_part(f"{title}, for the concealed droids too")
        return on_record(Card(title=title, lines=(*also, *plan.consequences)))
    if quotable:
        lines = first_few(quotable, MOST_LISTED)
        scene.post(Card(title="↩ The GM has undone", lines=lines), scene.channel_id)
    own = target.audience != Audience.GM and target.actor == scene.me.id
    audience = Audience.PRIVATE if own else Audience.GM
    return on_record(Card(title=title, lines=(*also, *plan.consequences), audience=audience))


def _restore(scene: Scene, plan: Rewind) -> None:
    for record_id, old in plan.restored.items():
        if old is None and (current := scene.world.records.get(record_id)):
            scene.remove(current)
    scene.put_all([old for old in plan.restored.values() if old])
    numbers = [number for step in plan.steps for number in step.numbers]
    scene.also.append(
        lambda: ledger.mark_undone(
            scene.connection, scene.campaign.id, numbers, scene.replied_entry or 0
        )
    )


def _lost_secrets(scene: Scene, record_id: str) -> str:
    droid = scene.get(Droid, record_id)
    return f"{droid.name} is gone." if droid and droid.secrets != Secrets() else ""
