"""droidbay run."""

import asyncio
import logging
import re
import ssl

import discord
import pytest
import trustme

from bot.hosting.logs import log_from
from bot.hosting.serving import pause_before_login
from bot.hosting.settings import load_settings, token_file
from bot.simulator.standin import TOKEN, Fault, point_client_at
from tests.docs import DOCS

DAY = 86400


async def until(process, words):
    return (await asyncio.wait_for(process.stdout.readuntil(words.encode()), 60)).decode()


async def ended(process):
    output, _ = await asyncio.wait_for(process.communicate(), 60)
    return process.returncode, output.decode()


async def test_a_missing_token_gets_one_line(droidbay):
    result = await droidbay("run")
    [line] = result.output.splitlines()
    assert (result.exit_code, "droidbay setup" in line) == (78, True)


async def test_a_rejected_token_gets_one_line_and_one_try(start, standin, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "mistyped")
    status, output = await ended(await start("run"))
    [line] = [line for line in output.splitlines() if " INFO " not in line]
    assert (status, line.startswith("Discord rejected the token")) == (78, True)
    assert [request.status for request in standin.requests] == [401]
    assert "mistyped" not in output


async def test_discord_being_down_is_worth_a_restart(start, standin, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    standin.inject(Fault("GET", "/users/@me"))
    status, output = await ended(await start("run"))
    assert (status, "Discord can't be reached" in output.splitlines()[-1]) == (1, True)


async def test_rejected_commands_are_named_and_not_worth_a_restart(start, standin, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    standin.api.validators.append(lambda method, *_: ["0.options.1.name: bad"] * (method == "PUT"))
    status, output = await ended(await start("run"))
    assert (status, "0.options.1.name" in output.splitlines()[-1]) == (78, True)


@pytest.mark.parametrize(
    ("code", "expected"),
    [(0, 1), (40333, 1), (50001, 78)],
    ids=["from a proxy", "from Cloudflare", "from Discord itself"],
)
async def test_a_403_is_worth_a_restart_unless_discord_gave_a_lasting_reason(
    start, standin, monkeypatch, code, expected
):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    standin.inject(Fault("GET", "/users/@me", status=403, code=code, times=None))
    status, _ = await ended(await start("run"))
    assert (status, len(standin.requests), standin.gateway.identifies) == (expected, 1, 0)


def test_the_unit_restarts_too_slowly_to_use_up_the_logins():
    unit = (DOCS / "droidbay.service").read_text()
    assert DAY / int(re.search(r"^RestartSec=(\d+)$", unit, re.MULTILINE)[1]) < 1000


async def test_an_untrusted_certificate_is_named_and_worth_a_restart(droidbay):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", ssl=context) as server:
        undo = point_client_at(f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        result = await droidbay("setup", typed=f"{TOKEN}\n")
        undo()
    assert (result.exit_code, "doesn't trust" in result.output) == (1, True)


async def test_it_runs_from_a_dotenv_alone_and_stops_cleanly(start, standin, droidbay, home):
    (home / ".env").write_text(f'DISCORD_TOKEN="{TOKEN}"\r\nDROIDBAY_DB=game.db\r\n', "utf-8-sig")
    bot = await start()
    log = await until(bot, "Ready as")
    standin.interactions.deadline = 30
    gm = standin.seat("gm")
    await gm.command("gm setup", name="Kessel")
    await gm.command("npc add", model="r2", name="Spybot")

    second = await droidbay("forget", 1)
    assert "Another Droidbay is using" in second.output
    assert second.exit_code == 78
    assert (await droidbay("backup", "copy.db")).exit_code == 0
    assert "1 droid  Kessel" in (await droidbay("campaigns", "--db", "copy.db")).output

    bot.terminate()
    status, rest = await ended(bot)
    assert (status, rest.endswith("Stopped\n")) == (0, True)
    assert not re.search(f"{TOKEN}|interaction-|Spybot|WARNING|ERROR", log + rest)
    assert not (home / "game.db-wal").exists()
    assert len(list(home.glob("game.db.backups/*-daily.db"))) == 1


async def test_a_token_that_is_reset_while_it_runs_stops_it(start, standin, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    bot = await start("run")
    await until(bot, "Ready as")
    await standin.gateway.drop(4004)
    status, output = await ended(bot)
    assert (status, "rejected the token" in output.splitlines()[-1]) == (78, True)


async def test_in_a_crash_loop_it_waits_and_can_still_be_stopped(start, standin, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    standin.gateway.identifies = 500
    bot = await start("run")
    await until(bot, "connected 500 times")
    bot.terminate()
    assert ((await ended(bot))[0], standin.gateway.identifies) == (0, 500)


@pytest.mark.parametrize("shards", [1, 16])
def test_a_day_of_crashing_at_once_never_uses_up_the_logins(shards):
    now, remaining = 0, 1000
    while True:
        limits = discord.SessionStartLimits(
            total=1000, remaining=remaining, reset_after=(DAY - now) * 1000, max_concurrency=1
        )
        now += 1 + (pause := pause_before_login(limits))
        assert (pause == 0) == (remaining > 900)
        if now >= DAY:
            break
        remaining -= shards
    assert remaining > 50


def test_the_environment_overrides_dotenv_which_overrides_the_stored_token(home, monkeypatch):
    token_file().parent.mkdir(parents=True)
    token_file().write_text("DISCORD_TOKEN=stored")
    assert load_settings().token == "stored"
    (home / ".env").write_text("DISCORD_TOKEN=here")
    assert load_settings().token == "here"
    monkeypatch.setenv("DISCORD_TOKEN", "Bot exported ")
    assert load_settings().token == "exported"


async def test_a_dotenv_in_utf_16_gets_one_line(droidbay, home):
    (home / ".env").write_text("DISCORD_TOKEN=x", "utf-16")
    assert (await droidbay("run")).output == "The .env file isn't UTF-8. Save it again as UTF-8.\n"


def test_a_librarys_error_is_logged_with_an_id_and_without_its_message(capsys, monkeypatch):
    logger, secret = logging.Logger("library"), "Box is a spy"
    monkeypatch.setattr(logging, "basicConfig", lambda handlers, **_: logger.addHandler(*handlers))
    log_from(logging.INFO)
    try:
        raise ValueError(secret)
    except ValueError as error:
        logger.exception("A task failed\nIts result: %r", error)
    logged = capsys.readouterr().err
    assert re.match(r"Error [0-9a-f]{8} \(A task failed\): ValueError\n  File", logged)
    assert secret not in logged
