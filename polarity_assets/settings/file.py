"""Reads polarity.toml, and writes a new one with a comment on every setting."""

import difflib
import textwrap
import tomllib
from collections.abc import Iterator, Mapping
from functools import reduce
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from polarity_assets.errors import PolarityError
from polarity_assets.settings.model import Settings
from polarity_assets.settings.section import Section


def read_settings(path: Path) -> Settings:
    try:
        return _validated(tomllib.loads(path.read_text(encoding="utf-8-sig")), path)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise PolarityError(f"{path} is not TOML in UTF-8: {error}. Correct it and try again.") from None


def settings_template(chosen: Mapping[str, Any]) -> str:
    """Every setting at its default, commented out, except those chosen by their dotted name."""
    nested: dict[str, Any] = {}
    for name, value in chosen.items():
        *tables, key = name.split(".")
        reduce(lambda table, part: table.setdefault(part, {}), tables, nested)[key] = value
    _validated(nested, "The settings")
    return "\n".join(_section_lines(Settings(), "", dict(_by_dotted_name(nested, ""))))


def _validated(values: Mapping[str, Any], origin: object) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        problems = " ".join(_describe(problem) for problem in error.errors())
        raise PolarityError(f"{origin}: {problems} Correct it and try again.") from None


def _by_dotted_name(values: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    """A whole table may be given as a mapping, and so may one setting's value."""
    for name, value in values.items():
        yield prefix + name, value
        if isinstance(value, Mapping):
            yield from _by_dotted_name(value, f"{prefix}{name}.")


def _describe(problem: Mapping[str, Any]) -> str:
    name = ".".join(str(part) for part in problem["loc"])
    if problem["type"] != "extra_forbidden":
        # A feed's address may hold a key.
        value = "" if name.startswith("sources") else f" = {problem['input']!r}"
        return f"{name}{value} is not valid: {problem['msg'].rstrip('.')}."
    known = list(_names(Settings(), ""))
    key = str(problem["loc"][-1])
    misplaced = [other for other in known if other.rpartition(".")[2] == key]
    nearest = misplaced or difflib.get_close_matches(name, known, n=1, cutoff=0)
    return f"{name} is not a setting. Did you mean {nearest[0]}?"


def _names(section: Section, prefix: str) -> Iterator[str]:
    for name, value in section:
        yield prefix + name
        if isinstance(value, Section):
            yield from _names(value, f"{prefix}{name}.")


def _section_lines(section: Section, prefix: str, chosen: Mapping[str, Any]) -> Iterator[str]:
    yield from _comment(section.__doc__)
    yield f"[{prefix[:-1]}]\n" if prefix else ""
    for name, value in section:
        if not isinstance(value, Section):
            yield from _comment(type(section).model_fields[name].description)
            if prefix + name in chosen:
                yield f"{name} = {_toml_value(chosen[prefix + name])}\n"
            else:
                yield f"# {name} = {_toml_value(value)}\n"
    for name, value in section:
        if isinstance(value, Section):
            yield from _section_lines(value, f"{prefix}{name}.", chosen)


def _comment(text: str | None) -> list[str]:
    return textwrap.wrap(" ".join((text or "").split()), 100, initial_indent="## ", subsequent_indent="## ")


def _toml_value(value: Any) -> str:
    import tomlkit

    # Inside an array, tomlkit writes tables inline, which keeps every value on one line.
    array = tomlkit.array()
    array.append(to_jsonable_python(value))
    return array.as_string()[1:-1]
