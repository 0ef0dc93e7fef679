"""What a caption's lines hold: styling, speakers and speech."""

import re
from itertools import pairwise
from typing import NamedTuple

from minutewise.transcripts.formats.rolling import Screen, unroll
from minutewise.transcripts.model import Cue
from minutewise.transcripts.notices import is_notice
from minutewise.transcripts.speakers import heads_are_names, is_bare_name, split_names
from minutewise.transcripts.text import SENTENCE_ENDS, without_tags

_VOICE = re.compile(r"<v(?:\.[^\s<>]{1,80})?(?:\s([^<>]{0,200}))?>")
# Nearly every line is plain speech, with at most a voice around it, and is quicker to read directly.
_SIMPLE = re.compile(r"(?:<v (\w[^<>&{]{0,200}+)(?<! )>)?(\w[^<>&{\[]*+)(?:</v>)?")
_NEW_SPEAKER = re.compile(r">>+ ?|[-–](?: |$)|\(\)$")
# Stands for a change to a speaker whom the file does not name.
_SOMEONE = ""


class Caption(NamedTuple):
    start: float
    end: float | None
    speaker: str | None
    lines: list[str]


def cues_of(
    captions: list[Caption], *, bare_names_expected: bool = False, wrapped: bool = True, may_roll: bool = True
) -> list[Cue]:
    """One cue for each speaker in each caption, with nothing that an earlier caption already showed.

    Lines are `wrapped` when they break anywhere to fit the screen, and not only between turns.
    """
    captions = captions[:1] + [b for a, b in pairwise(captions) if a != b or b.end in (None, b.start)]
    screens = [_screen(caption) for caption in captions]
    if not any(line.speaker for screen in screens for line in screen):
        _find_names(screens, bare_names_expected, wrapped)
    sample = captions[:50]
    # Captions roll if they highlight each word in turn, or time each word as YouTube's do.
    highlighted = sum(any("<u>" in line for line in caption.lines) for caption in sample) > max(1, len(sample) // 3)
    word_timed = any("><c>" in line for caption in sample for line in caption.lines)
    _carry_names(screens, has_voices=any("<v " in line for caption in sample for line in caption.lines))
    cues: list[Cue] = []
    screens = [[line for line in screen if line.text] for screen in screens]
    for screen in unroll(screens, known_to_roll=highlighted or word_timed) if may_roll else screens:
        if len(screen) == 1:
            screen[0].speaker = screen[0].speaker or None
            cues.append(screen[0])
            continue
        turns = [n for n, line in enumerate(screen) if not n or line.speaker != screen[n - 1].speaker]
        for first, after in pairwise([*turns, len(screen)]):
            line = screen[first]
            text = "\n".join(part.text for part in screen[first:after])
            # Without an end, a time marks only the first turn under it.
            start = None if first and line.end is None else line.start
            cues.append(Cue(start, line.end, line.speaker or None, text))
    return cues


def _screen(caption: Caption) -> Screen:
    screen = []
    for line in caption.lines:
        if (simple := _SIMPLE.fullmatch(line)) and not is_notice(simple[2]):
            screen.append(Cue(caption.start, caption.end, simple[1] or caption.speaker, simple[2].rstrip()))
            continue
        for speaker, part in _voices(line, caption.speaker) if "<v" in line else [(caption.speaker, line)]:
            plain = _plain(part)
            for text in re.split(" (?=>> )", plain) if " >> " in plain else (plain,):
                if mark := _NEW_SPEAKER.match(text):
                    text, speaker = text[mark.end() :], speaker or (_SOMEONE if mark[0][0] in ">(" else None)
                if (text or speaker is not None) and not is_notice(text):
                    screen.append(Cue(caption.start, caption.end, speaker, text))
    return screen


def _voices(line: str, speaker: str | None) -> list[tuple[str | None, str]]:
    parts = _VOICE.split(line.removesuffix("</v>"))
    voices: list[tuple[str | None, str]] = [
        (_plain(parts[n] or _SOMEONE), parts[n + 1]) for n in range(1, len(parts), 2)
    ]
    return [(speaker, parts[0]), *voices] if parts[0] else voices


def _plain(text: str) -> str:
    text = without_tags(text)
    if "&" in text:
        from html import unescape

        # Only whole references: unescape alone would read "R&not" as "R¬".
        text = re.sub(r"&#?\w{1,10};", lambda reference: unescape(reference[0]), text)
    return text.replace("[SPEAKER_TURN]", "").strip()


def _find_names(screens: list[Screen], bare_names_expected: bool, wrapped: bool) -> None:
    if heads_are_names([[line.text for line in screen] for screen in screens[:500]], expected=bare_names_expected):
        names = {screen[0].text for screen in screens if len(screen) > 1}
        names = set(filter(is_bare_name, names))
        for screen in screens:
            if screen and screen[0].text in names:
                screen[0].speaker, screen[0].text = screen[0].text, ""
        return
    # A wrapped line may begin with anything, so a name is looked for only where a turn could begin.
    heads = [line for screen in screens for n, line in enumerate(screen) if not (wrapped and _runs_on(screen, n))]
    named = split_names([line.text for line in heads], turns=sum(map(bool, screens)) if wrapped else None)
    for line, (name, speech) in zip(heads, named, strict=True):
        line.speaker, line.text = name or line.speaker, speech
    # Rolling captions repeat such a line further down, and some files name a second speaker in mid-sentence.
    names = {name for name, _ in named if name}
    for line in (line for screen in screens for line in screen[1:] if names and not line.speaker):
        name, colon, speech = line.text.partition(": ")
        if colon and name in names:
            line.speaker, line.text = name, speech


def _runs_on(screen: Screen, n: int) -> bool:
    if not n or screen[n].speaker == _SOMEONE or screen[n].text.startswith(("(", "[")):
        return False
    return not screen[n - 1].text.endswith(SENTENCE_ENDS)


def _carry_names(screens: list[Screen], *, has_voices: bool) -> None:
    """A name holds to the end of its caption, and beyond it in a file that names speakers only when they change.

    WebVTT's voices never do.
    """
    heads = [screen[0].speaker for screen in screens if screen]
    named_again = sum(bool(a) and a == b for a, b in pairwise(heads))
    only_on_change = heads.count(None) > max(2 * named_again, len(heads) // 8)
    speaker, unfinished = None, False
    for screen in screens:
        if has_voices or not (only_on_change or (unfinished and not named_again)):
            speaker = None
        for line in screen:
            speaker = line.speaker = speaker if line.speaker is None else line.speaker
            unfinished = not line.text.endswith(SENTENCE_ENDS)
