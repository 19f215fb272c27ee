"""Whether one of a paper's conclusions reproduces, and whether it holds up."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

import numpy as np

from fakenews_lab.evaluation.results import Difference
from fakenews_lab.evaluation.verdicts import RULINGS, Ruling

Answer = Literal["yes", "no", "inconclusive", "not tested"]


def supported(tests: Iterable[object], smallest: float = 0.0) -> Answer:
    """The answer of several tests, each signed so that a positive difference favours the paper.

    A test speaks against the paper if it finds a loss, or if its interval lies below `smallest`,
    the least gain that would count. Finding nothing is no evidence either way.
    """
    done = [test for test in tests if isinstance(test, Difference) and not np.isnan(test.value)]
    if not done:
        return "not tested"
    gains = sum(test.direction == "better than" for test in done)
    losses = sum(test.direction == "worse than" for test in done)
    # Intervals are not adjusted for the number of tests, so they alone never establish a loss.
    too_small = sum(
        test.direction == "not distinguishable from" and max(test.high, 0) < smallest
        for test in done
    )
    if gains > len(done) / 2 and not losses:
        return "yes"
    return "no" if losses + too_small > len(done) / 2 and not gains else "inconclusive"


def reproduces(rulings: Iterable[Ruling], found: Answer | None = None) -> Answer:
    """The answer of the claims that a conclusion rests on.

    `found` is the notebook's own test of the conclusion. It stands only if some of those claims
    could be ruled on, since it otherwise comes from another corpus or other settings.
    """
    counts = Counter(ruling.verdict for ruling in rulings)
    ruled = sum(counts[verdict] for verdict in RULINGS)
    if not ruled:
        return "inconclusive" if counts["indicative"] and found != "not tested" else "not tested"
    if found:
        return found
    if counts["not reproduced"] > ruled / 2:
        return "no"
    agreed = counts["reproduced"] > ruled / 2 and counts["not reproduced"] <= ruled / 10
    return "yes" if agreed else "inconclusive"
