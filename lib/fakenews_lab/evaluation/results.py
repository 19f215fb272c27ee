"""What a fit returns, and the cells that result tables are made of."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from fakenews_lab.models.binary import fake_codes

SIGNIFICANCE = 0.05


@dataclass(frozen=True, eq=False)
class Predictions:
    """A model's answers on held-out rows, beside the truth."""

    truth: np.ndarray
    predicted: np.ndarray
    score: np.ndarray
    """Rises with "fake"."""
    groups: np.ndarray | None = None
    fit_seconds: float = 0.0
    predict_seconds: float = 0.0
    converged: bool = True

    def __post_init__(self) -> None:
        for labels in ("truth", "predicted"):
            object.__setattr__(self, labels, fake_codes(getattr(self, labels)))

    @property
    def one_class(self) -> bool:
        return bool(self.predicted.min() == self.predicted.max())


@dataclass(frozen=True)
class NotRun:
    """Stands where a result would: `NotRun("not run in this profile")`, or "failed: ..."."""

    reason: str

    def __format__(self, spec: str) -> str:
        return self.reason


Outcome = Predictions | NotRun


@dataclass(frozen=True)
class Estimate:
    """A measured value with its 95% interval. It formats as its value: `f"{estimate:.3f}"`."""

    value: float
    low: float = np.nan
    high: float = np.nan
    remark: str = ""
    reruns: tuple[float, ...] = field(default=(), kw_only=True)
    """The same statistic from each of several runs, with other seeds or splits."""

    def __float__(self) -> float:
        return float(self.value)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec or "z.3f")

    def with_interval(self) -> str:
        return f"{self} (95% interval {self.low:z.3f} to {self.high:z.3f})"


@dataclass(frozen=True)
class Difference(Estimate):
    """First minus second, from a paired test."""

    p: float = np.nan

    def __format__(self, spec: str) -> str:
        return format(self.value, spec or "+z.3f")

    @property
    def direction(self) -> str:
        """Completes "the first is ... the second"."""
        if not self.p < SIGNIFICANCE or self.value == 0:
            return "not distinguishable from"
        return "better than" if self.value > 0 else "worse than"


@dataclass(frozen=True)
class Pick:
    """The winner of a ranking or a search, and the other answers that noise allows."""

    best: str
    contenders: Collection[str] = ()

    def __format__(self, spec: str) -> str:
        return str(self.best)


def pooled(outcomes: Sequence[Outcome]) -> Outcome:
    """The folds of one cross-validation as one set of held-out predictions."""
    parts = [part for part in outcomes if isinstance(part, Predictions)]
    if len(parts) < len(outcomes):
        return next(part for part in outcomes if isinstance(part, NotRun))
    groups = [part.groups for part in parts if part.groups is not None]
    return Predictions(
        np.concatenate([part.truth for part in parts]),
        np.concatenate([part.predicted for part in parts]),
        np.concatenate([part.score for part in parts]),
        np.concatenate(groups) if groups else None,
        sum(part.fit_seconds for part in parts),
        sum(part.predict_seconds for part in parts),
        all(part.converged for part in parts),
    )


def as_estimate(cell: object) -> Estimate:
    """Any cell as an estimate; one that holds no number has the value NaN."""
    if isinstance(cell, Estimate):
        return cell
    return Estimate(float(cell) if isinstance(cell, int | float | np.number) else np.nan)


def values(table: pd.DataFrame | pd.Series) -> pd.DataFrame | pd.Series:
    """A result table as plain numbers, for sorting and choosing."""
    return table.map(lambda cell: as_estimate(cell).value).astype(float)


def tidy(table: pd.DataFrame, column_name: str = "metric") -> pd.DataFrame:
    """One row a cell: the index levels, the column's name, and value, low and high."""
    long = table.rename_axis(columns=column_name).stack().rename("cell").reset_index()
    cells = [as_estimate(cell) for cell in long.pop("cell")]
    parts = {part: [getattr(cell, part) for cell in cells] for part in ("value", "low", "high")}
    return long.assign(**parts)
