"""No estimator, transformer or function takes an option that it does not know."""

import pkgutil
from importlib import import_module
from typing import Literal, get_origin, get_type_hints

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator
from sklearn.svm import LinearSVC
from sklearn.utils import get_tags

from fakenews_lab import models, selection, text
from fakenews_lab.errors import LabError
from fakenews_lab.models import classical
from fakenews_lab.models.crowding import crowding_operator
from fakenews_lab.models.evolved_rules import choose_stems
from fakenews_lab.models.nsga2 import Search
from fakenews_lab.models.rules import PackedRows
from fakenews_lab.models.similarity_rules import SimilarityProblem
from fakenews_lab.selection.filters import BestColumns
from fakenews_lab.selection.rankings import univariate_order
from fakenews_lab.text.english import EnglishCleaner
from fakenews_lab.text.source_marks import without_marks
from fakenews_lab.text.style import StyleFeatures
from fakenews_lab.text.vectorisers import TermCounts, TermWeights

Y = np.arange(20) % 2
X = np.random.default_rng(0).integers(3, size=(20, 4))
TEXTS = ["one text", "another text"] * 10
NEED_AN_EXTRA = {"networks", "accelerated_svm", "accelerated_neighbours"}


def declared_options():
    """Every estimator's parameters that are a `Literal` or a `bool`, so a new one is tested too."""
    for package in (models, selection, text):
        for name in sorted(
            {m.name for m in pkgutil.iter_modules(package.__path__)} - NEED_AN_EXTRA
        ):
            module = import_module(f"{package.__name__}.{name}")
            for kind in vars(module).values():
                own = isinstance(kind, type) and kind.__module__ == module.__name__
                if own and issubclass(kind, BaseEstimator):
                    for option, hint in get_type_hints(kind.__init__).items():
                        if hint is bool or get_origin(hint) is Literal:
                            yield kind, option


def test_the_search_for_options_finds_them():
    assert {(TermWeights, "weighting"), (EnglishCleaner, "stem")} < set(declared_options())


@pytest.mark.parametrize(("kind", "option"), list(declared_options()))
def test_an_estimator_names_its_unknown_option(kind, option):
    wrapped = [LinearSVC()] if "estimator" in get_type_hints(kind.__init__) else []
    estimator = kind(*wrapped, **{option: "tf-idf"})
    with pytest.raises(LabError, match=f"{option} is one of .*, not 'tf-idf'"):
        estimator.fit(TEXTS if get_tags(estimator).input_tags.string else X, Y)


@pytest.mark.parametrize(
    "call",
    [
        crowding_operator,
        lambda option: Search(mutation_per=option),
        lambda option: SimilarityProblem(PackedRows(X, Y), option),
        lambda option: choose_stems(X, Y, 2, option),
        lambda option: univariate_order(option, X, Y),
        lambda option: BestColumns(option).fit(X, Y),
        lambda option: without_marks(TEXTS, [option]),
        lambda option: EnglishCleaner(stem=option).transform(TEXTS),
        lambda option: TermWeights().fit(X).set_params(weighting=option).transform(X),
        lambda option: classical.support_vector_machine(kernel=option).fit(X, Y),
        lambda option: classical.support_vector_machine(gamma=option).fit(X, Y),
        lambda option: classical.random_forest(criterion=option).fit(X, Y),
        lambda option: classical.nearest_neighbours(weights=option, algorithm="brute").fit(X, Y),
        lambda option: classical.nearest_neighbours(algorithm=option).fit(X, Y),
    ],
)
def test_a_function_names_its_unknown_option(call):
    with pytest.raises(ValueError, match="'unheard-of'"):
        call("unheard-of")


@pytest.mark.parametrize("transformer", [EnglishCleaner(), TermCounts(), StyleFeatures()])
@pytest.mark.parametrize("given", ["one text", pd.DataFrame({"text": TEXTS}), {"text": TEXTS}])
def test_a_string_or_a_table_does_not_pass_for_texts(transformer, given):
    with pytest.raises(LabError, match="Expected"):
        transformer.fit_transform(given)


def test_no_marks_leave_a_text_as_it_is():
    assert without_marks(TEXTS, []).tolist() == TEXTS
