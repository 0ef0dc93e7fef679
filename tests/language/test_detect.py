import pytest

from minutewise.language import LANGUAGES, language_named, language_of


@pytest.mark.parametrize(
    ("name", "text", "kept", "dropped"),
    [
        ("german", "Also äh wir müssen das Budget besprechen, weil der Akku zu teuer ist.", "Akku", "äh"),
        ("french", "Euh, nous devons changer le budget de l’usine parce que c'est trop cher.", "usine", "Euh"),
        ("spanish", "Necesitamos revisar el presupuesto porque los clientes quieren más.", "presupuesto", "porque"),
        ("russian", "Нам нужно обсудить бюджет, потому что его не хватает.", "бюджет", "потому"),
        ("german", "Naja, der Akku ist halt irgendwie leer.", "Akku", "irgendwie"),
        ("russian", "Ну, э-э, это бюджет.", "бюджет", "э-э"),
        ("japanese", "予算確認", "予算", "予"),
        ("english", "i dont know if thats the battery", "battery", "dont"),
        ("hindi", "हमें इस परियोजना के बजट पर चर्चा करनी है", "परियोजना", "के"),
        ("japanese", "KubernetesのPodが落ちました", "Kubernetes", "の"),
        ("english", "THE BATTERY IS FLAT", "BATTERY", "THE"),
    ],
)
def test_a_supported_language_is_told_from_a_sentence(name, text, kept, dropped):
    language = language_of(text)
    candidates = {word.text for word in language.tokenise([text]) if word.is_candidate}
    assert (language.name, language.warning) == (name, None)
    assert kept in candidates
    assert dropped not in candidates


@pytest.mark.parametrize("text", ["", "42", "café", "final press", "die cast mould per unit", "AWS API SDK VPC IAM"])
def test_text_too_short_to_tell_is_english(text):
    assert language_of(text).name == "english"


@pytest.mark.parametrize(
    "text",
    [
        "Mae angen i ni drafod y gyllideb ar gyfer y prosiect gan fod y batri yn rhy ddrud ac nid yw hyn yn dda.",
        "Við þurfum að ræða verkefnið því að rafhlaðan er of dýr og það er ekki gott",
        "我们今天需要讨论一下新产品的预算问题，因为电池的成本太高了。",
        "我觉得这个很好",
        "好的，我們開始吧。",
        "Menimcha bu juda yaxshi fikr lekin biz byudjetni tekshirishimiz kerak.",
        "Ну да, тоа е така, но ќе видиме.",
        "Aku mikir awake dhewe kudu mriksa anggaran iki.",
        "ჩვენ უნდა განვიხილოთ ბიუჯეტი",
        "Chúng ta cần thảo luận về ngân sách của dự án này vì pin quá đắt",
    ],
)
def test_any_other_language_carries_a_warning(text):
    assert "unsupported" in language_of(text).warning


@pytest.mark.parametrize("text", ["Fix CI job. Add log key. Ask Bob about tax.", "Red car, big van, old bus"])
def test_terse_notes_are_english(text):
    assert language_of(text).name == "english"


def test_an_accented_sentence_with_few_function_words_is_not_english():
    assert language_of("Klienci chcą nowego pilota, więc musimy szybko sprawdzić koszty.").name != "english"


def test_a_named_language_wins_and_may_be_a_code():
    german = language_of("the battery is flat", "de-CH")
    assert german is language_named("German")
    assert german.stem("Fernbedienungen") == german.stem("Fernbedienung")


def test_every_listed_language_has_stop_words_or_says_that_it_lacks_them():
    assert all(language.stop_words or language.warning for language in map(language_named, LANGUAGES))
