"""Tells when news came out, and which of its times only stand in for a date.

Programs that know only the day write its midnight: in the file's own zone, in UTC, in New York (04:00 or
05:00 UTC) or, as Google does, in California (07:00 or 08:00 UTC). Real items fall on those hours too, but
about as often as on the hours around them. So such an hour is a placeholder if the file has no other times,
or if it has at least two items and over four times as many as each whole hour near it.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice
from tempfile import TemporaryFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.sources.files.dates import DAY, Dates, Moments, to_utc
from polarity_assets.sources.files.table import Batch, Table
from polarity_assets.sources.files.zones import written_zone

TIMES_AS_MANY = 4
# Each time has a slot: 0 to 23 for a whole hour in UTC, 24 to 47 for a whole hour in another zone.
_LOCAL, _END_OF_DAY, _OTHER, _UNTIMED = 24, 48, 49, 50
_SLOTS_NEAR = {
    (0,): (22, 23, 1, 2),
    (4, 5): (2, 3, 6),
    (7, 8): (6, 9, 10),
    (_LOCAL,): (_LOCAL + 22, _LOCAL + 23, _LOCAL + 1, _LOCAL + 2),
    (_END_OF_DAY,): (),
}
_SUSPECT = [slot for slots in _SLOTS_NEAR for slot in slots]
_HOUR = DAY // 24
_PARTS_IN_MEMORY = 24
_LACKS_ZONE = (
    "has a time of day but no time zone, which decides whether it came before the close. "
    "Give the zone, as in --timezone UTC or --timezone America/New_York."
)


class NewsTimes:
    def __init__(self, table: Table) -> None:
        self.dates = Dates(table)
        # A column's name may end in its zone: `timestamp_utc`, `Time (ET)`.
        named = re.search(
            r"(?i)(utc|gmt|(?<=[ (\[_])[a-z]{2,4})\W*$", table.roles.get("time", table.roles["date"]).name
        )
        self.dates.zone = self.dates.zone or (named and written_zone(named[1]))
        self.counts = np.zeros(_UNTIMED + 1, int)
        self.texts: dict[int, set[str]] = {slot: set() for slot in _SUSPECT}

    def read(self, batch: Batch, texts: pa.Array) -> dict[str, pa.Array]:
        """Each item's day as written, its time in UTC where it has one, and that time's slot."""
        dates, moments = self.dates, self.dates.read(batch)
        lacks_zone = np.isnat(moments.utc) & ~np.isnat(moments.clock) & ~moments.is_midnight
        if dates.zone and lacks_zone.any():
            moments.utc[lacks_zone] = to_utc(moments.clock[lacks_zone], dates.zone)
        elif lacks_zone.any():
            batch["time" if "time" in batch.roles else "date"].refuse(lacks_zone, _LACKS_ZONE)
        slots = _slots(moments)
        self.counts += np.bincount(slots, minlength=len(self.counts))
        # One item may have a row for each of its stocks.
        for slot, seen in self.texts.items():
            if self.counts[slot] and len(seen) < 2:
                seen.update(texts.filter(slots == slot).unique()[:2].to_pylist())
        day = pa.array(moments.clock).cast(pa.date32())
        return {"published_on": day, "published_at": pa.array(moments.utc), "slot": pa.array(slots)}

    def settled(self, parts: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
        """The parts with their placeholders moved from `published_at` to `placeholder_at`.

        Only the whole file tells which those are, so from the first suspect time on the parts wait.
        """
        for part in parts:
            ready = _after_the_last(part, parts) if self.counts[_SUSPECT].any() else [part]
            yield from (_dated(each, self._placeholders()) for each in ready)

    def _placeholders(self) -> list[int]:
        counts = self.counts
        if counts[_SUSPECT].sum() == counts[:_UNTIMED].sum():
            return _SUSPECT
        return [
            slot
            for slots, near in _SLOTS_NEAR.items()
            if sum(len(self.texts[slot]) for slot in slots) > 1
            and counts[list(slots)].max() > TIMES_AS_MANY * counts[list(near)].max(initial=0)
            for slot in slots
        ]


def _after_the_last(first: pa.RecordBatch, rest: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """The first few wait in memory, and the others on disk."""
    held = [first, *islice(rest, _PARTS_IN_MEMORY)]
    with TemporaryFile() as file:
        with pa.ipc.new_stream(file, first.schema) as stream:
            for part in rest:
                stream.write(part)
        file.seek(0)
        yield from chain(held, pa.ipc.open_stream(file))


def _dated(part: pa.RecordBatch, placeholders: list[int]) -> pa.Table:
    fields = dict(zip(part.column_names, part.columns, strict=True))
    is_placeholder, time = np.isin(fields.pop("slot"), placeholders), fields["published_at"]
    fields["placeholder_at"] = pc.if_else(is_placeholder, time, None)
    fields["published_at"] = pc.if_else(is_placeholder, None, time)
    fields["published_on"] = pc.coalesce(fields["published_at"].cast(pa.date32()), fields["published_on"])
    return pa.table(fields)


def _slots(moments: Moments) -> np.ndarray:
    time = moments.clock.view(np.int64) % DAY
    slots = np.where(time % _HOUR, _OTHER, time // _HOUR + _LOCAL * (moments.clock != moments.utc))
    slots[time >= DAY - 10**6] = _END_OF_DAY
    return np.where(np.isnat(moments.utc), _UNTIMED, slots).astype(np.int8)
