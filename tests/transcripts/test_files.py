import gzip
import io
import unicodedata
import zipfile

import pytest

from minutewise import limits
from minutewise.transcripts import (
    TranscriptError,
    Utterance,
    check_signature,
    parse_minutes,
    parse_transcript,
    read_transcript,
)
from tests.transcripts.writers import FORMATS, docx, package, read


def archive(name, content="x"):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as packed:
        packed.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("speaker", "text", "encoding"),
    [
        *(
            ("Muñoz", "The café’s rye costs 5 € – “too dear”.", code)
            for code in ("utf-8", "utf-8-sig", "utf-16", "cp1252")
        ),
        *(("森", "明日のパンは三百個です。", code) for code in ("utf-8", "utf-16", "cp932")),
        ("Ota", "Dobře, já vymaluji prodejnu a přijdeme večer.", "cp1250"),
        ("Ece", "Fırın soğuk, ustayı çağırın.", "cp1254"),
        ("Ида", "Печь холодная, позовите мастера.", "cp1251"),
        ("王明", "我们明天需要三百个面包。", "gbk"),
        ("민수", "내일 빵 삼백 개가 필요합니다.", "cp949"),
    ],
)
def test_encodings(speaker, text, encoding):
    assert read(f"{speaker}: {text}\r\n".encode(encoding)) == [(0, speaker, text)]


@pytest.mark.parametrize(("speaker", "encoding"), [("森 葵", "utf-8"), ("Ida", "cp1252")])
def test_long_files_keep_their_encoding(speaker, encoding):
    meeting = [Utterance(n, n + 1, speaker, "Let’s bake." if n % 7 else f"Tray {n} is in.") for n in range(900)]
    assert parse_transcript(FORMATS["SRT"].write(meeting).encode(encoding)).utterances == meeting


def test_invisible_characters_and_split_accents_change_nothing():
    assert read(unicodedata.normalize("NFD", "\ufeff\x1b[1mNoé\u200e:\xa0ca\0fé\ud800")) == [(0, "Noé", "café")]
    assert read(b'[{"start": -1, "end": NaN, "speaker": "a\\u0000", "text": "b\\ud800"}]') == [(0, "a", "b")]


def test_the_name_of_a_file_plays_no_part(tmp_path):
    (tmp_path / "sync.json").write_bytes(docx("Ida: Rye."))
    assert read_transcript(tmp_path / "sync.json").utterances == [Utterance(0, 0.4, "Ida", "Rye.")]
    with pytest.raises(TranscriptError, match="No such file"):
        read_transcript(tmp_path / "sync.vtt")


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe", b" \r\n", docx()], ids=range(5))
def test_an_empty_file_has_no_speech(data):
    assert read(data) == []


REFUSALS = {
    "audio or video": [b"ID3\x04\0", b"RIFF\x24\0\0\0WAVEfmt ", b"\0\0\0\x20ftypisom", b"OggS\0\2", b"\x1aE\xdf\xa3"],
    "PDF": [b"%PDF-1.7\n1 0 obj"],
    "image": [b"\x89PNG\r\n"],
    "archive": [gzip.compress(b"Rye."), archive("sync.vtt")],
    "Excel": [archive("xl/workbook.xml")],
    "Office": [b"\xd0\xcf\x11\xe0\xa1\xb1"],
    "Rich Text": [b"{\\rtf1 Rye.}"],
    "HTML or XML": [b"<!DOCTYPE html><p>Rye.", b'\n<?xml version="1.0"?><tt/>'],
    "not text": [bytes(range(256)) * 4],
    "cut off or damaged": [
        docx("Rye.")[:-30],
        package("<w:p>"),
        archive("word/document.xml", '<!DOCTYPE d [<!ENTITY e "x">]><d>&e;</d>'),
    ],
}


@pytest.mark.parametrize("message", REFUSALS)
@pytest.mark.parametrize("parse", [parse_transcript, parse_minutes])
def test_other_files_are_named_for_what_they_are(parse, message):
    for data in REFUSALS[message]:
        with pytest.raises(TranscriptError, match=message):
            parse(data)


@pytest.mark.parametrize(
    ("limit", "data", "message"),
    [
        ("FILE_BYTES", "rye " * 30, "larger than"),
        ("UNPACKED_BYTES", docx("rye " * 30), "unpacks to"),
        ("DOCX_TAGS", docx(*["rye"] * 30), "100 XML tags"),
        ("TEXT_FILE_CHARACTERS", "rye " * 30, "100 characters"),
        ("TEXT_FILE_LINES", "rye\n" * 101, "100 lines"),
        ("TRANSCRIPT_CHARACTERS", '{"text": "%s"}' % ("rye " * 30), "100 characters of speech"),
        ("JSON_VALUES", "[" + "{}," * 30 + "{}]", "100 JSON values"),
        ("MARKDOWN_CHARACTERS", "# Rye\n" + "rye " * 30, "100 characters of Markdown"),
    ],
    ids=lambda value: value if str(value).isupper() else "",
)
def test_limits(monkeypatch, limit, data, message):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(TranscriptError, match=message):
        parse_minutes(data)


def test_deep_nesting_is_refused():
    with pytest.raises(TranscriptError, match="nested too deeply"):
        parse_transcript("[" * 200_000)


@pytest.mark.parametrize("name", [name for name, written in FORMATS.items() if written.precision])
def test_a_day_long_meeting_is_read_and_a_week_long_one_refused(name):
    def meeting(step):
        return FORMATS[name].file(
            [Utterance(n * step, n * step + 2, "Ida Brandt", f"Batch {n} is in the oven.") for n in range(25)]
        )

    assert read(meeting(3600))[-1][0] == 24 * 3600
    with pytest.raises(TranscriptError, match="48 hours"):
        read(meeting(7 * 3600))


@pytest.mark.parametrize("wrong", [None, {"text": "oven"}, "weekly.vtt", "C:\\My files\\weekly sync.docx"])
def test_a_path_or_an_object_is_not_taken_for_content(wrong):
    with pytest.raises(TranscriptError, match="path to read_transcript"):
        parse_transcript(wrong)


def test_content_is_not_taken_for_a_path():
    with pytest.raises(TranscriptError, match="content to parse_transcript"):
        read_transcript(b"WEBVTT")


def test_the_opening_tells_a_recording_or_archive_from_a_transcript():
    for written in FORMATS.values():
        check_signature(written.file([Utterance(1, 2, "Ida", "Rye.")])[:4096])
    for opening in (b"%PDF-1.7", b"\0\0\0 ftypisom", b"PK\x03\x04" + bytes(26) + b"talk.mp4"):
        with pytest.raises(TranscriptError, match=r"PDF|audio|archive"):
            check_signature(opening)
