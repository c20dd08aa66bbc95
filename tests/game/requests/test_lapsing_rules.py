"""A request's reminder and its lapse reach only those whom it concerns."""

SECRET = "as gm\n/gm seize droid:Box by:hunter\nas hunter\n/workshop wipe droid:Box\ntap wipe"


async def test_a_secret_request_lapses_with_nothing_posted(play):
    await play(f"{SECRET}\nas pilot\n/me")
    before = play.read_in("general", "pilot")
    await play("wait 25h\nwait 15d")
    assert await play.requests() == []
    assert play.read_in("general", "pilot").count("Box") == before.count("Box")


async def test_a_reminder_to_the_gm_does_not_use_up_a_players(play):
    await play("/pay to:hunter amount:5\ntap pay\nwait 2h\n/oppose what:sneak against:hunter")
    assert (await play("wait 23h")).pings == ["gm"]
    assert (await play("wait 2h")).pings == ["hunter"]


async def test_a_secret_request_is_denied_with_nothing_posted(play):
    await play(SECRET)
    [request] = await play.requests()
    assert request.secret
    await play("as gm\n/status\ntap answer\ntap deny")
    assert await play.requests() == []
    assert "wipe" not in play.read_in("general", "pilot") + await play("as pilot\n/log")


async def test_a_later_reminder_does_not_put_off_an_earlier_requests_lapse(play):
    await play("as gm\n/gm ask who:pilot what:dodge\nwait 5d\n/gm ask who:pilot what:search")
    _, later = await play.requests()
    # The first is reminded of on day 1 and lapses on day 15, and the second on days 6 and 20.
    await play("wait 1d\nwait 9d")
    assert [request.id for request in await play.requests()] == [later.id]
