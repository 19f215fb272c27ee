"""A user's own file or folder: as a labelled corpus, or as a stream of texts to score."""

import zipfile
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from fakenews_lab.corpora import columns, labels
from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.language import language_of
from fakenews_lab.corpora.loading import (
    as_published,
    explained_read_errors,
    files_checksum,
    read_published,
)
from fakenews_lab.corpora.publishers import joined_text, truthseeker_table
from fakenews_lab.corpora.registry import REGISTRY
from fakenews_lab.corpora.table_files import (
    TABLE_SUFFIXES,
    encoding_of,
    inner_name,
    plain_name,
    read_chunks,
    read_table,
    refuse_past_limit,
)
from fakenews_lab.corpora.truthseeker_columns import FEATURES, LABEL, SECOND_LABEL
from fakenews_lab.errors import LabError

FEWEST_ROWS_A_CLASS = 10
_FOLDER_LABEL = "file or folder name"
_SPLIT_NAMES = ("train", "training", "dev", "val", "valid", "validation", "test")


def _is_afnd(path: Path) -> bool:
    if path.suffix.lower() == ".zip" and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return any(name.endswith("scraped_articles.json") for name in archive.namelist())
    outlets = "Dataset/*/scraped_articles.json"
    return any(next(path.glob("*/" * depth + outlets), None) for depth in range(3))


def _folder_files(folder: Path) -> list[Path]:
    """Tables anywhere below it and text files in its subfolders; or else its own text files."""
    visible = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        and not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
        and file.stem.lower() not in ("readme", "license", "licence")
        and (_is_table(file) or file.suffix.lower() in (".txt", ""))
    ]
    files = [file for file in visible if _is_table(file) or file.parent != folder] or visible
    if not files:
        raise LabError(f"{folder} holds neither tables nor .txt files.")
    refuse_past_limit(folder, rows=len(files), size=sum(file.stat().st_size for file in files))
    return files


def _is_table(file: Path) -> bool:
    return inner_name(file).suffix.lower() in TABLE_SUFFIXES


def _read_folder(
    folder: Path, files: list[Path], wanted: Collection[str], text: Sequence[str]
) -> pd.DataFrame:
    """All its rows, with the name of each one's subfolder, or else file, as a further column."""
    tables, articles = {}, []
    for file in files:
        names = [*file.relative_to(folder).parts[:-1], inner_name(file).stem]
        name = next((name for name in names if name.lower() not in _SPLIT_NAMES), names[0])
        if _is_table(file):
            table = _with_distinct_names(read_table(file, wanted).rename(columns=plain_name))
            tables[str(file.relative_to(folder))] = table.assign(**{_FOLDER_LABEL: name})
        else:
            content = file.read_bytes()
            whole = content.decode(encoding_of(content), "replace")
            texts = whole.split("\n") if file.parent == folder else [whole]
            articles += [(article, name) for article in texts]
    if articles:
        tables["the text files"] = pd.DataFrame(articles, columns=["text", _FOLDER_LABEL])
    # A text column that one class lacks would itself give the label away.
    sources = {name: set(columns.text_columns(table, text)) for name, table in tables.items()}
    for (first, its), (second, other) in pairwise(sources.items()):
        if its != other:
            raise LabError(
                f"The text is in {columns.listing(sorted(its))} in {first}, but in "
                f"{columns.listing(sorted(other))} in {second}. Give the columns the same names."
            )
    return pd.concat(tables.values(), ignore_index=True).fillna("")


def _with_distinct_names(table: pd.DataFrame) -> pd.DataFrame:
    repeated = table.columns[table.columns.duplicated() & (table.columns != "")]
    if len(repeated):
        raise LabError(f"Several columns are named '{repeated[0]}'. Rename all but one.")
    return table.loc[:, ~table.columns.duplicated()]


def _texts(table: pd.DataFrame, names: Sequence[str]) -> pd.Series:
    text = joined_text(table[list(dict.fromkeys(names))].apply(lambda c: c.str.strip()), names)
    return text.str.replace(r"\r\n?", "\n", regex=True).str.normalize("NFC")


def _without_filler(table: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, int]]:
    empty, header = np.ones(len(table), bool), np.ones(len(table), bool)
    for name, cells in table.drop(columns=_FOLDER_LABEL, errors="ignore").items():
        stripped = cells.str.strip()
        empty &= np.array(stripped == "")
        header &= np.array(stripped == name)
    counts = {"empty row": int(empty.sum()), "repeats the header": int(header.sum())}
    kept = table[~empty & ~header].reset_index(drop=True)
    return kept, {reason: count for reason, count in counts.items() if count}


def _from_table(
    table: pd.DataFrame,
    text: Sequence[str],
    label: str | None,
    fake: Sequence[str],
    group: str | None,
    numeric: bool,
) -> Corpus:
    label = columns.label_column(table, label) or (
        _FOLDER_LABEL if _FOLDER_LABEL in table else None
    )
    if label is None:
        raise columns.not_found(table, "label")
    text = columns.text_columns(table if text else table.drop(columns=label), text)
    if label in text:
        raise LabError(f"Column '{label}' cannot be both the text and the label.")
    group = group and columns.named_column(table, group)
    rest = table.drop(columns=[label, *text, _FOLDER_LABEL], errors="ignore")
    features = None
    if not text and numeric:
        features = columns.feature_columns(rest.drop(columns=[group], errors="ignore"))
    if not text and (features is None or features.empty):
        if len(rest.columns) != 1:
            raise columns.not_found(table, "text")
        text, rest, features = [rest.columns[0]], rest.iloc[:, :0], None
    classes, meaning = labels.classes(table[label], fake)
    source = f"text from {columns.listing(text)}"
    if features is not None:
        source = f"{features.shape[1]} numeric columns"
    corpus = Corpus(
        name="",
        fake=classes.fillna(-1).to_numpy(np.int8),
        text=_texts(table, text) if text else None,
        features=features,
        group=table[group].map(labels.spelling).where(lambda g: g != "") if group else None,
        columns=columns.typed(rest.drop(columns=[] if features is None else features.columns)),
        notes=(source, f"labels from '{label}', where {meaning}"),
        text_columns=tuple(text),
    )
    corpus = corpus.leave_out(
        corpus.fake < 0, "no label, or one used only once"
    ).without_empty_texts()
    if corpus.features is not None:
        corpus = corpus.leave_out(
            np.array(corpus.features.isna().any(axis=1)), "a number is missing"
        )
    return corpus


def _as_truthseeker(table: pd.DataFrame, path: Path) -> Corpus | None:
    names = {plain_name(n): n for n in (LABEL, SECOND_LABEL, "statement", "tweet", *FEATURES)}
    table = table.rename(columns=lambda name: names.get(plain_name(name), name))
    if not set(names.values()) <= set(table.columns):
        return None
    numbers = {name: columns.as_numbers(table[name]) for name in (SECOND_LABEL, *FEATURES)}
    tweet_true = table[LABEL].map(labels.spelling).replace({"1": "true", "0": "false"})
    with explained_read_errors([path], REGISTRY["truthseeker"]):
        corpus = truthseeker_table(table.assign(**numbers, **{LABEL: tweet_true}))
    return as_published(REGISTRY["truthseeker"], corpus)


def _check_usable(corpus: Corpus, languages: Sequence[str] | None) -> Corpus:
    real, fake = np.bincount(corpus.fake, minlength=2)
    if min(real, fake) < FEWEST_ROWS_A_CLASS:
        raise LabError(
            f"Too few rows for the folds: each class needs at least {FEWEST_ROWS_A_CLASS}, "
            f"and {corpus.title} has {fake:,} fake and {real:,} real."
        )
    if languages and corpus.text is not None and corpus.language not in languages:
        found = "another language" if corpus.language == "other" else corpus.language.capitalize()
        raise LabError(
            f"This study cleans {' or '.join(name.capitalize() for name in languages)} text, and "
            f"{corpus.title} is in {found}. The compare study takes any language."
        )
    return corpus


def read_corpus(
    path: str | Path,
    *,
    text: Sequence[str] = (),
    label: str | None = None,
    fake: Sequence[str] = (),
    group: str | None = None,
    rows: int | None = None,
    seed: int = 0,
    languages: Sequence[str] | None = None,
    numeric: bool = False,
) -> Corpus:
    """A labelled table, or a folder with one file or one subfolder a class.

    `languages` are those that the caller can clean. With `numeric`, a table without a text
    column gives its numeric columns as features. AFND and TruthSeeker are known by their layout.
    """
    path = Path(path).expanduser()
    if not path.exists():
        raise LabError(f"{path} does not exist.")
    if _is_afnd(path):
        return _check_usable(read_published(REGISTRY["afnd"], [path], rows, seed), languages)
    wanted = columns.header_names(*text, label, group, LABEL)
    files = _folder_files(path) if path.is_dir() else [path]
    table = _read_folder(path, files, wanted, text) if path.is_dir() else read_table(path, wanted)
    table, filler = _without_filler(_with_distinct_names(table))
    corpus = None if text or label or fake or group else _as_truthseeker(table, path)
    if corpus is None:
        corpus, name = _from_table(table, text, label, fake, group, numeric), path.resolve().name
        language = "other" if corpus.text is None else language_of(corpus.text)
        corpus = replace(corpus, name=name, title=name, language=language)
    if path.is_dir() and not any(map(_is_table, files)):
        corpus = replace(corpus, text_columns=())
    corpus = replace(corpus, checksum=files_checksum(files), left_out=filler | corpus.left_out)
    return _check_usable(corpus.sample(rows, seed), languages)


def stream_texts(
    path: str | Path, text: Sequence[str] = (), *, header: bool = True, encoding: str | None = None
) -> Iterator[pd.Series]:
    """Chunks of texts, one for each row of the file and "" for an empty one."""
    names: list[str] = []
    for chunk in read_chunks(
        Path(path).expanduser(), columns.header_names(*text) if header else (), header, encoding
    ):
        table = _with_distinct_names(chunk)
        names = names or columns.text_columns(table, text)
        if not names and not header and len(table.columns) == 1:
            names = ["1"]
        if not names and len(table.columns) != 1:
            raise columns.not_found(table, "text")
        if not names:
            # Its first line might as well be a text as a header, and must not vanish.
            raise LabError(
                f"If '{table.columns[0][:40]}' is the header, name it with --text. "
                "If the file has none, add a first line that says: text"
            )
        yield _texts(table, names)
    if not names:
        raise LabError(f"{path} has no rows below a header.")
