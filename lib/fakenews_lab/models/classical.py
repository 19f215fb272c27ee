"""The SVM, forest and neighbours: scikit-learn-intelex's where it installs, else scikit-learn's."""

from typing import Any

from sklearn import ensemble, neighbors, svm
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline

from fakenews_lab.models.binary import fake_codes, fake_position

try:
    from sklearnex import ensemble as fast_ensemble

    from fakenews_lab.models.accelerated_neighbours import AcceleratedNeighbours
    from fakenews_lab.models.accelerated_svm import AcceleratedSVC

    ACCELERATED = True
except ImportError:
    ACCELERATED = False

# Slow to predict, and their label is their score cut at its midpoint. Our own estimators say the
# same of themselves with the attribute `label_follows_score`.
_LABEL_FOLLOWS_SCORE = {"SVC", "KNeighborsClassifier", "RandomForestClassifier"}
_LIBSVM_STEPS = 10_000_000
"""libsvm's own limit, which scikit-learn lifts."""


def support_vector_machine(**settings: Any) -> BaseEstimator:
    """An exact `SVC` that always stops. Its scores come from `decision_function`."""
    kernel = settings.get("kernel")
    if ACCELERATED and kernel != "precomputed" and not callable(kernel):
        return AcceleratedSVC(n_jobs=1, **settings)
    return svm.SVC(**{"max_iter": _LIBSVM_STEPS, **settings})


def random_forest(**settings: Any) -> BaseEstimator:
    library = fast_ensemble if ACCELERATED else ensemble
    return library.RandomForestClassifier(n_jobs=1, **settings)


def nearest_neighbours(**settings: Any) -> BaseEstimator:
    """Accelerated with `algorithm="brute"` alone: intelex's tree misses some neighbours."""
    fast = ACCELERATED and settings.get("algorithm") == "brute"
    return (AcceleratedNeighbours if fast else neighbors.KNeighborsClassifier)(n_jobs=1, **settings)


def _fake_at(model: BaseEstimator) -> int:
    return fake_position(getattr(model, "classes_", (0, 1)))


def fake_score(model: BaseEstimator, X: Any) -> Any:
    """A score that rises with "fake": the probability if the model has one, else the margin."""
    if hasattr(model, "predict_proba"):
        return model.predict_proba(X)[:, _fake_at(model)]
    if hasattr(model, "decision_function"):
        return model.decision_function(X) * (1 if _fake_at(model) else -1)
    return fake_codes(model.predict(X))


def predict_with_score(model: BaseEstimator, X: Any) -> tuple[Any, Any]:
    """Which rows are called fake, and `fake_score`: in one pass where that gives the same."""
    if isinstance(model, Pipeline):
        return predict_with_score(model[-1], model[:-1].transform(X) if len(model) > 1 else X)
    score = fake_score(model, X)
    kinds = {kind.__name__ for kind in type(model).__mro__}
    follows = kinds & _LABEL_FOLLOWS_SCORE or getattr(model, "label_follows_score", False)
    if follows and _fake_at(model):  # a tie goes to the first class, which must then be real
        return score > (0.5 if hasattr(model, "predict_proba") else 0), score
    return fake_codes(model.predict(X)), score
