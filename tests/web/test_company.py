"""Signing in, roles and spaces. The tests share a stack, and each changes only spaces of its own."""

import re

import pytest
from playwright.sync_api import expect

from tests.access.provider import Provider
from tests.harness import Stack
from tests.web.browsing import TRACTOR, VIOLIN, check_accessible, follow, look_again, press

SIGN_IN = "Sign in with your work account"


@pytest.fixture(scope="module")
def provider():
    with Provider() as running:
        yield running


@pytest.fixture(scope="module")
def stack(tmp_path_factory, provider):
    with Stack(tmp_path_factory.mktemp("company") / "served", provider.parameters) as running:
        members = {"user:ida@example.org": "reader", "group:people": "uploader"}
        assert running.call("PUT", "/spaces/hr", json={"members": members}).ok
        running.drop({"spaces/hr/review.txt": VIOLIN, "spaces/hr/notes.py": "", "board.txt": TRACTOR})
        yield running


@pytest.fixture
def hosts(hosts, provider):
    return *hosts, f"{provider.url}/"


def sign_in(page, address, person):
    page.goto(address)
    press(page, SIGN_IN)
    press(page, person)


def test_a_reader_signs_in_at_the_provider_and_is_offered_nothing_that_changes_anything(page, stack):
    address = f"{stack.url}/#/meetings/review/files?space=hr"
    sign_in(page, address, "Deny")
    expect(page.get_by_role("alert")).to_contain_text("did not sign you in")
    page.set_viewport_size({"width": 320, "height": 640})
    check_accessible(page)
    press(page, SIGN_IN)
    press(page, "ida")
    expect(page).to_have_url(address)

    for view, content in {
        "meetings/review/files": ".files",
        "problems": ".files",
        "words": "textarea",
        "related": ".run .notice",
    }.items():
        page.goto(f"{stack.url}/#/{view}?space=hr")
        expect(page.locator(content).locator("visible=true").first).to_be_visible()
        expect(page.get_by_role("button")).to_have_count(2)
    expect(page.get_by_role("link", name="Settings")).to_have_count(0)
    expect(page.get_by_label("Space")).to_have_count(0)
    page.goto(f"{stack.url}/#/meetings/board")
    expect(page.get_by_role("heading", name="There is no such space")).to_be_visible()


def test_a_token_that_has_run_out_is_renewed_unasked(page, stack, provider):
    sign_in(page, stack.url, "ida")
    expect(page.locator(".entry h2 a")).to_have_text(["review"])
    renewal, asked = page.evaluate("sessionStorage['minutewise.renewal']"), []

    # This provider renews no ID token, so the answer is that of a second sign-in.
    def renew(route):
        asked.append(route.request.method)
        route.fulfill(json=provider.sign_in(stack.url, "ida"))

    page.route("**/sign-in", renew)
    page.evaluate("sessionStorage['minutewise.token'] = 'no.longer.valid'")
    page.reload()
    expect(page.locator(".entry h2 a")).to_have_text(["review"])
    assert asked == ["POST"]
    assert page.evaluate("sessionStorage['minutewise.renewal']") not in (renewal, "")


def test_a_code_that_this_tab_did_not_ask_for_is_not_redeemed(page, stack):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.goto(stack.url)
    press(page, SIGN_IN)
    expect(page.get_by_role("button", name="Deny")).to_be_visible()
    page.goto(f"{stack.url}/?code=another&state=another")
    expect(page.get_by_role("alert")).to_contain_text("did not begin in this tab")
    assert (posts, page.url) == ([], f"{stack.url}/")


def test_an_uploader_adds_a_meeting_but_cannot_replace_one(page, stack):
    sign_in(page, stack.url, "bo")
    expect(page.get_by_role("heading", name="You may add meetings here")).to_be_visible()
    expect(page.get_by_role("navigation")).to_have_count(0)
    press(page, "Upload")
    page.locator("input[type=file]").set_input_files(
        {"name": "review.txt", "mimeType": "text/plain", "buffer": b"Hay."}
    )
    press(page.get_by_role("dialog"), "Upload")
    expect(page.locator(".uploads")).to_contain_text("already has a transcript")
    expect(page.get_by_role("button", name="Replace")).to_have_count(0)


def test_an_administrator_makes_a_space_and_looks_after_it(page, stack):
    sign_in(page, stack.url, "root")
    follow(page, "Settings")
    dialog = page.get_by_role("dialog")
    press(page, "New space")
    for name in ("Legal team", "legal"):
        dialog.get_by_label("Name").fill(name)
        press(page, "Create")
        if " " in name:
            expect(dialog.get_by_role("alert")).to_contain_text("lower-case")
    expect(page.get_by_role("combobox", name="Space")).to_have_value("legal")

    press(page, "Add a member")
    assert stack.call("PUT", "/spaces/legal", json={"members": {"group:counsel": "editor"}}).ok
    dialog.get_by_label("E-mail address").fill("Cy@example.org")
    press(page, "Add")
    expect(page.locator("tbody tr")).to_contain_text(["counselGroupeditor", "cy@example.orgPersonreader"])
    page.set_viewport_size({"width": 320, "height": 640})
    check_accessible(page)
    press(page, "Remove counsel")
    press(page, "Remove member")
    expect(page.locator("tbody tr")).to_have_count(1)

    follow(page, "Tokens")
    press(page, "New token")
    dialog.get_by_label("Name of the program").fill("recogniser")
    press(page, "Create")
    token = page.get_by_label("Token for recogniser").input_value()
    check_accessible(page)
    for name in ("2001-01-01 old", "new"):
        assert stack.call("PUT", f"/meetings/{name}/transcript", token, params={"space": "legal"}, data=VIOLIN).ok
    press(page, "Revoke recogniser")
    press(page, "Revoke token")
    expect(page.get_by_role("heading", name="No tokens yet")).to_be_visible()

    stack.wait_until_indexed()
    follow(page, "Retention")
    page.get_by_label("Days to keep").fill("30")
    check_accessible(page)
    press(page, "Save")
    expect(page.get_by_role("alertdialog")).to_contain_text("1 meeting will be deleted")
    assert [space["retention_days"] for space in stack.get("/spaces")["spaces"] if space["name"] == "legal"] == [None]
    press(page, "Delete 1 meeting")
    expect(page.get_by_text("Meetings are deleted 30 days after their date.")).to_be_visible()

    follow(page, "Audit log")
    expect(page.locator("tbody")).to_contain_text(re.compile("root@example.org.*set retention to 30 days"))
    check_accessible(page)


def test_a_meeting_is_dated_renamed_and_moved_and_then_found_from_another_space(page, visit, stack):
    stack.drop({"spaces/drafts/talk.txt": "The zeppelin needs a hangar.", "spaces/archive/other.txt": TRACTOR})
    assert stack.call("PUT", "/spaces/drafts", json={}).ok
    visit("/meetings/talk?space=drafts")
    dialog = page.get_by_role("dialog")
    press(page, "Edit")
    dialog.get_by_label("Date").fill("2024-03-05")
    press(page, "Save")
    expect(page.locator(".heading")).to_contain_text("Mar 5, 2024")

    press(page, "Edit")
    dialog.get_by_label("Space").select_option("archive")
    dialog.get_by_label("Name").fill("other")
    press(page, "Save")
    expect(dialog.get_by_role("alert")).to_contain_text("already a meeting")
    check_accessible(page)
    dialog.get_by_label("Name").fill("air/talk")
    press(page, "Save")
    expect(page.locator(".heading")).to_contain_text(re.compile("air/talk.*Mar 5, 2024"))

    follow(page, "Search")
    page.get_by_role("combobox", name="Space").select_option("drafts")
    expect(page).to_have_url(re.compile("search.space=drafts"))
    visit("/search?q=zeppelin&space=drafts")
    expect(page.get_by_role("heading", name="Nothing found")).to_be_visible()
    page.get_by_label("All my spaces").check()
    follow(page, "air/talk")
    expect(page.locator(".spot")).to_contain_text("zeppelin")
    expect(page.get_by_role("combobox", name="Space")).to_have_value("archive")


def test_a_token_that_stops_working_leads_to_the_form_and_back(page, stack):
    token = stack.new_token("main", "reader")
    page.goto(f"{stack.url}/#token={token}")
    follow(page, "Entities")
    page.route("**/status?*", lambda route: route.fulfill(status=401, json={"message": "Revoked."}))
    look_again(page)
    expect(page.get_by_role("alert")).to_contain_text("may have changed")
    page.unroute("**/status?*")
    page.get_by_text("Use an access token instead").click()
    page.get_by_label("Access token").fill(stack.token)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="No entities yet")).to_be_visible()
