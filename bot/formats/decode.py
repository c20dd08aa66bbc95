"""Turns an uploaded file into text."""

from charset_normalizer import from_bytes

from bot.rules.refusal import Refusal

MAX_FILE_BYTES = 1_000_000

_STRAY_NULS = 3  # more than a damaged copy leaves, and the file is binary
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_NOT_TEXT = {
    "a PDF": (b"%PDF-",),
    "a Word, Excel, OpenDocument or ZIP file": (b"PK\x03\x04",),
    "a Word or Excel file": (b"\xd0\xcf\x11\xe0",),
    "a Word rich text (RTF) file": (b"{\\rtf",),
    "an image": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\x00", b"MM\x00*"),
    "an image or a recording": (b"RIFF",),
    "a compressed archive": (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!"),
}
_NEXT_STEP = "Paste its text, or save it as plain text or CSV in UTF-8 and attach that."


def decode(data: bytes) -> str:
    for kind, signatures in _NOT_TEXT.items():
        if data.startswith(signatures):
            raise Refusal(f"That file is {kind}, which I can't read. {_NEXT_STEP}")
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(
            f"That file has {len(data):,} bytes and the limit is {MAX_FILE_BYTES:,}. "
            "Attach one droid or one table at a time."
        )
    # A PDF's symbols make sound UTF-8 score as noise, so only whether it decodes may count.
    best = from_bytes(data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=100).best()
    if best is None or str(best).count("\0") > _STRAY_NULS:
        raise Refusal(f"That file isn't text that I can read. {_NEXT_STEP}")
    return str(best)
