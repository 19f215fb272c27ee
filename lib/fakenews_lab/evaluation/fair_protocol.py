"""One division of a corpus for every method, with duplicates and groups each on one side."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.errors import LabError
from fakenews_lab.evaluation.duplicates import merged_groups
from fakenews_lab.evaluation.splits import Split, folds, group_codes, grouped_split

_LARGEST_GROWTH = 0.2


@dataclass(frozen=True, eq=False)
class FairProtocol:
    split: Split
    validation: list[Split]
    """Folds of the training rows, as positions among them."""
    training_groups: np.ndarray
    left_out: int
    """Rows on neither side, because they repeat a text of another group."""


def sampled(rows: np.ndarray, fake: np.ndarray, count: int, seed: int) -> np.ndarray:
    """About `count` of the rows, in their order and in the same class shares."""
    order = np.random.default_rng(seed).permutation(rows)
    sides = [order[fake[order] == label] for label in (0, 1)]
    kept = [side[: max(2, round(count * len(side) / len(order)))] for side in sides]
    return np.sort(np.concatenate(kept))


def capped(split: Split, fake: np.ndarray, rows: int | None, seed: int) -> Split:
    """The same test rows with at most `rows` training rows, in the same class shares."""
    if rows is None or rows >= len(split.train):
        return split
    return Split(sampled(split.train, fake, rows, seed), split.test, split.test_groups)


def indivisible_units(corpus: Corpus, duplicates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows to use, and for each the unit that must not be divided."""
    rows, units = np.arange(len(corpus)), merged_groups(duplicates, corpus.group)
    if corpus.group is None:
        return rows, units
    given = group_codes(corpus.group)
    if np.bincount(units).max() - np.bincount(given).max() <= _LARGEST_GROWTH * len(rows):
        return rows, units
    # Outlets that reprint each other would fuse into one unit. A text stays where it first appears.
    rows = np.flatnonzero(given == pd.Series(given).groupby(duplicates).transform("first"))
    return rows, given[rows]


def _most_folds(fake: np.ndarray, units: np.ndarray, wanted: int, seed: int) -> list[Split]:
    for count in range(wanted, 2, -1):
        try:
            return folds(fake, count, seed, units)
        except LabError:
            continue
    return folds(fake, 2, seed, units)


def fair_protocol(
    corpus: Corpus, duplicates: np.ndarray, test_size: float, validation_folds: int, seed: int
) -> FairProtocol:
    """Test rows, and folds of the rest. There are fewer folds if there are too few groups."""
    rows, units = indivisible_units(corpus, duplicates)
    outer = grouped_split(corpus.fake[rows], units, test_size, seed)
    train, training_units = rows[outer.train], units[outer.train]
    return FairProtocol(
        Split(train, rows[outer.test], outer.test_groups),
        _most_folds(corpus.fake[train], training_units, validation_folds, seed),
        training_units,
        len(corpus) - len(rows),
    )
