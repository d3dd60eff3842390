"""The subsequence string kernel of Lodhi et al. (2002), in numba.

    K_n(s, t) = Σ over strings u of length n of φ_u(s) φ_u(t),   φ_u(s) = Σ over i with s[i] = u of λ^span(i)

Its recurrence is serial along both texts, so one text is compared with a bundle of others at once, which
the processor does in vector instructions.
"""

from collections.abc import Sequence

import numpy as np
from joblib import Parallel, delayed

from polarity_assets.workers import kernel as compiled

_BUNDLE = 64
_PADDING = -1


def subsequence_kernel(left: Sequence[str], right: Sequence[str], length: int, decay: float) -> np.ndarray:
    """K(s, t) / √(K(s, s) K(t, t)), and zero for a text that is shorter than `length`."""
    order = np.argsort([len(text) for text in right])
    bundles = [order[start : start + _BUNDLE] for start in range(0, len(order), _BUNDLE)]
    codes = np.ascontiguousarray(_codes(left).T)
    blocks = Parallel(n_jobs=-1, prefer="threads")(
        delayed(_against_bundle)(codes, _codes([right[at] for at in bundle]), length, decay)
        for bundle in bundles
    )
    kernel = np.empty((len(left), len(right)))
    kernel[:, order] = np.hstack(blocks)
    norms = np.outer(_norms(left, length, decay), _norms(right, length, decay))
    return np.divide(kernel, norms, out=np.zeros_like(kernel), where=norms > 0)


def _norms(texts: Sequence[str], length: int, decay: float) -> np.ndarray:
    own = (_codes([text]) for text in texts)
    return np.sqrt([_against_bundle(codes.reshape(1, -1), codes, length, decay)[0, 0] for codes in own])


def _codes(texts: Sequence[str]) -> np.ndarray:
    """Code points, a column for each text."""
    codes = np.full((max(map(len, texts)), len(texts)), float(_PADDING))
    for column, text in enumerate(texts):
        codes[: len(text), column] = list(map(ord, text))
    return codes


@compiled
def _against_bundle(texts: np.ndarray, bundle: np.ndarray, length: int, decay: float) -> np.ndarray:
    """K_n of each row of `texts` with each column of `bundle`, without the common factor λ^2n."""
    width, lanes = bundle.shape
    kernel = np.zeros((len(texts), lanes))
    # matches[k, j]: common subsequences of length k in the text so far and the bundle's first j characters,
    # each decayed by the gaps in it and after it.
    matches = np.empty((length, width + 1, lanes))
    ending_here = np.empty(lanes)
    for row in range(len(texts)):
        matches[0], matches[1:] = 1.0, 0.0
        total = kernel[row]
        for character in texts[row]:
            if character == _PADDING:
                break
            for j in range(width):
                theirs, shorter = bundle[j], matches[length - 1, j]
                for lane in range(lanes):
                    total[lane] += shorter[lane] * (theirs[lane] == character)
            for k in range(length - 1, 0, -1):
                ending_here[:] = 0.0
                for j in range(width):
                    theirs, shorter, longer = bundle[j], matches[k - 1, j], matches[k, j + 1]
                    for lane in range(lanes):
                        ending = decay * ending_here[lane] + shorter[lane] * (theirs[lane] == character)
                        ending_here[lane] = ending
                        longer[lane] = decay * longer[lane] + ending
    return kernel
