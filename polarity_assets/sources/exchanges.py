"""Which exchange a ticker trades on, as the name of a calendar in exchange_calendars."""

UNITED_STATES = "XNYS"

_YAHOO_SUFFIXES = {
    "AS": "XAMS", "AT": "ASEX", "AX": "XASX", "BA": "XBUE", "BD": "XBUD", "BE": "XFRA", "BK": "XBKK",
    "BO": "XBOM", "BR": "XBRU", "CL": "XBOG", "CN": "XTSE", "CO": "XCSE", "DE": "XETR", "DU": "XDUS",
    "F": "XFRA", "HA": "XHAM", "HE": "XHEL", "HK": "XHKG", "HM": "XHAM", "IC": "XICE", "IL": "XLON",
    "IR": "XDUB", "IS": "XIST", "JK": "XIDX", "JO": "XJSE", "KL": "XKLS", "KQ": "XKRX", "KS": "XKRX",
    "L": "XLON", "LS": "XLIS", "MC": "XMAD", "ME": "XMOS", "MI": "XMIL", "MU": "XFRA", "MX": "XMEX",
    "NE": "XTSE", "NS": "XBOM", "NZ": "XNZE", "OL": "XOSL", "PA": "XPAR", "PR": "XPRA", "PS": "XPHS",
    "RO": "XBSE", "SA": "BVMF", "SG": "XFRA", "SI": "XSES", "SN": "XSGO", "SR": "XSAU", "SS": "XSHG",
    "ST": "XSTO", "SW": "XSWX", "SZ": "XSHG", "T": "XTKS", "TA": "XTAE", "TO": "XTSE", "TW": "XTAI",
    "TWO": "XTAI", "US": "XNYS", "V": "XTSE", "VI": "XWBO", "WA": "XWAR",
}  # fmt: skip
_INDEXES = {
    "^AEX": "XAMS", "^ATX": "XWBO", "^AXJO": "XASX", "^BFX": "XBRU", "^BSESN": "XBOM", "^BVSP": "BVMF",
    "^DJI": "XNYS", "^FCHI": "XPAR", "^FTSE": "XLON", "^GDAXI": "XETR", "^GSPC": "XNYS", "^GSPTSE": "XTSE",
    "^HSI": "XHKG", "^IBEX": "XMAD", "^IXIC": "XNYS", "^KS11": "XKRX", "^N225": "XTKS", "^NDX": "XNYS",
    "^NSEI": "XBOM", "^NYA": "XNYS", "^OMX": "XSTO", "^RUT": "XNYS", "^SPX": "XNYS", "^SSMI": "XSWX",
    "^STI": "XSES", "^STOXX": "XETR", "^STOXX50E": "XETR", "^TWII": "XTAI",
}  # fmt: skip
_COMMON_NAMES = {
    "AMEX": "XNYS", "AMSTERDAM": "XAMS", "BRUSSELS": "XBRU", "FRANKFURT": "XFRA", "HELSINKI": "XHEL",
    "HONG KONG": "XHKG", "LONDON": "XLON", "MADRID": "XMAD", "MILAN": "XMIL", "NEW YORK": "XNYS",
    "PARIS": "XPAR", "TOKYO": "XTKS", "TORONTO": "XTSE", "US": "XNYS", "XETRA": "XETR", "ZURICH": "XSWX",
}  # fmt: skip


def is_index(ticker: str) -> bool:
    return ticker.startswith("^")


def exchange_of(ticker: str) -> str | None:
    """From the Yahoo suffix. None for an unknown suffix or index, where a guess could be wrong."""
    _, dot, suffix = ticker.rpartition(".")
    if dot and suffix in _YAHOO_SUFFIXES:
        return _YAHOO_SUFFIXES[suffix]
    if is_index(ticker):
        return _INDEXES.get(ticker)
    # One other letter is a US share class, as in BRK.B.
    return UNITED_STATES if not dot or len(suffix) == 1 else None


def calendar_name(stated: str) -> str | None:
    """The calendar for a MIC code or a common name such as NASDAQ or Xetra. None if there is none."""
    import exchange_calendars

    name = stated.strip().upper().removeprefix("EURONEXT ")
    name = _COMMON_NAMES.get(name, name)
    known = exchange_calendars.get_calendar_names()
    return exchange_calendars.resolve_alias(name) if name in known else None
