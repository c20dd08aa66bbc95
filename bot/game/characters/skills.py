"""/character improve: Character Points spent on a character's own skills."""

from contextlib import suppress

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.combatants import require_lull
from bot.game.lookup.actors import find_person, find_skill
from bot.game.money import check_cp, spend_cp
from bot.game.views.navigation import shown_again
from bot.model.cards import MOST_OPTIONS, Card, Menu, Tone, link, once_only, private, public
from bot.model.text import small, with_commands
from bot.rules.actors.improvement import Improvement, improve_person
from bot.rules.actors.person import Person
from bot.rules.dice.pips import read_code, show_code
from bot.rules.refusal import Refusal
from bot.rules.sheet import Attribute
from bot.rules.values import replace
from bot.rules.wording import counted


@action("improve_character", Access.PLAY, is_screen=True)
def improve_character(
    ctx: Context, skill: str = "", to: str = "", quoted: int | None = None
) -> Card:
    me = find_person(ctx, "")
    if not skill:
        return _choices(ctx, me)
    name = find_skill(ctx, skill, me.skills)
    raised = improve_person(ctx.book, me, name, read_code(to) if to else None)
    check_cp(me, raised.cost)
    new = show_code(raised.skills[name])
    change = f"{name} from {show_code(raised.old)} to {new}"
    if raised.cost != quoted:
        card = private(
            f"Improve your {change}?",
            f"It costs {raised.cost} CP. You have {me.cp}, and would have {me.cp - raised.cost}.",
            "Its skills rise with it. The GM knows your species' limit."
            * (name in tuple(Attribute)),
            small(_training(raised)),
            buttons=[once_only("Improve", improve_character(name, new, raised.cost))],
        )
        return card if quoted is None else shown_again(card)
    require_lull(ctx, me, f"improve {change}")
    spend_cp(ctx, replace(me, skills=raised.skills), raised.cost)
    return public(
        f"{me} improves {change}", small(f"{raised.cost} CP", _training(raised)), tone=Tone.GOOD
    )


def _training(raised: Improvement) -> str:
    return f"Training takes {counted(raised.days, 'day')} with a teacher, or twice that alone"


def _choices(ctx: Context, me: Person) -> Card:
    options = []
    for name in sorted(me.skills):
        with suppress(Refusal):
            raised = improve_person(ctx.book, me, name)
            check_cp(me, raised.cost)
            about = (
                f"{show_code(raised.old)} → {show_code(raised.skills[name])} for {raised.cost} CP"
            )
            options.append(link(name, improve_character(name), about))
    return private(
        "Improve a skill",
        f"You have {me.cp} CP." + " It isn't enough for any skill on your sheet." * (not options),
        with_commands("For a new skill, name it: /character improve"),
        menus=[
            Menu(hint="Choose a skill", options=options[at : at + MOST_OPTIONS])
            for at in range(0, min(len(options), 3 * MOST_OPTIONS), MOST_OPTIONS)
        ],
    )
