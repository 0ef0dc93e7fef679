import pytest

from minutewise.transcripts import TranscriptError, parse_transcript
from tests.transcripts.writers import clock, docx, read

TWO_TURNS = [(1.08, "Ida Brandt", "The oven is cold."), (5.0, "Noé Roux", "Call the fitter.")]


def vtt(*cues, step=3):
    timed = (f"{clock(n * step)} --> {clock(n * step + step)}\n{cue}\n" for n, cue in enumerate(cues))
    return "WEBVTT\n\n" + "\n".join(timed)


def speech(data):
    return " ".join(text for _, _, text in read(data))


def speakers(data):
    return [speaker for _, speaker, _ in read(data)]


@pytest.mark.parametrize(
    "data",
    [
        (
            "WEBVTT\n\n0:0:1.80 --> 0:0:4.0\n<v Ida Brandt>The oven is cold.</v>\n\n0:0:5.0 --> 0:0:7.5\n"
            "<v Noé Roux>Call the fitter.</v>"
        ),
        (
            "\ufeffWEBVTT - sync\nKind: captions\n\nSTYLE\n::cue {}\n\nfirst\n00:01.080 --> 00:04.000 line:1\n"
            "<v.loud Ida Brandt>The <i>oven</i>\nis cold.\n\nNOTE check\nthis\n\nsecond\n"
            "00:05.000 --> 00:07.000\n<v No&#233; Roux>Call the fitter.\n"
        ),
        (
            '1 "Ida Brandt" (11)\n00:00:01.080 --> 00:00:04.000\nThe oven is cold.\n2 "Noé Roux" (12)\n'
            "00:00:05.000 --> 00:00:07.000\nCall the fitter.\n"
        ),
        (
            "\u200e\n0\n00:00:01,080 --> 00:00:04,000\nIda Brandt: The oven is cold.\n1\n"
            "00:00:04,000 --> 00:00:05,000\n\n2\n00:00:05,000-->00:00:07,000\n{\\an8}Noé Roux: Call the fitter."
        ),
        (
            "1\r\r\n00:00:01,080 --> 00:00:04,000\r\r\nIda Brandt: The oven is cold.\r\r\n\r\r\n2\r\r\n"
            "00:00:05,000 --> 00:00:07,000\r\r\nNoé Roux: Call the fitter.\r\r\n"
        ),
        (
            "0:00:01.080,0:00:04.000\n(Ida Brandt)\nThe oven\xa0\nis cold.\n\n0:00:05.000,0:00:07.000\n"
            "(Noé Roux)\nCall the fitter."
        ),
        (
            "1\n00:00:05,000 --> 00:00:07,000\n[Noé Roux]: Call the fitter.\n\n2\n00:00:01,080 --> 00:00:04,000\n"
            "[Ida Brandt]: The oven is cold.\n"
        ),
        "0:0:1.80 --> 0:0:4.0\nIda Brandt\nThe oven is cold.\n0:0:5.0 --> 0:0:7.0\nNoé Roux\nCall the fitter.\n",
        (
            "00:00:01.080 --> 00:00:04.000\n\nIda Brandt\n\nThe oven is cold.\n\n00:00:05.000 --> 00:00:07.000\n"
            "\nNoé Roux\n\nCall the fitter.\n"
        ),
        docx("0:0:1.80 --> 0:0:4.0\nIda Brandt\nThe oven is cold.", "0:0:5.0 --> 0:0:7.0\nNoé Roux\nCall the fitter."),
        (
            "WEBVTT\n\n00:00:01.080 --> 00:00:04.000\nIda Brandt: The oven is cold.\n\n"
            "00:00:06.-1000 --> 00:00:07.000\nNoé Roux: Call the fitter.\n"
        ),
        (
            '<?xml version="1.0"?><tt xmlns="http://www.w3.org/ns/ttml" xmlns:m="urn:m" xmlns:p="urn:p" '
            'p:frameRate="25" p:tickRate="1000"><head><m:agent xml:id="a"><m:name>Ida Brandt</m:name></m:agent></head>'
            "<body><div>"
            '<p begin="00:00:01:02" dur="3s" m:agent="a">The <span>oven</span><br/>is cold.</p></div>'
            '<div begin="4s" m:agent="Noé Roux"><p begin="1000t" end="3s">Call the fitter.</p></div></body></tt>'
        ),
        (
            '<transcript><text start="1.08" dur="3">Ida Brandt: The oven is cold.</text>'
            '<text start="5" dur="2">Noé Roux: Call the fitter.</text></transcript>'
        ),
        (
            "[Script Info]\nScriptType: v4.00+\n\n[Events]\n"
            "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
            "Dialogue: 0,0:00:01.08,0:00:04.00,Default,Ida Brandt,0,0,0,,The {\\i1}oven\\Nis cold.\n"
            "Comment: 0,0:00:02.00,0:00:04.00,Default,,0,0,0,,check this\n"
            "Dialogue: 0,0:00:05.00,0:00:07.00,Default,Noé Roux,0,0,0,,Call the fitter.\n"
        ),
    ],
    ids=lambda data: repr(data)[:30],
)
def test_dialects_agree(data):
    assert read(data) == TWO_TURNS


def test_a_short_fraction_in_a_padded_time_is_tenths():
    assert read("WEBVTT\n\n00:00:11.5 --> 00:00:12.75\nRye.\n") == [(11.5, None, "Rye.")]


def test_what_only_resembles_markup_is_speech():
    cues = "Salt &amp; rye, R&D &not more", "a < b > c --> d", "42", "NOTE the <unk> price"
    assert speech(vtt(*cues)) == "Salt & rye, R&D &not more a < b > c --> d 42 NOTE the <unk> price"


def test_a_spoken_number_is_not_the_next_id():
    data = "1\n00:00:01,000 --> 00:00:02,000\n2\n\n2\n00:00:03,000 --> 00:00:04,000\nWe baked\n300\n"
    assert speech(data) == "2 We baked 300"


def test_clauses_labels_and_sounds_are_not_names():
    cues = ["Here is the thing: rye sells.", "Note: it is dear.", "[Music] we go on", "(Laughter)\nindeed"] * 2
    assert set(speakers(vtt(*cues))) == {None}


def test_display_names_may_be_odd():
    names = ["ida", "Roux, Noé (he/him)", "Ida's iPhone", "+1 555 010 0199", "Dr. Lee", "森 葵"]
    assert speakers(vtt(*(f"{name}: Loaf {n}." for n, name in enumerate(names)))) == names


def test_a_name_given_only_on_a_change_holds_until_the_next():
    data = vtt(">> IDA: Rye sells.", "Spelt too.", "So does oat.", ">> NOÉ: Good.", "Bake more.", ">> Really?")
    assert speakers(data) == ["IDA", "IDA", "IDA", "NOÉ", "NOÉ", None]


def test_an_unnamed_cue_among_named_ones_has_no_speaker():
    assert speakers(vtt("Ida: One.", "Ida: Two.", "Three.", "Noé: Four.")) == ["Ida", "Ida", None, "Noé"]
    assert speakers(vtt("<v Ida>One.", "Two.")) == ["Ida", None]


@pytest.mark.parametrize(
    "cue", ["<v Ida>Ready?</v> <v Noé>Yes.</v>", "- Ida: Ready?\n- Noé: Yes.", "(Ida)\nReady?\n-\n \n(Noé)\nYes."]
)
def test_two_speakers_in_one_cue(cue):
    assert read(vtt(cue)) == [(0, "Ida", "Ready?"), (0, "Noé", "Yes.")]


def test_wrapped_japanese_gains_no_space():
    assert read(vtt("森：明日のパンは\n三百個です。")) == [(0, "森", "明日のパンは三百個です。")]


@pytest.mark.parametrize(
    "cues",
    [
        [
            " \nthe<00:00:01.000><c> rye</c> is",
            "the rye is\n ",
            "the rye is\nis late",
            "is late\n ",
            "is late\nagain today",
        ],
        ["the rye", "the rye\nis is", "the rye\nis is\nlate again", "is is\nlate again\ntoday"],
        ["the", "the rye is", "the rye is is late", "again", "again today"],
        ["Ida: the rye is", "Ida: rye is is late", "Ida: is late again today"],
        [
            "<u>the</u> rye is",
            "the <u>rye</u> is",
            "the rye <u>is</u>",
            "<u>is</u> late again today",
            "is <u>late</u> again today",
        ],
    ],
    ids=["YouTube", "three rows", "growing", "sliding", "highlighted"],
)
def test_rolling_captions_count_each_word_once(cues):
    assert speech(vtt(*cues)) == "the rye is is late again today"


def test_japanese_captions_roll_too():
    assert (
        speech(vtt("明日のパン", "明日のパンは三百", "明日のパンは三百個です")).replace(" ", "")
        == "明日のパンは三百個です"
    )


@pytest.mark.parametrize(
    "cues",
    [
        ["Yes.", "Yes.", "Yes."],
        ["Thank you.", "Thank you all."],
        ["we need the", "the rye flour", "rye flour is dear", "so", "be it", "then"],
    ],
)
def test_people_may_repeat_themselves(cues):
    assert speech(vtt(*cues)) == " ".join(cues)


def test_a_cue_written_twice_counts_once():
    assert speech("WEBVTT\n\n" + "00:01.000 --> 00:02.000\nRye.\n\n" * 2) == "Rye."


def test_captions_without_speech_are_empty():
    assert parse_transcript("WEBVTT\n\nNOTE nobody came\n").utterances == []


@pytest.mark.parametrize("tail", ["2", "2\n00:00:0", "2\n00:00:05,000 --> 00:0", "2\n00:00:05,000 --> 00:00:07,000"])
def test_cut_off_captions_are_refused(tail):
    with pytest.raises(TranscriptError, match=r"cut off at line [56]"):
        parse_transcript(f"1\n00:00:01,000 --> 00:00:02,000\nRye.\n\n{tail}")


def test_a_damaged_time_names_its_line():
    with pytest.raises(TranscriptError, match="Line 6"):
        parse_transcript("1\n00:00:01,000 --> 00:00:02,000\nRye.\n\n2\n00:0O:05,000 --> 00:00:07,000\nOat.\n")


@pytest.mark.parametrize(
    "cues",
    [
        ["Project Apollo: we start on Monday.", "The oven is cold.", "Call the fitter."],
        ["There are two ways.", "Option A: repair the oven.", "Option B: buy one."],
        [*(f"Film {n} is long." for n in range(30)), "Star Wars: The first.", "Good.", "Star Wars: The last.", "No."],
    ],
)
def test_a_phrase_before_a_colon_is_speech(cues):
    assert [(u.speaker, u.text) for u in parse_transcript(vtt(*cues)).utterances] == [(None, cue) for cue in cues]


def test_a_speaker_may_change_in_the_middle_of_a_line():
    utterances = parse_transcript(vtt("&gt;&gt; IDA: It is cold. &gt;&gt; NOÉ: Why?", ">> IDA: No gas.")).utterances
    assert [(u.speaker, u.text) for u in utterances] == [("IDA", "It is cold."), ("NOÉ", "Why?"), ("IDA", "No gas.")]


def test_where_every_cue_has_a_label_any_display_name_is_a_speaker():
    names = ["Ida", "Room 2020", "Noé from the mill", "Roux, Yahoo!"] * 2 + ["Audio shared by Ida", "Al | Mill, Inc."]
    transcript = parse_transcript(vtt(*(f"{name}: Loaf {n} is done." for n, name in enumerate(names))))
    assert [utterance.speaker for utterance in transcript.utterances] == names


def test_even_three_of_youtube_s_cues_roll():
    text = vtt("the<00:00:00.500><c> oven</c>", "the oven", "the oven\nis<00:00:06.500><c> cold</c>")
    assert [utterance.text for utterance in parse_transcript(text).utterances] == ["the oven", "is cold"]


@pytest.mark.parametrize(
    ("invented", "kept"),
    [
        (["Subtitles by the Amara.org community"], []),
        (["Thanks for watching!"] * 5, []),
        (["Then we bake."] * 9, ["Then we bake."]),
        (["Then we bake.", "And we sell."] * 4, ["Then we bake.", "And we sell."]),
        (["Thanks for watching!"], ["Thanks for watching!"]),
        (["Mm-hmm."] * 6, ["Mm-hmm."] * 6),
    ],
)
def test_what_a_recogniser_invents_through_silence_is_not_speech(invented, kept):
    assert speech(vtt("Rye sells.", *invented, "Oat too.")) == " ".join(["Rye sells.", *kept, "Oat too."])


def test_an_id_that_recurs_is_a_speaker():
    cues = "WEBVTT\n\n" + "".join(f"{{}}\n00:0{n}.000 --> 00:0{n}.500\nLoaf {n}.\n\n" for n in range(3))
    assert speakers(cues.format("Ida", "Noé", "Ida")) == ["Ida", "Noé", "Ida"]
    assert speakers(cues.format("Intro", "Middle", "End")) == [None] * 3


def test_nist_formats():
    stm = ";; sync\nsync 1 ida 1.0 2.0 <o,f0,female> rye sells\nsync 1 x 2.0 5.0 ignore_time_segment_in_scoring"
    assert read(stm) == [(1, "ida", "rye sells")]
    assert read("sync A 1.00 0.30 rye 0.9\nsync A 1.30 0.40 sells 0.8\nsync A 9.00 0.30 oat") == [
        (1, None, "rye sells"),
        (9, None, "oat"),
    ]
