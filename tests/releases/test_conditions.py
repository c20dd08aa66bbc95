"""Format 4's combatants, pools and buttons, as format 5 reads them."""

from copy import deepcopy

import pytest
from pydantic import TypeAdapter

from bot.game.rolls.outcomes import Roll
from bot.rules.actors import conditions
from bot.rules.actors.combatant import Combatant
from bot.rules.actors.conditions import Cover
from db.upgrades import CALL, ENTRY, upgraded

OLD_COMBAT = {
    "fight": "f" * 12,
    "side": "crew",
    "stuns": [1, 3],
    "burning": {"damage": 9, "since": 2, "until": 7},
    "leak": 9,
    "aimed_in": 3,
    "cover": "a half",
}


def test_every_copy_of_a_combatant_gets_its_conditions(book):
    state = {"combat": OLD_COMBAT, "last_seen": {"combat": deepcopy(OLD_COMBAT)}}
    state = deepcopy(state | {"seizure": {"last_seen": {"combat": deepcopy(OLD_COMBAT)}}})
    state = upgraded("droids", state, 4)
    for copy in (state, state["last_seen"], state["seizure"]["last_seen"]):
        assert TypeAdapter(Combatant).validate_python(copy["combat"]).conditions == (
            conditions.stunned(book, 1),
            conditions.stunned(book, 3),
            conditions.on_fire(9, since=2, until=7),
            conditions.corroding(9),
            conditions.aiming(3),
            conditions.in_cover(Cover.HALF),
        )


@pytest.mark.parametrize(("old", "name"), [("put_out_fire", "on fire"), ("wash_off", "corroding")])
def test_both_old_actions_become_the_one_that_ends_a_condition(old, name):
    ids = {"fight": "f" * 12, "target": "a" * 12}
    call = upgraded(CALL, {"action": old, "arguments": ids | {"who": "Box"}}, 4)
    assert call == {"action": "end_condition", "arguments": ids | {"name": name}}
    assert upgraded(ENTRY, {"action": old}, 4)["action"] == "end_condition"


def test_a_stored_roll_keeps_its_small_print_and_its_offer_of_help():
    code, offer = {"dice": 1, "flat": 2}, "help from Box"
    pool = {
        "name": "sensors",
        "code": code,
        "sources": ["-1D wounded", "+2 modifier"],
        "conditionals": [{"pips": 3, "when": offer, "source": offer}],
    }
    made = {"roller": "Ana", "pool": pool, "throw": {"code": code, "wild": [3], "others": []}}
    call = upgraded(CALL, {"action": "add_bonus", "arguments": {"made": made, "index": 0}}, 4)
    roll = TypeAdapter(Roll).validate_python(call["arguments"]["made"])
    assert roll.pool.sources == ["-1D wounded", "+2 modifier"]
    assert roll.sources == ["-1D wounded"]
    assert roll.pool.conditionals[0].helper == "Box"
