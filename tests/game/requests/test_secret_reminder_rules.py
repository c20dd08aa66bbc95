"""A secret request neither shows in the reminder of an open one, nor keeps that from coming."""

import pytest

SECRET = "as hunter\n/workshop wipe droid:Box\ntap wipe"
OPEN = "as pilot\n/pay to:hunter amount:5\ntap pay"


@pytest.mark.parametrize("asked", [(SECRET, OPEN), (OPEN, SECRET)], ids=["first", "second"])
async def test_an_open_request_is_reminded_of_as_if_there_were_no_secret_one(play, asked):
    await play("as gm\n/gm seize droid:Box by:hunter\nas hunter\n/me")
    await play("\nwait 1h\n".join(asked))
    assert sorted(request.secret for request in await play.requests()) == [False, True]
    said = await play("as pilot\nwait 25h")
    assert said.pings == ["gm"]
    assert "Box" not in said
    # A reminder of one request has that request's buttons, and one of several has only a link.
    assert ("approve" in said.taps, "answer" in said.taps) == (True, False)


async def test_a_secret_request_gets_no_reminder_and_still_lapses(play):
    await play("as gm\nin screen\nprivate\nin general\n/gm settings gm_channel:screen")
    await play(f"as gm\n/gm seize droid:Box by:hunter\nas hunter\n/me\n{SECRET}")
    assert [request.secret for request in await play.requests()] == [True]
    assert (await play("as pilot\nwait 25h")).messages == []
    await play("wait 14d")
    assert await play.requests() == []
