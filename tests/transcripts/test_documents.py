import pytest

from minutewise.transcripts import TranscriptError, parse_transcript
from tests.transcripts.writers import docx, package, paragraph, read

OVEN, FITTER = "The oven is cold.", "Call the fitter at 10:30"
TWO_TURNS = [(3, "Ida Brandt", OVEN), (65, "Noé Roux", FITTER)]
LAYOUTS = {
    "Teams": (
        "Sync-20250506\nMay 6, 2025, 9:00AM\n1m 9s\nIda Brandt started transcription\nIda Brandt   0:03\n{}\n"
        "Noé Roux joined the meeting\nNoé Roux   1:05\n{}\nIda Brandt stopped transcription"
    ),
    "Teams, spaces lost": "Sync\n6 May 2025, 09:00am\nIda Brandt 0:03\n{}\nNoé Roux 1:05\n{}",
    "Teams, breaks lost": "Ida Brandt   0:03{}\nNoé Roux   1:05{}",
    "Teams pane": (
        "AI-generated content may be incorrect\nIB\n\nIda Brandt\n0 minutes 3 seconds0:03\n"
        "Ida Brandt 0 minutes 3 seconds\n{}\nNR\nNoé Roux\n1 minute 5 seconds1:05\n"
        "Noé Roux 1 minute 5 seconds\n{}"
    ),
    "Teams pane in Polish": (
        "Ida Brandt rozpoczyna transkrypcję\nIda Brandt\n0 minut 3 sekundy0:03\nIda Brandt 0 minut 3 sekundy\n{}\nNR\n"
        "Noé Roux\n1 minuta 5 sekund1:05\nNoé Roux 1 minuta 5 sekund\n{}\nNoé Roux zatrzymuje transkrypcję"
    ),
    "Teams in Japanese": "Ida Brandt   0:03\n{}\nNoé Roux   1:05\n{}\nIda Brandt が文字起こしを停止しました",
    "Fathom": (
        "0:03 - Ida Brandt\n  {}\n  ACTION ITEM: Fix it\n - WATCH: https://example.org/1?timestamp=9\n\n"
        "1:05 - Noé Roux\n  SCREEN SHARING: Noé started - WATCH: https://example.org/1?timestamp=65  {}"
    ),
    "linked times": "[0:03](https://example.org/?t=3) Ida Brandt: {}\n<!-- 0:09 cut -->\n[1:05](#t65) Noé Roux: {}",
    "name above time": "IB\nIda Brandt\n0:03\n{}\nNR\nNoé Roux\n1:05\n{}",
    "name below time": "00:03\nIda Brandt\n{}\n\n01:05\nNoé Roux\n{}",
    "Otter": (
        "Sync\nTue, May 06, 2025 9:00AM • 1:09\nSUMMARY KEYWORDS\noven, fitter\nSPEAKERS\n"
        "Ida Brandt, Noé Roux\n\nIda Brandt  00:03\n{}\n\nNoé Roux  01:05\n{}\n\n"
        "Transcribed by https://otter.ai"
    ),
    "Rev": "Ida Brandt (00:03):\n{}\n\nNoé Roux (01:05):\n{}",
    "Rev, inline": "Ida Brandt: (00:03) {}\nNoé Roux: (01:05) {}",
    "Rev AI": "Ida Brandt    00:00:03    {}\nNoé Roux    00:01:05    {}",
    "Word": "Audio file\nsync.m4a\nTranscript\n00:00:03 Ida Brandt\n{}\n00:01:05 Noé Roux\n{}",
    "dash": "0:03 - Ida Brandt\n{}\n\n1:05 - Noé Roux\n{}",
    "brackets": "Date: 6 May\n\n[00:03] Ida Brandt: {}\n[01:05] Noé Roux: {}",
    "name, then brackets": "Ida Brandt [00:00:03]: {}\nNoé Roux [00:01:05]: {}",
    "both in brackets": "[00:03] [Ida Brandt] {}\n[01:05] [Noé Roux] {}",
    "bare times": "00:00:03 Ida Brandt: {}\n00:01:05 Noé Roux: {}",
    "ranges": "00:00:03 - 00:00:09\nIda Brandt\n{}\n\n00:01:05 - 00:01:09\nNoé Roux\n{}",
    "name and range": "Ida Brandt  00:00:03.000 --> 00:00:09.000\n{}\nNoé Roux  00:01:05.000 --> 00:01:09.000\n{}",
    "name and seconds": "Ida Brandt [3.00 - 9.00]: {}\nNoé Roux [65.00 - 69.00]: {}",
    "one line": "Ida Brandt 0:03 {}\nNoé Roux 1:05 {}",
    "Markdown": "**Ida Brandt** (0:03)\n{}\n\n**Noé Roux** (1:05)\n{}",
    "Meet": (
        "📝 Notes\nSummary\nOven: it was discussed.\n📖 Transcript\nSync - Transcript\n00:00:03\n \n"
        "Ida Brandt: {}\n00:01:05\nNoé Roux: {}\nTranscription ended after 00:01:09\n"
        "This editable transcript was computer generated and might contain errors."
    ),
    "Meet as Markdown": (
        "# Sync \\- Transcript\n### 00:00:03 {{#00:00:03}}\n**Ida Brandt:** {}\n### 00:01:05\n"
        "**Noé Roux:** {}\n### **Transcription ended after 00:01:09**"
    ),
    "Meet in German": (
        "Sync - Transkript\n00:00:03\nIda Brandt: {}\n00:01:05\nNoé Roux: {}\n"
        "Transkription nach 00:01:09 beendet\nDieses Transkript wurde maschinell erstellt."
    ),
    "Meet in Japanese": (
        "📖 文字起こし\n00:00:03\nIda Brandt: {}\n00:01:05\nNoé Roux: {}\n00:01:09 より後に文字起こしが終了しました"
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_agree_as_text_and_in_word(layout):
    text = LAYOUTS[layout].format(OVEN, FITTER)
    assert read(text) == read(docx(*text.split("\n"))) == TWO_TURNS
    assert not parse_transcript(text).times_estimated


@pytest.mark.parametrize(
    "layout",
    [
        "[Ida Brandt] 23:59:30\n{}\n\n[Noé Roux] 00:00:32\n{}",
        "[Ida Brandt] 12:59:30\n{}\n\n[Noé Roux] 01:00:32\n{}",
        "14:59:30 Ida Brandt: {}\n15:00:32 Noé Roux: {}",
        "[11:59:30 AM] Ida Brandt: {}\n[12:00:32 PM] Noé Roux: {}",
    ],
)
def test_times_of_day_count_from_the_first(layout):
    assert read(layout.format(OVEN, FITTER)) == [(0, "Ida Brandt", OVEN), (62, "Noé Roux", FITTER)]


def test_hours_and_minutes_are_told_from_minutes_and_seconds():
    lines = [f"[09:0{n // 2}] Ida: Batch {n} needs far more rye than the one before it did." for n in range(5)]
    transcript = parse_transcript("\n".join(lines))
    assert [u.start for u in transcript.utterances] == [0, 30, 60, 90, 120]
    assert transcript.times_estimated


@pytest.mark.parametrize(
    "layout",
    [
        "Detected language: English\n[00:03.000 --> 00:09.000]  {}\n[01:05.000 --> 01:09.000]  {}\ntotal time = 3 ms",
        "[3.00s -> 9.00s] {}\n[65.00s -> 69.00s] {}",
        "0:03\n{}\n1:05\n{}",
        "0:033 seconds{}\n1:051 minute, 5 seconds{}",
        "0:03  \n{}\n\n1:05  \n{}\n\nTranscribed by https://otter.ai",
    ],
    ids=["Whisper", "faster-whisper", "YouTube", "YouTube with labels", "Otter"],
)
def test_times_without_names(layout):
    assert read(layout.format(OVEN, FITTER)) == [(3, None, OVEN), (65, None, FITTER)]


def test_a_later_paragraph_keeps_its_speaker():
    text = "Ida (00:03):\nRye.\n(00:20):\nOat.\nNoé (00:31):\nSpelt."
    assert read(text) == [(3, "Ida", "Rye."), (20, "Ida", "Oat."), (31, "Noé", "Spelt.")]


def test_speech_that_ends_in_a_time_opens_no_turn():
    text = "Ida Brandt   0:03\nSee you Monday 9:15\nMonday 9:15\n9:15\nNoé Roux   0:09\nFine."
    assert read(text) == [(3, "Ida Brandt", "See you Monday 9:15 Monday 9:15 9:15"), (9, "Noé Roux", "Fine.")]


def test_turns_between_marks_are_spread_by_their_words():
    text = (
        "Sync\nAttendees\nIda, Noé\nTranscript\nIda: one two three\nNoé: four\n"
        "00:05:00\nIda: five\nNoé: six\nMeeting ended after 00:06:00 👋"
    )
    assert [(start, name) for start, name, _ in read(text)] == [(0, "Ida"), (225, "Noé"), (300, "Ida"), (330, "Noé")]
    assert parse_transcript(text).times_estimated


def test_speech_before_the_first_mark_is_kept():
    assert read("Ida: rye first\nNoé: then oat\n00:05:00\nIda: spelt last")[0] == (0, "Ida", "rye first")


def test_every_line_under_a_mark_may_name_a_speaker():
    assert read("00:00:00\nIda: rye first\nNoé: then oat\n00:01:10\nIda: bye")[1] == (35, "Noé", "then oat")


def test_a_time_may_be_an_answer():
    assert [line[1:] for line in read("Date: 6 May\nIda: 10:30\nNoé: 11:30\nIda: no")] == [
        ("Ida", "10:30"),
        ("Noé", "11:30"),
        ("Ida", "no"),
    ]


def test_a_long_turn_is_spread_over_its_minutes():
    transcript = parse_transcript("Ida  0:00\n" + "The rye loaf needs more time. " * 75 + "\nNoé  3:00\nFine.")
    assert {u.start // 60 for u in transcript.utterances if u.speaker == "Ida"} == {0, 1, 2}
    assert transcript.times_estimated


def test_a_summary_alone_is_not_speech():
    with pytest.raises(TranscriptError, match="written summary"):
        parse_transcript("📝 Notes\nMay 6, 2025\nSummary\nThe team spoke of ovens.")


@pytest.mark.parametrize(
    "text",
    [
        "Here is the plan: we bake.\nWarning: it is hot.\nThen we sell.",
        "10:30 is when we open.\nThe rye comes first.",
        "We open at 10:30\nWe close at 18:00\nWe clean until 19:00",
        "[Music] Welcome back.\n{laugh} Thanks.",
        "[1] is the first point.",
        "Okay, start, text me.\nFine, end, bye.",
        "Okay\nso the rye\nOkay\nthe oat\nwe should go\nnow",
        "The log said\nthis morning\n00:00:01.000 --> 00:00:02.000\nand nothing else.",
        "I started transcription",
        "".join(f"Loaf {n} needs more time.\n" for n in range(30)) + "Lunch | 12:30\nsoup\nDinner | 19:00\nbread",
        "That is all.\nSend me the transcript",
        "Oven - cold\nFlour - dear\nVan - booked",
        "We could meet early (10:30)\nor a bit later (11:00)\nas you like",
        "1, then we bake the rye\n2, then we sell it all\n3, then we go back home",
    ],
)
def test_plain_text_keeps_every_word(text):
    transcript = parse_transcript(text)
    assert [(u.speaker, u.text) for u in transcript.utterances] == [(None, line) for line in text.split("\n")]
    assert transcript.times_estimated


@pytest.mark.parametrize(
    "text",
    ["Ida: Rye.\nOat.\nNoé: Spelt.", "Ida:\nRye.\nOat.\n\nNoé:\nSpelt.", "Ida\nRye.\n\nIda\nOat.\n\nNoé\nSpelt."],
)
def test_plain_text_may_name_its_speakers(text):
    assert [line[1:] for line in read(text)] == [("Ida", "Rye."), ("Ida", "Oat."), ("Noé", "Spelt.")]


@pytest.mark.parametrize(
    "sentence",
    ["The rye needs more time. ", "the rye needs more time ", "明日のパンは三百個です。", "明日のパンは三百個ですね"],
)
def test_one_long_line_spreads_over_minutes(sentence):
    utterances = parse_transcript(sentence * 88).utterances
    assert {u.start // 60 for u in utterances} == {0, 1, 2}
    assert "".join(u.text for u in utterances).replace(" ", "") == sentence.replace(" ", "") * 88


def test_word_keeps_only_what_the_page_shows():
    body = (
        "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Ov</w:t></w:r><w:ins><w:r><w:t>en</w:t></w:r></w:ins>"
        "<w:del><w:r><w:delText>gone</w:delText></w:r></w:del><w:r><w:instrText>PAGE</w:instrText></w:r>"
        "<mc:Fallback><w:r><w:t>twice</w:t></w:r></mc:Fallback></w:p>"
    )
    assert read(package(body)) == [(0, None, "Oven")]


def test_a_table_in_word():
    rows = [("Time", "Speaker", "Text"), ("0:03", "Ida Brandt", OVEN), ("1:05", "Noé Roux", FITTER)]
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    assert read(package("<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>")) == TWO_TURNS


@pytest.mark.parametrize("title", ["", "Weekly sync\nDate: 6 May 2025\nLocation: Bakery\n\n"])
def test_a_dialogue_with_you_in_it_under_a_title(title):
    utterances = parse_transcript(f"{title}Ida: {OVEN}\nYou: {FITTER}").utterances
    assert [(u.speaker, u.text) for u in utterances] == [("Ida", OVEN), ("You", FITTER)]


@pytest.mark.parametrize(
    "turn",
    [
        "{time} --> {time}\n{name}: {text}\n",
        "{time} From {name} to Everyone:\n\t{text}",
        "{time}\t From  {name} : {text}",
    ],
    ids=["captions", "chat", "older chat"],
)
def test_what_zoom_saves_with_the_time_of_day(turn):
    turns = [("10:00:05", "Ida Brandt", "The oven is cold."), ("10:01:10", "Noé Roux", "Call the fitter.")]
    transcript = parse_transcript("\n".join(turn.format(time=t, name=name, text=text) for t, name, text in turns))
    assert [(u.start, u.speaker, u.text) for u in transcript.utterances] == [(0, *turns[0][1:]), (65, *turns[1][1:])]


@pytest.mark.parametrize("opening", ["[00:00:00] Ida: ", "Ida: "])
def test_a_time_within_a_turn_cuts_it(opening):
    text = f"{opening}Rye first. [00:01:00] Then oat.\n{opening.replace('00:00:', '00:02:')}Good."
    assert read(text)[:2] == [(0, "Ida", "Rye first."), (60, "Ida", "Then oat.")]


def test_a_time_after_a_turn_is_its_end_where_the_lengths_say_so():
    turns = [("Ida", 50, "00:00:20"), ("Noé", 5, "00:00:22"), ("Ida", 100, "00:01:02"), ("Noé", 10, "00:01:06")]
    text = "\n".join(f"{name}: {'rye ' * words}#{time}-0#" for name, words, time in turns)
    assert [line[:2] for line in read(text)] == [(0, "Ida"), (20, "Noé"), (22, "Ida"), (62, "Noé")]


@pytest.mark.parametrize(
    "text",
    [
        "# Sync\n**Meeting ID**: 01A\n**Room**: Mill\n\n## Transcript\n**Ida**: Rye.\n**Noé**: Oat.\n**Ida**: Spelt.",
        "Besprechung\nDatum: 6. Mai 2025\nOrt: Mühle\n\nIda: Rye.\nNoé: Oat.\nIda: Spelt.\nTranskribiert mit Ohr",
        "---\ntitle: Sync\ntags:\n- bread\n---\nIda: Rye.\nNoé: Oat.\nIda: Spelt.",
        "Summary\nThey spoke of bread.\n\nTranscript\nIda: Rye.\nNoé: Oat.\nIda: Spelt.",
        "# Sync\n<!-- toc -->\n- [Bread](#bread)\n\n## Bread\nIda: [Rye](https://example.org).\nNoé: Oat.\nIda: Spelt.",
        "Ida: Rye.  Noé: Oat.  Ida: Spelt.",
        "Ida - Rye.\nNoé - Oat.\nIda - Spelt.",
        "Toplantı\n00:00:00\nIda: Rye.\nNoé: Oat.\n00:00:09\nIda: Spelt.\nToplantı 00:00:12 sonra sona erdi",
    ],
    ids=["fields", "German", "front matter", "summary", "contents", "one line", "dashes", "footer"],
)
def test_only_the_dialogue_is_speech(text):
    assert [line[1:] for line in read(text)] == [("Ida", "Rye."), ("Noé", "Oat."), ("Ida", "Spelt.")]
