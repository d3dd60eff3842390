"""Reads a column of dates or times. What could be read in two ways is refused, never guessed."""

import re
from datetime import date
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.sources.files import days, zones
from polarity_assets.sources.files.numbers import cast_or_none, is_blank, plain_characters
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.table import Batch, Table, as_text, distinct, flags, matches

_REWRITES = (
    (r"\s\s+|[^\S ]", " "),
    (r"^((?:19|20)\d{6})(?:\.0$|[T ]?(\d\d)(\d\d)(\d\d)?($|[^\d:.]))", r"\1 \2:\3:\4\5"),  # 20180313T0930
    (r" ::$|(:\d\d):($|\D)", r"\1\2"),
    (r"(?i)(\d,? (?:at )?\d\d?)(?:[.h](\d\d)( ?[ap]\.?m| [a-z]{2,4}$|$))", r"\1:\2\3"),  # 14.30, 14h30
    (r"(?i)((?:^| )\d\d?)( ?[ap]\.?m\b)", r"\1:00\2"),  # 9 AM
    (r"(, \d{4}|[A-Z]{3}\d{4}):?(\d\d?:)", r"\1 \2"),  # Two elements of a page run together, or SAS.
)
_PARTS = (
    r"(?i)^(?P<before>.*?)(?:(?:^|T|_| +(?:at )?)(?P<hour>\d\d?):(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d)(?:[.,](?P<fraction>\d{1,6})\d*)?)?"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)? ?(?P<after>.*))?$"
)
_ZONE = re.compile(
    r"(?i)(?:(?:UTC|GMT)? ?[+-]\d[\d:]*(?: [A-Z]{3,4}$)?"
    rf"|(?!(?:{days.WEEKDAY}|on)\b|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z][a-z/_.]*(?: time)?)?"
    r"(?: ?[(\[].*[)\]])?"
)
_TIME_ALONE = r"^\d\d?:\d\d[\d:]*[A-Za-z. ]*$"
_RELATIVE = r"(?i)\b(today|yesterday|ago|just now)\b"
_EPOCH_OR_SERIAL = (
    r"^(([1-6]\d{4}|\d{9,10}|1?\d{12}|\d{15,16}|\d{18,19})(\.\d+)?|\d\.\d+[eE]\+(0?9|1[1258]))$"
)
_EXCEL_DAYS_TO_1970 = 25_569
_CLOCK = pa.timestamp("us")
DAY = 86_400 * 10**6
NO_TIME = np.datetime64("NaT", "us")


class Moments(NamedTuple):
    clock: np.ndarray
    """The date and time as written. NaT where the cell is blank or unreadable."""
    utc: np.ndarray
    """NaT where no zone is written."""

    @property
    def is_midnight(self) -> np.ndarray:
        return self.clock.view(np.int64) % DAY == 0


def to_utc(clock: np.ndarray, zone: str) -> np.ndarray:
    """Of an hour that occurs twice when the clocks go back, the first is taken."""
    return _times(pc.assume_timezone(pa.array(clock), zone, ambiguous="earliest", nonexistent="latest"))


def from_utc(instants: np.ndarray, zone: str) -> np.ndarray:
    return _times(pc.local_timestamp(pa.array(instants).cast(pa.timestamp("us", zone))))


class Dates:
    """One pass over a table's column of dates, with the column of their times of day if there is one."""

    def __init__(
        self, table: Table, column: int, options: ReadOptions, time_column: int | None = None
    ) -> None:
        self.table, self.column, self.time_column = table, column, time_column
        self.format = days.strptime_format(options.date_format or "")
        self.zone = zones.stated_zone(options.timezone) if options.timezone else None
        self.last_dated = pa.nulls(1, pa.string())
        self.day, self.orders = cache(self._day), cache(self._orders)

    def read(self, batch: Batch) -> Moments:
        cells = batch.columns[self.column]
        if self.time_column is None and (pa.types.is_date(cells.type) or pa.types.is_timestamp(cells.type)):
            clock, zone = _times(cells), getattr(cells.type, "tz", None)
            moments = Moments(from_utc(clock, zone), clock) if zone else _without_zone(clock)
            self.last_dated = pa.concat_arrays([self.last_dated, as_text(cells.drop_null()[-1:])])[-1:]
        else:
            text = self._text(batch)
            moments = self._iso(text) or self._spelled(batch, self._under_their_dates(plain_characters(text)))
        is_wrong = (moments.clock < np.datetime64("1900")) | (moments.clock >= np.datetime64("9999-12-31"))
        self.table.leave_out(batch, self.column, is_wrong, "is not a possible date.")
        return (
            Moments(*(np.where(is_wrong, NO_TIME, each) for each in moments)) if is_wrong.any() else moments
        )

    def _text(self, batch: Batch) -> pa.Array:
        text = batch.text(self.column)
        if self.time_column is None:
            return text
        time = pc.replace_substring_regex(batch.text(self.time_column), r"^(\d\d?)(\d\d)(\d\d)$", r"\1:\2:\3")
        day = pc.replace_substring_regex(text, r"[T ]00:00:00(\.0+)?$", "")
        both = pc.utf8_ltrim_whitespace(pc.binary_join_element_wise(day, time, " "))
        return pc.if_else(is_blank(time) | matches(day, ":"), text, both)

    def _iso(self, text: pa.Array) -> Moments | None:
        """Arrow reads ISO dates and times, which most large files have, twenty times as fast."""
        if self.format:
            return None
        moments = None
        if (plain := cast_or_none(text, _CLOCK)) is not None:
            moments = _without_zone(_times(plain))
            if self.time_column is None:
                self.table.types[self.column] = _CLOCK
        elif (zoned := cast_or_none(text, pa.timestamp("us", "UTC"))) is not None:
            seconds = cast_or_none(pc.binary_slice(text.view(pa.binary()), 0, 19).view(pa.string()), _CLOCK)
            if seconds is not None:
                moments = Moments(_times(seconds) + _times(zoned).view(int) % 10**6, _times(zoned))
        self.last_dated = text[-1:] if moments and len(text) else self.last_dated
        return moments

    def _under_their_dates(self, text: pa.Array) -> pa.Array:
        """A row that gives only a time takes the date above it."""
        is_time = matches(text, _TIME_ALONE)
        dated = pc.if_else(is_time | is_blank(text), None, text)
        above = pc.fill_null_forward(pa.concat_arrays([self.last_dated, dated]))
        self.last_dated = above[-1:]
        if not is_time.any():
            return text
        day = pc.replace_substring_regex(above[1:], r"[T ,]+\d\d?:\d\d.*", "").fill_null("")
        return pc.if_else(is_time, pc.binary_join_element_wise(day, text, " "), text)

    def _spelled(self, batch: Batch, cells: pa.Array) -> Moments:
        encoded = cells.dictionary_encode()
        text, of_row = encoded.dictionary, encoded.indices.to_numpy()
        if re.search("%[HI]", self.format):
            text = pa.array([str(days.by_format(each, self.format) or each) for each in text.to_pylist()])
        time, spellings, of_text = _split(text)
        found, spelling = [self.day(day) for day, _ in spellings], of_text[of_row]
        for at, question in enumerate(found):
            if isinstance(question, str):
                self.table.refuse(batch, self.column, spelling == at, question)
        dates = np.array([day if isinstance(day, date) else None for day in found], "datetime64[us]")
        clock, utc = (dates[of_text] + time)[of_row], np.full(len(cells), NO_TIME)
        if (is_wrong := np.isnat(clock) & ~is_blank(text)[of_row]).any():
            problem = "counts from a day that the file does not name."
            self.table.leave_out(
                batch, self.column, is_wrong & matches(cells, _RELATIVE), problem, is_gap=True
            )
            problem = "is not a date that can be read. Check --column date=NAME and --date-format."
            self.table.leave_out(batch, self.column, is_wrong, problem)
        for written in {zone for _, zone in spellings} - {""}:
            rows = np.array([zone == written for _, zone in spellings])[spelling] & ~np.isnat(clock)
            if zone := zones.written_zone(written) or (written.isalpha() and self.zone):
                utc[rows] = to_utc(clock[rows], zone)
            else:
                problem = "has a time zone that is unknown or ambiguous. Say which it is with --timezone."
                (self.table.refuse if written.isalpha() else self.table.leave_out)(
                    batch, self.column, rows, problem
                )
        return Moments(clock, utc)

    def _day(self, spelling: str) -> date | str | None:
        """The date, or the question to ask about it, or None if it is no date."""
        form = re.split(r"[T ,]*%[HI]", self.format)[0]
        if stated := form and (
            days.by_format(spelling, form) or days.by_format(days.bare_day(spelling), form)
        ):
            return stated.date()
        formats = days.open_formats(day := days.bare_day(spelling))
        if not formats:
            return None if form.startswith("%Y-%d") else days.plain_day(day)
        if not (readings := days.readings(day)) or self.format:
            return None
        orders = self.orders(formats["day first"][2])
        possible = {order: found for order, found in readings.items() if order in orders}
        if not possible:
            return f"does not fit the dates above it, which are {' or '.join(sorted(orders))}. Correct it."
        if len(set(possible.values())) == 1:
            return next(iter(possible.values()))
        choices = ", or ".join(
            f'--date-format "{formats[order]}" for {found.day} {found:%B %Y}'
            for order, found in possible.items()
        )
        return f"is ambiguous: nothing in the file tells the day from the month. Give {choices}."

    def _orders(self, mark: str) -> set[str]:
        """The orders of day, month and year that the file's dates with this separator leave possible."""
        orders = set(days.ORDERS)
        for batch in self.table.batches():
            for spelling, _ in _split(plain_characters(batch.text(self.column).unique()))[1]:
                if mark in (day := days.bare_day(spelling)):
                    orders = orders.intersection(days.readings(day)) or orders
                if len(orders) == 1:
                    return orders
        return orders


def _times(cells: pa.Array) -> np.ndarray:
    return cells.cast(_CLOCK, safe=False).to_numpy(zero_copy_only=False)


def _without_zone(clock: np.ndarray) -> Moments:
    return Moments(clock, np.full(len(clock), NO_TIME))


def _split(text: pa.Array) -> tuple[np.ndarray, list[tuple[str, str]], np.ndarray]:
    """Each text's time of day, the different pairs of day and zone, and which pair each text has."""
    for pattern, replacement in _REWRITES:
        text = pc.replace_substring_regex(text, pattern, replacement)
    if (is_number := matches(text, _EPOCH_OR_SERIAL)).any():
        text = pc.replace_with_mask(text, is_number, _numbers_as_text(text.filter(is_number)))
    found = pc.extract_regex(text, _PARTS)
    parts = {field.name: part.fill_null("") for field, part in zip(found.type, found.flatten(), strict=True)}
    rests, of_text = distinct(pc.binary_join_element_wise(parts["before"], parts["after"], "\n"))
    pairs = []
    for before, _, after in (rest[:200].partition("\n") for rest in rests):
        zone = match[0] if (match := _ZONE.match(after)) else ""
        pairs.append((f"{before} {after[len(zone) :]}".strip(), zone.strip()))
    return _time_of_day(parts), pairs, of_text


def _numbers_as_text(numbers: pa.Array) -> pa.Array:
    """Excel's serial days, or seconds since 1970 or their thousandths, told apart by size."""
    values = numbers.cast(pa.float64()).to_numpy()
    scale = np.select([values < 1e11, values < 1e14, values < 1e17], [1e6, 1e3, 1], 1e-3)
    serial = np.rint((values - _EXCEL_DAYS_TO_1970) * 86_400) * 1e6
    clock = np.rint(np.where(values < 1e5, serial, values * scale)).astype(np.int64).astype("datetime64[us]")
    return pc.binary_join_element_wise(pa.array(clock).cast(pa.string()), np.where(values < 1e5, "", "Z"), "")


def _time_of_day(parts: dict[str, pa.Array]) -> np.ndarray:
    hour, minute, second = (
        pc.ascii_lpad(parts[name], 1, "0").cast(pa.int64()).to_numpy()
        for name in ("hour", "minute", "second")
    )
    half = pc.ascii_lower(parts["half"])
    has_half = flags(pc.not_equal(half, ""))
    is_wrong = hour > np.where(has_half, 12, 23)
    hour = np.where(has_half, hour % 12 + 12 * flags(pc.equal(half, "p")), hour)
    fraction = pc.ascii_rpad(parts["fraction"], 6, "0").cast(pa.int64()).to_numpy()
    time = ((hour * 60 + minute) * 60 + second) * 10**6 + fraction
    return np.where(is_wrong, np.timedelta64("NaT", "us"), time.astype("timedelta64[us]"))
