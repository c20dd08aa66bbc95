"""Limits on the commands that a bot registers, and on its suggestions for their options."""

import re
from collections import Counter
from typing import Annotated, Literal, Self

from discord import AppCommandOptionType, AppCommandType
from pydantic import AfterValidator, Field, model_validator

from bot.simulator.standin.limits.body import Body, Short, ensure, ensure_unique

SUBCOMMAND = AppCommandOptionType.subcommand.value
GROUP = AppCommandOptionType.subcommand_group.value
SLASH = AppCommandType.chat_input.value
MESSAGE_MENU = AppCommandType.message.value
_MOST_OF_TYPE = {SLASH: 100, AppCommandType.user.value: 15, MESSAGE_MENU: 15}


def _slash_name(name: str) -> str:
    ensure(re.fullmatch(r"[-_'\w]+", name), "a name holds letters, digits, - and _")
    ensure(name == name.lower(), "a name is in lower case")
    return name


Name = Annotated[str, Field(min_length=1, max_length=32)]


class Choice(Body):
    name: Short
    value: Annotated[str, Field(max_length=100)] | int | float


class SuggestionsBody(Body):
    choices: list[Choice] = Field(max_length=25)


class Option(Body):
    type: int = Field(ge=1, le=11)
    name: Annotated[Name, AfterValidator(_slash_name)]
    description: Short
    required: bool = False
    autocomplete: bool = False
    choices: list[Choice] = Field([], max_length=25)
    options: list["Option"] = Field([], max_length=25)
    min_length: int = Field(0, ge=0, le=6000)
    max_length: int = Field(6000, ge=1, le=6000)

    @property
    def length(self) -> int:
        choices = sum(len(choice.name) + len(str(choice.value)) for choice in self.choices)
        nested = sum(option.length for option in self.options)
        return len(self.name) + len(self.description) + choices + nested

    @model_validator(mode="after")
    def _nests_properly(self) -> Self:
        ensure(not (self.choices and self.autocomplete), "choices rule out autocomplete")
        kinds = {option.type for option in self.options}
        if self.type == GROUP:
            ensure(kinds <= {SUBCOMMAND}, "a group holds only subcommands")
        else:
            ensure(not kinds & {SUBCOMMAND, GROUP}, "only a group holds subcommands")
        _check_siblings(self.options)
        return self


class Command(Body):
    type: Literal[1, 2, 3] = 1
    name: Name
    description: str = Field("", max_length=100)
    options: list[Option] = Field([], max_length=25)

    @model_validator(mode="after")
    def _suits_its_type(self) -> Self:
        if self.type != SLASH:
            ensure(not (self.description or self.options), "a menu entry has only a name")
            return self
        _slash_name(self.name)
        ensure(self.description, "a slash command needs a description")
        _check_siblings(self.options)
        length = len(self.name) + len(self.description) + sum(o.length for o in self.options)
        ensure(length <= 8000, f"/{self.name} is over 8000 characters")
        return self


class CommandsBody(Body):
    commands: list[Command]

    @model_validator(mode="after")
    def _are_few_enough(self) -> Self:
        ensure_unique(((command.type, command.name) for command in self.commands), "command")
        for kind, count in Counter(command.type for command in self.commands).items():
            most = _MOST_OF_TYPE[kind]
            ensure(count <= most, f"at most {most} commands of type {kind}")
        return self


def _check_siblings(options: list[Option]) -> None:
    ensure_unique((option.name for option in options), "option name")
    nested = {option.type in (SUBCOMMAND, GROUP) for option in options}
    ensure(len(nested) < 2, "subcommands and options can't stand side by side")
    required = [option.required for option in options]
    ensure(required == sorted(required, reverse=True), "required options come first")
