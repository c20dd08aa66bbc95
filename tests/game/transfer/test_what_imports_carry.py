"""What a new character, an imported droid and an imported campaign take over, and what not."""

import json
from pathlib import Path

import pytest

from bot.model.campaign import Campaign
from bot.rules.actors.droid import Droid
from tests.sheets import ASTROMECH, RHEA, move_in, saved

TAM = RHEA.replace("Rhea Voss", "Tam Orlo")
TIN = ASTROMECH.format(name="Tin")
KILL = "as gm\n/gm set target:pilot field:wound value:killed"
APPROVE = "as gm\ntap approve"


async def box_file(play, folder, name="Two", options="", **condition):
    """Export Box, and return a copy of its file with another name and condition."""
    [path] = (await play(f"/droid export droid:Box format:json {options}")).files
    file = json.loads(Path(path).read_text())
    file["condition"].update(condition)
    return saved(folder, json.dumps(file | {"name": name}), "droid.json")


async def moved(play, server="server other", member="gm"):
    """Export the campaign, import it elsewhere, and return the new one."""
    [archive] = (await play("as gm\n/gm campaign export")).files
    await play(f"as {member}\n{server}\n/gm campaign import file:{archive}")
    [campaign] = await play.records(Campaign)
    assert len(await play.worlds()) == 2
    return campaign


async def test_the_next_character_cannot_claim_what_was_confiscated_from_the_last(crew, tmp_path):
    await crew('/buy item:"starfighter piloting"\ntap buy_only')
    await crew("as gm\n/gm scan droid:Rhea\ntap confiscate\ntap take_all")
    assert (await crew.character()).confiscated
    assert (await crew.member()).confiscated_items
    await crew(KILL)
    await move_in(crew, tmp_path, text=TAM)
    assert (await crew.character()).confiscated == ()
    assert (await crew.member()).confiscated_items == ()


async def test_the_next_character_starts_in_full_health(crew, tmp_path):
    healthy = (await crew.character()).health
    await crew(f'{KILL}\n/gm set target:pilot field:"medpacs today" value:2')
    await move_in(crew, tmp_path, text=TAM)
    assert (await crew.character()).health == healthy


@pytest.mark.parametrize(
    ("wound", "sheet"), [("killed", RHEA), ("wounded", TAM)], ids=["same name", "alive"]
)
async def test_a_sheet_heals_nobody_without_both_a_death_and_a_new_name(
    crew, tmp_path, wound, sheet
):
    await crew(f"as gm\n/gm set target:pilot field:wound value:{wound}")
    await crew("/gm set target:pilot field:permits value:knife")
    await move_in(crew, tmp_path, text=sheet.replace("Con 4D", "Con 5D"))
    character = await crew.character()
    assert (character.health.wound, character.permits) == (wound, ("knife",))
    assert character.skills["con"] == 15


async def test_a_sheet_with_no_credits_leaves_the_wallet_and_the_inventory(play, tmp_path):
    await play("/buy item:simple caller\ntap buy")
    await move_in(play, tmp_path, text=RHEA.replace("Credits: 2,300\n", ""))
    member = await play.member()
    assert (member.credits, len(member.inventory)) == (4900, 1)
    assert (member.trusted, member.approved) == (True, True)


@pytest.mark.parametrize(
    ("kind", "text"), [("character", TAM), ("droid", TIN)], ids=["person", "droid"]
)
async def test_only_the_gm_imports_for_another_member(play, tmp_path, kind, text):
    await play.refused(f"/{kind} import file:{saved(tmp_path, text)} owner:hunter")


async def test_whoever_plays_a_droid_gets_no_second_character(play, tmp_path):
    await play(f"as gm\n/droid import file:{saved(tmp_path, TIN)}\ntap as_character")
    assert (
        "as_character" not in (await play(f"/droid import file:{tmp_path}/sheet.txt name:B")).taps
    )
    await play.refused(f"/character import file:{saved(tmp_path)}")


async def test_an_older_preview_makes_no_second_droid_character(play, tmp_path):
    await play(f"as gm\n/droid import file:{saved(tmp_path, TIN)}")
    await play("/gm reassign what:Box to:gm\ntap reassign")
    await play('/gm set target:Box field:"player character" value:yes')
    await play.refused("tap as_character")


async def test_a_droid_character_takes_the_points_and_leaves_the_person_none(crew, tmp_path):
    await crew('as gm\n/gm set target:pilot field:"force points" value:3')
    await crew(f"as pilot\n/droid import file:{saved(tmp_path, TIN)}\ntap as_character\n{APPROVE}")
    tin, rhea = await crew.droid("Tin"), await crew.character()
    assert (tin.cp, tin.force_points, rhea.cp, rhea.force_points) == (6, 3, 0, 0)
    assert ((await crew.member()).default_droid, tin.on) == (tin.id, True)


@pytest.mark.parametrize(
    ("importing", "taken"),
    [
        (f"as hunter\n/droid import file:{{}}\ntap import\n{APPROVE}", True),
        ("as gm\n/droid import file:{} owner:hunter\ntap import", False),
    ],
    ids=["their own", "the GM's"],
)
async def test_only_a_players_own_import_is_their_free_droid(play, tmp_path, importing, taken):
    await play(importing.format(saved(tmp_path, TIN)))
    hunter = await play.member("hunter")
    assert (hunter.free_droid_taken, (await play.droid("Tin")).owner) == (taken, hunter.id)
    assert not (await play.member("gm")).free_droid_taken


async def test_a_players_import_brings_no_secrets(play, tmp_path):
    await play("as gm\n/gm secret droid:Box note:spy")
    file = await box_file(play, tmp_path, options="secrets:true")
    await play(f"as hunter\n/droid import file:{file}\ntap import\n{APPROVE}")
    assert (await play.droid("Two")).secrets.notes == ""


async def test_an_imported_bolt_obeys_the_new_owner_alone(play, tmp_path):
    await play("as gm\n/gm set target:Box field:bolt value:yes")
    await play(f"/droid import file:{await box_file(play, tmp_path)} owner:hunter\ntap import")
    two = await play.droid("Two")
    assert (two.bolt.paired, two.on) == (((await play.member("hunter")).id,), False)


@pytest.mark.parametrize("excess", [0, 1])
async def test_paid_parts_come_in_up_to_the_droids_price(play, tmp_path, excess):
    paid = (await play.droid()).price + excess
    file = await box_file(play, tmp_path, repair_failures=1, parts_paid=paid)
    await play(f"/droid import file:{file}\ntap import\n{APPROVE}")
    assert (await play.droid("Two")).parts_paid == (0 if excess else paid)


async def test_an_update_from_a_file_keeps_secrets_callers_and_others_notes(play, tmp_path):
    await play("/droid edit notes:mine\nas gm\n/gm secret droid:Box note:spy")
    await play("/gm set target:Box field:bolt value:yes")
    before = await play.droid()
    file = await box_file(play, tmp_path, "Box", hull=40, activations=0, under_construction=True)
    await play(f"/droid import file:{file}\ntap update")
    box = await play.droid()
    assert (box.secrets, box.bolt, box.notes) == (before.secrets, before.bolt, before.notes)
    assert (box.hull, box.under_construction) == (40, False)


async def test_an_update_keeps_what_its_block_does_not_give(play, tmp_path):
    before = await play.droid()
    block = saved(tmp_path, ASTROMECH.format(name="Box") + "Force Points: 2")
    await play(f"as gm\n/droid import file:{block}\ntap update")
    box = await play.droid()
    assert box.sheet != before.sheet
    for kept in ("maker", "price", "priced", "availability", "force_points", "owner"):
        assert getattr(box, kept) == getattr(before, kept), kept


async def test_a_hidden_droid_is_not_updated_by_an_import_of_its_name(play, tmp_path):
    await play("as gm\n/npc add model:k4 name:Tin")
    hidden = await play.droid("Tin")
    await play(f"/droid import file:{saved(tmp_path, TIN)}\ntap import")
    assert len(await play.records(Droid)) == 3
    assert hidden.sheet in [droid.sheet for droid in await play.records(Droid)]


async def test_a_hidden_import_has_its_force_points_and_a_stopped_clock(play, tmp_path):
    await play(f"as gm\n/droid import file:{saved(tmp_path, TIN + 'Force Points: 2')}")
    await play("tap as_hidden_npc")
    tin = await play.droid("Tin")
    assert (tin.hidden, tin.force_points, tin.clock.paused) == (True, 2, True)


@pytest.mark.parametrize(("where", "keeps_role"), [("server other", False), ("in annex", True)])
async def test_an_imported_campaign_leaves_its_channels_behind(play, where, keeps_role):
    await play("as gm\nin vault\nprivate\nin general\n/gm settings gm_channel:vault")
    await play("/gm campaign co-gm role:Referees\n/gm campaign channel channel:hangar")
    await play("/gm campaign co-gm member:hunter\nas hunter\n/gm schedule board:lobby")
    new = await moved(play, where)
    assert new.channels == (new.status_channel,) == (new.board_channel,)
    assert (new.gm_channel, new.pin_board, bool(new.gm_role)) == (None, True, keeps_role)
    assert new.post_state.accepted_in is None


async def test_a_campaign_that_was_paused_is_imported_paused(play):
    await play("as gm\n/time pause")
    assert (await moved(play)).clock.paused


async def test_an_imported_campaign_does_not_take_a_member_to_have_left(play):
    await play("as gm\n/gm campaign co-gm role:Referees\nleave pilot\n/gm award to:everyone cp:1")
    assert (await play.member()).left_server
    await moved(play)
    assert not (await play.member()).left_server


async def test_a_player_cannot_import_over_a_campaign_that_was_just_set_up(play):
    [archive] = (await play("as gm\n/gm campaign export")).files
    await play.refused(f"in new\n/gm setup\nas hunter\n/me\n/gm campaign import file:{archive}")


@pytest.mark.parametrize(("entries", "is_offered"), [(10, True), (11, False)])
async def test_a_campaign_with_a_history_is_not_replaced(play, entries, is_offered):
    [archive] = (await play("as gm\n/gm campaign export")).files
    await play("in new\n/gm setup")
    await play("/roll 2D\n" * (entries - len(await play.entries(-1))))
    assert ("replace" in (await play(f"/gm campaign import file:{archive}")).taps) == is_offered
