"""First aid stops one mortal wound from killing, and does nothing for the next."""

from dataclasses import replace

from bot.rules.actors.wounds import Health, Severity, Treatment, Wound, wounded
from bot.rules.combat.treatment import treated

DYING = Health(wound=Wound.MORTAL, dying_rounds=5)


def test_someone_who_was_stable_is_dying_again_after_a_new_mortal_wound():
    stable = treated(DYING, Treatment.FIRST_AID)
    assert not stable.is_dying
    healed = treated(stable, Treatment.MEDPAC)
    assert healed.wound is Wound.INCAPACITATED
    assert wounded(healed, Severity.WOUNDED).is_dying


def test_a_new_mortal_wound_counts_its_rounds_from_nothing():
    again = wounded(treated(DYING, Treatment.MEDPAC), Severity.WOUNDED)
    assert (again.wound, again.dying_rounds) == (Wound.MORTAL, 0)


def test_a_hit_that_leaves_the_wound_as_it_is_changes_neither_the_count_nor_the_first_aid():
    for health in (DYING, replace(DYING, stable=True)):
        assert wounded(health, Severity.WOUNDED) == health
