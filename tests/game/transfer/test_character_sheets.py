"""Importing, editing and exporting a character."""

from pathlib import Path

import pytest

from tests.sheets import RHEA, move_in, saved


async def test_a_sheet_moves_in_for_one_yes(play, tmp_path):
    preview = await play(f"/character import file:{saved(tmp_path)}")
    assert preview.private
    assert "Heavy blaster pistol: 5D damage" in preview
    assert "2,300 credits take the place of the 5,000" in preview

    asked = await play("tap import")
    assert asked.pings == ["gm"]
    assert (await play.character()).skills == {}

    assert (await play("as gm\ntap approve")).public
    rhea = await play.character()
    assert (rhea.cp, rhea.force_points, await play.credits(), rhea.move) == (6, 1, 2300, 10)
    assert (rhea.skills["space transports"], rhea.skills["dexterity"]) == (18, 10)
    assert await play.unbalanced() == []


async def test_the_gm_imports_for_a_member_who_has_never_played(play, tmp_path):
    await play("as newcomer\nas gm")
    await play(f"/character import file:{saved(tmp_path)} owner:newcomer\ntap import")
    assert (await play.character("newcomer")).profile.name == "Rhea Voss"
    assert await play.unbalanced() == []
    await play.refused(f"as pilot\n/character import file:{saved(tmp_path)} owner:hunter")


async def test_importing_again_updates_and_the_gm_is_shown_what_changes(crew, tmp_path):
    path = saved(tmp_path, RHEA.replace("Con 4D", "Con 5D").replace("Credits: 2,300\n", ""))
    await crew("/spend amount:300\ntap spend")
    asked = await crew(f"/character import file:{path}\ntap import")
    assert "con 4D → 5D" in asked
    await crew("as gm\ntap approve")
    rhea = await crew.character()
    assert (rhea.skills["con"], await crew.credits()) == (15, 2000)


async def test_credits_given_away_while_an_update_waits_are_not_put_back_unasked(crew, tmp_path):
    path = saved(tmp_path, RHEA.replace("Con 4D", "Con 5D"))
    await crew(f"/character import file:{path}\ntap import\n/spend amount:2000\ntap spend")
    await crew("as gm\ntap approve")
    assert ((await crew.character()).skills["con"], await crew.credits()) == (15, 300)


@pytest.mark.parametrize("layout", ["json", '"stat block"'])
async def test_an_export_comes_back_identical(crew, layout):
    [path] = (await crew(f"/character export format:{layout}")).files
    before = (await crew.character()).as_sheet()
    await crew('/character edit name:"Old Rhea"')
    await crew(f"as gm\n/character import file:{path} owner:hunter\ntap import")
    assert (await crew.character("hunter")).as_sheet() == before
    assert await crew.credits("hunter") == await crew.credits()


async def test_a_wrong_effect_is_dropped_before_importing(play, tmp_path):
    await play(f"as gm\n/character import file:{saved(tmp_path)}\ntap drop_effect")
    preview = await play('fill Effect:"blast vest"')
    assert "physical" not in preview
    await play("tap import")
    vest = next(it for it in (await play.character("gm")).gear if "vest" in it.name)
    assert vest.armor is None


async def test_a_form_stands_in_for_a_sheet(play):
    await play("/character edit")
    await play('fill Name:Tam Skills:"blaster 4D+1" Equipment:"blaster pistol (4D)"')
    await play("tap import\nas gm\ntap approve")
    tam = await play.character()
    assert (tam.profile.name, tam.skills["blaster"], tam.skills["strength"]) == ("Tam", 13, 6)
    assert (tam.gear[0].weapon.damage, await play.credits()) == (12, 5000)


async def test_the_form_needs_no_yes_for_a_name_alone(crew):
    before = await crew.character()
    await crew("/character edit\nfill Name:Rae")
    after = await crew.character()
    assert after.profile.name == "Rae"
    assert (after.skills, after.carried) == (before.skills, before.carried)


async def test_the_form_keeps_what_was_not_touched(crew):
    await crew("/buy item:knife droid:me\ntap buy")
    before = await crew.character()
    await crew('/character edit\nfill Skills:"blaster 6D"\ntap import\nas gm\ntap approve')
    after = await crew.character()
    assert (after.carried, after.profile) == (before.carried, before.profile)
    assert (after.skills["blaster"], "dodge" in after.skills) == (18, False)


@pytest.mark.parametrize("name", ["gm", "Box", "everyone"])
async def test_nobody_takes_a_name_that_is_in_use(play, name):
    await play.refused(f"/character edit name:{name}")


async def test_another_player_sees_the_sheet_without_its_credits_or_notes(crew):
    await crew('/character edit notes:"owes the Hutts"')
    assert "owes the Hutts" in await crew("/character sheet\ntap gear")
    seen = await crew("as hunter\n/character sheet who:Rhea") + await crew("tap gear")
    assert "blaster 5D" in seen
    assert "Hutts" not in seen
    assert "2,300" not in seen
    await crew.refused("/character export who:Rhea")


@pytest.mark.parametrize("text", ["Dear diary", '{"format": "droidbay-character"}', "x" * 300_000])
async def test_a_failed_import_changes_nothing(play, tmp_path, text):
    await play.refused(f"/character import file:{saved(tmp_path, text)}")


async def test_a_droid_can_be_the_character(play):
    [path] = (await play('/droid export format:"stat block"')).files
    await play(f"as hunter\n/droid import file:{path} name:Chirp\ntap as_character")
    await play("as gm\ntap approve")
    chirp = await play.droid("Chirp")
    assert (chirp.is_character, chirp.owner, chirp.force_points) == (True, None, 1)
    assert chirp.player == (await play.member("hunter")).id
    rolled = await play("as hunter\n/roll astrogation")
    assert (rolled.public, "Chirp" in rolled, "hunter" in rolled) == (True, True, False)
    assert "unsupervised" not in await play("/status")


async def test_an_export_invents_no_price(play, tmp_path):
    block = "Scrap\nType: Second-degree droid\n" + RHEA.partition("Captain\n")[2].split("Force")[0]
    await play(f"as gm\n/droid import file:{saved(tmp_path, block)}\ntap import")
    for path in map(Path, (await play("/droid export droid:Scrap")).files):
        await play(f"/droid import file:{path} name:{path.suffix[1:]}\ntap import")
        [again] = (await play(f'/droid export droid:{path.suffix[1:]} format:"stat block"')).files
        assert "Cost" not in Path(again).read_text()


async def test_removing_a_members_data_takes_the_characters_name_and_description(play, tmp_path):
    await move_in(play, tmp_path, text=RHEA.replace("Captain", "Zzyzx"))
    await play("/character edit notes:Qwxq portrait:https://example.com/vvq.png\n/roll blaster")
    await play('/character edit name:"Jjqq Voss"\n/say text:hello droid:me')
    await play("/privacy forget\ntap remove")
    async with play.database.session() as connection:
        tables = await connection.fetch("SELECT name FROM sqlite_master WHERE type = 'table'")
        kept = str(
            [
                [tuple(row) for row in await connection.fetch(f"SELECT * FROM {it[0]}")]
                for it in tables
            ]
        )
    assert "space transports" in kept
    assert [word for word in ("Rhea", "Voss", "Zzyzx", "Qwxq", "vvq") if word in kept] == []


async def test_the_board_follows_a_new_name(crew):
    await crew("/character edit name:Rae")
    assert ("Rae" in crew.board, "Rhea" in crew.board) == (True, False)


async def test_armor_that_is_only_named_gets_the_tables_figures(play, tmp_path):
    await move_in(play, tmp_path, text=RHEA.replace(" (+1D physical, +1 energy)", ""))
    assert "4D" in await play("as gm\n/hit droid:Rhea amount:2D physical:true")
