"""A choice means one record, a label works as typed, and no name can capture another's."""

import re

import pytest

from bot.model.member import Member
from bot.simulator.syntax import quote
from tests.journeys.touring import registered, tour, valid_options
from tests.playing import OPENING, playing

CROWDED = """
    /me skill:blaster code:4D
    /me droid:Box
    /buy item:sensors
    tap buy_only
    /workshop build name:Tin degree:5 add:wheels move:3
    /field vessel name:Tub class:starfighter
    /field carry load:ore weight:0.001
    as hunter
    /droid add model:r5 name:pilot
    as gm
    /gm campaign co-gm member:pilot
    /gm award to:everyone credits:900000
    /gm secret droid:Box part:bomb
    /gm model name:Crate droid:Box
    /npc add model:k4 name:Tin
    /hit droid:Box amount:3
    /droid add model:r2 name:"R2 (old)" owner:hunter
    /gm set target:Box field:cp value:99
    as pilot
"""


async def credits_of(play, seat):
    [world] = await play.worlds()
    [member] = (found for found in world.all(Member) if found.user_id == seat.member.id)
    return member.credits


async def test_a_copied_nickname_takes_nobodys_place_or_credits(play):
    real, impostor, gm = (play.standin.seat(name) for name in ("hunter", "pilot", "gm"))
    impostor.member.name = "hunter"
    await impostor.command("me")
    choices = (await gm.autocomplete("gm award", to="hun")).choices
    assert ["Box" in choice["name"] for choice in choices] == [False, True]
    for amount, sent in ((1, "value"), (10, "name")):
        await gm.command("gm award", to=choices[0][sent], credits=amount)
    assert len((await play.refused("as gm\n/gm award to:hunter credits:100")).options) == 2
    await play(f"choose {choices[0]['name']}")
    assert (await credits_of(play, real), await credits_of(play, impostor)) == (5111, 5000)
    await play.refused(f"choose {choices[0]['name']}")


@pytest.mark.parametrize(
    ("capture", "command"),
    [
        ("/droid edit name:hunter", "/gm award to:hunter cp:5"),
        ("/droid edit name:newbie", "/gm award to:newbie cp:5"),
        ("/droid edit nickname:Five", "/hit droid:Five amount:5"),
        ("/droid edit name:Assassin", "/hit droid:Assassin amount:5"),
    ],
)
async def test_text_that_fits_two_asks_which(play, capture, command):
    await play("as newbie\nas hunter\n/droid add model:r5 name:Five")
    await play(f"as gm\n/npc add model:k4 name:Assassin\nas pilot\n{capture}\nas gm")
    assert len((await play.refused(command)).options) == 2


async def test_a_droid_cannot_take_a_technicians_jobs(play):
    await play("/droid edit name:Kligson\nas gm\n/gm market technician:kligson\nas hunter")
    await play("/droid add model:r5 name:Five\n/buy item:sensors by:kligson\ntap install")
    assert await play.credits("hunter") == 5000 - 113 - 57  # the card, and the technician's fee


@pytest.mark.parametrize("name", ["deadbeef0000", "Box #abcdef"])
async def test_a_droid_named_like_an_id_can_be_found(play, name):
    await play(f"/droid edit name:{name}\nas gm\n/hit droid:{name} amount:5")
    [label] = (await play("? /hit amount:1 droid:" + name[:3])).choices
    await play(f"/hit droid:{quote(label)} amount:1")
    assert (await play.droid(name)).hull == 42


async def test_a_request_keeps_to_its_droid_whatever_is_renamed(play):
    await play("/droid add model:r5 name:Five\ntap buy\nas hunter\n/droid supervise droid:Five")
    await play("as pilot\n/droid edit droid:Five name:Old\n/droid edit droid:Box name:Five")
    await play("tap approve")
    assert (await play.droid("Old")).supervisor == (await play.member("hunter")).id
    assert (await play.droid("Five")).supervisor == (await play.member()).id


@pytest.mark.parametrize(
    ("typed", "model"),
    [
        ("R2 Astromech Droid", "R2 Astromech"),
        ("R5 Astromech Droid", "R5 Astromech"),
        ("P2 Astromech Prototype", "P2 Astromech"),
        ("EV Supervisory Droids", "EV Supervisor Droid"),
        ("Roche J9 Worker Drone", "J9 Worker Drone"),
        ("R2 Astromech · 1 · 4,X", "R2 Astromech"),
    ],
)
async def test_a_model_is_found_by_the_books_name_or_an_outdated_label(play, typed, model):
    assert (await play(f"/datalog name:{quote(typed)}")).startswith(f"{model}\n")


async def test_an_unknown_kind_of_a_known_model_is_not_taken_for_it(play):
    await play.refused("/droid add model:R2 Deluxe name:X")


async def test_a_rolls_label_names_its_droid(play):
    await play("/droid add model:r5 name:Five\ntap buy\n/me droid:Five")
    said = await play('/roll what:"astrogation 5D (Box)"')
    assert (said.public, "Box" in said, "Five" in said) == (True, True, False)


async def answers_to_choices(folder, sent):
    """Return each reply to what autocomplete offers for each option, as label or as value."""
    answers = []
    async with playing(folder) as play:
        await play(OPENING + CROWDED)
        script = tour(folder)
        for name, command in registered(play).items():
            for option in command.get("options") or []:
                # An NPC who speaks is renumbered, so the labels of /npc say move.
                if not option.get("autocomplete") or name == "/npc say":
                    continue
                given = valid_options(script, name, command)
                given.pop(option["name"], None)
                line = " ".join((name, *(f"{key}:{quote(text)}" for key, text in given.items())))
                choices = (await play(f'? {line} {option["name"]}:""')).turn.exchange.choices
                labelled = [choice for choice in choices if choice["name"] != choice["value"]]
                for choice in labelled[:2] + labelled[2:][-2:]:
                    said = await play(f"{line} {option['name']}:{quote(choice[sent])}")
                    answers.append((line, option["name"], re.sub(r"https://\S+", "", said)))
    return answers


@pytest.mark.slow
async def test_every_label_does_as_typed_text_what_its_value_does(tmp_path):
    by_label = await answers_to_choices(tmp_path / "labels", "name")
    assert len(by_label) > 200
    by_value = await answers_to_choices(tmp_path / "values", "value")
    pairs = zip(by_label, by_value, strict=True)
    assert next((pair for pair in pairs if pair[0] != pair[1]), None) is None


@pytest.mark.parametrize("typed", ["GMT", "EST", "Etc", "America"])
@pytest.mark.slow
async def test_every_time_zone_that_is_offered_is_taken(play, typed):
    for label in (await play(f"as gm\n? /gm schedule zone:{typed}")).choices:
        assert f":00 {label}" in await play(f"/gm schedule every:daily zone:{label}")


@pytest.mark.parametrize(("typed", "city"), [("EST", "New_York"), ("mst", "Denver")])
async def test_an_american_zone_follows_its_clock_changes(play, typed, city):
    assert f"America/{city}" in await play(f"as gm\n/gm schedule every:daily zone:{typed}")
