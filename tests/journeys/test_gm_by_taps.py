"""A GM's first evening, with no option's name typed."""

from bot.model.fights import Fight


async def test_a_gm_sets_up_and_runs_a_scene_by_taps(empty):
    await empty("as gm\nin vault\nprivate\nin general\n/gm setup\nchoose #vault")
    [world] = await empty.worlds()
    assert world.campaign.gm_channel == empty.standin.channel("vault").id

    await empty("as pilot\ntap get_droid\nchoose Pilot\ntap take_droid\nfill Name:Box")
    await empty("as gm\n/status\nchoose Ask for a roll\nfill Roll:search vs easy")
    assert len(await empty.requests()) == 1

    await empty("/status\nchoose Add an NPC\nfill Name:Trooper How many:3")
    await empty("/status\nchoose Start a fight\nfill Name:Bay 12")
    [fight] = await empty.records(Fight)
    assert (await empty.npc("Trooper 3")).fight == (await empty.droid()).fight == fight.id

    await empty("/status\nchoose Award\nfill Credits:1,500 Character Points:3")
    assert (await empty.credits(), (await empty.character()).cp) == (6500, 3)

    await empty("/status\nchoose Skip time\nfill How long:a day\ntap skip")
    [world] = await empty.worlds()
    assert world.campaign.clock.offset == 24 * 3600


async def test_a_player_cannot_choose_the_gm_channel_from_the_setup_card(play):
    await play.refused("choose #general")


async def test_a_refused_award_form_opens_again_with_what_was_typed(play):
    await play.refused("as gm\n/status\nchoose Award\nfill Credits:lots Reason:The Kessel job")
    said = await play("tap edit\nfill Credits:40")
    assert ("The Kessel job" in said, await play.credits()) == (True, 5040)


async def test_a_player_renames_a_droid_by_taps(play):
    await play("/status\ntap more\nchoose Rename\nfill Name:Crate")
    assert await play.droid("Crate")
