import pytest

from bot.data.tables import printed_rules
from bot.formats.statblock import read_statblock
from bot.rules.book import Book

BARE = "DEXTERITY 2D\nKNOWLEDGE 1D\nMECHANICAL 2D\nPERCEPTION 2D\nSTRENGTH 3D\nTECHNICAL 1D\n"


@pytest.fixture(scope="session")
def book():
    return Book(printed_rules())


@pytest.fixture(scope="session")
def read_with(book):
    """Reads a block of six bare attributes, with other text around them."""
    return lambda after="", before="": read_statblock(f"{before}\n{BARE}{after}", book)
