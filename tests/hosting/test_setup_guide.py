"""droidbay setup."""

import re

from yarl import URL

from bot.hosting.settings import load_settings, token_file
from bot.simulator.standin import BOT_ID, TOKEN, Fault

# View, send, embed, attach, read history, webhooks, send in threads and pin, by Discord's bits.
LEAST = sum(1 << bit for bit in (10, 11, 14, 15, 16, 29, 38, 51))


async def test_a_good_token_is_stored_for_its_owner_and_brings_an_invite_link(droidbay):
    result = await droidbay("setup", typed=f' "Bot {TOKEN}" \n')
    invite = URL(re.search(r"https://\S+/authorize\S+", result.output)[0]).query
    assert (result.exit_code, load_settings().token) == (0, TOKEN)
    assert token_file().stat().st_mode & 0o777 == 0o600
    assert (int(invite["client_id"]), int(invite["permissions"])) == (BOT_ID, LEAST)
    assert invite["scope"] == "bot applications.commands"
    assert TOKEN not in result.output


async def test_a_rejected_token_is_not_stored(droidbay):
    result = await droidbay("setup", typed="mistyped\n")
    assert (result.exit_code, token_file().exists()) == (78, False)
    assert "Discord rejected the token" in result.output


async def test_a_token_that_would_override_the_new_one_is_pointed_out(droidbay, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "stale")
    assert "overrides it" in (await droidbay("setup", typed=f"{TOKEN}\n")).output


async def test_giving_up_at_the_prompt_is_no_error(droidbay, caplog):
    result = await droidbay("setup", typed="")
    assert (result.exit_code, caplog.records) == (1, [])


async def test_the_add_app_button_brings_the_bot_and_the_host_hears_of_public_bot(
    droidbay, standin
):
    assert "Public Bot is on" in (await droidbay("setup", typed=f"{TOKEN}\n")).output
    install = standin.world.application["integration_types_config"]["0"]["oauth2_install_params"]
    assert (install["scopes"], int(install["permissions"])) == (
        ["bot", "applications.commands"],
        LEAST,
    )


async def test_a_private_bots_token_is_stored_and_its_install_settings_are_left_alone(
    droidbay, standin
):
    standin.world.application["bot_public"] = False
    result = await droidbay("setup", typed=f"{TOKEN}\n")
    assert (result.exit_code, load_settings().token, standin.mistakes) == (0, TOKEN, [])
    assert "Public Bot" not in result.output
    assert "/authorize" in result.output


async def test_the_token_is_stored_even_if_the_install_settings_are_refused(droidbay, standin):
    standin.inject(Fault("PATCH", "/applications/@me", status=400, code=50035))
    result = await droidbay("setup", typed=f"{TOKEN}\n")
    assert (result.exit_code, load_settings().token) == (0, TOKEN)
    assert "Add App" in result.output
