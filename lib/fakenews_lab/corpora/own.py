"""A user's own file or folder: as a labelled corpus, or as a stream of texts to score."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from fakenews_lab.corpora import columns, folders, labels, limits
from fakenews_lab.corpora.corpus import Corpus
from fakenews_lab.corpora.file_options import FileOptions
from fakenews_lab.corpora.headers import NO_HEADER_ADVICE, plain_name
from fakenews_lab.corpora.language import language_of
from fakenews_lab.corpora.loading import (
    as_published,
    explained_read_errors,
    files_checksum,
    read_published,
)
from fakenews_lab.corpora.not_data import users_files
from fakenews_lab.corpora.own_table import corpus_of, joined_texts, without_filler
from fakenews_lab.corpora.publishers import truthseeker_table
from fakenews_lab.corpora.registry import REGISTRY
from fakenews_lab.corpora.sources import Source, explained_errors
from fakenews_lab.corpora.table_files import read_chunks, read_table, with_distinct_names
from fakenews_lab.corpora.truthseeker_columns import FEATURES, LABEL, SECOND_LABEL
from fakenews_lab.errors import LabError

FEWEST_ROWS_A_CLASS = 10


def _is_afnd(path: Path) -> bool:
    if path.suffix.lower() == ".zip" and (source := Source.of(path, None)).kind == ".zip":
        with ExitStack() as stack:
            return any(file.parts[-1] == "scraped_articles.json" for file in source.members(stack))
    outlets = "Dataset/*/scraped_articles.json"
    return any(next(path.glob("*/" * depth + outlets), None) for depth in range(3))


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
        lost = "".join(f"; {n:,} left out ({why})" for why, n in corpus.left_out.items())
        raise LabError(
            f"Too few rows for the folds: each class needs at least {FEWEST_ROWS_A_CLASS}, "
            f"and {corpus.title} has {fake:,} fake and {real:,} real{lost}."
        )
    if languages and corpus.text is not None and corpus.language not in languages:
        found = "another language" if corpus.language == "other" else corpus.language.capitalize()
        raise LabError(
            f"This study cleans {' or '.join(name.capitalize() for name in languages)} text, and "
            f"{corpus.title} is in {found}. The compare study takes any language."
        )
    return corpus


def _read_rows(path: Path, options: FileOptions) -> tuple[pd.DataFrame, list[Source], str]:
    """All rows below a path, the files that they came from, and the checksum."""
    if path.is_dir():
        found = [Source.of(file, options.encoding, below=path) for file in users_files(path)]
        on_disk = folders.data_files(str(path), found)
    else:
        on_disk = [Source.of(path, options.encoding)]
        limits.check_size(path, size=on_disk[0].size)
    wanted = columns.header_names(*options.text, options.label, options.group, LABEL)
    budget = limits.Budget(path)
    with ExitStack() as stack:
        files = folders.unpacked(on_disk, stack)
        if len(files) == 1:
            table = read_table(files[0], wanted, budget, options.header)
        else:
            table = folders.read_folder(files, wanted, budget, options)
    checksum = files_checksum([Path(file.name) for file in on_disk])
    if len(on_disk) > 1 and not all(map(folders.is_table, on_disk)):
        # Moving a text to the other class's folder changes the corpus, though no file changes.
        classes = ascii([folders.class_name(file) for file in on_disk])
        checksum = hashlib.sha1(f"{checksum} {classes}".encode()).hexdigest()
    return table, files, checksum


def read_corpus(
    path: str | Path,
    *,
    text: Sequence[str] = (),
    label: str | None = None,
    fake: Sequence[str] = (),
    real: Sequence[str] = (),
    group: str | None = None,
    header: bool = True,
    encoding: str | None = None,
    rows: int | None = None,
    seed: int = 0,
    languages: Sequence[str] | None = None,
    numeric: bool = False,
) -> Corpus:
    """A labelled table, or a folder or archive with one file or one subfolder a class.

    With both `fake` and `real`, rows with other labels are left out. Without a `header`, columns
    are numbered from 1. `languages` are those that the caller can clean. With `numeric`, a table
    without a text column gives its numeric columns as features. AFND and TruthSeeker are known by
    their layout.
    """
    path = Path(path).expanduser()
    options = FileOptions.of(text, label, fake, real, group, header, encoding)
    if not path.exists():
        raise LabError(f"{path} does not exist.")
    with explained_errors(path):
        if _is_afnd(path):
            if options.given():
                raise LabError(f"AFND is read by its layout, so leave out '{options.given()[0]}'.")
            return _check_usable(read_published(REGISTRY["afnd"], [path], rows, seed), languages)
        table, files, checksum = _read_rows(path, options)
    table, filler = without_filler(table, header)
    corpus = None if set(options.given()) - {"encoding"} else _as_truthseeker(table, path)
    if corpus is None:
        corpus, name = corpus_of(table, options, numeric), path.resolve().name
        language = "other" if corpus.text is None else language_of(corpus.text)
        corpus = replace(corpus, name=name, title=name, language=language)
    if len(files) > 1 and not any(folders.has_columns(file, options) for file in files):
        corpus = replace(corpus, text_columns=())
    if legacy := sorted({e for file in files for e in file.detected if not e.startswith("utf")}):
        corpus = replace(corpus, notes=(*corpus.notes, f"read as {' and '.join(legacy)}"))
    corpus = replace(corpus, checksum=checksum, left_out=filler | corpus.left_out)
    return _check_usable(corpus.sample(rows, seed), languages)


def _texts_to_score(table: pd.DataFrame, options: FileOptions, source: Source) -> list[str]:
    names = columns.text_columns(table, options.text)
    plain_list = len(table.columns) == 1 and source.kind == ".txt"
    if options.text:
        return names
    if names and not plain_list:
        columns.refuse_overlooked_text(table, names)
        return names
    if len(table.columns) != 1:
        raise columns.not_found(table, "text")
    if options.header and plain_name(table.columns[0]) != "text":
        # Its first line might as well be a text as a header, and must not vanish.
        first = table.columns[0][:40]
        raise LabError(f"If '{first}' is the header, name it with --text. {NO_HEADER_ADVICE}")
    return [table.columns[0]]


def stream_texts(
    path: str | Path, text: Sequence[str] = (), *, header: bool = True, encoding: str | None = None
) -> Iterator[pd.Series]:
    """Chunks of texts, one for each row of the file and "" for an empty one."""
    options = FileOptions.of(text, header=header, encoding=encoding)
    source = Source.of(Path(path).expanduser(), options.encoding)
    names: list[str] = []
    for chunk in read_chunks(source, columns.header_names(*options.text), header):
        table = with_distinct_names(chunk)
        names = names or _texts_to_score(table, options, source)
        yield joined_texts(table, names)
    if not names:
        raise LabError(f"{path} has no rows below a header.")
