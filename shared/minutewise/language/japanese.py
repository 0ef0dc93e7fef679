"""Japanese, cut into words by MeCab with the IPA dictionary, which loads on first use."""

import functools
import re
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

from minutewise.language.english import ENGLISH
from minutewise.language.markers import without_markers
from minutewise.language.model import COMMA, END, FULL_SIZE, FULL_STOP, Kind, Language, Located, Token, WordClass
from minutewise.language.spelling import ADDRESS, LONGEST_WORD, folded

# Parts of speech already rule out particles, pronouns and the like. These are what passes for a noun or a verb.
_STOP_WORDS = """
こと もの ため よう ところ とこ とき わけ はず ほう やつ あと 事 物 時 方 所 為 訳 他 ほか
中 上 下 前 後 次 先 件 点 辺 辺り あたり 感じ 形 風 話 部分 場合 状態 意味 感 系 的 気
御社 弊社 当社 人 皆 皆さん みなさん 皆様 皆さま 自分 一緒 今 いま 今回 今度 今日 本日 最初 最後 以上 以下
本当 ほんと ホント 実際 基本 基本的 一応 一旦 多分 たぶん 結構 全然 全部 絶対 大体 だいたい
大丈夫 色々 いろいろ 様々 さまざま 一つ ひとつ 二つ ふたつ みたい たくさん 具体的 個人的
確か たしか 普通 必要 可能 可能性 大変 非常 正直 結局 一番 ちょっと めちゃくちゃ まじ マジ 逆 別 先ほど 先程 さっき
お願い 願い お疲れ様 お疲れさま お疲れ 疲れ様 お世話 世話 失礼 了解 承知 オッケー オーケー ok
する やる ある いる なる できる 出来る 思う 言う いう 見る みる 行く いく 来る くる 分かる わかる 考える 知る 聞く 願う
いたす 致す いただく 頂く くださる 下さる おる ござる もらう ない 無い いい よい 良い よろしい すごい 凄い
"""
_FILLER = (
    r"(?:え[ーぇえっ〜]*と[ーぉ]*|え[ーぇ〜]+|[あそこ]の[ーぉ〜]+|あ[ーぁ〜]+|う[ーぅ〜]+ん?|ん[ー〜]+と?|ま[ーぁ〜]+)"
)
_LATIN = r"[A-Za-zÀ-ɏＡ-Ｚａ-ｚ0-9０-９]"
# MeCab would cut "GPT-4" in three, and fuse a drawn-out filler with the word that follows it.
_LATIN_TERM = rf"(?<!{_LATIN})[0-9０-９]{{0,4}}(?![0-9０-９]){_LATIN}+(?:[-&._'’]{_LATIN}+)*(?:\+\+|#)?"
_SET_APART = rf"(?P<latin>{ADDRESS}|{_LATIN_TERM})|(?<![一-鿿]){_FILLER}"
_SUFFIXES = ("一般", "サ変接続", "形容動詞語幹", "地域")
_NOT_NAMING = ("非自立", "代名詞", "特殊", "接続詞的", "動詞非自立的", "引用文字列", "ナイ形容詞語幹")
_LONGEST_INPUT = 4000

_tagger_lock = threading.Lock()


class Morpheme(NamedTuple):
    """`text[start:end]` as written, with the IPA dictionary's four levels of part of speech, such as 名詞, 一般."""

    text: str
    start: int
    end: int
    part_of_speech: tuple[str, ...]
    base: str
    reading: str | None


@functools.cache
def _tagger() -> Any:
    import fugashi
    import ipadic

    return fugashi.GenericTagger(ipadic.MECAB_ARGS)


def morphemes(text: str) -> list[Morpheme]:
    """Every morpheme outside the recogniser's markers, punctuation included. Readings are in katakana."""
    found = []
    # MeCab gives up on very long input, and takes neither NUL nor half a surrogate pair.
    for part in re.finditer(f"[^\0\ud800-\udfff。]{{1,{_LONGEST_INPUT}}}。?|。", without_markers(text)):
        with _tagger_lock:
            nodes = [(node.surface, node.feature_raw.split(",")) for node in _tagger()(part[0])]
        end = part.start()
        for surface, feature in nodes:
            start = part.string.index(surface, end)
            end = start + len(surface)
            base = surface if feature[6] == "*" else feature[6]
            found.append(Morpheme(surface, start, end, tuple(feature[:4]), base, feature[7] if feature[7:] else None))
    return found


class Japanese(Language):
    """Keywords are nouns, with their prefixes and suffixes. Verbs and adjectives are content, but no candidates."""

    name = "japanese"

    def __init__(self, stop_words: frozenset[str]) -> None:
        self.stop_words = stop_words

    def with_stop_words(self, stop_words: frozenset[str]) -> "Japanese":
        return Japanese(stop_words)

    def stem(self, word: str) -> str:
        plain = folded(word)
        if plain.isascii():
            return ENGLISH.stem(plain)
        # サーバー and サーバ are one word.
        return plain.removesuffix("ー") if len(plain) > 3 else plain

    def tokenise(self, texts: Sequence[str]) -> list[Token]:
        return [token for text in texts for token in (*map(self._token, _units(text)), END)]

    def _locate(self, text: str) -> list[Located]:
        return [(token, unit.start, unit.end) for unit in _units(text) if (token := self._token(unit)).term]

    def phrase(self, words: Sequence[str]) -> str:
        return re.sub(f"(?<!{_LATIN}) | (?!{_LATIN})", "", " ".join(words))

    def _token(self, unit: Morpheme) -> Token:
        if not any(map(str.isalnum, unit.text)):
            return FULL_STOP if unit.text[0] in "。．.？?！!" else COMMA
        kind = self._kind(unit)
        is_candidate = kind == "content" and unit.part_of_speech[0] == "名詞"
        is_adverbial = unit.part_of_speech[1] == "副詞可能"
        word_class: WordClass = "noun" if is_candidate and not is_adverbial else "other"
        # A character of Japanese says about as much as two or three letters.
        size = min(len(unit.text.encode()), FULL_SIZE)
        return Token(
            unit.text, self.stem(unit.base), kind, is_candidate, word_class, size, reading=unit.reading or unit.text
        )

    def _kind(self, unit: Morpheme) -> Kind:
        part, detail = unit.part_of_speech[:2]
        plain = folded(unit.base)
        if part in ("フィラー", "感動詞"):
            return "filler"
        if detail == "数" or plain.isdigit():
            return "number"
        if part not in ("名詞", "動詞", "形容詞") or detail in (*_NOT_NAMING, "接尾") or plain in self.stop_words:
            return "stop"
        if plain.isascii():
            return "content" if any(word.is_candidate for word in ENGLISH.tokenise([f"the {unit.text}"])) else "stop"
        is_scrap = re.fullmatch("[ぁ-ゖー]{1,2}|[ァ-ヺ]" if part == "名詞" else ".", plain) or len(plain) > LONGEST_WORD
        return "stop" if is_scrap else "content"


def _units(text: str) -> list[Morpheme]:
    """The morphemes, but with each filler and each term in Latin letters in one piece, and nouns with affixes."""
    text = without_markers(text)
    apart = [
        Morpheme(
            m[0], *m.span(), ("名詞", "固有名詞", "*", "*") if m["latin"] else ("フィラー", "*", "*", "*"), m[0], None
        )
        for m in re.finditer(_SET_APART, text)
    ]
    # MeCab reads the rest best with a noun of the same length where each term stood, and a comma for each filler.
    rest = re.sub(_SET_APART, lambda m: ("X" if m["latin"] else "、").ljust(len(m[0])), text)
    starts = {unit.start for unit in apart}
    units = [*apart, *(m for m in morphemes(rest) if m.start not in starts)]
    return _with_affixes(sorted(units, key=lambda unit: unit.start))


def _with_affixes(units: list[Morpheme]) -> list[Morpheme]:
    """Nouns made whole again: 再 + 設計, 担当 + 者. Titles such as さん and counters such as 円 stay apart."""
    joined: list[Morpheme] = []
    for unit in units:
        while joined and joined[-1].end == unit.start and (whole := _whole_noun(joined[-1], unit)):
            first = joined.pop()
            text, reading = first.text + unit.text, (first.reading or first.text) + (unit.reading or unit.text)
            unit = Morpheme(text, first.start, unit.end, whole.part_of_speech, text, reading)
        joined.append(unit)
    return joined


def _whole_noun(first: Morpheme, second: Morpheme) -> Morpheme | None:
    """Whichever of the two is the noun, if the other is its affix."""
    if len(first.text) + len(second.text) > LONGEST_WORD:
        return None
    if (
        first.part_of_speech[:2] == ("接頭詞", "名詞接続")
        and first.text not in "お ご 御 各 本 当 同 全"
        and _is_noun(second)
    ):
        return second
    # The dictionary lacks many compounds, and then reads their first character as a verb: 仕 + 入先.
    if first.part_of_speech[0] == "動詞" and re.fullmatch("[一-鿿]", first.text) and _is_noun(second):
        return second
    is_suffix = second.part_of_speech[:2] == ("名詞", "接尾") and second.part_of_speech[2] in _SUFFIXES
    return first if is_suffix and _is_noun(first) and second.text not in "たち 達 ら 等 ごと 毎 とも" else None


def _is_noun(unit: Morpheme) -> bool:
    return unit.part_of_speech[0] == "名詞" and unit.part_of_speech[1] not in (*_NOT_NAMING, "数", "接尾")


JAPANESE = Japanese(frozenset(_STOP_WORDS.split()))
