"""Splits a run of non-blanks into tokens. Runs repeat, so each is read once and remembered."""

import html
import re
import unicodedata
from dataclasses import dataclass
from itertools import chain

from polarity_assets.text import grammar, roles
from polarity_assets.text.lemmas import look_up, singular_of
from polarity_assets.text.remembering import remembered
from polarity_assets.text.roles import ROLES

# The kinds of token. A NAME is any word that the lexicon lacks.
WORD, NAME, COMPANY, NUMBER, UNIT, FILLER, NEGATOR = range(7)
# These open a part of the text. Each also ends all that the kinds before it end.
PHRASE, SEGMENT, CLAUSE, CONTRAST, ASIDE, CONCESSION, SENTENCE = range(7, 14)

PARAGRAPH_BREAK = "\n\n"
LONGEST_TERM = 5
PERCENT = 1.0
"""The `value` of a percent sign. Each currency has a higher one."""

_KINDS = {
    word: kind
    for kind, words in (
        (FILLER, grammar.FUNCTION_WORDS | grammar.ARTICLES),
        (UNIT, [word for word in grammar.SCALES if len(word) > 1]),
        (UNIT, frozenset().union(*grammar.UNITS) - {"dollar", "dollars", "euro", "euros", "yen", "yuan"}),
        (NEGATOR, grammar.NEGATORS),
        (PHRASE, grammar.PHRASE_OPENERS),
        (SEGMENT, grammar.LIST_SEPARATORS),
        (CLAUSE, grammar.CLAUSE_OPENERS),
        (CONTRAST, grammar.CONTRAST_OPENERS),
        (ASIDE, grammar.ASIDE_OPENERS),
        (CONCESSION, grammar.CONCESSION_OPENERS),
        (SENTENCE, ".!?*"),
        (COMPANY, (grammar.COMPANY_MARK, grammar.SOURCE_MARK)),
    )
    for word in words
}
_VALUES = grammar.SCALES | {word: PERCENT + at for at, words in enumerate(grammar.UNITS) for word in words}
_MEASURES = "|".join(sorted(filter(str.isalpha, _VALUES), key=len, reverse=True))

_COUNTS, _SPANS = "|".join(sorted(grammar.COUNTING_WORDS)), "year|yr|month|mth|week|wk|day"

_NOT_TEXT = re.compile(r"</?\w[^<>]*>?|^\w+=.*|\S*(?:://|\w@\w).*")
_MAY_NOT_BE_TEXT = re.compile("[<&=@/]")
# An apostrophe that was decoded wrongly, once or twice, or that was typed as another mark.
_DAMAGED_CONTRACTION = re.compile(r"(?<=[nN])[^\sA-Za-z0-9.,/-]{1,8}(?=[tT]\b)")
_NEGATIVE_MONEY = re.compile(r"^\(([$€£])([\d.,]+)\)|^([$€£])\(([\d.,]+)\)|^[-−–]([$€£])([\d.,]+)")
_TOKEN = re.compile(
    rf"""
    '(?:s|d|m|ll|re|ve)\b                          # skipped: the end of it's
    | ((?<=[^\W_])-)?
      ( [^\W_]*n't\b
      | (?:\d{{1,3}}|{_COUNTS})-(?:{_SPANS})\b          # 52-week
      | (?:all-time|\d(?:st|nd|rd|th)-qtr)\b
      | [$@][a-z]\w*                               # $AAPL
      | [a-z](?:\.[a-z]\b)+\.?                     # U.S.
      | [a-z]{{1,2}}&[a-z]{{1,2}}\b                # AT&T
      | (?:euro?|usd|gbp|sek|rs)(?=\.?\d)
      | (?:(?<![\w%.)-])[-+−])?(?:(?<![\w.])\.|^,(?=\d{{3}}))?\d(?:[\d.,]*\d)?
        (?=(?:{_MEASURES})?(?![^\W_]|[.,]\d))    # -1,200.5, before any mn
      | [^\W_]+
      | [$€£¥₹%;:|*,–—{grammar.COMPANY_MARK}{grammar.SOURCE_MARK}] | [.!?](?=\W{{0,3}}$) | ^-(?=-*$) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CAPITALS = roles.CAPITAL | roles.ALL_CAPITALS
_ACCENTS = re.compile("[\u0300-\u036f]")
_NUMBER = re.compile(r"[-+−]?[\d.,]+")
_DECIMAL_COMMA = re.compile(r",(?=\d\d?$)")
_SMALL_NUMBER = re.compile(r"[1-9]\d?")
_YEAR = re.compile(r"(19|20)\d\d")
# Anything longer is an address or an encoded file, and would only fill the cache.
LONGEST_RUN = 200


@dataclass(slots=True)
class Token:
    """Shared by all texts that hold it, so it is never changed."""

    kind: int
    roles: int = 0
    word: int = 0
    """The hash of its lemma, by which terms are looked up. 0 if it can be no part of a term."""
    value: float = 0.0
    """Of a number, a scale such as "million", or a unit."""
    lemma: str = ""
    wording: str = ""
    """As written, after a hyphen if one joins it to the token before."""


def tokens_in(text: str) -> list[Token]:
    return [*chain.from_iterable(map(tokens_of, text.replace(PARAGRAPH_BREAK, " . ").split()))]


def term_words(text: str) -> list[Token]:
    """The parts of a text that can be a term, or else none: "not good" does not speak for "good"."""
    parts = [token for token in tokens_in(text) if token.kind != FILLER]
    is_term = (
        0 < len(parts) <= LONGEST_TERM
        and all(token.word for token in parts)
        and any(token.kind <= NAME for token in parts)
        and PHRASE not in (parts[0].kind, parts[-1].kind)
    )
    return parts if is_term else []


def term_spelling(text: str) -> str:
    """A word or phrase as the dictionary spells it: "Swings to a Loss" is "swing to loss"."""
    parts = term_words(text) or [token for token in tokens_in(text) if token.kind <= NAME]
    return " ".join(token.lemma for token in parts)


def wording_of(tokens: list[Token]) -> str:
    written = " ".join(token.wording for token in tokens)
    return re.sub(r"(?<=[$€£¥₹]) | (?=-[^\W_]|[,%])", "", written).removeprefix("-")


@remembered
def tokens_of(run: str) -> tuple[Token, ...]:
    # Most runs are a word, perhaps before a comma, and need none of the patterns.
    if run.isascii() and len(run) <= LONGEST_RUN:
        if run.isalpha():
            return (_token(run),)
        if run[:-1].isalpha() and run[-1] in ",;:":
            return _token(run[:-1]), _token(run[-1])
    return tuple([token for part in run.split() for token in _split(part[:LONGEST_RUN])])


def _split(run: str) -> list[Token]:
    if _MAY_NOT_BE_TEXT.search(run):
        run = _NOT_TEXT.sub(" ", html.unescape(run))
    if "t" in run[-4:].lower():
        run = _DAMAGED_CONTRACTION.sub("'", run)
    if not run.isascii():
        run = _ACCENTS.sub("", unicodedata.normalize("NFKD", run.replace("’", "'")))
    if run.endswith(".") and (len(run) == 2 or run[:-1].lower() in grammar.ABBREVIATIONS):
        if run == "No.":
            return []
        run = run[:-1]
    if negative := _NEGATIVE_MONEY.match(run):
        run = "{}-{}".format(*filter(None, negative.groups())) + run[negative.end() :]
    return [_after_hyphen(form) if hyphen else _token(form) for hyphen, form in _TOKEN.findall(run) if form]


@remembered
def _after_hyphen(form: str) -> Token:
    token = _token(form)
    return Token(
        token.kind, token.roles | roles.AFTER_HYPHEN, token.word, token.value, token.lemma, f"-{form}"
    )


@remembered
def _token(form: str) -> Token:
    word = form.lower()
    kind, role, key, value, lemma = (FILLER, 0, 0, 0.0, word) if form in grammar.WIRE_TAGS else _reading(word)
    if kind <= NAME and word != form:
        role |= _CAPITALS if form.isupper() else roles.CAPITAL * form[0].isupper()
    return Token(kind, role, key, value, lemma, form)


@remembered
def _reading(word: str) -> tuple[int, int, int, float, str]:
    """The fields of a token that do not depend on its case."""
    if word[-1].isalpha():
        # How many weeks makes no difference to the term: a 52-week low and a two-week low are one.
        word = word.rpartition("-")[2]
    elif _NUMBER.fullmatch(word) and word not in _KINDS:
        return _number(word)
    role, value = ROLES.get(word, 0), _VALUES.get(word, 0.0)
    if word in _KINDS or word.endswith("n't"):
        kind = _KINDS.get(word, NEGATOR)
        return kind, role, hash(word) if kind == PHRASE else 0, value, word
    # A label such as "Q3" or "4th" is passed over, as a single letter is.
    if len(word) == 1 or not (word.isalpha() or word[0] in "$@" or "." in word):
        return FILLER, role, 0, value, word
    if word[0] in "$@":
        return NAME, roles.CAPITAL, 0, 0.0, word
    lemma, parts_of_speech = look_up(word)
    if "PROPN" in parts_of_speech and word not in grammar.PARTICLES:
        lemma = singular_of(word) if len(word) > 5 else word
        return NAME, role, hash(lemma), value, lemma
    is_noun = "NOUN" in parts_of_speech
    role |= ROLES.get(lemma, 0) | roles.NOUN * is_noun | roles.VERB * ("VERB" in parts_of_speech)
    role |= roles.ADJECTIVE * ("ADJ" in parts_of_speech)
    if lemma != word:
        role |= roles.INFLECTED | roles.COMPARATIVE * word.endswith(("er", "worse"))
        role |= roles.PLURAL * (is_noun and word[-1] == "s")
    return WORD, role, hash(lemma), value, lemma


def _number(word: str) -> tuple[int, int, int, float, str]:
    try:
        value = float(_DECIMAL_COMMA.sub(".", word).replace(",", "").replace("−", "-"))
    except ValueError:  # A date or a version, such as 1.2.3.
        return FILLER, 0, 0, 0.0, word
    role = roles.FIGURE | roles.SIGNED * (word[0] in "-+−") | roles.FRAGMENT * (word[0] in ".,")
    role |= roles.YEAR * bool(_YEAR.fullmatch(word))
    # A small whole number can be part of a phrase: "chapter 11". A year, as in "07", cannot.
    return NUMBER, role, hash(word) if _SMALL_NUMBER.fullmatch(word) else 0, value, word
