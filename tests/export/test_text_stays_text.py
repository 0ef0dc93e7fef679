import csv
import io
import json
import re
from email.message import Message

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from minutewise import Utterance, parse_transcript
from minutewise.answers import Related
from minutewise.catchup import CatchUp, Stretch
from minutewise.cli import views
from minutewise.export.captions import webvtt
from minutewise.export.meeting import meeting_file
from minutewise.export.text import ESTIMATED, clock, plain, reason
from minutewise.keywords import Interval, Keyword, Phrase, ScoredInterval
from minutewise.model import Meeting, MinuteText, RelatedText, Relation, Shared
from minutewise.names import Correction

PIECES = [
    *"*_`[]()<>#|\\~&!=+-@:;,\"' \t\n\r.1aé会",
    *("\x1b[2J", "\x9b", "\u202e", "\u2028", "\ud800", "<b>", "&amp;", "[a](b)", "1. ", "---", "=1+1", "```"),
]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)
quick = settings(derandomize=True, max_examples=120, deadline=None)
CONTROL = re.compile("[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u202e\ud800]")


def parts(text, estimated=False, warning=None):
    """A meeting in which everything that users write is `text`."""
    said = Utterance(3, 9, text, text)
    keywords, phrases = [Keyword(text, 1.0, 1, 1, 3, text, text)], [Phrase(text, 1.0, 3, text)]
    interval = Interval(0, 0, 60, keywords, phrases, "english", estimated, warning)
    meeting = Meeting("id", text, "2024-03-05", "given", "", "1", False, 1, 9, estimated, [], [], [], [], [])
    catch_up = CatchUp(0, 9, [text], [Stretch(0, 9, text, [text], [said])], [], estimated)
    other = Relation(meeting=text, name=text, score=0.5, shared=[Shared(text, (text,), (f"{text}x",), (f"{text}x",))])
    related = Related([RelatedText(meeting=text, name=text, related=[other])], run="1", stale=False)
    minutes = [MinuteText(text, [], f"a {' '.join(text.splitlines())}")]
    return meeting, [ScoredInterval(interval, [said])], minutes, catch_up, related


def exported(text, format, **more):
    return meeting_file(*parts(text, **more), format)


def structure(markdown):
    tokens = MarkdownIt("js-default", {"html": True}).parse(markdown)
    return [token.type for token in tokens], {child.type for token in tokens for child in token.children or ()}


@quick
@given(texts)
def test_markdown_has_the_same_structure_whatever_was_said(text):
    markdown = exported(text, "markdown").text
    assert structure(markdown) == structure(exported("word", "markdown").text)
    title = MarkdownIt().parse(markdown)[1]
    assert "".join(child.content for child in title.children) == plain(text).strip()
    assert not CONTROL.search(markdown)


def test_markdown_makes_no_link_of_an_address():
    title = exported("https://a.invalid www.a.invalid me@a.invalid", "markdown").text.splitlines()[0]
    assert title == r"# https\://a.invalid www\.a.invalid me\@a.invalid"


@quick
@given(texts)
@example("a;=1+1")
def test_no_csv_cell_is_a_formula(text):
    sheet = exported(text, "csv").text
    assert len(list(csv.reader(io.StringIO(sheet)))) == 9
    for delimiter in ",;":
        for row in csv.reader(io.StringIO(sheet), delimiter=delimiter):
            assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in row)
    assert not CONTROL.search(sheet)


def test_csv_keeps_ordinary_text_and_opens_in_excel():
    sheet = exported('Muñoz, "C++"', "csv").text.encode()
    assert sheet.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))
    assert [row["kind"] for row in rows] == [
        "keyword",
        "phrase",
        "main phrase",
        "subject",
        "quote",
        "utterance",
        "written",
        "minute",
    ]
    assert {row["text"].removeprefix("a ") for row in rows} == {'Muñoz, "C++"'}


@quick
@given(texts)
def test_json_is_exact_and_harmless_to_print(text):
    document = exported(text, "json").text
    assert json.loads(document.encode())["meeting"] == text
    assert not CONTROL.search(document)


@quick
@given(texts)
def test_the_header_is_one_ascii_line_that_names_one_file(text):
    file, message = exported(text, "csv"), Message()
    assert file.disposition.isascii() and file.disposition.isprintable()
    message["Content-Disposition"] = file.disposition
    _, (_, fallback), (_, (_, _, name)) = message.get_params(header="Content-Disposition")
    assert name.encode("latin-1").decode() == file.name
    assert re.fullmatch(r"[^./\\][^/\\]*\.csv", file.name) and fallback.endswith(".csv")


def test_the_terminal_gets_no_control_character(capsys):
    _, (scored,), _, catch_up, related = parts("[red]a\x1b]0;title\x07\u202eb\n")
    views.keywords({"\x1b[2J": [scored.interval]}, words=False)
    views.catch_up(catch_up, [])
    views.related(related.minutes)
    shown = capsys.readouterr().out
    assert "[red]a ]0;title  b" in shown and not CONTROL.search(shown)


@pytest.mark.parametrize(("format", "mark"), [("markdown", ESTIMATED), ("csv", ",true,"), ("json", 'estimated": true')])
def test_every_format_carries_the_caveats(format, mark):
    text = exported("word", format, estimated=True, warning="Elvish is unsupported").text
    assert mark in text and "Elvish is unsupported" in text
    assert mark not in exported("word", format).text


def test_the_json_reads_back_as_the_transcript():
    assert parse_transcript(exported("Fish & chips", "json").text).utterances == parts("Fish & chips")[1][0].utterances


def test_wording():
    assert [clock(59.9), clock(3725), clock(61, estimated=True)] == ["0:59", "1:02:05", "~1:01"]
    shared = Shared("smart phone", ("Smart phones",), ("smut at phone",), ("smut at phone",))
    assert reason(shared) == 'smart phone (heard as "smut at phone")'


@quick
@given(texts)
def test_captions_have_one_cue_whatever_was_said(text):
    captions = webvtt([Utterance(1, 2, text, f"a --> {text}")], [Correction(text, text, 1, 1, 0, (0, 1))])
    assert (captions.count("-->"), captions.count("\n"), captions.count("<")) == (1, 6, 1)
