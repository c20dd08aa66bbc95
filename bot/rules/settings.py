"""The optional rules that a GM can switch."""

from typing import Annotated

from pydantic import Field

from bot.rules.values import value


@value
class Settings:
    one_counts: bool = False  # a wild 1 is added, and flags a complication
    install_chart: bool = False  # the book's optional chart, in place of the Wild Die's destruction
    bench_time: bool = False  # installs take effect when their working time has passed
    wear: Annotated[int, Field(ge=0, le=100)] = 0  # hull lost in each checked window
    say: bool = True  # whether members can post in character with /say
