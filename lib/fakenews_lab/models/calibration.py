"""From any method's out-of-fold scores to a probability of fake, and a cut between the labels."""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

_CUTS = sorted(np.arange(1, 20) / 20, key=lambda cut: abs(cut - 0.5))


def best_cut(probability: np.ndarray) -> float:
    """The cut with the highest expected macro F1, which is steadier than the observed one."""

    def expected(cut: float) -> float:
        sides = ((probability, probability >= cut), (1 - probability, probability < cut))
        return sum(chance[picked].sum() / (chance.sum() + picked.sum()) for chance, picked in sides)

    return float(max(_CUTS, key=expected))


class Calibration(NamedTuple):
    """Platt's curve, and the probability from which a text is labelled fake."""

    slope: float
    offset: float
    cut: float

    @classmethod
    def fit(cls, score: np.ndarray, fake: np.ndarray) -> Self:
        """Scores that point the wrong way are noise, and count as none."""
        # On one scale, or the penalty would flatten the curve of a method with narrow scores.
        centre, spread = float(score.mean()), float(score.std()) or 1.0
        curve = LogisticRegression(C=10).fit((score[:, None] - centre) / spread, fake)
        slope = curve.coef_.item() / spread
        offset = curve.intercept_.item() - slope * centre
        if slope <= 0:
            slope, offset = 0.0, float(logit(fake.mean()))
        return cls(slope, offset, best_cut(expit(slope * score + offset)))

    def probability(self, score: np.ndarray) -> np.ndarray:
        return expit(self.slope * score + self.offset)
