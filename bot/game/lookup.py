"""Finding what a member names: a droid, a character or a model."""

import re
from collections.abc import Iterable
from contextlib import suppress

from bot.data.datalog import crafts, models
from bot.game.engine.records import Character, Design
from bot.game.engine.scene import Scene
from bot.game.visibility import known_droids
from bot.rules.droid import Droid
from bot.rules.model import Craft, Model
from bot.rules.names import Named, Unknown, candidates, key, pick, pick_word, read_name
from bot.rules.refusal import Refusal, quoted
from bot.rules.sheet import Attribute

ME = "me"
EVERYONE = "everyone"


def label(droid: Droid) -> str:
    return f"{droid.name} (hidden)" if droid.hidden else droid.name


def read_droid_name(typed: str) -> str:
    name = read_name(typed, "a droid")
    if key(name) in (ME, EVERYONE) or name.lower().endswith("(hidden)"):
        raise Refusal(f"{quoted(name)} has a meaning of its own in commands. Pick another name.")
    return name


def droid_choices(scene: Scene) -> list[Named[Droid]]:
    return [(_names(droid), droid) for droid in known_droids(scene)]


def character_choices(scene: Scene) -> list[Named[Character]]:
    return [((each.name,), each) for each in scene.all(Character)]


def everyone(scene: Scene) -> list[Character | Droid]:
    """The players, without the GMs."""
    players = [it for it in scene.all(Character) if it.user_id and it.id not in scene.campaign.gms]
    if not players:
        raise Refusal("Nobody has joined yet. A member joins with their first command.")
    return [*players]


def my_droids(scene: Scene) -> list[Droid]:
    """Those that the member plays, or else those that they own or have lost."""
    me = scene.me.id
    droids = [droid for droid in scene.all(Droid) if not (droid.retired or droid.hidden)]
    return [droid for droid in droids if droid.player == me] or [
        droid
        for droid in droids
        if me in (droid.owner, droid.seizure and droid.seizure.last_seen.player)
    ]


def embodied(scene: Scene, character: Character) -> Droid | None:
    """The droid that is this player's character, if one is."""
    theirs = (it for it in scene.all(Droid) if it.is_character and it.player == character.id)
    return next((it for it in theirs if not (it.retired or it.concealed)), None)


def default_droids(scene: Scene) -> list[Droid]:
    """The member's chosen droid, or all of theirs if they have chosen none."""
    mine = my_droids(scene)
    chosen = scene.me.default_droid
    return [droid for droid in mine if droid.id == chosen] or mine


def find_droid(scene: Scene, typed: str) -> Droid:
    """By name, by a button's id, or the member's own where none is named."""
    by_id = scene.get(Droid, typed)
    if by_id and (scene.is_gm or not by_id.hidden):
        return scene.involve(by_id)
    if re.fullmatch("[0-9a-f]{12}", typed):
        raise Unknown("That droid is no longer here. /status lists those that are.")
    if typed:
        return scene.involve(pick(typed, droid_choices(scene), "droid", "/status lists them."))
    mine = default_droids(scene)
    if not mine:
        raise Refusal("You have no droid here. Name one with the droid option, or /droid add one.")
    if len(mine) > 1:
        raise Refusal(
            f"Which droid: {candidates(droid.name for droid in mine)}? "
            "Name it with the droid option, or choose a default with /me droid."
        )
    return scene.involve(mine[0])


def find_someone(scene: Scene, typed: str) -> Character | Droid:
    """A character or a droid, for options that take either."""
    if key(typed) == ME:
        return scene.me
    if character := scene.get(Character, typed):
        return character
    if mention := re.fullmatch(r"<@!?([0-9]{1,20})>", typed):
        if character := scene.character_of(int(mention[1])):
            return character
        raise Unknown("That member hasn't played here yet. Any command, such as /me, joins them.")
    if scene.get(Droid, typed):
        return find_droid(scene, typed)
    choices: list[Named[Character | Droid]] = [
        *(((f"@{each.name}", each.name), each) for _, each in character_choices(scene)),
        *droid_choices(scene),
    ]
    hint = "A member joins with their first command, such as /me."
    found = pick(typed, choices, "player or droid", hint)
    return scene.involve(found) if isinstance(found, Droid) else found


def still_here(scene: Scene, character_id: str) -> Character:
    """Whom a button names, unless they have had their data removed since."""
    character = scene.get(Character, character_id)
    if character is None or character.user_id is None:
        raise Refusal("That member is no longer in the campaign.")
    return character


def find_skill(scene: Scene, typed: str, own: Iterable[str] = ()) -> str:
    """An attribute, a listed skill, one of someone's own, or a specialization of any of those."""
    names = list(dict.fromkeys([*own, *Attribute, *scene.book.rows("skillware")]))
    name = scene.book.skill_name(typed)
    if ":" in name and scene.book.untrained(name):
        return read_name(name, "a skill")
    hint = "/datalog section:SkillWare lists them, and the GM can add one."
    return str(pick_word(name, names, "skill", hint))


def all_models(scene: Scene) -> list[Model]:
    """A campaign's own model takes the place of a stock one of the same name."""
    own = [design.model for design in scene.all(Design)] if scene.working else []
    return list({key(model.name): model for model in (*models(), *own)}.values())


def datalog_choices(scene: Scene) -> list[Named[Model | Craft]]:
    entries: list[Model | Craft] = [*all_models(scene), *crafts()]
    return [((entry.name, *entry.aliases), entry) for entry in entries]


def find_model(scene: Scene, typed: str) -> Model:
    found = pick(typed, datalog_choices(scene), "model", "/datalog lists them.")
    if isinstance(found, Craft):
        raise Refusal(f"The {found.name} is a craft: /datalog shows it, but nobody can own one.")
    return found


def maybe_droid(scene: Scene, typed: str) -> Droid | None:
    """For autocomplete, where another option may be missing or half typed."""
    with suppress(Refusal):
        return find_droid(scene, typed)
    return None


def _names(droid: Droid) -> tuple[str, ...]:
    persona = (droid.seizure.last_seen if droid.seizure else droid).persona
    return (label(droid), droid.name, *filter(None, (persona.nickname, persona.designation)))
