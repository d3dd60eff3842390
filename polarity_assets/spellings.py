"""Reads the ways in which data vendors spell a ticker into one: Yahoo's."""

import re
import unicodedata
from functools import lru_cache

from polarity_assets.markets import INDEXES, MARKETS, UNITED_STATES, Market

_BY_BLOOMBERG = {code: market for market in MARKETS for code in market.bloomberg.split()}
_BY_SUFFIX = {code: market for market in MARKETS for code in f"{market.suffix} {market.suffixes}".split()}
# A calendar's name is also a MIC code. Where markets share a calendar, it stands for the first of them.
_BY_NAME = {code: market for market in MARKETS[::-1] for code in (market.calendar, *market.names.split())}
_INDEX_NAMES = {name: index for index, (_, names) in INDEXES.items() for name in names.split()}
# As in FactSet's and CNBC's VOD-GB. Codes that are also American classes of shares are left out.
_BY_COUNTRY = {"US": UNITED_STATES} | {
    country: _BY_SUFFIX[suffix]
    for country, suffix in {"GB": "L", "DE": "DE", "FR": "PA", "JP": "T", "HK": "HK", "AU": "AX"}.items()
}
# In BATS:LSE both are markets, but only one can be the ticker.
_NO_TICKERS = {"US", "LN", "LSE", "NYSE", "NASDAQ", "NSQ", "NYQ"}
_DIGITS = {"HK": 4, "KS": 6, "KQ": 6, "SS": 6, "SZ": 6}

_SYMBOL = r"[A-Z\d&]+(?:[-./_ ](?:[A-Z]|WS|UN|RT|P[A-Z]))?[./]?"
_BLOOMBERG = re.compile(rf"({_SYMBOL}) +([A-Z]{{2}})(?: +EQUITY)?")
_INDEX = re.compile(r"[.^](\w+)|(\w+)(?: +INDEX|\.INDX)")
_CURRENCY_PAIR = re.compile(r"([A-Z]{6})(?: +CURNCY|\.FOREX)")
_SHARE_CLASS = re.compile(r"([A-Z\d]{1,5})[./_ ]([A-Z]|WS|UN|RT)")
# Reuters writes a class of shares as a small letter: BRKb, VOLVb.ST.
_REUTERS_CLASS = re.compile(r"^([A-Z]{2,})([a-c])(?=\.[A-Z]{1,2}$|$)")
_COIN = re.compile(r"[A-Z\d]+-(USD|USDT|EUR|GBP|JPY|CAD|AUD|BTC|ETH)")


def canonical_ticker(spelling: str) -> str:
    """`VOD LN Equity`, `LSE:VOD` and `vod.uk` are `VOD.L`. What cannot be read is only put in capitals."""
    symbol, market = read_ticker(spelling)
    return f"{symbol}.{market.suffix}" if market and market.suffix else symbol


def identity(spelling: str) -> str:
    """The same for all spellings of a stock. Abroad, vendors differ on a class's hyphen: VOLV-B, VOLVB."""
    symbol, market = read_ticker(spelling)
    return f"{symbol.replace('-', '')}.{market.suffix}" if market and market.suffix else symbol


def identities(ticker: str, exchange: str | None) -> list[str]:
    """A stored stock's identity, and for a bare ticker also those that its stated exchange gives it."""
    symbol, market = read_ticker(ticker)
    abroad = [] if market else [each for each in MARKETS if each.calendar == exchange and each.suffix]
    return [identity(ticker), *(identity(f"{symbol}.{each.suffix}") for each in abroad)]


def is_coin(ticker: str) -> bool:
    return bool(_COIN.fullmatch(ticker))


@lru_cache(maxsize=1 << 16)
def read_ticker(spelling: str) -> tuple[str, Market | None]:
    """The symbol as Yahoo writes it, and the market if the spelling names one."""
    # Japanese programs write full-width letters and digits. Normalising a long text can be slow.
    spelling = unicodedata.normalize("NFKC", spelling) if len(spelling) < 100 else spelling
    text = _REUTERS_CLASS.sub(r"\1-\2", spelling.strip().removeprefix("$")).upper()
    if index := _INDEX.fullmatch(text):
        name = index[1] or index[2]
        return _INDEX_NAMES.get(name, f"^{name}"), None
    if pair := _CURRENCY_PAIR.fullmatch(text):
        return f"{pair[1]}=X", None
    if is_coin(coin := text.removesuffix(".CC")):
        return coin, None
    symbol, market = _split_off_market(text)
    if market is None:
        return ("-".join(parts.groups()) if (parts := _SHARE_CLASS.fullmatch(text)) else text), None
    symbol = re.sub("[./_ ]", "-", symbol.rstrip("./"))
    if symbol.isdecimal() and market.suffix in _DIGITS:
        symbol = symbol.lstrip("0").zfill(_DIGITS[market.suffix])
    return symbol, market


def _split_off_market(text: str) -> tuple[str, Market | None]:
    if bloomberg := _BLOOMBERG.fullmatch(text):
        symbol, code = bloomberg.groups()
        # SAP SE and Volvo AB are names.
        if text.endswith((" SE", " AB")):
            return text, None
        # CH is all of mainland China, and only Shanghai's numbers start with 5, 6 or 9.
        return symbol, _BY_SUFFIX["SZ"] if code == "CH" and symbol[0] in "0123" else _BY_BLOOMBERG.get(code)
    if ":" in text:
        first, _, second = (part.strip() for part in text.partition(":"))
        name = first.replace(" ", "")
        if name in _BY_NAME and second not in _NO_TICKERS and re.fullmatch(_SYMBOL, second):
            return second, _tse(second) if name == "TSE" else _BY_NAME[name]
        if re.fullmatch(_SYMBOL, first):
            return first, _BY_NAME.get(second) or _BY_BLOOMBERG.get(second)
        return text, None
    symbol, _, suffix = text.rpartition(".")
    if symbol and suffix in _BY_SUFFIX and re.fullmatch(r"[A-Z\d&._/-]+", symbol):
        return symbol, _tse(symbol) if suffix == "TSE" else _BY_SUFFIX[suffix]
    symbol, _, country = text.rpartition("-")
    return symbol, _BY_COUNTRY.get(country) if re.fullmatch(_SYMBOL, symbol) else None


def _tse(symbol: str) -> Market:
    """Toronto for some vendors and Tokyo for others. Only Tokyo's tickers are numbers."""
    return _BY_SUFFIX["T" if symbol[0].isdigit() else "TO"]
