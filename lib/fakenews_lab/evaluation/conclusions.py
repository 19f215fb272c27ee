"""Whether one of a paper's conclusions reproduces, and whether it holds up."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Literal

import numpy as np

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.registry import entry_for
from fakenews_lab.evaluation.results import Difference, Pick
from fakenews_lab.evaluation.verdicts import EXCUSED, RULINGS, Ruling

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


def among(winner: object, expected: Collection[str]) -> Answer:
    """Whether a ranking's winner is one of those that the paper expects."""
    if not isinstance(winner, Pick):
        return "not tested"
    if winner.best in expected:
        return "yes"
    return "inconclusive" if set(winner.contenders) & set(expected) else "no"


def holds_up(found: Answer, on: Sequence[Corpus], papers: Collection[str]) -> Answer:
    """`found`, unless it is a `no` from one corpus alone that is none of the paper's, `papers`."""
    # A corpus in another form, such as its labels alone, shares its folder.
    folders = {entry_for(name).folder for name in papers}
    theirs = any(
        c.status in ("complete", "partial") and entry_for(c.name).folder in folders for c in on
    )
    return "inconclusive" if found == "no" and len(on) < 2 and not theirs else found


def reproduces(rulings: Iterable[Ruling], found: Answer | None = None) -> Answer:
    """The answer of the claims that a conclusion rests on.

    `found` is the notebook's own test of the conclusion. It stands only if some of those claims
    could be ruled on, since it otherwise comes from another corpus or other settings.
    """
    rulings = list(rulings)
    counts = Counter(ruling.verdict for ruling in rulings)
    ruled = sum(counts[verdict] for verdict in RULINGS)
    if not ruled:
        return "inconclusive" if counts["indicative"] and found != "not tested" else "not tested"
    if found:
        return found
    if counts["not reproduced"] > ruled / 2:
        return "no"
    # A mismatch that a guess of ours may explain convicts nobody, but it is no support either.
    excused = sum(ruling.reason.startswith(EXCUSED) for ruling in rulings)
    tested, missed = ruled + excused, counts["not reproduced"] + excused
    agreed = counts["reproduced"] > tested / 2 and missed <= tested / 10
    return "yes" if agreed else "inconclusive"
