"""Choosing among models, or among one model's settings, by cross-validation on training rows."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import ParameterGrid

from fakenews_lab.evaluation.metrics import score
from fakenews_lab.evaluation.results import NotRun, Outcome, pooled, values
from fakenews_lab.evaluation.runner import Runner
from fakenews_lab.evaluation.splits import Holdout, folds

Model: TypeAlias = BaseEstimator | NotRun


def out_of_fold(
    runner: Runner, models: Mapping[Any, Model], data: Holdout, count: int, groups: Any = None
) -> dict[Any, Outcome]:
    """Each model's predictions for the training rows, each made without that row."""
    splits = folds(data.y_train, count, runner.seed, groups)
    parts = [split.of(data.X_train, data.y_train) for split in splits]
    outcomes = runner.run(
        {
            (key, fold): runner.fitting(model, part)
            for key, model in models.items()
            for fold, part in enumerate(parts)
        }
    )
    return {key: pooled([outcomes[key, fold] for fold in range(count)]) for key in models}


def most_accurate(outcomes: Mapping[Any, Outcome]) -> Any:
    """The key of the highest accuracy. The first wins a tie, or where nothing ran."""
    accuracies = values(pd.Series([score(outcome, "accuracy") for outcome in outcomes.values()]))
    return list(outcomes)[np.argmax(accuracies.fillna(-1))]


def best_settings(
    runner: Runner,
    models: Mapping[str, Model],
    grids: Mapping[str, Mapping[str, Sequence[Any]]],
    data: Holdout,
    count: int,
    groups: Any = None,
) -> dict[str, dict[str, Any]]:
    """A grid search of each model that can run."""
    points = {
        name: list(ParameterGrid(dict(grid)))
        for name, grid in grids.items()
        if not isinstance(models[name], NotRun)
    }
    candidates: dict[Hashable, Model] = {
        (name, at): with_settings(models[name], point)
        for name, grid in points.items()
        for at, point in enumerate(grid)
    }
    tried = out_of_fold(runner, candidates, data, count, groups)
    return {
        name: grid[most_accurate({at: tried[name, at] for at in range(len(grid))})]
        for name, grid in points.items()
    }


def with_settings(model: Model, settings: Mapping[str, Any]) -> Model:
    return model if isinstance(model, NotRun) else clone(model).set_params(**settings)


def tuned(models: Mapping[str, Model], best: Mapping[str, Mapping[str, Any]]) -> dict[str, Model]:
    """Each model with its entry of `best_settings`, if it has one."""
    return {name: with_settings(model, best.get(name, {})) for name, model in models.items()}
