import pytest

from bot.data.tables import printed_rules
from bot.formats.decode import decode
from bot.formats.spreadsheet import MAX_ROWS, read_house_table, write_csv
from bot.rules.refusal import Refusal


def test_csv_opens_in_excel_with_formulas_as_text_and_numbers_as_numbers():
    written = write_csv([["Café, Ltd", "=1+1", "+2D", "@all", "-5", -5]])
    assert written == "\ufeff\"Café, Ltd\",'=1+1,'+2D,'@all,'-5,-5\r\n".encode()


@pytest.mark.parametrize("name", printed_rules().tables)
def test_every_table_reads_back_as_it_was_written(name, book):
    table = printed_rules().tables[name]
    rows = [[name, *table.columns], *([row, *cells] for row, cells in table.rows.items())]
    assert read_house_table(decode(write_csv(rows)), name, book) == {
        row: dict(zip(table.columns, cells, strict=True)) for row, cells in table.rows.items()
    }


@pytest.mark.parametrize(
    "text",
    [
        'fines,most\nclass four,"1,200"',
        "Fines;MOST\r\nClass Four;1.200\r\n",
        "sep=;\nfines;most\nclass four;1200,00",
        "\tmost\rclass four\t1 200 credits",
        'Our fines, revised\n,,\n,row,,most,\n\n,"class  four",,1200.00,\n,,,,',
        "```csv\nfines,most\nclass four,1200\n```",
        "most,fines,notes\n1200,class four,raised in spring",
        'fines,most\nclass four,="1200"\nfines,most\nclass four,\'1200',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text, book):
    assert read_house_table(text, "fines", book) == {"class four": {"most": "1200"}}


def test_a_decimal_comma_is_a_decimal_point(book):
    rows = read_house_table("type;value\npower;0,75", "breakdown factors", book)
    assert rows == {"power": {"value": "0.75"}}


def test_an_open_table_takes_new_rows_and_blank_optional_cells(book):
    text = "skill,price,attribute\nKnot Tying,,dex\nBlasters,300,Dexterity"
    assert read_house_table(text, "skillware", book) == {
        "knot tying": {"price": "", "attribute": "dexterity"},
        "blaster": {"price": "300", "attribute": "dexterity"},
    }


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("fines", "class four,1200", "no header"),
        ("fines", "fines,most", "no rows"),
        ("fines", "fines,most\n\nclass four,1.200", "Line 3: “1.200” isn't a whole number"),
        ("fines", "fines,most\nclass four,1,200", "Line 2: “200” is under no heading"),
        ("fines", "fines,least,most\nclass four,,900", "Line 2: The least of class four can't"),
        ("fines", "fines,most\nclas four,900", "Line 2: .* the nearest is “class four”"),
        ("fines", "fines,most\n,900\nclass four,900", "Line 2: Give this row a name"),
        ("fines", "fines,most\nclass four,1\nclass four,2", "Line 3: “class four” is here twice"),
        ("fines", "fines,most,most\nclass four,1,2", "Line 1: the column “most” is there twice"),
        ("fines", "fines,most,lest\nclass four,1,2", "Line 1: “lest” isn't a column"),
        ("materials", 'ore,value\n"tin,1\nzinc,2', "Line 2: .* Pair up its quotes"),
        ("fines", "least,most\n1,2", "no column names the rows"),
        ("fines", "class five,1\nfines,most\nclass four,2", "Line 2: the header comes after"),
        ("traitware per die", "traitware per pip,1st\nstrength,50", "is the table “traitware per"),
        ("skillware", "skill,price\nknots,50", "Line 2: “knots” is a new row, so add its attrib"),
        ("materials", "ore,value" + "\ntin,1" * (MAX_ROWS + 1), "over 500 rows"),
    ],
    ids=lambda given: given[:30],
)
def test_a_doubtful_file_is_refused_with_the_line_and_the_cause(name, text, cause, book):
    with pytest.raises(Refusal, match=cause):
        read_house_table(text, name, book)
