"""Rules that add each present stem's points and flag from a total, scored by bit counts."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numba.extending import intrinsic
from scipy import sparse

from fakenews_lab.models.binary import fake_codes


class Rules(NamedTuple):
    points: np.ndarray
    """Whole numbers: one row a rule, one column a stem."""
    thresholds: np.ndarray

    def take(self, rules: np.ndarray) -> "Rules":
        return Rules(self.points[rules], self.thresholds[rules])


def as_bits(X: Any) -> np.ndarray:
    """Which stems each row holds, as a dense array."""
    return (X > 0).toarray() if sparse.issparse(X) else np.asarray(X) > 0


@intrinsic
def _ones(context: Any, word: Any) -> Any:
    """The processor's instruction that counts a word's set bits."""
    return word(word), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@njit(cache=True)
def _precision_and_recall(
    words: np.ndarray,
    wanted: np.ndarray,
    rows: np.ndarray,
    points: np.ndarray,
    thresholds: np.ndarray,
) -> np.ndarray:
    scores = np.zeros((len(points), 2))
    totals = np.empty(words.shape[1], np.int64)
    all_wanted = max(wanted.sum(), 1)
    for rule in range(len(points)):
        totals[:] = 0
        for word in range(len(words)):
            part, held = points[rule, 64 * word : 64 * (word + 1)], words[word]
            # Each binary digit of the points takes one pass: one mask for, one against.
            most = np.abs(part).max()
            for digit in range(64):
                if not most >> digit:
                    break
                plus = minus = 0
                for stem in range(len(part)):
                    bit = ((abs(part[stem]) >> digit) & 1) << stem
                    plus |= bit * (part[stem] > 0)
                    minus |= bit * (part[stem] < 0)
                for row in range(len(totals)):
                    totals[row] += (_ones(held[row] & plus) - _ones(held[row] & minus)) << digit
        hits = flagged = 0
        threshold = thresholds[rule]
        for row in range(len(totals)):
            reached = totals[row] >= threshold
            hits += wanted[row] * reached
            flagged += rows[row] * reached
        scores[rule, 0] = hits / max(flagged, 1)
        scores[rule, 1] = hits / all_wanted
    return scores


class PackedRows:
    """Labelled rows at 64 stems a machine word, with identical rows merged."""

    def __init__(self, bits: np.ndarray, wanted: np.ndarray) -> None:
        self.stems = bits.shape[1]
        padded = np.pad(bits.astype(bool), [(0, 0), (0, -self.stems % 64)])
        words = np.ascontiguousarray(np.packbits(padded, axis=1, bitorder="little")).view("<i8")
        order = np.lexsort(words.T)
        words = words[order]
        starts = np.flatnonzero(np.r_[True, (words[1:] != words[:-1]).any(axis=1)])
        self._words = np.ascontiguousarray(words[starts].T)
        self._wanted = np.add.reduceat(fake_codes(wanted).astype(np.int64)[order], starts)
        self._rows = np.diff(np.r_[starts, len(words)]).astype(np.int64)

    def score(self, rules: Rules) -> np.ndarray:
        """Table 1 and Eq. 2: each rule's precision and recall. Flagging nothing scores 0 and 0."""
        points, thresholds = (np.ascontiguousarray(part, np.int64) for part in rules)
        if points.shape[1] != self.stems:
            raise ValueError(f"The rules have {points.shape[1]} stems and the rows {self.stems}.")
        return _precision_and_recall(self._words, self._wanted, self._rows, points, thresholds)
