"""Marks the company that a score is about, so that a model learns its role and not its name."""

import re

from polarity_assets.text.companies import mentions
from polarity_assets.text.lemmas import look_up
from polarity_assets.text.stop_words import STOP_WORDS

TARGET = "Acme"
_OTHER = "Apex"
_CLAUSE_BREAK = re.compile(
    r"[;:,] | [-–—] | (?:as|but|while|whereas|after|amid|despite|though|although|vs|against) ", re.IGNORECASE
)


def mask_target(text: str, company: str) -> str:
    """The text with TARGET for each mention of the company, and nowhere else."""
    found = mentions(text, company) if company else []
    starts, ends = [0, *(each.end for each in found)], [*(each.start for each in found), len(text)]
    between = (text[start:end].replace(TARGET, _OTHER) for start, end in zip(starts, ends, strict=True))
    return re.sub(rf"(?<=\w)(?={TARGET})|(?<={TARGET})(?=\w)", " ", TARGET.join(between))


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
