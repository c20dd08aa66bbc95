async def test_a_power_droid_takes_a_day_and_then_needs_refilling(play):
    assert "no power droid" in await play.refused("/droid charge vehicle:Tub")
    await play("as hunter\n/droid add model:s9 name:Gonk")
    assert "starfighter scale" in await play("/droid charge vehicle:Tub")
    assert "is recharging Tub" in await play.refused("wait 23h\n/droid charge vehicle:Skiff")
    assert "has recharged Tub" in await play("wait 1h")
    assert "is drained" in await play("/droid charge vehicle:Skiff")
    await play("press Refill\n/droid charge vehicle:Skiff\n/droid off")
    assert "Skiff isn't recharged" in await play("wait 1d")
