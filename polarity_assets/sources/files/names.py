"""The names that vendors and programs give to columns, for each kind of table.

Names are in plain form: lower case, without spaces or punctuation. So `source.name` is `sourcename`.
Those before a `>` win over those after it.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

Roles = Mapping[str, str]

_TICKER = (
    "ticker tickers tickersymbol symbol symbols stocksymbol stockticker tic > 2symbol tsymbol tradingsymbol "
    "actsymbol tickerregion > stock stocks ric instrument code > stocksname tickersname symbolsname"
)
_COMPANY = "company companyname entity target > entityname conm comnam issuer firm"
_TITLE = (
    "title headline headlines heading newstitle articletitle titel titre schlagzeile headlinemain "
    "titlerendered webtitle"
)
_SCORE = "score sentimentscore > polarity valence > sentiment > label sentimentlabel > value weight class"

NEWS = {
    "ticker": f"{_TICKER} related relatedtickers > cashtag cashtags cashtagstag stockname",
    "date": (
        "publishedat publishedutc publishedtime publishtime timepublished providerpublishtime > published "
        "pubdate publisheddate publishdate publicationdate datepublished publishedon publishon firstcreated "
        "> datetime timestamp > createdat created createdutc versioncreated postdate "
        "> date day datum newsdate releasedate > seendate announcedate webpublicationdate timestamputc "
        "> index"
    ),
    "time": "time timeofday uhrzeit zeit announcetime",
    "title": f"{_TITLE} > tweet",
    "body": (
        "body content article articletext fulltext story > text newstext "
        "selftext situation > summary > description > leadparagraph > lead abstract > snippet teaser > news"
    ),
    "link": "link url articleurl newsurl weburl > canonicalurlurl",
    "source": (
        "publisher publishername publishertitle > source sourcename sourcetitle > provider "
        "providerdisplayname site > domain sourcecode"
    ),
    "company": _COMPANY,
}
PRICES = {
    "ticker": f"{_TICKER} > security securities",
    "date": (
        "date dates day tradedate tradingday tradingdate pricedate exchangedate datum fecha datadate "
        "dlycaldt namesdate datadatedailyprices pdate > datetime timestamp windowstart > time t tsevent "
        "> index unnamed0 from"
    ),
    "close": (
        "prc dlyprc priceorbidaskaverage prccd priceclosedaily "
        "> close closes closelast closeprice closingprice closing lastclose last lastprice "
        "price pxlast 4close priceclose trpriceclose trdprc1 schluss schlusskurs kurs zuletzt cloture "
        "dernier cierre ultimo chiusura slotkoers universalcloseprice pprice "
        "closeclosepriceadjustedforsplits > dlyclose officialclose c"
    ),
    "adj_close": (
        "adjclose adjustedclose closeadj closeadjusted adjusted adjprice adjustedprice 5adjustedclose "
        "adjcloseadjustedclosepriceadjustedforsplitsanddividendandorcapitalgaindistributions"
    ),
    "split": "split splits stocksplits splitratio splitfactor splitcoefficient 8splitcoefficient",
    "divisor": (
        "cfacpr dlycumfacpr cumulativefactortoadjustprices ajexdi adjustmentfactorissuecumulativebyexdate"
    ),
    "class": "shrcls shareclass",
}
SIGNED_CLOSES = ("prc", "dlyprc", "priceorbidaskaverage")
"""CRSP puts a minus before the midpoint of bid and ask, on a day with no trade."""
OTHER_PRICE_FIELDS = (
    "open high low volume vol bid ask mid value adj id index name usd eur gbp gbx jpy chf cad aud hkd cny inr"
)
STOCKS = {
    "ticker": _TICKER,
    "name": (
        "name companyname > company conm comnam companycommonname > longname security securityname stockname "
        "> shortname unternehmen > title"
    ),
    "aliases": "aliases alias othernames",
    "exchange": "mic > exchange stockexchange calendar",
}
TEXTS = {
    "text": f"text > sentence {_TITLE} > body content news > tweet spans > input",
    "company": f"{_COMPANY} > cashtag",
}
LABELLED = {**TEXTS, "score": f"{_SCORE} > decisions output"}
LEXICON = {
    "term": "term terms word words > token phrase lemma ngram entry",
    "score": f"{_SCORE} > marketsentiment",
    "positive": "positive positiv",
    "negative": "negative negativ",
}
LABEL_WORDS = {
    **dict.fromkeys(["positive", "pos", "bullish"], 1.0),
    **dict.fromkeys(["neutral", "neu"], 0.0),
    **dict.fromkeys(["negative", "neg", "bearish"], -1.0),
}
MISSING = ["", "-", "--", "–", "—", ".", "na", "n/a", "n.a.", "#n/a", "nan", "nat", "null", "none", "<na>"]
MISSING += [word.upper() for word in MISSING]
"""What stands for a missing number or date."""
TOTALS = [
    f"{word}{colon}"
    for name in ("Total", "Totals", "Grand total", "Subtotal", "Summe", "Gesamt")
    for word in (name, name.title(), name.upper(), name.lower(), "Sum")  # SUM is a ticker.
    for colon in ("", ":")
]
"""What a spreadsheet's row of sums is labelled, as it is typed."""


@lru_cache(10_000)
def plain_name(name: str) -> str:
    """Without case, accents, punctuation, or a unit in brackets: `Adj. Close (EUR)` is `adjclose`."""
    without_unit = re.sub(r"(?<=.)[(\[].*[)\]]\s*$", "", unicodedata.normalize("NFKD", name[:200]))
    return re.sub(r"[\W_]", "", without_unit).casefold()


def names_in(*lists: str) -> set[str]:
    return set(" ".join(lists).split()) - {">"}
