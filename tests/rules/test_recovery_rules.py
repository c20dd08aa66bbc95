"""What a treatment or a new round clears, and what it leaves."""

from dataclasses import replace

import pytest

from bot.rules.actors import conditions
from bot.rules.actors.combatant import Combatant, Defence, Side, StandingOrder, Turn
from bot.rules.actors.person import Npc
from bot.rules.actors.wounds import Health, Treatment, Wound
from bot.rules.combat.reactions import reaction_to_attack
from bot.rules.combat.treatment import plan_aid, recover, resolve_aid, treated
from bot.rules.combat.weapons import FISTS, Handling
from bot.rules.sheet import Attribute, Part, Weapon
from tests.droids import faces

COMBAT = Combatant(fight="f" * 12, side=Side.CREW)
ANA = Npc(id="a" * 12, name="Ana", skills=dict.fromkeys(Attribute, 6))
GUN = Part(name="gun", weapon=Weapon(damage=12, skill="blaster"))
WEAPONS = {Defence.DODGE: Handling(GUN, GUN.weapon), Defence.PARRY: Handling(FISTS, FISTS.weapon)}
BO = replace(ANA, id="b" * 12, name="Bo", standing_order=StandingOrder.REACT)


@pytest.mark.parametrize(
    ("how", "before", "after"),
    [
        (Treatment.NEW_DAY, Wound.TWICE, Wound.TWICE),
        (Treatment.REST, Wound.NONE, Wound.NONE),
        (Treatment.BACTA, Wound.TWICE, Wound.NONE),
    ],
)
def test_a_day_wakes_a_patient_and_forgets_their_medpacs_with_no_roll(book, how, before, after):
    patient = replace(BO, health=Health(wound=before, unconscious=True, medpacs=2))
    assert recover(book, patient, how, faces()).health == Health(wound=after)


@pytest.mark.parametrize(
    ("before", "total", "after"),
    [
        (Wound.TWICE, 7, Wound.WOUNDED),
        (Wound.INCAPACITATED, 9, Wound.TWICE),
        (Wound.INCAPACITATED, 8, Wound.INCAPACITATED),
        (Wound.INCAPACITATED, 7, Wound.INCAPACITATED),
        (Wound.INCAPACITATED, 6, Wound.MORTAL),
        (Wound.MORTAL, 9, Wound.INCAPACITATED),
        (Wound.MORTAL, 6, Wound.KILLED),
    ],
)
def test_rest_from_a_grave_wound_heals_at_9_and_worsens_under_7(book, before, total, after):
    patient = replace(BO, health=Health(wound=before))
    assert recover(book, patient, Treatment.REST, faces(4, total - 4)).health.wound is after


@pytest.mark.parametrize(
    ("how", "health", "target"),
    [
        (Treatment.MEDPAC, Health(unconscious=True), 3),
        (Treatment.MEDPAC, Health(wound=Wound.INCAPACITATED), 11),
        (Treatment.MEDPAC, Health(wound=Wound.MORTAL, stable=True), 16),
        (Treatment.MEDPAC, Health(wound=Wound.TWICE, medpacs=2), 16),
        (Treatment.FIRST_AID, Health(unconscious=True, medpacs=2), 6),
        (Treatment.FIRST_AID, Health(wound=Wound.MORTAL, unconscious=True, medpacs=2), 11),
    ],
)
def test_earlier_medpacs_make_only_another_medpac_harder(book, how, health, target):
    assert plan_aid(book, ANA, replace(BO, health=health), how, 0).difficulty.target == target


@pytest.mark.parametrize(
    ("how", "wound"), [(Treatment.MEDPAC, Wound.WOUNDED), (Treatment.FIRST_AID, Wound.TWICE)]
)
def test_either_treatment_wakes_the_wounded_and_only_a_medpac_heals_them(how, wound):
    assert treated(Health(wound=Wound.TWICE, unconscious=True), how) == Health(wound=wound)


@pytest.mark.parametrize(
    ("how", "wound", "medpacs"),
    [(Treatment.MEDPAC, Wound.INCAPACITATED, 1), (Treatment.FIRST_AID, Wound.NONE, 0)],
    ids=["a failed medpac", "bare first aid that works"],
)
def test_stuns_stay_unless_a_medpac_works(book, how, wound, medpacs):
    combat = replace(COMBAT, conditions=(conditions.stunned(book, 1),))
    patient = replace(BO, combat=combat, health=Health(wound=wound, unconscious=True))
    after = resolve_aid(book, plan_aid(book, ANA, patient, how, 1), patient, 0, faces(4, 4)).patient
    assert (after.combat, after.health.medpacs) == (combat, medpacs)


@pytest.mark.parametrize(
    "last_round",
    [
        {"reactions": {Defence.DODGE: 20}, "taken": 1, "declared": 1},
        {"lost": True},
        {"full": True, "force": True},
    ],
    ids=["dodged", "lost", "full"],
)
def test_a_new_round_brings_a_new_dodge_with_its_usual_dice(book, last_round):
    target = replace(BO, combat=replace(COMBAT, turn=Turn(round=1, **last_round)))
    reaction = reaction_to_attack(book, target, WEAPONS[Defence.DODGE], 2, faces(4, 3))
    assert (reaction.total, reaction.full) == (7, False)


def test_a_parry_is_rolled_apart_from_the_rounds_dodge_and_leaves_it_standing(book):
    turn = Turn(round=1, taken=1, declared=1, reactions={Defence.DODGE: 20})
    target = replace(BO, combat=replace(COMBAT, turn=turn))
    parried = reaction_to_attack(book, target, WEAPONS[Defence.PARRY], 1, faces(4)).actor
    assert parried.turn_in(1).reactions == {Defence.DODGE: 20, Defence.PARRY: 4}


@pytest.mark.parametrize(
    ("defence", "unconscious"), [(Defence.PARRY, False), (Defence.DODGE, True)]
)
def test_a_full_dodge_meets_no_blade_and_ends_with_a_knockout(book, defence, unconscious):
    turn = Turn(round=1, taken=1, declared=1, full=True, reactions={Defence.DODGE: 20})
    target = replace(BO, combat=replace(COMBAT, turn=turn), health=Health(unconscious=unconscious))
    assert reaction_to_attack(book, target, WEAPONS[defence], 1, faces()) is None
