import pytest

from bot.formats.decode import decode
from bot.formats.documents import read_json
from bot.formats.statblock import read_statblock
from bot.rules.refusal import Refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_survives_the_ways_that_windows_saves_it(encoding):
    text = "• Café droid’s lamp (3–10 m)"
    assert decode(text.encode(encoding)) == text


def test_symbols_from_a_pdf_dont_garble_the_rest():
    text = "\uf0a2 DK-9 \uf0a2\n• Lamp\n• Horn"
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "data",
    [
        b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\nstream\nx\x9c\x8d\x90\x81\x01",
        b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x9d\x8f\x81word/document.xml",
        b"{\\rtf1 DEXTERITY 2D}",
        b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
        b"\x00\x01\x00\x02" * 9,
    ],
    ids=["pdf", "word", "rtf", "png", "noise"],
)
def test_other_files_never_pass_for_a_droid(data, book):
    with pytest.raises(Refusal):
        read_json(text := decode(data)) or read_statblock(text, book)


def test_a_file_that_is_not_text_is_told_what_is_accepted():
    with pytest.raises(Refusal, match="plain text, CSV and JSON"):
        decode(b"\x81\x8d\x90")
