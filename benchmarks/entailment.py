"""Runs an entailment model on short premises. It needs the `encoder` extra."""

from functools import cache
from typing import Any

import numpy as np
import torch
from scipy.stats import zscore
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from polarity_assets.scoring.supervised.encoder import DEFAULT_ENCODER, QUICK_ENCODER, skip_far_positions

BASE, SMALL = DEFAULT_ENCODER, QUICK_ENCODER
CONTRADICTION, ENTAILMENT, NEUTRAL = range(3)
_AT_ONCE = 96


def entail(model_name: str, premises: list[str], hypothesis: str) -> np.ndarray:
    """A row of three logits for each premise."""
    tokenizer, model = _load(model_name)
    order = np.argsort([len(ids) for ids in tokenizer(premises)["input_ids"]], kind="stable")
    logits = np.zeros((len(premises), 3))
    for rows in np.array_split(order, len(order) // _AT_ONCE + 1):
        pairs = [premises[row] for row in rows], [hypothesis] * len(rows)
        with torch.inference_mode():
            logits[rows] = model(**tokenizer(*pairs, padding=True, return_tensors="pt")).logits.numpy()
    return logits


def contrasts(logits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Entailment less contradiction, and neutrality less the mean of those two. Each is standardised."""
    no, yes, neither = logits.T
    return zscore(yes - no), zscore(neither - (yes + no) / 2)


@cache
def _load(name: str) -> tuple[Any, Any]:
    model = AutoModelForSequenceClassification.from_pretrained(name).eval()
    skip_far_positions(model.deberta)
    return AutoTokenizer.from_pretrained(name), model
