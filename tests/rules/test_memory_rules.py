"""What a wipe takes, and how a restored memory or an imported sheet joins what is there now."""

from dataclasses import replace

import pytest

from bot.rules.actors.droid import BenchWork, Message, Secrets
from bot.rules.droids import growth
from bot.rules.gear.item import Item, WareKind
from bot.rules.refusal import Refusal
from bot.rules.sheet import Attribute, Skill
from tests.droids import stock

DEXTERITY, MECHANICAL, TECHNICAL = Attribute.DEXTERITY, Attribute.MECHANICAL, Attribute.TECHNICAL
ANA, BO = "a" * 12, "b" * 12


def sensors(hardwired=0, skillware=0, learned=0):
    sources = {"hardwired": hardwired, "skillware": skillware, "learned": learned}
    return Skill(name="sensors", attribute=MECHANICAL, **sources)


def with_sheet(droid, **changes):
    return replace(droid, sheet=replace(droid.sheet, **changes))


def r2(*skills, **changes):
    """Return an R2, which has 2D in Mechanical and Technical, with only these skills."""
    return with_sheet(stock("R2"), skills=skills, **changes)


@pytest.mark.parametrize(
    ("before", "since", "restored"),
    [
        (sensors(0, 3, 2), sensors(0, 3, 0), sensors(0, 3, 2)),
        (sensors(0, 9, 0), sensors(0, 3, 1), sensors(0, 8, 1)),
        (sensors(0, 6, 2), sensors(3, 0, 0), sensors(3, 3, 2)),
        (sensors(0, 3, 4), sensors(6, 0, 0), sensors(6, 0, 1)),
        (sensors(0, 6, 0), sensors(6, 0, 0), sensors(6, 0, 0)),
    ],
    ids=["learned before", "learned since", "partly hardwired", "mostly hardwired", "hardwired"],
)
def test_a_restored_skill_has_its_old_code_and_keeps_what_is_hardwired(
    book, before, since, restored
):
    droid = with_sheet(growth.wiped(r2(before)), skills=(since,))
    assert growth.with_memory_restored(book, droid).sheet.skills == (restored,)


@pytest.mark.parametrize(("since", "restored"), [(1, 2), (3, 3)])
def test_restored_traitware_is_the_higher_and_not_the_sum(book, since, restored):
    blank = growth.wiped(r2(traitware={TECHNICAL: 2}))
    droid = with_sheet(blank, traitware={TECHNICAL: since, DEXTERITY: 1})
    traitware = growth.with_memory_restored(book, droid).sheet.traitware
    assert traitware == {TECHNICAL: restored, DEXTERITY: 1}


@pytest.mark.parametrize(("since", "restored"), [((), ("Hoth",)), (("Yavin",), ("Yavin",))])
def test_old_jumps_come_back_only_to_an_empty_buffer(book, since, restored):
    blank = growth.wiped(stock("R2", jumps=("Hoth",)))
    assert blank.jumps == ()
    assert growth.with_memory_restored(book, replace(blank, jumps=since)).jumps == restored


def test_a_writers_new_message_outlives_the_return_of_their_old_one(book):
    old, new = Message(text="Run", passcode="one"), Message(text="Stay", passcode="two")
    blank = growth.wiped(stock("R2", secrets=Secrets(messages={ANA: old, BO: old})))
    droid = replace(blank, secrets=replace(blank.secrets, messages={ANA: new}))
    assert growth.with_memory_restored(book, droid).secrets.messages == {ANA: new, BO: old}


def test_a_glitch_that_survived_does_not_keep_the_other_traits_away(book):
    droid = stock("R2")
    blank = growth.wiped(replace(droid, persona=replace(droid.persona, traits="Timid, a glitch")))
    assert blank.persona.traits == "a glitch"
    assert growth.with_memory_restored(book, blank).persona.traits == "Timid, a glitch"


@pytest.mark.parametrize(("earned", "restored"), [(0, 3), (1, 1)])
def test_a_second_wipe_replaces_the_memory_only_if_it_takes_something(book, earned, restored):
    again = growth.wiped(replace(growth.wiped(stock("R2", cp=3)), cp=earned))
    assert growth.with_memory_restored(book, again).cp == restored


def test_a_memory_is_not_restored_past_the_skill_cap(book):
    blank = growth.wiped(r2(sensors(skillware=33)))
    assert growth.with_memory_restored(book, blank).skill_codes == {"sensors": 39}
    with pytest.raises(Refusal):
        growth.with_memory_restored(book, with_sheet(blank, traitware={MECHANICAL: 1}))


def test_a_wipe_takes_software_off_the_bench_and_leaves_hardware():
    kinds = (WareKind.SKILLWARE, WareKind.TRAITWARE, WareKind.EQUIPMENT)
    bench = tuple(BenchWork(item=Item(kind=kind, name="x", each=1), done=9) for kind in kinds)
    assert growth.wiped(stock("R2", bench=bench)).bench == bench[2:]


def test_a_wipe_mends_nothing_and_leaves_the_gms_secrets():
    secrets = Secrets(notes="A spy", skills=(sensors(3),))
    blank = growth.wiped(replace(r2(lost={TECHNICAL: 1}, grit=2), secrets=secrets, cp=1))
    assert (blank.sheet.lost, blank.sheet.grit) == ({TECHNICAL: 1}, 2)
    assert replace(blank.secrets, memory=None) == secrets


@pytest.mark.parametrize(
    ("advanced", "name", "cost"),
    [(False, "sensors", 5), (False, "sensors: scanners", 3), (True, "droid engineering", 6)],
)
def test_a_droids_pip_is_priced_by_its_kind_and_its_undamaged_code(book, advanced, name, cost):
    skill = replace(sensors(skillware=9), name=name, advanced=advanced)
    sheet, price = growth.improve(book, r2(skill, lost={MECHANICAL: 3}).sheet, name, 1)
    assert (sheet.skill(name), price) == (replace(skill, learned=1), cost)


def test_lost_pips_make_no_room_under_the_skill_cap(book):
    with pytest.raises(Refusal):
        growth.improve(book, r2(sensors(skillware=33), lost={MECHANICAL: 3}).sheet, "sensors", 1)


@pytest.mark.parametrize(("pips", "kept"), [(5, sensors(0, 3, 2)), (6, sensors(6))])
def test_an_import_keeps_the_sources_of_a_skill_whose_code_is_unchanged(pips, kept):
    merged = growth.with_sources(r2(sensors(pips)).sheet, r2(sensors(0, 3, 2)).sheet)
    assert merged.skills == (kept,)


@pytest.mark.parametrize("raised", [0, 1])
def test_an_import_has_the_printed_attributes_and_the_sources_of_unchanged_ones(raised):
    old = r2(traitware={DEXTERITY: 3}, lost={DEXTERITY: 1}, grit=1).sheet
    codes = {name: old.attribute(name) + raised for name in Attribute}
    merged = growth.with_sources(r2(attributes=codes).sheet, old)
    assert {name: merged.attribute(name) for name in Attribute} == codes
    assert (merged == old) is not bool(raised)
