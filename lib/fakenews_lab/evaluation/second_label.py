"""The evidence that the TruthSeeker paper's top accuracy is that of copying a second label."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import stats

from fakenews_lab.corpora.truthseeker_columns import SECOND_LABEL
from fakenews_lab.evaluation.conclusions import Answer
from fakenews_lab.evaluation.protocols import Protocol
from fakenews_lab.evaluation.results import Estimate, NotRun
from fakenews_lab.evaluation.verdicts import MARGIN

PRINTED_ACCURACY = 0.95801
"""Of seven models in the paper's Tables 4 and 5."""
_ROUNDING = 0.000005
SEEDS = range(200)


@dataclass(frozen=True, eq=False)
class Agreement:
    """How often the two labels agree: in all rows, and in the test rows of many splits."""

    rows: int
    agreeing: int
    test_rows: int
    by_seed: pd.Series
    """Agreeing test rows."""

    @classmethod
    def of(cls, protocol: Protocol, seeds: Iterable[int] = SEEDS) -> "Agreement":
        agree = (protocol.features[SECOND_LABEL].to_numpy() == 0) == protocol.fake
        counts = {seed: agree[replace(protocol, seed=seed).split.test].sum() for seed in seeds}
        return cls(len(agree), int(agree.sum()), len(protocol.split.test), pd.Series(counts))

    @property
    def share(self) -> float:
        return self.agreeing / self.rows

    def _print_alike(self, counts: np.ndarray) -> np.ndarray:
        return np.abs(counts / self.test_rows - PRINTED_ACCURACY) <= _ROUNDING

    @property
    def matching_seeds(self) -> list[int]:
        """Those whose split gives the printed accuracy to its last digit."""
        return self.by_seed.index[self._print_alike(self.by_seed.to_numpy())].tolist()

    @property
    def chance(self) -> float:
        """That one split, named beforehand, gives it."""
        counts = np.flatnonzero(self._print_alike(np.arange(self.test_rows + 1)))
        return float(stats.hypergeom.pmf(counts, self.rows, self.agreeing, self.test_rows).sum())

    @property
    def explains_the_paper(self) -> bool:
        return abs(self.share - PRINTED_ACCURACY) <= MARGIN


def accuracy_holds_up(agreement: Agreement | None, leak_free: Estimate | NotRun | None) -> Answer:
    """By the models' accuracy without the second label, where the features are at hand.

    From the labels alone, by a trivial baseline: the printed accuracy says nothing for the other
    features if copying the second label does as well.
    """
    if isinstance(leak_free, Estimate):
        if leak_free.value >= PRINTED_ACCURACY - MARGIN:
            return "yes"
        return "no" if leak_free.high < PRINTED_ACCURACY - MARGIN else "inconclusive"
    if agreement is None:
        return "not tested"
    return "no" if agreement.explains_the_paper else "inconclusive"
