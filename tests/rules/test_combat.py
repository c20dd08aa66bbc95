"""The rules of a fight, with every die given and every total worked out by hand.

Unless a test says otherwise, a person has 2D in each attribute, blaster 4D, and a 4D pistol.
"""

from dataclasses import replace

import pytest

from bot.rules.actors import conditions
from bot.rules.actors.combatant import Aim, Combatant, Defence, Moment, Side, Turn
from bot.rules.actors.conditions import Condition, Cover
from bot.rules.actors.person import Npc
from bot.rules.actors.rolling import build_pool
from bot.rules.actors.wounds import Damage, Effect, Health, Treatment, Wound
from bot.rules.combat.attacks import attack_pool, declare_attack, is_attack_skill, resolve_attack
from bot.rules.combat.damage import Blow, fire_from, resolve_blow, resolve_points
from bot.rules.combat.reactions import full_reaction
from bot.rules.combat.rounds import end_round, roll_initiative
from bot.rules.combat.treatment import Spending, plan_aid, recover, resolve_aid
from bot.rules.combat.weapons import handling_of
from bot.rules.dice.throws import Code
from bot.rules.ranges import Band
from bot.rules.refusal import Refusal
from bot.rules.sheet import Armor, Attribute, Harm, Part, Scale, Weapon
from tests.droids import stock
from tests.gear import typed_part

ROUND = 3
NOW = Moment(now=0, round=ROUND)
COMBAT = Combatant(fight="f" * 12, side=Side.CREW)


class Dice:
    """Loaded dice for a `with` block, which fails unless exactly these are thrown."""

    def __init__(self, faces=""):
        self.left = [int(face) for face in faces.split()]

    def __enter__(self):
        return lambda: self.left.pop(0)

    def __exit__(self, error, *_):
        assert error or not self.left, f"{len(self.left)} dice were not thrown"


def person(*held_conditions, turn=None, skills=(), **fields):
    codes = {**dict.fromkeys(Attribute, 6), "blaster": 12, **dict(skills)}
    combat = replace(COMBAT, conditions=held_conditions, turn=turn or Turn())
    return Npc(**{"id": "a" * 12, "name": "Ana", "skills": codes, "combat": combat} | fields)


def foe(*held_conditions, **fields):
    return person(*held_conditions, id="b" * 12, name="Bo", **fields)


def weapon(book, name="blaster pistol", damage=12, **figures):
    return handling_of(book, typed_part(name=name, weapon=Weapon(damage=damage, **figures)))


def shoot(book, faces, *targets, attacker=None, held=None, distance=Band.SHORT, **aim):
    targets = targets or (foe(),)
    attack = declare_attack(
        book, attacker or person(), held or weapon(book), targets[0], Aim(**aim), distance, ROUND
    )
    with Dice(faces) as die:
        return resolve_attack(book, attack, targets, die)


def hit(book, target, faces, dice=3, **blow):
    with Dice(faces) as die:
        return resolve_blow(book, target, replace(Blow.of(Code(dice=dice)), **blow), NOW, die)


def code_of(book, actor, skill="blaster", round_number=ROUND, **options):
    return str(build_pool(actor, actor.pool(book, skill), round_number, **options).code)


# Pools and conditions


@pytest.mark.parametrize(("stunned_in", "code"), [(3, "3D"), (2, "3D"), (1, "4D")])
def test_a_stun_costs_a_die_in_its_own_round_and_the_next(book, stunned_in, code):
    assert code_of(book, person(conditions.stunned(book, stunned_in))) == code


def test_stuns_add_up_but_leave_resistance_alone(book):
    actor = person(conditions.stunned(book, 2), conditions.stunned(book, 3))
    resistance = actor.resistance(book, Harm.HULL, energy=True)
    assert code_of(book, actor) == "2D"
    assert build_pool(actor, resistance, ROUND).code == Code(dice=2)


def test_a_force_point_doubles_the_skill_before_penalties_and_only_once(book):
    actor = person(conditions.stunned(book, ROUND), turn=Turn(round=ROUND, force=True))
    # 4D doubled, less a die for the stun and two for three actions.
    assert code_of(book, actor, actions=3) == code_of(book, actor, actions=3, force=True) == "5D"
    assert code_of(book, actor, round_number=ROUND + 2) == "4D"


def test_too_many_actions_are_refused_unless_the_pool_may_be_empty(book):
    with pytest.raises(Refusal):
        code_of(book, person(), actions=5)
    assert code_of(book, person(), actions=9, may_empty=True) == "0D"


def test_any_condition_can_lower_attacks_for_some_rounds(book):
    actor, held = person(Condition(name="dazzled", until=4, attacks=Code(dice=-3))), weapon(book)
    pools = [attack_pool(book, actor, held, foe(), Aim(), number) for number in (3, 4, 5)]
    assert [pool.code.dice for pool in pools] == [1, 1, 4]
    assert code_of(book, actor, "dodge") == "2D"


def test_a_skill_is_an_attack_only_with_a_weapon_for_it(book):
    armed = person(carried=(weapon(book).part,))
    skills = ("blaster", "blaster: blaster pistol", "brawling", "dodge")
    assert [is_attack_skill(book, armed, skill) for skill in skills] == [True, True, True, False]
    assert not is_attack_skill(book, person(), "blaster")


@pytest.mark.parametrize(
    ("name", "aimed_in", "dice"),
    [("blaster rifle", 2, 5), ("blaster rifle", 1, 4), ("blaster pistol", 2, 4)],
)
def test_aiming_adds_a_die_to_a_rifle_in_the_next_round(book, name, aimed_in, dice):
    aimer = person(conditions.aiming(aimed_in))
    assert attack_pool(book, aimer, weapon(book, name), foe(), Aim(), ROUND).code.dice == dice


# Attacks


@pytest.mark.parametrize(
    ("name", "distance", "needed"),
    [
        ("blaster pistol", Band.SHORT, 6),
        ("blaster pistol", Band.MEDIUM, 11),
        ("blaster pistol", Band.LONG, 16),
        ("blaster carbine", Band.LONG, 21),
        ("blaster carbine", 50, 11),
        ("blaster carbine", 51, 21),
    ],
)
def test_range_sets_the_difficulty_and_a_carbine_adds_5_at_long(book, name, distance, needed):
    rolled = shoot(book, "2 2 2 2", held=weapon(book, name), distance=distance)
    assert rolled.guards[0].total == needed


@pytest.mark.parametrize(("faces", "hits"), [("3 3 3 2", True), ("3 3 2 2", False)])
def test_a_total_that_equals_the_difficulty_hits(book, faces, hits):
    assert (shoot(book, faces, distance=Band.MEDIUM).blows[0] is not None) == hits


def test_a_dodge_is_rolled_first_and_replaces_the_difficulty_but_not_the_range_penalty(book):
    carbine, dodger = weapon(book, "blaster carbine"), foe(skills={"dodge": 9})
    [guard] = shoot(book, "2 2 3  4 4 4 4", dodger, held=carbine, distance=Band.LONG).guards
    turn = guard.reaction.actor.turn_in(ROUND)
    assert (guard.total, turn.reactions, turn.taken) == (7 + 5, {Defence.DODGE: 7}, 1)


@pytest.mark.parametrize(("full", "needed"), [(False, 4), (True, 4 + 6)])
def test_an_earlier_dodge_stands_and_a_full_one_adds_to_the_difficulty(book, full, needed):
    dodged = foe(turn=Turn(round=ROUND, reactions={Defence.DODGE: 4}, full=full))
    assert shoot(book, "2 2 2 2", dodged).guards[0].total == needed


@pytest.mark.parametrize(
    "state",
    [
        {"turn": Turn(round=ROUND, lost=True)},
        {"turn": Turn(round=ROUND, taken=3, declared=3)},
        {"health": Health(unconscious=True)},
    ],
)
def test_one_who_has_lost_the_round_or_has_no_dice_left_does_not_dodge(book, state):
    assert shoot(book, "2 2 2 2", foe(skills={"dodge": 9}, **state)).guards[0].reaction is None


def test_a_reaction_after_two_actions_is_two_dice_down(book):
    busy = person(skills={"dodge": 12}, turn=Turn(round=ROUND, taken=2, declared=2))
    with Dice("3 5") as die:
        assert full_reaction(book, busy, Defence.DODGE, ROUND, die).total == 8


@pytest.mark.parametrize(
    ("cover", "faces", "added"),
    [(Cover.QUARTER, "5", 5), (Cover.HALF, "5 4", 9), (Cover.THREE_QUARTERS, "5 4 3 2", 14)],
)
def test_cover_is_rolled_and_added(book, cover, faces, added):
    rolled = shoot(book, f"2 2 2 2 {faces}", foe(conditions.in_cover(cover)))
    assert rolled.guards[0].total == 6 + added


@pytest.mark.parametrize("typed", [None, Cover.THREE_QUARTERS])
def test_no_cover_counts_in_melee(book, typed):
    blade, hiding = weapon(book, "vibroblade"), foe(conditions.in_cover(Cover.HALF))
    # A vibroblade is Moderate, and melee combat falls back on Dexterity.
    assert shoot(book, "5 5", hiding, held=blade, cover=typed).guards[0].total == 11


@pytest.mark.parametrize(
    ("has", "offered", "faces", "total"),
    [(9, 9, "3", 11), (9, 9, "1 1", 10), (1, 2, "1", 9), (9, 1, "1", 9), (9, 0, "", 8)],
)
def test_points_go_on_a_miss_one_at_a_time_within_every_limit(book, has, offered, faces, total):
    rolled = shoot(
        book, f"2 2 2 2 {faces}", attacker=person(cp=has), distance=Band.MEDIUM, cp=offered
    )
    assert rolled.throw.total == total


@pytest.mark.parametrize(("rings", "dice"), [((), [5, 4, 4]), ((4, 1, 3), [2, 5, 3])])
def test_one_throw_of_a_grenade_gives_each_target_its_rings_damage(book, rings, dice):
    grenade = weapon(book, "frag grenade", damage=15)
    rolled = shoot(book, "4 4", foe(), foe(), foe(), held=grenade, rings=rings)
    assert [blow.pool.code.dice for blow in rolled.blows] == dice


def test_a_larger_attackers_scale_helps_only_a_target_that_dodges(book):
    speeder = person(scale=Scale.SPEEDER)
    assert shoot(book, "2 2 2 2", attacker=speeder).guards[0].total == 6
    dodger = foe(skills={"dodge": 9})
    assert shoot(book, "2 2 2  2 2 2 2  5 4", dodger, attacker=speeder).guards[0].total == 6 + 9


# Damage


@pytest.mark.parametrize(
    ("damage", "outcome"),
    [
        ("2 1 1", Effect.UNHARMED),
        ("3 1 1", Effect.STUNNED),
        ("3 2 2", Effect.STUNNED),
        ("3 3 2", Wound.WOUNDED),
        ("4 4 4", Wound.WOUNDED),
        ("5 4 4", Wound.INCAPACITATED),
        ("5 6 6", Wound.MORTAL),
        ("6 2 6 6", Wound.KILLED),
    ],
)
def test_the_margin_over_a_resistance_of_4_gives_the_wound(book, damage, outcome):
    assert hit(book, foe(), f"{damage}  2 2").outcome is outcome


def test_a_wound_costs_the_round_and_a_stun_does_not(book):
    impacts = (hit(book, foe(), "3 3 2  2 2"), hit(book, foe(), "3 1 1  2 2"))
    assert [impact.after.turn_in(ROUND).lost for impact in impacts] == [True, False]


def test_a_stun_that_has_run_out_still_counts_toward_a_knockout(book):
    impact = hit(book, foe(conditions.stunned(book, 1)), "3 1 1  2 2")
    assert (impact.outcome, impact.after.is_out) == (Effect.KNOCKED_OUT, True)


def test_stun_damage_knocks_out_and_leaves_no_wound(book):
    assert hit(book, foe(), "5 5 5  2 2", harm=Harm.STUN).after.health == Health(unconscious=True)


def test_no_dice_are_thrown_against_a_target_that_is_immune(book):
    assert hit(book, foe(), "", harm=Harm.ION).outcome is Effect.IMMUNE
    assert hit(book, stock("R2"), "", harm=Harm.STUN).outcome is Effect.IMMUNE


def test_armor_and_the_larger_scale_add_dice(book):
    vest = Part(name="vest", armor=Armor(physical=6, energy=3))
    assert hit(book, foe(carried=(vest,)), "5 5 5  2 2 2").rolled.margin == 9
    assert hit(book, foe(carried=(vest,)), "5 5 5  2 2 2 2", energy=False).rolled.margin == 7
    assert hit(book, foe(scale=Scale.SPEEDER), "5 5 5  2 2 2 2").rolled.margin == 7
    assert hit(book, foe(), "5 5 5 5 5  2 2", scale=Scale.SPEEDER).rolled.margin == 21


def test_a_droid_loses_3_hull_for_each_point_of_margin_or_plain_points_as_they_are(book):
    rolled = hit(book, stock("R2"), "3 3 3  4")
    plain = resolve_points(book, stock("R2"), 5, Harm.HULL, NOW)
    assert (rolled.after.hull, rolled.outcome) == (48 - 15, Damage.LIGHT)
    assert (plain.after.hull, plain.outcome) == (48 - 5, Damage.SCUFFED)


def test_a_fight_stops_a_droids_clock_until_it_leaves(book):
    left = stock("R2").joining(COMBAT, now=100).out_of_fight(now=700)
    assert (left.combat, left.clock.read(1000)) == (None, 400)


# The end of a round


def test_a_second_flame_prolongs_a_fire_without_delaying_it(book):
    projector = weapon(book, "flame projector").part
    first = fire_from(book, projector, foe(), 1)
    second = fire_from(book, projector, foe(first), 3)
    assert [(fire.since, fire.until) for fire in (first, second)] == [(1, 6), (1, 8)]
    assert fire_from(book, weapon(book).part, foe(), 1) is None


@pytest.mark.parametrize(
    ("condition", "harms"),
    [
        (conditions.on_fire(9, since=3, until=8), False),
        (conditions.on_fire(9, since=2, until=3), True),
        (conditions.on_fire(9, since=1, until=2), False),
        (conditions.corroding(9), True),
    ],
)
def test_a_fire_burns_from_the_next_round_to_its_last_and_a_leak_at_once(book, condition, harms):
    with Dice("3 3 3  2 2" if harms else "") as die:
        ended = end_round(book, [foe(condition)], NOW, die)
    assert [actor.health.wound for actor in ended.changed] == ([Wound.WOUNDED] if harms else [])


@pytest.mark.parametrize(("faces", "wound"), [("1 3", Wound.MORTAL), ("1 2", Wound.KILLED)])
def test_the_dying_die_on_a_roll_below_their_rounds_with_no_wild_die(book, faces, wound):
    dying = foe(health=Health(wound=Wound.MORTAL, dying_rounds=3))
    stable = person(health=Health(wound=Wound.MORTAL, stable=True))
    with Dice(faces) as die:
        [after] = end_round(book, [stable, dying], NOW, die).changed
    assert after.health.wound is wound


@pytest.mark.parametrize(
    ("perception", "faces", "first"),
    [(6, "3 3  3 4", Side.FOES), (6, "3 3  3 3", Side.CREW), (9, "3 3  2 2 2", Side.FOES)],
)
def test_initiative_goes_to_the_total_then_the_code_then_the_crew(book, perception, faces, first):
    sides = {Side.CREW: [person()], Side.FOES: [foe(), foe(skills={"perception": perception})]}
    with Dice(faces) as die:
        assert roll_initiative(book, sides, ROUND, die).first is first


# Treatment


def treat(book, patient, faces, how=Treatment.MEDPAC, healer=None, spending=None):
    aid = plan_aid(book, healer or person(), patient, how, ROUND, spending)
    with Dice(faces) as die:
        return resolve_aid(book, aid, patient, 0, die)


@pytest.mark.parametrize(
    ("medpacs", "faces", "wound"),
    [(0, "3 3", Wound.NONE), (0, "3 2", Wound.WOUNDED), (1, "5 5", Wound.WOUNDED)],
)
def test_a_medpac_is_easy_on_a_wound_and_a_level_harder_each_time(book, medpacs, faces, wound):
    patient = foe(health=Health(wound=Wound.WOUNDED, medpacs=medpacs))
    assert treat(book, patient, faces).patient.health == Health(wound=wound, medpacs=medpacs + 1)


def test_a_medpac_clears_stuns_and_no_other_condition(book):
    cover = conditions.in_cover(Cover.HALF)
    patient = foe(conditions.stunned(book, 1), cover)
    assert treat(book, patient, "3 3").patient.combat.conditions == (cover,)


def test_bare_first_aid_only_steadies_the_dying_and_can_take_points(book):
    dying = foe(health=Health(wound=Wound.MORTAL))
    rolled = treat(book, dying, "4 4  3", Treatment.FIRST_AID, person(cp=5), Spending.CP)
    assert rolled.patient.health == Health(wound=Wound.MORTAL, stable=True)
    with pytest.raises(Refusal):
        treat(book, foe(health=Health(wound=Wound.WOUNDED)), "", Treatment.FIRST_AID)


def test_treating_oneself_after_an_action_costs_a_die_for_each_and_for_the_wound(book):
    turn = Turn(round=ROUND, taken=1, declared=1)
    hurt = person(skills={"first aid": 15}, health=Health(wound=Wound.WOUNDED), turn=turn)
    assert plan_aid(book, hurt, hurt, Treatment.MEDPAC, ROUND).pool.code == Code(dice=2)


@pytest.mark.parametrize(
    ("faces", "wound"), [("4 3", Wound.NONE), ("3 2", Wound.WOUNDED), ("2 2", Wound.TWICE)]
)
def test_rest_heals_a_wound_at_7_and_worsens_it_under_5(book, faces, wound):
    patient = foe(health=Health(wound=Wound.WOUNDED, medpacs=2))
    with Dice(faces) as die:
        assert recover(book, patient, Treatment.REST, die).health == Health(wound=wound)
