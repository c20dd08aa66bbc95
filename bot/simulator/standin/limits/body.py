"""What the models share, and how a failed check becomes Discord's answer."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.simulator.standin.errors import BadField, Code, Rejection

Short = Annotated[str, Field(min_length=1, max_length=100)]


class Body(BaseModel):
    # Built on first use, so that starting a table doesn't pay for models that it never needs.
    model_config = ConfigDict(defer_build=True)

    @classmethod
    def check(cls, body: object) -> Self:
        try:
            return cls.model_validate(body)
        except ValidationError as error:
            fields = [
                BadField(tuple(map(str, each["loc"])), each["type"].upper(), each["msg"])
                for each in error.errors()
            ]
            raise Rejection(Code.INVALID_BODY, fields=fields) from None


def ensure(holds: object, rule: str) -> None:
    if not holds:
        raise ValueError(rule)


def ensure_unique(values: Iterable[object], what: str) -> None:
    given = [value for value in values if value is not None]
    ensure(len(given) == len(set(given)), f"each {what} must be unique")
