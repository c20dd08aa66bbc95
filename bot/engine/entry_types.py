"""The types of entry in the ledger. Every action is one, and the engine makes those below."""

from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True, eq=False)
class EntryType:
    name: str  # It is stored, so changing it takes a new format.
    _: KW_ONLY
    cannot_undo: str = ""  # If it can't be undone, this is the reason that the member is given.
    # Whether it undoes other entries, and works out the consequences itself.
    restores: bool = False
    gm_edit: bool = False  # Whether /log lists it among the GM's edits.
    minor: bool = False  # Whether summaries of what has changed leave it out.
    in_character: bool = False  # Whether its text after the first line is the member's own writing.
    # The fields that it reads in its records. Undoing a change to one undoes this entry too.
    relies_on: tuple[tuple[str, ...], ...] = ()


TIMER = EntryType("timer")
ROUTINE = EntryType("routine", minor=True)  # A timer that nobody needs to hear of.
TIMED_ACTION = EntryType("timed_deed", minor=True)  # A timer that acts for a member.
TIMER_FAILED = EntryType(
    "timer_failed",
    minor=True,
    cannot_undo="That can't be undone, because the timer would only fail again. "
    "Use /gm set to put things right, and then /time release.",
)
REQUEST = EntryType("request", minor=True)
NOTE = EntryType("note", minor=True)  # A message for the GM, which changes nothing.
JOIN = EntryType(
    "join",
    minor=True,
    cannot_undo="Joining can't be undone. The GM can change a member's credits with /gm set, "
    "or stop them playing with /gm bench.",
)
CLOCK_JUMP = EntryType(
    "clock_jump",
    cannot_undo="That can't be undone, because it only keeps the campaign's clock from "
    "running backwards.",
)
# What the next entry, a public one, did to concealed records.
HIDDEN_PART = EntryType(
    "hidden_part",
    cannot_undo="That is the secret part of the next entry in the log. "
    "Undo that entry, and this is undone with it.",
)
