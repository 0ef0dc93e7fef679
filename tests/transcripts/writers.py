"""Writes a meeting in each format that we read. Tests and the reading benchmark share these."""

import csv
import html
import io
import json
import zipfile
from collections.abc import Callable
from typing import NamedTuple

from minutewise.transcripts import Transcript, parse_transcript, to_json


def clock(seconds, mark="."):
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{mark}{milliseconds:03}"


def short_clock(seconds):
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def unpadded(seconds):
    return "{}:{}:{}.{}".format(*map(int, clock(seconds, ":").split(":")))


def timed_words(utterance):
    words = utterance.text.split()
    step = (utterance.end - utterance.start) / len(words)
    edges = [round(utterance.start + n * step, 3) for n in range(len(words) + 1)]
    return list(zip(words, edges, edges[1:], strict=False))


def package(body, styles=None):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="urn:mc"'
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<w:document {namespace}><w:body>{body}</w:body></w:document>")
        if styles:
            archive.writestr("word/styles.xml", f"<w:styles {namespace}>{styles}</w:styles>")
    return buffer.getvalue()


def paragraph(text, style=None):
    properties = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    runs = "<w:br/>".join(f"<w:t>{html.escape(line)}</w:t>" for line in text.split("\n"))
    return f"<w:p>{properties}<w:r>{runs}</w:r></w:p>"


def docx(*paragraphs):
    return package("".join(map(paragraph, paragraphs)))


def zoom_vtt(meeting):
    cues = (f"{n}\n{clock(u.start)} --> {clock(u.end)}\n{u.speaker}: {u.text}\n" for n, u in enumerate(meeting, 1))
    return "WEBVTT\n\n" + "\n".join(cues)


def teams_vtt(meeting):
    cues = (f"{clock(u.start)} --> {clock(u.end)}\n<v {u.speaker}>{html.escape(u.text)}</v>\n" for u in meeting)
    return "WEBVTT\n\n" + "\n".join(cues)


def webex_vtt(meeting):
    cues = (
        f'{n} "{u.speaker}" (77)\n{clock(u.start)} --> {clock(u.end)}\n{u.text}\n' for n, u in enumerate(meeting, 1)
    )
    return "WEBVTT\n\n" + "\n".join(cues)


def srt(meeting):
    return "\n".join(
        f"{n}\n{clock(u.start, ',')} --> {clock(u.end, ',')}\n{u.speaker}: {u.text}\n" for n, u in enumerate(meeting, 1)
    )


def sbv(meeting):
    return "\n".join(f"{clock(u.start)},{clock(u.end)}\n{u.text}\n" for u in meeting)


def old_teams_docx(meeting):
    return docx(*(f"{unpadded(u.start)} --> {unpadded(u.end)}\n{u.speaker}\n{u.text}" for u in meeting))


def teams_docx(meeting):
    turns = (f"\n{u.speaker}   {short_clock(u.start)}\n{u.text}" for u in meeting)
    return docx("Bakery sync", "May 6, 2025, 9:00AM", "4m 2s", "Ida Brandt started transcription", *turns)


def otter(meeting):
    turns = (f"{u.speaker}  {short_clock(u.start)}  \n{u.text}\n\n" for u in meeting)
    return "".join(turns) + "Transcribed by https://otter.ai\n"


def meet(meeting):
    turns = "".join(f"{clock(u.start)[:8]}\n\n{u.speaker}: {u.text}\n" for u in meeting)
    return f"Bakery sync - Transcript\n{turns}Transcription ended after {clock(meeting[-1].end + 1)[:8]}\n"


def spreadsheet(meeting):
    buffer = io.StringIO()
    rows = ([u.text, u.speaker, f"{u.start:.3f}".replace(".", ","), f"{u.end:.3f}".replace(".", ",")] for u in meeting)
    csv.writer(buffer, delimiter=";").writerows([["TEXT", "Speaker", "Start (s)", "End (s)"], *rows])
    return buffer.getvalue()


def whisper_tsv(meeting):
    return "start\tend\ttext\n" + "".join(
        f"{round(u.start * 1000)}\t{round(u.end * 1000)}\t{u.text}\n" for u in meeting
    )


def whisper_console(meeting):
    return "".join(f"[{clock(u.start)} --> {clock(u.end)}]  {u.text}\n" for u in meeting)


def whisper(meeting):
    return json.dumps({"segments": [{"start": u.start, "end": u.end, "text": f" {u.text}"} for u in meeting]})


def transcribe(meeting):
    items = [
        {
            "type": "pronunciation",
            "alternatives": [{"confidence": "0.9", "content": word}],
            "start_time": str(start),
            "end_time": str(end),
        }
        for u in meeting
        for word, start, end in timed_words(u)
    ]
    segments = [{"start_time": str(u.start), "end_time": str(u.end), "speaker_label": u.speaker} for u in meeting]
    return json.dumps({"results": {"speaker_labels": {"segments": segments}, "items": items}})


def transcribe_stream(meeting):
    def event(n, u, text, partial):
        result = {"ResultId": n, "StartTime": u.start, "EndTime": u.end, "IsPartial": partial}
        return json.dumps({"Transcript": {"Results": [{**result, "Alternatives": [{"Transcript": text}]}]}})

    return "\n".join(f"{event(n, u, 'misheard', True)}\n{event(n, u, u.text, False)}" for n, u in enumerate(meeting))


def deepgram(meeting):
    words = [
        {"word": word.lower(), "start": start, "end": end, "speaker": u.speaker, "punctuated_word": word}
        for u in meeting
        for word, start, end in timed_words(u)
    ]
    return json.dumps({"results": {"channels": [{"alternatives": [{"words": words}]}]}})


def assemblyai(meeting):
    turns = [
        {"start": round(u.start * 1000), "end": round(u.end * 1000), "speaker": u.speaker, "text": u.text}
        for u in meeting
    ]
    return json.dumps({"audio_duration": meeting[-1].end, "utterances": turns})


def rev(meeting):
    def elements(u):
        for word, start, end in timed_words(u):
            yield {"type": "text", "value": word, "ts": start, "end_ts": end}
            yield {"type": "punct", "value": " "}

    return json.dumps({"monologues": [{"speaker": u.speaker, "elements": list(elements(u))} for u in meeting]})


def ttml(meeting):
    cues = (f'<p begin="{clock(u.start)}" end="{clock(u.end)}">{html.escape(u.text)}</p>' for u in meeting)
    return f'<tt xmlns="http://www.w3.org/ns/ttml"><body><div>{"".join(cues)}</div></body></tt>'


def zoom_chat(meeting):
    return "".join(f"{clock(u.start)[:8]} From {u.speaker} to Everyone:\n\t{u.text}\n" for u in meeting)


def google(meeting):
    def words(u):
        return [{"word": word, "startTime": f"{start}s", "endTime": f"{end}s"} for word, start, end in timed_words(u)]

    return json.dumps({"results": [{"alternatives": [{"transcript": u.text, "words": words(u)}]} for u in meeting]})


class Format(NamedTuple):
    write: Callable
    has_speakers: bool = True
    # How far a start may be off, in seconds; None where the format has no times.
    precision: float | None = 0.001

    def file(self, meeting):
        content = self.write(meeting)
        return content if isinstance(content, bytes) else content.encode()


FORMATS = {
    "Zoom WebVTT": Format(zoom_vtt),
    "Teams WebVTT": Format(teams_vtt),
    "Webex WebVTT": Format(webex_vtt),
    "SRT": Format(srt),
    "SBV": Format(sbv, has_speakers=False),
    "Older Teams .docx": Format(old_teams_docx),
    "Teams .docx": Format(teams_docx, precision=1),
    "Otter": Format(otter, precision=1),
    "Google Meet": Format(meet, precision=1),
    "Plain text": Format(lambda meeting: "\n".join(f"{u.speaker}: {u.text}" for u in meeting), precision=None),
    "Spreadsheet": Format(spreadsheet),
    "Whisper TSV": Format(whisper_tsv, has_speakers=False),
    "Whisper console": Format(whisper_console, has_speakers=False),
    "Whisper JSON": Format(whisper, has_speakers=False),
    "Amazon Transcribe": Format(transcribe),
    "Amazon Transcribe stream": Format(transcribe_stream, has_speakers=False),
    "Deepgram": Format(deepgram),
    "AssemblyAI": Format(assemblyai),
    "Rev": Format(rev),
    "TTML": Format(ttml, has_speakers=False),
    "Zoom chat": Format(zoom_chat, precision=1),
    "Google": Format(google, has_speakers=False),
    "Our JSON": Format(lambda meeting: to_json(Transcript(meeting, "minutewise"))),
}


def read(data):
    """A file's utterances as (start, speaker, text), which is what most tests compare."""
    data = json.dumps(data) if isinstance(data, dict | list) else data
    return [(u.start, u.speaker, u.text) for u in parse_transcript(data).utterances]
