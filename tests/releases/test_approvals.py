"""Format 4's confirmations and approvals, as format 5 ties them to their terms."""

import pytest

from db.upgrades import CALL, upgraded


@pytest.mark.parametrize(
    ("argument", "term"),
    [
        ("quoted", "price"),
        ("terms", "odds"),
        *((name, "shown") for name in ("confirmed", "previewed", "replacing", "accepting")),
    ],
)
def test_what_was_confirmed_becomes_a_term(argument, term):
    call = {"action": "heal", "arguments": {"how": "rest", argument: 5}}
    assert upgraded(CALL, call, 4) == {
        "action": "heal",
        "arguments": {"how": "rest"},
        "terms": {term: 5},
    }


def test_a_grant_gets_its_topic_and_keeps_those_that_came_before():
    request = {
        "text": "Ana asks to pay for a comlink in Box",
        "call": {"action": "buy_gear", "arguments": {}},
        "addressee": "a" * 12,
        "granted": ["0" * 16, "1" * 16],
    }
    granted = upgraded("requests", request, 4)["granted"]
    assert granted == ["restricted/", "fight/", f"keeper/{'a' * 12}#"]


@pytest.mark.parametrize(
    ("trusted", "skill", "approved"),
    [(True, "dexterity", True), (False, "dexterity", False), (True, "search", False)],
)
def test_a_trusted_members_whole_sheet_counts_as_approved(trusted, skill, approved):
    character = {"id": "a" * 12, "trusted": trusted, "skills": {skill: 9}}
    assert upgraded("characters", character, 4).get("approved", False) is approved
