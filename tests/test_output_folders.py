"""A run deletes only what a run wrote, and each run's files stay whole and together."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote, urlsplit

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from fakenews_lab.corpora.own import read_corpus
from fakenews_lab.reporting.index import write_index
from fakenews_lab.reporting.placement import MANIFEST, put_in_place
from fakenews_lab.reporting.report import Report
from fakenews_lab.running.output import refuse_to_overwrite, staged
from fakenews_lab.running.settings import plan
from tests.own_files import CLEAN, csv, saved
from tests.support import ROOT

SUMMARY = json.loads((ROOT / "tests/fixtures/format-1-summary.json").read_bytes())
PAGE = (
    '<meta name="generator" content="fakenews-lab"><a href="index.html">up</a>'
    '<figure class="result" id="table-a">'
)


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")


def texts(root):
    paths = [path for path in root.rglob("*") if path.is_file() and path.name[0] != "."]
    return {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in paths}


def broken_links(out):
    return [
        (page, link["href"])
        for page in out.rglob("*.html")
        for link in BeautifulSoup(page.read_bytes(), "html.parser").select("a[href]")
        if not (url := urlsplit(link["href"])).scheme
        and not (page.parent / unquote(url.path)).exists()
    ]


def files_of(mark, corpus="one", tables=("table-a",), described="40 rows", **parameters):
    own = {"name": f"{corpus} خبر#.csv", "status": "own", "description": described}
    dataset = SUMMARY["datasets"][0] | own
    provenance = {"checksums": {dataset["name"]: corpus}, "parameters": parameters}
    names = ["model.skops", "claims.csv", "notebook.ipynb", *(f"tables/{t}.csv" for t in tables)]
    return {f"compare/{name}": mark for name in names} | {
        "compare/summary.json": json.dumps(
            SUMMARY | {"datasets": [dataset], "provenance": provenance}
        ),
        "compare.html": PAGE + mark,
    }


def run(out, *arguments, **options):
    refuse_to_overwrite(out, ["compare"])
    with staged(out, "compare") as new:
        write(new.root, files_of(*arguments, **options))
        return put_in_place(new, out)


def models(out):
    return sorted(path.read_text() for path in out.rglob("model.skops"))


@pytest.mark.parametrize("corpus", ["one", "two"])
def test_users_files_stay_where_they_are_and_stale_ones_of_ours_go(tmp_path, corpus):
    run(tmp_path, "1", tables=["table-a", "table-b"])
    mine = {f"compare/{name}": "mine" for name in ("notes.md", "tables/my.csv", "data/fake/1.txt")}
    write(tmp_path, mine)
    run(tmp_path, "2", corpus)
    now = {name: text for name, text in texts(tmp_path).items() if not name.startswith("earlier")}
    assert now == files_of("2", corpus) | mine
    assert (tmp_path / "earlier").exists() == (corpus == "two")


def test_an_edited_file_and_one_in_the_way_are_kept_and_named(tmp_path):
    run(tmp_path, "1")
    write(tmp_path, {"compare/tables/table-a.csv": "edited", "compare/tables/table-b.csv": "mine"})
    write(tmp_path, {"compare.html": PAGE + "annotated"})
    notes = run(tmp_path, "2", tables=["table-a", "table-b"])
    assert len(notes) == 3
    assert f"Your table-a.csv is kept as {tmp_path / 'compare/tables/table-a.yours.csv'}." in notes
    write(tmp_path, {"compare/tables/table-a.csv": "again"})
    run(tmp_path, "3")
    assert texts(tmp_path) == files_of("3") | {
        "compare/tables/table-a.yours.csv": "edited",
        "compare/tables/table-a.yours-2.csv": "again",
        "compare/tables/table-b.yours.csv": "mine",
        "compare.yours.html": PAGE + "annotated",
    }


@pytest.mark.parametrize("place", [b"<body", b"</html>", b" -->\n"])
def test_an_edited_index_is_kept_and_an_untouched_one_is_replaced(tmp_path, place):
    index, kept = tmp_path / "index.html", tmp_path / "index.yours.html"
    assert write_index(tmp_path, {}) == []
    run(tmp_path, "1")
    assert write_index(tmp_path, {}) == []
    ours = index.read_bytes()
    edited = ours.replace(place, place + b" my r\xe9sum\xe9 ")
    index.write_bytes(edited)
    assert write_index(tmp_path, {}) == [f"Your index.html is kept as {kept}."]
    assert (index.read_bytes(), kept.read_bytes()) == (ours, edited)


def test_each_corpus_keeps_its_run_within_reach_of_the_index(tmp_path):
    for mark, corpus in zip("12345", ["one", "two", "one", "three", "three"], strict=True):
        run(tmp_path, mark, corpus)
    assert models(tmp_path) == ["2", "3", "5"]
    run(tmp_path, "6", "three", group="outlet")
    assert models(tmp_path) == ["2", "3", "5", "6"]
    assert (tmp_path / "compare/model.skops").read_text() == "6"
    write_index(tmp_path, {})
    index = BeautifulSoup((tmp_path / "index.html").read_bytes(), "html.parser")
    assert len(index.select("a[href^=earlier][href$='model.skops']")) == 3
    assert broken_links(tmp_path) == []
    assert not list(tmp_path.rglob("*.yours*"))


@pytest.mark.parametrize(
    ("options", "same"),
    [
        ({"text": ["Text"], "label": "label", "fake": ["FAKE"], "real": ["real"]}, True),
        ({"rows": 20}, True),
        ({"text": ["summary"]}, False),
        ({"label": "second"}, False),
        ({"fake": ["real"], "real": ["fake"]}, False),
    ],
)
def test_a_corpus_is_the_same_however_its_options_are_worded(tmp_path, options, same):
    path = saved(tmp_path, csv(CLEAN.assign(summary="In short", second=["real", "fake"] * 12)))
    for mark, given in (("1", {}), ("2", options)):
        run(tmp_path / "out", mark, described=read_corpus(path, **given).describe(), **given)
    assert models(tmp_path) == (["2"] if same else ["1", "2"])


def test_a_folder_of_release_0_1_0_is_kept_since_edits_cannot_be_told(tmp_path):
    mine = {"compare/tables/my.csv": "mine", "compare/tables/my.tex": "mine"}
    write(tmp_path, files_of("old") | mine)
    (note,) = run(tmp_path, "1")
    (kept,) = (tmp_path / "earlier").iterdir()
    assert str(kept) in note
    run(tmp_path, "2", "two")
    assert models(tmp_path) == ["1", "2", "old"]
    assert texts(kept).keys() == files_of("old").keys()
    assert mine.items() <= texts(tmp_path).items()


@pytest.mark.parametrize("listed", ["{", "[]", '{"../a": "", "compare/../b": "", "b": ""}'])
def test_a_damaged_list_of_files_costs_nothing(tmp_path, listed):
    out = tmp_path / "out"
    run(out, "1")
    write(tmp_path, {"a": "mine", "out/b": "mine", f"out/compare/{MANIFEST}": listed})
    run(out, "2")
    assert (tmp_path / "a").exists() and (out / "b").exists()
    assert sorted(path.read_text() for path in out.rglob("model*.skops")) == ["1", "2"]


def test_a_run_stopped_at_any_move_loses_no_other_corpus(tmp_path, monkeypatch):
    move = shutil.move
    for allowed in range(2 * len(files_of(""))):
        out, moves = tmp_path / str(allowed), iter(range(allowed))
        run(out, "1")

        def move_or_stop(*paths, moves=moves):
            if next(moves, None) is None:
                raise KeyboardInterrupt
            move(*paths)

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(shutil, "move", move_or_stop)
            run(out, "2", "two")
        run(out, "3", "two")
        assert models(out) == ["1", "3"]


def test_notebook_runs_side_by_side_and_after_a_failure(tmp_path, monkeypatch):
    monkeypatch.setenv("FAKENEWS_LAB_OUT", str(tmp_path))
    reports = [Report(plan("compare", "quick", {"seed": n}).parameters) for n in range(3)]
    for seed, report in enumerate(reports):
        report.table(pd.DataFrame({"seed": [seed]}), "Table A", "", on=None)
        (report.folder / "model.skops").write_text(str(seed))
    *finishing, failed = reports
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(Report.finish, finishing))

    def seeds(folder):
        summary = json.loads((folder / "summary.json").read_bytes())
        table = pd.read_csv(folder / "tables/table-a.csv")
        model = int((folder / "model.skops").read_text())
        return {summary["provenance"]["seed"], table["seed"][0], model}

    assert [seeds(report.folder) for report in finishing] == [{0}, {1}]
    assert seeds(tmp_path / "compare") in ({0}, {1})
    assert [report.folder.name[0] for report in reports] == ["c", "c", "."]
    assert (failed.folder / "tables/table-a.csv").exists()
