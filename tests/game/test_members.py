"""A member and their character are two records, and everyone sees them as one player."""

import gzip
import json
from pathlib import Path

from bot.model.fights import Fight
from bot.model.kinds import dump
from bot.model.member import Member

RENAMED_IN_PRIVATE = """
    as pilot
    in general/private-vault
    /character edit name:Shade
"""


async def test_a_character_is_made_with_its_member(play):
    member, character = await play.member(), await play.character()
    assert (character.id, character.player) == (member.character_id, member.id)
    assert str(character) == str(member)


async def test_a_member_goes_by_their_characters_name_which_is_stored_only_once(crew):
    await crew("as pilot\n/character edit name:Rae")
    member = await crew.member()
    assert (member.plain_name, "Rae" in dump(member)) == ("Rae", False)
    assert "Rae spends" in await crew("/spend amount:5\ntap spend")


async def test_a_new_discord_name_reaches_both_records(play):
    before = await play.member()
    seat = play.standin.seat("pilot")
    seat.member.name = "ace"
    await seat.command("me")
    [world] = await play.worlds()
    assert {world.records[key].name for key in (before.id, before.character_id)} == {"ace"}


async def test_a_name_taken_in_private_is_known_only_to_those_who_see_the_character(crew):
    await crew(RENAMED_IN_PRIVATE)
    for reader, name in (("pilot", "Shade"), ("gm", "Shade"), ("hunter", "Rhea Voss")):
        shown = await crew(f"in general\nas {reader}\n/status droid:Box")
        assert f"working with {name}" in shown, reader
    [world] = await crew.worlds()
    assert world.all(Member, world.private) == []


async def test_an_undo_shows_a_players_wallet_and_points_on_one_line(crew):
    await crew("as gm\n/gm award to:pilot credits:100 cp:2")
    assert "Rhea Voss: credits 2,400 → 2,300; cp 8 → 6" in await crew("/undo")
    assert "Rhea Voss: credits -100; cp 8 → 6" in await crew("tap undo")


async def test_an_archive_that_lacks_a_members_character_is_refused(play, tmp_path):
    [archive] = (await play("as gm\n/gm campaign export")).files
    lines = gzip.decompress(Path(archive).read_bytes()).splitlines(keepends=True)
    lines.remove(next(line for line in lines if json.loads(line).get("table") == "characters"))
    (path := tmp_path / "cut.jsonl.gz").write_bytes(gzip.compress(b"".join(lines)))
    assert "don't match its members" in await play.refused(
        f"in other\n/gm campaign import file:{path}"
    )


async def test_benching_a_member_redraws_their_characters_fight(bay):
    [before] = (await bay.worlds())[0].all(Fight)
    await bay("as gm\n/gm bench member:pilot")
    [after] = (await bay.worlds())[0].all(Fight)
    assert after.shows != before.shows
