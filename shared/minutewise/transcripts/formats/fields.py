"""What tables call their columns and JSON calls its fields."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from minutewise.transcripts.times import MILLISECOND, TICK

# For each role, the likelier name comes first.
_NAMES = {
    "text": "punctuatedword text displaytext display transcript transcription utterance content speech dialogue "
    "dialog sentence caption subtitle spokentext transcripttext utterancetext said quote statement message body "
    "word value texte texto 発言内容 発言 テキスト 文字起こし 内容 本文",
    "start": "start starttime begin begintime startoffset beginoffset audiostart starttimestamp starttimecode starts "
    "from in timein onset offset offsets ts timestamp timestamps timecode time beginn anfang zeit début inicio "
    "開始 開始時間 開始時刻 時刻 時間",
    "end": "end endtime endoffset resultendtime resultendoffset audioend endtimestamp endtimecode endts ends stop "
    "stoptime finish to out timeout ende fin 終了 終了時間 終了時刻",
    "duration": "duration dur length",
    "speaker": "speakername speakerdisplayname speaker speakerlabel speakerid speakertag participantrole participant "
    "participantname participantid spk who personname displayname username name person sprecher locuteur hablante "
    "話者 話者名 発言者 名前 user users role",
    "channel": "channel channellabel channelid channeltag",
}
_RANKED = {name: (role, rank) for role, names in _NAMES.items() for rank, name in enumerate(names.split())}
_TIMES = ("start", "end", "duration")
_UNIT_ENDING = (
    r"(.+?)(?:in)?(?:(milliseconds?|millis|msec|ms|ミリ秒)|(seconds?|secs?|s|秒)|(minutes|mins?)|(ticks)|h+m+s+|mmss)"
)


class Fields(NamedTuple):
    """The name that plays each role, and the unit of time if a name gives it."""

    names: dict[str, str]
    unit: float | None


def fields_of(names: Iterable[str]) -> Fields:
    found = sorted((meaning, name) for name in names if (meaning := _meaning(name[:60])))
    chosen: dict[str, str] = {}
    unit = None
    for (role, _, name_unit), name in found:
        if role not in chosen:
            chosen[role] = name
            unit = (name_unit or unit) if role == "start" else unit
    return Fields(chosen, unit)


@lru_cache(maxsize=1024)
def _meaning(name: str) -> tuple[str, int, float] | None:
    name = unicodedata.normalize("NFKC", name).lower()
    for key in (re.sub(r"[\W_]", "", name), re.sub(r"\(.*|\[.*|[\W_]", "", name)):
        if key in _RANKED:
            return *_RANKED[key], 0
        if (match := re.fullmatch(_UNIT_ENDING, key)) and _RANKED.get(match[1], "?")[0] in _TIMES:
            return *_RANKED[match[1]], {2: MILLISECOND, 3: 1, 4: 60, 5: TICK}.get(match.lastindex or 0, 0)
    return None
