"""A stand-in for FinBERT: BERT-base, fine-tuned on Financial PhraseBank as FinBERT's last step does."""

from collections.abc import Sequence

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer, get_linear_schedule_with_warmup

NAME = "google-bert/bert-base-uncased"
_BATCH = 32


class BertClassifier:
    def __init__(self) -> None:
        torch.manual_seed(0)
        self.tokenizer = AutoTokenizer.from_pretrained(NAME)
        self.model = AutoModelForSequenceClassification.from_pretrained(NAME, num_labels=3)

    def fine_tune(self, texts: Sequence[str], labels: np.ndarray, epochs: int) -> None:
        """`labels` are -1, 0 or 1."""
        batches = self._by_length(texts)
        steps = epochs * len(batches)
        optimizer = torch.optim.AdamW(self.model.parameters(), lr=5e-5, fused=True)
        schedule = get_linear_schedule_with_warmup(optimizer, steps // 10, steps)
        self.model.train()
        for _ in range(epochs):
            for at in torch.randperm(len(batches)):
                classes = torch.tensor(labels[batches[at]] + 1).long()
                self.model(**self._tokens(texts, batches[at]), labels=classes).loss.backward()
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()
        self.model.eval()

    def score(self, texts: Sequence[str], by_length: bool = True) -> np.ndarray:
        """P(positive) − P(negative), as FinBERT reports it."""
        scores = np.empty(len(texts))
        with torch.inference_mode():
            for batch in self._by_length(texts) if by_length else _batches(np.arange(len(texts))):
                chances = self.model(**self._tokens(texts, batch)).logits.softmax(1)
                scores[batch] = chances[:, 2] - chances[:, 0]
        return scores

    def _by_length(self, texts: Sequence[str]) -> list[np.ndarray]:
        return _batches(np.argsort([len(ids) for ids in self.tokenizer(list(texts)).input_ids]))

    def _tokens(self, texts: Sequence[str], batch: np.ndarray) -> dict:
        return self.tokenizer([texts[at] for at in batch], padding=True, truncation=True, return_tensors="pt")


def _batches(rows: np.ndarray) -> list[np.ndarray]:
    return np.split(rows, range(_BATCH, len(rows), _BATCH))
