"""Headlines a second: the context scorer beside a BERT-base classifier in transformers."""

import pandas as pd

from benchmarks.measure import Skipped, data_path, hardware, print_row, skippable, time_call
from polarity_assets.scoring.supervised.encoder import has_encoder_extra
from polarity_assets.scoring.supervised.model_file import load_model

HEADLINES = 512


@skippable("the context scorer")
def main() -> None:
    if not has_encoder_extra():
        raise Skipped("it needs the [encoder] extra")
    from benchmarks.bert_stand_in import BertClassifier

    news = pd.read_parquet(data_path("reuters-headlines", "news.parquet")).sample(HEADLINES, random_state=1)
    news = news.merge(pd.read_csv(data_path("reuters-headlines", "stocks.csv")).fillna(""), on="ticker")
    texts, rows = news["title"].tolist(), list(zip(news["title"], news["name"], strict=True))
    # Fine-tuning changes no speed, so it is left out.
    model, bert = load_model("starter"), BertClassifier()
    model.predict(rows[:8])
    bert.score(texts[:8])
    ours = time_call(lambda: model.predict(rows))._replace(peak_mb=None)
    for name, by_length in (("BERT-base, batches of 32", False), ("BERT-base, batches by length", True)):
        peer = time_call(lambda by_length=by_length: bert.score(texts, by_length))._replace(peak_mb=None)
        print_row(f"context scorer, {len(rows)} headlines", ours, name, peer)


if __name__ == "__main__":
    print(hardware())
    main()
