"""What in a corpus would let a model score well without learning anything about fake news."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.metrics import f1_score

from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.evaluation.duplicates import exact_duplicate_groups, near_duplicate_groups
from fakenews_lab.evaluation.fitting import fit_and_predict
from fakenews_lab.evaluation.metrics import score, trivial_baselines
from fakenews_lab.evaluation.results import as_estimate
from fakenews_lab.evaluation.shortcuts import ColumnRule, ContainsRule
from fakenews_lab.evaluation.splits import (
    Split,
    group_codes,
    grouped_split,
    random_split,
    take_rows,
)
from fakenews_lab.models.binary import fake_codes
from fakenews_lab.text.tokens import tokenise
from fakenews_lab.text.vectorisers import count_terms
from fakenews_lab.text.views import marks_apart

EXACT, NEAR, CONFLICTING = "exact duplicates", "near duplicates", "same text under both labels"
ALARM_SHARES = {EXACT: 0.01, NEAR: 0.01, CONFLICTING: 0.001}
BY_CHANCE = "could be chance, among so many rules on so few rows"
_FALSE_ALARMS = 0.05
"""The most that chance should raise, for each kind of rule, however many of the kind are tried."""
_TEST_SIZE = 0.3
_LONGEST_CHAIN = 0.1
_SHORTLIST = 10
_SHOWN = 3
_ROWS_FOR_TOKENS = 20_000

Rule = tuple[BaseEstimator, Any, int]
"""A rule, the one thing that it reads of each row, and how many of its kind were searched."""


@dataclass(frozen=True, eq=False)
class Audit:
    groups: np.ndarray
    """One number a row, shared by exact and near duplicates."""
    templated: int
    """Rows in chains of near duplicates too long to keep together. Their exact copies still are."""
    repeats: pd.DataFrame
    shortcuts: pd.DataFrame

    def alarms(self) -> list[str]:
        """Each alarm in a few words, shortcuts first."""
        rules, repeats = (table[table["alarm"]] for table in (self.shortcuts, self.repeats))
        return [
            f"the {kind}{f' “{name}”' if name else ''} alone reaches macro F1 {f1}"
            for (kind, name), f1 in rules["macro F1"].items()
        ] + [
            f"{rows:,} rows {'hold the' if check == CONFLICTING else 'are'} {check}"
            for check, rows in repeats["rows"].items()
        ]


def _variants(exact: np.ndarray, near: np.ndarray) -> np.ndarray:
    """How many distinct texts each group of near duplicates holds."""
    return np.bincount(near[np.unique(exact, return_index=True)[1]])


def _repeats(exact: np.ndarray, near: np.ndarray, fake: np.ndarray) -> pd.DataFrame:
    copies, fakes = np.bincount(exact), np.bincount(exact, fake)
    torn = (fakes > 0) & (fakes < copies)
    variants = _variants(exact, near)
    found = {
        EXACT: ((copies > 1).sum(), len(exact) - len(copies)),
        NEAR: ((variants > 1).sum(), len(copies) - len(variants)),
        CONFLICTING: (torn.sum(), copies[torn].sum()),
    }
    table = pd.DataFrame(found, index=["texts", "rows"]).T.rename_axis("check")
    table["share of rows"] = table["rows"] / len(exact)
    return table.assign(alarm=table["share of rows"] >= pd.Series(ALARM_SHARES))


def telling_tokens(texts: pd.Series, fake: np.ndarray, count: int) -> list[str]:
    """The tokens whose presence best separates the classes, with or without their punctuation."""
    fake = fake_codes(fake)
    shortlist: list[str] = []
    for spelt in (texts, marks_apart(texts)):
        counts, tokens = count_terms(spelt)
        real_share, fake_share = (
            np.bincount(counts[fake == side].indices, minlength=len(tokens)) / (fake == side).sum()
            for side in (0, 1)
        )
        shortlist += list(
            tokens[np.argsort(-abs(fake_share - real_share), kind="stable")[:_SHORTLIST]]
        )

    def separation(token: str) -> float:
        return f1_score(fake, ContainsRule(token).fit(texts, fake).predict(texts), average="macro")

    picked: list[str] = []
    for token in sorted(dict.fromkeys(shortlist), key=separation, reverse=True):
        if not any(token in other or other in token for other in picked):
            picked.append(token)
    return picked[:count]


def _other_columns(corpus: Corpus) -> dict[str, pd.Series]:
    tables = [table for table in (corpus.columns, corpus.features) if table is not None]
    columns = {str(name): column for table in tables for name, column in table.items()}
    if corpus.group is not None:
        columns.setdefault(str(corpus.group.name or "group"), corpus.group)
    return columns


def _rules(corpus: Corpus, split: Split, seed: int) -> dict[tuple[str, str], Rule]:
    columns = _other_columns(corpus)
    rules: dict[tuple[str, str], Rule] = {
        ("column", name): (ColumnRule(), column, len(columns)) for name, column in columns.items()
    }
    if (texts := corpus.text) is not None:
        searched = corpus.take(split.train).sample(_ROWS_FOR_TOKENS, seed)
        words = len(tokenise(marks_apart(searched.text)).words)
        for token in telling_tokens(searched.text, searched.fake, _SHOWN):
            rules["token", token] = ContainsRule(token), texts, words
        rules["text length", ""] = ColumnRule(), texts.str.len(), 1
    position = np.arange(len(corpus))
    rules["row order", ""] = ColumnRule(ranges=32), position, 1
    return rules | {(name, ""): (rule, position, 1) for name, rule in trivial_baselines().items()}


def _beyond_chance(rule: Rule, fake: np.ndarray, groups: np.ndarray) -> bool:
    """Judged on one row of each group, since a copy is no further evidence."""
    model, seen, searched = rule
    rows = np.unique(np.column_stack([groups, fake]), axis=0, return_index=True)[1]
    return model.evidence(take_rows(seen, rows), fake[rows]) >= math.log(searched / _FALSE_ALARMS)


def _shortcuts(
    corpus: Corpus, groups: np.ndarray, split: Split, giveaway: float, seed: int
) -> pd.DataFrame:
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    for key, rule in _rules(corpus, split, seed).items():
        model, seen, _ = rule
        f1 = as_estimate(score(fit_and_predict(model, split.of(seen, corpus.fake)), "F1"))
        high = f1.value >= giveaway and f1.value > 0.5
        alarm = high and _beyond_chance(rule, corpus.fake, groups)
        marked = replace(f1, remark=BY_CHANCE) if high and not alarm else f1
        rows[key] = {"macro F1": marked, "alarm": alarm}
    columns = sorted(
        (key for key in rows if key[0] == "column"),
        key=lambda key: (not rows[key]["alarm"], -float(rows[key]["macro F1"])),
    )
    shown = [key for rank, key in enumerate(columns) if rank < _SHOWN or rows[key]["alarm"]]
    shown += [key for key in rows if key[0] != "column"]
    index = pd.MultiIndex.from_tuples(shown, names=["rule on", "which"])
    return pd.DataFrame([rows[key] for key in shown], index=index)


def audit(
    corpus: Corpus, *, similarity: float = 0.7, giveaway: float = 0.8, seed: int = 0
) -> Audit:
    """Count repeats, and score one-line rules on held-out rows with duplicates kept together.

    A rule raises an alarm from macro F1 `giveaway`, unless chance could explain it, given the rows
    and the number of columns or tokens searched. Of the columns that raise none, only the
    strongest are listed. A corpus without text is checked for columns and row order.
    """
    corpus = replace(corpus, fake=fake_codes(corpus.fake))
    if corpus.text is None:
        split = random_split(corpus.fake, _TEST_SIZE, seed)
        repeats = pd.DataFrame({"rows": [], "alarm": np.array([], bool)})
        alone = np.arange(len(corpus))
        return Audit(alone, 0, repeats, _shortcuts(corpus, alone, split, giveaway, seed))
    exact = exact_duplicate_groups(corpus.text)
    near = near_duplicate_groups(corpus.text, similarity)
    variants = _variants(exact, near)
    templated = variants[near] > max(5, _LONGEST_CHAIN * variants.sum())
    groups = group_codes(np.where(templated, -1 - exact, near))
    split = grouped_split(corpus.fake, groups, _TEST_SIZE, seed)
    shortcuts = _shortcuts(corpus, groups, split, giveaway, seed)
    return Audit(groups, int(templated.sum()), _repeats(exact, near, corpus.fake), shortcuts)
