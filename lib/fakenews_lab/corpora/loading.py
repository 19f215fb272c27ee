"""Loading a corpus by name."""

import hashlib
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from python_calamine import CalamineError

from fakenews_lab.corpora.afnd import read_afnd
from fakenews_lab.corpora.corpus import Corpus, Status
from fakenews_lab.corpora.download import blob_id, fetch
from fakenews_lab.corpora.generated import DEFAULT_ROWS, generate
from fakenews_lab.corpora.publishers import READERS, read_archive
from fakenews_lab.corpora.registry import GENERATED, Entry, entry_for
from fakenews_lab.errors import CorpusUnavailable, LabError


def load_corpus(
    name: str, *, rows: int | None = None, seed: int = 0, allow_stand_in: bool = False
) -> Corpus:
    """A published corpus, sampled to at most `rows`; or a stand-in of exactly `rows` rows."""
    entry = entry_for(name)
    if name.startswith(GENERATED):
        return generate(entry, rows, seed)
    try:
        files = fetch(entry)
    except CorpusUnavailable:
        if not allow_stand_in:
            raise
        size = min(rows or DEFAULT_ROWS, entry.fake + entry.real)
        return replace(generate(entry, size, seed), notes=(f"{entry.title} could not be had",))
    return read_published(entry, files, rows, seed)


def files_checksum(files: list[Path]) -> str:
    """Git's blob id of one file, or the SHA-1 of the ids of several."""
    ids = [blob_id(file) for file in files]
    return ids[0] if len(ids) == 1 else hashlib.sha1(" ".join(ids).encode()).hexdigest()


def read_published(entry: Entry, files: list[Path], rows: int | None, seed: int) -> Corpus:
    """Files in the publisher's layout."""
    counts = None
    with explained_read_errors(files, entry):
        if entry.name == "afnd":
            corpus, counts = read_afnd(files[0], rows, seed)
        elif entry.archive and ".tar" in files[0].suffixes:
            corpus = read_archive(entry, files[0])
        else:
            corpus = replace(READERS[entry.name](files), checksum=files_checksum(files))
    return as_published(entry, corpus, counts).sample(rows, seed)


@contextmanager
def explained_read_errors(files: list[Path], entry: Entry) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, LookupError, zipfile.BadZipFile, CalamineError) as error:
        cause = f"no column {error}" if isinstance(error, KeyError) else str(error).strip()
        names = " and ".join(map(str, files))
        raise LabError(f"Cannot read {names} as {entry.title}: {cause}.") from error


def as_published(entry: Entry, corpus: Corpus, counts: tuple[int, int] | None = None) -> Corpus:
    """The corpus under the entry's name, with its status judged by its fake and real counts."""
    fake, real = counts or (int(corpus.fake.sum()), int((corpus.fake == 0).sum()))
    if not fake or not real:
        raise LabError(f"This copy of {entry.title} has {fake:,} fake and {real:,} real rows.")
    status: Status = "complete" if (fake, real) == (entry.fake, entry.real) else "partial"
    if entry.untried:
        # Its reader has checked the counts, of which the paper allows several.
        status, corpus = "complete", replace(corpus, notes=(entry.untried,))
    elif fake > entry.fake or real > entry.real:
        status = "own"
        corpus = replace(corpus, notes=(f"more rows than the published {entry.title}",))
    return replace(
        corpus if entry.kind == "table" or counts else corpus.without_empty_texts(),
        name=entry.name,
        title=entry.title,
        status=status,
        language="arabic" if entry.kind == "arabic" else "english",
        credit=entry.credit,
        published_rows=entry.fake + entry.real,
    )
