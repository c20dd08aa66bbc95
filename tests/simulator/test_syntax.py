from hypothesis import given, settings
from hypothesis import strategies as st

from bot.simulator.syntax import quote, split_pairs

awkward = st.lists(st.sampled_from([*"\"\\\n :n'é", "a:", " b:"])).map("".join)


@settings(derandomize=True, database=None, deadline=None)
@given(awkward, awkward)
def test_any_quoted_values_read_back_the_same(first, second):
    lead, pairs = split_pairs(f"a:{quote(first)} b:{quote(second)}", ["a", "b"])
    assert lead == ""
    assert [(pair.name, pair.value) for pair in pairs] == [("a", first), ("b", second)]


def test_a_name_inside_a_word_starts_no_pair():
    _, [pair] = split_pairs("to:photo:1", ["to"])
    assert pair.value == "photo:1"


def test_a_name_with_spaces_may_be_quoted():
    _, [pair] = split_pairs('"stat block":DEX 2D', ["Stat block", "block"])
    assert (pair.name, pair.value) == ("Stat block", "DEX 2D")


def test_a_name_matched_by_ignoring_case_is_given_as_it_is_known():
    _, [pair] = split_pairs("dro\u0131d:Box", ["droid"])
    assert pair.name == "droid"
