"""What an order by caller, a task and supervision each change, and what stops them."""

import pytest

BOLT = "as gm\n/gm grant droid:Box item:restraining bolt"
TASK = "/droid task droid:Box text:Dig"
GONK = "as hunter\n/droid add model:s9 name:Gonk"


@pytest.fixture
async def bolted(play):
    await play(f"{BOLT}\n/gm grant droid:Box item:advanced caller\nas pilot")
    return play


async def duty(play):
    """Return Box's task, and whether pilot supervises it."""
    droid = await play.droid()
    return droid.task, droid.supervisor == (await play.member()).id


@pytest.mark.parametrize(
    ("order", "after"), [("halt", ("", False)), ("come", ("", True)), ("dance", ("Dig", False))]
)
async def test_halt_and_come_end_a_task_and_only_come_supervises(bolted, order, after):
    assert (await bolted(f"{TASK}\n/call order:{order}")).public
    assert await duty(bolted) == after


@pytest.mark.parametrize("order", ["halt", "come", "dance", "off"])
async def test_a_droid_that_is_off_obeys_nothing_but_on(bolted, order):
    await bolted.refused(f"/droid off\n/call order:{order}")


async def test_a_droid_with_no_drive_can_halt_but_not_come(bolted):
    await bolted.refused("/workshop remove part:wheels\ntap remove\n/call order:come")
    assert (await bolted("/call order:halt")).public


@pytest.mark.parametrize(("start", "order"), [("/me", "come"), ("/droid off droid:Box", "on")])
async def test_the_caller_supervises_a_lent_droid_that_they_summon(bolted, start, order):
    await bolted(f"/droid lend to:hunter\nas hunter\n{start}\nas pilot")
    assert (await bolted(f"/call order:{order} droid:Box")).pings == ["hunter"]
    assert await duty(bolted) == ("", True)


async def test_a_task_ends_supervision_and_supervision_ends_the_task(play):
    await play.refused("/droid supervise")
    await play(TASK)
    assert await duty(play) == ("Dig", False)
    await play("/droid supervise")
    assert await duty(play) == ("", True)


@pytest.mark.parametrize("command", [TASK, "/droid supervise"])
async def test_a_droid_that_is_off_takes_no_task_and_no_supervisor(play, command):
    await play.refused(f"/droid off\n{command}")


async def test_a_droid_switched_on_elsewhere_is_unsupervised(play):
    await play("/droid off\nas gm\n/field place place:Hoth droid:Box\n/droid on droid:Box")
    assert ((await play.droid()).on, await duty(play)) == (True, ("", False))


async def test_a_full_power_droid_takes_no_refill(play):
    await play.refused(f"{GONK}\n/droid charge refill:true")


async def test_a_refill_names_no_vehicle(play):
    await play(f"{GONK}\n/droid charge vehicle:Skiff\nwait 1d")
    await play.refused("/droid charge refill:true vehicle:Skiff")


async def test_a_power_droid_that_is_off_starts_no_charge(play):
    await play.refused(f"{GONK}\n/droid off\n/droid charge vehicle:Skiff droid:Gonk")
