"""What each word adds to an entailment model's verdict on the real headlines that hold it."""

from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse
from sklearn.linear_model import Ridge

from benchmarks.entailment import BASE, contrasts, entail
from benchmarks.measure import data_path
from polarity_assets.scoring.starter import starter_months
from polarity_assets.text.cleaning import clean_titles
from polarity_assets.text.companies import company_names
from polarity_assets.text.grammar import COMPANY_MARK, SOURCE_MARK
from polarity_assets.text.naming import with_company_marked
from polarity_assets.text.reading import NAMED, NEGATED, read
from polarity_assets.text.tokens import NAME, tokens_in

_ENOUGH_USES = 30
_LONGEST_TITLE = 100
_NEGATED_WEIGHT = -0.7
_RIDGE = 3.0


def verdicts_in_headlines(lemmas: list[str], features: np.ndarray) -> np.ndarray:
    """A headline's verdict ≈ Σ over its words of (the word's features · a + the word's own remainder).

    Two ridge regressions give a, and then the remainders. A word that no headline holds has only the first.
    """
    places = {lemma: place for place, lemma in enumerate(lemmas)}
    uses, premises, cells = Counter[int](), [], []
    for title in _early_titles():
        tokens = tokens_in(title)
        words = {
            places[token.lemma]: _NEGATED_WEIGHT if mark & NEGATED else 1.0
            for token, mark in zip(tokens, read(tokens)[1], strict=True)
            if token.kind <= NAME and token.lemma in places and not mark & NAMED
        }
        if any(uses[word] < _ENOUGH_USES for word in words):
            uses.update(words.keys())
            cells += [(weight, len(premises), word) for word, weight in words.items()]
            premises.append(title.replace(COMPANY_MARK, "Acme"))
    weights, rows, columns = zip(*cells, strict=True)
    holds = sparse.csr_array((weights, (rows, columns)), (len(premises), len(lemmas)))
    verdicts, _ = contrasts(entail(BASE, premises, "This is good for Acme"))
    general = Ridge(_RIDGE).fit(holds @ features, verdicts)
    own = Ridge(_RIDGE, fit_intercept=False).fit(holds, verdicts - general.predict(holds @ features))
    return features @ general.coef_ + own.coef_


def _early_titles() -> list[str]:
    """None is later than the first starter, so no starter looks ahead. Journalists' titles come first."""
    news = pd.read_parquet(data_path("reuters-archive", "news.parquet"))
    stocks = pd.read_csv(data_path("reuters-archive", "stocks.csv"), keep_default_na=False)
    news = news[news["date"].astype(str).str[:7] <= starter_months()[0]].merge(stocks[["ticker", "name"]])
    news["title"] = clean_titles(pa.array(news["title"].tolist())).to_pylist()
    news = news.drop_duplicates("title").sample(frac=1, random_state=0)
    news = news.sort_values("source", key=lambda source: source != "Reuters", kind="stable")
    titles = (
        with_company_marked(row.title, company_names(row.name, ticker=row.ticker))
        for row in news.itertuples()
    )
    return [
        each
        for each in titles
        if COMPANY_MARK in each and SOURCE_MARK not in each and len(each) <= _LONGEST_TITLE
    ]
