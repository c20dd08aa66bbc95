import json
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.rules.droids.growth import wiped, with_memory_restored
from tests.playing import title_of

TEXT, CODE = "Dock ninety at dusk", "blue milk"
OPEN = "/droid message\ntap give_passcode\nfill Passcode:"
BYPASS = "/droid message\ntap get_past"


async def record(play, writer="pilot"):
    await play("as gm\n/droid add model:as-m12 name:Wisp owner:pilot")
    await play(f"as {writer}\n/droid message\ntap record_message")
    return await play(f'fill Message:"{TEXT}" Passcode:"{CODE}"')


async def can_read(play, member):
    """Return whether the droid's screen offers that member a message to read."""
    return bool((await play(f"as {member}\n/droid message")).options)


async def read_first(play):
    [option] = (await play("/droid message")).options
    return await play(f"choose {option}")


async def test_a_message_is_given_up_only_for_its_passcode(play):
    assert (await record(play)).private
    said = await play("as hunter\n/droid message")
    assert (said.options, "record_message" in said.taps) == ([], False)
    assert "read_message" not in (await play(f"{OPEN}blue")).taps
    assert not await can_read(play, "hunter")
    said = await play(f"{OPEN}BlueMilk\ntap read_message")
    assert said.private
    assert TEXT in said
    assert CODE not in said


async def test_neither_text_nor_passcode_reaches_another_player(play):
    await record(play, "gm")
    await play(f"as hunter\n{OPEN}{CODE}\ntap read_message\nas pilot")
    lines = ("/log", "/droid message", "/droid export droid:Wisp", "/privacy export")
    seen = [await play(line) for line in lines]
    seen += [file.read_text() for said in seen for file in map(Path, said.files)]
    seen += [await play.whole_sheet("droid:Wisp"), play.read_in("general", "pilot")]
    seen += [entry.text for entry in await play.entries()]
    assert [text for text in seen if TEXT in text or CODE in text] == []


async def test_the_gm_reads_it_from_anywhere_and_sees_who_guessed(play):
    await record(play)
    await play(f"as hunter\n{OPEN}wrong\nas gm\n/field place place:Hoth")
    said = await read_first(play)
    assert TEXT in said
    assert CODE in said
    [guess] = await play.entries_of("give_passcode")
    assert "hunter" in title_of(guess)
    assert title_of(guess) in await play("/log")


async def test_the_passcode_is_given_beside_a_running_droid(play):
    await record(play)
    await play("as hunter\n/droid message\ntap give_passcode")
    await play("as gm\n/field place place:Hoth droid:Wisp\nas hunter")
    assert "give_passcode" not in (await play("/droid message")).taps
    await play("as pilot\n/droid off droid:Wisp\nas hunter\n/field place place:Hoth")
    assert "give_passcode" not in (await play("/droid message")).taps
    await play("as pilot\n/droid on droid:Wisp\nas hunter")
    assert "give_passcode" in (await play("/droid message")).taps


async def test_a_heroic_roll_with_the_keepers_yes_opens_it_to_the_one_who_asked(play):
    await record(play)
    said = await play(f"as hunter\n/me skill:droid programming code:7D\n{BYPASS}")
    assert "31 (Heroic)" in said
    said = await play("tap try_it\nas pilot\ndice 5 5 5 5 5 3 3\ntap approve")
    assert TEXT not in said
    assert TEXT not in await play.refused("as outsider\n/me\ntap read_message")
    await play("as hunter")
    assert TEXT in await read_first(play)


async def test_a_miss_leaves_it_locked_and_makes_the_next_try_harder(play):
    await record(play, "gm")
    await play(f"as pilot\n/me skill:droid programming code:7D\n{BYPASS}")
    await play("dice 5 5 5 5 5 3 2\ntap try_it")
    assert not await can_read(play, "pilot")
    assert "past Heroic" in await play(BYPASS)


async def test_a_short_passcode_is_refused(play):
    await record(play)
    assert "4 to 60" in await play.refused("/droid message\ntap change_passcode\nfill Passcode:ab")


async def test_a_reader_can_erase_it(play):
    await record(play)
    await play(f"as hunter\n{OPEN}{CODE}\ntap read_message\ntap erase")
    assert (await play.droid("Wisp")).secrets.messages == {}


async def test_a_wipe_takes_it_and_a_restore_brings_it_back(play, book):
    await record(play)
    blank = wiped(await play.droid("Wisp"))
    assert blank.secrets.messages == {}
    assert [
        message.text for message in with_memory_restored(book, blank).secrets.messages.values()
    ] == [TEXT]


async def test_it_is_exported_and_removed_with_its_writers_data(play, tmp_path):
    await record(play)
    data = json.loads(Path((await play("/privacy export")).files[0]).read_text())
    assert data["messages"] == [{"text": TEXT, "passcode": CODE}]
    await play("/privacy forget\ntap remove")
    with closing(sqlite3.connect(next(tmp_path.rglob("table.db")))) as connection:
        rows = list(connection.iterdump())
    assert any("Wisp" in row for row in rows)
    assert [row for row in rows if TEXT in row or CODE in row] == []


async def test_only_a_message_droid_has_messages(play):
    await play.refused("/droid message")
    assert "Messages" not in (await play("/status\ntap more")).options
    await record(play)
    await play.refused("/droid message droid:Box")
    assert "1 message" in await play("as hunter\n/status droid:Wisp\ntap more\nchoose Messages")


async def test_a_wipe_warns_of_it_and_no_undo_shows_it(play):
    await record(play)
    seen = [await play("/undo"), quote := await play("/workshop wipe droid:Wisp")]
    assert "messages" in quote
    await play("dice 6 6 5 5\ntap wipe\nas gm\nundo wipe\ntap undo")
    assert (await play.droid("Wisp")).secrets.messages
    seen.append(play.read_in("general", "hunter"))
    assert [text for text in seen if TEXT in text or CODE in text] == []


async def test_an_old_button_erases_no_message_that_is_locked_again(play):
    await record(play)
    await play(f"as hunter\n{OPEN}{CODE}\ntap read_message")
    await play("as pilot\n/droid message\ntap change_passcode\nfill Passcode:other")
    await play.refused("as hunter\ntap erase")


async def test_only_its_player_records_one(play):
    await play("as gm\n/droid add model:as-m12 name:Wisp owner:pilot\nas pilot\n/droid message")
    await play("/droid lend to:hunter droid:Wisp")
    assert "hunter" in await play.refused("tap record_message")


async def test_the_quote_says_whose_yes_it_takes(play):
    await record(play, "gm")
    assert "has to approve" in await play(f"as hunter\n{BYPASS}")
    assert "has to approve" not in await play(f"as pilot\n{BYPASS}")
