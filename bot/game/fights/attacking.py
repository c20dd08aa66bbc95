"""/attack: one command for a shot, or for a whole batch's."""

import re
from collections.abc import Sequence
from itertools import cycle, islice

from bot.engine.actions import Access, action
from bot.engine.notices import also_pinging
from bot.engine.scene import Scene
from bot.game.common.ammunition import has_ammunition
from bot.game.common.combat import can_act, present_player, turn_of
from bot.game.common.lookup import EVERYONE
from bot.game.common.remedies import Fixable, Remedy
from bot.game.common.rooms import told_there
from bot.game.common.sight import keep_for_gm
from bot.game.fights.attack_cards import shots_card
from bot.game.fights.finding import check_round, find_acting, find_combatants, join_fight
from bot.game.fights.shots import Aim, Shot, attack_pool, fire
from bot.game.fights.turns import end_turn
from bot.game.harm.resisting import offer_of_points
from bot.game.views.names import names_of
from bot.model.calls import Call
from bot.model.cards import POSTED_APART, Card, Tone, confirm, link
from bot.model.fights import Fight
from bot.model.text import small
from bot.rules.actor import Actor
from bot.rules.cells import read_whole
from bot.rules.combatant import MAX_ACTIONS, Cover
from bot.rules.dice import Code, read_modifier
from bot.rules.droid import Droid
from bot.rules.names import candidates, name_key, pick
from bot.rules.refusal import Refusal, check_range
from bot.rules.values import replace
from bot.rules.weapons import FISTS, Handling, read_range, show_range, weapons_of
from bot.rules.wording import counted

MAX_SHOTS = 200


@action(
    "attack", Access.PLAY, minor=True, relies_on=(("round",), ("side",), ("health",), ("hull",))
)
def attack(
    scene: Scene,
    target: str,
    who: str = "",
    weapon: str = "",
    range: str = "",
    cover: Cover | None = None,
    actions: int = 1,
    mod: str = "",
    stun: bool = False,
    force_point: bool = False,
    cp: int = 0,
    rings: str = "",
    fight: str = "",
    round: int | None = None,
) -> Card:
    found = join_fight(scene, fight)
    check_round(found, round)
    aim = Aim(
        distance=read_range(range or found.range),
        cover=cover,
        actions=check_range("The actions", actions, 1, MAX_ACTIONS),
        modifier=read_modifier(mod) if mod else Code(),
        stun=stun,
        force=force_point,
        cp=check_range("The CP", cp, 0, 1000),
        rings=[read_whole(each) for each in re.split(r"[\s,;/]+", rings) if each],
    )
    shots = make_attack(scene, found, who, target, weapon, aim)
    again = attack(
        target, who, weapon, range, cover, 1, mod, stun, fight=found.id, round=found.round
    )
    card = tell_of(scene, found, shots, again)
    if aim.distance != read_range(found.range):
        told = f"Fired at range {show_range(aim.distance)}, and the fight's is {found.range}"
        card = replace(card, lines=(*card.lines, small(told)))
    card = told_there(scene, card)
    unseen = any(shot.attacker.out_of_sight for shot in shots)
    return replace(card, apart=card.apart or POSTED_APART) if unseen else card


def make_attack(
    scene: Scene, fight: Fight, who: str, target: str, weapon: str, aim: Aim
) -> list[Shot]:
    attackers = find_acting(scene, fight, who)
    targets = _find_targets(scene, fight, attackers[0], target)
    if not scene.is_gm:
        aim = _as_a_player(scene, attackers, targets, aim)
    held = find_weapon(scene, attackers[0], weapon)
    if (
        len(attackers) == 1
        and not attack_pool(scene, attackers[0], held, targets[0], aim).code.dice
    ):
        raise Refusal(f"That leaves {attackers[0]} no dice to throw. Take fewer actions.")
    return _fire_all(scene, attackers, targets, target, weapon, aim)


def _fire_all(
    scene: Scene, attackers: list[Actor], targets: list[Actor], typed: str, weapon: str, aim: Aim
) -> list[Shot]:
    held = find_weapon(scene, attackers[0], weapon)
    if held.thrown:
        if len(aim.rings) not in (0, len(targets)):
            raise Refusal(
                f"Give a ring for each of the {counted(len(targets), 'target')}, such as 1 2 2."
            )
        if len(attackers) == 1:
            return fire(scene, attackers[0], held, targets, aim)
    elif aim.rings:
        raise Refusal(f"The {held.part.name} has no blast, so leave out the rings.")
    if len(attackers) == 1 and re.search("[,;&]| and ", typed):  # a shot at each that is named
        attackers *= len(targets)
        aim = replace(aim, actions=max(aim.actions, len(targets)))
    check_range("The shots on one card", len(attackers), 1, MAX_SHOTS)
    return _spread(scene, attackers, targets, weapon, replace(aim, rings=()))


def tell_of(scene: Scene, fight: Fight, shots: Sequence[Shot], again: Call | None = None) -> Card:
    """The players' card. Whatever it leaves out goes to the GMs."""
    card = shots_card(scene, shots)
    if scene.ledger.concealed:
        keep_for_gm(scene, shots_card(scene, shots, whole=True).text)
    hits = [it.struck.waiting for it in shots if it.struck and it.struck.waiting]
    attacker, buttons = scene.get(Actor, shots[0].attacker.id), []
    if attacker and not attacker.out_of_sight:
        turn = turn_of(scene, attacker)
        if again and turn.taken < turn.declared:
            buttons.append(confirm("Again", again, Tone.PLAIN))
        buttons.append(link("Done", end_turn(fight.id, fight.round)))
    felled = (it.struck.after for it in shots if it.struck and it.struck.after.is_out)
    card = offer_of_points(scene, replace(card, buttons=buttons), hits)
    return also_pinging(card, *(present_player(scene, it) for it in felled))


def find_weapon(scene: Scene, actor: Actor, typed: str) -> Handling:
    """By default, the likeliest that is loaded."""
    held = usable_weapons(scene, actor)
    if not typed:
        return held[0]
    every = reversed([*held, *weapons_of(scene.book, actor)])
    named = {it.part.name.lower(): it for it in every}
    fists = ("punch", "kick", "brawling", "unarmed")
    choices = [((name, *fists * (it.part == FISTS)), it) for name, it in named.items()]
    return pick(typed, choices, "weapon", f"{actor} has {candidates(reversed(named), 'and')}.")


def usable_weapons(scene: Scene, actor: Actor) -> list[Handling]:
    held = weapons_of(scene.book, actor)
    return [it for it in held if has_ammunition(it.part) and it.weapon.damage is not None]


def _as_a_player(
    scene: Scene, attackers: Sequence[Actor], targets: Sequence[Actor], aim: Aim
) -> Aim:
    """Only the GM can allow a shot that wasn't declared, or take a target's cover away."""
    for each in attackers:
        turn = turn_of(scene, each)
        if turn.attacked and turn.taken >= turn.declared:
            raise Refusal(
                f"{each} has had every action declared this round. Each one lowers them all, so "
                "give the actions option with the first. The GM can still roll it for you."
            )
    covers = list(Cover)
    given = (it.combat.cover for it in targets if it.combat)
    least = max(given, key=covers.index, default=Cover.NONE)
    return (
        replace(aim, cover=None)
        if aim.cover and covers.index(aim.cover) < covers.index(least)
        else aim
    )


def _find_targets(scene: Scene, fight: Fight, attacker: Actor, typed: str) -> list[Actor]:
    """Of several, those who are up."""
    assert attacker.combat
    side = attacker.combat.side
    found = find_combatants(scene, fight, side.other if name_key(typed) == EVERYONE else typed)
    if found and all(it.out_of_sight for it in found):
        raise Refusal(
            f"{names_of(found)} is in ambush. /npc reveal it first, or /hit it in secret."
        )
    found = [it for it in found if not it.out_of_sight]
    if not found:
        raise Refusal("Nobody is on that side.")
    up = [it for it in found if not it.is_out]
    if name_key(typed) == EVERYONE:  # people draw fire before droids do
        up.sort(key=lambda it: isinstance(it, Droid) and not it.is_character)
    if not up:
        told = f"{names_of(found)} {'is' if len(found) == 1 else 'are'} already down."
        raise Fixable(told + " /hit can finish it." * scene.is_gm, Remedy.SHOW_FIGHT, fight.id)
    for each in up:
        if each.id == attacker.id:
            raise Refusal(f"{attacker} can't be their own target.")
        if each.combat and each.combat.side is side and not scene.is_gm:
            raise Refusal(f"{each} is on your side. If you mean it, ask the GM to roll it.")
    return up


def _spread(
    scene: Scene, attackers: Sequence[Actor], targets: Sequence[Actor], weapon: str, aim: Aim
) -> list[Shot]:
    """Each takes the next target that is still up. With none left, the rest hold their fire."""
    shots, turns = list[Shot](), cycle(targets)
    for each in attackers:
        now = (scene.get(Actor, it.id) for it in islice(turns, len(targets)))
        target = next((it for it in now if it and not it.is_out), None)
        attacker = scene.get(Actor, each.id)
        if target and attacker and can_act(scene, attacker):
            shots += fire(scene, attacker, find_weapon(scene, attacker, weapon), [target], aim)
    return shots
