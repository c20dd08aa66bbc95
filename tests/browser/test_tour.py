"""The demo's tour in a real browser. `make test-browser` runs this."""

import shutil

import pytest
from playwright.async_api import async_playwright, expect

from bot.demo.serving import open_demo
from tests.browser.tapping import PATIENCE, tap_in_page
from tests.demo.tour import SEED, TOUR


@pytest.mark.parametrize("width", [390, 1280], ids=["phone", "desktop"])
async def test_a_visitor_taps_through_the_tour(width):
    async with open_demo(SEED) as demo, async_playwright() as playwright:
        # Without a Chromium on the PATH, Playwright uses the one that it installed itself.
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": width, "height": 800})
        page.set_default_timeout(PATIENCE)
        errors = []
        page.on("pageerror", errors.append)
        await page.goto(demo.page.url)
        await expect(page.get_by_role("button", name=TOUR[0].label)).to_be_in_viewport()
        for tap in TOUR:
            await tap_in_page(page, tap)
        assert await page.evaluate("document.documentElement.scrollWidth") <= width
        assert errors == []
