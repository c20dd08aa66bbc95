import pytest

from bot.rules.gear.counts import one_used
from tests.gear import typed_part


@pytest.mark.parametrize(
    ("name", "note", "left"),
    [
        ("medpac", "", []),
        ("2 medpacs", "", ["medpac"]),
        ("Three medpacs", "", ["2 medpacs"]),
        ("medpac x2", "", ["medpac"]),
        ("medpacs", "4", ["3 medpacs"]),
        ("2-1B medpac", "", []),
    ],
)
def test_using_one_leaves_the_rest(name, note, left):
    part = typed_part(name=name, note=note)
    assert one_used([part], part) == tuple(typed_part(name=each) for each in left)
