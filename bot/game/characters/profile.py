"""/me: a member's character."""

from bot.engine.actions import Access, action
from bot.engine.consent import Consent, require
from bot.engine.pipeline import check_access, has_access
from bot.engine.scene import Scene
from bot.game.common.lookup import droid_character_of, find_skill, my_droids
from bot.game.common.places import whereabouts
from bot.game.common.rights import find_played_droid
from bot.game.requests.waiting import MOST_LISTED, request_line, request_menu
from bot.game.views.sheet import inventory_line, section
from bot.model.cards import Card, Input, form_card, link, private, public
from bot.model.character import Character
from bot.model.records import Request
from bot.model.text import bold, credits, joined, small, with_commands
from bot.rules.names import candidates
from bot.rules.pips import DIE, read_code, show_code
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from bot.rules.wording import first_few, listed

MAX_CODE = 20 * DIE


@action("show_me", Access.VIEW, is_screen=True)
def show_me(
    scene: Scene,
    skill: str = "",
    code: str = "",
    droid: str = "",
    pings: bool | None = None,
    away: bool | None = None,
) -> Card:
    me = scene.me
    me = replace(
        me,
        default_droid=find_played_droid(scene, droid).id if droid else me.default_droid,
        pings=me.pings if pings is None else pings,
        away=me.away if away is None else away,
    )
    if me != scene.me:
        scene.put_untracked(me)
    if skill or code:
        check_access(scene, Access.PLAY)
        return _set_skill(scene, skill, code)
    waiting = [each for each in scene.all(Request) if me.id in (each.asker, each.addressee)]
    buttons = [
        link("Mute pings" if me.pings else "Allow pings", show_me(pings=not me.pings)),
        link("I am back" if me.away else "I am away", show_me(away=not me.away)),
    ]
    if has_access(scene, Access.PLAY) and not droid_character_of(scene, me):
        buttons.insert(0, link("Set a skill", set_my_skill()))
    return private(
        joined(me, scene.campaign.name),
        *character_lines(scene, me),
        *_droid_lines(scene),
        *section(
            "Waiting", first_few([request_line(it) for it in waiting], MOST_LISTED), bullet=""
        ),
        menus=[request_menu(scene, "Open a request", waiting)],
        buttons=buttons,
    )


@action("set_my_skill", Access.PLAY)
def set_my_skill(scene: Scene, skill: str = "", code: str = "") -> Card:
    if skill or code:
        return _set_skill(scene, skill, code)
    return form_card(
        "Set one of your skills",
        set_my_skill(),
        Input(name="skill", label="Skill", length=80, required=True, example="droid programming"),
        Input(name="code", label="Dice", length=20, required=True, example="3D+1"),
    )


def character_lines(scene: Scene, character: Character) -> list[str]:
    skills = [f"{name} {bold(show_code(pips))}" for name, pips in sorted(character.skills.items())]
    location, itself = whereabouts(scene, character).name, droid_character_of(scene, character)
    untrained = show_code(scene.book.pips("figures", "untrained character"))
    return [
        joined(
            credits(character.credits),
            f"{(itself or character).cp} CP",
            location and f"📍 {location}",
        ),
        f"You play {itself.name}, and roll its skills."
        if itself
        else ", ".join(skills) or f"No skills are set, so you roll {untrained}.",
        f"Inventory: {inventory_line(character)}" if character.inventory else "",
        f"Member of {listed(character.groups)}" if character.groups else "",
        small(
            f"Pings {'on' if character.pings else 'off'}",
            character.away and "Away: the GM answers for you",
            character.benched and "Benched",
        ),
    ]


def _droid_lines(scene: Scene) -> list[str]:
    default = scene.me.default_droid
    names = [
        droid.name + (" (default)" if droid.id == default else "") for droid in my_droids(scene)
    ]
    free = not scene.me.free_droid_taken and with_commands("Your first droid is free: /droid add.")
    return [f"Droids: {candidates(names, 'and')}" if names else "", free or ""]


def _set_skill(scene: Scene, skill: str, code: str) -> Card:
    if not (skill and code):
        raise Refusal("Give both a skill and its code, such as skill:droid repair code:4D.")
    if itself := droid_character_of(scene, scene.me):
        raise Refusal(
            f"Your character is {itself.name}. /buy and /workshop improve raise its skills."
        )
    me, name, pips = scene.me, find_skill(scene, skill, scene.me.skills), read_code(code)
    if not DIE <= pips <= MAX_CODE:
        raise Refusal(
            f"A character's skill is from 1D to {show_code(MAX_CODE)}, not {show_code(pips)}."
        )
    if not me.qualifies_for(scene.book, name):
        needed = listed(scene.book.printed.prerequisites[name], "or")
        raise Refusal(f"(A) {name} takes {needed} at 5D or more. Set that first.")
    old = me.skills.get(name)
    if old == pips:
        raise Refusal(f"Your {name} is already {show_code(pips)}.")
    if old is not None:
        change = f"{name} from {show_code(old)} to {show_code(pips)}"
        require(scene, Consent(text=f"{me} asks to change their {change}"))
    scene.put(replace(me, skills=me.skills | {name: pips}))
    return public(f"{me} has {name} {show_code(pips)}")
