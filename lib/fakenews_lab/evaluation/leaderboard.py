"""What the comparison of methods reads of a corpus, and the tables that it makes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from fakenews_lab.evaluation.equal_search import Tuned, area
from fakenews_lab.evaluation.metrics import ONE_CLASS, holm, paired_test, score, score_table, scores
from fakenews_lab.evaluation.results import Estimate, NotRun, Outcome, Predictions, as_estimate
from fakenews_lab.text.arabic import ArabicCleaner
from fakenews_lab.text.ngrams import count_character_ngrams
from fakenews_lab.text.stems import count_stems
from fakenews_lab.text.vectorisers import count_terms
from fakenews_lab.text.views import marks_apart, normalised

_LONGEST_MEAN_WORD = 15
_CHANCE_AUC = 0.5


def cleaned_counts(texts: pd.Series, language: str) -> sparse.csr_matrix:
    """The terms that the papers' methods read: stems in English and Arabic.

    In other languages, or where cleaning leaves nothing, they are words and symbols, or pairs of
    characters where spaces do not divide words.
    """
    if language != "other":
        stems, _ = (
            count_stems(texts)
            if language == "english"
            else count_terms(ArabicCleaner(stem=True).transform(texts))
        )
        if stems.nnz:
            return stems
    spelt = normalised(texts, language).str.lower()
    if spelt.str.len().sum() > _LONGEST_MEAN_WORD * (spelt.str.count(r"\s") + 1).sum():
        return count_character_ngrams(spelt, (2, 2))[0].sorted_indices()
    return count_terms(marks_apart(spelt))[0]


def ranking(outcomes: Mapping[str, Outcome]) -> pd.DataFrame:
    """Each method's scores, from the highest macro F1 down."""
    rows = {
        name: {
            "macro F1": score(outcome, "F1"),
            **scores(outcome, ["accuracy", "AUC"]),
            "precision on fake": score(outcome, "precision", "fake"),
            "recall on fake": score(outcome, "recall", "fake"),
        }
        for name, outcome in outcomes.items()
    }
    order = sorted(rows, key=lambda name: -np.nan_to_num(as_estimate(rows[name]["macro F1"]).value))
    return pd.DataFrame([rows[name] for name in order], index=pd.Index(order, name="method"))


def leads(outcomes: Mapping[str, Outcome], name: str) -> pd.Series:
    """The macro F1 of `name` minus each other method's, with Holm's correction."""
    others = {other: outcome for other, outcome in outcomes.items() if other != name}
    tests = {other: paired_test(outcomes[name], outcome, "F1") for other, outcome in others.items()}
    return holm(pd.Series(tests, dtype=object))


def timings(outcomes: Mapping[str, Outcome]) -> pd.DataFrame:
    rows = {
        name: [done, done]
        if isinstance(done, NotRun)
        else np.round([done.fit_seconds, done.predict_seconds], 3)
        for name, done in outcomes.items()
    }
    return pd.DataFrame(rows, index=["seconds to fit", "seconds to predict"]).T


def winners(tuned: Mapping[str, Tuned]) -> pd.DataFrame:
    """What each search chose and its out-of-fold scores, from the highest AUC down."""
    rows = {
        name: {
            "candidates": len(search.tried),
            "chosen": search.chosen,
            "AUC": score(search.validated, "AUC"),
            "macro F1": score(search.validated, "F1"),
        }
        for name, search in sorted(tuned.items(), key=lambda pair: -area(pair[1].validated))
    }
    return pd.DataFrame(list(rows.values()), index=pd.Index(list(rows), name="method"))


def strongest(tuned: Mapping[str, Tuned], among: Iterable[str]) -> str:
    """The one with the highest AUC in the validation folds. The test rows have no say."""
    return max(among, key=lambda name: area(tuned[name].validated))


def candidates(tuned: Mapping[str, Tuned]) -> pd.DataFrame:
    """Every candidate's out-of-fold AUC, and which were chosen."""
    tried = {
        (name, settings): outcome
        for name, search in tuned.items()
        for settings, outcome in search.tried.items()
    }
    table = score_table(tried, ["AUC"], names=["method", "settings"])
    # A candidate has no cut yet, so remarks on its labels would mislead.
    table = table.map(
        lambda cell: replace(cell, remark="") if getattr(cell, "remark", "") == ONE_CLASS else cell
    )
    return table.assign(chosen=[settings == tuned[name].chosen for name, settings in tried])


def above_chance(*areas: Estimate | NotRun) -> bool:
    """Whether every one of these AUCs has its whole interval above one half."""
    return all(as_estimate(each).low > _CHANCE_AUC for each in areas)


def reliability(outcome: Predictions, bins: int = 10) -> pd.DataFrame:
    """In equally full bins: the mean score, and the share of fakes with Wilson's interval."""
    edges = np.quantile(outcome.score, np.linspace(0, 1, bins + 1)[1:-1])
    rows = pd.DataFrame({"score": outcome.score, "share": outcome.truth})
    by_bin = rows.groupby(np.searchsorted(edges, outcome.score))
    table, count, z = by_bin.mean(), by_bin.size(), 1.96
    centre = (table["share"] * count + z**2 / 2) / (count + z**2)
    half = z * np.sqrt(table["share"] * (1 - table["share"]) * count + z**2 / 4) / (count + z**2)
    return table.assign(rows=count, low=centre - half, high=centre + half)


def calibration_error(outcome: Predictions) -> float:
    """How far the score lies from the share of fakes, averaged over the bins of `reliability`."""
    table = reliability(outcome)
    return float(np.average(abs(table["score"] - table["share"]), weights=table["rows"]))
