"""Each opening of a form has an id of its own, as a phone shows an old form whose id repeats."""

from bot.engine.button_calls import MAX_ENCODED
from bot.game.speaking.posting import say_as_npc


async def test_a_form_that_is_opened_again_shows_and_keeps_what_has_been_saved_since(play):
    await play("/droid edit\nfill Nickname:Boxy Traits:grumpy")
    await play("/droid edit\nfill Designation:R2-B0")
    persona = (await play.droid()).persona
    assert (persona.nickname, persona.traits, persona.designation) == ("Boxy", "grumpy", "R2-B0")


async def test_a_form_that_an_older_release_opened_is_still_accepted(play):
    form = (await play("/droid edit")).turn.form
    form["custom_id"] = f'edit_droid{{"droid":"{(await play.droid()).id}"}}'
    await play("fill Nickname:Boxy")
    assert (await play.droid()).persona.nickname == "Boxy"


async def test_a_form_opens_and_is_accepted_whatever_the_length_of_its_call(play):
    await play("as gm\n/npc add model:k4 name:Big Guard")
    room = MAX_ENCODED - len(say_as_npc("BigGuard").encode())
    for padding in range(room - 13, room + 2):
        said = await play(f"/npc say who:Big{' ' * padding}Guard\nfill Post:Halt")
        assert "Posted as Big Guard" in said
