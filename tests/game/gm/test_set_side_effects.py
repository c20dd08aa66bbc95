"""What else changes, and what doesn't, when /gm set changes one figure."""

from operator import attrgetter

import pytest

from tests.playing import NOON

YEAR = 365 * 24 * 3600


async def edit(play, target, *edits):
    """Make each edit, which is written as `field=value`."""
    await play("as gm")
    for field, value in (text.split("=") for text in edits):
        await play(f'/gm set target:{target} field:"{field}" value:"{value}"')


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (["hull=30", "max hull=60"], {"hull": 30, "max_hull": 60}),
        (["hull=30", "max hull=20"], {"hull": 20, "max_hull": 20}),
        (["hull=0"], {"on": False}),
        (["ic=2", "max ic=6"], {"ic": 2, "max_ic": 6}),
        (["ic=3", "max ic=2"], {"ic": 2, "recharge_at": None}),
        (["ic=-4"], {"ic": -4}),
        (["technical pips lost=2", "technical pips lost=0"], {"sheet.lost": {}}),
        (["strength traitware=3", "strength pips lost=6"], {"sheet.lost": {"strength": 6}}),
        (["lease=100", "lease=0"], {"lease_due": None}),
        (["bolt=yes", "bolt=no"], {"bolt": None}),
        (["owns itself=yes"], {"owner": None, "is_character": True}),
    ],
)
async def test_a_droids_figures_stay_consistent(play, edits, expected):
    await edit(play, "Box", *edits)
    box = await play.droid()
    assert {path: attrgetter(path)(box) for path in expected} == expected


async def test_a_new_rent_keeps_the_day_that_the_lease_is_due(play):
    await edit(play, "Box", "lease=100")
    await play("wait 1h")
    await edit(play, "Box", "lease=200")
    assert (await play.droid()).lease_due == NOON + YEAR


async def test_a_droid_that_stops_owning_itself_is_its_players_and_still_their_character(play):
    await edit(play, "Box", "owns itself=yes", "owns itself=no")
    box = await play.droid()
    assert (box.owner, box.is_character) == ((await play.member()).id, True)


async def test_armor_replaces_what_was_set_before(play):
    parts = (await play.droid()).sheet.parts
    await edit(play, "Box", "armor=1D", "armor=2D")
    assert [part.armor.energy for part in (await play.droid()).gear if part.armor] == [6]
    await edit(play, "Box", "armor=0D")
    assert (await play.droid()).sheet.parts == parts


async def test_an_attribute_is_set_counting_its_traitware_and_never_below_it(play):
    await edit(play, "Box", "strength traitware=6", "strength=4D")
    assert (await play.droid()).sheet.attributes["strength"] == 6
    await play.refused("/gm set target:Box field:strength value:1D")


async def test_a_cut_takes_skillware_before_hardwired_dice_and_a_raise_is_hardwired(play):
    layers = attrgetter("hardwired", "skillware")
    await play("as gm\n/gm grant droid:Box item:astrogation dice:2")
    assert layers((await play.droid()).sheet.skill("astrogation")) == (9, 6)
    await edit(play, "Box", "astrogation=6D")
    assert layers((await play.droid()).sheet.skill("astrogation")) == (9, 3)
    await edit(play, "Box", "astrogation=7D")
    assert layers((await play.droid()).sheet.skill("astrogation")) == (12, 3)


@pytest.mark.parametrize(
    "options",
    [
        "target:Box field:hull value:48",
        "target:Box field:ic value:-5",
        'target:Box field:"next recharge" value:1h',
        "target:Box field:stuns value:1",
        "target:pilot field:away value:no",
    ],
)
async def test_an_edit_with_nothing_to_change_or_past_a_limit_is_refused(play, options):
    await play.refused(f"as gm\n/gm set {options}")


async def test_a_new_wound_forgets_that_the_last_was_stable(crew):
    await edit(crew, "Rhea", "wound=mortally wounded", "stable=yes", "rounds dying=3", "wound=dead")
    health = (await crew.character()).health
    assert (health.wound, health.stable, health.dying_rounds) == ("killed", False, 0)


async def test_a_dash_takes_a_persons_skill_or_item_away(crew):
    await edit(crew, "Rhea", "dodge=-", "blast vest=-")
    rhea = await crew.character()
    assert "dodge" not in rhea.skills
    assert [part.name.lower() for part in rhea.gear] == ["heavy blaster pistol", "2 medpacs"]


async def test_a_number_means_the_bowcaster_and_a_code_means_its_skill(crew):
    await edit(crew, "Rhea", "bowcaster=5D", "bowcaster=1")
    rhea = await crew.character()
    assert (rhea.skills["bowcaster"], rhea.gear[-1].name.lower()) == (15, "bowcaster")


async def test_setting_a_number_held_leaves_the_rest_of_the_inventory(play):
    await play("/buy item:simple caller\ntap buy\n/buy item:sensors\ntap buy_only")
    caller, other = (await play.member()).inventory
    await edit(play, "pilot", "simple caller=2")
    assert (await play.member()).inventory == (other, caller, caller)


async def test_setting_the_actions_taken_forgets_an_attack_and_what_was_declared(bay):
    await bay('dice 2 1 1 1 1\n/attack target:"Trooper 1"')
    assert (await bay.character()).combat.turn.attacked
    await edit(bay, "Rhea", "actions taken=0")
    turn = (await bay.character()).combat.turn
    assert (turn.taken, turn.declared, turn.attacked) == (0, 0, False)


@pytest.mark.parametrize(("counts", "left"), [((1, 2), 2), ((2, 1), 1)])
async def test_stuns_are_set_and_not_added(bay, counts, left):
    await edit(bay, "Rhea", *(f"stuns={count}" for count in counts))
    assert len((await bay.character()).combat.stuns) == left


async def test_taking_one_reaction_away_leaves_the_other(bay):
    await edit(bay, "Rhea", "dodge this round=12", "parry this round=9", "dodge this round=-")
    assert list((await bay.character()).combat.turn.reactions.values()) == [9]
