"""Tells which column plays which role, from the names that sites and programs give them."""

import re
import unicodedata
from collections.abc import Mapping

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.table import Table

Roles = Mapping[str, str]
"""For each role, its plain names. Those before a `>` win over those after it."""

TICKER_NAMES = "ticker tickers tickersymbol symbol symbols stocksymbol stockticker > stock stocks ric code"
COMPANY_NAMES = "company companyname entity target"
TITLE_NAMES = "title headline headlines heading newstitle articletitle titel titre schlagzeile"


def plain_name(name: str) -> str:
    """Without case, accents, punctuation, or a unit in brackets: `Adj. Close (EUR)` is `adjclose`."""
    without_unit = re.sub(r"(?<=.)[(\[].*[)\]]\s*$", "", unicodedata.normalize("NFKD", name[:200]))
    return re.sub(r"[\W_]", "", without_unit).casefold()


def header_names(roles: Roles, chosen: Mapping[str, str]) -> list[str]:
    """What `open_table` should look for."""
    unknown = sorted(set(chosen) - set(roles))
    if unknown:
        raise PolarityError(f"--column cannot set {unknown[0]!r} here. It can set: {', '.join(roles)}.")
    return [*" ".join(roles.values()).split(), *chosen.values()]


def find_columns(table: Table, roles: Roles, chosen: Mapping[str, str]) -> dict[str, int]:
    """The position of each role's column, where it has one. `chosen` is what the user said."""
    found = {role: _named_column(table, name) for role, name in chosen.items() if name}
    plain = [plain_name(name) for name in table.header]
    for role in (role for role in roles if role not in chosen):
        for names in map(str.split, roles[role].split(">")):
            candidates = [at for at, name in enumerate(plain) if name in names and at not in found.values()]
            if candidates:
                found[role] = _only_one(table, role, candidates)
                break
    return found


def missing_column(table: Table, role: str, advice: str | None = None) -> PolarityError:
    advice = advice or f"Rename the right one to {role!r}, or name it with --column {role}=NAME."
    return PolarityError(f"{table.name} has no {role} column. {_listing(table)} {advice}")


def _named_column(table: Table, name: str) -> int:
    for form in (str.strip, plain_name):
        matches = [at for at, column in enumerate(table.header) if form(column) == form(name) != ""]
        if len(matches) == 1:
            return matches[0]
        if matches:
            numbers = " or ".join(str(at + 1) for at in matches)
            raise PolarityError(
                f"{table.name} has several columns named {name!r}. Give --column its number: {numbers}."
            )
    if name.isdecimal() and 1 <= int(name) <= len(table.header):
        return int(name) - 1
    raise PolarityError(
        f"{table.name} has no column {name!r}. {_listing(table)} Give one of them to --column."
    )


def _only_one(table: Table, role: str, candidates: list[int]) -> int:
    first = candidates[0]
    for other in candidates[1:]:
        if not all(batch.text(first).equals(batch.text(other)) for batch in table.batches()):
            one, two = table.header[first], table.header[other]
            raise PolarityError(
                f"{table.name}: both {one!r} and {two!r} could be the {role} column. "
                f'Say which, as in --column {role}="{one if one != two else first + 1}".'
            )
    return first


def _listing(table: Table) -> str:
    shown = ", ".join(repr(name[:40]) for name in table.header[:20])
    return f"Its columns are {shown}{', ...' if len(table.header) > 20 else ''}."
