"""droidbay try, and bare droidbay without a token."""

import json

from tests.playing import OPENING


def last_said(result):
    return json.loads(result.stdout.splitlines()[-1])["messages"][0]


async def test_with_no_token_it_opens_the_sample_campaign(droidbay, standin):
    result = await droidbay(typed="/status\n")
    assert result.exit_code == 0
    assert result.output.startswith("No Discord token is set")
    assert "Ion charge 4/4" in result.output
    assert standin.requests == []


async def test_a_script_prints_one_json_object_for_each_line(droidbay, home):
    (home / "game.txt").write_text(f"{OPENING}# a comment\n/status", "utf-16")
    result = await droidbay("try", "--json", "--script", "game.txt")
    lines = [json.loads(line)["line"] for line in result.stdout.splitlines()]
    assert lines == [*(line.strip() for line in OPENING.strip().splitlines()), "/status"]
    assert (result.exit_code, last_said(result)["private_to"]) == (0, "pilot")


async def test_a_database_keeps_the_campaign_its_buttons_and_its_clock(droidbay):
    first = f'{OPENING}/buy item:"simple caller"\nas gm\n/hit droid:Box amount:8 kind:ion\nwait 3h'
    await droidbay("try", "--db", "game.db", typed=first)
    second = "as pilot\npress Buy\nwait 1h\n/status"
    result = await droidbay("try", "--db", "game.db", "--json", typed=second)
    assert result.exit_code == 0
    assert "switched on in 16 hours" in last_said(result)["text"]


async def test_a_line_that_cant_be_played_stops_the_script_and_fails(droidbay):
    result = await droidbay("try", "--json", typed="as gm\npress Nothing\n/help")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 1)
    assert result.stderr.startswith("Line 2: ")


async def test_a_missing_script_gets_one_line(droidbay):
    result = await droidbay("try", "--script", "nowhere.txt")
    assert result.output == "nowhere.txt can't be used: No such file or directory.\n"


async def test_the_live_database_is_not_played_with(droidbay, home, monkeypatch):
    (home / "live.db").touch()
    monkeypatch.setenv("DROIDBAY_DB", "live.db")
    result = await droidbay("try", "--db", "live.db", typed="wait 9d")
    assert (result.exit_code, "is the live database" in result.output) == (78, True)


async def test_the_same_seed_in_a_kept_database_gives_the_same_dice_and_new_ids(droidbay):
    totals = set()
    for name in ("Box", "Kay", "Tin"):
        script = (
            f"/gm setup\nas {name}'s\n/droid add model:r2 name:{name}\n/roll 9D\n/status droid:Box"
        )
        result = await droidbay("try", "--db", "game.db", "--seed", 1, "--json", typed=script)
        *_, rolled, _ = (json.loads(line)["messages"] for line in result.stdout.splitlines())
        totals.add(rolled[0]["text"].splitlines()[-1])
    assert (len(totals), "Played by Box's" in last_said(result)["text"]) == (1, True)


async def test_a_script_prints_its_cards_where_the_output_is_cp1252(start, home, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    (home / "game.txt").write_text("/roll 3D")
    process = await start("try", "--script", "game.txt")
    output, _ = await process.communicate()
    assert (process.returncode, "🎲" in output.decode()) == (0, True)


async def test_a_bare_label_presses_or_chooses_and_quit_ends_a_pipe(droidbay):
    lines = ("as gm", "/gm setup", "as pilot", "get a droid", "Pilot", "Take it", "fill Name:Box")
    result = await droidbay("try", "--json", typed="\n".join((*lines, "quit", "nonsense")))
    assert (result.exit_code, "Box joins pilot" in result.output) == (0, True)


async def test_a_line_that_is_neither_a_verb_nor_a_label_says_so(droidbay):
    result = await droidbay("try", typed="/gm setup\nFrobnicate")
    assert (result.exit_code, "isn't a button or a menu option" in result.output) == (1, True)


async def test_the_browser_demo_says_how_to_install_its_extra(droidbay, monkeypatch):
    monkeypatch.setattr("bot.cli.find_spec", lambda _: None)
    result = await droidbay("try", "--browser")
    assert (result.exit_code, ".[demo]" in result.output) == (78, True)
