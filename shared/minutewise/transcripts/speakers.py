"""Tells a speaker's name from speech. One line rarely settles it, so the whole file is weighed."""

import re
from collections import Counter
from collections.abc import Sequence

from minutewise.transcripts.model import Cue
from minutewise.transcripts.text import SENTENCE_ENDS, UNSPACED


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_MOST_NAMES = 5000
_NEARLY_ALL = 0.9
_LABEL = re.compile(
    r"(?:[-–•] ?|\* |\d{1,5}[.)] )?(?:[\[(【（](?P<bracketed>[^\[\]【】]{1,70}?)[\])】）](?![!-9;-~])[:：]?"
    r"|(?P<plain>[^:：\s][^:：]{0,79}+)(?::(?=\s|$|[^\x00-\xff]|(?<=\w:)[A-Z][a-z' ])|：))\s*"
)
_NUMBERED = re.compile(
    r"(?i)(?:unknown|unidentified)?[ _]?(?:speaker|spk|ch|channel|guest|participant|話者)[ _]?(?:\d+|[a-z?])?"
)
_LABEL_WITHIN = r"(\n|(?<=\S)  |(?<=[.?!]) (?! ))(\w[^:.?!,\s]{0,30}(?: [^:.?!,\s]{1,30}){0,3}): "
_ASIDE = re.compile(r"[(\[（][^()\[\]（）]*[)\]）]")
_SPEECH_MARK = r'[?!{"“。、？！]|\d:\d|\d/\d|[a-z]{4}\. |,$'
# A year makes a label a date, and a Japanese particle at its end makes it a clause.
_YEAR_OR_PARTICLE = r"(?<![\d-])20\d\d(?![\d-])|20\d\d-\d\d-|(?:です|ます|[はがをにで])$"
_PARTICLES = _word_set("al bin da das de del della der den di do dos du el la le ten ter van von y zu")
# Words that make a label a clause, as in "here is the plan:".
_CLAUSE_WORDS = _word_set(
    "about again also and are around at because before but by for from here here's i i'll i'm if is it it's let's "
    "like my no not now of ok okay on one our please said says that that's the there these this to until was we "
    "we'll well were what which with yeah yes you your"
)
# What notes and captions put where a name could stand.
_NOT_NAMES = _word_set(
    "action actions agenda answer apologies attendees caution conclusion date deadline decision decisions details "
    "duration error example exception finally first fyi goal idea important issue item items location meeting "
    "minutes next note notes output "
    "option participants plan point present problem ps question reason reminder result second solution source "
    "speakers status step steps subject summary third time title todo topic total transcript update warning "
    "applause audio background beep cheering chuckles clapping cough coughing coughs crosstalk foreign inaudible "
    "indistinct laugh laughing laughs laughter music noise pause sighs silence sound static unintelligible "
    "議題 日時 場所 出席者 参加者 決定事項 結論 課題 備考 注意 質問 例 音楽 拍手 笑 笑い"
)


def could_be_name(label: str) -> bool:
    """Display names can be nearly anything, such as `maren's iPhone`; but not a clause, a date or a heading."""
    core = _ASIDE.sub("", label).strip() if len(label) <= 80 else ""
    words = core.lower().replace("’", "'").replace("_", " ").replace(",", " ").split()
    if not 0 < len(words) <= 7 or re.search(_SPEECH_MARK, core):
        return is_numbered(core)
    is_heading = len(words) <= 3 and words[0] in _NOT_NAMES and (words[-1] in _NOT_NAMES or words[-1].isdigit())
    if is_heading or re.search(_YEAR_OR_PARTICLE, core) or not re.search(r"\w", core):
        return False
    clause_words = _CLAUSE_WORDS.intersection(words)
    # Live captions call the person who saves them "You".
    return not clause_words or core == "You" or (len(words) > len(clause_words) and _is_capitalised(core))


def is_numbered(label: str) -> bool:
    return bool(_NUMBERED.fullmatch(label))


def looks_like_name(label: str) -> bool:
    return could_be_name(label) and bool(is_numbered(label) or _is_capitalised(_ASIDE.sub("", label).strip()))


def _is_capitalised(label: str) -> bool:
    is_unspaced = not label.isascii() and re.search(f"[{UNSPACED}]", label)
    # Such scripts have no capitals, so a long label or a run of hiragana is what shows speech.
    if label.isdigit() or (is_unspaced and (len(label) > 20 or re.search("[ぁ-ん]{5}", label))):
        return False
    words = [word for word in label.split() if word not in _PARTICLES]
    if any(len(word) > 3 and word.endswith(".") and word != "Prof." for word in words[-1:]):
        return False
    return bool(words) and not any(word.islower() and word[0].isalpha() for word in words)


def split_names(lines: Sequence[str], turns: int | None = None) -> list[tuple[str | None, str]]:
    """Each line as (name, speech). `turns` is how many lines could be expected to carry a name, if not all."""
    matches = [_LABEL.match(line) for line in lines]
    labels = [match and (match["plain"] or match["bracketed"]).strip() for match in matches]
    counts = Counter(dict(Counter(filter(None, labels)).most_common(_MOST_NAMES)))
    bracketed = {match["bracketed"].strip() for match in matches if match and match["bracketed"]}
    turns = max(1, len(lines) if turns is None else turns)
    candidates = _candidates(counts, bracketed, turns)
    if candidates.total() < _NEARLY_ALL * turns:
        for label in _lead_ins(lines, matches, labels):
            if candidates[label] <= 2:
                del candidates[label]
    names = _names_among(candidates, bracketed, labels[:10], share=candidates.total() / turns)
    return [
        (label, line[match.end() :]) if match and label in names else (None, line)
        for line, match, label in zip(lines, matches, labels, strict=True)
    ]


def _candidates(counts: Counter[str], bracketed: set[str], turns: int) -> Counter[str]:
    """The labels that could be names. That takes less where nearly every turn has a label and a name recurs."""
    is_dialogue = counts.total() >= _NEARLY_ALL * turns and any(looks_like_name(x) for x in counts if counts[x] > 1)
    return Counter(
        {
            label: n
            for label, n in counts.items()
            if could_be_name(label) or (is_dialogue and label not in bracketed and is_display_name(label, n))
        }
    )


def _names_among(counts: Counter[str], bracketed: set[str], first: list[str | None], *, share: float) -> set[str]:
    """The greater the share of turns that have a candidate, the less each must look like a name, or recur."""
    proper = set(filter(looks_like_name, counts))
    if share >= _NEARLY_ALL and counts.total() > 1:
        return proper | {x for x in counts if counts[x] > 1 or len(x.split()) <= 3 or x[0].isupper()}
    if share >= 0.5:
        return proper | {label for label in counts.keys() - bracketed if counts[label] > 1}
    # Far into speech that names nobody, a phrase may come twice before a colon by chance, and "[Sighs]" more often.
    by_chance = 1 if share > 0.1 or any(label in counts for label in first) else 2
    recurring = {label for label in proper if counts[label] > by_chance and (share > 0.1 or label not in bracketed)}
    sure = recurring | set(filter(is_numbered, proper))
    opens_with_name = bool(first) and first[0] in proper and (len(proper) > 1 or " " in str(first[0]))
    return proper if opens_with_name or len(sure) > 1 else sure


def is_display_name(label: str, count: int) -> bool:
    """Where every line has a label, even `Room 2020` or `Ben from the bakery` is somebody."""
    is_heading = label.lower().split()[0] in _NOT_NAMES
    return label.startswith("Audio shared by ") or (not is_heading and (count > 1 or label.istitle()))


def _lead_ins(lines: Sequence[str], matches: list[re.Match[str] | None], labels: list[str | None]) -> set[str]:
    """Where sentences begin with a capital, a label that never has one after it opens its own: `Plan B: we wait.`"""
    unlabelled = (line for line, match in zip(lines, matches, strict=True) if not match)
    if not any(line[:1].isupper() and line.endswith(SENTENCE_ENDS) for line in unlabelled):
        return set()
    runs_on: dict[str, bool] = {}
    for line, match, label in zip(lines, matches, labels, strict=True):
        if match and label:
            runs_on[label] = runs_on.get(label, True) and bool(match["plain"]) and line[match.end() :][:1].islower()
    return {label for label, always in runs_on.items() if always and not is_numbered(label)}


def heads_are_names(blocks: Sequence[Sequence[str]], *, expected: bool = False) -> bool:
    """Whether each block's first line is a bare name. Unless the layout is known for that, names must recur."""
    blocks = [block for block in blocks[:500] if block]
    heads = [block[0] for block in blocks if len(block) > 1 and is_bare_name(block[0])]
    if not heads or len(heads) < 0.7 * len(blocks):
        return False
    recur = len(set(heads)) <= 0.7 * len(heads)
    proper = sum(map(looks_like_name, heads)) >= 0.5 * len(heads)
    return proper + recur + expected >= 2


def is_bare_name(line: str) -> bool:
    ends_sentence = line.endswith(SENTENCE_ENDS) and not re.search(r"\b(?:[A-Z]|Jr|Sr)\.$", line[-4:])
    return not ends_sentence and not re.search("[:：<]", line[:80]) and could_be_name(line)


def split_at_names(cues: list[Cue]) -> list[Cue]:
    """Where turns have names, one may also begin on a later line of another, or after one of its sentences."""
    known = Counter(cue.speaker for cue in cues if cue.speaker)
    found = [list(re.finditer(_LABEL_WITHIN, cue.text)) if known and ": " in cue.text else [] for cue in cues]
    counts = Counter(match[2] for matches in found for match in matches)

    def is_name(match: re.Match[str]) -> bool:
        count = counts[match[2]] + (match[1] != " ")
        return match[2] in known or (
            count >= (2 if match[1] == "\n" else max(2, known.total() / 10)) and looks_like_name(match[2])
        )

    split = []
    for cue, matches in zip(cues, found, strict=True):
        start, speaker, at = cue.start, cue.speaker, 0
        for match in filter(is_name, matches):
            split.append(Cue(start, cue.end, speaker, cue.text[at : match.start()]))
            start, speaker, at = None if cue.end is None else start, match[2], match.end()
        split.append(Cue(start, cue.end, speaker, cue.text[at:]) if at else cue)
    return split
