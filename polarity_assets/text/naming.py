"""Puts one mark in the place of a company's name, so that the words of the name are not read as terms."""

from polarity_assets.text.companies import mentions
from polarity_assets.text.grammar import COMPANY_MARK, SOURCE_MARK


def with_company_marked(text: str, company: str | None) -> str:
    """A source, such as a broker that rates another company, gets a mark of its own."""
    if not company:
        return text
    parts, done = [], 0
    for mention in mentions(text, company):
        parts += [text[done : mention.start], COMPANY_MARK if mention.is_subject else SOURCE_MARK]
        done = mention.end
    return "".join(parts) + text[done:]
