"""One fit: train on the training rows, answer on the test rows, and time both."""

import warnings
from time import perf_counter
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.exceptions import ConvergenceWarning

from fakenews_lab.errors import LabError
from fakenews_lab.evaluation.results import Predictions
from fakenews_lab.evaluation.splits import Holdout
from fakenews_lab.models.binary import fake_codes
from fakenews_lab.models.classical import predict_with_score


def seeded(model: BaseEstimator, seed: int) -> BaseEstimator:
    """A copy in which every `random_state` that was left unset is `seed`."""
    unset = [
        name
        for name, value in model.get_params().items()
        if name.rpartition("__")[2] == "random_state" and value is None
    ]
    return clone(model).set_params(**dict.fromkeys(unset, seed)) if unset else model


def held_out(data: Holdout, predicted: Any, score: Any, **details: Any) -> Predictions:
    """Answers for `data`'s test rows. `details` are the timings and `converged`."""
    if np.isnan(score := np.asarray(score, float)).any():
        raise LabError("Some of the model's scores are not numbers. Scale the columns first.")
    return Predictions(
        data.y_test,
        fake_codes(predicted).astype(np.int8).ravel(),
        score,
        data.test_groups,
        **details,
    )


def fit_model(model: BaseEstimator, data: Holdout) -> tuple[BaseEstimator, Predictions]:
    """A fitted copy of the model, and its predictions."""
    start = perf_counter()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ConvergenceWarning)
        fitted = clone(model).fit(data.X_train, data.y_train)
    trained = perf_counter()
    predicted, score = predict_with_score(fitted, data.X_test)
    return fitted, held_out(
        data,
        predicted,
        score,
        fit_seconds=trained - start,
        predict_seconds=perf_counter() - trained,
        converged=not any(issubclass(warning.category, ConvergenceWarning) for warning in caught),
    )


def fit_and_predict(model: BaseEstimator, data: Holdout) -> Predictions:
    return fit_model(model, data)[1]
