"""The forms in which the news may write a company's name."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from polarity_assets.text.companies.spelling import beginnings, fold
from polarity_assets.text.companies.vocabulary import (
    CALENDAR,
    COMMON_OPENERS,
    CONNECTORS,
    EVERYDAY_WORDS_FILE,
    LEGAL_FORMS,
    PAIRED_LETTERS,
    PLACES,
    TRADES,
)
from polarity_assets.text.lemmas import look_up
from polarity_assets.text.stop_words import STOP_WORDS

ALIAS_SEPARATOR = "\n"

# The kinds of form, surest first: "Walt Disney", "Agilent" for Agilent Technologies, "Goldman" for Goldman
# Sachs, "Disney", "P&G", "RBS", and the ticker.
WHOLE, SHORT, HEAD, TAIL, PAIR, INITIALS, SYMBOL = range(7)

_LONGEST_NAME = 200
_LONGEST_ACRONYM = 5
_LEGAL = "|".join(r"\.?".join(form) for form in sorted(LEGAL_FORMS))
_ENDING = re.compile(
    rf"(?:[\s,&.]+(?:and )?(?:{_LEGAL}|a/s|(?:class|cl|series) [a-c]|(?:common|ordinary) (?:stock|shares))\.?"
    r"|\s*\([^()]*\))$",
    re.IGNORECASE,
)
_HEAD_OF_WORD = re.compile(r"(?:Mc|Mac)?[A-Z][a-z]{4,}(?=[A-Z][a-z]{3}|['’]s$)")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "ø": "o"})
_NEVER_ALONE = TRADES | PLACES | COMMON_OPENERS | CALENDAR | LEGAL_FORMS | STOP_WORDS


class Form(NamedTuple):
    kind: int
    is_ordinary: bool
    """Whether it is made of ordinary words, so that only capitals and context make it a name."""
    is_one_word: bool
    is_acronym: bool = False
    is_distinctive: bool = False
    """Whether a capital is enough to make it the company's name."""


class Company(NamedTuple):
    forms: dict[str, Form]
    """By spelling."""
    starts: frozenset[str]
    names: tuple[tuple[str, ...], ...]
    """The words of each name."""
    words: frozenset[str]
    has_legal_form: bool
    tickers: frozenset[str]
    symbols: frozenset[str]
    """The tickers without their exchanges."""
    any_case: bool
    """Whether the name is ordinary words that the user wrote in lower case, as for "gold"."""


def company_names(name: str | None, aliases: Iterable[str] | None = (), ticker: str | None = None) -> str:
    """All that names a company as one string: a line for each name, and the ticker as a cashtag."""
    return ALIAS_SEPARATOR.join(filter(None, [name, *(aliases or ()), ticker and f"${ticker}"]))


def short_name(name: str) -> str:
    """The name as the news writes it: without "The", "Inc" or "S.A."."""
    name = name[:_LONGEST_NAME].strip().removeprefix("The ")
    while (ending := _ENDING.search(name)) and ending.start():
        name = name[: ending.start()]
    return name


@lru_cache(maxsize=1 << 16)
def is_ordinary(word: str) -> bool:
    """Whether a word in lower case is English, a place or a trade, rather than a name in its own right."""
    return word in _NEVER_ALONE or "PROPN" not in look_up(word).parts_of_speech


@lru_cache(maxsize=1 << 14)
def read_company(names: str) -> Company:
    """Reads a name, or the several of `company_names`."""
    lines = [line.strip() for line in names.split(ALIAS_SEPARATOR)]
    tickers = frozenset(line[1:].upper() for line in lines if line.startswith("$"))
    symbols = {re.split(r"[.=]|-(?=\w\w)", ticker)[0] for ticker in tickers}
    written = [line for line in lines if not line.startswith("$")]
    forms = [pair for name in written for pair in _forms(name)]
    forms += [("".join(fold(symbol).split()), Form(SYMBOL, True, True, True)) for symbol in symbols]
    surest = {
        spelling: form._replace(
            is_distinctive=not (form.is_ordinary or form.is_acronym) and len(spelling) > 3
        )
        for spelling, form in sorted(forms, key=lambda pair: pair[1], reverse=True)
        if spelling
    }
    shorts = [short_name(name) for name in written]
    words = frozenset(word for name in written for word in fold(name[:_LONGEST_NAME]).split()) - CONNECTORS
    return Company(
        forms=surest,
        starts=beginnings(surest),
        names=tuple(filter(None, (tuple(_words(short)) for short in shorts))),
        words=words,
        has_legal_form=not LEGAL_FORMS.isdisjoint(words - {"group", "holdings"}),
        tickers=tickers,
        symbols=frozenset(symbols),
        any_case="".join(written).islower() and all(map(is_ordinary, words)),
    )


def _forms(name: str) -> Iterator[tuple[str, Form]]:
    short = short_name(name)
    words = _words(short)
    if not words:
        return
    is_acronym = short.isupper() and len("".join(words)) <= _LONGEST_ACRONYM
    whole = _form(WHOLE, words)._replace(is_acronym=is_acronym)
    spelling = "".join(words)
    yield spelling, whole
    yield "".join(_words(short.translate(_UMLAUTS))), whole
    yield "".join(fold(short).split()), whole
    if len(words) > 1:
        yield re.sub("(?<=[aou])e", "", spelling), whole
    if len(spelling) > 7 and spelling.endswith("com"):
        yield spelling.removesuffix("com"), _form(HEAD, [spelling.removesuffix("com")])
    # "Sainsbury" for Sainsbury's, and "Exxon" for ExxonMobil.
    head = _HEAD_OF_WORD.match(short)
    if head and not is_ordinary(fold(head[0])):
        yield fold(head[0]), Form(HEAD, False, True)
    yield from _parts(words, set(fold(" ".join(filter(str.isupper, short.split()))).split()))
    for each in (words, fold(short).split(), _words(name[:_LONGEST_NAME])[: len(words) + 1]):
        if len(words) > 1 and (initials := "".join(word[0] for word in each)).isalpha():
            yield initials, Form(INITIALS, True, True, True)
    if len(words) == 1 and len(capitals := re.findall("[A-Z](?=[a-z])", short)) > 2:
        yield "".join(capitals).lower(), Form(INITIALS, True, True, True)
    if len(words) == 2 and " & " in short and (pair := words[0][0] + words[1][0]) not in PAIRED_LETTERS:
        yield pair, Form(PAIR, True, False, True)
    if len(words) == 2 and " of " in short:
        yield f"{words[0][0]}of{words[1][0]}", Form(SHORT, False, True)


def _parts(words: list[str], in_capitals: set[str]) -> Iterator[tuple[str, Form]]:
    """The runs of a name's words that can stand for it: "Goldman", but not "General" or "Bank of"."""
    for size in range(1, len(words)):
        part, rest = words[:size], words[size:]
        is_short = TRADES.issuperset(rest) or LEGAL_FORMS.issuperset(rest)
        if _can_stand(part) or (size > 1 and is_short and part[-1] not in STOP_WORDS):
            form = _form(SHORT if is_short else HEAD, part)
            is_acronym = size == 1 and part[0] in in_capitals and len(part[0]) <= _LONGEST_ACRONYM
            yield "".join(part), form._replace(is_acronym=is_acronym)
    for first in range(1, min(len(words), 4)):
        for last in range(first + 1, len(words) + 1):
            if _can_stand(words[first : first + 1]) and len(words[first]) > 2:
                yield "".join(words[first:last]), _form(TAIL, words[first:last])


def _can_stand(part: list[str]) -> bool:
    return any(len(word) > 1 and word not in _NEVER_ALONE and not word.isdigit() for word in part)


def _form(kind: int, words: list[str]) -> Form:
    # A rare word is seldom meant where a company has it for its name, as with "tesla" and "oracle".
    is_rare = kind <= SHORT and len(words) == 1 and not _is_everyday(words[0])
    has_initial = len(words) > 1 and any(len(word) == 1 and word != "s" for word in words)
    return Form(kind, not is_rare and not has_initial and all(map(is_ordinary, words)), len(words) == 1)


def _is_everyday(word: str) -> bool:
    return word in _NEVER_ALONE or word in _everyday_words()


@cache
def _everyday_words() -> frozenset[str]:
    return frozenset(EVERYDAY_WORDS_FILE.read_text("utf-8").split())


def _words(name: str) -> list[str]:
    words = fold(name).split()
    return words[:1] + [word for word in words[1:] if word not in CONNECTORS]
