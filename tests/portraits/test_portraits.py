import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat
from pydantic import TypeAdapter

from bot.data.datalog import models
from bot.data.npcs import npc_models
from bot.portraits.drawing import draw, draw_row
from bot.portraits.faces import Body, Face, State, body_for
from bot.rules.sheet import Attribute, Drive, DriveKind, DroidType, Part, Sheet, Skill

FACE = Face(body=Body.ASTROMECH, seed="Sparky")
SHEETS = {model.name: model.sheet for model in models() + npc_models()}


def opened(png: bytes) -> Image.Image:
    return Image.open(BytesIO(png))


def differences(faces: list[Face]) -> list[float]:
    """Return the share of a 40 px round avatar that plainly differs, for each pair of faces."""
    circle = Image.new("L", (40, 40))
    ImageDraw.Draw(circle).ellipse((0, 0, 39, 39), 255)
    avatars = [opened(draw(face)).resize((40, 40)) for face in faces]
    gaps = (ImageChops.difference(*pair) for pair in combinations(avatars, 2))
    plain_gaps = (gap.point(lambda level: level > 25) for gap in gaps)
    return [max(ImageStat.Stat(gap, circle).mean) for gap in plain_gaps]


def run_python(code: str) -> bytes:
    root = Path(__file__).parents[2]
    return subprocess.check_output([sys.executable, "-c", code], cwd=root, timeout=60)


def home_built(kind: DroidType, **fields) -> Sheet:
    return Sheet(degree=5, type=kind, attributes=dict.fromkeys(Attribute, 3), **fields)


@pytest.mark.parametrize("body", Body)
def test_every_state_of_a_body_can_be_told_apart_in_an_avatar(body):
    assert min(differences([Face(body=body, seed="Box", state=state) for state in State])) > 0.06


@pytest.mark.parametrize("body", Body)
def test_a_portrait_is_a_small_square_png(body):
    for seed in ("", "a", "b", "c", "🤖\ud800", "long" * 500):
        png = draw(Face(body=body, seed=seed))
        assert (opened(png).format, opened(png).size) == ("PNG", (160, 160))
        assert len(png) < 40_000


def test_bodies_differ_in_an_avatar():
    assert min(differences([replace(FACE, body=body) for body in Body])) > 0.2


@pytest.mark.parametrize("body", [Body.ASTROMECH, Body.PERSON])
def test_seeds_differ_in_an_avatar(body):
    shares = differences([Face(body=body, seed=f"R2 {n}") for n in range(30)])
    assert min(shares) > 0
    # Two seeds can pick the same colours by chance.
    assert sum(share > 0.25 for share in shares) > 0.95 * len(shares)


def test_threads_draw_the_same_pictures():
    faces = [replace(FACE, body=body) for body in Body]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, faces)) == [draw(face) for face in faces]


@pytest.mark.slow
def test_another_process_draws_the_same_picture():
    assert draw(FACE) == run_python(
        "import sys; from bot.portraits.drawing import Body, Face, draw;"
        "sys.stdout.buffer.write(draw(Face(body=Body.ASTROMECH, seed='Sparky')))"
    )


@pytest.mark.slow
def test_faces_need_no_pillow():
    loaded = run_python("import sys, bot.portraits.faces; print('PIL' in sys.modules)")
    assert loaded.strip() == b"False"


def test_a_face_survives_json_and_is_hashable():
    adapter = TypeAdapter(Face)
    assert {adapter.validate_json(adapter.dump_json(FACE))} == {FACE}


def test_a_row_shows_its_faces_in_order_with_clear_gaps():
    medic = replace(FACE, body=Body.MEDIC)
    row = opened(draw_row((FACE, medic)))
    assert row.size == (332, 160)
    assert row.getpixel((166, 80)) == (0, 0, 0, 0)
    second = row.crop((172, 0, 332, 160)).convert("RGB")
    assert second.tobytes() == opened(draw(medic)).tobytes()


def test_an_empty_row_is_an_error():
    with pytest.raises(ValueError, match="at least one"):
        draw_row(())


def test_the_stock_droids_use_every_droid_body():
    assert {body_for(sheet) for sheet in SHEETS.values()} == set(Body) - {Body.PERSON, Body.CRAFT}


@pytest.mark.parametrize(
    ("model", "body"),
    [
        ("R2 Astromech", Body.ASTROMECH),
        ("LE Repair Droid", Body.MECHANIC),
        ("3PO Protocol Droid", Body.PROTOCOL),
        ("A2 Accounting Droid", Body.CLERK),
        ("TTS-15 Tutor Droid", Body.SCHOLAR),
        ("SE4 Servant Droid", Body.SERVANT),
        ("Viper Probe Droid", Body.PROBE),
        ("ZQ Infantry Droid", Body.GUNSHIP),
        ("AS-M12 Message Droid", Body.MESSENGER),
        ("BT-16 Perimeter Security Droid", Body.CRAWLER),
        ("B1 Battle Droid", Body.SOLDIER),
    ],
)
def test_a_stock_droid_looks_like_its_job(model, body):
    assert body_for(SHEETS[model]) is body


def test_a_bare_sheet_of_each_type_gets_its_own_body():
    assert len({body_for(home_built(kind)) for kind in DroidType}) == len(DroidType)


@pytest.mark.parametrize(
    ("fields", "body"),
    [
        ({"parts": (Part(name="Plasma Drill"),)}, Body.MINER),
        ({"parts": (Part(name="6 legs"),)}, Body.CRAWLER),
        ({"skills": (Skill(name="cooking", attribute=Attribute.KNOWLEDGE),)}, Body.SERVANT),
        ({"size": 0.4}, Body.UTILITY),
        ({"size": 0.4, "drives": (Drive(move=9, kind=DriveKind.REPULSORLIFT),)}, Body.MESSENGER),
    ],
)
def test_a_home_built_droid_gets_a_fitting_body(fields, body):
    assert body_for(home_built(DroidType.LABOUR, **fields)) is body
