import ast
from pathlib import Path

import pytest

import bot
from bot.rules.book import VALUE

READERS = {"peek", "list_price", "text", "number", "factor", "seconds", "pips", "level"}


def cells_named_in_the_source():
    """Each table, row and column. None stands for one that the code works out."""
    for path in Path(bot.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                named = [getattr(each, "value", None) for each in node.args]
                named = [each if isinstance(each, str) else None for each in named]
                if node.func.attr in READERS and ast.unparse(node.func.value).endswith("book"):
                    yield (*named, VALUE)[:3]


@pytest.mark.slow
def test_every_cell_that_the_code_names_exists(book):
    cells = {cell for cell in cells_named_in_the_source() if cell[0]}
    assert len(cells) > 60
    for table, row, column in cells:
        printed = book.printed.tables[table]
        assert row in (None, *printed.rows), (table, row)
        assert column in (None, *printed.columns), (table, column)


@pytest.mark.parametrize(
    "cell", [("figures", "supervison bonus"), ("figure", "hull"), ("gear", "medpac", "cost")]
)
def test_a_misspelt_cell_raises(book, cell):
    with pytest.raises(KeyError):
        book.pips(*cell)
