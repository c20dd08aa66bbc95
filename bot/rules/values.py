"""Frozen, validated values, and the limits on what they hold."""

import dataclasses
from typing import Annotated, TypeVar, cast, dataclass_transform

from pydantic import ConfigDict, Field, StringConstraints, ValidationError, with_config
from pydantic.dataclasses import dataclass

Snowflake = Annotated[int, Field(ge=0, lt=2**63)]

Id = Annotated[str, Field(pattern=r"^[0-9a-f]{12}$")]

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

    Unlike a pydantic model's copy, `replace` validates again and is type-checked,
    so nothing can be saved that wouldn't load.
    """
    return cast(type[T], dataclass(frozen=True, slots=True, kw_only=True, config=_CONFIG)(cls))


@dataclass_transform(frozen_default=True, kw_only_default=True)
def plain_value(cls: type[T]) -> type[T]:
    """Make a frozen dataclass that is validated only when loaded, for a value with no limits."""
    return with_config(_CONFIG)(dataclasses.dataclass(frozen=True, slots=True, kw_only=True)(cls))


def explain_invalid(error: ValidationError) -> str:
    first = error.errors(include_url=False, include_input=False)[0]
    names = [str(part)[:40] for part in first["loc"] if isinstance(part, str) and part != "[key]"]
    what = " ".join(names[-2:]).replace("_", " ") or "value"
    limits = first.get("ctx", {})
    if "max_length" in limits:
        unit = "characters" if first["type"].startswith("string") else "entries"
        return f"That is too much: the {what} can hold at most {limits['max_length']:,} {unit}."
    if "le" in limits or "ge" in limits:
        word, bound = ("above", limits["le"]) if "le" in limits else ("below", limits["ge"])
        return f"The {what} can't go {word} {bound:,.0f}."
    return f"The {what} can't be used: {first['msg'][:200].removeprefix('Value error, ')}."
