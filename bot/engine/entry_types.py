"""The types of entry in the ledger. Each action is one, and the engine makes these others."""

from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True, eq=False)
class EntryType:
    name: str  # it is stored, so changing it takes a new format
    _: KW_ONLY
    cannot_undo: str = ""  # the reason, if it can't be
    restores: bool = False  # it undoes others, and has already worked out the consequences
    gm_edit: bool = False  # /log lists it among the GM's edits
    minor: bool = False  # a summary of what has changed leaves it out
    in_character: bool = False  # its text, past the first line, is the member's own writing
    # Paths in the records that it involves. Undoing a change to one undoes this entry too.
    relies_on: tuple[tuple[str, ...], ...] = ()


TIMER = EntryType("timer")
ROUTINE = EntryType("routine", minor=True)  # a timer that nobody needs to hear of
TIMED_DEED = EntryType("timed_deed", minor=True)  # a timer that acts for a member
TIMER_FAILED = EntryType(
    "timer_failed",
    minor=True,
    cannot_undo="That timer would only fail again. /time release and /gm set change what it left.",
)
REQUEST = EntryType("request", minor=True)
NOTE = EntryType("note", minor=True)  # it only tells the GM something
JOIN = EntryType(
    "join",
    minor=True,
    cannot_undo="Joining can't be undone. The GM can /gm set their credits, or /gm bench them.",
)
CLOCK_JUMP = EntryType(
    "clock_jump", cannot_undo="That entry only keeps the campaign's clock from running backwards."
)
# What the next entry, a public one, did to concealed records.
HIDDEN_PART = EntryType(
    "hidden_part", cannot_undo="That is part of the entry after it. Undo that one."
)
