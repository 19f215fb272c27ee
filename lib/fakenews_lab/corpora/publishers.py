"""Readers for the publishers' layouts. Each corpus's own coding of fake is converted here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from fakenews_lab.corpora.archives import rows_digest
from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.matrices import read_matrix, read_news_matrix
from fakenews_lab.corpora.mce_watch import read_mce_archive
from fakenews_lab.corpora.registry import Entry
from fakenews_lab.corpora.truthseeker_columns import FEATURES, LABEL, SECOND_LABEL


def _csv(path: Path, encoding: str = "utf-8") -> pd.DataFrame:
    return pd.read_csv(path, dtype=str, na_filter=False, encoding=encoding)


def _is_fake(labels: pd.Series, fake: str, real: str) -> np.ndarray:
    spelt = labels.astype(str).str.strip().str.lower().str.removesuffix(".0")
    unknown = spelt[~spelt.isin([fake, real])]
    if len(unknown):
        raise ValueError(f"row {unknown.index[0] + 1} has the label '{unknown.iloc[0]}'")
    return (spelt == fake).to_numpy(np.int8)


def joined_text(table: pd.DataFrame, columns: Sequence[str]) -> pd.Series:
    """Several text columns, such as title and body, as one text a row."""
    text = table[columns[0]].fillna("").astype(str)
    for column in columns[1:]:
        text = text + "\n" + table[column].fillna("").astype(str)
    return text.str.strip().rename("text")


def _articles(table: pd.DataFrame, text: list[str], label: str, fake: str, real: str) -> Corpus:
    return Corpus(
        name="",
        fake=_is_fake(table[label], fake, real),
        text=joined_text(table, text),
        columns=table.drop(columns=[*text, label]),
    )


def _stacked(files: list[Path]) -> pd.DataFrame:
    return pd.concat(map(_csv, files), ignore_index=True)


def _one_file_a_class(files: list[Path], text: list[str]) -> Corpus:
    fake, real = map(_csv, files)
    if list(fake.columns) != list(real.columns):
        raise ValueError("its two files have different columns")
    table = pd.concat([fake.assign(label="fake"), real.assign(label="real")], ignore_index=True)
    return _articles(table, text, "label", "fake", "real")


def _covid(files: list[Path]) -> Corpus:
    table = pd.read_excel(files[0], engine="calamine", dtype=str, na_filter=False, index_col=0)
    return _articles(table.reset_index(drop=True), ["title", "text"], "label", "0", "1")


def _mce_watch(files: list[Path]) -> Corpus:
    if files[0].suffix != ".csv":
        return read_mce_archive(files[0])
    table = _csv(files[0])
    corpus = _articles(table.drop(columns="source"), ["text"], "label", "untrusted", "trusted")
    return replace(corpus, group=table["source"].where(table["source"] != ""))


def _arabic_tweets(files: list[Path]) -> Corpus:
    lines = files[0].read_text(encoding="utf-8-sig").split("\n")
    rows = [line.partition("\t")[::2] for line in lines if line.strip()]
    table = pd.DataFrame(rows, columns=["label", "text"])
    return _articles(table, ["text"], "label", "__label__fake", "__label__notfake")


def truthseeker_table(table: pd.DataFrame) -> Corpus:
    """The paper's reading: every numeric column but the row index, the second label included."""
    features = table[[SECOND_LABEL, *FEATURES]].astype(float)
    if features.isna().any(axis=None):
        raise ValueError("a feature value is missing")
    return Corpus(
        name="",
        fake=_is_fake(table[LABEL], "false", "true"),
        text=joined_text(table, ["tweet"]),
        features=features,
        group=table["statement"].astype(str),
    )


def truthseeker_labels(table: pd.DataFrame) -> Corpus:
    """`features` holds the second label alone, in its own coding: 1 for a true statement."""
    second = 1.0 - _is_fake(table[SECOND_LABEL], "0", "1")
    return Corpus(
        name="",
        fake=_is_fake(table[LABEL], "false", "true"),
        features=pd.DataFrame({SECOND_LABEL: second}),
    )


READERS: dict[str, Callable[[list[Path]], Corpus]] = {
    "truthseeker": lambda files: truthseeker_table(pd.read_csv(files[0], na_filter=False)),
    "truthseeker-labels": lambda files: truthseeker_labels(
        pd.read_csv(files[0], usecols=[LABEL, SECOND_LABEL], dtype=str)
    ),
    "isot": lambda files: _one_file_a_class(files, ["title", "text"]),
    "gossipcop": lambda files: _one_file_a_class(files, ["title"]),
    "covid": _covid,
    "mce-watch": _mce_watch,
    "arabic-tweets": _arabic_tweets,
    "fa-kes": lambda files: _articles(
        _csv(files[0], "latin-1"), ["article_title", "article_content"], "labels", "0", "1"
    ),
    "constraint": lambda files: _articles(_stacked(files), ["tweet"], "label", "fake", "real"),
    "mcintire": lambda files: _articles(
        _stacked(files), ["title", "text"], "label", "fake", "real"
    ),
    "kaggle-2018": lambda files: _articles(_stacked(files), ["title", "text"], "label", "1", "0"),
    "covid-matrix": read_matrix,
    "syria-matrix": read_matrix,
    "news-matrix": read_news_matrix,
    "ans": lambda files: _articles(_stacked(files), ["claim_s"], "fake_flag", "1", "0"),
}


def read_archive(entry: Entry, path: Path) -> Corpus:
    """The corpus in an archive, whose rows must be those of the pinned commit."""
    assert entry.archive is not None
    corpus = READERS[entry.name]([path])
    if rows_digest(corpus) != entry.archive.rows_digest:
        raise ValueError("its rows are not those of the pinned commit")
    return replace(corpus, checksum=entry.archive.rows_digest)
