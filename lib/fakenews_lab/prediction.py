"""Scoring new text with a saved model."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from fakenews_lab.corpora.columns import MissingColumn, listing, named_column
from fakenews_lab.corpora.own import stream_texts
from fakenews_lab.corpora.own_table import joined_texts
from fakenews_lab.errors import InvalidValue, LabError
from fakenews_lab.models.model_file import load_model
from fakenews_lab.models.ngram_scorer import NgramScorer

_ROWS_AT_A_TIME = 5_000


def _trained_on(scorer: NgramScorer) -> str:
    table = "" if scorer.header else " of a file without a header"
    noun = "columns" if len(scorer.text_columns) > 1 else "column"
    return f"The model was trained on the {noun} {listing(scorer.text_columns)}{table}."


def _frame_texts(scorer: NgramScorer, frame: pd.DataFrame) -> pd.Series:
    advice = "Pass the texts themselves, as in predict(model, frame['text'])."
    if not scorer.text_columns:
        raise InvalidValue(f"The model does not record which columns hold the text. {advice}")
    if not scorer.header:  # pandas numbers such columns from 0, and we from 1
        raise InvalidValue(f"{_trained_on(scorer)} {advice}")
    table = frame.rename(columns=str)
    try:
        names = [named_column(table, name) for name in scorer.text_columns]
    except LabError as error:
        raise InvalidValue(f"{error} {_trained_on(scorer)}") from error
    return joined_texts(table[list(dict.fromkeys(names))].astype(str).fillna(""), names)


def _one_column(scorer: NgramScorer, texts: Iterable[str | None] | pd.DataFrame) -> pd.Series:
    if isinstance(texts, pd.DataFrame):
        return _frame_texts(scorer, texts)
    items = [texts] if isinstance(texts, str) else list(texts)
    if isinstance(texts, Mapping) or any(map(is_list_like, items)):
        raise InvalidValue("Expected one string for each text, or a data frame.")
    index = texts.index if isinstance(texts, pd.Series) else None
    return pd.Series(items, index, dtype=str).fillna("")


def predict(
    model: str | Path | NgramScorer, texts: Iterable[str | None] | pd.DataFrame
) -> pd.DataFrame:
    """One row a text, in order: `fake_score`, and `label` as fake, real, unknown or empty.

    `model` is the path of a model.skops, or what `load_model` made of one. Of a data frame, the
    columns that the model was trained on are read. A text in another language, or with too few
    known words, is `unknown` and has no score.
    """
    scorer = model if isinstance(model, NgramScorer) else load_model(model)
    given = _one_column(scorer, texts)
    empty = np.array(given.str.strip() == "")
    filled, score = np.flatnonzero(~empty), np.full(len(given), np.nan)
    for rows in np.array_split(filled, 1 + len(filled) // _ROWS_AT_A_TIME):
        readable = rows[~scorer.unknown(given.iloc[rows])]
        score[readable] = scorer.fake_score(given.iloc[readable])
    cases = [empty, np.isnan(score), score >= scorer.threshold]
    label = np.select(cases, ["empty", "unknown", "fake"], "real")
    return pd.DataFrame({"fake_score": score, "label": label}, index=given.index)


def _begun(chunks: Iterator[pd.Series]) -> Iterator[pd.Series]:
    """With the first chunk read, so that a missing column is refused now."""
    return chain(list(islice(chunks, 1)), chunks)


def _file_texts(
    scorer: NgramScorer, path: Path, text: Sequence[str], header: bool, encoding: str | None
) -> Iterator[pd.Series]:
    """From the columns `text`, or else the model's, or else the obvious ones."""
    read = partial(stream_texts, path, header=header, encoding=encoding)
    if text or not scorer.text_columns or (scorer.header and not header):
        return read(text)
    if header and not scorer.header:
        raise LabError(
            f"{_trained_on(scorer)} Add --no-header, or name this file's columns with --text."
        )
    try:
        return _begun(read(scorer.text_columns))
    except MissingColumn as error:
        if not header:
            with suppress(LabError):  # a file of one column holds whole texts
                return _begun(read(()))
        raise LabError(f"{error} {_trained_on(scorer)} --text names others.") from error


def write_predictions(
    model_path: str | Path,
    data_path: str | Path,
    text: Sequence[str],
    stream: TextIO,
    *,
    header: bool = True,
    encoding: str | None = None,
) -> None:
    """CSV of `row,fake_score,label`, written as the file is read. Rows count from 1.

    The number of `unknown` texts, if any, goes to standard error.
    """
    scorer, written, unknown = load_model(model_path), 0, 0
    # The first line waits for the first rows, so a file that is refused leaves no output.
    first_line = "row,fake_score,label\n"
    for chunk in _file_texts(scorer, Path(data_path), text, header, encoding):
        scored = predict(scorer, chunk).set_axis(range(written + 1, written + 1 + len(chunk)))
        lines = scored.to_csv(header=False, float_format="%.6f", lineterminator="\n")
        stream.write(first_line + lines)
        stream.flush()
        first_line, written = "", written + len(chunk)
        unknown += int((scored["label"] == "unknown").sum())
    stream.write(first_line)
    if unknown:
        print(
            f"Labelled unknown, with no score: {unknown:,} of {written:,} texts. They are in "
            "another language than the model's, or have too few words that it knows.",
            file=sys.stderr,
        )
