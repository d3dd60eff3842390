"""Marks the company that a score is about, so that a model learns its role and not its name."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from polarity_assets.sources.matching import names_of
from polarity_assets.sources.universes import Stock
from polarity_assets.text.lemmas import look_up
from polarity_assets.text.stop_words import STOP_WORDS

TARGET = "Acme"
_OTHER = "Apex"
# A capital after a small letter also starts a word: scraped titles run together, as in "MarketsBP gains".
_WORD = re.compile(r"[^\W_](?:(?!(?<=[a-z])[A-Z])[^\W_])*")
_LONGEST_NAME = 12
_CLAUSE_BREAK = re.compile(
    r"[;:,] | [-–—] | (?:as|but|while|whereas|after|amid|despite|though|although|vs|against) ", re.IGNORECASE
)


def mask_target(text: str, company: str) -> str:
    """The text with TARGET for the company, under the fullest of its names that the text has."""
    words = list(_WORD.finditer(text))
    spellings = [_plain(word[0]) for word in words]
    for names, needs_capital in _names(company):
        spans = [
            (words[first].start(), words[last].end())
            for first, last in _runs(spellings, names)
            if not (needs_capital and words[first][0].islower())
        ]
        if spans:
            starts, ends = zip(*spans, strict=True)
            between = (text[end:start] for end, start in zip((0, *ends), (*starts, None), strict=True))
            masked = TARGET.join(piece.replace(TARGET, _OTHER) for piece in between)
            return re.sub(rf"(?<=\w)(?={TARGET})|(?<={TARGET})(?=\w)", " ", masked)
    return text.replace(TARGET, _OTHER)


def target_clauses(masked_text: str) -> str:
    """The clauses that name the target, or the whole text if none does."""
    clauses = _CLAUSE_BREAK.split(masked_text)
    kept = []
    for at, clause in enumerate(clauses):
        if TARGET in clause:
            # A name that stands alone, as in "Acme: sales fall", belongs with what follows it.
            kept += clauses[at : at + (2 if clause.strip() == TARGET else 1)]
    return "; ".join(kept) or masked_text


def is_name(word: str) -> bool:
    """Whether a word is capitalised and is not an English word."""
    is_known = "PROPN" not in look_up(word).parts_of_speech or word.lower() in STOP_WORDS
    return word[0].isupper() and not is_known


@lru_cache(maxsize=4096)
def _names(company: str) -> list[tuple[set[str], bool]]:
    """Names with no spaces or case, surest first, and whether the text must capitalise them."""
    whole = _WORD.findall(company)[:_LONGEST_NAME]
    short = _WORD.findall(" ".join(names_of(Stock("", company))))[:_LONGEST_NAME]
    full = {_plain("".join(words)) for words in (whole, short)}
    names = [(full | {name.removesuffix("com") for name in full if len(name) > 7}, False)]
    names.append(({f"{name}s" for name in full if name}, True))
    initials = "".join(word[0] for word in short if word.lower() not in STOP_WORDS)
    if len(initials) > 2:
        names.append(({_plain(initials)}, True))
    for size in range(len(short) - 1, 0, -1):
        parts = (short[at : at + size] for at in range(len(short) - size + 1))
        names.append(({_plain("".join(part)) for part in parts if _is_distinctive(part)}, True))
    return names


def _is_distinctive(part: list[str]) -> bool:
    if len(part) == 1:
        return len(part[0]) > 1 and is_name(part[0].title())
    return not STOP_WORDS & {part[0].lower(), part[-1].lower()}


def _runs(spellings: list[str], names: set[str]) -> Iterator[tuple[int, int]]:
    """The first and last word of each longest run of words that spells one of the names."""
    first = 0
    while first < len(spellings):
        run, found = "", None
        for last in range(first, len(spellings)):
            run += spellings[last]
            if not any(name.startswith(run) for name in names):
                break
            if run and run in names:
                found = last
        if found is not None:
            yield first, found
            first = found
        first += 1


@lru_cache(maxsize=1 << 16)
def _plain(word: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.casefold())))
