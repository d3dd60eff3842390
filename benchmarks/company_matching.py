"""The company matcher's precision, recall and speed.

Finding: the company is given, and a pair counts if it is found in its text.
Sharing: all of a set's companies are the stocks, and each text is shared out among them.
Rules were written with the even half of each labelled set and 900 Yahoo titles in view, so only
the odd half and 300 other titles are scored. A text's half is that of its MD5 digest.
"""

import csv
import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import duckdb

from benchmarks.measure import data_path, hardware, print_row, skippable, time_call
from polarity_assets.text.companies import CompanyMatcher, company_names, mentions, short_name
from polarity_assets.text.companies.names import is_ordinary

YAHOO_LABELS = Path(__file__).with_name("company_labels.csv")
"""Model-labelled: the stocks that each title names, other than as a broker or a source, by its digest."""


def digest(text: str) -> str:
    return hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()[:10]


def rows_of(query: str, *parts: str) -> list[tuple]:
    return duckdb.execute(query, [str(data_path(*parts))]).fetchall()


def print_shares(work: str, right: int, given: int, found: int, wanted: int) -> None:
    precision = f"precision {right / given:.1%} of {given:,}"
    print(f"{work:<52} | {precision} | recall {found / wanted:.1%} of {wanted:,}", flush=True)


def is_same(one: str, other: str) -> bool:
    """The sets spell one company in several ways: "Maruti" and "Maruti Suzuki", or by its initials."""
    names = (re.findall(r"\w+", re.sub("'s| and ", " ", short_name(name).lower())) for name in (one, other))
    shorter, longer = sorted(names, key=len)
    initials = "".join(word[0] for word in longer if word != "of")
    return longer[: len(shorter)] == shorter or "".join(shorter) in ("".join(longer), initials)


def may_be_company(entity: str) -> bool:
    """SEntFiN also labels "IT stocks", "Gold" and "India". Any single English word goes with them."""
    *others, last = entity.split()
    return last[0].isupper() and bool(others or not is_ordinary(last.lower()))


def shared_out(companies: list[str], texts: Iterable[str]) -> dict[str, set[str]]:
    matcher = CompanyMatcher((str(number), company, ()) for number, company in enumerate(companies))
    return {text: {companies[int(ticker)] for ticker in matcher.tickers_in(text)} for text in texts}


def labelled_pairs(name: str, half: int) -> tuple[list[str], dict[str, set[str]]]:
    """The companies, and those of each text in one half."""
    pairs = rows_of("SELECT company, text FROM read_csv(?)", "labelled", name)
    if name.startswith("sentfin"):
        pairs = [pair for pair in pairs if may_be_company(pair[0])]
    labels = defaultdict(set)
    for company, text in pairs:
        if int(digest(text), 16) % 2 == half:
            labels[text].add(company)
    return sorted({company for company, _ in pairs}), labels


def labelled_set(name: str) -> None:
    companies, labels = labelled_pairs(name, half=1)
    wanted = [(text, company) for text, named in labels.items() for company in named]
    found = sum(bool(mentions(*pair)) for pair in wanted)
    print(f"{f'finding, {name}':<52} | recall {found / len(wanted):.1%} of {len(wanted):,}")

    shared = shared_out(companies, labels)
    given = {(text, short_name(company).lower()) for text, each in shared.items() for company in each}
    right = sum(any(is_same(company, label) for label in labels[text]) for text, company in given)
    found = sum(any(is_same(company, each) for each in shared[text]) for text, company in wanted)
    print_shares(f"sharing, {name}", right, len(given), found, len(wanted))


def yahoo() -> None:
    with YAHOO_LABELS.open(encoding="utf-8") as file:
        labels = {row["digest"]: set(row["tickers"].split()) for row in csv.DictReader(file)}
    matcher = CompanyMatcher(rows_of("SELECT ticker, name, [] FROM read_csv(?)", "yahoo-2026", "stocks.csv"))
    titles = rows_of("SELECT DISTINCT title FROM read_parquet(?)", "yahoo-2026", "news.parquet")
    pairs = [
        (matcher.tickers_in(title), labels[digest(title)]) for (title,) in titles if digest(title) in labels
    ]
    right = sum(len(given & wanted) for given, wanted in pairs)
    given, wanted = (sum(map(len, side)) for side in zip(*pairs, strict=True))
    print_shares("sharing, yahoo-2026, model-labelled", right, given, right, wanted)


def speed() -> None:
    stocks = rows_of("SELECT ticker, name, [] FROM read_csv(?)", "reuters-archive", "stocks.csv")
    news = rows_of("SELECT title, ticker FROM read_parquet(?)", "reuters-archive", "news.parquet")
    names = {ticker: company_names(name, (), ticker) for ticker, name, _ in stocks}
    finding = time_call(lambda: sum(bool(mentions(title, names[ticker])) for title, ticker in news))
    print_row(f"finding, {len(news):,} titles", finding)
    matcher, some = CompanyMatcher(stocks), news[::10]
    sharing = time_call(lambda: sum(len(matcher.tickers_in(title)) for title, _ in some))
    print_row(f"sharing, {len(some):,} titles among {len(stocks):,} stocks", sharing)


def main() -> None:
    with skippable("company matching"):
        for name in ("sentfin-even.csv", "semeval2017-train.csv"):
            labelled_set(name)
        yahoo()
        speed()


if __name__ == "__main__":
    print(hardware())
    main()
