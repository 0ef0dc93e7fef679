"""The languages by name. All but English and Japanese take their stop words from stopwordsiso."""

import functools

import Stemmer

from minutewise.errors import InputError
from minutewise.language.english import ENGLISH
from minutewise.language.japanese import JAPANESE
from minutewise.language.model import Language
from minutewise.language.snowball import Snowball

_NAMES = """
af afrikaans ar arabic bg bulgarian bn bengali br breton ca catalan cs czech da danish de german el greek en english
eo esperanto es spanish et estonian eu basque fa persian fi finnish fr french ga irish gl galician gu gujarati ha hausa
he hebrew hi hindi hr croatian hu hungarian hy armenian id indonesian it italian ja japanese ko korean ku kurdish
lt lithuanian lv latvian mr marathi ms malay ne nepali nl dutch no norwegian pl polish pt portuguese ro romanian
ru russian sk slovak sl slovenian so somali sr serbian st sesotho sv swedish sw swahili ta tamil th thai tl tagalog
tr turkish uk ukrainian ur urdu vi vietnamese yi yiddish yo yoruba zh chinese zu zulu
""".split()  # noqa: SIM905
_NAME_OF = dict(zip(_NAMES[::2], _NAMES[1::2], strict=True))
_CODE_OF = {name: code for code, name in _NAME_OF.items()}
_FEWEST_STOP_WORDS = 90
# The lists of stopwordsiso come from written text. These are what people add when they talk.
_SPOKEN = {
    "french": "ouais oui bah ben bon voilà hein quoi truc trucs machin coup d'accord faut merci bonjour salut vraiment",
    "german": "genau halt eben eigentlich irgendwie irgendwas quasi sozusagen ne nee naja tja glaube denke bisschen "
    "hab gibt's geht's danke bitte hallo tschüss",
    "portuguese": "né tá tô tava tamo pra pro pras pros aí daí então tipo assim ó olha enfim pronto pá cara gente "
    "beleza uhum aham hã hum oi olá tchau obrigado obrigada acho",
    "russian": "ага угу ну вот типа короче вообще ладно окей спасибо пожалуйста привет здравствуйте",
    "spanish": "vale ajá pues bueno osea venga oye mira digamos claro parece gracias hola adiós",
}

LANGUAGES = tuple(sorted(_CODE_OF))


def language_named(name: str) -> Language:
    """The language with this English name or ISO 639-1 code, such as "German", "de" or "de-CH"."""
    key = str(name).strip().lower().replace("_", "-").partition("-")[0]
    key = _NAME_OF.get("no" if key in ("nb", "nn") else key, key)
    if key not in _CODE_OF:
        raise InputError(f"The language {name!r} is not supported: choose one of {', '.join(LANGUAGES)}.")
    return _language(key)


@functools.cache
def stop_words_of(name: str) -> frozenset[str]:
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(_CODE_OF[name])).union(_SPOKEN.get(name, "").split())


@functools.cache
def _language(name: str) -> Language:
    if name in ("english", "japanese"):
        return ENGLISH if name == "english" else JAPANESE
    # These are told by their script, however much English stands beside it.
    english = ENGLISH.stop_words if name in ("chinese", "korean", "thai") else frozenset()
    return Snowball(name, stop_words_of(name) | english, _shortfall(name))


def _shortfall(name: str) -> str | None:
    if name in ("chinese", "thai"):
        return f"{name.title()} is unsupported: its words are found only where spaces stand between them."
    if name not in Stemmer.algorithms():
        return f"{name.title()} is unsupported but for its stop words, so forms of one word may be listed apart."
    if len(stop_words_of(name)) < _FEWEST_STOP_WORDS:
        return f"{name.title()} is unsupported but for its stemmer, so function words may be listed as keywords."
    return None
