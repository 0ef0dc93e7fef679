"""English numbers, from digits to words and back."""

import re
from collections.abc import Sequence
from decimal import Decimal

_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUE_OF = dict(zip((*_SMALL, *_TENS), (*range(20), *range(20, 100, 10)), strict=True))
_DIGIT_OF = {word: str(digit) for digit, word in enumerate(_SMALL[:10])} | {"oh": "0"}
_SCALE_OF = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_FIGURE = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,9})?")

NUMBER_OPENERS = frozenset({*_VALUE_OF, *_SCALE_OF, "point"})


def spell_out(text: str) -> str:
    """The text with its digits as words, set off by spaces, as they are said in names: COVID-19, Q3, 737."""
    return re.sub("[0-9]+", lambda digits: f" {_say(digits[0])} ", text)


def _say(digits: str) -> str:
    if len(digits) > 4 or digits[0] == "0":
        return " ".join(_SMALL[int(digit)] for digit in digits)
    if digits[1:] == "000":
        return f"{_say(digits[0])} thousand"
    if len(digits) > 2:
        return f"{_say(digits[:-2])} {'hundred' if digits[-2:] == '00' else _say(digits[-2:])}"
    if int(digits) < 20:
        return _SMALL[int(digits)]
    return _TENS[int(digits[0]) - 2] + ("" if digits[1] == "0" else f" {_say(digits[1])}")


def read_number(words: Sequence[str]) -> tuple[str, int]:
    """The number that these lower-case words open with, in digits, and how many words it takes, which may be none.

    >>> read_number("two thousand and five euros".split()), read_number(["2.5", "million"])
    (('2005', 4), ('2500000', 2))
    """
    words = [*words, "", "", ""]
    total, (group, at) = Decimal(0), _simple_number(words, 0)
    if words[0] in ("nineteen", "twenty") and at == 1 and (year := _end_of_year(words)):
        return f"{group}{year[0]:02}", year[1]
    group, last_scale = group if at else Decimal(1), 0
    while scale := _SCALE_OF.get(words[at]):
        if not group or (scale == 100 and group >= 100) or 100 < last_scale <= scale:
            break
        if scale == 100:
            group *= scale
        else:
            total, group, last_scale = total + group * scale, Decimal(0), scale
        at += 1
        start = at + (words[at] == "and")
        more, end = _simple_number(words, start)
        # In "two hundred three hundred" and "one million two million" a second number begins.
        next_scale = _SCALE_OF.get(words[end], 0)
        if end == start or not words[start].isalpha() or next_scale == scale or 100 < last_scale <= next_scale:
            if words[at] not in _SCALE_OF:
                break
        else:
            group, at = group + more, end
    return f"{(total + group).normalize():f}", at


def _simple_number(words: list[str], at: int) -> tuple[Decimal, int]:
    """A figure, or a number below a hundred with any decimals, and where it ends."""
    if _FIGURE.fullmatch(words[at]):
        return Decimal(words[at]), at + 1
    value, decimals = _VALUE_OF.get(words[at], 0), ""
    at += words[at] in _VALUE_OF
    if value >= 20 and 0 < _VALUE_OF.get(words[at], 0) < 10:
        value, at = value + _VALUE_OF[words[at]], at + 1
    if words[at] == "point":
        while digit := _DIGIT_OF.get(words[at + 1 + len(decimals)]):
            decimals += digit
    return Decimal(f"{value}.{decimals}"), at + len(decimals) + bool(decimals)


def _end_of_year(words: list[str]) -> tuple[int, int] | None:
    """What follows the century in "twenty twenty four" or "nineteen oh five", and where it ends."""
    if words[1] == "oh" and words[2] in _DIGIT_OF:
        return int(_DIGIT_OF[words[2]]), 3
    if _VALUE_OF.get(words[1], 0) < 10:
        return None
    value, end = _simple_number(words, 1)
    is_amount = words[end] in _SCALE_OF or value != int(value)
    return None if is_amount else (int(value), end)
