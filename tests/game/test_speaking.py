import pytest


def spoken(said):
    [post] = [each for each in said.messages if not each.private_to]
    return post


@pytest.mark.parametrize("place", ["general", "general/heist", "forum-tales/first"])
async def test_a_droid_speaks_under_its_name_with_rolls_inline(play, place):
    await play(f"as gm\n/gm campaign channel channel:forum-tales\nas pilot\nin {place}")
    post = spoken(await play("dice 3 4\n/say text:**Beep** @everyone [[sensors vs easy]] done"))
    assert (post.author, post.channel, post.pings) == ("Box", place, [])
    assert post.text == "**Beep** @everyone 🎲 sensors 2D = 7 (passes Easy 6 · wild 3 · 4) done"


@pytest.mark.parametrize("obstacle", ["/droid edit name:Clyde-3", "deny manage_webhooks"])
async def test_without_a_webhook_it_is_an_ordinary_post_that_can_still_be_edited(play, obstacle):
    post = spoken(await play(f"{obstacle}\n/say text:Beep"))
    assert (post.author, post.text.splitlines()[1:]) == ("Droidbay", ["Beep"])
    assert spoken(await play("menu Edit droid post\nfill Post:Boop")).text.endswith("Boop")


async def test_a_long_post_comes_by_form(play):
    text = "la " * 1333 + "!"
    assert spoken(await play(f'/say\ndown 1h\nfill Post:"{text}"')).text == text


async def test_the_author_fixes_a_typo_and_the_rolls_stay_as_they_fell(play):
    await play("dice 3 4\n/say text:Bepe [[sensors]]\ndown 1d")
    assert "Only its author" in await play.refused("as hunter\nmenu Edit droid post")
    assert "pilot posted that as Box" in await play("menu Who said this")
    refused = await play("as pilot\nmenu Edit droid post\nfill Post:Beep [[astrogation]]")
    assert ("as they fell" in refused, "Beep [[astrogation]]" in refused) == (True, True)
    post = spoken(await play("menu Edit droid post\nfill Post:Beep [[sensors]]"))
    assert (post.edited, post.text) == (True, "Beep 🎲 sensors 2D = 7 (wild 3 · 4)")


async def test_a_deleted_post_stays_only_in_its_authors_and_the_gms_log(play):
    post = spoken(await play("/say text:A rude word"))
    assert "Only its author or the GM" in await play.refused("as hunter\nmenu Delete droid post")
    await play("as gm\nmenu Delete droid post\npress Delete")
    assert post.id not in play.standin.channel().messages
    assert "rude" in await play("/log")
    assert "rude" not in await play("as hunter\n/log")


@pytest.mark.parametrize(
    "script", ["/say text:{} [[snesors]]", "as hunter\n/say text:{}", "in nowhere\n/say text:{}"]
)
async def test_a_refusal_gives_the_text_back(play, script):
    assert "My best paragraph" in await play.refused(script.format("My best paragraph"))
