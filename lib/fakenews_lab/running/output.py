"""The output folder of `run`. Until a report is whole, the previous one stays."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fakenews_lab.errors import LabError
from fakenews_lab.reporting.placement import Place, is_our_page, locked


def refuse_to_overwrite(out: Path, studies: list[str]) -> None:
    """A run takes these names, so what has them now must come from an earlier run."""
    pages = [out / f"{name}.html" for name in (*studies, "index")]
    foreign = [page for page in pages if page.exists() and not is_our_page(page)]
    for place in (Place(out, study) for study in studies):
        folder = place.folder
        if (
            folder.exists()
            and not place.holds_a_run
            and (folder.is_file() or any(folder.iterdir()))
        ):
            foreign.append(folder)
    if foreign:
        raise LabError(f"{foreign[0]} is not from an earlier run. Move it, or pick another --out.")


@contextmanager
def staged(out: Path, study: str) -> Iterator[Place]:
    """A hidden place in which to write a run. Another run of the study waits for it."""
    staging = out / f".{study}.part"
    with locked(out, study):
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        try:
            yield Place(staging, study)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
