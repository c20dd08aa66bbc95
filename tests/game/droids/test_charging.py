async def being_charged(play, droid="Gonk"):
    charging = (await play.droid(droid)).charging
    return charging.vehicle if charging else None


async def test_a_power_droid_takes_a_day_and_then_needs_refilling(play):
    assert "isn't a power droid" in await play.refused("/droid charge vehicle:Tub")
    await play("as hunter\n/droid add model:s9 name:Gonk")
    assert "starfighter scale" in await play("/droid charge vehicle:Tub")
    await play.refused("wait 23h\n/droid charge vehicle:Skiff")
    assert await being_charged(play) == "Tub"
    done = await play("wait 1h")
    assert ("has recharged Tub" in done, done.pings) == (True, ["hunter"])
    await play("/droid charge vehicle:Skiff")
    assert ((await play.droid("Gonk")).drained, await being_charged(play)) == (True, None)
    await play("tap refill\n/droid charge vehicle:Skiff")
    assert await being_charged(play) == "Skiff"


async def test_a_power_droid_that_is_off_at_the_end_keeps_its_charge(play):
    await play("as hunter\n/droid add model:s9 name:Gonk\n/droid charge vehicle:Skiff\n/droid off")
    assert "Skiff isn't recharged" in await play("wait 1d")
    assert ((await play.droid("Gonk")).drained, await being_charged(play)) == (False, None)


async def test_more_leads_to_a_recharge_for_a_power_droid_that_is_free(play):
    more = "/status\ntap more"
    assert "Recharge a vehicle" not in (await play(more)).options
    await play(f"as hunter\n/droid add model:s9 name:Gonk\n{more}\nchoose Recharge a vehicle")
    await play("tap name_vehicle\nfill Vehicle:Skiff")
    assert await being_charged(play) == "Skiff"
    assert "Recharge a vehicle" not in (await play(more)).options


async def test_the_power_droid_and_the_vessels_beside_it_need_no_naming(play):
    await play("as hunter\n/field place place:Hoth\n/field vessel name:Far class:starfighter")
    await play("as gm\n/droid add model:s9 name:Gonk owner:pilot\nas pilot")
    await play("/field vessel name:Tub class:starfighter")
    assert "Tub" in (await play("? /droid charge vehicle:")).choices
    assert (await play("/droid charge")).options == ["Tub"]
    await play("choose Tub")
    assert await being_charged(play) == "Tub"


async def test_a_power_droid_fills_no_vessel_past_its_scale(play):
    await play("as hunter\n/droid add model:eg-6 name:Gonk")
    for name, kind in (("Star", "capital ship"), ("Wing", "starfighter"), ("Legs", "walker")):
        await play(f"/field vessel name:{name} class:{kind}")
    assert (await play("/droid charge")).options == ["Legs"]
    assert "walker scale" in await play.refused("/droid charge vehicle:wing")
    await play("as gm\n/droid add model:s9 name:Big owner:hunter\nas hunter")
    assert "capital scale" in await play.refused("/droid charge vehicle:Star droid:Big")
    await play("/droid charge vehicle:Wing droid:Big")
    assert await being_charged(play, "Big") == "Wing"


async def test_a_charge_takes_a_day_for_a_droid_that_was_once_on_hold(play):
    await play("as hunter\n/droid add model:s9 name:Gonk")
    await play("as gm\n/time hold droid:Gonk\nwait 5h\n/time release droid:Gonk")
    await play("as hunter\n/droid charge vehicle:Tub\nwait 23h")
    assert await being_charged(play) == "Tub"
    await play("wait 1h")
    assert ((await play.droid("Gonk")).drained, await being_charged(play)) == (True, None)
