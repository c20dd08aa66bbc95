import re
from pathlib import Path

import pytest

from bot.rules.actors.droid import Droid
from tests.journeys.touring import registered
from tests.playing import OPENING, playing

MARK = "xyzzy"
SHARED = """
    /buy item:restraining bolt
    tap install
    /buy item:simple caller
    tap buy
    /droid add model:r5 name:Five
    tap buy
    /me droid:Box
    as gm
    in vault
    private
    in general
    /gm settings gm_channel:vault
    /gm schedule every:daily
    /npc add model:k4 name:Guard count:{guards}
    /npc reveal droid:Guard {guards}
    /gm seize droid:Five place:{lair}
"""
SECRETS = f"""
    /npc add model:k4 name:{MARK} count:2 timers:true
    /hit droid:{MARK} 1 amount:36
    /roll blaster droid:{MARK} 1 note:{MARK}
    /field travel destination:{MARK} distance:5 droid:{MARK} 2
    /gm secret droid:Box part:{MARK} skill:"forgery: {MARK}" dice:4D note:{MARK}
    /gm secret droid:Box part:scomp-link skill:astrogation dice:3D life_preservation:removed
    /gm secret droid:Box part:onboard blaster
    /gm offence droid:Box text:{MARK}
    /gm scan droid:Box
    /roll what:"forgery: {MARK}" droid:Box secret:true
    /droid task text:{MARK} droid:Five
    /hit droid:Five amount:36
    /droid edit droid:Five nickname:{MARK}
    /npc add model:ig name:Box
    as hunter
    /roll 3D note:{MARK} secret:true
    /roll 3D note:{MARK} blind:true
    as gm
    /gm award to:{MARK} 1 cp:1
    /roll 3D droid:{MARK} 1 note:{MARK}
    tap add_cp
"""
PRYING = f"""
    wait 5d
    as pilot
    /status
    tap more
    choose Share
    /status droid:Five
    tap sheet
    /droid sheet
    /status droid:{MARK[:4]}
    /roll what:{MARK[:4]}
    /odds astrogation
    /odds computer programming
    /odds forgery
    /buy item:astrogation dice:8
    /buy item:scomp-link
    /buy item:permit
    /workshop remove part:scomp
    /workshop wipe
    /fix droid:Five
    /call order:off droid:Five
    /droid add model:mouse name:Guard 2
    /droid export droid:Box
    /droid export droid:Five
    /droid export droid:Box secrets:true
    /gm campaign export
    /npc list
    /log
    /log droid:Five
    /log droid:Box show:timers
    /log show:rolls
    /log show:GM edits
    /log show:credits
    /log search:{MARK[:4]}
    /undo entry:{MARK[:4]}
    /me
    /privacy export
    as gm
    /gm post
    as third
    /status
"""


async def heard_by_players(folder, *, secrets):
    """Return all that reaches pilot or a newcomer: messages, files and every autocomplete."""
    async with playing(folder) as play:
        await play(
            OPENING + SHARED.format(guards=3 if secrets else 2, lair=MARK if secrets else "Lair")
        )
        if secrets:
            await play(SECRETS)
        await play(PRYING + "as pilot")
        for name, command in registered(play).items():
            for option in command.get("options") or []:
                if option.get("autocomplete"):
                    await play(f'? {name} {option["name"]}:""')
                    await play(f"? {name} {option['name']}:{MARK[:4]}")
        heard, kept = [], []
        for turn in play.turns:
            heard += turn.choices
            for message in turn.messages:
                if message.channel == "vault" or message.private_to in ("gm", "hunter"):
                    kept.append(message.text)
                else:
                    heard.append(re.sub(r"https://\S+", "", message.text))
                    heard += [
                        re.sub("[0-9a-f]{12}", "", Path(file).read_text()) for file in message.files
                    ]
        return heard, kept, await play("as gm\n/log search:" + MARK)


@pytest.mark.slow
async def test_no_secret_of_any_kind_reaches_a_player_or_changes_anything_that_they_see(tmp_path):
    heard, kept, log = await heard_by_players(tmp_path / "secrets", secrets=True)
    assert sum(MARK in text for text in kept) > 20
    assert MARK in log
    assert [text for text in heard if MARK in text] == []
    plain, _, _ = await heard_by_players(tmp_path / "plain", secrets=False)
    assert heard == plain


async def test_a_secret_roll_is_in_no_players_log_and_always_in_the_gms(play):
    said = await play("as gm\n/gm award to:pilot cp:1\nas pilot\n/roll 3D vault secret:true")
    assert said.private
    assert (await play("tap add_cp")).private
    assert "vault" not in await play("/log") + await play("as hunter\n/log")
    assert [entry.audience for entry in (await play.entries())[-2:]] == ["gm", "gm"]
    assert (await play("as gm\n/log search:vault")).count("GM only") == 2


async def test_the_gms_own_secret_roll_uses_the_hidden_dice(play):
    await play("as gm\n/gm secret droid:Box skill:astrogation dice:2D")
    assert "astrogation 7D" in await play("/roll astrogation droid:Box secret:true")
    assert "astrogation 5D" in await play("/roll astrogation droid:Box")
    await play("/gm secret droid:Box reveal:astrogation")
    assert await play.code("astrogation") == "7D"


async def test_a_channel_that_players_can_read_is_not_used_for_secrets_unasked(play):
    assert "use_anyway" in (await play("as gm\n/gm settings gm_channel:lounge")).taps
    assert (await play("/roll 2D secret:true")).private


async def test_a_revealed_droid_leaves_no_gap_in_the_numbers(play):
    await play("as gm\n/npc add model:k4 name:Guard count:4\n/hit droid:Guard 4 amount:9")
    await play("/npc reveal droid:Guard 4\n/npc reveal droid:Guard 3")
    shown = {droid.name: droid.hull for droid in await play.records(Droid) if not droid.hidden}
    assert shown == {"Box": 48, "Guard 1": 39, "Guard 2": 48}
    await play("/undo\ntap undo\nwait 30d")
    assert "Guard 2" not in play.board
    assert not [
        entry for entry in await play.entries() if "Guard" in entry.text and entry.actor is None
    ]


async def test_a_command_whose_options_are_secret_is_never_answered_in_public(play):
    said = await play("as gm\n/gm seize droid:Box by:hunter place:Lair")
    assert [bool(message.private_to) for message in said.messages] == [True, False]
    assert ["Box" in notice for notice in await play.notices("hunter")] == [True]
    await play("as hunter\n/me")
    assert (await play("/roll sensors")).private
    assert (await play("/workshop wipe\ntap wipe")).private
    assert [request.secret for request in await play.requests()] == [True]
    assert "/gm queue" in await play("as gm\n/me")


async def test_clearing_deletes_hidden_droids_and_retires_those_that_were_met(play):
    await play("as gm\n/npc add model:k4 name:Guard count:2")
    assert "that was Guard 1 is now Guard 2" in await play("/npc reveal droid:Guard 2")
    await play("/npc clear\ntap clear")
    assert ((await play.droid("Guard 1")).retired, await play.droid("Guard 2")) == (True, None)
    assert "Guard" not in play.board


async def test_a_label_in_an_opposed_roll_finds_no_hidden_droid(play):
    line = 'as pilot\n/oppose 3D against:gm their_skill:"dodge 8D (Guard)"'
    plain = await play.refused(line)
    assert await play.refused(f"as gm\n/npc add model:k4 name:Guard\n{line}") == plain


async def test_a_request_to_undo_reads_the_same_whatever_was_done_in_secret(tmp_path):
    seen = []
    for secret in ("/roll 2D secret:true", "/droid on droid:Box"):
        async with playing(tmp_path / str(len(seen))) as play:
            await play(f"{OPENING}/droid off\nas gm\n/gm seize droid:Box\n{secret}\nas pilot")
            asked = await play("/undo\ntap undo")
            seen.append((str(asked), asked.buttons))
    assert seen[0] == seen[1]
