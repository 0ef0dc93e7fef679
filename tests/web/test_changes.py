"""What changes the stack, and what the page does when the stack changes under it."""

import threading

from playwright.sync_api import expect

from minutewise import limits
from minutewise.errors import InputError
from minutewise.service import access, bucket
from minutewise.service.aws import client
from minutewise.service.runs import pieces
from tests.harness import own_json

VIOLIN = "The violin bridge cracked, and the luthier needs maple for the violin."
TRACTOR = "The tractor gearbox leaks oil, so the tractor stays in the barn."


def choose(page, name, text):
    if not page.get_by_role("dialog").is_visible():
        page.get_by_role("button", name="Upload", exact=True).click()
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})
    return page.locator(".uploads > li").last


def send(page):
    page.get_by_role("dialog").get_by_role("button", name="Upload", exact=True).click()


def test_a_dropped_transcript_is_stored_and_replaced_only_when_asked(page, visit, stack):
    visit()
    expect(page.get_by_role("heading", name="No meetings yet")).to_be_visible()
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "50% off? #2.txt"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(drop, VIOLIN)
    send(page)
    page.get_by_role("link", name="Open 50% off? #2").click()
    expect(page.locator(".speech")).to_contain_text(VIOLIN)

    page.reload()
    entry = choose(page, "50% off? #2.txt", TRACTOR)
    send(page)
    expect(entry).to_contain_text("already has a transcript")
    assert (stack.folder / "transcripts/50% off? #2.upload").read_text() == VIOLIN
    entry.get_by_role("button", name="Replace").click()
    page.get_by_role("button", name="Done").click()
    expect(page.locator(".speech")).to_contain_text(TRACTOR)

    page.get_by_role("button", name="Add minutes").click()
    entry = choose(page, "strings.txt", VIOLIN)
    send(page)
    entry.get_by_role("link", name="Open 50% off? #2").click()
    expect(page.locator(".minute")).to_contain_text(f"strings{VIOLIN}")


def test_a_large_file_goes_to_the_bucket_without_the_token_and_any_refusal_is_explained(page, visit, stack):
    puts, padding = [], " " * limits.API_BODY_BYTES
    page.on("request", lambda request: request.method == "PUT" and puts.append(request))
    visit()
    cut_off = '{"utterances": ['
    cause = stack.call("PUT", "/meetings/any/transcript", data=cut_off).json()["message"]
    choose(page, "small.json", cut_off)
    choose(page, "large.json", own_json((0, "Ida", VIOLIN)) + padding)
    choose(page, "broken.json", cut_off + padding)
    send(page)
    expect(page.locator(".uploads > li")).to_contain_text([cause, "Uploaded", cause])

    assert "violin" in stack.keywords("large")[0]
    sent = [(put.url.startswith(f"{stack.url}/"), "authorization" in put.all_headers()) for put in puts]
    assert sent == [(True, True), (False, False), (False, False)]
    assert {put.headers["content-type"] for put in puts} == {"application/octet-stream"}


def test_new_late_and_replaced_intervals_appear_and_leave_focus_and_scroll_alone(page, visit, stack):
    stack.drop({f"intervals/live/{n}.txt": VIOLIN for n in range(14) if n != 1})
    visit("/meetings/live?at=720")
    expect(page.locator(".gap")).to_have_text("Nothing for 1:00–2:00")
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

    page.get_by_label("Follow live").check()
    stack.drop({"intervals/live/15.txt": "ዛሬ ስለ በጀቱ እንነጋገራለን እና ነገ ስለ አዲሱ ፕሮጀክት እቅድ ከቡድኑ ጋር እንወያያለን " * 3})
    expect(page.locator("[data-index='15']")).to_have_attribute("aria-current", "true")
    warning = stack.get("/meetings/live/keywords", next=15)["intervals"][0]["warning"]
    expect(page.locator(".said .notice")).to_have_text(warning)
    page.get_by_role("link", name="Catch-up").click()
    expect(page.locator(".stretches")).to_be_visible()
    expect(page.get_by_text(warning)).to_be_visible()


def test_a_meeting_is_deleted_only_after_confirmation(page, visit, stack):
    stack.drop({"board.txt": VIOLIN, "minutes/board/strings.txt": VIOLIN, "farm.txt": TRACTOR})
    visit("/meetings/board")
    page.get_by_role("button", name="Delete").click()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Delete")).to_be_focused()
    assert len(list(bucket.files())) == 3

    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete meeting").click()
    expect(page.locator(".meetings h2 a")).to_have_text(["farm"])
    assert [file.key for file in bucket.files()] == ["farm.txt"]


def test_a_word_list_outlives_a_look_elsewhere_and_takes_effect_when_saved(page, visit, stack):
    stack.drop({"farm.txt": TRACTOR})
    assert "tractor" in stack.keywords("farm")[0]
    visit("/words")
    page.get_by_role("textbox", name="Words to ignore").fill("tractor\n")
    visit("/problems")
    expect(page.get_by_role("heading", name="No problems")).to_be_visible()
    visit("/words")
    page.get_by_role("region", name="Words to ignore").get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    stack.wait_until_indexed()
    assert "tractor" not in stack.keywords("farm")[0]


def test_a_run_shows_its_progress_its_failure_and_its_staleness(page, visit, stack, monkeypatch):
    stack.drop({"minutes/a/strings.txt": VIOLIN, "minutes/b/farm.txt": TRACTOR})
    release = threading.Event()

    def refuse(*_):
        release.wait(30)
        raise InputError("The disk is full.")

    visit("/related")
    expect(page.get_by_role("heading", name="No map yet")).to_be_visible()
    with monkeypatch.context() as outage:
        outage.setattr(pieces, "join", refuse)
        page.get_by_role("button", name="Analyse now").click()
        expect(page.get_by_role("progressbar", name="Analysis")).to_be_visible()
        release.set()
        expect(page.get_by_text("The last analysis failed. The disk is full.")).to_be_visible()

    page.get_by_role("button", name="Analyse now").click()
    expect(page.locator(".node")).to_have_count(2)
    expect(page.get_by_text("Up to date: 2 texts")).to_be_visible()
    stack.drop({"minutes/c/more.txt": VIOLIN})
    visit("/entities")
    expect(page.get_by_text("Out of date")).to_be_visible()


def test_a_run_that_starts_by_itself_does_not_take_the_view_from_someone_using_it(page, visit, stack):
    stack.drop({"minutes/a/violin.txt": VIOLIN, "minutes/b/violin.txt": VIOLIN})
    stack.run()
    stack.drop({"minutes/c/violin.txt": VIOLIN})
    visit("/related")
    expect(page.get_by_text("Out of date")).to_be_visible()
    page.locator(".node").first.click()

    stack.run()
    newer = page.get_by_role("button", name="Update")
    expect(newer).to_be_visible()
    expect(page.locator(".node")).to_have_count(2)
    newer.click()
    expect(page.locator(".node")).to_have_count(3)
    expect(page.get_by_text("Up to date: 3 texts")).to_be_visible()


def test_problems_are_explained_deleted_and_retried(page, visit, stack, monkeypatch):
    stack.drop({"<b>notes": VIOLIN})
    with monkeypatch.context() as outage:
        outage.setattr(bucket, "read", lambda key: 1 / 0)
        stack.drop({"board.txt": VIOLIN})
    visit("/problems")
    expect(page.get_by_role("link", name="Problems")).to_have_text("Problems2")
    expect(page.locator(".problems > li")).to_contain_text(stack.get("/problems")["problems"][0]["cause"])
    page.get_by_role("button", name="Delete <b>notes").click()
    page.get_by_role("button", name="Delete file").click()
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_role("heading", name="No problems")).to_be_visible()
    visit("/meetings")
    expect(page.locator(".meetings h2 a")).to_have_text(["board"])


def test_indexing_shows_progress_and_an_upload_cannot_replace_what_is_not_listed_yet(page, visit, stack, monkeypatch):
    release, read = threading.Event(), bucket.read
    monkeypatch.setattr(bucket, "read", lambda key: release.wait(60) and read(key))
    for n in range(26):
        bucket.write(f"meeting {n}.txt", VIOLIN.encode())
    visit("/meetings?order=name")
    expect(page.get_by_text("Indexing: 26 files to go")).to_be_visible()
    entry = choose(page, "meeting 3.txt", TRACTOR)
    send(page)
    expect(entry).to_contain_text("may already have a transcript")
    page.keyboard.press("Escape")

    release.set()
    expect(page.get_by_text("1–25 of 26")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_a_rotated_token_leads_to_the_form_and_back(page, visit, stack):
    visit()
    secret = stack.deployment.environment["MINUTEWISE_TOKEN_SECRET"]
    client("secretsmanager").put_secret_value(SecretId=secret, SecretString="a+new/token")
    access._secrets().clear_cache()
    visit("/entities")
    expect(page.get_by_role("alert")).to_contain_text("may have changed")
    page.get_by_label("Access token").fill("a+new/token")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="No entities yet")).to_be_visible()
