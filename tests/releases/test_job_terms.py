"""The terms of a job's stored button, as format 4 left them."""

from db.upgrades import CALL, upgraded


def test_a_wipe_keeps_its_price_and_odds_and_drops_its_wording():
    arguments = {"droid": "Box", "quoted": 100, "losing": "its memories", "terms": "5D+1 15++"}
    assert upgraded(CALL, {"action": "wipe", "arguments": arguments}, 4) == {
        "action": "wipe",
        "arguments": {"droid": "Box"},
        "terms": {"price": 100, "odds": ["5D+1", [15], 2]},
    }


def test_an_install_is_held_to_its_price_alone():
    call = {"action": "install", "arguments": {"item": "comlink", "quoted": 0, "terms": "0a1b2c3d"}}
    assert upgraded(CALL, call, 4)["terms"] == {"price": 0}


def test_a_waiting_job_that_stored_no_price_is_confirmed_as_free():
    request = {"text": "", "call": {"action": "inspect", "arguments": {"droid": "Box"}}}
    assert upgraded("requests", request, 4)["call"]["terms"] == {"price": 0}
