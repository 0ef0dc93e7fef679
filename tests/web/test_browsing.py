"""Reading meetings. Nothing here changes the stack, so the tests share one."""

import json
import re
import shutil
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.harness import Stack, own_json
from tests.web.browsing import IS_FIREFOX, SAMPLES, VIOLIN, check_accessible, follow, look_again, press, settled

MARKUP = "<img src=x onerror=alert(1)>"
ODD_NAME = f"Q3/100% ~done? #1 {MARKUP} 会議"
VIEWS = ["/meetings?speaker=Ida", "/search?q=battery", "/related", "/entities", "/words", "/problems"] + [
    f"/meetings/design-review{tab}" for tab in ("?interval=2", "/catch-up", "/transcript", "/minutes", "/files")
]
ODD = own_json(
    (0, MARKUP, f"𠮷𠮷 🎻🎻 The violin bridge cracked {MARKUP} and the luthier needs maple."),
    (190, "Ida", "The orchestra tours Lisbon, and the orchestra needs a coach for Lisbon."),
)
TIMED_TO_THE_SECOND = own_json(
    (180, "Bo", "So the um the ferry timetable changes in the the winter season."),
    (0, "Ida", "🎻 We moved the post grass cluster on Monday."),
    (60, "Ida", "The harbour crane needs a cable, so the harbour crane is idle."),
    (60, "Bo", "Uh-huh."),
    (70, "Bo", "The t. v. in the lobby shows the ferry times."),
    (80, "Ida", "We asked Northern"),
    (81, "Ida", "Freight about the cable."),
)
WEEKLY = f"# Strings\n{VIOLIN}\n# Cranes\nThe harbour crane has its cable."
LONG = own_json(*((60 * n + 5 * k, "Ida", f"Parcel {n} has lantern {k}.") for n in range(125) for k in range(2)))


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples") / "served"
    shutil.copytree(SAMPLES, folder)
    more = {
        f"transcripts/{ODD_NAME}.json": ODD,
        "transcripts/port/2024-03-05 harbour.json": TIMED_TO_THE_SECOND,
        "transcripts/2023-01-09 parcels.json": LONG,
        "minutes/2024-04-01 weekly/2024-04-01 weekly.md": WEEKLY,
        "untimed.txt": "The zeppelin hangar needs a new door.",
        "glossary.txt": "Postgres = post grass\n",
        "deploy.py": "print()",
    }
    for key, text in more.items():
        (folder / key).parent.mkdir(parents=True, exist_ok=True)
        (folder / key).write_text(text)
    with Stack(folder) as running:
        running.wait_until_indexed()
        assert running.run()["status"] == "succeeded"
        yield running


def test_tabs_share_a_sign_in_and_one_sign_out_ends_it_in_all(page, context, stack):
    page.goto(stack.link)
    expect(page.get_by_role("heading", name="Meetings", exact=True)).to_be_visible()
    assert stack.token not in page.url
    assert page.evaluate("localStorage.length") == 0
    other = context.new_page()
    other.goto(f"{stack.url}/#/meetings/field-trial")
    expect(other.get_by_role("heading", name="field-trial")).to_be_visible()
    # A tab that is showing something else hears nothing of the sign-out.
    away = context.new_page()
    away.goto(stack.url)
    settled(away)
    away.goto(f"{stack.url}/assets/limits.js")

    press(page, "Sign out")
    expect(page.get_by_label("Access token")).to_be_visible()
    away.goto(stack.url)
    for tab in (page, other, away):
        expect(tab.get_by_label("Access token")).to_be_visible()
        assert stack.token not in tab.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_a_wrong_token_is_explained_and_the_right_one_leads_where_the_user_was_going(page, stack):
    page.goto(f"{stack.url}/#/meetings/field-trial")
    page.get_by_label("Access token").fill("wrong 合言葉")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not accepted")
    check_accessible(page)
    page.get_by_label("Access token").fill(stack.link)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="field-trial")).to_be_visible()
    # Someone with one space and one token meets nothing of a company's.
    expect(page.get_by_label("Space")).to_have_count(0)
    expect(page.get_by_role("link", name="Settings")).to_have_count(0)


def test_the_keyboard_reaches_an_interval_with_its_speech_graph_and_what_was_said_before(page, visit, stack):
    visit("/meetings/design-review")
    expect(page.locator("[data-index='0']")).to_have_attribute("aria-current", "true")
    page.get_by_role("link", name="Files").focus()
    for key in ("Tab", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("[data-index='1']")).to_be_focused()

    spoken = stack.get("/meetings/design-review/transcript")["intervals"][1]["utterances"]
    expect(page.locator(".speech p")).to_have_text([utterance["text"] for utterance in spoken])
    earlier = stack.get("/meetings/design-review/intervals/1/said-before")["related"]
    expect(page.locator(".earlier a")).to_have_text([minute["name"] for minute in earlier[:2]])
    expect(page.locator(".earlier a").first).to_be_in_viewport()

    nodes = stack.get("/meetings/design-review/intervals/1/graph")["nodes"]
    expect(page.locator(".graph")).to_be_visible()
    drawn = page.locator(".graph .keyword text").all_text_contents()
    assert sorted(drawn) == sorted(node["word"] for node in nodes if node["keyword"])
    boxes = page.locator(".graph text").evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")
    for a, b in combinations(boxes, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]


def test_a_place_is_the_utterance_that_holds_the_words(page, visit):
    harbour, spot = "/meetings/port~2F2024-03-05 harbour", page.locator(".spot")
    visit(harbour)
    expect(page.locator(".speech p")).to_have_text("🎻 We moved the Postgres [heard as post grass] cluster on Monday.")
    page.locator("[data-index='1']").focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".chosen")).to_have_text("harbour crane")
    expect(spot.locator("mark")).to_have_text(["harbour crane"] * 2)
    assert page.url.endswith("?interval=1&mark=harbour+crane&line=0")
    page.reload()
    expect(spot).to_contain_text("harbour crane")

    visit("/search?q=uh-huh")
    page.locator(".hits > li", has_text="harbour").get_by_role("link").click()
    expect(spot).to_contain_text("Uh-huh")
    for place, marks in {
        "at=70&mark=TV": ["t. v"],
        "at=60&mark=crane+cable": ["crane", "cable", "crane", "cable"],
        "at=80&mark=Northern+Freight": ["Northern", "Freight"],
        # A passage, as "said before" links to it, begins before its match.
        "at=0&until=120&mark=ferry|lobby": ["lobby", "ferry"],
    }.items():
        visit(f"{harbour}?{place}")
        expect(page.locator(".speech mark")).to_have_text(marks)
        expect(spot).to_contain_text(marks[0])


def test_odd_names_and_markup_stay_text_from_a_search_to_its_utterance(page, visit):
    visit()
    page.get_by_label("Search everything").fill("violins")
    page.keyboard.press("Enter")
    follow(page, ODD_NAME)
    expect(page.get_by_role("heading", level=1)).to_have_text(ODD_NAME)
    expect(page.locator(".spot .speaker")).to_have_text(MARKUP)
    expect(page.locator(".spot mark")).to_have_text("violin")
    expect(page.locator("main img")).to_have_count(0)
    expect(page.locator(".gap")).to_have_text("No speech begins in 1:00–3:00")


def exported(page, *, related=False):
    page.get_by_text("Export", exact=True).click()
    if related:
        page.get_by_label("Name related meetings").check()
    with page.expect_download() as saved:
        press(page, "JSON")
    return saved.value.suggested_filename, json.loads(saved.value.path().read_bytes())


@pytest.mark.skipif(IS_FIREFOX, reason="Playwright is not told of these downloads in Firefox")
def test_files_are_downloaded_and_an_export_names_other_meetings_only_when_asked(page, visit, stack):
    visit("/meetings/design-review")
    assert "field-trial" in str(exported(page, related=True))
    assert "field-trial" not in str(exported(page))
    visit()
    follow(page, ODD_NAME)
    assert exported(page)[0].endswith("会議.json")
    visit("/entities")
    with page.expect_download() as saved:
        press(page, "Download custom vocabulary")
    assert saved.value.path().read_bytes() == stack.call("GET", "/entities/vocabulary").content


def test_the_catch_up_starts_from_a_minute_and_quotes_as_spoken_on_request(page, visit):
    visit()
    follow(page, ODD_NAME)
    follow(page, "Catch-up")
    expect(page.locator(".stretches")).to_contain_text("orchestra")
    expect(page.locator(".gap")).to_have_count(0)
    for minute, expected in (("9999", "Nothing to tell since"), ("3", "Since 3:00")):
        page.get_by_label("Since minute").press("ControlOrMeta+a")
        page.keyboard.type(f"{minute}\n")
        expect(page.get_by_role("heading", name=expected)).to_be_visible()
    follow(page, "3:10")
    expect(page.locator(".spot")).to_contain_text("Lisbon")

    visit("/meetings/port~2F2024-03-05 harbour/catch-up?since=3")
    expect(page.locator(".stretches")).to_contain_text("the ferry timetable changes in the winter")
    page.get_by_label("Quotes as spoken").check()
    expect(page.locator(".stretches")).to_contain_text("the um the ferry timetable")


def test_search_says_what_was_heard_what_is_estimated_and_when_nothing_is_found(page, visit):
    visit("/search?q=zepelin")
    expect(page.locator(".hits > li").first).to_contain_text(re.compile(r"≈0:00 \(estimated\).*heard as zeppelin"))
    follow(page, "untimed")
    expect(page.get_by_text("Times marked ≈ are estimated")).to_be_visible()
    visit('/search?q="xylophone"')
    expect(page.get_by_role("heading", name="Nothing found")).to_be_visible()


def test_lists_go_by_date_and_their_filters_outlast_a_visit(page, visit):
    names = page.locator(".entry h2 a")
    visit()
    press(page, "Filters")
    page.get_by_label("To", exact=True).fill("2024-04-01")
    expect(names).to_have_text(["2024-04-01 weekly", "port/2024-03-05 harbour", "2023-01-09 parcels"])
    expect(page.locator(".entry time")).to_have_text(["Apr 1, 2024", "Mar 5, 2024", "Jan 9, 2023"])
    page.get_by_label("Speaker", exact=True).fill("bo")
    expect(page.locator(".entry")).to_have_text([re.compile("harbour.*Ida, Bo")])
    names.click()
    expect(page.locator(".speech")).to_be_visible()
    page.go_back()
    expect(names).to_have_text(["port/2024-03-05 harbour"])
    press(page, "Clear filters")
    page.get_by_label("Filter by name").fill("DESIGN-rev")
    expect(names).to_have_text(["design-review"])

    visit("/search?q=crane&order=date")
    expect(names).to_have_text(["2024-04-01 weekly", "port/2024-03-05 harbour"])
    press(page, "Filters")
    page.get_by_label("Folder").fill("port")
    expect(names).to_have_text(["port/2024-03-05 harbour"])


def test_back_returns_to_loaded_results_and_a_link_to_the_place_in_a_transcript(page, visit, stack):
    visit("/search?q=lantern")
    press(page, "More results")
    links = page.locator(".hits a")
    expect(links.nth(20)).to_be_focused()
    links.nth(35).click()
    expect(page.locator(".spot")).to_be_visible()
    page.go_back()
    expect(links.nth(35)).to_be_in_viewport()

    visit("/meetings/2023-01-09 parcels/transcript")
    for time, text in (("2:01:05", "Parcel 121 has lantern 1."), ("45", "Parcel 45 has lantern 0.")):
        page.get_by_label("Go to a time").fill(time)
        page.keyboard.press("Enter")
        expect(page.locator(".spot p")).to_have_text(text)
        expect(page.locator(".spot")).to_be_in_viewport()
    reading = page.get_by_text("Parcel 70 has lantern 1.")
    reading.evaluate("line => line.closest('li').scrollIntoView()")
    expect(page).to_have_url(re.compile("interval=70&line=1$"))
    copied = page.url
    page.goto(f"{stack.url}/assets/limits.js")
    page.goto(copied)
    expect(reading).to_be_in_viewport()


def test_the_map_gives_reasons_and_back_returns_to_the_thread(page, visit, stack):
    visit("/related")
    expect(page.get_by_text("The last analysis took in every file")).to_be_visible()
    thread = next(t for t in stack.get("/threads")["threads"] if "Cranes" in str(t))
    page.get_by_label("Filter threads").fill("cranes")
    expect(page.locator(".threads li")).to_have_count(2)
    page.get_by_role("button", name=thread["title"]).first.click()
    expect(page.locator(".story time")).to_have_text(["Mar 5, 2024", "Apr 1, 2024"])
    page.locator(".node", has_text=re.compile("^Cranes")).click()
    expect(page.locator(".relations")).to_contain_text("Earlier, Mar 5, 2024")
    expect(page.locator(".map path.lit")).to_have_count(1)
    page.locator(".relations a").first.click()
    expect(page.locator(".spot")).to_contain_text("harbour crane")

    page.go_back()
    expect(page.locator(".chart h2")).to_have_text(thread["title"])
    follow(page.locator(".reasons"), "2024-04-01 weekly: Cranes")
    expect(page.locator(".minute.spot")).to_be_focused()

    visit("/meetings/design-review/minutes")
    related = [other for text in stack.get("/meetings/design-review/related")["minutes"] for other in text["related"]]
    heard = {spelling for other in related for shared in other["shared"] for spelling in shared["heard_as"]}
    expect(page.locator(".relations .heard").first).to_contain_text("heard as")
    assert set(page.locator(".heard q").all_text_contents()) <= heard


def test_entities_are_paged_and_filtered_by_the_address(page, visit, stack):
    visit("/entities")
    names = [entity["name"] for entity in stack.get("/entities")["entities"]]
    press(page, "Next page")
    page.reload()
    expect(page.locator("tbody th")).to_have_text(names[25:50])
    page.get_by_label("Filter entities").fill(names[30])
    expect(page).to_have_url(re.compile(r"\?filter=[^&]+$"))
    follow(page, names[30])
    expect(page.locator(".hits")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Filter entities")).to_have_value(names[30])


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (320, "dark")])
def test_every_view_is_accessible_and_fits_the_window(page, visit, width, scheme):
    page.set_viewport_size({"width": width, "height": 740})
    if not IS_FIREFOX:
        page.emulate_media(color_scheme=scheme)
    for address in VIEWS:
        visit(address)
        check_accessible(page)


def test_an_outage_shows_its_cause_and_a_way_on(page, visit):
    page.route("**/runs?*", lambda route: route.abort())
    visit("/related")
    expect(page.locator(".run")).to_contain_text("not known whether this is up to date")

    visit("/search?q=battery")
    expect(page.locator(".hits")).to_be_visible()
    page.route("**/search?*", lambda route: route.fulfill(status=503, json={"message": "The stack is being upgraded."}))
    look_again(page)
    expect(page.locator(".news")).to_have_text("This may be out of date. The stack is being upgraded.")
    press(page, "Search")
    expect(page.get_by_role("alert")).to_contain_text("The stack is being upgraded.")
    page.unroute("**/search?*")
    expect(page.locator(".hits")).to_be_visible()
    visit("/meetings/unheard-of")
    expect(page.get_by_role("heading", name="There is no such meeting")).to_be_visible()
