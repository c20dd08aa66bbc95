import pytest

from bot.rules.sheet import Armor, Bonus, Harm, PartKind, Weapon


@pytest.fixture
def read_item(read_with):
    def read(item):
        reading = read_with(f"knot tying 3D\nEquipped With:\n• {item}\nMove: 5")
        return reading.model.sheet.parts[0], reading

    return read


def search(pips, when=""):
    return Bonus(pips=pips, skills=("search",), when=when)


@pytest.mark.parametrize(
    ("item", "bonuses"),
    [
        ("Lens (+2 bonus to all search skill rolls)", [search(2)]),
        ("Lens (search +1D+1)", [search(4)]),
        ("Visor (−1D to search plus glare filter)", [search(-3)]),
        ("Lens (+1D to search, range 50 meters)", [search(3)]),
        ("Lens (+1D to search, but only outdoors)", [search(3, "but only outdoors")]),
        ("Lens (+1D to search; only by day)", [search(3, "only by day")]),
        ("Nose (+1D to scent-based search rolls)", [search(3, "scent-based")]),
        ("Mast: when raised, adds +2D to search.", [search(6, "when raised")]),
        ("Ear (+1D to search; +2D to search at night)", [search(3), search(6, "at night")]),
        ("Matte paint (+1D to hide and sneak)", [Bonus(pips=3, skills=("hide", "sneak"))]),
        ("Hook (+1D to lifting, maximum 4D)", [Bonus(pips=3, skills=("lifting",), cap=12)]),
        ("Spool (+1D to knot tying)", [Bonus(pips=3, skills=("knot tying",))]),
        ("Kit (+1D to all medical skills)", [Bonus(pips=3, skills=("first aid", "medicine"))]),
        ("Servos (+1D to Strength)", [Bonus(pips=3, attributes=("strength",))]),
        (
            "Fingers (+1 to Dexterity or Technical skills)",
            [Bonus(pips=1, attributes=("dexterity", "technical"))],
        ),
    ],
)
def test_bonuses_keep_their_targets_and_conditions(item, bonuses, read_item):
    part, reading = read_item(item)
    assert (list(part.bonuses), part.armor, part.weapon) == (bonuses, None, None)
    assert reading.unread == ()


@pytest.mark.parametrize(
    ("item", "physical", "energy"),
    [
        ("Plating (+2 to Strength to resist damage)", 2, 2),
        ("Thick casing (+1D vs. physical and energy attacks)", 3, 3),
        ("Body armor: +3D STR", 9, 9),
        ("Armor (+2D)", 6, 6),
        ("Mirror finish (+1D against energy damage)", 0, 3),
        ("Armor (+2D physical and +1D energy)", 6, 3),
        ("Armor (+1D physical/+2 energy)", 3, 2),
        ("Armor (physical: +1D, energy: +2)", 3, 2),
    ],
)
def test_armor_is_split_by_kind_of_damage(item, physical, energy, read_item):
    part, _ = read_item(item)
    assert (part.armor, part.bonuses) == (Armor(physical=physical, energy=energy), ())


@pytest.mark.parametrize(
    ("item", "weapon"),
    [
        ("Cutter (5D+1)", Weapon(damage=16)),
        ("Cutter 5D", Weapon(damage=15)),
        ("Prod (3D stun, 0.5 meter range)", Weapon(damage=9, harm=Harm.STUN, range="0.5 meter")),
        ("Ion pistol (3D damage)", Weapon(damage=9, harm=Harm.ION)),
        ("Dart gun (2D, 1-3/6/9, ammo: 12)", Weapon(damage=6, range="1-3/6/9", ammo=12)),
        ("Blade (STR+1D, maximum 6D)", Weapon(damage=3, adds_strength=True, cap=18)),
        ("Claws (Strength + 2 damage)", Weapon(damage=2, adds_strength=True)),
        ("Net thrower (range 3-5/8/12)", Weapon(range="3-5/8/12")),
    ],
)
def test_weapons_keep_their_figures(item, weapon, read_item):
    part, reading = read_item(item)
    assert (part.weapon, part.bonuses, part.note, reading.unread) == (weapon, (), "", ())


@pytest.mark.parametrize(
    "detail",
    [
        "+1D to juggling",
        "+1D to damage",
        "+2D to blaster damage",
        "+2D against ion attacks",
        "+5 to the difficulty of search rolls",
        "+1D to resist intimidation",
        "absorbs 3D damage",
        "first aid 4D",
    ],
)
def test_dice_that_arent_understood_are_unread_and_give_no_effect(detail, read_item):
    part, reading = read_item(f"Gadget ({detail})")
    assert (part.bonuses, part.armor, part.weapon, part.note) == ((), None, None, detail)
    assert reading.unread == (f"Gadget: {detail}",)


def test_a_span_of_damage_is_flagged(read_item):
    part, reading = read_item("Torch (2D to 4D damage)")
    assert part.weapon.damage == 12
    assert "Torch does 2D to 4D. I kept the highest." in reading.oddities


def test_the_note_holds_only_what_the_effects_dont(read_item):
    assert read_item("Saw (4D damage, folds away)")[0].note == "folds away"


def test_databases_and_jump_memory_are_recognized(read_item):
    assert read_item("Tide database (+1D to survival)")[0].kind is PartKind.DATABASE
    assert read_item("Buffer for three hyperspace jumps")[0].jumps == 3


def test_a_skill_matrix_gives_choices_and_not_skills(read_with):
    sheet = read_with("Equipment:\n• Skill matrix, one of: hide 3D, search 4D").model.sheet
    assert (sheet.skill_matrix.choices, sheet.skills) == ({"hide": 9, "search": 12}, ())


@pytest.mark.parametrize("bullet", ["", "• "])
def test_a_weapons_figures_may_have_lines_of_their_own(bullet, read_with):
    lines = ["Weapons:", "Rifle", "Damage: 5D", "Range: 3-30/90/200"]
    (rifle,) = read_with(f"\n{bullet}".join(lines)).model.sheet.parts
    assert (rifle.name, rifle.weapon) == ("Rifle", Weapon(damage=15, range="3-30/90/200"))


def test_a_wrapped_list_is_split_at_its_commas(read_with):
    parts = read_with("Equipment: Lamp, Heavy\nCutter (5D), horn.").model.sheet.parts
    assert [part.name for part in parts] == ["Lamp", "Heavy Cutter", "horn"]


def test_prose_after_the_last_bullet_isnt_part_of_it(read_item):
    part, reading = read_item("Horn\nThis droid is known to do 4D damage.")
    assert (part.name, part.weapon) == ("Horn", None)
    assert reading.unread == ("This droid is known to do 4D damage.",)


def test_a_condition_on_armor_is_flagged(read_item):
    _, reading = read_item("Shield (+2D energy, front only)")
    assert "Shield seems to have a condition" in reading.oddities[-1]
