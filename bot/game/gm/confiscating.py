"""Taking what a person has unlawfully, and giving it back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import TypeVar

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.gm.findings import contraband
from bot.game.lookup.actors import find_person
from bot.game.views.navigation import shown_again
from bot.model.calls import Call
from bot.model.cards import MOST_OPTIONS, Card, Menu, Tone, link, once_only, private, public
from bot.model.character import MAX_INVENTORY, Character
from bot.model.text import digest, small
from bot.rules.actors.actor import Actor
from bot.rules.actors.person import Person
from bot.rules.gear.counts import count_gear, without_counts
from bot.rules.gear.item import Item
from bot.rules.gear.tables import without
from bot.rules.refusal import Refusal
from bot.rules.sheet import MAX_PARTS, Part
from bot.rules.values import replace
from bot.rules.wording import counted

T = TypeVar("T")
Thing = Part | Item


@action("confiscate", Access.GM, is_screen=True)
def confiscate(
    ctx: Context, who: str, confirmed: str = "", left: tuple[int, ...] = (), searched: bool = False
) -> Card:
    """`searched` says that a roll has found their concealed gear."""
    found = find_person(ctx, who)
    in_view = found if searched else found.without_concealed_gear()
    things = [thing for thing, _ in contraband(ctx, in_view)]
    if not things:
        raise Refusal(f"{found} has nothing unlawful now. /gm scan looks again.")
    picked = _Picking(found, things, left, partial(confiscate, found.id, searched=searched))
    if not picked.is_confirmed_by(confirmed):
        card = picked.card(f"Confiscate these from {found}?", "Take", Tone.BAD)
        return shown_again(card) if confirmed else card
    # Once no more can be kept, the oldest are gone for good.
    found = replace(
        found,
        carried=_gear_without(found.carried, picked.parts),
        confiscated=(*found.confiscated, *picked.parts)[-MAX_PARTS:],
    )
    if isinstance(found, Character):
        found = replace(
            found,
            inventory=_without(found.inventory, picked.items),
            confiscated_items=(*found.confiscated_items, *picked.items)[-MAX_INVENTORY:],
        )
    ctx.put(found)
    return picked.result("confiscated", Tone.BAD)


@action("return_gear", Access.GM, is_screen=True)
def return_gear(ctx: Context, who: str, confirmed: str = "", left: tuple[int, ...] = ()) -> Card:
    found = find_person(ctx, who)
    if not (things := confiscated_from(found)):
        raise Refusal(f"{found} has no confiscated gear to get back. /gm set heals or equips them.")
    picked = _Picking(found, things, left, partial(return_gear, found.id))
    if not picked.is_confirmed_by(confirmed):
        card = picked.card(f"Give these back to {found}?", "Return", Tone.GOOD)
        return shown_again(card) if confirmed else card
    _check_room(found, len(found.carried) + len(picked.parts), MAX_PARTS)
    # Of two like things, it is the later that counts as concealed.
    lots = (picked.parts, found.carried) if found.concealed_gear else (found.carried, picked.parts)
    found = replace(
        found,
        carried=(*lots[0], *lots[1]),
        confiscated=_without(found.confiscated, picked.parts),
    )
    if isinstance(found, Character):
        _check_room(found, len(found.inventory) + len(picked.items), MAX_INVENTORY)
        found = replace(
            found,
            inventory=(*found.inventory, *picked.items),
            confiscated_items=_without(found.confiscated_items, picked.items),
        )
    ctx.put(found)
    return picked.result("returned", Tone.GOOD)


def confiscated_from(actor: Actor) -> list[Thing]:
    items = actor.confiscated_items if isinstance(actor, Character) else ()
    return [*actor.confiscated, *items] if isinstance(actor, Person) else []


@dataclass
class _Picking:
    """All of some things but those left out. These go by position, since two may be alike."""

    person: Person
    things: Sequence[Thing]
    left: tuple[int, ...]
    again: Callable[[str, tuple[int, ...]], Call]

    @property
    def chosen(self) -> list[Thing]:
        return [it for at, it in enumerate(self.things) if at not in self.left]

    @property
    def parts(self) -> list[Part]:
        return [it for it in self.chosen if isinstance(it, Part)]

    @property
    def items(self) -> list[Item]:
        return [it for it in self.chosen if isinstance(it, Item)]

    @property
    def lines(self) -> list[str]:
        return [
            f"▫️ Left out: {it.name}" if at in self.left else f"• {it.name}"
            for at, it in enumerate(self.things)
        ]

    def is_confirmed_by(self, confirmed: str) -> bool:
        return bool(self.chosen) and confirmed == digest(self.lines)

    def card(self, title: str, verb: str, tone: Tone) -> Card:
        count, total = len(self.chosen), len(self.things)
        label = f"{verb} it all" if count == total else f"{verb} {count} of {total}"
        options = [
            link(
                it.name,
                self.again("", tuple(sorted({*self.left} ^ {at}))),
                "Put it back on the list" if at in self.left else "Leave it out",
            )
            for at, it in enumerate(self.things[:MOST_OPTIONS])
        ]
        told = "The players will read the list" + ", without what is left out" * (count < total)
        return private(
            title,
            *self.lines,
            small(told * (not self.person.concealed)),
            menus=[Menu(hint="Leave one out", options=options if total > 1 or not count else ())],
            buttons=[once_only(label, self.again(digest(self.lines), self.left), tone)]
            * bool(count),
        )

    def result(self, how: str, tone: Tone) -> Card:
        title = f"{self.person} has {counted(len(self.chosen), 'thing')} {how}"
        return public(title, *(f"• {it.name}" for it in self.chosen), tone=tone)


def _without(things: Sequence[T], gone: Sequence[T]) -> tuple[T, ...]:
    return reduce(without, gone, tuple(things))


def _gear_without(gear: Sequence[Part], taken: Sequence[Part]) -> tuple[Part, ...]:
    """What is taken may be only the part of a stack that was in view."""
    whole = [part for part in taken if part in gear]
    partly = count_gear(part for part in taken if part not in gear)
    return tuple(without_counts(_without(gear, whole), partly))


def _check_room(person: Person, count: int, most: int) -> None:
    if count > most:
        raise Refusal(f"{person} can hold {most} such things. Leave {count - most} out.")
