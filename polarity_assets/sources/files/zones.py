"""Time zones, as files and users write them."""

import re
from functools import cache
from zoneinfo import available_timezones

from polarity_assets.errors import PolarityError

# CST and IST are missing because each is the name of several zones.
_ABBREVIATIONS = {
    "Z": "+00:00", "UT": "+00:00", "UTC": "+00:00", "GMT": "+00:00", "BST": "+01:00",
    "WET": "+00:00", "WEST": "+01:00", "CET": "+01:00", "CEST": "+02:00", "EET": "+02:00", "EEST": "+03:00",
    "EST": "-05:00", "EDT": "-04:00", "CDT": "-05:00", "MST": "-07:00", "MDT": "-06:00",
    "PST": "-08:00", "PDT": "-07:00", "HKT": "+08:00", "SGT": "+08:00", "JST": "+09:00", "KST": "+09:00",
    "AEST": "+10:00", "AEDT": "+11:00",
    "ET": "America/New_York", "CT": "America/Chicago", "PT": "America/Los_Angeles",
    "EASTERN": "America/New_York", "PACIFIC": "America/Los_Angeles", "MSK": "+03:00", "NZST": "+12:00",
    "NZDT": "+13:00",
}  # fmt: skip
UTC = _ABBREVIATIONS["UTC"]
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?(?: ?[(\[].*[)\]]| [A-Z]+)?")


def written_zone(text: str) -> str | None:
    """The zone after a time of day, as Arrow names it. None if it is unknown or ambiguous."""
    name = re.sub(r"\.|( STANDARD| DAYLIGHT)? TIME$", "", text.strip("()[] ").upper())
    if offset := _OFFSET.fullmatch(re.sub(r"^\((.*)\)$", r"\1", text.upper().replace("−", "-"))):
        return f"{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}".replace("-00:00", UTC)
    return _ABBREVIATIONS.get(name) or _zone_names().get(name)


def stated_zone(text: str) -> str:
    """The zone for --timezone, where CET means the place, summer time included."""
    zone = _zone_names().get(text.upper()) or written_zone(text)
    if zone is None:
        raise PolarityError(f"{text!r} is not a time zone. Give one such as UTC, Europe/Berlin or +01:00.")
    return zone


@cache
def _zone_names() -> dict[str, str]:
    return {name.upper(): name for name in available_timezones()}
