"""Reads a column of dates, with their times of day and zones."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.sources.files import zones
from polarity_assets.sources.files.arrays import as_text, distinct, flags, matches
from polarity_assets.sources.files.days import WEEKDAY, Days, by_format
from polarity_assets.sources.files.numbers import is_blank, plain_characters
from polarity_assets.sources.files.table import Batch, Cells, Table

_REWRITES = (
    (r"\s\s+|[^\S ]", " "),
    (r"^((?:19|20)\d{6})(?:\.0$|[T ]?(\d\d)(\d\d)(\d\d)?($|[^\d:.]))", r"\1 \2:\3:\4\5"),  # 20180313T0930
    (r" ::$|(:\d\d):($|\D)", r"\1\2"),
    (r"(?i)(\d,? (?:at )?\d\d?)(?:[.h](\d\d)( ?[ap]\.?m| [a-z]{2,4}$|$))", r"\1:\2\3"),  # 14.30, 14h30
    (r"(?i)((?:^| )\d\d?)( ?[ap]\.?m\b)", r"\1:00\2"),  # 9 AM
    (r"(?i)(?:12 )?\bnoon\b", "12:00"),
    (r"( \d{4}|[A-Z]{3}\d{4})[:,]?(\d\d?:)", r"\1 \2"),  # Two elements of a page run together, or SAS.
    (r"(?i)^(.*\d{4}.*?)[ /·|-]*updated.* ago$|^/Date\((\d+).*", r"\1\2"),  # Reuters' pages, and .NET.
)
_PARTS = (
    r"(?i)^(?P<before>.*?)(?:(?:^|T|_| +(?:at )?)(?P<hour>\d\d?):(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d)(?:[.,](?P<fraction>\d{1,6})\d*)?)?"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)?[ ,]*(?P<after>.*))?$"
)
_ZONE = re.compile(
    r"(?i)(?:(?:UTC|GMT)? ?[+-]\d[\d:]*(?: [A-Z]{3,4}$)?"
    rf"|(?!(?:{WEEKDAY}|on)\b|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"[a-z][a-z/_.]*(?:(?: \w+)? time)?)?"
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
    """One pass over a table's `date`, with its `time` if it has that role."""

    def __init__(self, table: Table) -> None:
        def spellings() -> Iterator[str]:
            for batch in table.batches():
                yield from (day for day, _ in _split(plain_characters(batch["date"].text.unique()))[1])

        self.days = Days(table.options.date_format or "", spellings)
        self.zone = zones.stated_zone(table.options.timezone) if table.options.timezone else None
        self.last_dated = pa.nulls(1, pa.string())

    def read(self, batch: Batch) -> Moments:
        cells = batch["date"]
        cells = cells.holding(_with_times(cells.text, batch["time"].text)) if "time" in batch.roles else cells
        if moments := self._typed(cells):
            last = np.flatnonzero(~np.isnat(moments.clock))[-1:]
            self.last_dated = as_text(cells.values.take(last)) or self.last_dated
        else:
            moments = self._spelled(cells, self._under_their_dates(plain_characters(cells.text)))
        is_wrong = (moments.clock < np.datetime64("1900")) | (moments.clock >= np.datetime64("9999-12-31"))
        cells.leave_out(is_wrong, "is not a possible date.")
        return (
            Moments(*(np.where(is_wrong, NO_TIME, each) for each in moments)) if is_wrong.any() else moments
        )

    def _typed(self, cells: Cells) -> Moments | None:
        """Dates that Arrow has as such, or that it reads itself: ISO ones, which most large files have."""
        values, no_zone = cells.values, np.full(len(cells.values), NO_TIME)
        if pa.types.is_date(values.type) or pa.types.is_timestamp(values.type):
            times, zone = _times(values), getattr(values.type, "tz", None)
            return Moments(from_utc(times, zone), times) if zone else Moments(times, no_zone)
        if self.days.format:
            return None
        if plain := cells.cast(_CLOCK):
            return Moments(_times(plain), no_zone)
        if zoned := cells.holding(values).cast(pa.timestamp("us", "UTC")):
            without_zone = pc.binary_slice(as_text(values).view(pa.binary()), 0, 19).view(pa.string())
            if seconds := cells.holding(without_zone).cast(_CLOCK):
                return Moments(_times(seconds) + _times(zoned).view(int) % 10**6, _times(zoned))
        return None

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

    def _spelled(self, cells: Cells, written: pa.Array) -> Moments:
        encoded = written.dictionary_encode()
        text, of_row = encoded.dictionary, encoded.indices.to_numpy()
        if re.search("%[HI]", self.days.format):
            text = pa.array([str(by_format(each, self.days.format) or each) for each in text.to_pylist()])
        time, spellings, of_text = _split(text)
        found, spelling = [self.days.read(day) for day, _ in spellings], of_text[of_row]
        for at, question in enumerate(found):
            if isinstance(question, str):
                cells.refuse(spelling == at, question)
        dates = np.array([day if isinstance(day, date) else None for day in found], "datetime64[us]")
        clock, utc = (dates[of_text] + time)[of_row], np.full(len(written), NO_TIME)
        if (is_wrong := np.isnat(clock) & ~is_blank(text)[of_row]).any():
            is_relative = is_wrong & matches(written, _RELATIVE)
            cells.leave_out(is_relative, "counts from a day that the file does not name.", is_gap=True)
            cells.leave_out(
                is_wrong, "is not a date that can be read. Check --column date=NAME and --date-format."
            )
        for name in {zone for _, zone in spellings} - {""}:
            rows = np.array([zone == name for _, zone in spellings])[spelling] & ~np.isnat(clock)
            if zone := zones.written_zone(name) or (name.isalpha() and self.zone):
                utc[rows] = to_utc(clock[rows], zone)
            else:
                problem = "has a time zone that is unknown or ambiguous. Say which it is with --timezone."
                (cells.refuse if name.isalpha() else cells.leave_out)(rows, problem)
        return Moments(clock, utc)


def _with_times(dates: pa.Array, times: pa.Array) -> pa.Array:
    times = pc.replace_substring_regex(times, r"^(\d\d?)(\d\d)(\d\d)$", r"\1:\2:\3")
    days = pc.replace_substring_regex(dates, r"[T ]00:00:00(\.0+)?$", "")
    both = pc.utf8_ltrim_whitespace(pc.binary_join_element_wise(days, times, " "))
    return pc.if_else(is_blank(times) | matches(days, ":"), dates, both)


def _times(cells: pa.Array) -> np.ndarray:
    return cells.cast(_CLOCK, safe=False).to_numpy(zero_copy_only=False)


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
