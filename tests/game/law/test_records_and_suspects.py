"""A droid's record of offences, and whom a scan of the party covers."""

import pytest

TWO_DROIDS = (
    "as gm\n/droid add model:r5 name:Five owner:hunter\n/droid add model:r5 name:Six owner:hunter"
)


@pytest.mark.parametrize(
    ("options", "classes"),
    [
        ("text:rudeness", [3, 5]),
        ("text:rudeness clear:true", [5]),
        ("clear:true", []),
        ("stolen:10 class:2", [3, 2]),
    ],
)
async def test_an_offence_is_added_to_the_record_unless_that_is_cleared(play, options, classes):
    await play(f"as gm\n/gm offence droid:Box text:arson class:3\n/gm offence droid:Box {options}")
    assert [offence.severity for offence in (await play.droid()).secrets.offences] == classes


@pytest.mark.parametrize("leaving", ["/droid retire droid:Six", "/gm seize droid:Six"])
async def test_the_partys_scan_leaves_out_a_droid_that_is_out_of_play(play, leaving):
    said = await play(f"{TWO_DROIDS}\n{leaving}\n/gm scan")
    assert [name for name in ("Box", "Five", "Six") if name in said] == ["Box", "Five"]


@pytest.mark.parametrize("leaving", ["", "/privacy forget\ntap remove"])
async def test_the_partys_scan_leaves_out_a_former_members_character(crew, leaving):
    await crew(f"as hunter\n/droid add model:r5 name:Five\nas pilot\n{leaving}")
    said = await crew("as gm\n/gm scan")
    assert len(said.messages[0].menus[0]) == (2 if leaving else 3)


async def test_a_searcher_whose_name_looks_like_a_code_rolls_its_own_dice(play):
    await play("as gm\n/gm secret droid:Box part:onboard flame projector")
    await play("/npc add model:r5 name:2-1B\n/gm set target:2-1B field:search value:7D")
    await play("dice 2 2 2 2 2 2 2\n/gm scan droid:Box by:2-1B")
    assert "14" in (await play.entries_of("scan"))[-1].text
