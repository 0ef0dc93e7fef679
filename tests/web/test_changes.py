"""What changes the stack, and what the page does when the stack changes under it."""

import re
import threading

from playwright.sync_api import expect

from minutewise import limits
from minutewise.errors import InputError
from minutewise.service.runs import pieces
from minutewise.service.storage import bucket
from tests.harness import own_json
from tests.web.browsing import SAMPLES, TRACTOR, VIOLIN, check_accessible, follow, look_again, press

CUT_OFF = '{"utterances": ['


def choose(page, files):
    if not page.get_by_role("dialog").is_visible():
        press(page, "Upload")
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    page.locator("input[type=file]").set_input_files(chosen)
    press(page.get_by_role("dialog"), "Upload")
    return page.locator(".uploads > li")


def test_a_dropped_transcript_is_stored_and_replaced_only_when_asked(page, visit, stack):
    visit()
    expect(page.get_by_role("heading", name="No meetings yet")).to_be_visible()
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "2024-03-05.txt"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(drop, VIOLIN)
    page.get_by_label("Meeting", exact=True).fill("50% off? #2")
    press(page.get_by_role("dialog"), "Upload")
    follow(page, "Open 50% off? #2")
    expect(page.locator(".speech")).to_contain_text(VIOLIN)
    expect(page.locator(".heading")).to_contain_text("Mar 5, 2024")

    entry = choose(page, {"50% off? #2.txt": TRACTOR})
    expect(entry).to_contain_text("already has a transcript")
    assert (stack.folder / "transcripts/50% off? #2.upload").read_text() == VIOLIN
    press(entry, "Replace")
    press(page, "Done")
    expect(page.locator(".speech")).to_contain_text(TRACTOR)

    press(choose(page, {"50% off? #2.md": VIOLIN}), "Add as minutes")
    follow(page, "Open 50% off? #2")
    expect(page.locator(".minute")).to_contain_text(VIOLIN)
    assert "tractor" in stack.keywords("50~25 off~3F ~232")[0]


def test_what_needs_an_answer_comes_first_and_cancel_cancels(page, visit, stack):
    stack.drop({"taken.txt": VIOLIN, "spoilt.txt": VIOLIN})
    cause = stack.call("PUT", "/meetings/any/transcript", data=CUT_OFF).json()["message"]
    visit()
    good = {f"{n}.txt": TRACTOR for n in range(3)} | {"hall.md": VIOLIN, "hall.json": own_json((0, "Ida", TRACTOR))}
    entries = choose(page, good | {"taken.txt": TRACTOR, "spoilt.json": CUT_OFF})
    expect(page.locator(".tally")).to_have_text("2 files need your attention. 5 of 7 uploaded.")
    expect(entries.nth(0).get_by_role("button", name="Replace")).to_be_in_viewport()
    expect(entries.nth(1).get_by_text(cause)).to_be_in_viewport()
    expect(page.get_by_role("button", name="Replace")).to_have_count(1)
    check_accessible(page)
    page.keyboard.press("Escape")
    expect(page.get_by_text("2 files were not uploaded.")).to_be_visible()
    stack.wait_until_indexed()
    assert stack.get("/meetings/hall")["minutes"] == ["hall"]

    # The first of these never gets under way, and holds up the second.
    page.route("**/meetings/first/transcript?*", lambda _: None)
    choose(page, {"first.txt": VIOLIN, "second.txt": VIOLIN})
    press(page, "Cancel")
    expect(choose(page, {"third.txt": VIOLIN})).to_have_text([re.compile("Uploaded")])
    assert [name for name in ("first", "second", "third") if bucket.files_of("main", name)] == ["third"]


def test_a_large_file_goes_to_the_bucket_without_the_token_and_is_read_before_replace_is_offered(page, visit, stack):
    stack.drop({"large.txt": TRACTOR, "broken.txt": TRACTOR})
    puts, padding = [], " " * limits.API_BODY_BYTES
    page.on("request", lambda request: request.method == "PUT" and puts.append(request))
    visit()
    entries = choose(page, {"broken.json": CUT_OFF + padding})
    expect(entries).to_contain_text("cut off")
    choose(page, {"large.json": own_json((0, "Ida", VIOLIN)) + padding})
    press(page, "Replace")
    expect(entries).to_contain_text(["cut off", "Uploaded"])

    stack.wait_until_indexed()
    assert "violin" in stack.keywords("large")[0]
    assert "tractor" in stack.keywords("broken")[0]
    assert [(put.url.startswith(stack.url), "authorization" in put.all_headers()) for put in puts] == [
        (False, False)
    ] * 3


def test_a_live_meeting_leaves_focus_and_place_alone_and_can_be_followed(page, visit, stack):
    stack.drop({f"intervals/live/{n}.txt": VIOLIN for n in range(14) if n != 1})
    visit("/meetings/live?at=720")
    expect(page.locator(".gap")).to_have_text("Nothing has arrived for 1:00–2:00")
    expect(page.locator(".speech")).to_contain_text(VIOLIN)
    reading = page.locator("[data-index='12']")
    reading.focus()
    place = reading.bounding_box()["y"]

    stack.drop({f"intervals/live/{n}.txt": TRACTOR for n in (1, 12, 14)})
    for index in (1, 12, 14):
        expect(page.locator(f"[data-index='{index}']")).to_contain_text("tractor")
    expect(page.locator(".speech")).to_contain_text(TRACTOR)
    expect(page.locator(".gap")).to_have_count(0)
    expect(reading).to_be_focused()
    assert abs(reading.bounding_box()["y"] - place) <= 1

    expect(page.get_by_role("button", name="New keywords")).to_be_visible()
    page.get_by_label("Follow live").check()
    expect(page.get_by_role("button", name="New keywords")).to_have_count(0)
    expect(page).to_have_url(re.compile(r"\?follow=1$"))

    follow(page, "Transcript")
    line = page.locator(".utterances li").nth(5)
    line.evaluate("line => line.scrollIntoView()")
    place = line.bounding_box()["y"]
    stack.drop({"intervals/live/15.txt": "ዛሬ ስለ በጀቱ እንነጋገራለን እና ነገ ስለ አዲሱ ፕሮጀክት እቅድ ከቡድኑ ጋር እንወያያለን " * 3})
    expect(page.locator(".utterances li").last).to_contain_text("ዛሬ")
    assert abs(line.bounding_box()["y"] - place) <= 1

    follow(page, "Timeline")
    expect(page.get_by_label("Follow live")).to_be_checked()
    warning = stack.get("/meetings/live/keywords", next=15)["intervals"][0]["warning"]
    expect(page.locator(".said .notice")).to_have_text(warning)
    press(page, "Delete this interval")
    press(page, "Delete interval")
    expect(page.locator("[data-index]")).to_have_count(15)

    page.set_viewport_size({"width": 320, "height": 640})
    follow(page.locator("main"), "Meetings")
    follow(page, "live")
    expect(page.get_by_role("button", name="Latest keywords at ≈14:00")).to_be_in_viewport()
    expect(page.get_by_role("link", name="Catch-up")).to_be_in_viewport()
    check_accessible(page)


def test_a_meeting_names_its_files_and_none_goes_without_a_question(page, visit, stack):
    hidden = {"board.md": "An agenda.", "board.txt": "An old draft."}
    stack.drop(hidden | {"transcripts/board.vtt": f"WEBVTT\n\n00:01.000 --> 00:05.000\n{VIOLIN}\n"})
    stack.drop({"minutes/board/strings.txt": VIOLIN, "minutes/board/farm.txt": TRACTOR})
    visit("/meetings/board")
    follow(page, "Files 2 not shown")
    expect(page.locator(".files > li").first).to_contain_text("board.mdNot shown")
    for key in ("board.md", "minutes/board/farm.txt"):
        press(page, f"Delete {key}")
        press(page, "Delete file")
    expect(page.locator(".files code")).to_have_text(
        ["board.txt", "minutes/board/strings.txt", "transcripts/board.vtt"]
    )
    expect(page.locator(".notice")).to_have_text([re.compile("board.txt is not shown")])

    press(page, "Delete")
    expect(page.get_by_role("list", name="This deletes").locator("li")).to_have_text(
        ["minutes/board/strings.txt", "transcripts/board.vtt"]
    )
    expect(page.get_by_role("list", name="may then be shown")).to_have_text("board.txt")
    check_accessible(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Delete", exact=True)).to_be_focused()
    assert len(bucket.files_of("main", "board")) == 3
    press(page, "Delete")
    press(page, "Delete meeting")
    expect(page.get_by_role("heading", name="Meetings", exact=True)).to_be_visible()
    assert [file.key for file in bucket.files_of("main", "board")] == ["board.txt"]


def test_word_lists_outlive_a_look_elsewhere_and_merge_with_what_another_has_saved(page, visit, stack):
    stack.drop({"farm.txt": TRACTOR, "ignore.txt": "barn\noil\n"})
    visit("/words")
    words = page.get_by_role("textbox", name="Words to ignore")
    words.fill("oil\ntractor, gearbox\n")
    visit("/problems")
    expect(page.get_by_role("heading", name="No problems")).to_be_visible()
    assert stack.call("PATCH", "/words/ignore", json={"add": ["hay"]}).ok
    visit("/words")
    press(page.get_by_role("region", name="Words to ignore"), "Save")
    expect(words).to_have_value("oil\nhay\ntractor\ngearbox")
    stack.wait_until_indexed()
    assert stack.keywords("farm")[0].isdisjoint({"tractor", "gearbox"})


def test_an_open_search_offers_what_is_new_and_drops_what_is_deleted(page, visit, stack):
    visit("/search?q=violin")
    found = page.locator(".hits a")
    expect(page.get_by_role("heading", name="Nothing found")).to_be_visible()
    stack.drop({"a.txt": VIOLIN})
    expect(found).to_have_text(["a"])

    page.locator(".hits mark").first.click()
    stack.drop({"b.txt": VIOLIN})
    look_again(page)
    expect(page.locator(".news")).to_contain_text("This has changed")
    expect(found).to_have_text(["a"])
    press(page, "Update")
    expect(found).to_have_count(2)

    page.locator(".hits mark").first.click()
    assert stack.call("DELETE", "/meetings/a").ok
    look_again(page)
    expect(found).to_have_text(["b"])


def test_a_run_shows_its_progress_its_failure_and_its_staleness(page, visit, stack, monkeypatch):
    stack.drop({"minutes/a/violin.txt": VIOLIN, "minutes/b/violin.txt": VIOLIN})
    release, nodes = threading.Event(), page.locator(".node")

    def refuse(*_):
        release.wait(30)
        raise InputError("The disk is full.")

    visit("/related")
    expect(page.get_by_role("heading", name="No map yet")).to_be_visible()
    with monkeypatch.context() as outage:
        outage.setattr(pieces, "join", refuse)
        press(page, "Analyse now")
        expect(page.get_by_role("progressbar", name="Analysis")).to_be_visible()
        release.set()
        expect(page.get_by_text("The last analysis failed. The disk is full.")).to_be_visible()

    press(page, "Analyse now")
    expect(nodes).to_have_count(2)
    stack.drop({"minutes/c/violin.txt": VIOLIN})
    look_again(page)
    expect(page.get_by_text("Out of date")).to_be_visible()

    nodes.first.click()
    stack.run()
    look_again(page)
    expect(page.locator(".news")).to_contain_text("This has changed")
    expect(nodes).to_have_count(2)
    press(page, "Update")
    nodes.nth(2).click()
    assert stack.call("DELETE", "/meetings/a").ok
    look_again(page)
    expect(nodes).to_have_count(2)


def test_a_problem_is_dismissed_apart_from_deleting_its_file(page, visit, stack, monkeypatch):
    stack.drop({"<b>notes.json": CUT_OFF, "cut.json": CUT_OFF, "index.js": VIOLIN})
    with monkeypatch.context() as outage:
        outage.setattr(bucket, "read", lambda *_, **__: 1 / 0)
        stack.drop({"board.txt": VIOLIN})
    visit("/problems")
    expect(page.get_by_role("link", name="Problems")).to_have_text("Problems3")
    expect(page.get_by_role("region", name="Passed over")).to_contain_text(re.compile("index.js.*to include it"))
    press(page, "Dismiss index.js")
    press(page, "Dismiss cut.json")
    press(page, "Delete <b>notes.json")
    press(page, "Delete file")
    press(page, "Retry")
    expect(page.get_by_role("heading", name="No problems", exact=True)).to_be_visible()
    assert sorted(path.name for path in stack.folder.glob("[!.]*")) == ["board.txt", "cut.json", "index.js"]


def test_while_the_stack_indexes_nothing_passes_for_complete_or_is_replaced(page, visit, stack, monkeypatch):
    release, read = threading.Event(), bucket.read
    monkeypatch.setattr(
        bucket, "read", lambda key, **more: ("meeting" not in key or release.wait(60)) and read(key, **more)
    )
    for n in range(26):
        bucket.write(f"meeting {n}.txt", VIOLIN.encode())
    visit("/search?q=violin")
    expect(page.get_by_role("heading", name="Nothing found for “violin” so far")).to_be_visible()
    visit("/meetings?order=name")
    expect(page.get_by_role("heading", name="Still indexing")).to_be_visible()
    expect(page.get_by_text("files to go")).to_be_visible()
    expect(choose(page, {"meeting 3.txt": TRACTOR})).to_contain_text("already has a transcript")
    page.keyboard.press("Escape")

    release.set()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    press(page, "More meetings")
    expect(page.locator(".entry")).to_have_count(26)
    page.reload()
    expect(page.locator(".entry")).to_have_count(26)


def test_one_click_accepts_or_rejects_a_proposed_name(page, visit, stack):
    stack.drop({str(path.relative_to(SAMPLES)): path.read_bytes() for path in SAMPLES.rglob("minutes/*/*.txt")})
    stack.run()
    proposed = stack.get("/proposals")["proposals"]
    accepted = next(one for one in proposed[:10] if one["heard_as"])
    rejected = next(one for one in proposed if one != accepted)
    visit("/words")
    press(page, f"Reject {rejected['name']}")
    expect(page.get_by_text("will not be proposed again")).to_be_visible()
    press(page, f"Accept {accepted['name']}")
    expect(page.get_by_role("textbox", name="Glossary")).to_have_value(
        f"{accepted['name']} = {' | '.join(accepted['heard_as'])}"
    )
    assert {accepted["name"], rejected["name"]}.isdisjoint(one["name"] for one in stack.get("/proposals")["proposals"])
