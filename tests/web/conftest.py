"""Browser tests run in Chromium, or in Firefox with MINUTEWISE_TEST_BROWSER=firefox."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.browsing import IS_FIREFOX

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# These start processes for each window that no test uses, and take most of the time of opening one.
UNUSED = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
PATIENCE_MILLISECONDS = 30_000


@pytest.fixture(scope="module")
def browser():
    names = ("firefox-esr", "firefox") if IS_FIREFOX else ("chromium", "chromium-browser")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"there is no {names[0]} on PATH")
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        if IS_FIREFOX:
            # This channel drives an ordinary Firefox, by WebDriver BiDi.
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=program)
        else:
            yield playwright.chromium.launch(
                executable_path=program, args=[*QUIET, UNUSED, "--no-first-run", "--disable-gpu"]
            )


@pytest.fixture
def hosts(stack):
    return f"{stack.url}/", f"{stack.deployment.endpoint}/", "blob:"


@pytest.fixture
def context(browser, hosts):
    """The test fails if a tab throws, breaks its security policy or calls another host."""
    faults = []

    def watch(tab):
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on(
            "console",
            lambda message: "security policy" in message.text.lower().replace("-", " ") and faults.append(message.text),
        )
        tab.on("request", lambda request: request.url.startswith(hosts) or faults.append(request.url))

    # West of Greenwich, a day that is read as midnight in UTC shows as the day before.
    options = {"viewport": {"width": 1280, "height": 800}, "locale": "en-US", "timezone_id": "America/Los_Angeles"}
    with browser.new_context(**options, **({} if IS_FIREFOX else {"reduced_motion": "reduce"})) as tabs:
        tabs.set_default_timeout(PATIENCE_MILLISECONDS)
        tabs.on("page", watch)
        yield tabs
    assert faults == []


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture
def visit(page, stack):
    """Go to an address in a tab that has the deployment's token."""
    page.add_init_script(f"if (location.host) sessionStorage['minutewise.token'] = {stack.token!r}")
    return lambda address="/": page.goto(f"{stack.url}/#{address}")
