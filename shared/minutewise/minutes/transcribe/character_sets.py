"""What Amazon Transcribe takes in the Phrase column, by language. One character outside the set fails the whole file.

From https://docs.aws.amazon.com/transcribe/latest/dg/charsets.html. Each set is the inside of a regular expression's
character class. Where a set has capitals of only some letters, we write the others in lower case.
"""

import functools

from minutewise.errors import InputError

_SMALL = "a-z.\\-"
_BOTH_CASES = f"A-Z'{_SMALL}"

_SETS = {
    "afrikaans": f"{_SMALL}áèéêëíîïóôöúûü",
    "arabic": "\u0621-\u063a\u0641-\u064a\\-",
    "armenian": f"{_SMALL}ա-ֆ",
    "basque": f"{_SMALL}áéíñóúü",
    "bulgarian": f"{_SMALL}а-ъьюя",
    "catalan": f"{_SMALL}àçèéíïòóúüŀ",
    "croatian": f"{_SMALL}ćčđšž",
    "czech": f"{_SMALL}áéíóúýčďěňřšťůž",
    "danish": f"A-Z{_SMALL}ÅÆØåæéø",
    "dutch": f"{_BOTH_CASES}à-âäç-ïñ-ôöù-ü",
    "english": _BOTH_CASES,
    "estonian": f"{_SMALL}äõöüšž",
    "finnish": f"{_SMALL}äåöšž",
    "french": f"{_BOTH_CASES}ÀÂÇ-ËÎÏÔÖÙÛÜàâç-ëîïôöùûü",
    "galician": f"{_SMALL}áéíñóúü",
    "german": f"{_BOTH_CASES}ÄÖÜäöüß",
    "greek": f"{_SMALL}ΐά-όώ",
    "hausa": f"{_SMALL}ƙƴɓɗ",
    "hebrew": "\u05d0-\u05ea\\-",
    "hindi": "\u0901-\u0903\u0905-\u090b\u090f-\u0911\u0913-\u0932\u0935-\u0939\u093e-\u0943\u0945\u0947-\u0949"
    "\u094b-\u094d.\\-",
    "hungarian": f"{_SMALL}áéíóöúüőű",
    "indonesian": _BOTH_CASES,
    "italian": f"{_BOTH_CASES}ÀÄÇ-ÌÒÙÜàäç-ìòùü",
    "korean": "가-힣",
    "latvian": f"{_SMALL}āčēģīķļņšūž",
    "lithuanian": f"{_SMALL}ąčęėįšųūž",
    "malay": _BOTH_CASES,
    "norwegian": f"{_SMALL}åæø",
    "persian": "\u0621-\u0624\u0626-\u0628\u062a-\u063a\u0641\u0642\u0644-\u0648\u064e-\u0651\u067e\u0686\u0698\u06a9"
    "\u06af\u06cc",
    "polish": f"{_SMALL}óąćęłńśźż",
    "portuguese": f"{_BOTH_CASES}À-ÄÇ-ËÍÑÓ-ÖÚÜà-äç-ëíñó-öúü",
    "romanian": f"{_SMALL}ăâîșțşţ",
    "russian": "а-яё'.\\-",
    "serbian": f"{_SMALL}ćčđšžа-џ",
    "slovak": f"{_SMALL}áäčďéíĺľňóôŕšťúýž",
    "slovenian": f"{_SMALL}čšž",
    "somali": _SMALL,
    "spanish": f"{_BOTH_CASES}ÁÉÍÓÚÑáéíóúñü",
    "swahili": _SMALL,
    "swedish": f"{_BOTH_CASES}ÄÅÖäåö",
    "tagalog": _SMALL,
    "thai": "\u0e01-\u0e32\u0e34-\u0e3a\u0e40-\u0e4d.\\-",
    "turkish": f"{_BOTH_CASES}ÇÖÜâäç-êíîóöûüĞğİıŞşšž",
    "ukrainian": f"{_SMALL}а-щьюяєіїґ",
    "vietnamese": f"{_BOTH_CASES}à-ãè-êìíò-õùúýăđĩũơưẠ-ỹ",
    "zulu": _SMALL,
}


def character_set(language: str) -> str:
    if language == "japanese":
        return f"あいうえお-ろわ-んァ-ヂツ-ロワ-ヶーＡ-Ｚ{_common_kanji()}"
    if language not in _SETS:
        known = ", ".join(sorted([*_SETS, "japanese"]))
        raise InputError(f"No custom vocabulary can be written in {language.title()}: choose one of {known}.")
    return _SETS[language]


@functools.cache
def _common_kanji() -> str:
    """The first level of JIS X 0208. Transcribe takes only some of the rarer kanji."""
    codes = (bytes([row, cell]) for row in range(0xB0, 0xD0) for cell in range(0xA1, 0xFF))
    return "".join(filter(str.isalpha, (code.decode("euc_jp", "ignore") for code in codes)))
