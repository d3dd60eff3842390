"""Asks a language model how a sentence goes on. It needs the `encoder` extra, and 8 GB of memory."""

from copy import deepcopy
from functools import cache
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
_AT_ONCE = 192


@torch.inference_mode()
def log_odds(start: str, endings: list[str], one: str, other: str) -> np.ndarray:
    """For each ending of the same start, log p(one) - log p(other) as the next token."""
    tokenizer, model = _load()
    past = model.model(torch.tensor([tokenizer(start)["input_ids"]])).cache
    (first,), (second,) = tokenizer([one, other])["input_ids"]
    contrast = model.lm_head.weight[first] - model.lm_head.weight[second]
    tokens = tokenizer(endings)["input_ids"]
    lengths, odds = np.array(list(map(len, tokens))), np.zeros(len(endings))
    # Endings of one length need no padding, and the start is read only once.
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for rows in np.array_split(alike, len(alike) // _AT_ONCE + 1):
            repeated = deepcopy(past)
            repeated.batch_repeat_interleave(len(rows))
            states = model.model(torch.tensor([tokens[row] for row in rows]), cache=repeated)
            odds[rows] = (states.last_hidden_state[:, -1] @ contrast).numpy()
    return odds


@cache
def _load() -> tuple[Any, Any]:
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32).eval()
    return AutoTokenizer.from_pretrained(MODEL), model
