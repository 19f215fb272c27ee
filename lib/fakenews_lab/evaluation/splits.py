"""Which rows train and which rows test. Labels are anything that `fake_codes` reads."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold, train_test_split

from fakenews_lab.errors import LabError
from fakenews_lab.models.binary import fake_codes


def take_rows(X: Any, rows: np.ndarray) -> Any:
    """Rows by position, of an array, a sparse matrix, a series or a data frame."""
    return X.iloc[rows] if isinstance(X, pd.Series | pd.DataFrame) else X[rows]


@dataclass(frozen=True, eq=False)
class Holdout:
    """Everything that one fit needs. Its labels become 1 for fake and 0 for real."""

    X_train: Any
    y_train: np.ndarray
    X_test: Any
    y_test: np.ndarray
    test_groups: np.ndarray | None = None
    """Set for a grouped split, whose intervals resample whole groups."""

    def __post_init__(self) -> None:
        for name in ("y_train", "y_test"):
            if (labels := getattr(self, name)) is not None:
                object.__setattr__(self, name, fake_codes(labels))


@dataclass(frozen=True, eq=False)
class Split:
    train: np.ndarray
    test: np.ndarray
    test_groups: np.ndarray | None = None

    def of(self, X: Any, y: np.ndarray) -> Holdout:
        train, test, y = self.train, self.test, fake_codes(y)
        return Holdout(take_rows(X, train), y[train], take_rows(X, test), y[test], self.test_groups)


def _require_rows(y: np.ndarray, needed: int, purpose: str) -> None:
    real, fake = np.bincount(y, minlength=2)
    if min(real, fake) < needed:
        raise LabError(
            f"Too few rows for {purpose}: each class needs {needed}, "
            f"and there are {fake} fake and {real} real."
        )


def random_split(y: np.ndarray, test_size: float, seed: int, *, stratify: bool = True) -> Split:
    """The rows that scikit-learn's `train_test_split` picks, in its order."""
    y = fake_codes(y)
    _require_rows(y, int(np.ceil(1 / min(test_size, 1 - test_size))), "a split")
    train, test = train_test_split(
        np.arange(len(y)), test_size=test_size, random_state=seed, stratify=y if stratify else None
    )
    return Split(train, test)


def group_codes(groups: Any) -> np.ndarray:
    """One number a group. A row whose group is unknown stands alone."""
    codes, known = pd.factorize(pd.Series(groups))
    unknown = codes < 0
    codes[unknown] = len(known) + np.arange(unknown.sum())
    return codes


def _shuffled_by_class(y: np.ndarray, codes: np.ndarray, seed: int) -> list[np.ndarray]:
    """The groups in random order: the mostly real ones, and the mostly fake ones."""
    mostly_fake = np.bincount(codes, y) > np.bincount(codes) / 2
    rng = np.random.default_rng(seed)
    return [rng.permutation(np.flatnonzero(mostly_fake == label)) for label in (False, True)]


def _grouped(y: np.ndarray, codes: np.ndarray, in_test: np.ndarray) -> Split:
    train, test = np.flatnonzero(~in_test), np.flatnonzero(in_test)
    if min(len(np.unique(y[train])), len(np.unique(y[test]))) < 2:
        raise LabError(
            f"Too few groups: {codes.max() + 1} cannot be divided so that "
            "the training rows and the test rows each hold both classes."
        )
    return Split(train, test, codes[test])


def grouped_split(y: np.ndarray, groups: Any, test_size: float, seed: int) -> Split:
    """Whole groups on one side, with about `test_size` of each class's rows in the test part."""
    y, codes = fake_codes(y), group_codes(groups)
    sizes = np.bincount(codes)
    held_out = np.zeros(len(sizes), bool)
    for order in _shuffled_by_class(y, codes, seed):
        wanted = test_size * sizes[order].sum()
        room = wanted
        for group in order:
            if sizes[group] <= room + wanted / 4 and room > sizes[group] / 2:
                held_out[group] = True
                room -= sizes[group]
        if len(order) > 1 and room == wanted:
            held_out[order[np.argmin(sizes[order])]] = True
    return _grouped(y, codes, held_out[codes])


def folds(y: np.ndarray, count: int, seed: int, groups: Any = None) -> list[Split]:
    """Stratified folds; with `groups`, each group falls in one fold."""
    y = fake_codes(y)
    _require_rows(y, count, f"{count} folds")
    if groups is None:
        splitter = StratifiedKFold(count, shuffle=True, random_state=seed)
        return [Split(train, test) for train, test in splitter.split(y, y)]
    codes = group_codes(groups)
    sizes = np.bincount(codes)
    fold_of = np.zeros(len(sizes), int)
    for order in _shuffled_by_class(y, codes, seed):
        filled = [0] * count
        for group in order:
            emptiest = filled.index(min(filled))
            fold_of[group] = emptiest
            filled[emptiest] += int(sizes[group])
    return [_grouped(y, codes, fold_of[codes] == fold) for fold in range(count)]
