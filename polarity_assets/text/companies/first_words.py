"""How a text refers to a company: by the first word of its name, or by its initials."""

from functools import lru_cache
from typing import NamedTuple

from polarity_assets.text.grammar import LEGAL_FORMS
from polarity_assets.text.tokens import NAME, tokens_in

ALIAS_SEPARATOR = "\n"


class CompanyName(NamedTuple):
    """Spellings of tokens. An ordinary word counts only with a capital: "Target", but not "price target"."""

    mentions: frozenset[str]
    """Any of these names the company."""
    words: frozenset[str]
    """These are part of its name, and so are not terms."""
    needs_capital: bool


@lru_cache(maxsize=1 << 14)
def company_name(names: str) -> CompanyName:
    """Reads a name, or several with ALIAS_SEPARATOR between them."""
    mentions, words = set(), set()
    for name in names.split(ALIAS_SEPARATOR):
        tokens = [token for token in tokens_in(name) if token.kind <= NAME]
        spellings = [token.spelling for token in tokens if token.spelling not in LEGAL_FORMS]
        mentions.update(spellings[:1])
        if len(spellings) > 1:
            mentions.add("".join(spelling[0] for spelling in spellings))
        words.update(spellings)
    return CompanyName(frozenset(mentions), frozenset(words | mentions), not names[:1].islower())
