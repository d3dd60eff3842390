"""Runs an entailment model on short premises. It needs the `encoder` extra."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

BASE, SMALL = "cross-encoder/nli-deberta-v3-base", "cross-encoder/nli-deberta-v3-xsmall"
CONTRADICTION, ENTAILMENT, NEUTRAL = range(3)
_AT_ONCE = 96
_LONGEST = 24


class Outputs(NamedTuple):
    states: np.ndarray
    """Of the first token, in the last layer."""
    logits: np.ndarray


def entail(model_name: str, premises: list[str], hypothesis: str) -> Outputs:
    tokenizer, model = _load(model_name)
    order = np.argsort([len(ids) for ids in tokenizer(premises)["input_ids"]], kind="stable")
    states, logits = np.zeros((len(premises), model.config.hidden_size)), np.zeros((len(premises), 3))
    for rows in np.array_split(order, len(order) // _AT_ONCE + 1):
        pairs = [premises[row] for row in rows], [hypothesis] * len(rows)
        with torch.inference_mode():
            result = model(**tokenizer(*pairs, padding=True, return_tensors="pt"), output_hidden_states=True)
        states[rows], logits[rows] = result.hidden_states[-1][:, 0].numpy(), result.logits.numpy()
    return Outputs(states, logits)


@cache
def _load(name: str) -> tuple[Any, Any]:
    model = AutoModelForSequenceClassification.from_pretrained(name).eval()
    # DeBERTa attends to 512 relative positions. A short text reaches few, and the rest are most of the work.
    encoder = model.deberta.encoder
    middle = encoder.position_buckets
    near = encoder.get_rel_embedding().detach()[middle - _LONGEST : middle + _LONGEST]
    encoder.get_rel_embedding = lambda: near
    for layer in encoder.layer:
        layer.attention.self.pos_ebd_size = _LONGEST
    return AutoTokenizer.from_pretrained(name), model
