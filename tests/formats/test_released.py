"""Data made by a release opens, whole, in every later one. These files are never made again."""

import gzip
import json
from pathlib import Path

RELEASED = Path(__file__).with_name("released")


def records(path):
    lines = map(json.loads, gzip.decompress(Path(path).read_bytes()).splitlines())
    return [it["data"] for it in lines if it.get("table") in ("droids", "designs", "vessels")]


async def test_a_version_1_archive_opens_whole_and_plays_on(empty):
    archive = RELEASED / "campaign-1.jsonl.gz"
    await empty(f"as gm\n/gm campaign import file:{archive}")
    [again] = (await empty("/gm campaign export")).files
    assert records(again) == records(archive) != []
    assert "spy" in await empty("/droid sheet droid:Box")
    assert "undoes" in await empty("/undo entry:Box has a task\npress Undo")
    await empty("wait 30d")
    assert await empty.unbalanced() == []


async def test_a_version_1_droid_file_opens_whole(play):
    file = RELEASED / "droid-1.json"
    await play(f"as gm\nserver other\n/gm setup\n/droid import file:{file}\npress Import")
    [again] = (await play("/droid export format:json secrets:true")).files
    assert json.loads(Path(again).read_text()) == json.loads(file.read_text())
