"""Making one of the tour's taps on the demo's page."""

import re

from playwright.async_api import expect

PATIENCE = 60_000  # milliseconds


async def tap_in_page(page, tap):
    await page.get_by_label("Viewing as").select_option(label=tap.member)
    channel = page.get_by_role("log")
    label = re.compile(f"^{re.escape(tap.label)}")
    if tap.in_menu:
        card = channel.get_by_role("article").filter(has=page.get_by_role("combobox")).last
        await card.get_by_role("combobox").first.click()
        await page.get_by_role("option", name=label).click()
    else:
        await channel.get_by_role("button", name=label).last.click()
    if tap.typed:
        await page.get_by_role("dialog").get_by_role("textbox").fill(tap.typed)
        await page.get_by_role("dialog").get_by_role("button", name="Submit").click()
    await expect(channel.get_by_text(tap.shows).last).to_be_in_viewport(timeout=PATIENCE)
