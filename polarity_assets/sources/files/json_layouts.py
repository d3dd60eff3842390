"""Finds the records in a JSON document, by the names that their fields are likely to have."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.names import NEWS, names_in, plain_name
from polarity_assets.sources.files.tickers import looks_like_ticker

_TICKERS = names_in(NEWS["ticker"])
_ROW_NUMBER = re.compile(r"\d{1,7}")
_INDEX = re.compile(r"\d(.*[\dZ])?")  # A number or a date.
_DEEPEST = 7
Object = dict[str, Any]


def records_in(document: Any, file_name: str, names: Collection[str]) -> list[Any]:
    is_word_list = "term" in names and isinstance(document, dict)
    if is_word_list and all(isinstance(score, int | float) for score in document.values()):
        return [{"term": term, "score": score} for term, score in document.items()]
    return _Search(file_name, names).records(document)


@dataclass(frozen=True)
class _Search:
    file_name: str
    names: Collection[str]
    depth: int = 0

    def records(self, value: Any) -> list[Any]:
        if self.depth == _DEEPEST or not isinstance(value, dict | list):
            return [value]
        deeper = replace(self, depth=self.depth + 1)
        if isinstance(value, list):
            return deeper._in_list(value)
        layouts = (deeper._saved_by_pandas, deeper._keyed, deeper._from_lists, deeper._in_reply)
        return next(filter(None, (layout(value) for layout in layouts)), [value])

    def _in_list(self, items: list[Any]) -> list[Any]:
        return [row for each in items for row in self.records(each)] if self._are_replies(items) else items

    def _are_replies(self, items: Iterable[Any]) -> bool:
        """Whether each holds records. A reply has no text of its own but its ticker."""
        first = next((each for each in items if isinstance(each, dict)), {})
        if self._named(key for key, part in first.items() if isinstance(part, str)):
            return False
        return len(self._known(self.records(first)[0])) > max(1, len(self._known(first)))

    def _saved_by_pandas(self, value: Object) -> list[Any]:
        """The layouts `split` and `columns` of to_json."""
        header = value.get("columns") or value.get("column_names") or value.get("fields")
        parts = list(value.values())
        if isinstance(header, list) and isinstance(rows := value.get("data"), list):
            header = [str(each.get("name") if isinstance(each, dict) else each) for each in header]
            records = (dict(zip(header, row, strict=False)) for row in rows if isinstance(row, list))
            index = map(str, value.get("index") or range(len(rows)))
            return [_under(key, record) for key, record in zip(index, records, strict=False)]
        are_alike = all(isinstance(part, dict) and part and part.keys() == parts[0].keys() for part in parts)
        if not are_alike or all(map(_INDEX.fullmatch, value)):
            return []
        row = min(parts[0])
        has_cells = not all(isinstance(part[row], dict) for part in parts)
        if has_cells and (self._named(value) or _INDEX.fullmatch(row)):
            return [_under(row, {key: part[row] for key, part in value.items()}) for row in parts[0]]
        return []

    def _keyed(self, value: Object) -> list[Any]:
        """Records, lists of them or replies, under dates, ids or tickers."""
        pairs = [
            (key, each)
            for key, part in value.items()
            for each in (part if isinstance(part, list) else [part])
        ]
        if not all(isinstance(each, dict) for _, each in pairs):
            return []
        is_index = all(map(_INDEX.fullmatch, value))
        is_by_stock = not is_index and all(looks_like_ticker(key, False) for key in value)
        is_alike = any(all(name in part for part in value.values()) for name in self.names)
        if not (is_index or is_by_stock or (is_alike and len(value) > 1 and not self._named(value))):
            return []
        if self._are_replies(each for _, each in pairs):
            pairs = [(key, row) for key, each in pairs for row in self.records(each)]
        return [_with({"stock": key}, each) if is_by_stock else _under(key, each) for key, each in pairs]

    def _from_lists(self, value: Object) -> list[Any]:
        """A list for each column, at any depth, as Yahoo's chart service gives them."""
        leaves = list(_leaves(value, _DEEPEST))
        lists = [(key, part) for key, part in leaves if isinstance(part, list) and part]
        lists = [(key, part) for key, part in lists if not isinstance(part[0], dict | list)]
        named = [(key, part) for key, part in lists if self._named([key])]
        single = self._named(key for key, part in leaves if not isinstance(part, list))
        if len(named) <= len(single) or len(dict(named)) < len(named):
            return []
        columns = {key: part for key, part in lists if len(part) == len(named[0][1])} | dict(named)
        stock = _stock_among(leaves)
        return [stock | dict(zip(columns, row, strict=True)) for row in zip_longest(*columns.values())]

    def _in_reply(self, value: Object) -> list[Any]:
        """The part whose records have most of the names, if it has more than the object itself."""
        found = {key: self.records(part) for key, part in value.items() if isinstance(part, dict | list)}
        ranks = {
            key: (len(self._known(rows[0])), rows[0] is not value[key])
            for key, rows in found.items()
            if rows and isinstance(rows[0], dict)
        }
        top = max(ranks.values(), default=(0, False))
        if top <= (len(self._known({key: None for key in value if key not in found})), False):
            return []
        best, *rivals = (key for key in ranks if ranks[key] == top)
        # Further in, parts with one name each are mostly notes, such as lists of links.
        if rivals and (self.depth == 1 or top[0] > 1):
            raise PolarityError(
                f"{self.file_name} has records under both {best!r} and {rivals[0]!r}. Keep one of them."
            )
        stock = _stock_among(_leaves({key: part for key, part in value.items() if key != best}, 1))
        return [_with(stock, each) for each in found[best]]

    def _known(self, record: Any, levels: int = 2) -> set[str]:
        """The names among its fields and theirs. A list may be a whole column, so it does not count."""
        items = record.items() if isinstance(record, dict) and levels else ()
        fields = [(plain_name(key), part) for key, part in items if not isinstance(part, list)]
        found = {name for key, part in fields for name in (key, *self._known(part, levels - 1))}
        return found.intersection(self.names)

    def _named(self, keys: Iterable[str]) -> set[str]:
        """A ticker does not count, since a reply names its stock as often as a record does."""
        return {*map(plain_name, keys)}.intersection(self.names) - _TICKERS


def _with(fields: Object, record: Any) -> Any:
    """What is no record stays as it is, to be shown as unreadable."""
    return fields | record if isinstance(record, dict) else record


def _under(key: str, record: Any) -> Any:
    return record if _ROW_NUMBER.fullmatch(key) else _with({"index": key}, record)


def _leaves(value: Object, levels: int) -> Iterator[tuple[str, Any]]:
    """The fields of an object and of those inside it. A list of one object counts as that object."""
    for key, part in value.items():
        inner = part[0] if isinstance(part, list) and len(part) == 1 else part
        yield from _leaves(inner, levels - 1) if isinstance(inner, dict) and levels else [(key, part)]


def _stock_among(fields: Iterable[tuple[str, Any]]) -> Object:
    """A price service names the stock once, beside the records or in a note on them."""
    return {key: part for key, part in fields if plain_name(key) in ("ticker", "symbol", "2symbol")}
