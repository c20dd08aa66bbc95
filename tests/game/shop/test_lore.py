import pytest

from bot.data.lore import hooks, makers, previous_owners, technician_called
from bot.data.npcs import templates
from bot.rules.actors.droid import Persona


def test_the_story_is_whole(book):
    assert (len(makers()), len(hooks()), len(previous_owners())) == (22, 5, 6)
    assert {name for hook in hooks() for name in hook.cast} <= {npc.name for npc in templates()}
    assert all(Persona(previous_owners=owner) for owner in previous_owners())
    assert all(map(technician_called, set(book.rows("technicians")) - {"technician"}))


@pytest.mark.parametrize(
    ("typed", "model"),
    [
        ("cybot", "3PO"),
        ("geentech", "2-1B"),
        ("industrial automaton", "2-1B"),
        ("medtech", "FX"),
        ("holowan", "IG"),
    ],
)
async def test_a_maker_leads_to_its_models_with_no_campaign(empty, typed, model):
    assert model in await empty(f"/datalog name:{typed}")
    assert (await empty(f"choose {model}")).startswith(model)


async def test_every_maker_opens(play):
    for maker in makers():
        assert (await play(f'/datalog name:"{maker.name}"')).startswith(maker.name)
    said = await play("/datalog\nchoose Makers\ntap next")
    assert ("Datalog: makers (2/" in said, len(said.buttons) <= 6) == (True, True)


@pytest.mark.parametrize(
    "name", ["enforcement agent", "sneel", "mlf soldier", "kligson", "stormtrooper", "b1"]
)
async def test_only_the_gm_finds_the_cast(play, name):
    assert "Dexterity" not in await play(f"/datalog name:{name}")
    assert "Dexterity" in await play(f"as gm\n/datalog name:{name}")


async def test_players_learn_a_technicians_terms_once_he_is_for_hire(play):
    assert "Kligson" not in (await play("? /datalog name:klig")).choices
    assert "keeps whatever" in await play("as gm\n/gm market technician:kligson")
    said = await play("as pilot\n/datalog name:kligson")
    assert ("keeps whatever" in said, "Dexterity" in said) == (True, False)
    assert "Stormtrooper" not in await play("/datalog section:NPCs")


async def test_hooks_are_the_gms_and_lead_to_their_cast(play):
    await play.refused("/gm ideas")
    said = await play("as gm\n/gm ideas\nchoose The factory bombings")
    assert (said.private, "Black Sun" in said) == (True, True)
    assert "hidden NPC" in await play("choose Jarred Sneel")


async def test_a_used_droid_rolls_its_past_once(play):
    await play("as hunter\n/droid add model:r2 name:Two used:true")
    await play.refused("as pilot\ntap roll_past")
    assert "A smuggler" in await play("as hunter\ndice 2\ntap roll_past")
    assert "already has a past" in await play.refused("tap roll_past")
    assert "Pirates" in await play("as gm\n/gm ideas\ndice 5\nchoose Box")
