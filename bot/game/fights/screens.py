"""Attack and Act: a turn by taps alone."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import islice
from typing import Any

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.combat import can_plan, has_the_turn, plan_of, turn_of, with_turn
from bot.game.common.lookup import EVERYONE, batch_name, droid_character_of
from bot.game.fights.attacking import attack
from bot.game.fights.ending import end_fight
from bot.game.fights.finding import find_acting, find_fight, find_own, played_in
from bot.game.fights.plans import at_next_turn, drop_plan, pass_turn, plan_first_aid
from bot.game.fights.reactions import will_react
from bot.game.fights.rounds import standing
from bot.game.fights.shots import attack_pool, distance_of
from bot.game.fights.turns import (
    change_fight,
    end_turn,
    full_defence,
    next_turn,
    set_standing_order,
    take_aim,
)
from bot.game.fights.volleys import find_weapon, scoped_weapon, usable_weapons
from bot.game.harm.healing import heal, patients
from bot.game.rolls.menus import roll_menu
from bot.game.views.names import names_of
from bot.game.views.navigation import back_to
from bot.game.views.sheet import part_figures
from bot.model.calls import Call
from bot.model.cards import MOST_OPTIONS, Button, Card, Menu, confirm, link, private
from bot.model.fights import Fight
from bot.model.text import plain, small
from bot.rules.actor import Actor
from bot.rules.combatant import Aim, Cover, Defence, StandingOrder
from bot.rules.odds import show_rough_chance
from bot.rules.pips import show_bonus
from bot.rules.ranges import Band, read_range, show_range
from bot.rules.refusal import Refusal
from bot.rules.sheet import Harm
from bot.rules.values import replace, value
from bot.rules.weapons import Handling, aiming_bonus, attack_difficulty, has_stun_setting
from bot.rules.wording import counted, listed

MOST_ACTIONS_OFFERED = 4


@value
class Choices:
    """What has been picked on the Attack screen so far."""

    who: str = ""
    weapon: str = ""
    range: str = ""
    cover: Cover | None = None
    actions: int = 1
    stun: bool = False
    force_point: bool = False
    cp: int = 0


@action("show_attack", Access.PLAY, is_screen=True)
def show_attack(scene: Scene, fight: str = "", chosen: Choices | None = None) -> Card:
    found, picks = find_fight(scene, fight), chosen or Choices()
    ready = _groups(scene, found, has_the_turn)
    planning = _groups(scene, found, can_plan)
    groups = planning if picks.who in planning.values() or not ready else ready
    later = groups is planning and bool(groups)
    who = picks.who if picks.who in groups.values() else next(iter(groups.values()), "")
    attackers = (find_own if later else find_acting)(scene, found, who)
    first = attackers[0]
    held = find_weapon(scene, first, picks.weapon if who == picks.who else "")
    picks = replace(picks, who=who, weapon=held.part.name)
    distance = read_range(picks.range or found.range)
    aim = Aim(distance=distance, cover=picks.cover, actions=picks.actions)
    then = at_next_turn(scene, found, first) if later else scene

    def again(**changes: Any) -> Call:
        return show_attack(found.id, replace(picks, **changes))

    weapons = {it.part.name: it for it in usable_weapons(scene, first)}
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
                options=_targets(then, found, attackers, held, picks, aim, later=later),
            ),
            Menu(hint="Range, cover and more", options=_options(scene, first, held, picks, again)),
            Menu(
                hint="Another weapon",
                options=[
                    link(
                        name,
                        again(weapon=name, stun=False),
                        part_figures(replace(it.part, weapon=it.weapon)),
                    )
                    for name, it in weapons.items()
                    if name != held.part.name
                ][:MOST_OPTIONS],
            ),
            _who_menu(groups, who, lambda other: show_attack(found.id, Choices(who=other))),
        ],
        buttons=[back_to(show_acts(found.id, who))],
    )


@action("show_acts", Access.PLAY, is_screen=True)
def show_acts(scene: Scene, fight: str = "", who: str = "", actions: int = 1) -> Card:
    found = find_fight(scene, fight)
    groups = _groups(scene, found, has_the_turn)
    tools = [Menu(hint="For the GM", options=_gm_tools(found))] if scene.is_gm else []
    if not groups:
        return _while_waiting(scene, found, tools)
    who = who if who in groups.values() else next(iter(groups.values()))
    actors = find_acting(scene, found, who)
    first, turn = actors[0], turn_of(scene, actors[0])
    others = [_order_option(scene, first, who)]
    if not turn.declared:
        told = "The round's only action. It adds to the difficulty"
        others[:0] = [
            replace(
                confirm(
                    f"Full {it}", full_defence(who, it is Defence.PARRY, found.id, found.round)
                ),
                about=told,
            )
            for it in Defence
        ]
        if held := scoped_weapon(scene, first):
            bonus = show_bonus(aiming_bonus(scene.book, held))
            told = f"The round's only action. {bonus} with the {held.part.name} in the next"
            others.insert(
                0, replace(confirm("Aim", take_aim(found.id, found.round, who)), about=told)
            )
    if len(actors) == 1:
        others += [
            link(f"Treat {it}", heal(it.id, first.id), str(it.health))
            for it in patients(scene)
            if it.fight == found.id
        ][:10]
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
            *[roll_menu(scene, first, actions)] * (len(actors) == 1),
            Menu(hint="Something else", options=others),
            _who_menu(groups, who, lambda other: show_acts(found.id, other)),
            *tools,
        ],
        buttons=[
            link("Attack", show_attack(found.id, Choices(who=who, actions=actions))),
            link("Done", end_turn(found.id, found.round)),
        ],
    )


def _while_waiting(scene: Scene, fight: Fight, tools: Sequence[Menu]) -> Card:
    mine = played_in(scene, fight)
    drops = [
        link(f"{it}: drop the plan", drop_plan(fight.id, it.id))
        for it in mine
        if plan_of(scene, it)
    ]
    orders = [_order_option(scene, it) for it in mine]
    planner = next((it for it in mine if can_plan(scene, it)), None)
    plans = [
        link(f"Treat {it} on my turn", plan_first_aid(it.id), str(it.health))
        for it in patients(scene)
        if planner and it.fight == fight.id and not it.concealed
    ]
    ahead = [
        link("Plan an attack", show_attack(fight.id)),
        link("Pass my next turn", pass_turn(fight.id)),
    ]
    return private(
        "Nobody of yours can act now",
        f"It is the turn of the {fight.side}." if fight.side else "The round is ending.",
        menus=[Menu(hint="Meanwhile", options=[*drops, *plans, *orders][:MOST_OPTIONS]), *tools],
        buttons=ahead if planner else (),
    )


def _groups(scene: Scene, fight: Fight, able: Callable[[Scene, Actor], bool]) -> dict[str, str]:
    """Who of the member's is able, by label: their character, batches, and then each one."""
    ready = [it for it in played_in(scene, fight) if able(scene, it)]
    me = droid_character_of(scene, scene.me) or scene.me
    ready.sort(key=lambda it: (it.id != me.id, it.out_of_sight))
    batches = Counter(batch_name(it) for it in ready if not it.out_of_sight)
    whole = {f"{name} (all {count})": name for name, count in batches.items() if name and count > 1}
    return whole | {plain(it.label) if scene.is_gm else it.plain_name: it.id for it in ready}


def _who_menu(groups: dict[str, str], who: str, again: Callable[[str], Call]) -> Menu:
    others = [link(label, again(each)) for label, each in groups.items() if each != who]
    return Menu(hint="Someone else", options=others[:MOST_OPTIONS])


def _targets(
    scene: Scene,
    fight: Fight,
    attackers: Sequence[Actor],
    held: Handling,
    picks: Choices,
    aim: Aim,
    *,
    later: bool,
) -> list[Button]:
    first = attackers[0]
    assert first.combat
    up = standing(scene, fight, first.combat.side.other)
    several = len(up) > 1 and (len(attackers) > 1 or held.thrown)
    named = {"All of them": (EVERYONE, up[0])} if several else {}
    if later and len(up) > 1 and not several:
        named = {"Whoever is up": (EVERYONE, up[0])}
    named |= {it.plain_name: (it.id, it) for it in up}
    options = []
    for label, (typed, target) in islice(named.items(), MOST_OPTIONS):
        call = attack(typed, **asdict(picks), fight=fight.id, round=fight.round, later=later)
        about = _prospects(scene, first, held, target, aim, force=picks.force_point)
        options.append(replace(confirm(label, call), about=about))
    return options


def _prospects(
    scene: Scene, attacker: Actor, held: Handling, target: Actor, aim: Aim, *, force: bool
) -> str:
    """Whether a target will react is on its sheet, so only a reaction that is known counts."""
    if force:
        attacker = with_turn(attacker, replace(turn_of(scene, attacker), force=True))
    code, turn = attack_pool(scene, attacker, held, target, aim).code, turn_of(scene, target)
    try:
        needed = attack_difficulty(scene.book, held, distance_of(scene, attacker, aim))[0].target
    except Refusal as refused:
        return str(refused)
    known = turn.reactions.get(held.defence)
    needed = needed if known is None else known + needed * turn.full
    chance = show_rough_chance(scene.book.chance(code, needed))
    covered = (aim.cover or (target.combat and target.combat.cover)) is not Cover.NONE
    before = listed(
        [*["cover"] * covered, *[f"any {held.defence}"] * (known is None and not turn.lost)]
    )
    return f"{code} against {needed}: {chance}" + f", before {before}" * bool(before)


def _options(
    scene: Scene, actor: Actor, held: Handling, picks: Choices, again: Callable[..., Call]
) -> list[Button]:
    options = [
        link(
            counted(count, "action") + " this round",
            again(actions=count),
            f"-{count - 1}D on each" * (count > 1),
        )
        for count in range(1, MOST_ACTIONS_OFFERED + 1)
        if count != picks.actions
    ]
    if not held.melee:
        options += [link(f"{it.capitalize()} range", again(range=it)) for it in Band]
        options += [link(f"Cover: {it}", again(cover=it)) for it in Cover if it is not picks.cover]
    if held.weapon.harm is Harm.HULL and has_stun_setting(scene.book, held):
        options.append(
            link("Set to kill" if picks.stun else "Set to stun", again(stun=not picks.stun))
        )
    if actor.force_points:
        label = "No Force Point" if picks.force_point else "Spend a Force Point"
        options.append(link(label, again(force_point=not picks.force_point, cp=0)))
    most = min(actor.cp, attack_pool(scene, actor, held, actor, Aim()).most_cp(scene.book))
    if most and not picks.force_point:
        label = "No CP" if picks.cp else f"Up to {most} CP, if it would miss"
        options.append(link(label, again(cp=0 if picks.cp else most)))
    return options


def _order_option(scene: Scene, actor: Actor, who: str = "") -> Button:
    name = batch_name(actor) if who and who != actor.id else actor.plain_name
    if will_react(scene, actor, Defence.DODGE):
        call = set_standing_order(StandingOrder.STAND, who or actor.id)
        return link(
            f"{name}: stop dodging", call, "A dodge costs an action, and can be worse than none"
        )
    call = set_standing_order(StandingOrder.REACT, who or actor.id)
    return link(f"{name}: dodge and parry", call, "Whenever attacked, for one more action")


def _gm_tools(fight: Fight) -> list[Button]:
    return [
        link("Move on", next_turn(fight.id, fight.round, fight.side), "Without whoever is awaited"),
        link("End the fight", end_fight(fight.id)),
        *(
            link(f"Fight at {it} range", change_fight(it, fight.id))
            for it in Band
            if it != fight.range
        ),
    ]
