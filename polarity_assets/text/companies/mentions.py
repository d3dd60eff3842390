"""Where a text names one given company. The text is taken to be about it, so a doubtful mention will do."""

import re
from typing import NamedTuple

from polarity_assets.text.companies.context import YES, judge
from polarity_assets.text.companies.names import Company, read_company
from polarity_assets.text.companies.spelling import find

# Scraped titles run together, as in "MarketsBP gains".
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{3})(?=[A-Z])|(?<=[A-Z]{3})(?=[A-Z][a-z]{2})")


class Mention(NamedTuple):
    start: int
    end: int
    """text[start:end] is the whole name as written, with any "Inc" but without "'s"."""
    is_subject: bool
    """False where the company is only a broker, a quoted source or the host of a conference."""
    is_sure: bool
    """False where the words may mean something else, as "Target" may at the start of a sentence."""


def mentions(text: str, company: str) -> list[Mention]:
    """The company's mentions in order. `company` is a name, a cashtag, or the several of `company_names`.

    A doubtful mention counts if there is no sure one, or if it is written just as a sure one is.
    """
    names = read_company(company)
    found = _mentions(text, names)
    if len(found) > 1:
        sure = {text[mention.start : mention.end] for mention in found if mention.is_sure}
        return [
            mention
            for mention in found
            if mention.is_sure or not sure or _repeats(text, mention, sure, names)
        ]
    return found or _run_together(text, names)


def _mentions(text: str, company: Company) -> list[Mention]:
    found, reached = [], 0
    for start, end, spelling in find(text, company.forms, company.starts):
        if start >= reached:
            certainty, end, is_source = judge(text, start, end, company.forms[spelling], company)
            if certainty:
                reached = end
                start -= text[start - 1 : start] == "$"
                found.append(Mention(start, end, not is_source, certainty == YES))
    return found


def _repeats(text: str, mention: Mention, sure: set[str], company: Company) -> bool:
    written = text[mention.start : mention.end]
    starts_a_longer_name = text[mention.end : mention.end + 2].istitle() and text[mention.end] == " "
    is_known = written in company.symbols or any(written in name for name in sure)
    return is_known and not starts_a_longer_name


def _run_together(text: str, company: Company) -> list[Mention]:
    pieces = _RUN_TOGETHER.split(text, maxsplit=3)
    if len(pieces) == 1:
        return []
    found, offset = [], 0
    for piece in pieces:
        found += [
            Mention(offset + each.start, offset + each.end, each.is_subject, False)
            for each in _mentions(piece, company)
        ]
        offset += len(piece)
    return found
