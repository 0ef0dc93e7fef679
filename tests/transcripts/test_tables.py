import pytest

from minutewise.transcripts import TranscriptError, parse_transcript
from tests.transcripts.writers import read

OVEN, FITTER = "The oven is cold, I think.", "Call the fitter this very morning."
TABLES = {
    "seconds": 'start,end,speaker,text\n1.5,4,Ida,"{}"\n65,68,Noé,{}',
    "milliseconds": 'Start,End,Speaker,Text\n1500,4000,Ida,"{}"\n65000,68000,Noé,{}',
    "named unit": "Text\tstartTimeMs\tName\n{}\t1500\tIda\n{}\t65000\tNoé",
    "decimal commas": (
        "sep=;\nBakery sync;;;\n;;;\nSPEAKER;Start Time;End Time;Transcript\nIda;1,5;4;{}\n;;;\n"
        "Noé;65;68;{}\nTotal;;;\n"
    ),
    "clock": 'Speaker, Timestamp, Text\nIda, 00:00:01.500, "{}"\nNoé, 1:05, {}',
    "units in cells": "start;speaker;text\n1500 ms;Ida;{}\n65 s;Noé;{}",
    "grouped thousands": 'start (ms),end (ms),speaker,text\n"1,500","4,000",Ida,"{}"\n"65,000","68,000",Noé,{}',
    "days": "start;end;speaker;text\n1,7361111E-05;4,63E-05;Ida;{}\n0,000752314815;0,000787;Noé;{}",
    "unquoted comma": "start,speaker,text\n1.5,Ida,{}\n65,Noé,{}",
    "Japanese": '開始,話者,発言\n0:01.5,Ida,"{}"\n1:05,Noé,{}',
    "unknown header": "Nr;Kdy;Kdo;Co\n1;0:01,5;Ida;{}\n2;1:05;Noé;{}",
    "no header": "1.5\t4.0\tIda\t{}\n65.0\t68.0\tNoé\t{}",
    "names in the text": "start\ttext\n1.5\tIda: {}\n65\tNoé: {}",
    "Markdown": "| Time | Speaker | Text |\n|---|---|---|\n| 0:01.5 | Ida | {} |\n| 1:05 | Noé | {} |",
    "header again": "time;speaker;text\n1.5;Ida;{}\ntime;speaker;text\n65;Noé;{}",
}


@pytest.mark.parametrize("table", TABLES)
def test_tables_agree(table):
    assert read(TABLES[table].format(OVEN, FITTER)) == [(1.5, "Ida", OVEN), (65, "Noé", FITTER)]


@pytest.mark.parametrize(
    "times",
    [
        ("23:59:30", "00:00:32"),
        ("2025-05-06T09:00:00Z", "2025-05-06T11:01:02+02:00"),
        ("5/6/2025 9:00:00 AM", "5/6/2025 9:01:02 AM"),
        ("1746522000", "1746522062"),
        ("1746522000000", "1746522062000"),
    ],
)
def test_wall_clock_times_count_from_the_first(times):
    assert [start for start, _, _ in read("time,text\n{},Rye.\n{},Oat.".format(*times))] == [0, 62]


@pytest.mark.parametrize(
    "table",
    [
        'start\tend\ttext\n0\t2000\t"Rye" she said\n2000\t4000\t"and more\n4000\t5000\toat"\n',
        'start,end,text\n0,2000," \\"Rye\\" she said"\n2000,4000," \\"and more"\n4000,5000," oat\\""\n',
        'Start,End,Text\n0,2,"""Rye"" she\nsaid"\n2,4,"""and more"\n4,5,"oat"""\n',
    ],
    ids=["Whisper", "whisper.cpp", "spreadsheet"],
)
def test_quotation_marks(table):
    assert read(table) == [(0, None, '"Rye" she said'), (2, None, '"and more'), (4, None, 'oat"')]


def test_missing_times_are_estimated():
    transcript = parse_transcript("start,end,text\n0,4,Rye first.\nN/A,,Then oat.\n9,12,Spelt last.")
    assert [u.start for u in transcript.utterances] == [0, 4, 9]
    assert transcript.times_estimated


def test_a_table_of_words_is_joined():
    assert read("word,start,end\nRye,0,0.3\nsells.,0.3,0.8\nGood,1,1.3") == [(0, None, "Rye sells."), (1, None, "Good")]


def test_a_header_alone_is_empty():
    assert read("start,end,text\n") == read("Bakery sync\nstart,end,text\n") == []


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("start,text\n0,Rye.\nsoon,Oat.\n", "start time on line 3"),
        ('start,speaker,text\n0,Ida,Rye.\n4,Noé,"Oat and', "line 3 is cut off"),
        ("start,end,text\n0,4,Rye.\n4,8", "cut off at line 3"),
        ("start,end,speaker\n0,4,Ida\n", "no column of speech"),
        ("start,text\n0,\n4,\n9,\n", "column of speech is empty"),
        ("text,start\nRye, oat,4\nSpelt,9\n", "Line 2 has more cells"),
        (
            "start,end,text\n" + "".join(f"{n * 200},{n * 200 + 200},Five words take two seconds\n" for n in range(9)),
            "name their unit",
        ),
    ],
)
def test_ambiguous_tables_are_refused(table, message):
    with pytest.raises(TranscriptError, match=message):
        parse_transcript(table)


@pytest.mark.parametrize(
    ("times", "speakers", "starts"),
    [
        ("59:10.0 59:50.5 00:20.0 01:05.0", "ABAB", [3550, 3590.5, 3620, 3665]),
        ("23:10 23:55 24:20:00 25:05:00", "ABAB", [1390, 1435, 1460, 1505]),
        ("00:10.0 59:50.5 00:20.0 58:05.0", "AABB", [10, 20, 3485, 3590.5]),
    ],
    ids=["past the hour", "past 24 minutes", "sorted by speaker"],
)
def test_minutes_and_seconds_as_excel_saves_them(times, speakers, starts):
    rows = (f"{time},Speaker {name},The oven is cold." for time, name in zip(times.split(), speakers, strict=True))
    assert [u.start for u in parse_transcript("\n".join(["Time,Speaker,Text", *rows])).utterances] == starts


def test_a_code_fence_is_no_row():
    assert read("```csv\ntext,start\nRye is dear.,0:03\n```\n") == [(3, None, "Rye is dear.")]
