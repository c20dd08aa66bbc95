"""The grammar of a roll. Each case's expected reading is written out from the player's guide."""

import re
from random import Random

import pytest

from bot.rules.dice.throws import Code
from bot.rules.refusal import Refusal
from bot.rules.rolls.roll_text import is_code_roll, read_code_roll, read_skill_roll, with_options

NAMES = (
    *("astrogation", "dodge", "blaster", "blaster repair", "blaster: dl-44", "con"),
    *("space transports", "space transports repair", "scholar: to be", "arc welder damage"),
)


def read(typed):
    return read_code_roll(typed) if is_code_roll(typed) else read_skill_roll(typed, NAMES)


@pytest.mark.parametrize(
    ("typed", "subject", "modifier", "vs", "times", "note"),
    [
        ("astrogation+1D vs moderate to jump", "astrogation", "+1D", "moderate", 1, "to jump"),
        ("astrogation to plot the jump", "astrogation", "", "", 1, "to plot the jump"),
        ("astro -1d +2 vs. 15 x3, to jump", "astro", "-1D+2", "15", 3, "to jump"),
        ("dodge-2", "dodge", "-2", "", 1, ""),
        ("dodge – 1D", "dodge", "-1D", "", 1, ""),
        ("dodge plus 1D minus 2", "dodge", "+1D-2", "", 1, ""),
        ("dodge incoming fire", "dodge", "", "", 1, "incoming fire"),
        ("dodge vs very difficult +1D", "dodge", "+1D", "very difficult", 1, ""),
        ("dodge vs heroic+10", "dodge", "", "heroic+10", 1, ""),
        ("dodge vs Moderate 13", "dodge", "", "Moderate 13", 1, ""),
        ("dodge vs easy 3 times", "dodge", "", "easy", 3, ""),
        ("dodge vs 4D+2 -1D", "dodge", "-1D", "4D+2", 1, ""),
        ("dodge moderate", "dodge", "", "moderate", 1, ""),
        ("dodge against the wall", "dodge", "", "", 1, "against the wall"),
        ('dodge "vs 3 troopers at -20" +1', "dodge", "+1", "", 1, "vs 3 troopers at -20"),
        ("blaster: DL-44 +1D to hit", "blaster: DL-44", "+1D", "", 1, "to hit"),
        ("blaster: pistol vs 15", "blaster: pistol", "", "15", 1, ""),
        ("blaster repiar", "blaster repiar", "", "", 1, ""),
        ("blaster damage x2", "blaster damage", "", "", 2, ""),
        ("space transports rep", "space transports rep", "", "", 1, ""),
        ("scholar: to be vs 9", "scholar: to be", "", "9", 1, ""),
        ("(A) medicine +1D", "(A) medicine", "+1D", "", 1, ""),
        ("4D+2 vs 15", "4D+2", "", "15", 1, ""),
        ("4D blaster -1D wounded", "4D", "-1D", "", 1, "blaster wounded"),
        ("4D to duck, 3x", "4D", "", "", 3, "to duck"),
        ("4D against very difficult", "4D", "", "very difficult", 1, ""),
        ("4D dc15", "4D", "", "15", 1, ""),
        ("4D to beat 15", "4D", "", "15", 1, ""),
        ("4D dodge (Difficult)", "4D", "", "Difficult", 1, "dodge"),
        ("dodge vs v. difficult", "dodge", "", "v. difficult", 1, ""),
        ("dodge v 15", "dodge", "", "15", 1, ""),
        ("dodge vs Moderate (13) to duck", "dodge", "", "Moderate (13)", 1, "to duck"),
        ("dodge vs moderate+5", "dodge", "", "moderate+5", 1, ""),
        ("dodge vs moderate +5", "dodge", "+5", "moderate", 1, ""),
        ("dodge +1 die", "dodge", "+1D", "", 1, ""),
        ("astro + 2 dice vs 15", "astro", "+2D", "15", 1, ""),
        ("dodge plus one die minus two pips", "dodge", "+1D-2", "", 1, ""),
        ("dodge vs heroic +2 pips", "dodge", "+2", "heroic", 1, ""),
        ("4D+1 die to duck", "4D", "+1D", "", 1, "to duck"),
        ("dodge to duck, plus a die", "dodge", "+1D", "", 1, "to duck"),
        ("astrogation, need 15", "astrogation", "", "15", 1, ""),
        ("astro needs a 15 to jump", "astro", "", "15", 1, "to jump"),
        ("4D to jump, I need 15 or better", "4D", "", "15", 1, "to jump"),
        ("4D for the jump, very difficult", "4D", "", "very difficult", 1, "for the jump"),
        ("dodge - 2nd floor", "dodge", "", "", 1, "2nd floor"),
        ("dodge vs 15 incoming fire", "dodge", "", "15", 1, "incoming fire"),
        ("dodge vs 6 to duck blasters", "dodge", "", "6", 1, "to duck blasters"),
        ("dodge vs 3, stormtroopers", "dodge", "", "3", 1, "stormtroopers"),
        ("damage 5D+1 to the door", "5D+1", "", "", 1, "damage to the door"),
        ("4D vs the 2nd trooper", "4D", "", "", 1, "vs the 2nd trooper"),
    ],
)
def test_a_roll_is_read_whole(typed, subject, modifier, vs, times, note):
    text = read(typed)
    assert (text.skill or str(text.code), text.modifier.signed) == (subject, modifier)
    assert (text.vs, text.times, text.note) == (vs, times, note)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4D blaster+2", "“+2”"),
        ("4D and 2D", "“2D”"),
        ("4D secret", "“secret”"),
        ("4D twice", "“twice”"),
        ("dodge 15", "“15”"),
        ("dodge 5D", "“5D”"),
        ("dodge +d6", "“+d6”"),
        ("dodge at -20 degrees", "“-20”"),
        ("dodge vs modrate", "“modrate” isn't a difficulty"),
        ("dodge vs hard", "“hard” isn't a difficulty"),
        ("dodge vs", "isn't a difficulty"),
        ("dodge vs 15+2", "vs 15"),
        ("dodge vs moderate-5", "“vs moderate-5”"),
        ("dodge +2 CP", "its +1 CP button"),
        ("4D+2 cp", "its +1 CP button"),
        ("dodge plus one character point", "its +1 CP button"),
        ("dodge +2 FPs", "“+2 FPs”"),
        ("dodge +1 wild die", "“+1 wild die”"),
        ("dodge with two extra dice", "“two extra dice”"),
        ("dodge plus one", "“plus one”"),
        ("dodge hard", "“hard” isn't a difficulty"),
        ("dodge to duck, very hard", "“very hard” isn't a difficulty"),
        ("astrogation to jump difficult", "“difficult”"),
        ("dodge (13)", "“(13)”"),
        ("dodge vs 3 stormtroopers", "“vs 3 stormtroopers”"),
        ("dodge against 12 TIE fighters", "“against 12 TIE fighters”"),
        ("4D vs 1 guard", "“vs 1 guard”"),
        ("dodge v easy", "vs easy or vs very easy"),
        ("dodge vs easy vs 15", "two difficulties"),
        ("dodge x2 x3", "two numbers of rolls"),
        ("dodge x0", "from 1 to 10"),
        ("dodge x11", "from 1 to 10"),
        ("dodge +999D", "too big"),
        ("vs easy", "starts with a skill"),
        ("dodge " + "la " * 100, "length of a roll"),
    ],
)
def test_what_cannot_be_placed_is_refused(typed, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        read(typed)


@pytest.mark.parametrize(
    "note",
    [
        *("to make it look easy", "to hit him hard", "hard to port", "we need 3 power cells"),
        *("do or die", "needs an easy route", "this is difficult", "for one more try"),
    ],
)
def test_prose_that_only_sounds_like_rules_is_a_note(note):
    assert read(f"dodge {note}").note == read(f'dodge "{note}"').note == note


def test_a_note_in_quotes_is_not_respelt():
    assert read('dodge "+1 die, +2 CP, need 15"').note == "+1 die, +2 CP, need 15"


def test_options_add_to_the_words_and_may_not_contradict_them():
    text = with_options(read("dodge +1D vs easy to duck"), vs="Easy", mod="-2", note="fast")
    assert (text.modifier, text.vs, text.note) == (Code(dice=1, flat=-2), "easy", "to duck fast")
    with pytest.raises(Refusal, match="two difficulties"):
        with_options(text, vs="15")


MODIFIERS = {"+1D": (1, 0), "-2d": (-2, 0), "+2": (0, 2), "−1": (0, -1), "+1d+1": (1, 1)}
DIFFICULTIES = ("easy", "Very Difficult", "15", "heroic")
NOTES = ("", "to duck", "for R2-D2", "at bay 94", "the easy way", "past IG-88")


def test_fuzzed_rolls_read_back_as_what_they_were_made_from():
    random = Random(12)
    for _ in range(3000):
        subject, note = random.choice(("dodge", "space transports", "astro")), random.choice(NOTES)
        modifiers = random.sample(list(MODIFIERS), random.randrange(3))
        vs, times = random.choice(("", *DIFFICULTIES)), random.choice((1, 2, 10))
        clauses = [*modifiers, vs and f"{random.choice(('vs', 'VS.', 'against'))} {vs}"]
        clauses = [each for each in (*clauses, f"x{times}" * (times > 1)) if each]
        random.shuffle(clauses)
        if vs == "heroic":  # heroic +2 is one difficulty, so it comes last
            clauses.sort(key=lambda clause: "heroic" in clause)
        gap = random.choice((" ", "  ", ", "))
        typed = gap.join(filter(None, (subject, *clauses, note and f"# {note}")))
        text = read(typed)
        dice, flat = (sum(MODIFIERS[each][at] for each in modifiers) for at in (0, 1))
        assert (text.skill, text.modifier) == (subject, Code(dice=dice, flat=flat)), typed
        assert (text.vs, text.times, text.note) == (vs, times, note), typed


PIECES = (
    *("dodge", "4D", "2d6", "+", "-", "−", "1", "15", "D", "x", "3", "vs", "v", "easy", "very"),
    *("heroic", "to", "beat", "dc", "(", ")", ",", ":", "#", ".", "R2-D2", "é", "٤", "times", ">="),
    *(" ",) * 14,
)
DICE_OR_DIFFICULTY = re.compile(
    r"(?<![\w-])([0-9]+d6?|[+−-][0-9]+|x[0-9]+|vs\.? ?([0-9]+|easy|heroic))(?![\w-])", re.I
)


@pytest.mark.slow
def test_fuzzed_text_is_refused_or_leaves_no_dice_or_difficulty_in_its_words():
    random, accepted = Random(34), 0
    for _ in range(20_000):
        typed = random.choice(("dodge", "4D", "astro", "")) + "".join(
            random.choices(PIECES, k=random.randrange(1, 9))
        )
        try:
            text = read(typed)
        except Refusal:
            continue
        accepted += 1
        assert not DICE_OR_DIFFICULTY.search(f"{text.skill} {text.note}"), typed
    assert accepted > 3000


def test_a_word_that_only_folds_to_a_number_is_not_read_as_one_die():
    with pytest.raises(Refusal):
        read_code_roll("4D plus f\u0131ve dice")
