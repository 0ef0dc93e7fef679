"""Phonemes, one character each: the letter-to-sound rules, and the classes of phonemes that are easily confused."""

import re

PHONEMES = "-aAVOWYEeIioQUubCdDfghJklmnNprsStTvwyzZ"
"""The first stands for no phoneme."""

# Every other ARPAbet symbol is one letter, and stands as that letter in lower case.
_PHONEME_OF = {
    "AA": "a", "AE": "A", "AH": "V", "AO": "O", "AW": "W", "AY": "Y", "EH": "E", "ER": "Vr", "EY": "e", "IH": "I",
    "IY": "i", "OW": "o", "OY": "Q", "UH": "U", "UW": "u",
    "CH": "C", "DH": "D", "HH": "h", "JH": "J", "NG": "N", "SH": "S", "TH": "T", "ZH": "Z",
}  # fmt: skip

# At each place in a word the first rule that matches applies. A letter with no rule sounds as itself.
_RULES = (
    ("(?P<doubled>[b-df-hj-np-tv-z])(?<!c)(?=(?P=doubled))", ""),
    ("^[gkp](?=n)|^p(?=s)|^w(?=r)|(?<=m)b$|(?<=[aeiou])(?:gh|h(?![aeiouy]))", ""),
    ("[ts]ion", "SVn"), ("sch|sh|[ct]i(?=[ao][lnu])", "S"), ("ch(?=[lnr])", "k"), ("t?ch", "C"), ("th", "T"),
    ("ph", "f"), ("igh", "Y"), ("gh|gu(?=[ei]|ar)", "g"), ("wh", "w"), ("ng(?![aeiouy])", "N"), ("qu", "kw"),
    ("s?c(?=[eiy])", "s"), ("ck|cc(?![eiy])|[cq]", "k"), ("dg|g(?=e[sdn]?$|en|y$|i[ao])|j", "J"), ("^x", "z"),
    ("x+", "ks"), ("e[ea]|ie|e?y$|i$|i(?=[aou])", "i"), ("oo|ou|e[uw]|ue", "u"),
    ("a[iy]|e[iy]|a(?=[^aeiou]es?$)", "e"), ("a[uw]|o(?=r)", "O"), ("o[aw]|oe?$|o(?=[^aeiou][aeiou])", "o"),
    ("o[iy]", "Q"), ("[iy](?=[^aeiou]es?$)", "Y"), ("(?<=..[^aeiou])(?<![^aeiour]r)e(?=s?$)", ""),
    ("e(?=r)|[iu](?=r(?![aeiou]))|a$", "V"), ("u(?=[^aeiou][aeiou])", "u"), ("y(?=[aeiou])", "y"),
    ("a", "A"), ("e", "E"), ("[iy]", "I"), ("o", "a"), ("u", "V"),
)  # fmt: skip
_LETTERS = re.compile("|".join(f"(?P<rule{n}>{letters})" for n, (letters, _) in enumerate(_RULES)))
_SOUND_OF_RULE: dict[str | None, str] = {f"rule{n}": sound for n, (_, sound) in enumerate(_RULES)}

_NEAR_SOUNDS = ("pb", "td", "kg", "fvTD", "szSZCJ", "mnN", "aAOWVoQUuw", "EeIiYy")
_BLURRED = str.maketrans({sound: group[0] for group in _NEAR_SOUNDS for sound in group})

_KEY_CONSONANTS = ("pb", "fv", "tdTD", "kg", "sz", "SZCJ", "m", "nN", "l", "r")
_KEY_VOWELS = ("AeW", "EV", "IiYy", "aOoQ", "Uuw")
_DIGIT_OF = {sound: f"{n:x}" for n, group in enumerate(_KEY_CONSONANTS + _KEY_VOWELS, 1) for sound in group}
# Many accents drop an r that no vowel follows, and recognisers drop an h.
_FAINT = re.compile(f"[h']|(?<=[{''.join(_KEY_VOWELS)}])r(?![{''.join(_KEY_VOWELS)}])")
_WITHOUT_VOWELS = str.maketrans("", "", "bcdef")


def from_arpabet(symbols: str) -> str:
    return "".join([_PHONEME_OF.get(symbol) or symbol.lower() for symbol in symbols.split()])


def sound_by_rule(word: str) -> str:
    """The phonemes of a word in lower case, as an English speaker who had never met it might say it."""
    return _LETTERS.sub(lambda letters: _SOUND_OF_RULE[letters.lastgroup], word)


def blur(sound: str) -> str:
    """The sound with phonemes that are easily confused, such as p and b, made the same."""
    return sound.translate(_BLURRED)


def phonetic_key(sound: str) -> str:
    """Phonemes in ten classes of consonants and five of vowels, one hexadecimal digit each.

    Words that are misspelt or misheard mostly keep their key.
    Digits and the letters of other scripts are hashed into the classes of consonants.
    """
    sound = _FAINT.sub("", sound)
    return "".join([_DIGIT_OF.get(phoneme) or f"{ord(phoneme) % len(_KEY_CONSONANTS) + 1:x}" for phoneme in sound])


def consonants_of(key: str) -> str:
    return key.translate(_WITHOUT_VOWELS)
