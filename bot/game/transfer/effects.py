"""What imported gear does to rolls, so that a misread effect can be seen and dropped."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.game.views.sheet import part_figures, section
from bot.model.calls import Call
from bot.model.cards import MOST_OPTIONS, Button, Card, Choice, Input, form_card, link
from bot.rules.gear.tables import without
from bot.rules.refusal import check_range
from bot.rules.sheet import Part
from bot.rules.values import replace
from bot.rules.wording import shortened


class Effect(NamedTuple):
    text: str
    without: tuple[Part, ...]  # all the gear, with this effect gone


def effects(gear: Sequence[Part]) -> list[Effect]:
    """Things that are alike share theirs."""
    found = []
    for part in dict.fromkeys(gear):
        bare = Part(name=part.name)
        pairs = [
            (replace(bare, bonuses=(it,)), replace(part, bonuses=without(part.bonuses, it)))
            for it in part.bonuses
        ]
        pairs.append((replace(bare, armor=part.armor), replace(part, armor=None)))
        pairs.append((replace(bare, weapon=part.weapon), replace(part, weapon=None)))
        found += [
            Effect(f"{part.name}: {text}", tuple(rest if it == part else it for it in gear))
            for alone, rest in pairs
            if (text := part_figures(alone))
        ]
    return found


def effect_lines(gear: Sequence[Part]) -> list[str]:
    return section("What changes a roll", (effect.text for effect in effects(gear)))


def drop_button(gear: Sequence[Part], call: Call) -> list[Button]:
    return [link("Drop an effect", call)] if effects(gear) else []


def drop_form(gear: Sequence[Part], call: Call) -> Card:
    """Its choice fills the call's `effect`."""
    choices = [
        Choice(label=shortened(effect.text, 100), value=str(number))
        for number, effect in enumerate(effects(gear)[:MOST_OPTIONS])
    ]
    field = Input(name="effect", label="Effect", choices=choices, required=True)
    return form_card("Drop an effect", call, field)


def with_effect_dropped(gear: Sequence[Part], number: int) -> tuple[Part, ...]:
    """The thing itself stays."""
    found = effects(gear)
    return found[check_range("The effect", number, 0, len(found) - 1)].without
