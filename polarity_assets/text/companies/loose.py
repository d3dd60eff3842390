"""The last resort for a text that is said to be about a company and has no usual form of its name."""

import re

from polarity_assets.text.companies.names import PAIR, Company, is_ordinary
from polarity_assets.text.companies.spelling import fold

_WORD = re.compile(r"[^\W_]+")
# Scraped titles run together, as in "MarketsBP gains".
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{3})(?=[A-Z])|(?<=[A-Z]{3})(?=[A-Z][a-z]{2})")
_SHORTEST_CLIPPING = 4
_SHORTEST_SYLLABLE = 3
_REACH = 2_000


def seams(text: str) -> list[int]:
    """Where one word may end and another begin, with no blank between them."""
    return [found.start() for found in _RUN_TOGETHER.finditer(text, 0, _REACH)][:4]


def loose_spans(text: str, company: Company) -> list[tuple[int, int]]:
    """Plurals and clipped names: "Morrisons" for Morrison, "Citi", and "StanChart" for Standard Chartered."""
    initials = {name[0][0] for name in company.names}
    return [
        found.span()
        for found in _WORD.finditer(text, 0, _REACH)
        if fold(found[0][0]) in initials
        and (company.any_case or found[0][0].isupper())
        and _is_loose_form(fold(found[0]), company)
    ]


def _is_loose_form(word: str, company: Company) -> bool:
    if word in company.forms:  # It was found, and judged to mean something else.
        return False
    form = company.forms.get(word.removesuffix("s")) if word.endswith("s") else None
    if form and form.kind < PAIR and (company.any_case or not form.is_ordinary):
        return True
    if len(word) < _SHORTEST_CLIPPING or is_ordinary(word):
        return False
    for first, *rest in company.names:
        if not rest and first.startswith(word):
            return True
        cuts = range(_SHORTEST_SYLLABLE, len(word) - _SHORTEST_SYLLABLE + 1) if rest else ()
        if any(first.startswith(word[:cut]) and rest[0].startswith(word[cut:]) for cut in cuts):
            return True
    return False
