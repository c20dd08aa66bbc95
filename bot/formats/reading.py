"""What a reader made of someone's droid, with everything that it couldn't use or doubted."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from bot.rules.model import Model
from bot.rules.refusal import Refusal
from bot.rules.values import value
from bot.rules.wording import first_few, shortened

UNNAMED = "Imported droid"
PLACEHOLDER_DEGREE = 5
LONGEST_NAME = 80  # what a sheet holds
LONGEST_PROSE = 2000
MAX_REMARKS = 25
UNREAD_LENGTH = 100
ODDITY_LENGTH = 250


@value
class Reading:
    model: Model
    degree_known: bool  # False: the sheet's degree and type are placeholders
    unread: tuple[str, ...]
    oddities: tuple[str, ...]
    name: str = ""  # the individual's, where the source has one


class Remarks:
    """Collects what a preview must tell the user, so that no guess is silent."""

    def __init__(self) -> None:
        self._unread: dict[str, None] = {}
        self._oddities: dict[str, None] = {}

    def note_unread(self, text: str) -> None:
        if any(letter.isalnum() for letter in text):
            self._unread[shortened(" ".join(text.split()).strip("•,;: "), UNREAD_LENGTH)] = None

    def note_oddity(self, sentence: str) -> None:
        self._oddities[shortened(sentence, ODDITY_LENGTH)] = None

    def attach_to(self, model: Model, *, degree_known: bool, name: str) -> Reading:
        return Reading(
            model=model,
            degree_known=degree_known,
            unread=tuple(first_few(list(self._unread), MAX_REMARKS)),
            oddities=tuple(first_few(list(self._oddities), MAX_REMARKS)),
            name=name,
        )


@contextmanager
def refusing_invalid() -> Iterator[None]:
    """Turn a value that fails validation into a refusal that names it."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(step) for step in (error.title.strip("_"), *first["loc"]))
        reason = first["msg"].replace("Tuple", "The list").replace(" after validation", "")
        raise Refusal(
            f"This droid can't be imported because of its {shortened(place.lower(), 80)}. "
            f"{reason}. Correct that and import it again."
        ) from error
