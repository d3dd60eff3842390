"""Where a text names one given company. The text is taken to be about it, so a doubtful mention will do."""

import re
from typing import NamedTuple

from polarity_assets.text.companies.context import YES, judge
from polarity_assets.text.companies.loose import loose_spans, seams
from polarity_assets.text.companies.names import Company, read_company
from polarity_assets.text.companies.spelling import find

_ONE_VERB = re.compile(r" [a-z]+ ")


class Mention(NamedTuple):
    start: int
    end: int
    """text[start:end] is the whole name as written, with any "Inc" but without a possessive's "'s"."""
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
    if len(found) == 1:
        return found
    if not found:
        return _last_resort(text, names)
    sure = {text[mention.start : mention.end] for mention in found if mention.is_sure}
    return [
        mention
        for mention, following in zip(found, [*found[1:], None], strict=True)
        if (mention.is_sure or not sure or _repeats(text, mention, sure, names))
        and not (following and _is_parent(text, mention, following))
    ]


def _mentions(text: str, company: Company) -> list[Mention]:
    found, reached, forms = [], 0, company.forms
    for start, end, spelling in find(text, forms, company.starts):
        if start >= reached:
            certainty, end, is_source = judge(text, start, end, forms[spelling], company)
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


def _is_parent(text: str, mention: Mention, following: Mention) -> bool:
    """In "Siemens sells Siemens Energy", the first is not short for the second."""
    is_extended = text.startswith(f"{text[mention.start : mention.end]} ", following.start, following.end)
    return is_extended and _ONE_VERB.fullmatch(text, mention.end, following.start) is not None


def _last_resort(text: str, company: Company) -> list[Mention]:
    for seam in seams(text):
        found = _mentions(text[seam:], company)
        # Two capitals end many other names, as they do MongoDB.
        if (
            found
            and found[0].start == 0
            and (found[0].end > 2 or text[seam : seam + 2].lower() in company.words)
        ):
            return [Mention(seam, seam + found[0].end, found[0].is_subject, False)]
    return [Mention(start, end, True, False) for start, end in loose_spans(text, company)]
