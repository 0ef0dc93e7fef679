import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minutewise import InputError, Utterance
from minutewise.search import Archive, search


def heard(query, text):
    return [hit.heard for hit in search(query, minutes={"meeting": {"minute": text}})]


@pytest.mark.parametrize(
    ("query", "text", "found"),
    [
        ("invoices", "The invoice is late.", "invoice"),
        ("calibrate", "We were calibrating it.", "calibrating"),
        ("CAFE", "Meet at the café.", "café"),
        ("café", "Meet at the cafe\u0301.", "cafe\u0301"),
        ("fork lift", "The forklifts broke.", "forklifts"),
        ("forklift", "The fork lift broke.", "fork lift"),
        ("email", "Send an e-mail.", "e-mail"),
        ("TV", "It controls the t. v. too.", "t. v."),
        ("covid", "Since COVID-19 we work at home.", "COVID"),
        ("Q3", "Sales fell in Q three.", "Q three"),
        ("s3", "Store it in S3.", "S3"),
        ("C++", "It is written in C++, sadly.", "C++"),
        ("AT&T", "We left AT&T.", "AT&T"),
        ("480", "It came to 480 euros.", "480"),
        ("will", "Please ask Will about it.", "Will"),
        ("IT", "Cut the IT budget, since it grew.", "IT"),
        ("state of the art", "This is state of the art.", "state of the art"),
        ("warehouse battery", "The battery is in the warehouse.", "battery warehouse"),
        ("25 euros", "The price is twenty five euro.", "twenty five euro"),
        ("twenty-five dollars", "It costs $25 now.", "$25"),
        ("12%", "Up twelve per cent.", "twelve per cent"),
        ("2024", "Back in twenty twenty four, we won.", "twenty twenty four"),
        ("2024", "By two thousand and twenty four.", "two thousand and twenty four"),
        ("1,500", "About fifteen hundred units.", "fifteen hundred"),
        ("€2.5 million", "It is two point five million euros.", "two point five million euros"),
        ("$5m", "About five million dollars.", "five million dollars"),
        ("twenty five thousand", "It has 25k users.", "25k"),
        ("third quarter", "In the 3rd quarter.", "3rd quarter"),
        ("예산", "우리는 예산을 논의했습니다.", "예산"),
        ("737", "The seven thirty seven flies.", "seven thirty seven"),
        ("covid nineteen", "Since COVID-19 we work at home.", "COVID-19"),
        ("R&D", "Our R and D budget.", "R and D"),
        ("phase 3", "The Phase III trial.", "Phase III"),
        ('"I will"', "Fine, I will send it.", "I will"),
        ('"I will"', "Fine, I'll send it.", "I'll"),
        ("decide", "We decided nothing.", "decided"),
        ('"remote control"', "The remote, uh, control broke.", "remote, uh, control"),
        ("Haus", "Wir haben die Häuser noch nicht bezahlt, und das ist ein Problem.", "Häuser"),
        ("预算", "我们今天讨论一下明年的预算问题，好吗？", "预算"),
        ("設計", "筐体の再設計が必要です。", "再設計"),
        ("Rechnung", "Die Rechnung ist noch nicht bezahlt.", "Rechnung"),
        ("бюджет", "Мы обсудили бюджет.", "бюджет"),
        ("近接センサ", "スマートフォンの近接センサーが反応しない。", "近接センサー"),
        ("保存する", "ログをS3に保存した。", "保存し"),
        ("S3", "ログをS3に保存した。", "S3"),
    ],
)
def test_the_same_words_are_an_exact_hit(query, text, found):
    (hit,) = search(query, minutes={"meeting": {"minute": text}})
    assert (hit.heard, hit.exact) == (found, True)


@pytest.mark.parametrize(
    ("query", "text", "found"),
    [
        ("forklyft", "The forklift broke.", "forklift"),
        ("forklift", "The forklyft broke.", "forklyft"),
        ("retetnion", "We set a retention period.", "retention"),
        ("wraehouse", "The warehouse is full.", "warehouse"),
        ("smartphone", "The sensor on the smut at phone failed.", "smut at phone"),
        ("reproxalap", "The trial of a proxy lab ends soon.", "proxy lab"),
        ("Textron", "We sold it to text run last year.", "text run"),
        ("forklyft battery", "The battery of the forklift died.", "battery forklift"),
        ("Geoff", "It was done by Jeff on Friday.", "Jeff"),
        ("Sean", "And Shawn signed it.", "Shawn"),
        ("Jira", "She has the Gira ticket.", "Gira"),
        ("機械", "その機会が故障しました。", "機会"),
    ],
)
def test_misspelt_and_misheard_words_are_a_similar_hit(query, text, found):
    (hit,) = search(query, minutes={"meeting": {"minute": text}})
    assert hit.heard.endswith(found)
    assert not hit.exact


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("contact", "We signed the contract."),
        ("S3", "Store it in S4."),
        ("C++", "It is written in C# and C."),
        ("480", "It came to 490 euros."),
        ("25", "It rose by point two five percent."),
        ("25", "It rose by .25 percent."),
        ("next steps", "Mind the steps."),
        ("20", "It was twenty five."),
        ("25", "We need twenty, five of them red."),
        ('"notable"', "There is no table."),
        ("AT&T", "Look at the T junction."),
        ("IT", "The item says it grew."),
        ("warehouse violin", "The battery is in the warehouse."),
        ('"forklyft"', "The forklift broke."),
        ('"warehouse battery"', "The battery is in the warehouse."),
    ],
)
def test_other_words_are_no_hit(query, text):
    assert heard(query, text) == []


def test_keywords_come_first_and_exact_hits_before_similar_ones():
    meetings = {
        "a-misspelt": [Utterance(0, 9, None, "The forklyft, the forklyft and the forklyft broke.")],
        "b-in-passing": [Utterance(0, 9, None, "Budget talks: the budget plan cuts the budget, and a forklift.")],
        "c-keyword": [Utterance(0, 9, None, "The forklift broke, so the forklift needs a new forklift motor.")],
    }
    hits = search("forklift", meetings, budget=1)
    assert [(hit.meeting, hit.exact, hit.keyword) for hit in hits] == [
        ("c-keyword", True, True),
        ("b-in-passing", True, False),
        ("a-misspelt", False, True),
    ]


def test_a_phrase_as_typed_comes_before_other_forms_and_words_apart_however_old():
    texts = {"2020": "We allow remote work.", "2022": "The remotes worked.", "2024": "The work on the remote is done."}
    archive = Archive(texts, held_at={year: f"{year}-01-01" for year in texts})
    assert [hit.meeting for hit in archive.search("remote work")] == ["2020", "2022", "2024"]
    assert archive.search("remote work", order="date")[0].held_at == "2024-01-01"


def test_filters_narrow_by_date_folder_meeting_and_who_said_it():
    meetings = {
        "kiln/march": [Utterance(0, 5, "Ann Lee", "The glaze cracks."), Utterance(5, 9, "Bo", "Check the kiln.")],
        "kiln/june": [Utterance(0, 5, "Joanna Fleet", "The kiln is cold."), Utterance(5, 9, "Ann Lee", "Which kiln?")],
        "undated": [Utterance(0, 5, "Joanna Fleet", "A new kiln.")],
    }
    archive = Archive(meetings, held_at={"kiln/march": "2024-03-05", "kiln/june": "2024-06-04T09:00:00Z"})

    def found(**filters):
        return [(hit.meeting, hit.utterance) for hit in archive.search("kiln", order="date", **filters)]

    assert found() == [("kiln/june", 0), ("kiln/march", 1), ("undated", 0)]
    assert found(folder="kiln") == found()[:2]
    assert found(after="2024-04-01") == [("kiln/june", 0)]
    assert found(before="2024-04-01") == found(meeting="kiln/march") == [("kiln/march", 1)]
    assert found(speaker="ann lee") == [("kiln/june", 1)]


def test_with_a_glossary_the_right_name_is_exact_and_what_was_heard_is_still_found():
    archive = Archive({"m": "We plan the post grass migration."}, glossary=["Postgres = post grass"])
    (right,), (as_heard,) = archive.search('"Postgres migration"'), archive.search('"post grass"')
    assert (right.exact, right.heard) == (True, "post grass migration")
    assert right.snippet == "We plan the Postgres [post grass] migration."
    assert (as_heard.exact, as_heard.heard) == (True, "post grass")
    assert archive.search("Postgres")[0].heard == "post grass"


def test_an_entitys_other_spellings_are_found():
    archive = Archive({"a": "We hired Kovalenta.", "b": "The oval enter invoice is late."})
    hits = archive.search("Kovalenta", spellings=["Kovalenta", "oval enter"])
    assert [(hit.heard, hit.exact, hit.score) for hit in hits] == [("Kovalenta", True, 1), ("oval enter", False, 0.9)]


def test_a_hit_says_when_and_by_whom_with_a_short_snippet():
    long = "We talked and talked. " * 20 + "🚜 The tractor and the tractors leak. " + "And then we went on. " * 20
    (hit,) = search("tractor", {"farm": [Utterance(61, 64, "Ana", "Good morning."), Utterance(65, 119, "Ben", long)]})

    assert (hit.meeting, hit.interval, hit.minute, hit.start, hit.speaker, hit.count) == ("farm", 1, None, 65, "Ben", 2)
    assert [hit.snippet[start:end] for start, end in hit.marks] == ["tractor", "tractors"]
    assert hit.snippet.startswith("We talked and talked. ")
    assert hit.snippet.endswith(" And then we went on.")
    assert len(hit.snippet) < 320


def test_a_snippet_has_the_speech_around_and_names_its_speakers():
    lines = [
        ("Ana", "Who can"),
        ("Ana", "fix it?"),
        ("Ben", "I will mend the"),
        ("Ben", "tractor today."),
        ("Ana", "Good."),
    ]
    (hit,) = search("tractor", {"farm": [Utterance(7, 7, *line) for line in lines]})
    assert hit.snippet == "Ana: Who can fix it? Ben: I will mend the tractor today. Ana: Good."
    assert (hit.utterance, hit.speaker, [hit.snippet[a:b] for a, b in hit.marks]) == (3, "Ben", ["tractor"])


@pytest.mark.parametrize("second", [2, 60])
def test_a_phrase_is_found_across_captions_and_intervals(second):
    cues = [Utterance(0, 2, "Ana", "we lost the remote"), Utterance(second, second + 2, "Ana", "control again")]
    (hit,) = search('"remote control"', {"tv": cues})
    assert (hit.start, hit.snippet, hit.marks) == (0, "we lost the remote control again", [(12, 26)])
    assert [hit.start for hit in search("control", {"tv": cues})] == [second]


@pytest.mark.parametrize(("query", "cause"), [("", "no word"), (" ?! ", "no word"), ("a" * 201, "at most 200")])
def test_a_query_that_cannot_be_searched_is_refused(query, cause):
    with pytest.raises(InputError, match=cause):
        search(query, {})


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.from_regex(r"[a-zA-Zéßяξ0-9]{3,12}q", fullmatch=True), min_size=1, max_size=8), st.data())
def test_a_word_that_was_said_is_never_missed(words, data):
    word = data.draw(st.sampled_from(words))
    assert [hit.exact for hit in search(word, minutes={"meeting": {"minute": " the ".join(words)}})] == [True]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=60), st.text(max_size=12))
def test_any_text_and_query_give_marks_inside_the_snippet(text, query):
    speech = [Utterance(0, 1, query, text), Utterance(1, 2, text, f"{query} tractor {text}")]
    for hit in Archive({"meeting": speech}).search(f"{query} tractor"):
        assert hit.marks
        assert all(0 <= start < end <= len(hit.snippet) for start, end in hit.marks)


@pytest.mark.parametrize(
    "query", ['tractor" OR "leaks', "keys: tractor*", "NEAR(tractor leaks)", "^tractor -oil", "a\0b"]
)
def test_a_query_is_never_read_as_the_syntax_of_the_index(query):
    assert heard(query, "The tractor is fine.") == []
