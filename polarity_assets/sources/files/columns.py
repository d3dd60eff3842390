"""Tells which column plays which role."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.names import Roles
from polarity_assets.sources.files.nested import add_field, fields_of
from polarity_assets.sources.files.table import Batch, Table, flags, matches

EXTRA = pa.field("extra", pa.map_(pa.string(), pa.string()))
_ANCHORS = ("date", "title", "text", "score", "close")
_MAIN_ROLES = ("ticker", *_ANCHORS)


@lru_cache(10_000)
def plain_name(name: str) -> str:
    """Without case, accents, punctuation, or a unit in brackets: `Adj. Close (EUR)` is `adjclose`."""
    without_unit = re.sub(r"(?<=.)[(\[].*[)\]]\s*$", "", unicodedata.normalize("NFKD", name[:200]))
    return re.sub(r"[\W_]", "", without_unit).casefold()


def find_columns(table: Table, roles: Roles, chosen: Mapping[str, str]) -> dict[str, int]:
    """The position of each role's column, where it has one. `chosen` is what the user said.

    Whole names and paths are tried first, and then the ends of paths. For a minor role an end counts only
    beside the field of a main role: `content.summary` is the body beside `content.title`, but `author.url`
    is not the link.
    """
    fields = fields_of(table)
    names, width = [*table.header, *fields], len(table.header)
    objects = {at for at, _ in fields.values()}

    def column(at: int) -> int:
        return at if at < width else add_field(table, names[at], fields[names[at]])

    def settle(role: str, candidates: list[tuple[int, int, str]]) -> None:
        tiers = {name: tier for tier, some in enumerate(roles[role].split(">")) for name in some.split()}
        ranks = {
            at: (depth, tiers[plain_name(name)])
            for at, depth, name in candidates
            if plain_name(name) in tiers
            and at not in found.values()
            and (at not in objects or role == "score")
        }
        for rank in sorted(set(ranks.values())):
            best = [at for at in ranks if ranks[at] == rank]
            found[role], columns[role] = best[0], _only_one(table, role, list(map(column, best)))
            # Some APIs fill only the summary, and leave the column for the whole article empty.
            is_filled = (matches(batch.text(columns[role]), ".").any() for batch in table.batches())
            if role != "body" or any(is_filled):
                break

    found = {role: _named(table, names, name) for role, name in chosen.items() if name and role in roles}
    for role, at in found.items():
        if at in objects and role != "score":
            inside = ", ".join([path for path in fields if fields[path][0] == at][:10])
            raise PolarityError(f"{table.name}: {names[at]!r} holds objects. Give --column one of: {inside}.")
    columns = {role: column(at) for role, at in found.items()}
    for role in (role for role in roles if role not in chosen):
        settle(role, [(at, 0, name) for at, name in enumerate(names)])
    # pandas' json_normalize writes paths as column names.
    paths = {at: name.split(".") for at, name in enumerate(names) if at >= width or name[:1].islower()}
    ends = [
        (at, path[:cut], "".join(path[cut:])) for at, path in paths.items() for cut in range(1, len(path))
    ]
    for role in sorted(roles, key=lambda role: role not in _MAIN_ROLES):
        if role in chosen or role in found:
            continue
        beside = [paths[at][:-1] for each, at in found.items() if at in paths and each in _ANCHORS]
        is_main = role in _MAIN_ROLES and not (role == "title" and "body" in found)
        settle(role, [(at, len(up), end) for at, up, end in ends if is_main or up in beside])
    return columns


def missing_column(table: Table, role: str, advice: str | None = None) -> PolarityError:
    advice = advice or f"Name the right one with --column {role}=NAME, or its number if that row is data."
    return PolarityError(f"{table.name} has no {role} column. {_listing(table)} {advice}")


def names_of(table: Table, columns: Mapping[str, int]) -> dict[str, str]:
    return {role: table.header[at].strip() or f"column {at + 1}" for role, at in columns.items()}


def other_columns(table: Table, batch: Batch, used: Collection[int]) -> pa.Array:
    """For each row, the filled cells that have no role, under their column's name."""
    taken = {"", *(table.header[at].partition(".")[0] for at in used)}
    others = {
        name.strip(): at
        for at, name in enumerate(table.header)
        if at not in used and name.strip() not in taken and not name.startswith("Unnamed: ")
    }
    cells = pa.concat_arrays([pa.array([], pa.string()), *map(batch.text, others.values())])
    is_filled = flags(pc.not_equal(cells, "")).reshape(len(others), len(batch.rows)).T
    row, column = np.nonzero(is_filled)
    offsets = pa.array(np.r_[0, is_filled.sum(axis=1).cumsum()], pa.int32())
    names = pa.array(list(others), pa.string()).take(column)
    return pa.MapArray.from_arrays(offsets, names, cells.take(column * len(batch.rows) + row))


def _named(table: Table, names: list[str], name: str) -> int:
    for form in (str.strip, plain_name):
        same = [at for at, column in enumerate(names) if form(column) == form(name) != ""]
        if len(same) > 1:
            numbers = " or ".join(str(at + 1) for at in same)
            raise PolarityError(
                f"{table.name} has several columns named {name!r}. Give --column its number: {numbers}."
            )
        if same:
            return same[0]
    if name.isdecimal() and 1 <= int(name) <= len(table.header):
        return int(name) - 1
    raise PolarityError(f"{table.name} has no column {name!r}. {_listing(table)} Give --column one of them.")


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
    names = list(dict.fromkeys([*table.header, *fields_of(table)]))
    shown = ", ".join(repr(name[:40]) for name in names[:30])
    return f"Its columns are {shown}{', ...' if len(names) > 30 else ''}."
