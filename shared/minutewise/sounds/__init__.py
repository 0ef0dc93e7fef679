"""How words sound, and whether some words are a mishearing of others.

The names here load no numpy, and only `english_sound` loads a dictionary. `mishearing` has the fitted scorer.
"""

from minutewise.sounds.phonemes import blur, consonants_of, phonetic_key
from minutewise.sounds.pronunciation import are_initials, english_sound, is_spelt_out, japanese_sound

__all__ = ["are_initials", "blur", "consonants_of", "english_sound", "is_spelt_out", "japanese_sound", "phonetic_key"]
