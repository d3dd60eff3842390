"""Judges by the words around it whether a form of a name means the company."""

import re
from functools import lru_cache

from polarity_assets.text.companies.names import (
    HEAD,
    INITIALS,
    SHORT,
    SYMBOL,
    TAIL,
    WHOLE,
    Company,
    Form,
    is_ordinary,
)
from polarity_assets.text.companies.roles import is_source
from polarity_assets.text.companies.spelling import fold
from polarity_assets.text.companies.vocabulary import (
    COMPANY_CUES,
    GENERAL_TRADES,
    LEGAL_FORMS,
    NAME_PARTICLES,
    PLACES,
    TRADES,
)
from polarity_assets.text.lemmas import look_up

NO, MAYBE, YES = range(3)

_LEGAL = "|".join(
    sorted({spelled for form in LEGAL_FORMS - {"com", "ads"} for spelled in (form.title(), form.upper())})
)
_AFTER = re.compile(
    rf"""((?:(?:,|\ &|\ and(?=\ Co))?\ (?:{_LEGAL}|plc|inc|ltd|KGaA|SpA|S\.p\.A|[A-Z]\.[A-Z](?:\.[A-Z])?|A/S)
    (?![\w-])(?:(?<!ings)(?<!oup)(?<!any)(?<!ion)\.(?=.))?|\.com\b|[\u0300-\u036f])*)(\W{{0,4}})(\w*)""",
    re.VERBOSE,
)
_TICKER = re.compile(r" ?\((?:[A-Za-z ]{2,14}: ?)?([A-Z\d]{1,6})(?:[.:-][A-Z]{1,3})?\)")
_EXCHANGE_BEFORE = re.compile(r"\b(?:NYSE|N(?i:asdaq))[A-Za-z ]{0,9}: ?$")
_LOWER_CASE_WORD = re.compile(r"(?<![\w'’-])(?!with|from|into|over|after|amid|about|than)[a-z]{4}")
_ABBREVIATION = 4
_REACH = 40


def judge(text: str, start: int, end: int, form: Form, company: Company) -> tuple[int, int, bool]:
    """How surely text[start:end] names the company, where the name ends, and whether it is only a source."""
    written = text[start:end]
    after = _AFTER.match(text, end)
    assert after
    legal, gap, following = after.groups()
    is_completed = bool(legal)
    while gap == " " and not legal and following[:1].isupper() and _continues(following, form, company):
        end, is_completed = after.end(), is_completed or following.lower() not in GENERAL_TRADES
        after = _AFTER.match(text, end)
        assert after
        legal, gap, following = after.groups()
    end += len(legal)
    before = text[max(start - _REACH, 0) : start - 1].rpartition(" ")[2] if start else ""

    ticker = _TICKER.match(text, end) if "(" in gap else None
    if form.kind == SYMBOL or text[start - 1 : start] == "$":
        certainty = _as_symbol(text, start, end, written, company)
    elif ticker and ticker[1] in company.symbols and not written.islower():
        certainty = YES
    else:
        is_marked = is_completed or bool(legal or ticker)
        certainty = _by_spelling(text, written, form, company, is_marked)
        if certainty == YES and form.is_ordinary and not is_marked:
            certainty = _as_ordinary_words(text, start, written, form, before, gap, following)
        if certainty and gap == " " and not legal and following[:1].isupper():
            certainty = min(certainty, _by_next_word(text, form, following))
        if certainty and before and text[start - 1] == " ":
            certainty = min(certainty, _by_previous_word(text, form, before, company))
    return certainty, end, certainty > NO and is_source(text, start, end, before, following)


def _continues(word: str, form: Form, company: Company) -> bool:
    """Whether a word goes on with the name: one of its own words, also abbreviated, or a general trade."""
    if form.kind == WHOLE:
        return word.lower() in GENERAL_TRADES and word.lower() not in ("financial", "technology")
    return _is_among(word, company.words)


@lru_cache(maxsize=1 << 16)
def _is_among(word: str, own_words: frozenset[str]) -> bool:
    word = fold(word)
    for own in own_words:
        short, long = sorted((word, own), key=len)
        letters = iter(long)
        abbreviates = len(short) >= _ABBREVIATION and short[0] == long[0] and all(c in letters for c in short)
        if word == own or (abbreviates and (word in TRADES or not is_ordinary(short))):
            return True
    return False


def _as_symbol(text: str, start: int, end: int, written: str, company: Company) -> int:
    if text[start - 1 : start] == "$":
        return NO if written[0].isdigit() else YES if written.upper() in company.symbols else MAYBE
    if not written.isupper():
        return NO
    if _EXCHANGE_BEFORE.search(text, max(start - _REACH, 0), start):
        return YES
    if text[start - 1 : start] == "(" and text[end : end + 1] in (")", "."):
        return MAYBE
    is_plain_word = text.isupper() and is_ordinary(written.lower())
    return MAYBE if len(written) > 1 and not is_plain_word else NO


def _by_spelling(text: str, written: str, form: Form, company: Company, is_marked: bool) -> int:
    if form.kind == INITIALS:
        if sum(map(str.isupper, written)) < 2 or (text.isupper() and is_ordinary(written.lower())):
            return NO
        letters = "".join(filter(str.isalpha, written))
        return YES if letters in company.symbols and letters.lower() not in PLACES else MAYBE
    if written.islower():
        if company.any_case:
            return YES
        if form.is_ordinary:
            return MAYBE if form.kind == WHOLE and not form.is_one_word else NO
        return YES if form.kind == WHOLE and len(written) > 3 else MAYBE
    if form.kind == TAIL and not is_marked:
        return MAYBE if form.is_ordinary else YES
    if form.is_acronym and not written.isupper() and (form.is_ordinary or len(written) < 3):
        return YES if is_marked else MAYBE
    return YES


def _as_ordinary_words(
    text: str, start: int, written: str, form: Form, before: str, gap: str, following: str
) -> int:
    """A capital says something only in mid-sentence, and not in Title Case."""
    if form.is_acronym and written.isupper() and not text.isupper():
        return YES
    if not form.is_one_word:
        return MAYBE if written.rpartition(" ")[2].islower() else YES
    if form.kind == HEAD:
        return MAYBE
    opens = not before or not before[-1].isalnum() or text[start - 1] != " "
    if gap in ("'", "’") or (gap == " " and following.lower() in COMPANY_CUES):
        return YES if opens or form.kind == WHOLE or _is_sentence_case(text) else MAYBE
    if form.kind == SHORT and opens:
        return MAYBE
    if (opens and start == 0) or before.endswith((":", "-")) or text[start - 1] == "-":
        return YES if gap in (", ", ": ") or following.lower() == "to" or _is_verb(following) else MAYBE
    stands_alone = not before[:1].isupper() and not (gap == " " and following[:1].isupper())
    return YES if stands_alone and not before.endswith(".") and _is_sentence_case(text) else MAYBE


def _by_next_word(text: str, form: Form, word: str) -> int:
    """A capitalised word after a name may make another name of it: Siemens Healthineers, General Motors."""
    lower = word.lower()
    if lower in TRADES or lower in PLACES or _is_name(word):
        if form.kind == WHOLE:
            return YES if lower in GENERAL_TRADES or (not form.is_one_word and lower not in TRADES) else MAYBE
        return NO if lower in TRADES or form.is_ordinary else MAYBE
    return YES


def _by_previous_word(text: str, form: Form, word: str, company: Company) -> int:
    lower = word.lower().rstrip(".")
    if lower in company.words or not form.is_one_word:
        return YES
    if lower in NAME_PARTICLES:
        return NO
    if word.isalpha() and _is_name(word):
        return NO if form.kind == TAIL else MAYBE
    return YES


def _is_name(word: str) -> bool:
    return word.istitle() and word.isalpha() and len(word) > 2 and not is_ordinary(word.lower())


def _is_verb(word: str) -> bool:
    """Whether a word can only be a verb in the third person: "expands", but not "rules"."""
    return word.endswith("s") and look_up(word).parts_of_speech == {"VERB"}


def _is_sentence_case(text: str) -> bool:
    # Title Case leaves only short words in lower case.
    return _LOWER_CASE_WORD.search(text, 0, 400) is not None
