"""Finding a corpus's files: in the data folder, then the cache, then at a pinned address."""

import hashlib
import logging
from pathlib import Path

from fakenews_lab import locations
from fakenews_lab.corpora.registry import GENERATED, Entry, RemoteArchive, RemoteFile, entry_for
from fakenews_lab.errors import CorpusUnavailable, LabError
from fakenews_lab.files import replacing

CONNECT_SECONDS = 3.0
STALL_SECONDS = 15.0
ARCHIVE_STALL_SECONDS = 60.0
"""Longer, because the server may pack an archive only when it is asked for."""

# Set by the first failure to connect, so that a run without a network waits only once.
_network_failure: str | None = None


def blob_id(path: Path) -> str:
    with path.open("rb") as file:
        header = b"blob %d\0" % path.stat().st_size
        return hashlib.file_digest(file, lambda: hashlib.sha1(header)).hexdigest()


def download_folder(entry: Entry) -> Path:
    return locations.cache_folder() / "corpora" / entry.folder


def _files_below(root: Path, entry: Entry) -> list[Path] | None:
    for layout in entry.layouts:
        matches = [sorted((root / entry.folder).glob(name)) for name in layout]
        if all(matches):
            return [paths[0] for paths in matches]
    if entry.elsewhere and (root / entry.elsewhere).is_file():
        return [root / entry.elsewhere]
    return None


def find(entry: Entry) -> list[Path] | None:
    """The corpus's files, if they are on this machine."""
    if data := locations.data_folder():
        if not data.is_dir():
            raise LabError(f"FAKENEWS_LAB_DATA names {data.absolute()}, which is not a folder.")
        if files := _files_below(data, entry):
            return files
        absent = [name for name in entry.layouts[0] if not (data / entry.folder / name).exists()]
        if len(absent) < len(entry.layouts[0]):
            raise LabError(f"{data / entry.folder} lacks {', '.join(absent)}.")
    files = _files_below(download_folder(entry).parent, entry)
    for path, remote in zip(files or (), entry.downloads, strict=False):
        if path.name == remote.name and blob_id(path) != remote.blob_id:
            raise LabError(f"{path} is damaged: its checksum is wrong. Delete it and run again.")
    return files


def fetch(entry: Entry) -> list[Path]:
    """The corpus's files, downloaded and checked if need be."""
    if files := find(entry):
        return files
    if entry.by_hand:
        raise _unavailable(entry, entry.by_hand)
    if locations.offline():
        raise _unavailable(entry, "downloads are off")
    if _network_failure:
        raise _unavailable(entry, _network_failure)
    _download_all(entry)
    if files := find(entry):
        return files
    raise LabError(f"The download in {download_folder(entry)} is not in {entry.title}'s layout.")


def _download_all(entry: Entry) -> None:
    import requests

    global _network_failure
    try:
        for remote in entry.downloads:
            _download_file(remote, download_folder(entry))
        if entry.archive:
            _download_archive(entry, entry.archive)
        if entry.kaggle:
            _download_from_kaggle(entry)
    except _TransferFailed as failure:
        error = failure.__cause__
        if isinstance(error, requests.ConnectionError | requests.Timeout):
            _network_failure = "the network does not answer"
            raise _unavailable(entry, _network_failure) from error
        if isinstance(error, requests.HTTPError) and error.response is not None:
            answer = f"the server answered {error.response.status_code}"
            raise _unavailable(entry, answer) from error
        raise _unavailable(entry, "the download broke off") from error


class _TransferFailed(Exception):
    """Keeps the errors of requests, which are OSErrors, apart from those of the disk."""


def _transfer(url: str, path: Path, stall_seconds: float) -> None:
    import pooch
    import requests

    try:
        pooch.HTTPDownloader(timeout=(CONNECT_SECONDS, stall_seconds))(url, path, None)
    except requests.RequestException as error:
        raise _TransferFailed from error


def _download_file(remote: RemoteFile, folder: Path) -> None:
    with replacing(folder / remote.name) as scratch:
        _transfer(remote.url, scratch, STALL_SECONDS)
        if blob_id(scratch) != remote.blob_id:
            raise LabError(f"{remote.url} sent the wrong bytes: the checksum does not match.")


def _download_archive(entry: Entry, remote: RemoteArchive) -> None:
    from fakenews_lab.corpora.publishers import read_archive

    with replacing(download_folder(entry) / remote.name) as scratch:
        _transfer(remote.url, scratch, ARCHIVE_STALL_SECONDS)
        try:
            read_archive(entry, scratch)
        except (ValueError, LookupError) as error:
            raise LabError(f"{remote.url} sent the wrong archive: {error}.") from error


def _download_from_kaggle(entry: Entry) -> None:
    import kagglehub
    import requests

    logging.getLogger("kagglehub").setLevel(logging.ERROR)
    folder = download_folder(entry)
    # Unpacked beside its final place, so that half an archive is never taken for the corpus.
    unpacking = folder.with_name(f".{folder.name}.part")
    try:
        kagglehub.dataset_download(entry.kaggle, output_dir=str(unpacking), force_download=True)
    except requests.RequestException as error:
        raise _TransferFailed from error
    unpacking.replace(folder)


def _unavailable(entry: Entry, why: str) -> CorpusUnavailable:
    place = (locations.data_folder() or Path("$FAKENEWS_LAB_DATA")) / entry.folder
    return CorpusUnavailable(
        f"{entry.title} is not on this machine, and {why}. Get it from {entry.page} "
        f"and put {', '.join(entry.layouts[0])} in {place}."
    )


def fetch_for_run(names: list[str], allow_stand_ins: bool) -> None:
    """Get every corpus before the first fit, so that a missing one stops the run early."""
    for name in names:
        if not name.startswith(GENERATED):
            try:
                fetch(entry_for(name))
            except CorpusUnavailable:
                if not allow_stand_ins:
                    raise
