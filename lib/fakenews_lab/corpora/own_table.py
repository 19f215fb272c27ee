"""A user's table of strings as a corpus, with every row that is left out counted."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from fakenews_lab.corpora import columns, labels
from fakenews_lab.corpora.columns import FOLDER_LABEL
from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.file_options import FileOptions
from fakenews_lab.corpora.publishers import joined_text
from fakenews_lab.errors import LabError


def joined_texts(table: pd.DataFrame, names: Sequence[str]) -> pd.Series:
    text = joined_text(table[list(dict.fromkeys(names))].apply(lambda c: c.str.strip()), names)
    return text.str.replace(r"\r\n?", "\n", regex=True).str.normalize("NFC")


def without_filler(table: pd.DataFrame, has_header: bool) -> tuple[pd.DataFrame, dict[str, int]]:
    empty, header = np.ones(len(table), bool), np.full(len(table), has_header)
    for name, cells in table.drop(columns=FOLDER_LABEL, errors="ignore").items():
        stripped = cells.str.strip()
        empty &= np.array(stripped == "")
        header &= np.array(stripped == name)
    counts = {"empty row": int(empty.sum()), "repeats the header": int(header.sum())}
    kept = table[~empty & ~header].reset_index(drop=True)
    return kept, {reason: count for reason, count in counts.items() if count}


def _text_or_features(
    table: pd.DataFrame, label: str, group: str | None, given: Sequence[str], numeric: bool
) -> tuple[list[str], pd.DataFrame | None]:
    if given:
        text = columns.text_columns(table, given)
        if label in text:
            raise LabError(f"Column '{label}' cannot be both the text and the label.")
        return text, None
    rest = table.drop(columns=[label, group, FOLDER_LABEL], errors="ignore")
    if text := columns.text_columns(table.drop(columns=label), ()):
        columns.refuse_overlooked_text(table[list(dict.fromkeys([*text, *rest]))], text)
        return text, None
    if numeric and not (features := columns.feature_columns(rest)).empty:
        return [], features
    if len(rest.columns) != 1:
        raise columns.not_found(table, "text")
    return [rest.columns[0]], None


def corpus_of(table: pd.DataFrame, options: FileOptions, numeric: bool) -> Corpus:
    label = columns.label_column(table, options.label) or (
        FOLDER_LABEL if FOLDER_LABEL in table else None
    )
    if label is None:
        raise columns.not_found(table, "label")
    group = columns.named_column(table, options.group) if options.group else None
    text, features = _text_or_features(table, label, group, options.text, numeric)
    used = text if features is None else [*features.columns]
    source = f"text from {columns.listing(text)}" if text else f"{len(used)} numeric columns"
    classes, labelled, meaning = labels.classes(table[label], options.fake, options.real)
    corpus = Corpus(
        name="",
        fake=classes.to_numpy(np.int8),
        text=joined_texts(table, text) if text else None,
        features=features,
        group=table[group].map(labels.spelling).where(lambda g: g != "") if group else None,
        columns=columns.typed(table.drop(columns=[label, *used, FOLDER_LABEL], errors="ignore")),
        notes=(source, f"labels from '{label}', where {meaning}"),
        text_columns=tuple(text),
    )
    if options.fake and options.real:
        corpus = corpus.leave_out(np.array(labelled & (classes < 0)), "another label")
        corpus = corpus.leave_out(corpus.fake < 0, "no label")
    corpus = corpus.leave_out(corpus.fake < 0, "no label, or one used only once")
    corpus = corpus.without_empty_texts()
    if corpus.features is not None:
        gaps = np.array(corpus.features.isna().any(axis=1))
        corpus = corpus.leave_out(gaps, "a number is missing")
    if corpus.group is not None and len(corpus) and corpus.group.isna().all():
        raise LabError(f"Column '{group}' is empty, so it cannot be the --group.")
    return corpus
