"""What an award, a secret and a house rule change, and what each leaves alone."""

import pytest

from bot.rules.actors.person import Npc

SECRET = "as gm\n/gm secret droid:Box"


@pytest.mark.parametrize(
    "options", ["to:pilot", "to:Box credits:5 cp:1", "to:Box force_points:1 cp:1"]
)
async def test_an_award_that_cannot_be_held_gives_nothing(play, options):
    await play.refused(f"as gm\n/gm award {options}")


async def test_awards_add_up(play):
    before = await play.character()
    award = "/gm award to:pilot credits:10 cp:2 force_points:1"
    await play(f"as gm\n{award}\n{award}")
    after = await play.character()
    assert (after.cp - before.cp, after.force_points - before.force_points) == (4, 2)
    assert (await play.credits(), await play.credits("hunter")) == (5020, 5000)


async def test_hidden_dice_replace_those_of_their_own_skill_only(play):
    await play(f"{SECRET} skill:blaster dice:3D\n{SECRET} skill:dodge")
    await play(f"{SECRET} skill:blaster dice:2D")
    hidden = (await play.droid()).secrets.skills
    assert sorted((skill.name, skill.hardwired) for skill in hidden) == [
        ("blaster", 6),
        ("dodge", 3),
    ]


async def test_a_new_secret_keeps_the_earlier_ones(play):
    await play(f"{SECRET} note:spy life_preservation:removed part:holocam\n{SECRET} part:Beacon")
    secrets = (await play.droid()).secrets
    assert (secrets.notes, secrets.life_preservation, len(secrets.parts)) == ("spy", "removed", 2)


async def test_revealing_one_of_two_like_parts_leaves_the_other_secret(play):
    shown = len((await play.droid()).sheet.parts)
    await play(f"{SECRET} part:holocam\n{SECRET} part:holocam\n{SECRET} reveal:holocam")
    droid = await play.droid()
    assert (len(droid.sheet.parts), len(droid.secrets.parts)) == (shown + 1, 1)


@pytest.mark.parametrize("other", ["note:spy", "part:Beacon"])
async def test_a_public_reveal_carries_no_new_secret(play, other):
    await play.refused(f"{SECRET} part:holocam\n{SECRET} reveal:holocam {other}")


async def test_a_person_has_no_hidden_dice(crew):
    await crew.refused("as gm\n/gm secret droid:Rhea skill:blaster")


async def test_a_players_droid_is_not_hidden(play):
    await play.refused("as gm\n/npc hide droid:Box")


async def test_clearing_takes_no_npc_that_was_not_previewed(play):
    await play("as gm\n/npc add model:thug name:Ace\n/npc clear\n/npc add model:thug name:Bo")
    await play("tap clear")
    assert len(await play.records(Npc)) == 2


async def test_clearing_leaves_a_droid_of_the_gms_that_is_lent(play):
    await play("as gm\n/npc add model:k4 name:Guard\n/npc reveal droid:Guard")
    await play.refused("/droid lend droid:Guard to:hunter\n/npc clear")


async def house_rules(play):
    return (await play.worlds())[-1].campaign.house


async def test_a_figure_set_back_to_the_printed_one_is_no_house_rule(play):
    cell = 'as gm\n/gm table set table:costs row:"memory wipe"'
    await play.refused(f"{cell} value:100")
    await play(f"{cell} value:7\n{cell} value:100")
    assert await house_rules(play) == {}


async def test_resetting_a_column_leaves_the_rows_other_changes(play):
    row = 'table:fines row:"class three" column'
    await play(f"as gm\n/gm table set {row}:least value:7\n/gm table set {row}:most value:9000")
    await play(f"/gm table reset {row}:least")
    assert await house_rules(play) == {"fines": {"class three": {"most": "9000"}}}


async def test_an_added_row_is_reset_only_whole(play):
    await play("as gm\n/gm table gear name:towel price:1\n/gm table gear name:spoon price:1")
    await play.refused("/gm table reset table:gear row:towel column:price")
    await play("/gm table reset table:gear row:towel")
    assert list((await house_rules(play))["gear"]) == ["spoon"]
