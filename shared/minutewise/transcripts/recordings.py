"""Zoom saves one meeting as several files. Their names tell which belong together, and which is best."""

import re
from typing import NamedTuple

TRANSCRIPT, CAPTIONS, CHAT = 3, 2, 1

# Zoom starts the name of each file of a cloud recording with the time at which it began.
_CLOUD = r"(?P<stem>GMT\d{8}-\d{6}.*?)"
_FILES = (
    (rf"{_CLOUD}\.transcript(?: ?\(\d+\))?\.vtt|audio_transcript\.vtt", TRANSCRIPT),
    (rf"{_CLOUD}(?:\.cc)?(?: ?\(\d+\))?\.vtt|(?:meeting_saved_)?closed_caption\.(?:txt|vtt)", CAPTIONS),
    (rf"{_CLOUD}(?:newChat|[._]?chat)?(?: ?\(\d+\))?\.txt|(?:meeting_saved_(?:new_)?)?chat\.txt", CHAT),
)
# A folder with a date alone, or with neither, may hold many recordings.
_ONE_RECORDING = r"\d{4}-\d\d-\d\d[ _T]\d\d[-._:]\d\d|GMT\d{8}-\d{6}"


class Recording(NamedTuple):
    meeting: str
    # Of a meeting's files, the one with the highest holds the best transcript.
    preference: int


def recording_of(path: str) -> Recording | None:
    """The meeting that a file of Zoom's belongs to, from its relative path; None for any other file.

    >>> recording_of("2024-03-05 10.00.12 Weekly/meeting_saved_chat.txt")
    Recording(meeting='2024-03-05 10.00.12 Weekly', preference=1)
    >>> recording_of("zoom/GMT20240305-100012_Recording.transcript.vtt")
    Recording(meeting='zoom/GMT20240305-100012_Recording', preference=3)
    """
    folder, slash, name = path.rpartition("/")
    for pattern, preference in _FILES:
        if match := re.fullmatch(pattern, name, re.I):
            if re.search(_ONE_RECORDING, folder.rpartition("/")[2]):
                return Recording(folder, preference)
            return Recording(folder + slash + match["stem"], preference) if match["stem"] else None
    return None
