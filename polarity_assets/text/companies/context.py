"""Judges by the words around it whether a form of a name means the company."""

import re
from functools import lru_cache

from polarity_assets.spellings import canonical_ticker
from polarity_assets.text.companies import roles
from polarity_assets.text.companies.names import (
    HEAD,
    INITIALS,
    PAIR,
    SYMBOL,
    TAIL,
    WHOLE,
    Company,
    Form,
    is_ordinary,
)
from polarity_assets.text.companies.spelling import fold
from polarity_assets.text.companies.vocabulary import (
    BUSINESS_NOUNS,
    COMPANY_CUES,
    GENERAL_TRADES,
    LEGAL_FORMS,
    NAME_PARTICLES,
    PLACES,
    TRADES,
)
from polarity_assets.text.lemmas import look_up
from polarity_assets.text.stop_words import STOP_WORDS

NO, MAYBE, YES = range(3)

_LEGAL_WORDS = {
    *(spelled for form in LEGAL_FORMS - {"com", "ads"} for spelled in (form.title(), form.upper())),
    *("plc", "inc", "ltd", "com", "KGaA", "SpA", "GmbH"),
}
_LEGAL = re.compile(
    rf"""(?:(?:,|\ &|\ and(?=\ Co))?\ (?:{"|".join(sorted(_LEGAL_WORDS - {"com"}))}
    |S\.p\.A|S\.A|N\.V|L\.P|B\.V|A/S)(?![\w-])
    (?:(?<!ings)(?<!oup)(?<!any)(?<!ion)\.(?=.))?   # an abbreviation's stop, unless it ends the text
    |\.com\b|[\u0300-\u036f])+""",
    re.VERBOSE,
)
_NEXT = re.compile(r"(\W{0,4})(\w*)")
_TICKER = re.compile(r" ?\((?:[A-Za-z ]{2,14}: ?)?([A-Z\d]{1,6})(?:[.:-][A-Z]{0,3})?\)")
_EXCHANGE_BEFORE = re.compile(r"\b([A-Z][A-Za-z]{1,11}): ?$")
# The rest of a longer name, as far as its legal form or ticker: Mitsubishi "Heavy Industries (TSE:7011)".
_REST_OF_NAME = re.compile(r" ([A-Z]\w+) (?:[A-Z]\w+ )?([A-Z]\w+)(?= \(|,? (?:Inc|Corp|Ltd|Group|AG|plc)\b)")
_OF_A_PLACE = re.compile(r" [Oo]f ([A-Z]\w+)")
_STOCK_AFTER = re.compile(r" (?i:stock|shares)\b|['’]s\b")
_LOWER_CASE_WORD = re.compile(r"(?<![\w'’-])(?!with|from|into|over|after|amid|about|than)[a-z]{4}")
_AFTER_A_NAME = STOP_WORDS - {"a", "an", "the", "its", "their", "of", "between", "up", "out"}
_ABBREVIATION = 4
_REACH = 40


def judge(text: str, start: int, end: int, form: Form, company: Company) -> tuple[int, int, bool]:
    """How surely text[start:end] names the company, where the name ends, and whether it is only a source."""
    gap, following = _NEXT.match(text, end).groups()  # type: ignore[union-attr]
    before = text[max(start - _REACH, 0) : start - 1].rpartition(" ")[2] if start else ""
    # Most mentions are a distinctive name between words that change nothing.
    if (
        form.is_distinctive
        and gap == " "
        and _is_idle_after(following)
        and (not start or (text[start - 1] != "$" and _is_idle_before(before)))
        and text[start].isupper()
    ):
        return YES, end, False

    written, is_marked = text[start:end], False
    while gap == " " and following[:1].isupper() and _continues(following, form, company):
        end += 1 + len(following)
        is_marked = is_marked or form.kind != WHOLE
        gap, following = _NEXT.match(text, end).groups()  # type: ignore[union-attr]
    if legal := _LEGAL.match(text, end):
        end, is_marked = legal.end(), True
        gap, following = _NEXT.match(text, end).groups()  # type: ignore[union-attr]

    if gap == "&" and len(following) == 1:  # PG&E is not PG.
        return NO, end, False
    ticker = _TICKER.match(text, end) if "(" in gap else None
    if form.kind == SYMBOL or text[start - 1 : start] == "$":
        certainty = _as_symbol(text, start, end, written, company)
    elif ticker and ticker[1] in company.symbols and not written.islower():
        certainty = YES
    else:
        is_marked = is_marked or (ticker is not None and form.kind == WHOLE)
        certainty = _by_spelling(text, written, form, company, is_marked)
        if certainty == YES and form.is_ordinary and not is_marked and not company.any_case:
            certainty = _as_ordinary_words(text, start, written, form, before, gap, following)
        if certainty and gap == " " and not legal and following[:1].isupper():
            certainty = min(certainty, _by_next_word(form, following), _by_next_words(text, end, form))
        if certainty and not legal and (place := _OF_A_PLACE.match(text, end)) and place[1].lower() in PLACES:
            certainty = MAYBE
        if certainty and before and text[start - 1] == " ":
            certainty = min(certainty, _by_previous_word(form, before, company))
    may_be_source = following.lower() in roles.CUES_AFTER or before.lower() in roles.CUES_BEFORE
    return (
        certainty,
        end,
        certainty > NO and may_be_source and roles.is_source(text, start, end, before, following, company),
    )


@lru_cache(maxsize=1 << 16)
def _is_idle_after(word: str) -> bool:
    if (
        word.lower() in roles.CUES_AFTER
        or word in _LEGAL_WORDS
        or word in ("and", "of", "Of")
        or len(word) < 2
    ):
        return False
    return word[0].islower() or _is_small(word) or _is_verb(word.lower())


@lru_cache(maxsize=1 << 16)
def _is_idle_before(word: str) -> bool:
    return not (
        word.lower() in roles.CUES_BEFORE or word.lower().rstrip(".") in NAME_PARTICLES or _is_name(word)
    )


def _continues(word: str, form: Form, company: Company) -> bool:
    """Whether a word goes on with the name: one of its own words, also abbreviated, or a general trade."""
    if form.kind == WHOLE:
        # "Toyota" may be short for Toyota Motor, but "Mitsubishi Corp" is a whole name.
        return word.lower() in GENERAL_TRADES and not company.has_legal_form and word.lower() != "financial"
    return word not in _LEGAL_WORDS and _is_among(word, company.words)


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
    if written != written.upper():
        return NO
    exchange = _EXCHANGE_BEFORE.search(text, max(start - _REACH, 0), start)
    if exchange and canonical_ticker(f"{exchange[1]}:{written}") in company.tickers:
        return YES
    if text[start - 1 : start] == "(" and text[end : end + 1] in (")", "."):
        return MAYBE
    if len(written) < 2 or written.isdigit() or (text.isupper() and is_ordinary(written.lower())):
        return NO
    # Many tickers are also abbreviations, as LNG and CPI are.
    return YES if len(written) > 2 and _STOCK_AFTER.match(text, end) else MAYBE


def _by_spelling(text: str, written: str, form: Form, company: Company, is_marked: bool) -> int:
    if form.kind == PAIR and "&" in written and written.isupper():
        return YES
    if form.kind in (PAIR, INITIALS):
        letters = "".join(filter(str.isalpha, written))
        is_initials = letters[0].isupper() and letters[-1].isupper() and " " not in written.replace(" & ", "")
        if not is_initials or (text.isupper() and is_ordinary(letters.lower())):
            return NO
        return YES if letters in company.symbols and letters.lower() not in PLACES else MAYBE
    if company.any_case:
        return YES
    if written.islower():
        if form.is_ordinary:
            return MAYBE if form.kind == WHOLE and not form.is_one_word else NO
        return YES if form.kind == WHOLE and len(written) > 3 and " " not in written else MAYBE
    if (
        " " in written
        and not written.isupper()
        and (form.is_acronym or form.is_one_word)
        and "&" not in written
    ):
        # Two words that only happen to spell the name, as in "at T-Mobile" or "Face Book".
        if form.is_acronym or not written.istitle():
            return NO
        return MAYBE if all(map(is_ordinary, fold(written).split())) else YES
    if form.kind == TAIL and form.is_ordinary and not is_marked:
        return MAYBE
    if form.is_acronym and not written.isupper() and len(written) < 3 and not is_marked:
        return MAYBE
    return YES


def _as_ordinary_words(
    text: str, start: int, written: str, form: Form, before: str, gap: str, following: str
) -> int:
    """An everyday word is a name by what follows it, or by its capital in the middle of a sentence."""
    if form.is_acronym and written.isupper() and not text.isupper():
        return YES
    if not form.is_one_word:
        return MAYBE if written.rpartition(" ")[2].islower() else YES
    following = following.lower() if gap == " " else ""
    has_cue = gap in ("'", "’") or following in COMPANY_CUES or _is_verb(following)
    is_mid_sentence = before[-1:].isalnum() and text[start - 1] == " "
    if is_mid_sentence and _is_sentence_case(text):
        if (
            before[0].isupper()
            and before.lower() not in STOP_WORDS
            and before not in text[:start].split()[:1]
        ):
            return MAYBE
        return YES if form.kind != HEAD or has_cue else MAYBE
    if form.kind == HEAD or before.lower() in ("a", "an", "the") or (is_mid_sentence and form.kind != WHOLE):
        return MAYBE
    parts_of_speech = look_up(written).parts_of_speech
    if is_mid_sentence and "VERB" in parts_of_speech:
        # In Title Case it may be the verb, or end a compound: "Funds Target Banks", "Price Target Cuts".
        is_free = before.lower() in STOP_WORDS and before.lower() != "to"
        is_listed = before.lower() in ("and", "or") and (not following or following in _AFTER_A_NAME)
        return YES if gap in ("'", "’") or (is_free and has_cue) or is_listed else MAYBE
    # A noun with no article is a name, unless it describes the next noun: "Visa rules", "Total sales".
    is_bare = not following or following in _AFTER_A_NAME
    is_owner = following in BUSINESS_NOUNS and "ADJ" not in parts_of_speech
    is_adjective = "ADJ" in parts_of_speech and following != "to" and not gap.startswith((",", ":"))
    return YES if has_cue or is_owner or (is_bare and "-" not in gap and not is_adjective) else MAYBE


def _by_next_word(form: Form, word: str) -> int:
    """A capitalised word after a name may make another name of it: Siemens Healthineers, General Motors."""
    if not _starts_another_name(word):
        return YES
    is_trade = word.lower() in TRADES
    if form.kind == WHOLE:
        return YES if word.lower() == "financial" or not (form.is_one_word or is_trade) else MAYBE
    is_sister = is_trade and (form.is_one_word or word.lower() not in GENERAL_TRADES)
    return NO if is_sister or (form.is_ordinary and form.is_one_word) else MAYBE


def _by_next_words(text: str, end: int, form: Form) -> int:
    rest = _REST_OF_NAME.match(text, end) if form.is_one_word else None
    is_longer = rest and rest[2].lower() in TRADES and not rest[1].endswith("s") and not _is_small(rest[1])
    return MAYBE if is_longer else YES


def _is_small(word: str) -> bool:
    return word.lower() in STOP_WORDS or word.lower() in COMPANY_CUES


def _by_previous_word(form: Form, word: str, company: Company) -> int:
    lower = word.lower().rstrip(".")
    if lower in company.words or not form.is_one_word:
        return YES
    if lower in NAME_PARTICLES:
        return NO
    if _is_name(word):
        return NO if form.kind == TAIL else MAYBE
    return YES


def _starts_another_name(word: str) -> bool:
    return word.lower() in TRADES or (word.lower() in PLACES and word.istitle()) or _is_name(word)


def _is_name(word: str) -> bool:
    return word.istitle() and word.isalpha() and len(word) > 2 and not is_ordinary(word.lower())


def _is_verb(word: str) -> bool:
    """Whether a word can only be a verb after its subject: "expands" and "gaining", but not "rules"."""
    return word.endswith(("s", "ing")) and look_up(word).parts_of_speech == {"VERB"}


def _is_sentence_case(text: str) -> bool:
    # Title Case leaves only short words in lower case.
    return _LOWER_CASE_WORD.search(text, 0, 400) is not None
