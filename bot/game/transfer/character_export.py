"""/character export."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.pipeline import check_access
from bot.formats.character_file import write_character_file
from bot.formats.writing import write_person_block
from bot.game.lookup.actors import find_person
from bot.game.transfer.droid_export import Layout, in_layout
from bot.model.cards import Card, attached
from bot.model.character import Character
from bot.model.text import with_commands


@action("export_character", Access.VIEW)
def export_character(ctx: Context, who: str = "", layout: Layout | None = None) -> Card:
    found = find_person(ctx, who)
    if found.id != ctx.me.id:
        check_access(ctx, Access.GM_VIEW)
    sheet = found.as_sheet()
    inventory = found.inventory if isinstance(found, Character) else ()
    block = write_person_block(sheet, ctx.book).encode()
    files = in_layout(found.plain_name, block, write_character_file(sheet, inventory), layout)
    note = "The .txt is a stat block for people. The .json imports whole: /character import."
    return attached(f"{found}, exported", with_commands(note), files)
