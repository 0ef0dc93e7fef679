import pytest

from minutewise.transcripts import parse_transcript
from tests.transcripts.writers import read

MESSAGES = [
    ("Ida Brandt", "The oven is cold."),
    ("noé da silva", "why"),
    ("Mill & Co. 2", "No gas."),
    ("Ida Brandt", "ok"),
]
TIMES = ["19:30:00", "19:30:20", "23:59:00", "00:10:00"]


def chat(form, messages=MESSAGES, times=TIMES):
    return "\n".join(
        form.format(time=t, name=name, text=text) for t, (name, text) in zip(times, messages, strict=False)
    )


@pytest.mark.parametrize(
    "form",
    [
        "{time} From {name} To Everyone:\n\t{text}",
        "{time} From  {name}  to  Sam Oduya(Direct Message):\n\t{text}",
        "{time}\t From  {name} : {text}",
        "{time}\t{name}:\t{text}",
        "2025-05-06 {time} From {name} to Hosts and panelists:\n\t{text}",
        "{time} De  {name}  a  Todos:\n\t{text}",
        "{time} 開始 {name} 終了 皆様 : {text}",
        "{time}  {name} 對 所有人:\n\t{text}",
        "{time} Från {name} till Alla:\n\t{text}",
        "[{time}] <{name}> {text}",
        "from {name} to everyone:    {time}\n{text}",
    ],
)
def test_chats_agree_in_any_language_and_past_midnight(form):
    starts = [0, 20, 16140, 16800]
    assert read(chat(form)) == [(start, *message) for start, message in zip(starts, MESSAGES, strict=True)]


@pytest.mark.parametrize("form", ["{time} From {name} to Everyone:\n\t{text}", "{time}\t{name}:\t{text}"])
def test_what_is_pasted_stays_in_its_message(form):
    pasted = "It says\n\tFatal: no gas\n\tFatal: no gas\n\t08:00:01 Burner: off\n\tstart,text\n\t1,rye"
    messages = [MESSAGES[0], ("Noé", pasted), *MESSAGES[2:]]
    assert [line[1:] for line in read(chat(form, messages))] == [
        (name, " ".join(text.split())) for name, text in messages
    ]


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ('Reacted to "The oven is cold." with 👍', []),
        ('Removed a 👍 reaction from "The oven is cold."', []),
        ('Reacted to The oven is cold. with "👍"', []),
        ('Hat auf "The oven is cold." mit 👍 reagiert', []),
        ('Replying to "an earlier\n\tmessage, wh..."\n\t\n\tCall the fitter.', ["Call the fitter."]),
        ('Respondiendo a "The oven is cold."\t\tCall the fitter.', ["Call the fitter."]),
        ('She wrote "The oven is cold."', ['She wrote "The oven is cold."']),
    ],
)
def test_reactions_and_quotations_are_not_speech(message, kept):
    text = chat("{time} From {name} to Everyone:\n\t{text}", [MESSAGES[0], ("Noé", message)])
    assert [line[2] for line in read(text)] == ["The oven is cold.", *kept]


def test_an_irc_log_has_hours_and_minutes_and_its_comings_and_goings_are_not_speech():
    assert read("14:00 <ida> rye\n14:01 * noe has joined #bakery\n14:05 <@noe> oat") == [
        (0, "ida", "rye"),
        (300, "noe", "oat"),
    ]


def test_absolute_times_date_a_chat():
    text = "[2025-05-06T14:00:03.000Z]\t<ida>\tRye.\n[2025-05-06T14:01:03.000Z]\t<noe>\tOat."
    assert parse_transcript(text).held_at == "2025-05-06T14:00:03Z"
