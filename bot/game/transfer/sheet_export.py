"""/droid export and /character export: a sheet as a stat block, and as a file to import."""

import re
from dataclasses import replace
from enum import StrEnum

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.pipeline import check_access
from bot.formats.character_file import write_character_file
from bot.formats.droid_file import (
    FORMAT,
    VERSION,
    Condition,
    DroidFile,
    condition_fields,
    model_fields,
    write_droid_file,
)
from bot.formats.writing import write_person_block, write_statblock
from bot.game.lookup.actors import find_droid, find_person
from bot.game.money import inventory_of, sheet_of
from bot.game.secrecy import private_view, true_sheet
from bot.game.shop.models import as_model
from bot.model.cards import Card, File, files_card
from bot.model.text import with_commands
from bot.rules.actors.droid import Droid


class Layout(StrEnum):
    STAT_BLOCK = "stat block"
    JSON = "json"


@action("export_droid", Access.VIEW)
def export_droid(
    ctx: Context, droid: str = "", layout: Layout | None = None, secrets: bool = False
) -> Card:
    """Export a droid. Files get passed on, so secrets go in only if a GM asks with `secrets`."""
    if secrets:
        check_access(ctx, Access.GM_VIEW)
    seen = private_view(ctx, find_droid(ctx, droid))
    assert seen, "nobody finds a droid that they can't see"
    model = replace(as_model(seen), sheet=true_sheet(seen) if secrets else seen.sheet)
    block = write_statblock(seen.name, model).encode()
    whole = write_droid_file(as_file(seen, ctx.me.id, secrets))
    files = _in_layout(seen.name, block, whole, layout)
    note = "The .txt is a stat block to read. The .json holds everything, for /droid import."
    return files_card(f"{seen.name}, exported", with_commands(note), files)


def _in_layout(name: str, block: bytes, whole: bytes, layout: Layout | None) -> list[File]:
    files = {
        Layout.STAT_BLOCK: File(name=file_name(name, "txt"), data=block),
        Layout.JSON: File(name=file_name(name, "json"), data=whole),
    }
    return [files[layout]] if layout else [*files.values()]


def as_file(droid: Droid, exporter: str, secrets: bool = False) -> DroidFile:
    condition = Condition(
        **condition_fields(droid),
        bolted=droid.bolt is not None,
        notes=droid.notes.get(exporter, ""),
        secrets=droid.secrets if secrets else None,
    )
    return DroidFile(
        format=FORMAT,
        version=VERSION,
        name=droid.name,
        model=droid.model,
        **model_fields(droid),
        condition=condition,
    )


def file_name(name: str, extension: str) -> str:
    stem = "-".join(re.findall("[A-Za-z0-9]+", name))[:60]
    return f"{stem or 'droidbay'}.{extension}"


@action("export_character", Access.VIEW)
def export_character(ctx: Context, who: str = "", layout: Layout | None = None) -> Card:
    found = find_person(ctx, who)
    if found.played_by != ctx.me.id:
        check_access(ctx, Access.GM_VIEW)
    sheet = sheet_of(ctx, found)
    inventory = inventory_of(ctx, found)
    block = write_person_block(sheet, ctx.book).encode()
    files = _in_layout(found.plain_name, block, write_character_file(sheet, inventory), layout)
    note = "The .txt is a stat block to read. The .json holds everything, for /character import."
    return files_card(f"{found}, exported", with_commands(note), files)
