import pytest

from bot.rules.clock import HOUR

FLY = '/field vessel name:"Red Five" class:starfighter cockpit:Box destination:Yavin time:2d'
CALLER = "/buy item:restraining bolt\ntap install\n/buy item:simple caller\ntap buy"


async def journey_hours(play):
    journey = (await play.droid()).journey
    return (journey.arrives - journey.departed) / HOUR


async def is_supervised_by_pilot(play):
    return (await play.droid()).supervisor == (await play.member()).id


async def test_only_a_supervised_droid_helps_and_only_in_its_skills(play):
    await play("/me skill:astrogation code:3D\n/droid add model:r5 name:Five\ntap buy")
    said = await play("dice 2 2 2 4\n/roll astrogation droid:me")
    assert ("astrogation 3D" in said, said.taps) == (True, ["droid_help"])
    helped = await play("tap droid_help")
    assert ("gets 10" in helped, "astrogation 4D" in helped, helped.taps) == (True, True, [])
    assert (await play("/roll blaster droid:me")).buttons == []
    await play("/droid task text:scan droid:Box\n/droid off droid:Five")
    assert (await play("/roll astrogation droid:me")).taps == []
    assert (await play("/droid supervise droid:Box\n/roll astrogation droid:me")).buttons


@pytest.mark.parametrize(
    ("change", "skill"),
    [
        ('/gm table set table:figures row:"supervision bonus" value:0D', "astrogation"),
        ("/gm set target:Box field:dodge value:6D", "dodge"),
        ("/gm set target:Box field:lifting value:6D", "lifting"),
    ],
)
async def test_no_help_is_offered_that_adds_nothing_or_takes_a_body(play, change, skill):
    said = await play(f"as gm\n{change}\nas pilot\n/roll {skill} droid:me")
    assert ("help" in said, said.buttons) == (False, [])


async def test_a_droid_crosses_a_desert_alone_during_an_outage(play):
    # Move 5 is 14.4 km/h, and a journey runs at a quarter of that.
    await play("/field travel destination:Anchorhead distance:36 terrain:desert")
    assert await journey_hours(play) == 10
    assert "on its way to Anchorhead" in play.board
    assert await play("down 9h") == ""
    arrived = await play("down 2d")
    assert ((await play.droid()).place, arrived.pings) == ("Anchorhead", ["pilot"])
    assert "📍 Anchorhead" in play.board
    assert "/field place" in await play.refused("/droid supervise")
    await play("/field place place:anchorhead\n/droid supervise")
    assert await is_supervised_by_pilot(play)


@pytest.mark.parametrize(
    "stop", ["/field halt", "/droid off", "as gm\n/hit droid:Box amount:4 kind:ion"]
)
async def test_a_journey_stops_where_it_has_got_to(play, stop):
    await play("/field travel destination:Anchorhead distance:36 terrain:desert\nwait 4h")
    assert "21.6 km short of Anchorhead" in await play(stop)
    await play("wait 2d")
    box = await play.droid()
    assert (box.journey, box.place) == (None, "21.6 km short of Anchorhead")


async def test_a_halted_journey_goes_on_by_button(play):
    await play("/field travel destination:Anchorhead distance:36 terrain:desert\nwait 4h")
    await play("/field halt\nwait 1d\ntap go_on")
    assert ((await play.droid()).journey.km, await journey_hours(play)) == (21.6, 6)


async def test_a_caller_reaches_only_a_droid_in_the_same_place(play):
    await play(f"{CALLER}\n/field travel destination:Dune distance:36")
    assert "20 metres" in await play.refused("/call order:halt")
    await play("wait 10h\n/field place place:Dune\n/droid task text:dig")
    await play("/call order:come")
    assert await is_supervised_by_pilot(play)
    assert (await play.droid()).task == ""
    await play("/field travel destination:Ridge distance:36 along:true\nwait 5h\n/call order:halt")
    assert (await play.droid()).place == (await play.character()).place == "18.0 km short of Ridge"


async def test_the_best_drive_counts_for_terrain(play):
    refusal = await play.refused("/field travel destination:Isle distance:9 terrain:ocean")
    assert "can't cross ocean on wheels. It could ride in a vessel" in refusal
    assert "16 (Difficult)" in await play("/roll movement vs:moderate")
    await play("as gm\n/gm grant droid:Box item:repulsorlift move:2\nas pilot")
    assert "with no roll" in await play("/roll movement vs:moderate")
    await play("/field travel destination:Isle distance:9 terrain:ocean")
    assert await journey_hours(play) == 6.25


async def test_what_is_carried_goes_where_its_carrier_goes_and_weighs_on_it(play):
    await play("/droid add model:mouse name:Mouse\ntap buy\n/me droid:Box")
    assert "Switch it off" in await play.refused("/field carry load:Mouse")
    await play(
        "/droid off droid:Mouse\n/field carry load:Mouse\n/field carry load:ore weight:0.0573"
    )
    assert "overload Box" in await play.refused("/field carry load:pebble weight:0.001")
    await play("/field travel destination:Mine distance:1\nwait 1h\n/droid on droid:Mouse")
    assert "which is carrying it" in await play.refused("/field carry load:Box droid:Mouse")
    await play("/field drop load:Mouse")
    assert (await play.droid("Mouse")).place == "Mine"
    assert "(estimated)" in await play.details()


async def test_move_0_must_be_carried(play):
    await play("as hunter\n/droid add model:fx name:Fix")
    assert "Move 0" in await play.refused("/field travel destination:Ward distance:1")
    assert "Fix is now on its own" in await play("/field place place:Ward")


async def test_an_r2_keeps_a_starfighter_on_course(play):
    await play(f"{FLY}\nwait 1d\n/field leave")
    assert (await play.vessel("Red Five")).autopilot == (await play.droid()).id
    assert "Box on autopilot" in play.board
    await play("/field place place:Docked freighter")
    assert "Red Five has arrived at Yavin, flown by Box" in await play("down 1d")
    assert "In the cockpit of Red Five · 📍 Yavin" in await play("/status")


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        (FLY.replace(" cockpit:Box", ""), "no droid is in the cockpit"),
        (FLY.replace("starfighter", "capital ship"), "no skill in capital ship piloting"),
        (f"{FLY}\n/droid task text:sulk", "supervisor isn't the pilot"),
    ],
)
async def test_without_all_three_conditions_the_journey_aborts_naming_the_one(play, script, fault):
    assert fault in await play(f"{script}\n/field leave")
    await play("wait 3d")
    assert (await play.vessel("Red Five")).place == "2 days short of Yavin"


@pytest.mark.parametrize(
    ("mishap", "fault"),
    [("/hit droid:Box amount:4 kind:ion", "stunned"), ("/droid off droid:Box", "switched off")],
)
async def test_autopilot_aborts_when_its_droid_goes_down(play, mishap, fault):
    said = await play(f"{FLY}\n/field leave\nwait 1d\nas gm\n{mishap}")
    assert f"stops 1 day short of Yavin, because Box is {fault}" in said


async def test_autopilot_aborts_in_order_when_its_droid_powers_down_in_an_outage(play):
    await play(f"{FLY.replace('2d', '8d')}\n/field leave\nas gm\n/hit droid:Box amount:36")
    assert "journey stops" in await play("down 20d")
    assert (await play.vessel("Red Five")).place == "2 days short of Yavin"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("/field travel destination:X distance:0", "more than 0"),
        ("/field travel destination:X distance:999999", "over a year"),
        ("/field travel destination:X distance:5 terrain:lava", "any terrain"),
        ("/droid off\n/field travel destination:X distance:5", "is switched off"),
        ("/field carry load:Box", "can't carry itself"),
        ("/field carry load:ore weight:-1", "at least 0"),
        ("/field carry load:ore", "give its weight"),
        ("/field vessel name:Tub", "give its class"),
        ("/field vessel name:Tub class:swoop destination:X", "both a destination and a time"),
        (f"as gm\n/hit droid:Box amount:4 kind:ion\nas pilot\n{FLY}", "stunned"),
        (f"{FLY}\n/field travel destination:X distance:1", "Wait until"),
        (f"{FLY}\n/field place place:X", "/field leave"),
        (f"{FLY}\nas hunter\n/field leave", "pilot of Red Five"),
        ("/call order:off", "need a caller"),
        ("/buy item:simple caller\ntap buy\n/call order:off", "no restraining bolt"),
        (f"{CALLER}\n/call order:dance", "advanced caller"),
        (f"{CALLER}\nas gm\n/hit droid:Box amount:4 kind:ion\nas pilot\n/call order:on", "stunned"),
    ],
)
async def test_impossible_requests_are_refused_with_the_cause(play, script, cause):
    assert cause in await play.refused(script)


async def test_a_damage_code_is_rolled_against_strength_and_armor(play):
    await play("as gm\n/droid add model:k4 name:Kay owner:hunter")
    assert "is hit, and is stunned" in await play("dice 3 3 3 3 3 3 3\n/hit droid:Kay amount:4D")
    await play("dice 4 3 3 3 3 3 3\n/hit droid:Kay amount:4D")
    assert (await play.droid("Kay")).hull == 36
    # Armor is no help against a DEMP gun's 3D: 12 against 5 costs 7 of its 4.
    await play("dice 4 4 4 5\n/hit droid:Kay amount:DEMP gun")
    assert (await play.droid("Kay")).ic == -3


async def test_a_destroyed_droid_is_kept_and_can_be_rebuilt_with_the_gms_approval(play):
    assert (await play("as gm\n/hit droid:Box amount:99")).pings == ["pilot"]
    assert "has been destroyed" in play.board
    assert "destroyed" in await play.refused("wait 30d\nas pilot\n/droid on")
    await play("/me skill:droid repair code:5D\n/me skill:droid engineering code:4D")
    assert "2,942 credits" in await play("/fix by:me")
    await play("tap repair\nas gm\ndice 4 4 4 4\ntap approve\nas pilot\n/droid on")
    assert ((await play.droid()).hull, await play.credits()) == (48, 5000 - 2942)


async def test_only_a_member_of_a_listed_group_produces_a_model(play):
    produce = "/workshop produce model:r5 name:Five"
    assert "Industrial Automaton" in await play.refused(produce)
    await play("as gm\n/gm set target:pilot field:groups value:industrial automaton")
    await play("/gm model name:r5 materials:quantum 10, 4 rudic")
    await play("/gm table set table:materials row:quantum value:30")
    assert "no price yet for rudic" in await play.refused(f"as pilot\n{produce}")
    await play("as gm\n/gm table set table:materials row:rudic value:25")
    await play(f"as pilot\n{produce}\ntap produce")
    assert ((await play.droid("Five")).model, await play.credits()) == ("R5 Astromech", 4600)


async def test_a_lent_droid_is_played_by_one_and_owned_and_called_by_another(play):
    await play(f"{CALLER}\n/buy item:advanced caller\ntap buy\n/droid lend to:hunter")
    assert "played by hunter" in await play.refused("/roll sensors droid:Box")
    ordered = await play("/call order:open the door")
    assert (ordered.pings, "“open the door”" in ordered) == (["hunter"], True)
    assert "belongs to pilot" in await play.refused("as hunter\n/droid give to:gm")
    assert "Box (hunter)" in await play("/roll sensors")
    await play("/droid lend")
    assert (await play.droid()).player == (await play.member()).id


async def test_a_sale_needs_the_buyer_and_the_first_time_the_gm(play):
    assert (await play(f"{CALLER}\n/droid give to:hunter price:3000\ntap sell")).pings == ["hunter"]
    assert (await play("as hunter\ntap accept")).pings == ["gm"]
    assert await play.credits("hunter") == 5000
    await play("as gm\ntap approve")
    assert (await play.credits(), await play.credits("hunter")) == (7850, 2000)
    assert "isn't paired" in await play.refused("as pilot\n/call order:off droid:Box")


async def test_someone_elses_bolt_takes_their_approval_and_a_roll(play):
    await play("as hunter\n/buy item:simple caller\ntap buy\nas pilot\n" + CALLER)
    assert (
        await play("as hunter\n/workshop bolt action:pair droid:Box by:me\ntap pair")
    ).pings == ["pilot"]
    assert "11, needed 11 (Moderate)" in await play("as pilot\ndice 5 6\ntap approve")
    await play("as hunter\n/call order:off droid:Box")
    assert not (await play.droid()).on
    await play("/workshop bolt action:remove droid:Box\ntap remove")
    await play("as pilot\ndice 2 2\ntap approve")
    assert (await play.droid()).bolt
    assert (await play("/workshop bolt action:remove")).buttons == []
    assert (await play.droid()).bolt is None
    await play("as hunter\n/buy item:restraining bolt droid:Box\ntap install")
    assert (await play.droid()).bolt is None


async def test_a_droid_cannot_remove_its_own_bolt(play):
    await play(f"{CALLER}\nas gm\n/gm set target:Box field:player character value:yes\nas pilot")
    assert "its own bolt" in await play.refused("/workshop bolt action:remove")


async def test_a_theft_and_a_recovery(play):
    await play(
        f"{CALLER}\n/field place place:Cantina\nas gm\n/gm seize droid:Box place:Sandcrawler"
    )
    board, status = play.board, await play("as pilot\n/status\n/status")
    assert "last seen" in status
    assert "Cantina" in board

    answers = [await play("/call order:off")]
    assert "range" in await play("as gm\n/hit droid:Box amount:8 kind:ion")
    await play("as pilot\n/field place place:Sandcrawler")
    answers.append(await play("/call order:on"))
    assert "stunned" in await play("as gm\n/hit droid:Box amount:30")
    assert answers == ["No response from Box"] * 2
    assert (await play("as pilot\n/status"), play.board) == (status, board)
    assert await play("wait 2d") == ""
    assert "until the GM returns it" in await play.refused("/droid on")

    await play("/call order:on")
    assert (await play.droid()).on
    await play("as gm\n/gm seize droid:Box how:returned")
    assert "Hull 18/48" in await play("as pilot\n/status")
    assert "Sandcrawler" in play.board


async def test_an_override_takes_two_rolls_and_only_an_inspection_tells(play):
    await play("/me skill:droid programming code:5D\n/me skill:command code:3D")
    failed = await play("dice 2 2 2 2 2 3\n/workshop inspect\ntap inspect")
    assert "is full" in await play("dice 5 5 5 5 5\n/workshop inspect\ntap inspect")
    hurried = await play("dice 5 5 5 5 2 2 4\n/workshop override rounds:1\ntap override")
    assert hurried.private
    for words in ("droid programming 4D", "command 2D", "manages"):
        assert words in hurried
    assert await play("dice 2 2 2 2 2 3\n/workshop inspect\ntap inspect") == failed
    assert "is removed" in await play("dice 5 5 5 5 5\n/workshop inspect\ntap inspect")
    assert (await play("as hunter\n/workshop override droid:Box\ntap override")).pings == ["pilot"]


async def test_a_customs_stop(play):
    await play("as gm\n/droid add model:k4 name:Kay owner:hunter")
    await play('/gm secret droid:Kay part:"concealed vibroblade, sensor-resistant"')
    await play("/gm offence droid:Kay text:insulted an officer")
    scan = await play("/gm scan droid:Kay")
    assert scan.private
    assert [line.partition(":")[0] for line in scan.splitlines() if line.startswith("Class")][
        :3
    ] == ["Class Two", "Class Five", "Class Five"]
    for words in (
        "Difficult sensors",
        "(restricted) covers what it was made with",
        "no restraining bolt",
        "insulted",
    ):
        assert words in scan
    assert "vibroblade" not in await play("press Fine 1,000")

    assert "nothing that still needs a permit" in await play.refused("as hunter\n/buy item:permit")
    await play("/buy item:restraining bolt\ntap install")
    scan = await play("as gm\n/gm offence droid:Kay clear:true\n/gm scan droid:Kay")
    assert "Scan of Kay: 1 offence" in scan
    assert "wiped by order" in await play("tap wipe\ntap wipe_it")
    await play("tap seize")
    assert (await play.droid("Kay")).seizure.how == "impounded"
    assert await play.credits("hunter") == 5000 - 1000 - 50


async def test_the_short_card_stays_short(play):
    await play(f"{CALLER}\nas gm\n/gm settings bench_time:true\n/gm award to:Box cp:3\nas pilot")
    await play("/buy item:sensors\ndice 5 5\ntap install\n/droid task text:" + "dig " * 70)
    await play("/field carry load:ore weight:0.01\n/field travel destination:Mine distance:900")
    await play("as gm\n/hit droid:Box amount:30\n/hit droid:Box amount:2 kind:ion")
    card = await play("/status droid:Box")
    assert (len(card.splitlines()) <= 10, len(card) < 600) == (True, True)


STACK = """
    as gm
    /droid add model:r2 name:Mid owner:pilot
    /droid add model:r2 name:Base owner:pilot
    /gm set target:Box field:weight value:1
    /gm set target:Box field:move value:0
    /gm set target:Mid field:weight value:2
    /gm set target:Mid field:move value:0
    /gm set target:Mid field:weight capacity value:9
    /gm set target:Box field:weight capacity value:9
    /gm set target:Mid field:volume capacity value:99
    /gm set target:Base field:weight capacity value:4
    /gm set target:Base field:volume capacity value:99
    as pilot
    /field carry load:Box droid:Mid
    /field carry load:Mid droid:Base
"""


async def test_a_load_on_top_of_a_stack_weighs_on_the_bottom(play):
    await play(STACK + "/field carry load:ore weight:1 droid:Box")
    refusal = await play.refused("/field carry load:more weight:0.5 droid:Box")
    assert "overload Base: 4.5 t" in refusal


async def test_a_whole_stack_loses_its_supervisor_when_the_bottom_sets_out(play):
    said = await play(STACK + "/field travel destination:Dune distance:5 droid:Base")
    for name in ("Box", "Mid"):
        assert ((await play.droid(name)).supervisor, name in said) == (None, True)
