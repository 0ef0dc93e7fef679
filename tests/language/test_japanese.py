import pytest

from minutewise.language.japanese import JAPANESE, morphemes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("えーと、あのー予算はまあ、なんか百万円ですね（笑）", ["予算"]),
        ("うーんサーバーのことを山田さんに聞きました", ["サーバー", "山田"]),
        ("担当者が仕入先の請求書を再発行します", ["担当者", "仕入先", "請求書", "再発行"]),
        ("GPT-4とC++をS3で使う", ["GPT-4", "C++", "S3"]),
        ("はい、そうですね。よろしくお願いします。", []),
    ],
)
def test_candidates_are_whole_nouns(text, expected):
    assert [word.text for word in JAPANESE.tokenise([text]) if word.is_candidate] == expected


def test_variants_share_a_term():
    assert {JAPANESE.stem(word) for word in ("サーバー", "サーバ", "ｻｰﾊﾞｰ")} == {"サーバ"}
    assert [token.term for token, _, _ in JAPANESE.locate("動いた") if token.is_content] == ["動く"]


def test_offsets_survive_spaces_markers_and_long_text():
    text = "[雑音] 新しい\u3000予算\0を GPT-4 で\r\n" * 400
    assert all(text[one.start : one.end] == one.text for one in morphemes(text))
    assert all(text[start:end] == token.text for token, start, end in JAPANESE.locate(text))
    assert sum(token.reading == "ヨサン" for token, _, _ in JAPANESE.locate(text)) == 400


def test_a_morpheme_has_its_part_of_speech_and_reading():
    (budget,) = morphemes("予算")
    assert (budget.part_of_speech[0], budget.reading) == ("名詞", "ヨサン")
