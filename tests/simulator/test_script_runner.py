import pytest

from bot.simulator.syntax import LineError
from tests.simulator.toy import play, said


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("/echo text:it's Bob's count:3", "it's Bob's 3"),
        ("/ECHO Count: 3 text:a  b", "a  b 3"),
        ('/echo text:"a count:3 \\"b\\"\\nc"', 'a count:3 "b"\nc'),
        ('/echo text:"Halt," he said', '"Halt," he said'),
        ("/echo text:at 12:30 mood:grim", "at 12:30 mood:grim"),
        ("/echo 4D + 2 kind:ION share:.5", "4D + 2 0.5 'Ion'"),
        ("/echo text:hi @ann", "hi @ann"),
        ("/droid parts show droid:Box Two", "Parts of Box Two"),
        ("/name who:@ann role:Crew where:#log", "Member @ann, Role @Crew, TextChannel #log"),
    ],
)
async def test_a_typed_command_reaches_the_bot(toy, line, answer):
    assert await said(toy, line) == answer


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("dance", "no line starts with it"),
        ("as", "Write it as: as NAME"),
        ("as droidbay", "is the bot"),
        ("in general/", "A name takes"),
        ("/ecko text:a", "Did you mean /echo"),
        ("/droid parts", "needs one of: show"),
        ("/echo", "needs text"),
        ("/echo text:", "needs a value"),
        ("/echo txt:a", "doesn't take txt:a"),
        ('/echo text:"a" cont:3', "cont: isn't one of"),
        ('/echo text:"a count:3', "never closed"),
        ("/echo text:a text:b", "given twice"),
        ("/echo text:a count:1.5", "a whole number"),
        ("/echo text:a share:nan", "a number"),
        ("/echo text:a secret:maybe", "true or false"),
        ("/echo text:a kind:fire", "one of: Hull, Ion"),
        pytest.param("/echo text:" + "a" * 6001, "6000 characters", id="too long"),
        ("/name where:forum", "that kind of channel"),
        ("/mirror file:no/such/file", "Can't attach"),
        ("? /echo text:a", "one that /echo completes"),
        ("press Yes", 'no button "Yes"'),
        ("choose Box", 'no option "Box"'),
        ("fill Name:Box", "no form open"),
        ("menu Who", "No message"),
        ("dice 1 7", "1 to 6"),
        ("wait soon", "isn't a duration"),
        ("down -4h", "isn't a duration"),
        ("leave nobody", "Nobody called"),
        ("deny flying", "isn't a permission"),
    ],
)
async def test_a_line_that_cannot_be_carried_out_says_why(toy, line, reason):
    with pytest.raises(LineError, match=reason):
        await toy.play(line)
    assert not toy.standin.interactions.by_token


async def test_autocomplete_is_for_the_last_option_and_sees_the_others(toy):
    turn = await play(toy, "? /droid parts show owner:ann droid:bo")
    assert turn.choices == ["Box (ann)", "Box Two (ann)"]
    assert len((await play(toy, "? /droid parts show droid:")).choices) == 3


async def test_only_the_first_member_named_manages_the_server(toy):
    assert await said(toy, "in bay", "wait 1h", "as gm", "as ann", "as GM", "/manage") == "Managed"
    with pytest.raises(LineError, match="doesn't show /manage to ann"):
        await play(toy, "as ann", "/manage")


async def test_press_prefers_an_exact_label_to_a_newer_one_that_starts_with_it(toy):
    await play(toy, "/offer labels:Buy", "/offer labels:Buy only", "/offer labels:Buy it")
    assert await said(toy, "press buy") == "you pressed Buy"
    assert await said(toy, "press buy") == "you pressed Buy it"
    assert await said(toy, 'press "Buy only"') == "you pressed Buy only"


@pytest.mark.parametrize("elsewhere", ["as bob", "in bay", "in general/side", "server other"])
async def test_a_button_out_of_sight_cannot_be_pressed(toy, elsewhere):
    await play(toy, "as ann", "/offer labels:Yes secret:true", elsewhere)
    with pytest.raises(LineError, match="no button"):
        await toy.play("press Yes")


async def test_choose_sends_the_value_of_the_option(toy):
    assert await said(toy, "/offer labels:Yes", "choose box t") == "Chose BOX TWO"


async def test_a_form_stays_open_through_a_mistake_and_a_restart_then_closes(toy):
    assert (await play(toy, "/paste")).form["title"] == "Paste a droid"
    with pytest.raises(LineError, match="needs Stat block"):
        await toy.play("fill Name:Kay")
    with pytest.raises(LineError, match="40 characters"):
        await toy.play("fill stat:" + "x" * 41)
    assert await said(toy, "down 1m", "fill Stat block:DEX 2D") == "DEX 2D / Box"
    with pytest.raises(LineError, match="no form open"):
        await toy.play("fill stat:again")


async def test_a_menu_runs_on_the_newest_public_message_that_fits(toy):
    await play(toy, "as ann", "post Carry on", "as bob", "post Halt")
    assert await said(toy, "menu Who said this") == "bob said Halt"
    assert await said(toy, "menu who on carry on") == "ann said Carry on"


async def test_dice_and_time_go_to_the_host(toy, toy_host):
    start = toy.clock.now
    await play(toy, "dice 2 2 6", "wait 4h30m", "down 2d")
    assert toy_host.faces == [2, 2, 6]
    assert toy_host.started_at == [start, start + 4 * 3600 + 1800 + 2 * 86400]


async def test_a_member_who_left_is_only_a_user_until_they_return(toy):
    await play(toy, "as gm", "as ann", "leave gm")
    assert await said(toy, "/name who:gm") == "User @gm"
    assert await said(toy, "/manage") == "Managed"
    assert await said(toy, "as gm", "/name who:gm") == "Member @gm"


async def test_a_private_channel_keeps_others_out_and_the_bot_in(toy, general):
    await play(toy, "as gm", "as ann", "private", "/echo text:hush", "as bob")
    assert not general.permissions_for(general.guild.default_role).view_channel
    assert general.permissions_for(general.guild.me).view_channel
    assert toy.standin.messages.audience(toy.standin.messages.all()[0]) == ["gm", "ann"]
    with pytest.raises(LineError, match="bob can't see #general"):
        await toy.play("/echo text:hello")


async def test_the_bot_learns_of_roles_and_its_own_permissions(toy, toy_bot):
    def report(interaction):
        roles = [role.name for role in interaction.user.roles[1:]]
        return interaction.response.send_message(
            f"{roles} {interaction.app_permissions.embed_links}"
        )

    toy_bot.action = report
    assert await said(toy, "role Crew", "deny Embed Links", "/act") == "['Crew'] False"
    assert await said(toy, "allow embed_links", "as ann", "/act") == "[] True"


async def test_a_forum_takes_commands_only_in_its_posts(toy):
    with pytest.raises(LineError, match="only posts"):
        await play(toy, "in forum-jobs", "/echo text:a")
    turn = await play(toy, "in forum-jobs/heist", "/echo text:a")
    assert turn.messages[0].channel == "forum-jobs/heist"


@pytest.mark.parametrize(("count", "told"), [(0, "at least 1"), (10, "at most 9")])
async def test_a_value_past_its_options_limits_is_stopped_by_the_client(toy, count, told):
    turn = await toy.play(f"/echo text:a count:{count}")
    assert [(it.author, it.text) for it in turn.messages] == [("Discord", f"count: takes {told}.")]
    assert turn.exchange is None
