from bot.data.datalog import crafts, models

SEND = "/field vessel name:Pod destination:Yavin time:1d"


def gift(craft):
    return f"as gm\n/droid add model:{craft} name:Pod owner:pilot\nas pilot"


def test_each_berth_is_for_a_stock_model():
    assert {it.carries for it in crafts()} - {""} <= {it.name for it in models()}


async def test_a_craft_is_bought_from_the_datalog_and_flies_alone(play):
    assert "Buy one" not in (await play("/datalog name:seeker pod")).buttons
    await play("as gm\n/gm award to:pilot credits:15000\nas pilot\n/datalog name:seeker pod")
    assert "20,000" in await play("press Buy one\nfill Name:Pod")
    assert "now owns Pod" in await play("press Buy")
    assert "sets off" in await play("press Send it\nfill Where to:Yavin How long:1d")
    assert "is now at Hoth" in await play("/field place place:Hoth")
    assert "under way" in await play.refused(SEND)
    assert "Pod has arrived at Yavin" in await play("wait 25h")


async def test_a_craft_is_never_free_and_obeys_only_its_owner(play):
    assert "short" in await play.refused("as hunter\n/droid add model:elegance name:Pod")
    assert "isn't for sale" in await play.refused("/droid add model:predator name:Pod")
    await play.refused("/droid add model:predator name:Pod owner:pilot")
    assert "only from" in await play.refused(f"{gift('elegance')}\nas hunter\n{SEND}")
    assert "flies itself" in await play.refused("as pilot\n/field leave vessel:Pod")
    assert "no room" in await play.refused("/field board vessel:Pod droid:Box")


async def test_the_elegance_is_refuelled_for_each_later_jump_and_wears_out(play):
    await play(f"as gm\n/gm award to:pilot credits:200000\n{gift('elegance')}\n{SEND}")
    for _ in range(4):
        assert "Refuel Pod for 50,000" in await play(f"wait 25h\n{SEND}")
        await play("press Refuel and send")
    assert "worn out" in await play.refused(f"wait 25h\n{SEND}")
    assert "5,000 credits" in await play("/me")


async def test_the_predator_needs_its_probe_droid(play):
    assert "brain" in await play.refused(f"{gift('predator')}\n{SEND}")
    assert "built for" in await play.refused("/field board vessel:Pod droid:Box")
    await play("as gm\n/droid add model:viper name:Eye owner:pilot\nas pilot")
    assert "sets off" in await play(f"/field board vessel:Pod droid:Eye\n{SEND}")
    await play("wait 25h\n/field board droid:Eye off:true")
    assert "Yavin" in await play("/status droid:Eye")
