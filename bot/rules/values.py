"""Frozen, validated values, and the limits on what they hold."""

from typing import Annotated, TypeVar, cast, dataclass_transform

from pydantic import ConfigDict, Field, StringConstraints
from pydantic.dataclasses import dataclass

T = TypeVar("T")

MAX_CREDITS = 1_000_000_000_000
MAX_PIPS = 300

Name = Annotated[str, StringConstraints(min_length=1, max_length=80)]
Phrase = Annotated[str, StringConstraints(max_length=300)]
Prose = Annotated[str, StringConstraints(max_length=2000)]
Credits = Annotated[int, Field(ge=0, le=MAX_CREDITS)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Measure = Annotated[float, Field(ge=0, le=1_000_000_000)]
Pips = Annotated[int, Field(ge=0, le=MAX_PIPS)]
SignedPips = Annotated[int, Field(ge=-MAX_PIPS, le=MAX_PIPS)]

_CONFIG = ConfigDict(extra="forbid", allow_inf_nan=False)


@dataclass_transform(frozen_default=True, kw_only_default=True)
def value(cls: type[T]) -> type[T]:
    """Make a frozen dataclass that validates itself.

    Unlike a pydantic model's copy, `dataclasses.replace` validates again and is type-checked,
    so nothing can be saved that wouldn't load.
    """
    return cast(type[T], dataclass(frozen=True, slots=True, kw_only=True, config=_CONFIG)(cls))
