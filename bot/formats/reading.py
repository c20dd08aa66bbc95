"""What a reader made of someone's droid, with everything that it couldn't use or doubted."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from bot.rules.model import Model
from bot.rules.refusal import Refusal
from bot.rules.values import value
from bot.rules.wording import shortened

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

    def skip(self, text: str) -> None:
        if any(letter.isalnum() for letter in text):
            self._unread[shortened(" ".join(text.split()).strip("•,;: "), UNREAD_LENGTH)] = None

    def doubt(self, sentence: str) -> None:
        self._oddities[shortened(sentence, ODDITY_LENGTH)] = None

    def on(self, model: Model, *, degree_known: bool, name: str) -> Reading:
        return Reading(
            model=model,
            degree_known=degree_known,
            unread=_first_few(self._unread),
            oddities=_first_few(self._oddities),
            name=name,
        )


def _first_few(remarks: Iterable[str]) -> tuple[str, ...]:
    every = tuple(remarks)
    if len(every) <= MAX_REMARKS:
        return every
    return (*every[: MAX_REMARKS - 1], f"…and {len(every) - MAX_REMARKS + 1} more")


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
