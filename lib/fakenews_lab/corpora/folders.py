"""A folder or an archive as one table, in which a row's subfolder or file can be its label."""

from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePosixPath

import pandas as pd

from fakenews_lab.corpora import columns, limits
from fakenews_lab.corpora.file_options import FileOptions
from fakenews_lab.corpora.headers import plain_name
from fakenews_lab.corpora.sources import (
    ARCHIVE_SUFFIXES,
    Source,
    explained_errors,
    uncompressed_name,
)
from fakenews_lab.corpora.table_files import TABLE_SUFFIXES, read_table, with_distinct_names
from fakenews_lab.errors import LabError

_SPLIT_NAMES = (
    "train", "training", "dev", "development", "val", "valid", "validation", "test", "testing",
)  # fmt: skip


def _name(file: Source) -> PurePosixPath:
    return uncompressed_name(file.parts[-1])


def is_table(file: Source) -> bool:
    return _name(file).suffix.lower() in TABLE_SUFFIXES


def has_columns(file: Source, options: FileOptions) -> bool:
    """With a label column named, train.txt beside test.txt can only be tables."""
    return is_table(file) or (options.label is not None and len(file.parts) == 1)


def _without_wrappers(files: list[Source]) -> list[Source]:
    """Tables at any depth and text files in subfolders; or else the folder's own text files."""
    files = [file for file in files if is_table(file) or len(file.parts) > 1] or files
    if len({file.parts[0] for file in files}) > 1 or any(len(file.parts) == 1 for file in files):
        return files
    return _without_wrappers([replace(file, parts=file.parts[1:]) for file in files])


def data_files(name: str, files: list[Source]) -> list[Source]:
    """Those of a folder's or an archive's files that hold the corpus."""
    readable = [
        file
        for file in files
        if (is_table(file) or _name(file).suffix.lower() in (".txt", ""))
        and _name(file).stem.lower() not in ("readme", "license", "licence")
    ]
    if not readable:
        raise LabError(f"{name} holds neither tables nor .txt files.")
    chosen = _without_wrappers(readable)
    limits.check_size(name, rows=len(chosen), size=sum(file.size for file in chosen))
    return chosen


def unpacked(files: list[Source], stack: ExitStack) -> list[Source]:
    """The same files; or, of a lone archive, those inside. They are open until `stack` closes."""
    if len(files) > 1:
        return files
    file = files[0].decompressed()
    if file.kind not in ARCHIVE_SUFFIXES:
        return [file]
    members = file.members(stack)
    return unpacked(members if len(members) == 1 else data_files(file.name, members), stack)


def class_name(file: Source) -> str:
    names = [*file.parts[:-1], _name(file).stem]
    return next((name for name in names if name.lower() not in _SPLIT_NAMES), names[0])


def _texts(file: Source) -> list[str]:
    """In a class's subfolder a file is one text. Otherwise it is a class, with one text a line."""
    with explained_errors(file.name):
        if all(part.lower() in _SPLIT_NAMES for part in file.parts[:-1]):
            return [line.removesuffix("\n") for line in file.decompressed().lines()]
        with file.decompressed().text() as content:
            text = content.read(limits.MAX_CHARACTERS + 1)
    limits.check_length(file.name, text)
    return [text]


def read_folder(
    files: list[Source], wanted: Collection[str], budget: limits.Budget, options: FileOptions
) -> pd.DataFrame:
    """All their rows, with each one's class name as a further column."""
    tables, articles = {}, []
    for file in files:
        if has_columns(file, options):
            table = read_table(file, wanted, budget, options.header).rename(columns=plain_name)
            tables["/".join(file.parts)] = with_distinct_names(table).assign(
                **{columns.FOLDER_LABEL: class_name(file)}
            )
        else:
            texts = _texts(file)
            budget.spend(len(texts), sum(map(len, texts)))
            articles += [(article, class_name(file)) for article in texts]
    if articles:
        tables["the text files"] = pd.DataFrame(articles, columns=["text", columns.FOLDER_LABEL])
    if not tables:
        raise LabError(f"The files of {budget.name} are empty.")
    _refuse_unlike_columns(tables, options.text)
    limits.check_columns(budget.name, len({name for table in tables.values() for name in table}))
    return pd.concat(tables.values(), ignore_index=True).fillna("")


def _refuse_unlike_columns(tables: dict[str, pd.DataFrame], text: Sequence[str]) -> None:
    """A text column that one class lacks would itself give the label away."""
    found = {}
    for name, table in tables.items():
        try:
            found[name] = sorted(columns.text_columns(table, text))
        except LabError as error:
            raise LabError(f"{name}: {error}") from error
    for (first, its), (second, other) in pairwise(found.items()):
        if its != other:
            raise LabError(
                f"The text is in {columns.listing(its) or 'no obvious column'} in {first}, but in "
                f"{columns.listing(other) or 'no obvious column'} in {second}. "
                "Give the columns the same names, and keep other tables out of the folder."
            )
