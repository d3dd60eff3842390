"""Finds the stocks that a news item names. It would rather miss an item than give it to the wrong stock."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from polarity_assets.sources.universes import Stock
from polarity_assets.text.grammar import LEGAL_FORMS
from polarity_assets.text.lemmas import look_up

_TOKEN = re.compile(r"'s\b|\w+|[^\w\s'-]")
_LEGAL_ENDING = re.compile(rf"(?:[\s,&.]+(?:{'|'.join(sorted(LEGAL_FORMS))})|\s*\([^()]*\))+$", re.IGNORECASE)
# What follows a company's name and hardly ever an ordinary word: "Visa beats", but not "Visa rules".
_COMPANY_CUES = LEGAL_FORMS | frozenset(
    """'s shares stock stocks shareholders investors ceo cfo chief chairman board q1 q2 q3 q4
    h1 h2 to says said sees expects announces reports posts beats misses tops raises lifts lowers cuts warns
    buys sells acquires agrees signs wins launches unveils appoints names plans faces settles""".split()  # noqa: SIM905
)
_SENTENCE_BREAKS = frozenset('.!?:;"“‘|—–(')


def names_of(stock: Stock) -> list[str]:
    """The name and aliases as the news writes them: without "The", "Inc" or "S.A."."""
    names = (
        name.replace(".", "") if name.endswith(".") else name for name in (stock.name or "", *stock.aliases)
    )
    short = (_LEGAL_ENDING.sub("", name.strip().removeprefix("The ")) for name in names)
    return list(dict.fromkeys(name for name in short if any(map(str.isalnum, name))))


class StockMatcher:
    def __init__(self, stocks: Iterable[Stock]) -> None:
        self._tickers: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self._acronyms: set[str] = set()
        for stock in stocks:
            for name in names_of(stock):
                self._tickers[tuple(map(str.lower, _tokens(name)))].add(stock.ticker)
                if name.isupper():
                    self._acronyms.add(name)
        self._first_words = {name[0] for name in self._tickers}
        self._longest = max(map(len, self._tickers), default=0)
        self._ordinary = {name for name in self._tickers if all(map(_is_ordinary, name))}

    def tickers_in(self, text: str) -> set[str]:
        tokens = _tokens(text)
        lowered = tuple(map(str.lower, tokens))
        found: set[str] = set()
        at = 0
        while at < len(tokens):
            # The longest name wins, so "Siemens Energy" is not also Siemens.
            lengths = range(self._longest, 0, -1) if lowered[at] in self._first_words else ()
            name = next((lowered[at : at + n] for n in lengths if lowered[at : at + n] in self._tickers), ())
            if name and self._is_company(name, tokens, at):
                found |= self._tickers[name]
            at += len(name) or 1
        return found

    def _is_company(self, name: tuple[str, ...], tokens: Sequence[str], at: int) -> bool:
        word = tokens[at]
        if name not in self._ordinary:
            return len(name) > 1 or len(word) > 3 or not word.islower()
        if word.islower():
            return False
        if len(name) > 1:
            return not tokens[at + len(name) - 1].islower()
        if word in self._acronyms and any(map(str.islower, "".join(tokens))):
            return True
        following = tokens[at + 1 : at + 5]
        symbols = {ticker.partition(".")[0] for ticker in self._tickers[name]}
        if following and (
            following[0].lower() in _COMPANY_CUES or (following[0] == "(" and symbols & {*following})
        ):
            return True
        # A capital says something only in mid-sentence, and not inside another name such as Orange County.
        before = tokens[at - 1] if at else "."
        stands_alone = not before[0].isupper() and not (following and following[0][0].isupper())
        return stands_alone and before not in _SENTENCE_BREAKS and _is_sentence_case(tokens)


def _tokens(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text.replace("’", "'"))
    return _TOKEN.findall(re.sub("[\u0300-\u036f]", "", plain))


def _is_ordinary(word: str) -> bool:
    return "PROPN" not in look_up(word).parts_of_speech


def _is_sentence_case(tokens: Sequence[str]) -> bool:
    # Title Case leaves only short words in lower case.
    return any(token.islower() and len(token) > 4 for token in tokens)
