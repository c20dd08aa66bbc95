"""Format 4's private places, tasks and journeys, as format 5 keeps the whole record private."""

from db.upgrades import upgraded

ID = "a" * 12
ROOM = 7


def test_outsiders_last_saw_a_record_that_moved_in_private_as_elsewhere():
    old = {"id": ID, "place": "Vault", "place_room": ROOM}
    assert upgraded("vessels", old, 4) == {
        "id": ID,
        "place": "Vault",
        "private_rooms": [ROOM],
        "last_seen": {"id": ID, "place": "elsewhere"},
    }


def test_a_private_task_leaves_the_place_known():
    droid = upgraded("droids", {"id": ID, "place": "Bay", "task": "spy", "task_room": ROOM}, 4)
    assert (droid["private_rooms"], droid["last_seen"]) == ([ROOM], {"id": ID, "place": "Bay"})


def test_a_state_in_the_ledger_gets_its_room_and_no_copy():
    old = {"journey": {"destination": "Hoth", "room": ROOM, "sent_by": ID}}
    assert upgraded("droids", old, 4) == {
        "journey": {"destination": "Hoth"},
        "private_rooms": [ROOM],
    }


def test_an_npc_that_was_seen_in_private_is_known_only_there():
    npc = upgraded("npcs", {"id": ID, "hidden": True, "seen_in": [ROOM]}, 4)
    assert npc == {"id": ID, "hidden": True, "private_rooms": [ROOM]}


def test_a_seized_droid_is_last_seen_as_outsiders_knew_it():
    old = {"seizure": {"last_seen": {"id": ID, "place": "Vault", "place_room": ROOM}}}
    assert upgraded("droids", old, 4) == {
        "seizure": {"last_seen": {"id": ID, "place": "elsewhere"}}
    }
