import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.simulator.markdown import render

NOW = 1618953630  # 21:20:30 UTC on Tuesday 20 April 2021
NAMES = {1: "ann", 2: "Crew", 3: "bay"}


def read(source):
    return render(source, NOW, NAMES.get).plain


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("**a** *b* _c_ __d__ ~~e~~ ||f|| ***g***", "a b c d e f g"),
        (r"\*\*a\*\* b\_c \\ \d", r"**a** b_c \ \d"),
        (r"**a\***", "a*"),
        ("2 * 3 * 4, snake_case_name, **open", "2 * 3 * 4, snake_case_name, **open"),
        (r"`**a** \_` ```py" + "\nb\n```", r"**a** \_ b"),
        ("[**the** post](<https://x.test/a_b_c>)", "the post (https://x.test/a_b_c)"),
        (r"[a\_b](https://x.test)", r"a\_b (https://x.test)"),
        ("[a 🎲](https://x.test)", "[a 🎲](https://x.test)"),
        ("https://x.test/_a_/b", "https://x.test/_a_/b"),
        (
            "## Title\n-# small\n- item\n> said\na - b # c",
            "Title\nsmall\n• item\n▎ said\na - b # c",
        ),
        ("<@1> <@!1> <@&2> <#3> <@9>", "@ann @ann @Crew #bay @unknown-user"),
        ("</gm setup:12> <:bolt:34> @\u200beveryone", "/gm setup :bolt: @everyone"),
        (f"<t:{NOW}>", "April 20, 2021 at 21:20"),
        (f"<t:{NOW}:F>", "Tuesday, April 20, 2021 at 21:20"),
        (f"<t:{NOW}:d> <t:{NOW}:T>", "20/04/2021 21:20:30"),
    ],
)
def test_markup_is_rendered_away(source, text):
    assert read(source) == text


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (30, "in 30 seconds"),
        (-60, "a minute ago"),
        (3 * 3600, "in 3 hours"),
        (23 * 3600, "in a day"),
        (-48 * 3600, "2 days ago"),
        (90 * 86400, "in 3 months"),
        (-4 * 365 * 86400, "4 years ago"),
    ],
)
def test_relative_times_count_from_the_table_clock(seconds, text):
    assert read(f"<t:{NOW + seconds}:R>") == text


def test_bold_stays_bold():
    [span] = render("a **bc** d", NOW, None).spans
    assert tuple(span) == (2, 4, "bold")


def test_a_long_run_of_markers_is_still_read():
    assert set(read("*" * 4096)) == {"*"}


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("*_~|`\\<>@#-[]()1a \n"))
def test_escaped_text_reads_as_it_was_written(text):
    escaped = "".join(char if char.isalnum() or char.isspace() else "\\" + char for char in text)
    assert read(escaped) == text
