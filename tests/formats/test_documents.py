import pytest

from bot.formats.documents import MAX_JSON_LENGTH, MAX_NESTING, read_json
from bot.rules.refusal import Refusal


@pytest.mark.parametrize(
    "text",
    ['\ufeff {"a": 1}\r\n', '[{"a": 1}]', 'Here he is:\n```json\n{"a": 1}\n```', '```{"a": 1}```'],
)
def test_an_object_is_found_bare_or_fenced(text):
    assert read_json(text) == {"a": 1}


@pytest.mark.parametrize(
    "text", ["", "DEX 2D", "```\nDEX 2D\n```", "{{Infobox droid", "[[File:a.png]]", "[b]DK-9[/b]"]
)
def test_other_text_isnt_json(text):
    assert read_json(text) is None


def test_brackets_in_strings_arent_nesting():
    assert read_json('{"a": "\\"' + "[" * 99 + '"}') == {"a": '"' + "[" * 99}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": 1,\n"b" 2}', "broken at line 2"),
        ('{"a":' * (MAX_NESTING + 1), "nested more than 32"),
        ("[" * 100_000, "nested more than 32"),
        ("{" + " " * MAX_JSON_LENGTH + "}", "limit is 1,000,000"),
        ("[{}, {}]", "a list"),
        ('{"a": 1, "a": 2}', "two values"),
        ('{"a": NaN}', "NaN"),
        ('{"a": ' + "9" * 5000 + "}", "too long"),
    ],
    ids=lambda given: given[:20],
)
def test_bad_json_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_json(text)
