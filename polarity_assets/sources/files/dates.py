"""Reads a column of dates or times. What could be read in two ways is refused, never guessed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.sources.files import days, zones
from polarity_assets.sources.files.numbers import is_blank
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.table import Batch, Table, distinct, flags

_DAY_AND_TIME = (
    r"(?i)^(?P<day>.*?)(?:(?:T|_|,? +(?:at |- )?)(?P<hour>\d\d?):(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d)(?:[.,](?P<fraction>\d{1,6})\d*)?)?"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)? ?(?P<zone>.*))?$"
)
_COMPACT = r"^((?:19|20)\d{6})(?:[T ](\d\d)(\d\d)(\d\d)?|(\d\d)(\d\d)(\d\d)?)($|[^\d:.].*)"
_YEAR_AFTER_TIME = r"^([A-Za-z ]+ \d\d?) (\d\d:.*) (\d{4})$"
_EPOCH_OR_SERIAL = r"^([1-6]\d{4}|\d{9,10}|\d{12,13}|\d{15,16}|\d{18,19})(\.\d+)?$"
_EXCEL_DAYS_TO_1970 = 25_569
_SECOND = 10**6
NO_TIME = np.datetime64("NaT", "us")


class Moments(NamedTuple):
    clock: np.ndarray
    """The date and time as written. NaT where the cell is blank."""
    zones: Sequence[str]
    """The different zones, as Arrow names them. Empty stands for none."""
    zone_of_row: np.ndarray

    @property
    def is_midnight(self) -> np.ndarray:
        return self.clock == self.clock.astype("datetime64[D]")

    def in_zone(self, zone: str) -> np.ndarray:
        return np.array([name == zone for name in self.zones], bool)[self.zone_of_row]


def to_utc(clock: np.ndarray, zone: str) -> np.ndarray:
    """Of an hour that occurs twice when the clocks go back, the first is taken."""
    placed = pc.assume_timezone(pa.array(clock), zone, ambiguous="earliest", nonexistent="latest")
    return placed.cast(pa.timestamp("us")).to_numpy(zero_copy_only=False)


def from_utc(instants: np.ndarray, zone: str) -> np.ndarray:
    placed = pa.array(instants).cast(pa.timestamp("us", zone))
    return pc.local_timestamp(placed).to_numpy(zero_copy_only=False)


class Dates:
    """A table's column of dates, with the column that holds their times of day if there is one."""

    def __init__(
        self, table: Table, column: int, options: ReadOptions, time_column: int | None = None
    ) -> None:
        self.table, self.column, self.time_column = table, column, time_column
        self.format = days.strptime_format(options.date_format or "")
        self.zone = zones.stated_zone(options.timezone) if options.timezone else None

    def read(self, batch: Batch) -> Moments:
        cells = batch.columns[self.column]
        if self.time_column is None and (pa.types.is_date(cells.type) or pa.types.is_timestamp(cells.type)):
            moments = _typed_moments(cells)
        else:
            moments = self._from_text(batch)
        is_wrong = (moments.clock < np.datetime64("1900")) | (moments.clock >= np.datetime64("9999-12-31"))
        self.table.refuse(batch, self.column, is_wrong, "is not a possible date. Correct it.")
        return moments

    def _from_text(self, batch: Batch) -> Moments:
        encoded = self._text(batch).dictionary_encode()
        text, of_row = encoded.dictionary, encoded.indices.to_numpy()
        parts = _split(self._by_stated_format(text) if re.search("%[HI]", self.format) else text)
        spellings, of_text = distinct(parts["day"])
        day = np.array([self._day(batch, spelling) for spelling in spellings], "datetime64[us]")[of_text]
        clock = day + _time_of_day(parts)
        problem = (
            "is not a date that can be read. Correct it, or say how dates are written with --date-format."
        )
        self.table.refuse(batch, self.column, (np.isnat(clock) & ~is_blank(text))[of_row], problem)
        written, zone_of_text = distinct(parts["zone"])
        names = [(zones.written_zone(zone) or self._zone_for(zone)) if zone else "" for zone in written]
        problem = "has a time zone that is unknown or ambiguous. Say which it is with --timezone."
        is_unknown = np.array([name is None for name in names], bool)[zone_of_text][of_row]
        self.table.refuse(batch, self.column, is_unknown, problem)
        return Moments(clock[of_row], [name or "" for name in names], zone_of_text[of_row])

    def _zone_for(self, unknown: str) -> str | None:
        return self.zone if unknown.isalpha() else None

    def _text(self, batch: Batch) -> pa.Array:
        text = batch.text(self.column)
        if self.time_column is not None:
            time = pc.replace_substring_regex(
                batch.text(self.time_column), r"^(\d\d)(\d\d)(\d\d)$", r"\1:\2:\3"
            )
            day = pc.replace_substring_regex(text, r"[T ]00:00:00(\.0+)?$", "")
            has_both = ~(is_blank(text) | is_blank(time) | flags(pc.match_substring(day, ":")))
            text = pc.if_else(has_both, pc.binary_join_element_wise(day, time, " "), text)
        return text if pc.all(pc.string_is_ascii(text)).as_py() else pc.utf8_normalize(text, "NFKC")

    def _by_stated_format(self, text: pa.Array) -> pa.Array:
        return pa.array(
            [str(_strptime(value, self.format) or value) for value in text.to_pylist()], pa.string()
        )

    def _day(self, batch: Batch, spelling: str) -> date | None:
        day_format = re.split(r"[T ,]*%[HI]", self.format)[0]
        if day_format and (stated := _strptime(spelling, day_format)):
            return stated.date()
        readings = days.readings(spelling)
        if None in readings or not readings or self.format:
            return None if self.format.startswith("%Y-%d") else readings.get(None)
        possible = {order: readings[order] for order in sorted(self._orders) if order in readings}
        if len(set(possible.values())) > 1:
            choices = ", or ".join(
                f'--date-format "{days.example_format(spelling, order)}" for {day.day} {day:%B %Y}'
                for order, day in possible.items()
            )
            problem = f"is ambiguous: nothing in the file tells the day from the month. Give {choices}."
            self.table.refuse(batch, self.column, flags(pc.starts_with(self._text(batch), spelling)), problem)
        if readings and not possible:
            problem = (
                f"does not fit the dates above it, which are {' or '.join(sorted(self._orders))}. Correct it."
            )
            self.table.refuse(batch, self.column, flags(pc.starts_with(self._text(batch), spelling)), problem)
        return next(iter(possible.values()))

    @cached_property
    def _orders(self) -> set[str]:
        """The orders of day, month and year that the file's dates leave possible."""
        orders = {days.DAY_FIRST, days.MONTH_FIRST, days.YEAR_FIRST}
        for batch in self.table.batches():
            for spelling in _split(self._text(batch).unique())["day"].unique().to_pylist():
                orders = orders.intersection(days.readings(spelling)) or orders
                if len(orders) == 1:
                    return orders
        return orders


def _typed_moments(cells: pa.Array) -> Moments:
    zone, of_row = getattr(cells.type, "tz", None), np.zeros(len(cells), int)
    clock = cells.cast(pa.timestamp("us"), safe=False).to_numpy(zero_copy_only=False)
    if zone is None:
        return Moments(clock, [""], of_row)
    # As offsets, since a zone's name would leave the repeated hour of an autumn night open.
    local = from_utc(clock, zone)
    minutes, of_row = np.unique(
        np.nan_to_num((local - clock) / np.timedelta64(1, "m")).astype(int), return_inverse=True
    )
    return Moments(
        local, [f"{'-' if m < 0 else '+'}{abs(m) // 60:02}:{abs(m) % 60:02}" for m in minutes], of_row
    )


def _split(text: pa.Array) -> dict[str, pa.Array]:
    text = pc.replace_substring_regex(text, r"^(\d{8})\.0$", r"\1")
    text = pc.replace_substring_regex(text, _YEAR_AFTER_TIME, r"\1 \3 \2")
    if pc.any(pc.match_substring_regex(text, _COMPACT)).as_py():
        text = pc.replace_substring_regex(text, _COMPACT, r"\1 \2\5:\3\6:\4\7\8")
        text = pc.replace_substring_regex(text, r":($|\D)", r"\1")
    is_number = pc.match_substring_regex(text, _EPOCH_OR_SERIAL)
    if pc.any(is_number).as_py():
        text = pc.replace_with_mask(text, is_number, _numbers_as_text(text.filter(is_number)))
    parts = pc.extract_regex(text, _DAY_AND_TIME)
    return {field.name: part.fill_null("") for field, part in zip(parts.type, parts.flatten(), strict=True)}


def _numbers_as_text(numbers: pa.Array) -> pa.Array:
    """Excel's serial days, or seconds since 1970 or their thousandths, told apart by size."""
    values = numbers.cast(pa.float64()).to_numpy()
    is_serial = values < 1e5
    scale = np.select([values < 1e11, values < 1e14, values < 1e17], [1e6, 1e3, 1], 1e-3)
    serial = np.rint((values - _EXCEL_DAYS_TO_1970) * 86_400) * _SECOND
    clock = np.rint(np.where(is_serial, serial, values * scale)).astype(np.int64).astype("datetime64[us]")
    # Programs write a plain date as its midnight in UTC.
    zone = np.where(is_serial | (clock == clock.astype("datetime64[D]")), "", "Z")
    return pc.binary_join_element_wise(pa.array(clock).cast(pa.string()), pa.array(zone), "")


def _time_of_day(parts: dict[str, pa.Array]) -> np.ndarray:
    def number(name: str) -> np.ndarray:
        return pc.ascii_lpad(parts[name], 1, "0").cast(pa.int64()).to_numpy()

    hour, half = number("hour"), pc.ascii_lower(parts["half"])
    has_half, is_afternoon = flags(pc.not_equal(half, "")), flags(pc.equal(half, "p"))
    is_wrong = hour > np.where(has_half, 12, 23)
    hour = np.where(has_half, hour % 12 + 12 * is_afternoon, hour)
    fraction = pc.ascii_rpad(parts["fraction"], 6, "0").cast(pa.int64()).to_numpy()
    time = ((hour * 60 + number("minute")) * 60 + number("second")) * _SECOND + fraction
    return np.where(is_wrong, np.timedelta64("NaT", "us"), time.astype("timedelta64[us]"))


def _strptime(text: str, pattern: str) -> datetime | None:
    with suppress(ValueError, re.error):
        return datetime.strptime(text, pattern)
    return None
