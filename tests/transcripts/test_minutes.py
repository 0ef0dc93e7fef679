import pytest

from minutewise import relate
from minutewise.transcripts import Section, Utterance, parse_document, parse_minutes, parse_word_list
from tests.transcripts.writers import FORMATS, package, paragraph

MEETING = [Utterance(1, 4, "Ida Brandt", "The oven is cold."), Utterance(65, 68, "Noé Roux", "Call the fitter now.")]


def test_markdown_gives_a_section_for_each_heading():
    text = (
        "---\ndate: 6 May\n---\n# Sync\n\n## The **oven**\n- [x] call [the fitter](https://example.org) &amp; pay\n"
        "```\n# not a heading\n```\n\nFlour\n-----\n"
        "| Speaker | Text |\n|---|---|\n| Ida | a_b<br>List<T> |\n## Close\n"
    )
    assert parse_minutes(text) == [
        Section(None, "date: 6 May"),
        Section("The oven", "Sync\n\nThe oven\n\ncall the fitter & pay\n# not a heading"),
        Section("Flour", "Flour\n\nSpeaker\nText\nIda\na_b List<T>"),
        Section("Close", "Close"),
    ]


def test_word_headings_are_found_in_any_language():
    styles = '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
    body = (
        paragraph("Ofen", "berschrift1")
        + paragraph("10:00 Kalt.")
        + paragraph("Mehl", "Heading2")
        + paragraph("Teuer.")
    )
    assert parse_minutes(package(body, styles)) == [
        Section("Ofen", "Ofen\n\n10:00 Kalt."),
        Section("Mehl", "Mehl\n\nTeuer."),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Ida: call the fitter.\n\n  Noé:  buy 2*3 sacks of rye_flour #4\n",
        "09:00 Oven Repair\nIt is cold.\n09:15 Flour Prices\nThey rose.",
        "Oven (10:00)\nIt is cold.\nFlour (10:15)\nIt is dear.",
        "10:00 - 10:15 the oven\n10:15 - 10:30 the flour",
        "We agreed on these tasks.\nName, Content\nIda, call the fitter\nNoé, buy rye",
        "10:00 Oven\nIt is cold.\n10:30 Flour\nThe mixer stood still for 0:45.",
        "Time\tItem\tWho\n10:00\tRepairs to the oven\tIda\n10:30\tThe price of flour\tNoé",
        "Time\tItem\tWho\n0:00\tRepairs to the oven\tIda\n0:30\tThe price of flour\tNoé\n" + "It is cold. " * 20,
        "📝 Notes\nSummary\nThe oven is cold.",
    ],
)
def test_plain_minutes_stay_verbatim(text):
    assert parse_minutes(text) == parse_minutes(text.replace("\n", "\r\n").encode("utf-16")) == [Section(None, text)]


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "Plain text"])
def test_a_transcript_gives_its_speech_alone(name):
    assert parse_minutes(FORMATS[name].file(MEETING)) == [Section(None, "The oven is cold.\nCall the fitter now.")]


def test_a_document_is_a_transcript_or_minutes():
    assert parse_document(FORMATS["SRT"].file(MEETING)).utterances == MEETING
    assert parse_document("Ida: call the fitter.") == [Section(None, "Ida: call the fitter.")]


def test_no_break_spaces_are_spaces():
    assert parse_minutes("#\xa0Oven\nIt\xa0is cold.") == [Section("Oven", "Oven\n\nIt is cold.")]


def test_empty_minutes_have_no_sections():
    assert parse_minutes(b" \n") == parse_minutes(b"WEBVTT\n") == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_word_lists_as_notepad_and_excel_save_them(encoding):
    text = 'Muñoz\r\n\r\n C# \r\n"Roux, Noé",,\r\nsour  dough\tnote\r\nMuñoz\r\n"12"" tin"'
    assert parse_word_list(text.encode(encoding)) == ["Muñoz", "C#", "Roux, Noé", "sour dough", '12" tin']


def test_bold_paragraphs_are_headings_where_there_are_no_others():
    def bold(text, rest=""):
        return f"<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>{text}</w:t></w:r><w:r><w:t>{rest}</w:t></w:r></w:p>"

    oven = bold("Oven") + bold("Ida", " is cold") + bold("Actions") + bold("Call now.")
    flour = bold("Flour") + bold("Actions") + paragraph("Buy rye")
    markdown = "**Oven**\n\n**Ida** is cold\n\n**Actions**\n\n**Call now.**\n\n**Flour**\n\n**Actions**\n\nBuy rye"
    expected = [
        Section("Oven", "Oven\n\nIda is cold\nActions\nCall now."),
        Section("Flour", "Flour\n\nActions\nBuy rye"),
    ]
    assert parse_minutes(package(oven + flour)) == parse_minutes(markdown) == expected
    styled = paragraph("Bakery", "Heading1") + oven + paragraph("Mill", "Heading1") + flour
    assert [section.title for section in parse_minutes(package(styled))] == ["Bakery", "Mill"]


def test_a_transcript_may_have_headings_above_its_turns():
    turns = "".join(paragraph(f"00:00:{n}0 Speaker {n % 2}") + paragraph(f"Loaf {n}.") for n in range(6))
    top = paragraph("Audio file", "Heading1") + paragraph("sync.mp3") + paragraph("Transcript", "Heading1")
    assert parse_minutes(package(top + turns)) == [Section(None, "\n".join(f"Loaf {n}." for n in range(6)))]


def test_a_templates_subheadings_stay_within_their_subject_and_relate_nothing():
    def minutes(*subjects):
        template = "## {}\n### Discussion\n{}\n### Action items\n{}\n"
        return parse_minutes("".join(template.format(*subject) for subject in subjects))

    bakery = minutes(("Oven", "It is cold.", "Ida to call the fitter."), ("Flour", "It is dear.", "Noé to buy rye."))
    club = minutes(("Party", "It needs a singer.", "Jon to book."), ("Football", "We lost.", "Lena to buy gloves."))
    assert [section.title for section in bakery + club] == ["Oven", "Flour", "Party", "Football"]
    assert bakery[0].text == "Oven\n\nDiscussion\nIt is cold.\nAction items\nIda to call the fitter."
    result = relate({section.title: section.text for section in bakery + club})
    assert not [entity for entity in result.entities if entity.name.lower() in ("action items", "discussion")]
    assert result.related("Oven") == []


def test_a_subject_that_recurs_is_a_section_each_time():
    log = "# 6 May\n## Oven\nCold.\n## Flour\nDear.\n# 13 May\n## Oven\nWarm."
    assert [section.title for section in parse_minutes(log)] == ["Oven", "Flour", "Oven"]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_word_list_is_a_spreadsheets_first_column_or_its_only_row(delimiter):
    terms = ["Voltrana", '"Roux, Noé"', "Acme, Inc.", "1,000 Loaves"]
    expected = [term.strip('"') for term in terms]
    assert parse_word_list("\n".join(f"{term}{delimiter}a note" for term in terms).encode()) == expected
    assert parse_word_list(delimiter.join(terms).encode()) == expected


def test_comments_and_tables_of_contents_are_no_part_of_minutes():
    oven = [Section("Oven", "Oven\n\nIt is cold.")]
    assert parse_minutes("<!-- keep\nthis -->\n- [Oven](#oven)\n\n## Oven\nIt is cold.") == oven
    styles = '<w:style w:styleId="Verzeichnis1"><w:name w:val="toc 1"/></w:style>'
    body = paragraph("Oven 2", "Verzeichnis1") + paragraph("Oven", "Heading1") + paragraph("It is cold.")
    assert parse_minutes(package(body, styles)) == oven
