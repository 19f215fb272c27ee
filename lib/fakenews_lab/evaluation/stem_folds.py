"""The two ways in which the INSGA-2 study divides a corpus: the paper's, and one without leaks."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.evaluation.duplicates import exact_duplicate_groups, near_duplicate_groups
from fakenews_lab.evaluation.fair_protocol import indivisible_units
from fakenews_lab.evaluation.front_tables import table_of
from fakenews_lab.evaluation.repeats import copied_from_training
from fakenews_lab.evaluation.splits import Split, folds
from fakenews_lab.evaluation.stem_data import StemData
from fakenews_lab.text.source_marks import without_marks

AUTHORS_SEED = 42
FEWEST_STEMS_OF_A_COPY = 10
"""Rows of a matrix with fewer stems than this can be equal by chance."""


def has_authors_folds(corpus: Corpus) -> bool:
    return "authors_row" in corpus.columns


def papers_folds(corpus: Corpus, count: int, seed: int) -> list[Split]:
    """On the authors' matrices, the folds of their program. Elsewhere, stratified ones."""
    if not has_authors_folds(corpus):
        return folds(corpus.fake, count, seed, corpus.group)
    place, total = corpus.columns["authors_row"], corpus.columns["authors_rows"].iloc[0]
    theirs = KFold(count, shuffle=True, random_state=AUTHORS_SEED).split(np.arange(total))
    return [Split(*(np.flatnonzero(place.isin(rows)) for rows in sides)) for sides in theirs]


def _equal_rows(corpus: Corpus) -> np.ndarray:
    assert corpus.features is not None
    bits = corpus.features.to_numpy() > 0
    same = pd.factorize(pd.Series(map(bytes, np.packbits(bits, axis=1))))[0]
    telling = bits.sum(axis=1) >= FEWEST_STEMS_OF_A_COPY
    return np.where(telling, same, len(same) + np.arange(len(same)))


def without_leaks(corpus: Corpus) -> Corpus:
    """Without marks of a text's source, and with copies and near copies in one group."""
    if corpus.text is None:
        copies = _equal_rows(corpus)
    else:
        corpus = replace(corpus, text=without_marks(corpus.text))
        copies = near_duplicate_groups(corpus.text)
    rows, units = indivisible_units(corpus, copies)
    return replace(corpus.take(rows), group=pd.Series(units))


def _with_a_copy_in_training(data: StemData) -> int:
    text = data.corpus.text
    copies = _equal_rows(data.corpus) if text is None else exact_duplicate_groups(text)
    return sum(int(copied_from_training(copies, fold).sum()) for fold in data.splits)


def leaks(datasets: Mapping[str, StemData]) -> pd.DataFrame:
    """How many test rows have a copy in training, and how many texts name Reuters, by class."""
    rows = {}
    for name, data in datasets.items():
        text, fake = data.corpus.text, data.corpus.fake
        names = None if text is None else text.str.contains("(Reuters)", regex=False).to_numpy()
        rows[name] = {"test rows with a copy in training": _with_a_copy_in_training(data)} | {
            f"{target} rows with “(Reuters)”": (
                None if names is None else int(names[fake == label].sum())
            )
            for target, label in (("real", 0), ("fake", 1))
        }
    return table_of(rows, ["dataset"])
