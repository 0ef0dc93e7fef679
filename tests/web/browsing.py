"""What the browser tests share."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import minutewise
from tests.harness import soon

IS_FIREFOX = os.environ.get("MINUTEWISE_TEST_BROWSER") == "firefox"

SAMPLES = Path(minutewise.__file__).parent / "samples/bucket"
VIOLIN = "The violin bridge cracked, and the luthier needs maple for the violin."
TRACTOR = "The tractor gearbox leaks oil, so the tractor stays in the barn."


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def follow(within, name):
    within.get_by_role("link", name=name, exact=True).click()


def settled(page):
    # The address changes before the view does.
    page.evaluate("new Promise(requestAnimationFrame)")
    expect(page.locator("main h1")).to_be_attached()
    expect(page.get_by_role("status", name="Loading")).to_have_count(0)


def look_again(page):
    """As when the reader comes back to the tab, which saves waiting for the next poll."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def check_accessible(page):
    """By axe's rules, and with no scrolling sideways."""
    settled(page)
    # Playwright's own polling uses eval, which the page's security policy forbids.
    soon(lambda: page.evaluate("document.getAnimations().every(one => one.effect.getTiming().iterations > 1)"))
    if page.evaluate("'axe' in window"):
        found = page.evaluate("axe.run({resultTypes: ['violations']})")
    else:
        found = Axe().run(page).response
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in found["violations"]] == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
