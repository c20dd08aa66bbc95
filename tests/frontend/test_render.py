import re

import pytest
from discord.http import handle_message_parameters
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.frontend.markup import length, markdown, split
from bot.frontend.render import messages
from bot.model import text
from bot.model.calls import Call
from bot.model.cards import Button, Card, Menu
from bot.simulator.markdown import render
from bot.simulator.standin.limits import MessageBody

AWKWARD = [
    *"*_~`|<>[]()@#-\\ \n\t",
    "@everyone",
    "<@1>",
    "1. ",
    "https://a.b/c_d",
    "🤖",
    "é",
    "word",
]
pieces = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=12).map("".join)
typed = st.builds(lambda it, times: text.tidy(it * times), pieces, st.sampled_from([1, 30, 700]))
seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)


def payload(message):
    return handle_message_parameters(**{k: v for k, v in message.items() if k != "files"}).payload


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("**Box**", r"\*\*Box\*\*"),
        ("||secret|| `code`", r"\|\|secret\|\| \`code\`"),
        ("@everyone <@&1>", r"\@everyone \<\@&1\>"),
        ("[free](https://a.b)", r"\[free\](https://a.b)"),
        ("# big\n-# small\n> quote\n1. first", "\\# big\n\\-# small\n\\> quote\n1\\. first"),
        ("https://a.b/c_d_e", "https://a.b/c_d_e"),
        ("4D+2 - 1", "4D+2 - 1"),
    ],
)
def test_a_users_text_shows_as_it_was_typed(written, sent):
    assert markdown(written) == sent


def test_only_marks_become_formatting():
    line = f"{text.bold('a*b')} {text.moment(5)} {text.channel(7)} {text.person('ab', '_Han_')}"
    assert markdown(line) == r"**a\*b** <t:5:R> <#7> \_Han\_"


def test_a_long_card_has_its_pings_first_and_its_buttons_last():
    lines = [f"Line {number} of the sheet" for number in range(400)]
    button = Button(label="Go", call=Call(action="go"))
    pages = [
        payload(it) for it in messages(Card(title="T", lines=lines, pings=[7], buttons=[button]))
    ]
    assert [page["allowed_mentions"].get("users") for page in pages] == [[7], None, None]
    assert [bool(page.get("components")) for page in pages] == [False, False, True]
    assert "\n".join(page["embeds"][0]["description"] for page in pages) == "\n".join(lines)


def test_a_card_past_four_pages_comes_whole_as_a_file():
    card = Card(title="T", lines=["x" * 99] * 500)
    *_, last = pages = messages(card)
    assert len(pages) == 4
    assert last["files"][0].fp.read().decode() == card.text


@seeded
@given(typed, st.lists(typed, max_size=3), typed, st.lists(st.integers(1, 2**63 - 1), max_size=120))
def test_any_card_is_within_discords_limits_and_pings_only_whom_it_names(
    title, lines, label, pings
):
    options = [Button(label=label, call=Call(action="go"))]
    card = Card(
        title=title,
        lines=[*lines, text.heading(label), *lines, text.small(title), "End"],
        buttons=options,
        menus=[Menu(hint=label, options=options)],
        pings=pings,
    )
    for body in map(payload, messages(card)):
        MessageBody.check(body)
        assert body["allowed_mentions"]["parse"] == []
        assert set(body["allowed_mentions"].get("users", ())) <= set(pings)
        assert length(body["embeds"][0].get("description", "")) <= 4096
        assert length(body["embeds"][0].get("title", "")) <= 256


@seeded
@given(typed)
def test_escaping_loses_nothing_and_leaves_no_markup_live(written):
    escaped = markdown(written)
    assert re.sub(r"\\(.)", r"\1", escaped) == written
    assert not set(re.sub(r"\\.|https?://\S+", "", escaped)) & set("*_~`|<>[]@\\")


@seeded
@given(typed, st.sampled_from([100, 4000]))
def test_paging_loses_only_white_space_and_parts_no_escape(written, limit):
    pages = split(markdown(written), limit)
    assert all(length(page) <= limit for page in pages)
    shown = "".join(re.sub(r"\\(.)", r"\1", page) for page in pages)
    assert "".join(shown.split()) == "".join(written.split())


def test_headings_become_fields_and_small_print_the_footer():
    lines = ["Lead", text.small("a*b", 3), text.heading("Part"), "*one*", "two", text.small("end")]
    [embed] = payload(messages(Card(title="T", lines=lines))[0])["embeds"]
    assert (embed["description"], embed["footer"]["text"]) == ("Lead", "a*b · 3 · end")
    assert [(it["name"], it["value"]) for it in embed["fields"]] == [("Part", "\\*one\\*\ntwo")]


def test_a_part_too_long_for_a_field_keeps_its_heading_and_loses_nothing():
    [embed] = payload(messages(Card(title="T", lines=[text.heading("Part"), "x" * 1025]))[0])[
        "embeds"
    ]
    assert (embed["description"], "fields" in embed) == ("**Part**\n" + "x" * 1025, False)


@pytest.mark.parametrize("name", ["Han", "Zoë O’Neil-2", "han_solo", "*Han*", "[GM] Jo", "Han 🚀"])
def test_a_link_to_a_post_shows_any_name_as_it_is(name):
    shown = render(markdown(text.post_link("1/2/3", f"Replying to {name}")), 0, None).plain
    address = "(https://discord.com/channels/1/2/3)"
    assert shown in (f"Replying to {name} {address}", f"Replying to {name} (link {address})")
