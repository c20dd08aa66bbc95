"""The Datalog's pages on who makes droids, and on the people whom a GM can bring in."""

from bot.data.lore import Maker, makers, technician_called
from bot.data.npcs import Template, npc_models, templates
from bot.engine.context import Context
from bot.game.lookup.models import datalog_choices
from bot.game.views.person import ability_lines, about_line, person_lines
from bot.game.views.sheet import sheet_lines
from bot.game.views.workers import show_terms
from bot.game.workers import for_hire
from bot.model.text import bold, command, small
from bot.rules.actors.model import Model
from bot.rules.jobs.technicians import terms_of
from bot.rules.names import MAX_NAME, Named, name_key


def maker_choices(ctx: Context) -> list[Named[Maker]]:
    """The book's, and then any other that a model names."""
    found = list(makers())
    for _, entry in datalog_choices(ctx):
        for name in filter(None, map(str.strip, entry.maker.split("/"))):
            if len(name) <= MAX_NAME and not any(it.is_named_in(name) for it in found):
                found.append(Maker(name=name))
    found.sort(key=lambda it: name_key(it.name))
    return [((it.name, *it.aliases), it) for it in found]


def made_by(ctx: Context, maker: Maker) -> list[str]:
    return [names[0] for names, it in datalog_choices(ctx) if maker.is_named_in(it.maker)]


def cast_choices(ctx: Context) -> list[Named[Template | Model]]:
    """A player finds only the technicians whom the GM has put up for hire."""
    if not ctx.has_campaign:
        return []
    cast: list[Template | Model] = [*templates(), *npc_models()]
    hired = set(map(name_key, for_hire(ctx)))
    return [((it.name, *it.aliases), it) for it in cast if ctx.is_gm or name_key(it.name) in hired]


def cast_about(entry: Template | Model) -> str:
    if isinstance(entry, Model):
        return "a droid"
    return about_line(entry.sheet.profile)


def cast_lines(ctx: Context, entry: Template | Model) -> list[str]:
    adding = f"{command('npc add')} brings one in."
    if isinstance(entry, Model):
        return [entry.summary, *sheet_lines(entry.sheet), adding]
    profile, technician = entry.sheet.profile, technician_called(entry.name)
    told = (
        [f"📍 {technician.place}", f"{bold('Terms')} {technician.terms}"]
        if technician
        else [profile.notes]
    )
    if technician and (terms := show_terms(terms_of(ctx.book, entry.name.lower()))):
        told.append(small(f"On a quote, he {terms}"))
    if not ctx.is_gm:
        return told
    sheet = [*person_lines(ctx.book, entry.sheet), *ability_lines(profile)]
    return [about_line(profile), *told, *sheet, adding]
