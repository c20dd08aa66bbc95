"""Bought grenades and medpacs join those that a character carries."""

import pytest

from tests.sheets import RHEA, move_in


async def carried_after(play, tmp_path, held, bought):
    await move_in(play, tmp_path, text=RHEA.replace("2 medpacs", held))
    before = {part.name for part in (await play.character()).carried}
    if "approve" in (await play(f"/buy item:{bought} droid:me\ntap buy")).taps:
        await play("as gm\ntap approve\nas pilot")
    after = [part.name for part in (await play.character()).carried]
    return [name for name in after if name not in before], len(after) - len(before)


@pytest.mark.parametrize(
    ("held", "bought", "stack"),
    [
        ("2 medpacs", "medpac", "3 medpacs"),
        ("medpac", "medpac", "2 medpacs"),
        ("3 frag grenades", "frag grenade", "4 frag grenades"),
        ("two grenades (5D)", "frag grenade", "3 grenades"),
        ("thermal detonator x2", "thermal detonator", "3 thermal detonator"),
    ],
)
async def test_one_that_is_bought_joins_its_kind(play, tmp_path, held, bought, stack):
    assert await carried_after(play, tmp_path, held, bought) == ([stack], 0)


@pytest.mark.parametrize("held", ["2 stun grenades", "2 frag grenades (7D)"])
async def test_another_kind_stays_apart(play, tmp_path, held):
    assert await carried_after(play, tmp_path, held, "frag grenade") == (["Frag grenade"], 1)


async def test_a_stack_is_thrown_one_at_a_time(play, tmp_path):
    await carried_after(play, tmp_path, "2 grenades (5D)", "frag grenade")
    await play("as gm\n/npc add model:thug name:Grr\ndice 5 5 5 2 2\n/fight start foes:Grr")
    assert "2 left" in await play("as pilot\n/attack target:Grr weapon:grenade")
