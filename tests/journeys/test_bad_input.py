"""Every option of every command gets text and numbers that nobody meant it to."""

import pytest

from tests.journeys.touring import registered, tour, typed, valid_options

TEXT, INTEGER, NUMBER = 3, 4, 10
ODD = {
    TEXT: [
        "",
        "-1",
        "9" * 400,
        "W*" * 3000,
        "ж箱🤖\u202e" * 14,
        "**_`~|> #[a](https://example.com)\\",
        "@everyone <@&1> <@{id}> \x01time:1\x04\x02",
        "[[ {0} %s '; --",
    ],
    INTEGER: [0, -1, 1 - 2**53, 2**53 - 1],
    NUMBER: [0, -1, 1e-300, 2.0**52],
}
PARTS = 4


def within_limits(odd, option, victim):
    """As odd as Discord's client lets it be. Every option has limits."""
    if option["type"] == TEXT:
        return odd.replace("{id}", str(victim))[: option["max_length"]].replace("\\", "\\\\")
    return min(max(odd, option["min_value"]), option["max_value"])


@pytest.mark.parametrize("part", range(PARTS))
async def test_no_option_brings_an_error_a_ping_or_a_message_that_discord_rejects(
    play, tmp_path, part
):
    script, victim = tour(tmp_path), play.standin.seat("victim").member.id
    await play("as gm\n/gm award to:gm credits:999999\n/droid add model:r5 name:Tin")
    commands = [(name, it) for name, it in registered(play).items() if name.startswith("/")]
    tried = 0
    for name, command in commands[part::PARTS]:
        for option in command.get("options") or []:
            for odd in [] if option.get("choices") else ODD.get(option["type"], []):
                value = within_limits(odd, option, victim)
                options = valid_options(script, name, command) | {option["name"]: value}
                line = " ".join(f"{each}:{typed(it)}" for each, it in options.items())
                said = await play(f"{name} {line}")
                if said.taps and said.taps[0] not in ("delete", "remove", "previous"):
                    said = await play(f"press {typed(said.buttons[0])}")
                assert "victim" not in said.pings
                assert said.messages or said.turn.form, line
                tried += 1
    await play(
        "/log\n/status\n/gm queue\n/me\n/droid sheet droid:Tin\n/gm campaign export\nwait 3d"
    )
    assert tried > 200
    assert not any("victim" in each.pings for turn in play.turns for each in turn.messages)


async def test_a_name_stays_text_wherever_it_is_shown(play):
    name = "**a** @everyone `b` [c](https://x.y) <@1>"
    await play(f"/droid edit name:{typed(name)}")
    for line in ("/status", "/roll sensors", "/buy item:sensors", "/log", "/droid sheet"):
        assert name in await play(line)
    assert name in play.board
    assert all(each.pings == [] for turn in play.turns for each in turn.messages)


async def test_the_name_of_an_uploaded_table_cannot_pass_for_a_mark(play, tmp_path):
    (file := tmp_path / "drives.csv").write_text("drives,wheels\nmove 7,1\n")
    told = await play(f"as gm\n/gm table import table:\x01role:12\x04 file:{file}")
    assert "“role:12”" in told
