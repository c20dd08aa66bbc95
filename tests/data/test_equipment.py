import pytest

from bot.data.tables import equipment
from bot.rules.sheet import Bonus, Detection, PartKind, Weapon

CATALOG = {item.name: item for item in equipment()}


def test_every_variant_of_the_eighteen_items_has_its_price_and_availability():
    assert [(item.name, item.part.price, item.part.availability) for item in equipment()] == [
        ("astrogation buffer", 1300, "2,F"),
        ("cargo winch", 400, "2"),
        ("cargo winch, heavy", 800, "2"),
        ("circular saw", 500, "2"),
        ("circular saw, retractable", 1200, "2"),
        ("concealed vibroblade", 500, "2,X"),
        ("concealed vibroblade, sensor-resistant", 800, "2,X"),
        ("fine work grasper arm", 350, "2"),
        ("heavy grasper arm", 550, "2"),
        ("holocam", 2500, "2"),
        ("holoprojector", 300, "2"),
        ("internal automap", 4000, "2"),
        ("internal comlink", 100, "2"),
        ("line caster", 1100, "2,F"),
        ("onboard blaster", 1200, "3,X"),
        ("onboard blaster, external", 800, "3,X"),
        ("onboard blaster, sensor-resistant", 1600, "3,X"),
        ("onboard flame projector", 600, "3,X"),
        ("onboard flame projector, sensor-resistant", 1000, "3,X"),
        ("onboard grenade launcher", 800, "3,X"),
        ("onboard grenade launcher, sensor-resistant", 1200, "3,X"),
        ("scomp-link", 800, "2"),
        ("sensor-shielded storage compartment", 500, "3,X"),
        ("sensor-shielded storage compartment, internal", 8000, "3,X"),
        ("storage compartment", 200, "2"),
        ("storage compartment, miniature", 4000, "2"),
        ("storage compartment, internal", 4000, "2"),
        ("welding laser", 1200, "2"),
    ]


def test_every_part_is_described_and_named_for_its_variant():
    for item in equipment():
        assert item.part.name == item.name
        assert item.part.note, item.name


def test_a_variants_note_adds_to_its_items():
    note = CATALOG["circular saw, retractable"].part.note
    assert note.startswith("Cuts cable")
    assert note.endswith("circular saw. Folds into the body.")


def test_only_concealed_parts_have_a_difficulty_to_find():
    found = {item.name: item.part.detection for item in equipment() if item.part.detection}
    assert found == {
        name: Detection(sensors=sensors, search=search)
        for name, sensors, search in [
            ("concealed vibroblade", "Easy", ""),
            ("concealed vibroblade, sensor-resistant", "Difficult", ""),
            ("onboard blaster", "Easy", "Easy"),
            ("onboard blaster, sensor-resistant", "Very Difficult", "Heroic"),
            ("onboard flame projector", "Easy", "Moderate"),
            ("onboard flame projector, sensor-resistant", "Difficult", "Very Difficult"),
            ("onboard grenade launcher", "Moderate", "Difficult"),
            ("onboard grenade launcher, sensor-resistant", "Difficult", "Very Difficult"),
            ("sensor-shielded storage compartment, internal", "Difficult", "Very Difficult"),
            ("storage compartment, internal", "Easy", "Moderate"),
        ]
    }


@pytest.mark.parametrize(
    ("name", "weapon", "reload"),
    [
        ("circular saw", Weapon(damage=12, range="0.3 m"), None),
        ("concealed vibroblade", Weapon(damage=9, adds_strength=True, cap=20), None),
        ("onboard blaster", Weapon(damage=12, range="3-10/30/120", ammo=100), 25),
        ("onboard flame projector", Weapon(damage=15, range="3-4/5/7", ammo=10), 200),
        ("onboard grenade launcher", Weapon(range="5-25/100/250", ammo=3), None),
        ("welding laser", Weapon(damage=17, range="3 cm", ammo=10), None),
    ],
)
def test_the_variants_of_a_weapon_share_its_figures(name, weapon, reload):
    variants = [item for item in equipment() if item.name.startswith(name)]
    assert {(item.part.weapon, item.reload) for item in variants} == {(weapon, reload)}


def test_three_items_add_dice():
    assert {item.name: item.part.bonuses for item in equipment() if item.part.bonuses} == {
        "cargo winch, heavy": (Bonus(pips=3, skills=("lifting",)),),
        "heavy grasper arm": (Bonus(pips=6, skills=("lifting",)),),
        "scomp-link": (
            Bonus(pips=3, skills=("computer programming/repair",), when="network searches"),
        ),
    }


def test_bulky_items_need_a_big_enough_droid():
    assert {item.name: item.min_size for item in equipment() if item.min_size} == {
        "circular saw, retractable": 0.3,
        "onboard grenade launcher": 1,
        "onboard grenade launcher, sensor-resistant": 1,
        "storage compartment": 1,
    }


def test_the_holocam_has_five_upgrades_at_200_each():
    upgrades = CATALOG["holocam"].upgrades
    assert [(upgrade.price, upgrade.limit) for upgrade in upgrades] == [(200, 1)] * 5


@pytest.mark.parametrize("variant", ["", ", external", ", sensor-resistant"])
def test_a_blaster_gains_a_die_twice_at_400_each(variant):
    (upgrade,) = CATALOG[f"onboard blaster{variant}"].upgrades
    assert (upgrade.price, upgrade.damage, upgrade.limit) == (400, 3, 2)


def test_compartments_and_nothing_else_count_as_compartments():
    for item in equipment():
        assert (item.part.kind is PartKind.COMPARTMENT) == ("compartment" in item.name), item.name


def test_the_astrogation_buffer_stores_one_jump():
    assert CATALOG["astrogation buffer"].part.jumps == 1
