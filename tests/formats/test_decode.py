import pytest

from bot.formats.decode import MAX_FILE_BYTES, decode
from bot.rules.refusal import Refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_survives_the_ways_that_windows_saves_it(encoding):
    text = "• Café droid’s lamp (3–10 m)"
    assert decode(text.encode(encoding)) == text


def test_symbols_from_a_pdf_dont_garble_the_rest():
    text = "\uf0a2 DK-9 \uf0a2\n• Lamp\n• Horn"
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7 DEXTERITY 2D", "a PDF"),
        (b"PK\x03\x04word/document.xml", "Word"),
        (b"{\\rtf1 DEXTERITY 2D}", "rich text"),
        (b"\x89PNG\r\n", "an image"),
        (b"\x00\x01\x00\x02" * 9, "isn't text"),
        (b"x" * (MAX_FILE_BYTES + 1), "limit is 1,000,000"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_other_files_are_refused_by_name(data, cause):
    with pytest.raises(Refusal, match=cause):
        decode(data)
