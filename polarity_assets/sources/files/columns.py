"""Tells which column plays which role."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.arrays import flags, matches
from polarity_assets.sources.files.names import Roles, plain_name
from polarity_assets.sources.files.table import Batch, Field, Table

EXTRA = pa.field("extra", pa.map_(pa.string(), pa.string()))
_ANCHORS = ("date", "title", "text", "score", "close")
_MAIN_ROLES = ("ticker", *_ANCHORS)


def find_columns(table: Table, roles: Roles, chosen: Mapping[str, str]) -> dict[str, Field]:
    """Each role's field, where it has one. `chosen` names some of them.

    Whole names and paths are tried first, and then the ends of paths. For a minor role an end counts only
    beside the field of a main role: `content.summary` is the body beside `content.title`, but `author.url`
    is not the link.
    """
    fields, objects = table.columns + table.inner_fields, {table.columns[f.at] for f in table.inner_fields}
    found = {role: _named(table, name) for role, name in chosen.items() if name and role in roles}
    for field in objects.intersection(field for role, field in found.items() if role != "score"):
        inside = ", ".join([each.name for each in table.inner_fields if each.at == field.at][:10])
        raise PolarityError(f"{table.name}: {field.name!r} holds objects. Give --column one of: {inside}.")

    def settle(role: str, candidates: list[tuple[Field, int, str]]) -> None:
        tiers = {name: tier for tier, some in enumerate(roles[role].split(">")) for name in some.split()}
        taken = {*found.values(), *(objects if role != "score" else ())}
        ranks = {
            field: (depth, tiers[plain_name(name)])
            for field, depth, name in candidates
            if plain_name(name) in tiers and field not in taken
        }
        for rank in sorted(set(ranks.values())):
            found[role] = best = _only_one(table, role, [field for field in ranks if ranks[field] == rank])
            # Some APIs fill only the summary, and leave the column for the whole article empty.
            if role != "body" or any(matches(batch[best].text, ".").any() for batch in table.batches()):
                break

    for role in (role for role in roles if role not in chosen):
        settle(role, [(field, 0, field.name) for field in fields])
    # pandas' json_normalize writes paths as column names.
    paths = {field: field.name.split(".") for field in fields if field.keys or field.name[:1].islower()}
    ends = [(f, path[:cut], "".join(path[cut:])) for f, path in paths.items() for cut in range(1, len(path))]
    for role in sorted((r for r in roles if r not in {*chosen, *found}), key=lambda r: r not in _MAIN_ROLES):
        beside = [paths[field][:-1] for each, field in found.items() if field in paths and each in _ANCHORS]
        is_main = role in _MAIN_ROLES and not (role == "title" and "body" in found)
        settle(role, [(field, len(up), end) for field, up, end in ends if is_main or up in beside])
    return found


def require(table: Table, *roles: str) -> None:
    """At least one of the roles."""
    if not table.roles.keys() & roles:
        raise missing_column(table, roles[0])


def missing_column(table: Table, role: str, advice: str | None = None) -> PolarityError:
    advice = advice or f"Name the right one with --column {role}=NAME, or its number if that row is data."
    return PolarityError(f"{table.name} has no {role} column. {_listing(table)} {advice}")


def other_columns(table: Table, batch: Batch) -> pa.Array:
    """For each row, the filled cells that have no role, under their column's name."""
    used = {field.at for field in table.roles.values()}
    unused = (each for each in table.columns if each.at not in used and not each.name.startswith("Unnamed: "))
    taken = {"", *(field.name.partition(".")[0] for field in table.roles.values() if field.at >= 0)}
    others = {field.name.strip(): batch[field].text for field in unused if field.name.strip() not in taken}
    if not others:
        return pa.nulls(len(batch.rows), EXTRA.type)
    cells = pa.concat_arrays(others.values())
    is_filled = flags(pc.not_equal(cells, "")).reshape(len(others), len(batch.rows)).T
    row, column = np.nonzero(is_filled)
    offsets = pa.array(np.r_[0, is_filled.sum(axis=1).cumsum()], pa.int32())
    names = pa.array(list(others), pa.string()).take(column)
    return pa.MapArray.from_arrays(offsets, names, cells.take(column * len(batch.rows) + row))


def _named(table: Table, name: str) -> Field:
    for form in (str.strip, plain_name):
        same = [field for field in table.columns + table.inner_fields if form(field.name) == form(name) != ""]
        if len(same) > 1:
            numbers = " or ".join(str(field.at + 1) for field in same)
            raise PolarityError(
                f"{table.name} has several columns named {name!r}. Give --column its number: {numbers}."
            )
        if same:
            return same[0]
    if name.isdecimal() and 1 <= int(name) <= len(table.header):
        return table.columns[int(name) - 1]
    raise PolarityError(f"{table.name} has no column {name!r}. {_listing(table)} Give --column one of them.")


def _only_one(table: Table, role: str, candidates: list[Field]) -> Field:
    one, *others = candidates
    for two in others:
        if not all(batch[one].text.equals(batch[two].text) for batch in table.batches()):
            raise PolarityError(
                f"{table.name}: both {one.name!r} and {two.name!r} could be the {role} column. "
                f'Say which, as in --column {role}="{one.name if one.name != two.name else one.at + 1}".'
            )
    return one


def _listing(table: Table) -> str:
    names = list(dict.fromkeys(field.name for field in table.columns + table.inner_fields))
    shown = ", ".join(repr(name[:40]) for name in names[:30])
    return f"Its columns are {shown}{', ...' if len(names) > 30 else ''}."
