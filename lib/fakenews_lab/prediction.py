"""Scoring new text with a saved model."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

import numpy as np
import pandas as pd

from fakenews_lab.corpora.own import stream_texts
from fakenews_lab.models.model_file import load_model
from fakenews_lab.models.ngram_scorer import NgramScorer

_ROWS_AT_A_TIME = 5_000


def predict(model: str | Path | NgramScorer, texts: Iterable[str | None]) -> pd.DataFrame:
    """One row a text, in order: `fake_score`, and `label` as fake, real or empty.

    `model` is the path of a model.skops, or what `load_model` made of one.
    """
    scorer = model if isinstance(model, NgramScorer) else load_model(model)
    given = pd.Series([texts] if isinstance(texts, str) else list(texts), dtype=str).fillna("")
    filled = np.flatnonzero(given.str.strip() != "")
    score = np.full(len(given), np.nan)
    for rows in np.array_split(filled, 1 + len(filled) // _ROWS_AT_A_TIME):
        score[rows] = scorer.fake_score(given.iloc[rows])
    label = np.select([np.isnan(score), score >= scorer.threshold], ["empty", "fake"], "real")
    index = texts.index if isinstance(texts, pd.Series) else None
    return pd.DataFrame({"fake_score": score, "label": label}, index=index)


def write_predictions(
    model_path: str | Path,
    data_path: str | Path,
    text: Sequence[str],
    stream: TextIO,
    *,
    header: bool = True,
    encoding: str | None = None,
) -> None:
    """CSV of `row,fake_score,label`, written as the file is read. Rows count from 1."""
    scorer, written = load_model(model_path), 0
    # The header waits for the first rows, so a file that is refused leaves no output.
    options = {} if header and encoding is None else {"header": header, "encoding": encoding}
    first_line = "row,fake_score,label\n"
    for chunk in stream_texts(Path(data_path), text, **options):
        scored = predict(scorer, chunk).set_axis(range(written + 1, written + 1 + len(chunk)))
        lines = scored.to_csv(header=False, float_format="%.6f", lineterminator="\n")
        stream.write(first_line + lines)
        stream.flush()
        first_line, written = "", written + len(chunk)
    stream.write(first_line)
