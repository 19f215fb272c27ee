"""The computed sentences of the TruthSeeker study."""

from typing import SupportsFloat

import pandas as pd

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.truthseeker_sources import REASSEMBLED
from fakenews_lab.evaluation.protocols import has_second_label
from fakenews_lab.evaluation.reductions import EVERY_FEATURE, RANKED
from fakenews_lab.evaluation.results import Difference, Estimate, NotRun, values
from fakenews_lab.evaluation.second_label import PRINTED_ACCURACY, Agreement
from fakenews_lab.evaluation.selection_contests import MEAN, PAPERS_LARGEST_SET
from fakenews_lab.evaluation.selection_tests import GA_AGAINST_RIVALS
from fakenews_lab.evaluation.verdicts import MARGIN

_PRINTED = f"{PRINTED_ACCURACY:.3%}"
_ONE_SPLIT = ", but one split cannot settle it"
_MODELS = {
    "NB": "naive Bayes",
    "LR": "logistic regression",
    "KNN": "nearest neighbours",
    "MLP": "the perceptron",
    "SVM": "the SVM",
    "DT": "the decision tree",
    "RF": "the random forest",
}


def _name(corpus: Corpus) -> str:
    return f"{len(corpus):,} rows of {corpus.title}" if corpus.sampled_from else corpus.title


def _points(gap: SupportsFloat) -> str:
    return f"{100 * float(gap):+.1f}".replace("-", "−")


def _over(splits: int, corpus: Corpus) -> str:
    name = _name(corpus) if has_second_label(corpus) else f"another corpus ({_name(corpus)})"
    return f"Over {splits} splits of {name}" if splits > 1 else f"On {name}"


def seed_search(agreement: Agreement, labels: Corpus) -> str:
    """Which splits give the printed accuracy, and where the labels came from."""
    seeds, tried = agreement.matching_seeds, len(agreement.by_seed)
    which = f"none gives the printed {_PRINTED}"
    if seeds:
        count = f"{agreement.by_seed[seeds[0]]:,} of {agreement.test_rows:,} test tweets"
        named = ", ".join(map(str, seeds))
        subject = f"only seed {named} gives" if len(seeds) == 1 else f"seeds {named} give"
        which = f"{subject} exactly the printed {_PRINTED} ({count})"
    origin = f" Our labels were {REASSEMBLED}." if REASSEMBLED in labels.notes else ""
    return (
        "TruthSeeker labels both a tweet and the fact-checked statement that it discusses. "
        f"The two labels agree on {agreement.share:.1%} of all tweets. "
        f"Of {tried} random splits, {which}.{origin}"
    )


def accuracy_evidence(
    agreement: Agreement | None, leak_free: Estimate | NotRun | None, corpus: Corpus
) -> str:
    if agreement is None:
        return "This run did not read TruthSeeker's two labels."
    if corpus.generated:
        return "Only generated labels were at hand, and they say nothing about the paper."
    opening = "We infer a leak: the" if agreement.explains_the_paper else "The"
    ending = "the other features were not at hand"
    if leak_free is not None:
        ending = f"without it, the best model scores {leak_free:.1%} on {_name(corpus)}"
    return (
        f"{opening} paper lists the fact-checker's verdict as a feature, and copying it, "
        f"with no model, is right on {agreement.share:.1%} of tweets; {ending}."
    )


def ensemble_evidence(gap: Difference | NotRun, splits: int, corpus: Corpus) -> str:
    if isinstance(gap, NotRun):
        return f"The comparison is missing: {gap}."
    ending = f" (95% interval {_points(gap.low)} to {_points(gap.high)})"
    return (
        f"{_over(splits, corpus)}, the best ensemble's accuracy minus the best single "
        f"classifier's is {_points(gap)} points{ending if splits > 1 else _ONE_SPLIT}."
    )


def selector_evidence(
    gains: pd.DataFrame, rival: str, splits: int, corpus: Corpus, features: int
) -> str:
    """`gains` are those of RFE and SelectKBest over `rival`: the mean, then each model's."""
    rfe, kbest = (gains.at[MEAN, method] for method in RANKED)
    for mean in (rfe, kbest):
        if isinstance(mean, NotRun):
            return f"The comparison is missing: {mean}."
    each = values(gains.drop(MEAN)).mean(axis=1)
    top = each.idxmax()
    ending = (
        f": {_points(each[top])} for {_MODELS.get(top, top)}, "
        f"and {_points(each.drop(top).mean())} for the other classifiers"
    )
    if splits == 1:
        ending = _ONE_SPLIT
    elif features <= PAPERS_LARGEST_SET and min(rfe.value, kbest.value) < MARGIN:
        ending = f", but {features} features are too few to count against the paper"
    return (
        f"{_over(splits, corpus)}, with features on one scale, RFE and SelectKBest change mean "
        f"accuracy by {_points(rfe)} and {_points(kbest)} points against {rival}{ending}."
    )


def _tally(lines: pd.DataFrame) -> str:
    better, worse, tests = (int(lines[column].sum()) for column in ("better", "worse", "tests"))
    return f"clearly better in {better} of {tests} comparisons and worse in {worse}"


def unscaled_effects(effects: pd.DataFrame, corpus: Corpus) -> str:
    """`effects` are those of one protocol, on unscaled features."""
    ranked = effects.loc[[f"{method} against {EVERY_FEATURE}" for method in RANKED]]
    return (
        f"On {_name(corpus)}, left unscaled as we infer for the paper's figures, RFE and "
        f"SelectKBest against all features are {_tally(ranked)}. PCA is "
        f"{_tally(effects.loc[[f'PCA against {EVERY_FEATURE}']])}."
    )


def genetic_effects(effects: pd.DataFrame, rows: int, training_rows: int) -> str:
    """`effects` are those of one protocol, on standardised features."""
    seen = "all" if rows == training_rows else f"the same {rows:,} of the"
    return (
        f"Standardised, the genetic algorithm's features are "
        f"{_tally(effects.loc[[GA_AGAINST_RIVALS]])}, against as many from RFE and SelectKBest. "
        f"All three chose on {seen} {training_rows:,} training rows. The search's size is our "
        "guess, and a larger one may do better."
    )
