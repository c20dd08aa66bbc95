"""What a player can't take back alone, and what their account leaves unsaid."""


async def test_a_player_cannot_undo_their_own_undo(play):
    await play("/buy item:simple caller\ntap buy\n/undo\ntap undo")
    [undone] = await play.entries_of("undo")
    await play.refused(f"/undo entry:{undone.ref}")
    assert await play.credits() == 5000


async def test_an_account_shows_only_the_amount_of_an_entry_that_its_reader_cannot_see(play):
    await play("as gm\nin general/private den\n/gm fine who:pilot credits:70\nin general")
    account = await play("as pilot\n/log show:credits")
    assert ("4,930" in account, "fined" in account) == (True, False)
