"""Which exchange a ticker trades on, as the name of a calendar in exchange_calendars."""

import re

from polarity_assets import markets
from polarity_assets.spellings import is_coin, read_ticker

UNITED_STATES = markets.UNITED_STATES.calendar
EVERY_DAY, EVERY_WEEKDAY = "24/7", "24/5"

_TITLES = {
    "XAMS": "Amsterdam", "XASX": "Sydney", "XBOM": "Mumbai", "XBRU": "Brussels", "XCSE": "Copenhagen",
    "XDFM": "Dubai", "XETR": "Xetra", "XFRA": "Frankfurt", "XHEL": "Helsinki", "XHKG": "Hong Kong",
    "XKRX": "Seoul", "XLIT": "Vilnius", "XLON": "London", "XMAD": "Madrid", "XMIL": "Milan",
    "XNYS": "New York", "XOSL": "Oslo", "XPAR": "Paris", "XRIS": "Riga", "XSHG": "Shanghai",
    "XSTO": "Stockholm", "XSWX": "Zurich", "XTAL": "Tallinn", "XTKS": "Tokyo", "XTSE": "Toronto",
}  # fmt: skip
_COMMON_NAMES = {
    "US": UNITED_STATES,
    "NEW YORK STOCK EXCHANGE": UNITED_STATES,
    "ABU DHABI": "XDFM",
    **{title.upper(): calendar for calendar, title in _TITLES.items()},
    # TSE could be Toronto or Tokyo.
    **{name: each.calendar for each in markets.MARKETS for name in each.names.split() if name != "TSE"},
}
# It starts with a letter, is no ISIN, and has nothing after it but a class of shares. Whether a stock such
# as SAP or RELIANCE is American is then told from its trading days.
_COULD_BE_AMERICAN = re.compile(r"(?![A-Z]{2}\w{9}\d$)[A-Z][A-Z\d_]*([-^+][A-Z\d]*|\.PR\.?[A-Z])*")


def is_index(ticker: str) -> bool:
    return read_ticker(ticker)[0].startswith("^")


def exchange_of(ticker: str) -> str | None:
    """From any of its spellings. None where a guess could be wrong, as for `0700` or an unknown suffix."""
    symbol, market = read_ticker(ticker)
    if market:
        return market.calendar
    if symbol in markets.INDEXES:
        return markets.INDEXES[symbol][0]
    if is_coin(symbol):
        return EVERY_DAY
    if symbol.endswith("=X"):
        return EVERY_WEEKDAY
    return UNITED_STATES if _COULD_BE_AMERICAN.fullmatch(symbol) else None


def exchange_title(calendar: str) -> str:
    return f"{_TITLES[calendar]} ({calendar})" if calendar in _TITLES else calendar


def calendar_name(stated: str) -> str | None:
    """The calendar for a MIC code or a common name such as NASDAQ or Xetra. None if there is none."""
    import exchange_calendars

    name = stated.strip().upper().removeprefix("EURONEXT ").removesuffix(" INC.")
    name = _COMMON_NAMES.get(name) or _COMMON_NAMES.get(name.replace(" ", ""), name)
    known = exchange_calendars.get_calendar_names()
    return exchange_calendars.resolve_alias(name) if name in known else None
