import pytest

from bot.engine.actions import Access, action
from bot.engine.registry import Registry
from tests.engine import toy_game


def test_it_holds_only_what_it_is_handed():
    assert set(toy_game.registry().actions) == {"found", "earn", "launch", "look"}


def test_two_declarations_cannot_share_a_stored_name():
    twins = [action("twin", Access.PLAY)(lambda ctx: None) for _ in range(2)]
    with pytest.raises(ValueError, match="twin"):
        Registry(twins, toy_game.registry().hooks)


def test_entries_are_found_by_their_traits_and_a_forgotten_type_has_none():
    registry = toy_game.registry()
    assert registry.entry_names(lambda it: it.cannot_undo) == [
        "timer_failed",
        "join",
        "clock_jump",
        "hidden_part",
    ]
    assert not registry.entry_type("from long ago").cannot_undo


def test_a_call_has_its_stored_name_and_leaves_out_defaults():
    assert toy_game.earn(7, gate="", ask=True).encode() == 'earn{"amount":7,"ask":true}'
