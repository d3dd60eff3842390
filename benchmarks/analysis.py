"""The fast analyser beside spaCy's small English tagger and lemmatiser, each on one core."""

import json
import tempfile
from collections import Counter
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.measure import Measured, data_path, hardware, print_row, skippable, time_call
from benchmarks.peers import SPACY, run_peer_script
from polarity_assets.settings.paper import PaperSettings
from polarity_assets.text.analysers import make_analyser

PEER_STEP = 40
PARTS_OF_SPEECH = PaperSettings().parts_of_speech


def articles() -> pa.ChunkedArray:
    return pq.read_table(data_path("reuters-articles", "news.parquet"))["body"].fill_null("")


def analyse(texts: pa.ChunkedArray) -> pa.ListArray:
    return make_analyser("fast", PARTS_OF_SPEECH).analyse(texts)


@skippable("analysing reuters-articles")
def main() -> None:
    texts = articles()
    ours = time_call(lambda: analyse(texts))
    work = f"analysing {len(texts):,} articles"
    print_row(work, ours)
    sample = texts[::PEER_STEP].to_pylist()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "texts.json")
        file.write_text(json.dumps(sample))
        run = run_peer_script(SPACY, "spacy_lemmas.py", file, *PARTS_OF_SPEECH)
    report = json.loads(run.result)
    factor = sum(map(len, texts.to_pylist())) / sum(map(len, sample))
    peer = Measured(report["seconds"], run.peak_mb).scaled(factor)
    print_row(f"{work} (peer: 1 in {PEER_STEP}, scaled)", ours, "spaCy", peer)
    pairs = zip(ours.result[::PEER_STEP].to_pylist(), report["lemmas"], strict=True)
    shared = sum((Counter(our) & Counter(their)).total() for our, their in pairs)
    print(f"  {shared / sum(map(len, report['lemmas'])):.1%} of the lemmas that spaCy keeps are ours too")


if __name__ == "__main__":
    print(hardware())
    main()
