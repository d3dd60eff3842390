"""Finds companies in text, for feeds, imports, learning and both scorers."""

from polarity_assets.text.companies.matcher import CompanyMatcher
from polarity_assets.text.companies.mentions import Mention, mentions
from polarity_assets.text.companies.names import ALIAS_SEPARATOR, company_names, short_name

__all__ = [
    "ALIAS_SEPARATOR",
    "CompanyMatcher",
    "Mention",
    "company_names",
    "mentions",
    "short_name",
]
