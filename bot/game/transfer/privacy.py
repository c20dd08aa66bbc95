"""/privacy: a member's copy of their data, and its removal."""

import json
from dataclasses import replace
from typing import Any

from bot.engine.actions import Access, action, check_access
from bot.engine.scene import Scene
from bot.formats.droid_file import write_droid_file
from bot.formats.spreadsheet import write_csv
from bot.game.lookup import ME, find_someone
from bot.game.postbag import amend
from bot.game.transfer.campaigns_out import utc
from bot.game.transfer.droids_out import as_file, file_name
from bot.game.visibility import reader_of, view
from bot.model import changes
from bot.model.cards import Audience, Card, File, Tone, attached, confirm, private, public
from bot.model.records import TABLES, Character, Request
from bot.model.text import each_text, plain, renamed
from bot.rules.droid import Droid
from bot.rules.names import matches
from bot.rules.refusal import Refusal
from db import ledger, retention
from db.ledger import Search

MOST_ENTRIES = 10_000
SPEAKING = ("say", "edit_speech", "delete_speech")


@action(Access.VIEW)
async def export_mine(scene: Scene) -> Card:
    me = scene.me
    search = Search(reader=reader_of(scene))
    entries = await ledger.find(scene.connection, scene.campaign.id, search, MOST_ENTRIES)
    rows = [[utc(entry.at), plain(entry.text)[:700]] for entry in reversed(entries)]
    mine = (
        view(scene, droid) for droid in scene.all(Droid) if me.id in (droid.owner, droid.player)
    )
    droids = [json.loads(write_droid_file(as_file(droid, me.id))) for droid in mine if droid]
    data = {
        "character": json.loads(changes.dump(replace(me, notices=(), gm_notices=()))),
        "droids": droids,
    }
    files = [
        File(name=file_name(me.name, "json"), data=json.dumps(data, indent=2).encode()),
        File(name="history.csv", data=write_csv([["time (UTC)", "what"], *rows])),
    ]
    told = f"Your character, your droids, and up to {MOST_ENTRIES:,} entries of the history."
    return attached("Your data in this campaign", told, files)


@action(Access.ANYWHERE, recorded=False)
def forget(scene: Scene, player: str = "", confirmed: bool = False) -> Card:
    campaign = scene.campaign
    found = find_someone(scene, player) if player else scene.character
    if not isinstance(found, Character) or found.user_id is None:
        raise Refusal(f"{campaign.name} holds no data on that member.")
    if found.user_id != scene.origin.member.user_id:
        check_access(scene, Access.GM_VIEW)
    if not confirmed:
        return private(
            f"Remove {found}'s data from {campaign.name}?",
            "Their name, Discord id, private notes, drafts, requests and /say texts go for good.",
            "Their character and droids stay under no name, for the GM to /gm reassign.",
            "If they come back, they start with no credits and no free droid.",
            "They are its GM, so a manager may then take it over."
            if campaign.gms == (found.id,)
            else "",
            buttons=[confirm("Remove", forget(found.id, True), Tone.BAD)],
        )
    erase(scene, found)
    if any(found.id in (it.owner, it.player) and not it.concealed for it in scene.all(Droid)):
        return public(
            "A member's data is removed", "Their droids are kept. The GM can /gm reassign them."
        )
    return private("A member's data is removed")


def erase(scene: Scene, character: Character) -> None:
    """Nothing here is recorded as a change, since the ledger would then keep what was removed."""
    user_id = character.user_id
    assert user_id
    number = sum(each.user_id is None for each in scene.all(Character)) + 1
    nobody = replace(
        character,
        user_id=None,
        former=scene.campaign.mark_of(user_id),
        name=f"Former member {number}",
        draft=None,
        notices=(),
        gm_notices=(),
        seen_role=None,
    )
    scene.touch_up(nobody)
    bag = scene.campaign.postbag
    amend(
        scene,
        pings=tuple(each for each in bag.pings if each != user_id),
        accepted=tuple(each for each in bag.accepted if each != user_id),
    )
    for record in list(scene.world.records.values()):
        data = changes.dump(record)
        if isinstance(record, Request) and _concerns(data, character):
            scene.remove(record)
        elif nobody.id in data and (clean := _scrubbed(data, nobody)) != json.loads(data):
            scene.touch_up(changes.load(TABLES[type(record)], json.dumps(clean)))
    scene.pending.clear()
    scene.redraw_board, scene.erased, scene.room = True, True, None
    scene.append("forget", f"{nobody} has had their data removed", Audience.PUBLIC)
    scene.also.append(lambda: _scrub_history(scene, character, nobody))


def _concerns(request: str | None, member: Character) -> bool:
    """Whether a request is theirs or for them, or its call names them, by id or as typed."""
    data = json.loads(request or "{}")
    call = data.get("call", {})
    worker = call.get("arguments", {}).get("by", "")
    return (
        member.id in (data.get("asker"), data.get("addressee"))
        or any(mark in json.dumps(call) for mark in (member.id, str(member.user_id)))
        or (
            worker not in ("", ME)
            and bool(matches(worker, [((f"@{member.name}", member.name), None)]))
        )
    )


async def _scrub_history(scene: Scene, member: Character, nobody: Character) -> None:
    assert member.user_id
    connection, campaign_id = scene.connection, scene.campaign.id
    texts = [
        (number, renamed(text.partition("\n")[0] if spoken else text, nobody.id, nobody.name))
        for number, text, actor, action in await retention.entries_naming(
            connection, campaign_id, nobody.id
        )
        for spoken in [actor == nobody.id and action in SPEAKING]
    ]
    await retention.rewrite_texts(connection, campaign_id, texts)

    def rewritten(state: str | None) -> str | None:
        return state and json.dumps(_scrubbed(state, nobody), separators=(",", ":"))

    found = await retention.changes_naming(connection, campaign_id, nobody.id)
    # A call's arguments can hold anything, so such a request leaves the ledger whole.
    gone = {
        record_id
        for _, kind, record_id, *pair in found
        if kind == TABLES[Request] and any(_concerns(state, member) for state in pair)
    }
    states = [
        (row, "{}", "{}") if record_id in gone else (row, rewritten(before), rewritten(after))
        for row, _, record_id, before, after in found
    ]
    await retention.rewrite_changes(connection, states)
    await retention.forget(connection, campaign_id, nobody.id, member.user_id)


def _scrubbed(state: str, nobody: Character) -> Any:
    def clean(data: dict[str, Any]) -> dict[str, Any]:
        if data.get("id") == nobody.id:
            kept = {name: it for name, it in data.items() if name not in ("user_id", "seen_role")}
            return kept | {"name": nobody.name}
        # A droid's notes are kept under their writer's id.
        return {name: it for name, it in data.items() if name != nobody.id}

    return each_text(
        json.loads(state, object_hook=clean), lambda text: renamed(text, nobody.id, nobody.name)
    )
