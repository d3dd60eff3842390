"""Analyses a JSON list of texts with spaCy, and prints the seconds and each text's content lemmas."""

import json
import sys
import time
from pathlib import Path

import spacy

texts = json.loads(Path(sys.argv[1]).read_text())
parts_of_speech = set(sys.argv[2:])
nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner", "senter"])
start = time.perf_counter()
lemmas = [
    [
        word.lemma_.lower()
        for word in text
        if word.pos_ in parts_of_speech and word.is_alpha and not word.is_stop
    ]
    for text in nlp.pipe(texts, batch_size=32)
]
print(json.dumps({"seconds": time.perf_counter() - start, "lemmas": lemmas}))
