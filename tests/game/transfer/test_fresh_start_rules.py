"""What is left behind by a member whose data is removed, or by a character who is killed."""

from tests.sheets import RHEA, move_in


async def test_removing_a_members_data_takes_their_draft(play):
    await play("as hunter\n/workshop build name:Shell degree:5")
    assert (await play.member("hunter")).draft
    await play("/privacy forget\ntap remove")
    assert (await play.member("Former member 1")).draft is None


async def test_a_players_next_character_has_none_of_the_dead_ones_permits(crew, tmp_path):
    await crew('as gm\n/gm set target:pilot field:permits value:"blaster rifle"')
    await crew("/hit droid:pilot amount:16")
    assert (await crew.character()).permits
    await move_in(crew, tmp_path, text=RHEA.replace("Rhea Voss", "Tam Orlo"))
    assert (await crew.character()).permits == ()
