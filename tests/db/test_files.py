"""Backups."""

import pytest

from db import files
from db.backup_names import backup_folder, latest_backup
from db.database import open_database
from db.errors import Damaged, StorageError
from tests.db.troubles import first_page, no_room, scribble

DAY = 86400
NEW_YEAR = 1_704_067_200  # 2024-01-01


@pytest.fixture
async def path(tmp_path):
    async with open_database(tmp_path / "game.db", NEW_YEAR) as database:
        yield database.path


def kept(path):
    return sorted(each.name[:10] for each in backup_folder(path).iterdir())


def test_each_day_has_one_backup_and_a_week_of_them_is_kept(path):
    files.back_up(path, NEW_YEAR - DAY, "manual")
    for half_days in range(20):
        files.back_up_daily(path, NEW_YEAR + half_days * DAY // 2)
    assert kept(path) == ["2023-12-31", *(f"2024-01-{day:02}" for day in range(4, 11))]


def test_a_backup_dated_by_a_wrong_clock_is_not_the_last_and_takes_no_place(path):
    files.back_up_daily(path, NEW_YEAR + 36500 * DAY)
    files.back_up_daily(path, NEW_YEAR)
    assert latest_backup(path).name.startswith("2024-01-01")
    for days in range(1, 7):
        files.back_up_daily(path, NEW_YEAR + days * DAY)
    assert kept(path)[:-1] == [f"2024-01-{day:02}" for day in range(1, 8)]


def test_a_clock_that_is_behind_rotates_no_good_backup_away(path):
    for days in range(7):
        files.back_up_daily(path, NEW_YEAR + days * DAY)
    for days in range(-30, -20):
        files.back_up_daily(path, NEW_YEAR + days * DAY)
    assert kept(path)[-7:] == [f"2024-01-{day:02}" for day in range(1, 8)]


def test_restoring_through_a_link_replaces_the_file_behind_it(path):
    backup, path = (
        files.back_up(path, NEW_YEAR, "manual"),
        files.copy(path, path.with_name("idle.db")),
    )
    (link := path.with_name("link.db")).symlink_to(path)
    before = path.stat().st_ino
    replaced = files.restore(link, backup, NEW_YEAR)
    assert (link.is_symlink(), link.resolve(), replaced.stat().st_ino) == (True, path, before)
    assert path.stat().st_ino != before


def test_a_backup_that_a_kill_cut_short_is_cleared_away(path):
    made = files.back_up(path, NEW_YEAR, "daily")
    made.rename(f"{made}.partial")
    files.back_up_daily(path, NEW_YEAR + 60)
    assert [each.suffix for each in backup_folder(path).iterdir()] == [".db"]


def test_a_backup_with_no_room_names_its_own_disk_and_costs_no_older_one(path):
    for days in range(7):
        files.back_up_daily(path, NEW_YEAR + days * DAY)
    before = kept(path)
    with no_room(), pytest.raises(StorageError, match=r"holds \S+-daily.db is .*full"):
        files.back_up_daily(path, NEW_YEAR + 7 * DAY)
    assert kept(path) == before


def test_a_damaged_file_makes_no_backup_and_is_not_restored(path, tmp_path):
    damaged = files.copy(path, tmp_path / "copy.db")
    scribble(damaged, first_page(damaged, "campaigns"))
    with pytest.raises(Damaged):
        files.back_up_daily(damaged, NEW_YEAR)
    assert kept(damaged) == []
    with pytest.raises(StorageError, match="is damaged, so nothing changed"):
        files.restore(tmp_path / "other.db", damaged, NEW_YEAR)


def test_nothing_is_restored_under_a_running_bot(path):
    with pytest.raises(StorageError, match="Stop that one first"):
        files.restore(path, files.back_up(path, NEW_YEAR, "manual"), NEW_YEAR)


def test_two_restores_in_one_second_keep_both_files_that_they_replace(path, tmp_path):
    target = files.copy(path, tmp_path / "copy.db")
    assert len({files.restore(target, path, NEW_YEAR) for _ in range(2)}) == 2
