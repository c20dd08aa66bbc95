"""The host's troubles, brought about in the test's own process."""

import os
import resource
import sqlite3
from contextlib import closing, contextmanager

from db import files

NOBODY = 65534
PAGE = 4096


@contextmanager
def no_room():
    """The system refuses every write to a file, as it does when the disk is full."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def unprivileged():
    """File permissions don't bind root."""
    if root := os.getuid() == 0:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        if root:
            os.setresuid(0, 0, 0)


def first_page(path, table):
    with files.reading(path) as source:
        query = "SELECT rootpage FROM sqlite_schema WHERE name = ?"
        return source.execute(query, (table,)).fetchone()[0]


def scribble(path, page):
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xff" * PAGE)


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()
