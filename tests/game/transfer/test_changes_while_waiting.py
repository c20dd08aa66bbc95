"""What happens to a sheet or a droid while a request about it waits, and what the request shows."""

import json
from pathlib import Path

from bot.rules.gear.counts import count_gear
from tests.sheets import RHEA, saved


def edited(path, change):
    data = json.loads(Path(path).read_text())
    change(data)
    Path(path).write_text(json.dumps(data))
    return path


async def check_refused_until_the_hit_lands(play, command):
    await play.refused(command)
    member = play.table.player.name
    await play("as gm\ntap take_hit")
    allowed = await play(f"as {member}\n{command}")
    assert allowed.public or {"reassign", "sell"} & set(allowed.taps), allowed


async def test_a_first_sheet_keeps_what_was_awarded_while_it_waited(play, tmp_path):
    await play(f"/character import file:{saved(tmp_path)}\ntap import")
    await play("as gm\n/gm award to:pilot cp:7 force_points:1")
    await play("/gm grant droid:pilot item:blaster rifle\ntap approve\ntap approve")
    rhea = await play.character("pilot")
    assert (rhea.cp, rhea.force_points) == (6 + 7, 1 + 1)
    assert {"Blaster rifle", "Heavy blaster pistol"} <= {part.name for part in rhea.gear}


async def test_a_corrected_sheet_takes_the_place_of_one_that_waits(crew, tmp_path):
    richer = RHEA.replace("2,300", "3,300")
    for text in (richer, richer.replace("Freighter", "Yacht")):
        await crew(f"/character import file:{saved(tmp_path, text)}\ntap import")
    assert "1,000" not in crew.read_in("general", "hunter")
    await crew("as gm\n/gm queue\ntap approve")
    assert await crew.requests() == []
    assert await crew.credits() == 3300


async def test_a_sheet_is_sent_back_if_play_has_changed_the_same_stack(crew, tmp_path):
    stocked = saved(tmp_path, RHEA.replace("2 medpacs", "5 medpacs"))
    await crew(f"/character import file:{stocked}\ntap import")
    await crew("/buy item:medpac droid:me\ntap buy")
    assert "medpac" in await crew("as gm\ntap approve")
    assert await crew.requests() == []
    assert count_gear((await crew.character("pilot")).gear)["medpac"] == 3


async def test_a_droid_cannot_be_reassigned_while_a_hit_on_it_waits(play):
    await play("as gm\n/gm award to:Box cp:1\ndice 5 5 5 5 2\n/hit droid:Box amount:4D")
    await check_refused_until_the_hit_lands(play, "/gm reassign what:Box to:hunter")


async def test_a_request_shows_a_second_item_of_the_same_name(crew):
    await crew("/buy item:glow rod droid:me\ntap buy")
    [file] = (it for it in (await crew("/character export")).files if it.endswith("json"))
    edited(file, lambda data: data["sheet"]["carried"].append({"name": "Glow rod"}))
    assert "Glow rod" in await crew(f"/character import file:{file}\ntap import")


async def test_a_droids_update_lists_hardwired_dice_and_a_new_drive(play):
    await play("as gm\n/gm grant droid:Box item:sensors dice:2\nas pilot")
    [file] = (it for it in (await play("/droid export")).files if it.endswith("json"))
    text = Path(file).read_text().replace('"skillware"', '"hardwired"')
    Path(file).write_text(text.replace('"wheels"', '"repulsorlift"'))
    asked = await play(f"/droid import file:{file}\ntap update")
    assert "sensors hardwired +0 → +2D" in asked
    assert "drives wheels 5 → repulsorlift 5" in asked


async def test_the_gm_is_asked_again_if_a_droid_is_stripped_while_its_sale_waits(play):
    await play(
        "as gm\n/gm grant droid:Box item:onboard blaster\nas pilot\n/sell what:Box price:900"
    )
    await play("/workshop remove part:onboard blaster\ntap remove")
    assert "approve" in (await play("as gm\ntap approve")).taps
    assert (await play.credits(), len(await play.requests())) == (5000, 1)


async def test_a_droid_cannot_be_sold_to_a_player_while_a_hit_on_it_waits(play):
    await play("as gm\n/gm award to:Box cp:1\ndice 5 5 5 5 2\n/hit droid:Box amount:4D\nas pilot")
    await check_refused_until_the_hit_lands(play, "/droid give to:hunter price:4000")


async def test_a_loan_cannot_end_while_a_hit_on_the_droid_waits(play):
    await play("/droid lend to:hunter\nas gm\n/gm award to:Box cp:1")
    await play("dice 5 5 5 5 2\n/hit droid:Box amount:4D\nas hunter")
    await check_refused_until_the_hit_lands(play, "/droid lend droid:Box")


async def test_a_sale_follows_its_droid_through_a_change_of_name(play):
    await play("/sell what:Box price:900\n/droid edit name:Sparky")
    await play("as gm\ntap approve")
    assert await play.credits() == 5900
    assert (await play.droid("Sparky")).owner is None


async def test_a_request_for_bacta_keeps_its_patient(crew):
    await crew("as gm\n/gm set target:hunter field:wound value:wounded")
    await crew("/gm set target:Rhea field:wound value:wounded\nas pilot\n/heal how:bacta")
    await crew("as gm\n/gm set target:Rhea field:wound value:incapacitated")
    await crew("tap approve")
    [again] = await crew.requests()
    assert ("Rhea Voss" in again.text, "incapacitated" in again.text) == (True, True)


async def test_a_sheet_cannot_take_away_credits_that_were_spent_while_it_waited(crew, tmp_path):
    poorer = saved(tmp_path, RHEA.replace("2,300", "100"))
    await crew(f"/character import file:{poorer}\ntap import\n/pay to:hunter amount:2000\ntap pay")
    await crew("as gm\ntap approve")
    assert await crew.credits() == 300


async def test_undoing_a_permit_needs_the_gm(crew):
    await crew("/buy item:permit droid:me\ntap buy")
    assert (await crew("/undo\ntap undo")).pings == ["gm"]
    assert await crew.undone() == []
