"""What members, timers and posts meet in a campaign with a record that can't be read."""

import pytest

from bot.engine import world_cache
from tests.frontend.mail import waiting

IS_BOX = "json_extract(data, '$.name') = 'Box'"
BREAK = f"UPDATE droids SET data = json_set(data, '$.hull', 'a secret') WHERE {IS_BOX}"
MEND = f"UPDATE droids SET data = json_set(data, '$.hull', 48) WHERE {IS_BOX}"


async def alter(play, statement):
    async with play.database.writing() as connection:
        await connection.execute(statement)


async def break_and_restart(play, statement=BREAK):
    """Run some SQL, start the bot again four hours later, and return the errors that it logs."""
    await alter(play, statement)
    return (await play.line("down 4h")).faults


@pytest.fixture
async def charging(play):
    """Box in Kessel and Icy in Hoth are both stunned, and can be switched on in four hours."""
    await play("as gm\n/hit droid:Box amount:4 kind:ion")
    await play("in hoth\n/gm setup name:Hoth\n/droid add model:r2 name:Icy owner:pilot")
    await play("/hit droid:Icy amount:4 kind:ion\nin general\nas pilot")
    return play


async def test_members_are_told_and_the_log_names_the_record_once(charging):
    campaign_id, box = (await charging.worlds())[0].campaign.id, await charging.droid()
    [logged] = await break_and_restart(charging)
    assert f"record {box.id} in the table droids" in logged
    assert "a secret" not in logged

    # From here on, a further error in the log would fail the line that caused it.
    for line in ("/status", "/roll 3D", "as gm\ntap status", "/gm setup"):
        said = await charging(line)
        assert (said.private, "can't read part of this campaign" in said) == (True, True)
    assert "droidbay check" in said
    assert (await charging("? /status droid:b")).choices == []
    await charging("wait 1d")
    assert campaign_id in said


async def test_its_timers_are_tried_once_an_hour_and_go_on_when_it_is_mended(charging, monkeypatch):
    await break_and_restart(charging)
    loads, load_world = [], world_cache.load_world

    def counting(database, timers, campaign_id):
        loads.append(campaign_id)
        return load_world(database, timers, campaign_id)

    monkeypatch.setattr(world_cache, "load_world", counting)
    for _ in range(3):
        await charging.host.bot.scheduler.run_now("timers")
    assert loads == []

    await alter(charging, MEND)
    await charging("wait 1h")
    assert "Box can be switched on" in charging.read_in("general", "pilot")


@pytest.mark.parametrize(
    "statement", [BREAK, "UPDATE campaigns SET data = '{}' WHERE instr(data, 'Kessel')"]
)
async def test_other_campaigns_play_on(charging, statement):
    assert len(await break_and_restart(charging, statement)) == 1
    assert "Icy can be switched on" in charging.read_in("hoth", "pilot")
    assert (await charging("in hoth\n/roll 3D")).public


async def test_a_campaign_can_be_set_up_beside_one_that_has_also_lost_its_channel(charging):
    await break_and_restart(charging)
    await charging("in endor\nas gm")
    charging.standin.servers.delete_channel(charging.standin.channel("general"))
    assert "campaign is ready" in await charging("/gm setup name:Endor")


async def test_a_waiting_post_is_sent_only_once(charging):
    await charging("deny send_messages\nwait 4h")
    campaign_id = (await charging.worlds())[0].campaign.id
    await alter(charging, BREAK)
    await charging.host.bot.runner.evict(campaign_id)
    assert len((await charging.line("allow send_messages")).faults) == 1
    await charging("wait 3h")
    await alter(charging, MEND)
    await charging("wait 1h")
    assert await waiting(charging) == 0
    channel = charging.standin.channel("general")
    assert sum("Box can be switched on" in it.content for it in channel.messages.values()) == 1
