"""Tells when news came out, and which of its times only stand in for a date.

Programs that know only the day write its midnight: in the file's own zone, in UTC, in New York (04:00 or
05:00 UTC) or, as Google does, in California (07:00 or 08:00 UTC). Real items fall on those hours too, but
about as often as on the hours around them. So such an hour is a placeholder if the file has no other times,
or if it has at least two items and over four times as many as each whole hour near it.
"""

from functools import cached_property

import numpy as np
import pyarrow as pa

from polarity_assets.sources.files.dates import NO_TIME, Dates, Moments, to_utc
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.table import Batch, Table, distinct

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
_HOUR, _DAY = 3600 * 10**6, 86_400 * 10**6


class NewsTimes:
    def __init__(self, table: Table, columns: dict[str, int], options: ReadOptions) -> None:
        self.table, self.text = table, columns.get("title", columns.get("body"))
        self.new_pass = lambda: Dates(table, columns["date"], options, columns.get("time"))
        self.dates = self.new_pass()

    def read(self, batch: Batch) -> tuple[pa.Array, pa.Array]:
        """Each item's day, and its time in UTC where it has one."""
        moments = self._placed(self.dates, batch)
        slots, utc = _slots(moments), moments.utc
        if np.isin(slots, _SUSPECT).any():
            utc = np.where(np.isin(slots, self._placeholders), NO_TIME, utc)
        return pa.array(np.where(np.isnat(utc), moments.clock, utc).astype("datetime64[D]")), pa.array(utc)

    @cached_property
    def _placeholders(self) -> list[int]:
        counts, dates = np.zeros(_UNTIMED + 1, int), self.new_pass()
        texts: dict[int, set[str]] = {slot: set() for slot in _SUSPECT}
        for batch in self.table.batches():
            slots = _slots(self._placed(dates, batch))
            counts += np.bincount(slots, minlength=len(counts))
            # One item may have a row for each of its stocks.
            for slot in (slot for slot in _SUSPECT if len(texts[slot]) < 2):
                texts[slot].update(distinct(batch.filter(slots == slot).text(self.text))[0])
        if counts[_SUSPECT].sum() == counts[:_UNTIMED].sum():
            return _SUSPECT
        return [
            slot
            for slots, near in _SLOTS_NEAR.items()
            if sum(len(texts[slot]) for slot in slots) > 1
            and counts[list(slots)].max() > TIMES_AS_MANY * counts[list(near)].max(initial=0)
            for slot in slots
        ]

    def _placed(self, dates: Dates, batch: Batch) -> Moments:
        """With --timezone for the times that have no zone. Midnight with no zone is a date."""
        moments = dates.read(batch)
        lacks_zone = np.isnat(moments.utc) & ~np.isnat(moments.clock) & ~moments.is_midnight
        if dates.zone and lacks_zone.any():
            moments.utc[lacks_zone] = to_utc(moments.clock[lacks_zone], dates.zone)
        else:
            problem = (
                "has a time of day but no time zone, which decides whether it came before the close. "
                "Give the zone, as in --timezone UTC or --timezone America/New_York."
            )
            self.table.refuse(batch, dates.time_column or dates.column, lacks_zone, problem)
        return moments


def _slots(moments: Moments) -> np.ndarray:
    time = moments.clock.view(np.int64) % _DAY
    slots = np.where(time % _HOUR, _OTHER, time // _HOUR + _LOCAL * (moments.clock != moments.utc))
    slots[time >= _DAY - 10**6] = _END_OF_DAY
    return np.where(np.isnat(moments.utc), _UNTIMED, slots)
