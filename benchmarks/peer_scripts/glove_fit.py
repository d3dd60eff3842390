"""Fits either peer's `glove` package on FOLDER/corpus.json, and saves FOLDER/vectors.npy. Runs on 3.8."""

import json
import sys
import time
from pathlib import Path

import numpy as np
from glove import Corpus, Glove

folder = Path(sys.argv[1])
job = json.loads((folder / "corpus.json").read_text())
start = time.perf_counter()
corpus = Corpus({word: word for word in range(job["size"])})
corpus.fit(job["documents"], window=job["window"], ignore_missing=True)
counted = time.perf_counter()
model = Glove(job["dimensions"], job["learning_rate"], job["alpha"], job["x_max"], random_state=job["seed"])
model.fit(corpus.matrix, epochs=job["epochs"], no_threads=job["threads"])
print(json.dumps({"counting": counted - start, "training": time.perf_counter() - counted}))
np.save(folder / "vectors.npy", model.word_vectors)
