"""The paper's method as one plain script. Arguments: a data folder, N to use every Nth item, an output CSV.

It prints the seconds that spaCy took, which grow in step with the text.
"""

import os
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import spacy
from glove import Corpus, Glove
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity

folder, step, output = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
news = pd.read_parquet(folder / "news.parquet").iloc[::step].copy()
prices = pd.read_parquet(folder / "prices.parquet")
for frame in (news, prices):
    frame["date"] = pd.to_datetime(frame["date"])

prices = prices.sort_values("date")
prices["move"] = 100 * (prices.groupby("ticker")["adj_close"].shift(-2) / prices["adj_close"] - 1)
news = pd.merge_asof(news.sort_values("date"), prices, on="date", by="ticker")
news["bin"] = np.sign(news["move"]) * np.minimum(news["move"].abs() // 2 * 2, 10)

nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner", "senter"])
kept = {"NOUN", "PROPN", "VERB", "ADJ"}
start = time.perf_counter()
documents = [
    [word.lemma_.lower() for word in text if word.pos_ in kept and word.is_alpha and not word.is_stop]
    for text in nlp.pipe(news["title"].fillna("") + "\n" + news["body"].fillna(""), batch_size=256)
]
print(time.perf_counter() - start)

vectoriser = CountVectorizer(analyzer=list, min_df=10)
counts = vectoriser.fit_transform(documents)
terms = vectoriser.get_feature_names_out()
sizes = news["bin"].value_counts().drop(0)
binned = pd.DataFrame({b: counts[(news["bin"] == b).to_numpy()].sum(axis=0).A1 for b in sizes.index}, terms)
binned = binned.where(binned >= 0.01 * sizes)
tf_idf = (binned / binned.sum()).mul(np.log(len(sizes) / binned.count(axis=1).clip(lower=1)), axis=0)
signed = (tf_idf.where(tf_idf.rank(ascending=False) <= 100) * sizes.index).dropna(how="all")
guiding = signed.apply(lambda row: row[row.abs().idxmax()], axis=1)

frequencies = Counter(word for document in documents for word in document)
words = {word: at for at, word in enumerate(word for word, count in frequencies.items() if count >= 5)}
corpus = Corpus(words)
corpus.fit(documents, window=10, ignore_missing=True)
model = Glove(no_components=100)
model.fit(corpus.matrix, epochs=10, no_threads=os.cpu_count())
vectors = pd.DataFrame(model.word_vectors, list(words)).loc[terms]

polarity = Counter(guiding.to_dict())
for source, cosines in zip(
    guiding.index, cosine_similarity(vectors.loc[guiding.index], vectors), strict=True
):
    for at in np.argsort(-cosines)[1:11]:
        if terms[at] not in guiding:
            polarity[terms[at]] += guiding[source] * cosines[at]

result = pd.DataFrame({"polarity": pd.Series(polarity)})
result["polarity"] /= result["polarity"].abs().max()
result["label"] = (4 * result["polarity"]).round()
result["translation"] = 4 * result["polarity"] - result["label"]
result["support"] = pd.Series((counts > 0).sum(axis=0).A1, terms).rank(pct=True)
result.to_csv(output)
