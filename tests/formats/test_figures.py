import pytest


@pytest.mark.parametrize(
    ("text", "drives"),
    [
        ("9", [(9, None)]),
        ("9m", [(9, None)]),
        ("4, Wheels", [(4, "wheels")]),
        ("12 (hovering), 5 (tracks)", [(12, "repulsorlift"), (5, "treads")]),
        ("walking 6, rolling 20", [(6, "legs"), (20, "wheels")]),
        ("10/12", [(10, None), (12, None)]),
        ("21; 60 kmh", [(21, None)]),
        ("8 (legs or wheels)", [(8, "legs"), (8, "wheels")]),
        ("Stationary", [(0, None)]),
    ],
)
def test_move_gives_a_drive_for_each_figure(text, drives, read_with):
    sheet = read_with(f"Move: {text}").model.sheet
    assert [(drive.move, drive.kind) for drive in sheet.drives] == drives


@pytest.mark.parametrize(
    ("gear", "kind"), [("Two wheeled legs", "wheels"), ("Treads\n• Repulsorlift unit", None)]
)
def test_gear_names_the_drive_only_if_it_names_one_kind(gear, kind, read_with):
    assert read_with(f"Equipment:\n• {gear}\nMove: 5").model.sheet.drives[0].kind == kind


@pytest.mark.parametrize(
    ("text", "metres"),
    [
        ("1,5 m", 1.5),
        (".5 meters", 0.5),
        ("Three and a half metres", 3.5),
        ("half a meter wide", 0.5),
        ("45cm", 0.45),
        ("5'10\"", 1.778),
        ("2 metres tall, 6 metres long", 6),
        ("1 meter\nLength: 3 meters", 3),
    ],
)
def test_size_is_the_longest_side_in_metres(text, metres, read_with):
    assert read_with(f"Size: {text}").model.sheet.size == metres


@pytest.mark.parametrize(
    ("text", "prices"),
    [
        ("4 500 credits", (4500, None, 0)),
        ("1,200 (used only)", (None, 1200, 0)),
        ("900 used / 2.5k new", (2500, 900, 0)),
        ("3,000 credits The line closed after it had sold 4,000 used", (3000, None, 0)),
        ("1.5 million", (1_500_000, None, 0)),
        ("400 down, 800 a year", (400, None, 800)),
        ("Navy issue (7,000 credits)", (7000, None, 0)),
        ("2,000-5,000 (3 grades)", (2000, None, 0)),
    ],
)
def test_cost_is_new_used_or_yearly(text, prices, read_with):
    model = read_with(f"Cost: {text}").model
    assert (model.price, model.used_price, model.lease) == prices


@pytest.mark.parametrize(
    "line",
    [
        "Cost: 4.500",
        "Cost: Never sold",
        "Cost: Never sold QT-40",
        "Cost: Not for sale (perhaps 9,000 credits)",
        "Cost: As the Mark 3",
        "Cost: 2 times a loader's",
        "Cost: 3D x 100",
        "Size: twenty two meters",
        "Size: Small",
        "Move: fast",
        "Availability: Rare",
        "Degree: Ninth",
        "Personality matrix: Grumpy",
    ],
)
def test_a_figure_that_cant_be_read_is_listed_and_left_out(line, read_with):
    reading = read_with(line)
    assert (reading.unread, reading.model) == ((line,), read_with().model)


def test_a_way_of_moving_that_no_drive_has_is_unread(read_with):
    assert read_with("Move: 8 (rolling/gliding)").unread == ("Move 8: (rolling/gliding)",)


def test_an_availability_that_is_read_in_part_is_flagged(read_with):
    reading = read_with("Availability: 3, R or X")
    assert reading.model.availability == "3,R"
    assert "I read the availability “3, R or X” as 3,R." in reading.oddities


def test_a_move_in_atmosphere_is_a_repulsorlifts(read_with):
    drives = read_with("Move: 6 (in atmosphere), 15 (in space)").model.sheet.drives
    assert [(it.kind, it.move) for it in drives] == [("repulsorlift", 6), ("repulsorlift", 15)]


@pytest.mark.parametrize(
    ("part", "move", "unread"),
    [
        ("Thrusters", 15, ()),
        ("Thrusters", 20, ("Move 20: (in space)",)),
        ("Arm", 15, ("Move 15: (in space)",)),
    ],
)
def test_a_move_in_space_is_understood_if_thrusters_give_it(read_with, part, move, unread):
    reading = read_with(f"Equipped With:\n- {part}\nMove: 6 (in atmosphere), {move} (in space)")
    assert reading.unread == unread
