"""Attack and Act: a turn by taps alone."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.combatants import can_plan, has_the_turn, turn_of
from bot.game.fights.act_menus import (
    aid_options,
    gm_options,
    order_option,
    waiting_options,
    whole_round_options,
)
from bot.game.fights.attack_menus import (
    MOST_ACTIONS_OFFERED,
    Choices,
    shot_options,
    target_options,
    weapon_options,
)
from bot.game.fights.finding import find_acting, find_fight, find_own, played_in
from bot.game.fights.plans import at_next_turn, pass_turn
from bot.game.fights.turns import end_turn
from bot.game.fights.volleys import find_weapon
from bot.game.lookup.actors import batch_name, droid_character_of
from bot.game.rolls.menus import roll_menu
from bot.game.views.names import names_of
from bot.game.views.navigation import back_to
from bot.model.calls import Call
from bot.model.cards import MOST_OPTIONS, Card, Menu, link, private
from bot.model.fights import Fight
from bot.model.text import plain, small
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Aim
from bot.rules.ranges import read_range, show_range
from bot.rules.values import replace


@action("show_attack", Access.PLAY, is_screen=True)
def show_attack(ctx: Context, fight: str = "", chosen: Choices | None = None) -> Card:
    found, picks = find_fight(ctx, fight), chosen or Choices()
    ready = _groups(ctx, found, has_the_turn)
    planning = _groups(ctx, found, can_plan)
    groups = planning if picks.who in planning.values() or not ready else ready
    later = groups is planning and bool(groups)
    who = picks.who if picks.who in groups.values() else next(iter(groups.values()), "")
    attackers = (find_own if later else find_acting)(ctx, found, who)
    first = attackers[0]
    held = find_weapon(ctx, first, picks.weapon if who == picks.who else "")
    picks = replace(picks, who=who, weapon=held.part.name)
    distance = read_range(picks.range or found.range)
    aim = Aim(distance=distance, cover=picks.cover, actions=picks.actions)
    then = at_next_turn(ctx, found, first) if later else ctx

    def again(**changes: Any) -> Call:
        return show_attack(found.id, replace(picks, **changes))

    turn = turn_of(then, first).with_actions(1, picks.actions)
    return private(
        f"{names_of(attackers)}: an attack with {held.part.name.lower()}",
        "It isn't your turn. Choose a target, and the attack is made when it is."
        if later
        else "Choosing a target throws the dice.",
        small(
            f"Action {turn.taken} of {turn.declared}"
            + ", counting a dodge or parry" * bool(turn.reactions),
            not held.melee and f"range {show_range(distance)}",
            picks.cover and f"cover: {picks.cover}",
            picks.stun and "set to stun",
            picks.force_point and "with a Force Point",
            picks.cp and f"up to {picks.cp} CP if it would miss",
        ),
        menus=[
            Menu(
                hint="Target",
                options=target_options(then, found, attackers, held, picks, aim, later=later),
            ),
            Menu(
                hint="Range, cover and more", options=shot_options(ctx, first, held, picks, again)
            ),
            Menu(hint="Another weapon", options=weapon_options(ctx, first, held, again)),
            _who_menu(groups, who, lambda other: show_attack(found.id, Choices(who=other))),
        ],
        buttons=[back_to(show_acts(found.id, who))],
    )


@action("show_acts", Access.PLAY, is_screen=True)
def show_acts(ctx: Context, fight: str = "", who: str = "", actions: int = 1) -> Card:
    found = find_fight(ctx, fight)
    groups = _groups(ctx, found, has_the_turn)
    tools = [Menu(hint="For the GM", options=gm_options(found))] if ctx.is_gm else []
    if not groups:
        return _while_waiting(ctx, found, tools)
    who = who if who in groups.values() else next(iter(groups.values()))
    actors = find_acting(ctx, found, who)
    first, turn = actors[0], turn_of(ctx, actors[0])
    others = [*whole_round_options(ctx, found, first, who), order_option(ctx, first, who)]
    if len(actors) == 1:
        others += aid_options(ctx, found, first)
        others += [
            link(
                f"{count} actions this round",
                show_acts(found.id, who, count),
                f"-{count - 1}D on each",
            )
            for count in range(turn.declared + 2, MOST_ACTIONS_OFFERED + 1)
            if count != actions
        ]
    planned = turn.with_actions(1, actions)
    return private(
        f"{names_of(actors)}: round {found.round}",
        f"The next roll is action {planned.taken} of {planned.declared}.",
        menus=[
            *[roll_menu(ctx, first, actions)] * (len(actors) == 1),
            Menu(hint="Something else", options=others),
            _who_menu(groups, who, lambda other: show_acts(found.id, other)),
            *tools,
        ],
        buttons=[
            link("Attack", show_attack(found.id, Choices(who=who, actions=actions))),
            link("Done", end_turn(found.id, found.round)),
        ],
    )


def _while_waiting(ctx: Context, fight: Fight, tools: Sequence[Menu]) -> Card:
    could_plan = any(can_plan(ctx, it) for it in played_in(ctx, fight))
    ahead = [
        link("Plan an attack", show_attack(fight.id)),
        link("Pass my next turn", pass_turn(fight.id)),
    ]
    return private(
        "Nobody of yours can act now",
        f"It is the turn of the {fight.side}." if fight.side else "The round is ending.",
        menus=[Menu(hint="Meanwhile", options=waiting_options(ctx, fight)), *tools],
        buttons=ahead if could_plan else (),
    )


def _groups(ctx: Context, fight: Fight, able: Callable[[Context, Actor], bool]) -> dict[str, str]:
    """Who of the member's is able, by label: their character, batches, and then each one."""
    ready = [it for it in played_in(ctx, fight) if able(ctx, it)]
    me = droid_character_of(ctx, ctx.me) or ctx.me
    ready.sort(key=lambda it: (it.id != me.id, it.out_of_sight))
    batches = Counter(batch_name(it) for it in ready if not it.out_of_sight)
    whole = {f"{name} (all {count})": name for name, count in batches.items() if name and count > 1}
    return whole | {plain(it.label) if ctx.is_gm else it.plain_name: it.id for it in ready}


def _who_menu(groups: dict[str, str], who: str, again: Callable[[str], Call]) -> Menu:
    others = [link(label, again(each)) for label, each in groups.items() if each != who]
    return Menu(hint="Someone else", options=others[:MOST_OPTIONS])
