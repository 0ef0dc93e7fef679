"""What a saved chat adds to its messages: senders and recipients, reactions, and quotations in replies."""

import re
import unicodedata
from collections import Counter

# How Zoom and Webex write "From Ana to Everyone". These settle a chat that has too few senders to infer it from.
_FROM = r"[Ff]rom|De|Von|Da|Van|От|Від|開始|送信元|발신자|从|從|来自"
_TO = r"[Tt]o|a|à|À|para|Para|an|An|aan|кому|Кому|до|終了|宛先|수신자|至|到|對|对"
# Without a word for "from", only these recipients show that a label is addressed.
_AUDIENCE = r" \(?[Tt]o (?:[Ee]veryone|You|Me|All|Hosts?|Organi[sz]er)\b.*"
# Zoom lists who reacted under a message: "Ana, Bo:👍".
_REACTION = r"\n[^:\n]{1,300}:[\u2600-\u27bf\U0001f300-\U0001faff][^\w\s]{0,9}(?=\n|\Z)"
_QUOTATION = (
    r'(?s)(?P<before>[^"\n\t]{0,40}?)["“„«「] ?(?P<quote>.{1,70}?) ?["”“»」](?P<after>[^"\n\t]{0,30})(?:[\n\t]\s*|\Z)'
)
_NOTICES = ("Reacted to ", "Replying to ", "Removed a ")


def sender_of(label: str) -> str | None:
    """The sender in `From Ana to Everyone`, where the label has that form."""
    match = len(label) < 200 and re.fullmatch(rf"(?:{_FROM})\s+(.+)\s(?:{_TO})\s.+|(.+?){_AUDIENCE}", label)
    return (match[1] or match[2]).strip() if match else None


def senders(labels: list[str]) -> dict[str, str] | None:
    """Each label's sender, if the labels are addressed. The words for "from" and "to" are those that recur."""
    words = {label: label.split() for label in set(labels)}
    firsts = Counter(words[label][0] for label in labels if words[label][1:])
    opener = next((word for word, count in firsts.most_common(1) if count >= 0.7 * len(labels)), "")
    rests = {label: each[1:] for label, each in words.items() if each[1:] and each[0] == opener}
    # A word that comes before many names is no name itself, unless they are numbers, as in "Speaker 1".
    followers = {rest[0] for rest in rests.values() if rest[0].isalpha() and len(rest[0]) > 1}
    if re.fullmatch(_FROM, opener) or (len(followers) > 2 and len(rests) == len(words)):
        connector = _connector(list(rests.values()))
        return {label: " ".join(_before(rest, connector)) for label, rest in rests.items()}
    # Chinese has no word for "from" here.
    connector = _connector(list(words.values()))
    if connector and re.fullmatch(_TO, connector) and all(connector in each for each in words.values()):
        return {label: " ".join(_before(each, connector)) for label, each in words.items()}
    return None


def _connector(labels: list[list[str]]) -> str | None:
    inside = Counter(word for words in labels for word in set(words[1:-1]))
    known = (word for word, _ in inside.most_common() if re.fullmatch(_TO, word))
    # In another language, it opens the ending that most labels share.
    endings = Counter(tuple(words[n:]) for words in labels for n in range(1, len(words) - 1))
    shared = [ending for ending, count in endings.items() if count > max(2, len(labels) / 2)]
    return next(known, None) or (max(shared, key=len)[0] if shared else None)


def _before(words: list[str], connector: str | None) -> list[str]:
    return words[: words.index(connector, 1)] if connector and connector in words[1:] else words


def without_quotations(messages: list[str]) -> list[str]:
    """A reaction or reply opens with a line that quotes the start of an earlier message, in any language."""
    openings: set[str] = set()
    kept = []
    for message in messages:
        if match := re.match(_QUOTATION, message):
            quote, around, rest = match["quote"], match["before"] + match["after"], message[match.end() :]
            is_cut = quote.endswith(("...", "…"))
            has_emoji = any(unicodedata.category(mark) == "So" for mark in around + quote * (len(quote) < 8))
            is_earlier = _opening(quote.removesuffix("...")) in openings
            if around.startswith(_NOTICES) or (around.strip() and (is_cut or is_earlier) and (has_emoji or rest)):
                message = rest
        openings.add(_opening(message))
        kept.append(message if message.isascii() else re.sub(_REACTION, "", message))
    return kept


def _opening(message: str) -> str:
    return " ".join(message[:40].split())[:15]
