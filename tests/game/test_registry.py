import ast
from pathlib import Path

import pytest

import bot.game
import cogs
from bot.game.registry import build_registry


def calls_in(package):
    for path in Path(package.__file__).parent.rglob("*.py"):
        yield from (it for it in ast.walk(ast.parse(path.read_text())) if isinstance(it, ast.Call))


@pytest.mark.slow
def test_every_declaration_in_the_game_is_registered():
    declared = [ast.unparse(call.func) for call in calls_in(bot.game)]
    registry = build_registry()
    assert (declared.count("action"), declared.count("timer")) == (
        len(registry.actions),
        len(list(registry.timers)),
    )


@pytest.mark.slow
def test_no_feature_makes_a_call_from_a_string():
    assert "Call" not in {ast.unparse(call.func) for call in calls_in(bot.game)}


def test_the_cogs_pass_every_argument_by_keyword():
    actions = {each.function.__name__ for each in build_registry().actions.values()}
    made = [it for it in calls_in(cogs) if ast.unparse(it.func).rpartition(".")[2] in actions]
    assert len(made) > 70
    assert [ast.unparse(call) for call in made if call.args] == []
