"""What taking off a part or a bolt leaves behind, and what a failed repair does."""

BOLT = "as gm\n/gm grant droid:Box item:restraining bolt\nas pilot"
MISS = "/fix droid:Box by:me\ndice 2 2\ntap repair"


async def test_a_removed_bolt_goes_to_the_inventory_with_no_worth(play):
    await play(f"{BOLT}\n/workshop bolt action:remove")
    [bolt] = (await play.member()).inventory
    assert (bolt.name, bolt.price, (await play.droid()).bolt) == ("restraining bolt", 0, None)


async def test_pairing_puts_no_bolt_in_the_inventory(play):
    await play(f"{BOLT}\nas gm\n/workshop bolt action:pair droid:Box")
    assert len((await play.droid()).bolt.paired) == 2
    assert (await play.member("gm")).inventory == ()


async def test_a_bolt_is_not_paired_twice_with_one_caller(play):
    await play.refused(f"{BOLT}\n/workshop bolt action:pair")


async def test_a_missing_bolt_is_not_removed(play):
    await play.refused("/workshop bolt action:remove")


async def test_a_gm_who_names_a_worker_has_them_roll(play):
    await play(f"{BOLT}\nas gm\n/workshop bolt action:remove droid:Box by:hunter")
    assert (await play.droid()).bolt


async def test_removing_one_of_two_like_parts_leaves_the_other(play):
    await play("as gm\n/gm grant droid:Box item:holocam")
    parts = (await play.droid()).sheet.parts
    await play("/gm grant droid:Box item:holocam")
    await play("as pilot\n/workshop remove part:holocam\ntap remove")
    assert len((await play.droid()).sheet.parts) == len(parts)
    assert len((await play.member()).inventory) == 1


async def test_a_removed_database_is_gone_for_good(play):
    parts = (await play.droid()).sheet.parts
    await play("as gm\n/gm grant droid:Box item:planetary systems database")
    await play("as pilot\n/workshop remove part:planetary\ntap remove")
    assert ((await play.droid()).sheet.parts, (await play.member()).inventory) == (parts, ())


async def test_a_removed_drive_keeps_its_move_in_the_inventory(play):
    [wheels] = (await play.droid()).sheet.drives
    await play("/workshop remove part:wheels\ntap remove")
    assert [item.drive for item in (await play.member()).inventory] == [wheels]


async def test_stored_jumps_go_with_the_part_that_held_them(play):
    await play("/droid jumps droid:Box store:Yavin")
    [buffer] = (part for part in (await play.droid()).sheet.parts if part.jumps)
    await play("/workshop remove part:wheels\ntap remove")
    assert len((await play.droid()).jumps) == 1
    await play(f'/workshop remove part:"{buffer.name}"\ntap remove')
    assert (await play.droid()).jumps == ()


async def test_failed_repairs_add_up_and_their_parts_are_bought_once(play):
    await play(f"as gm\n/hit droid:Box amount:12\nas pilot\n{MISS}\n{MISS}")
    droid = await play.droid()
    assert (droid.repair_failures, droid.parts_paid, await play.credits()) == (2, 679, 5000 - 679)
