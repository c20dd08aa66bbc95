import discord
import pytest
from discord import AllowedMentions

from tests.simulator.toy import play


@pytest.fixture
async def tags(toy):
    await play(toy, "as gm", "as ann", "role Crew", "as bob")
    standin = toy.standin
    role = standin.servers.role(standin.guild(), "Crew")
    people = {member.name: f"<@{member.id}>" for member in standin.guild().people()}
    return people | {"crew": f"<@&{role.id}>"}


async def pings(table, line="wait 1s"):
    [message] = (await play(table, line)).messages
    return message.pings


@pytest.mark.parametrize(
    ("content", "options", "pinged"),
    [
        ("{bob}", {}, ["bob"]),
        ("{crew}", {}, ["ann"]),
        ("@everyone", {}, ["gm", "ann", "bob"]),
        ("@bob", {}, []),
        ("{bob}", {"silent": True}, []),
        ("@here {bob} {crew}", {"allowed_mentions": AllowedMentions.none()}, []),
    ],
)
async def test_a_channel_message_pings_unless_told_not_to(
    toy, general, tags, content, options, pinged
):
    await general.send(content.format(**tags), **options)
    assert await pings(toy) == pinged


async def test_a_listed_member_is_pinged_only_if_the_content_names_them(toy, general, tags):
    _, ann, bob = toy.standin.guild().people()
    allowed = AllowedMentions(users=[discord.Object(ann.id), discord.Object(bob.id)])
    embed = discord.Embed(description=tags["bob"])
    await general.send(tags["gm"] + tags["ann"], embed=embed, allowed_mentions=allowed)
    assert await pings(toy) == ["ann"]


async def test_a_reply_pings_only_members_and_a_private_one_nobody(toy, tags):
    line = "/echo text:@everyone {crew} {gm}".format(**tags)
    assert await pings(toy, line) == ["gm"]
    assert await pings(toy, f"{line} {tags['bob']} secret:true") == []


async def test_an_edit_pings_nobody(toy, general, tags):
    message = await general.send(tags["ann"])
    await toy.play("wait 1s")
    await message.edit(content=tags["ann"] + tags["bob"])
    assert await pings(toy) == []


async def test_crowds_need_the_permission_and_members_need_the_channel(toy, general, tags):
    await play(toy, "private", "deny mention_everyone")
    await general.send("@everyone {ann} {bob}".format(**tags))
    assert await pings(toy) == ["bob"]
