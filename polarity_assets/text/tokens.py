"""Splits a run of non-blanks into tokens. Runs repeat, so each is read once and remembered."""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from polarity_assets.text import grammar
from polarity_assets.text.lemmas import look_up, possible_forms

# The kinds of token. Each kind from PHRASE on also ends all that the kinds before it end.
WORD, NAME, FILLER, ARTICLE, NUMBER, NEGATOR, PHRASE, SEGMENT, CLAUSE, ASIDE, SENTENCE = range(11)

PARAGRAPH_BREAK = "\n\n"
NEGATION_REACH = 3
"""How many words a negator governs."""
PHRASE_REACH = 3
"""How many words apart the two words of a phrase can be."""

_KINDS = {
    word: kind
    for kind, words in (
        (FILLER, grammar.FUNCTION_WORDS),
        (ARTICLE, grammar.ARTICLES),
        (NEGATOR, grammar.NEGATORS),
        (PHRASE, grammar.PHRASE_OPENERS),
        (SEGMENT, grammar.LIST_SEPARATORS),
        (CLAUSE, grammar.CLAUSE_OPENERS),
        (ASIDE, grammar.ASIDE_OPENERS),
        (SENTENCE, ".!?*"),
    )
    for word in words
}
_NOT_TEXT = re.compile(r"</?\w[^<>]*>?|^\w+=.*|\S*(?:://|\w@\w).*")
_MAY_NOT_BE_TEXT = re.compile("[<&=@/]")
_TOKEN = re.compile(
    r"""
    '(?:s|d|m|ll|re|ve)\b                 # skipped: the end of it's
    | ( [^\W_]+n't\b
      | [a-z](?:\.[a-z]\b)+\.?            # U.S.
      | [a-z]{1,2}&[a-z]{1,2}\b           # AT&T
      | \d(?:[\d.,]*\d)?[^\W_]*           # 1,200.5m
      | [^\W_]+
      | [;:|*,–—] | [.!?](?=\W{0,3}$) | ^-(?=-*$) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_YEAR = re.compile(r"(19|20)\d\d")
# Anything longer is an address or an encoded file, and would only fill the cache.
LONGEST_RUN = 200


class Token(NamedTuple):
    kind: int
    lemma: str = ""
    spelling: str = ""
    """In lower case, and as company names are compared: "Amazoncom" is "amazon"."""
    capital: bool = False
    comparative: bool = False
    denies: bool = False


_FILLER, _NUMBER = Token(FILLER), Token(NUMBER)


def tokens_in(text: str) -> list[Token]:
    return [token for run in text.split() for token in tokens_of(run)]


def term_words(text: str) -> list[Token]:
    """Its one or two words if a text can be a term, or else none: "not good" does not speak for "good"."""
    tokens = tokens_in(text)
    words = [token for token in tokens if token.kind <= NAME]
    is_term = len(tokens) == 1 or (len(words) == 2 and all(token.kind != NEGATOR for token in tokens))
    return words if is_term else []


def term_spelling(text: str) -> str:
    """A word or phrase as the dictionary spells it: "Losses Narrowed" is "loss narrow"."""
    return " ".join(token.lemma for token in tokens_in(text) if token.kind <= NAME)


def telling_words(lemmas: Iterable[str]) -> set[str]:
    """In lower case, all that need be read to find these lemmas. Any other word only takes up a place."""
    return {*_KINDS, *ascii_lowercase, *possible_forms({*lemmas, *grammar.DENYING_WORDS})}


@lru_cache(maxsize=1 << 18)
def tokens_of(run: str) -> tuple[Token, ...]:
    if len(run) > LONGEST_RUN or not run.isprintable():
        return tuple(token for part in run.split() for token in _split(part[:LONGEST_RUN]))
    return (_token(run),) if run.isalpha() and run.isascii() else _split(run)


def _split(run: str) -> tuple[Token, ...]:
    if _MAY_NOT_BE_TEXT.search(run):
        run = _NOT_TEXT.sub(" ", html.unescape(run))
    if not run.isascii():
        run = _ACCENTS.sub("", unicodedata.normalize("NFKD", run.replace("’", "'")))
    if run.endswith(".") and (len(run) == 2 or run[:-1].lower() in grammar.ABBREVIATIONS):
        if run == "No.":
            return ()
        run = run[:-1]
    return tuple(map(_token, filter(None, _TOKEN.findall(run))))


@lru_cache(maxsize=1 << 18)
def _token(form: str) -> Token:
    word = form.lower()
    if word in _KINDS or word.endswith("n't"):
        kind = _KINDS.get(word, NEGATOR)
        return Token(kind, denies=kind == NEGATOR)
    if word[0].isdigit() and not (len(word) == 2 and form[1].isupper()):
        return _FILLER if _YEAR.fullmatch(word) else _NUMBER
    if len(word) == 1 or form in grammar.WIRE_TAGS:
        return _FILLER
    lemma, parts_of_speech = look_up(word)
    if "PROPN" in parts_of_speech and word not in grammar.PARTICLES:
        spelling = word.removesuffix("com") if len(word) > 6 else word
        return Token(NAME, word, spelling, not form[0].islower())
    comparative = lemma != word and word.endswith("er")
    return Token(WORD, lemma, word, form[0].isupper(), comparative, lemma in grammar.DENYING_WORDS)
