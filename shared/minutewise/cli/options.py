"""Options that several commands share."""

import math
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from minutewise.errors import InputError
from minutewise.export.text import seconds_in


def formats(parser: ArgumentParser, *more: str) -> None:
    group = parser.add_mutually_exclusive_group()
    for name in ("JSON", "CSV", *more):
        lower = name.lower()
        group.add_argument(f"--{lower}", dest="format", action="store_const", const=lower, help=f"write {name}")


def output(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", default="-", metavar="FILE", help="its extension sets the format")
    parser.add_argument("--replace", action="store_true", help="write it even if it exists")


def url(parser: ArgumentParser) -> None:
    parser.add_argument("--url", help="the stack's URL, or the link that `serve` prints (default: MINUTEWISE_URL)")


def stack(parser: ArgumentParser) -> None:
    url(parser)
    parser.add_argument("--token", help="its token (default: MINUTEWISE_TOKEN, which ps does not show, or `login`'s)")
    parser.add_argument("--space", help="(default: MINUTEWISE_SPACE, or main)")


def sign_in(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("sign-in", "A client secret is read from MINUTEWISE_OIDC_CLIENT_SECRET.")
    group.add_argument("--oidc-issuer", metavar="URL", help="an OpenID Connect provider")
    group.add_argument("--oidc-client-id", metavar="ID", help="the stack's id there")
    group.add_argument("--admin-group", metavar="NAME", help="its members may do everything")


def filters(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("filters")
    group.add_argument("--after", metavar="DATE", help="held on this day or later, such as 2024-03-05")
    group.add_argument("--before", metavar="DATE", help="held earlier than this day")
    group.add_argument("--speaker", metavar="NAME", help="whole words of a speaker's name")
    group.add_argument("--folder", metavar="NAME", help="in this folder, or below it")
    group.add_argument("--order", choices=["date"], help="the newest first")


def filters_of(options: Namespace) -> dict[str, Any]:
    names = ("after", "before", "speaker", "folder", "meeting", "order")
    return {name: value for name in names if (value := getattr(options, name, None))}


def keyword_settings(parser: ArgumentParser) -> None:
    from minutewise.keywords import METHODS, Settings

    usual, group = Settings(), parser.add_argument_group("keywords")
    group.add_argument("--method", choices=METHODS, help=f"corerank is the paper exactly (default: {usual.method})")
    group.add_argument("--budget", type=int, metavar="N", help=f"keywords per interval (default: {usual.budget})")
    group.add_argument(
        "--interval",
        dest="interval_seconds",
        type=float,
        metavar="SECONDS",
        help=f"the length of an interval (default: {usual.interval_seconds})",
    )
    group.add_argument("--window", type=int, metavar="N", help=f"of the graph of words (default: {usual.window})")
    group.add_argument(
        "--lambda",
        dest="density_weight",
        type=float,
        metavar="WEIGHT",
        help="of the density term (default: the method's own)",
    )


def language(parser: ArgumentParser) -> None:
    parser.add_argument("--language", help="a name or a code, such as german or de (default: told from the text)")


def wording(parser: ArgumentParser) -> None:
    language(parser)
    for name, meaning in (("glossary", "names and terms in their right spelling"), ("ignore", "words to pass over")):
        parser.add_argument(f"--{name}", action="append", default=[], metavar="FILE", help=f"{meaning}, one a line")


def words(parser: ArgumentParser) -> None:
    parser.add_argument("--words", action="store_true", help="show single keywords in the table, not their phrases")


def relations(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--method", dest="relate_method", metavar="NAME", help="freq-jac, tfidf-jac, freq-cos, tfidf-cos or cos"
    )
    parser.add_argument("--limit", type=count, metavar="N", help="at most so many entities, or relations of a minute")
    group = parser.add_mutually_exclusive_group()
    for name, meaning in (
        ("threads", "only the groups of related minutes"),
        ("entities", "the entities, with each spelling heard"),
        ("vocabulary", "the entities as an Amazon Transcribe custom vocabulary"),
    ):
        group.add_argument(f"--{name}", dest="view", action="store_const", const=name, default="minutes", help=meaning)


def count(text: str) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,8}", text):
        raise ArgumentTypeError("give a whole number from 1 up")
    return int(text)


def speed(text: str) -> float:
    if not (value := math.inf if text == "max" else float(text)) >= 0.01:
        raise ArgumentTypeError("give a factor from 0.01 up, or max")
    return value


def days(text: str) -> int | str:
    return text if text == "off" else count(text)


def moment(text: str) -> float:
    try:
        return seconds_in(text)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None
