"""Corpora that come as the archive of a commit, which is read as a stream and never unpacked."""

import hashlib
import json
import lzma
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from fakenews_lab.corpora.corpus import Corpus


def files_under(archive: Path, *folders: str) -> Iterator[tuple[str, bytes]]:
    """The path and bytes of each file in these folders of the repository, in no fixed order."""
    wanted = tuple(f"{folder}/" for folder in folders)
    try:
        with tarfile.open(archive, "r|*") as stream:
            while member := stream.next():
                # Or it would remember every file that it has passed.
                stream.members.clear()  # type: ignore[attr-defined]
                path = member.name.partition("/")[2]
                if member.isfile() and path.startswith(wanted):
                    content = stream.extractfile(member)
                    assert content is not None
                    yield path, content.read()
    except (tarfile.TarError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise ValueError(f"it is not a whole tar archive ({error})") from error


def rows_digest(corpus: Corpus) -> str:
    """SHA-256 of each row's label, text, group and other columns, however they were packed."""
    parts = [part for part in (corpus.text, corpus.group) if part is not None]
    parts += [column for _, column in corpus.columns.items()]
    digest = hashlib.sha256()
    for row in zip(corpus.fake.tolist(), *(p.fillna("").tolist() for p in parts), strict=True):
        digest.update(json.dumps(row).encode())
    return digest.hexdigest()
