"""Folders and archives, what in them is not data, and the limits on size."""

import bz2
import gzip
import json
import lzma
import shutil
import tarfile
import zipfile

import pandas as pd
import pytest

from fakenews_lab.cli import init
from fakenews_lab.corpora import limits
from fakenews_lab.corpora.own import read_corpus
from fakenews_lab.errors import LabError
from tests.own_files import CLEAN, TEXTS, assert_clean, counts, csv, saved, streamed


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        saved(folder, content, name)
    return folder


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


ARTICLES = {
    f"{'Train' if n > 3 else 'Test'}/{label.title()}/{n:02}.txt": text
    for n, (text, label) in CLEAN.iterrows()
}


@pytest.mark.parametrize("packing", [None, "zip", "tar", "gztar", "xztar"])
def test_class_folders_inside_wrappers_and_archives(tmp_path, packing):
    path = tmp_path / "download"
    write(path / "repository" / "1.Corpus", ARTICLES | {"about.txt": "Our corpus"})
    write(path, {"__MACOSX/Fake/._1.txt": "x", "repository/README": "x", "repository/a.py": "x"})
    if packing:
        path = shutil.make_archive(tmp_path / "packed" / "corpus", packing, path)
    for given in (path, tmp_path / "packed") if packing else (path,):
        corpus = read_corpus(given)
        assert sorted(corpus.text[corpus.fake == 1]) == sorted(TEXTS[::2])
        assert (counts(corpus), corpus.text_columns) == ((12, 12), ())


def test_an_archive_of_class_files(tmp_path):
    tables = {"a/Fake.csv": csv(CLEAN[::2][["text"]]), "a/True.csv": csv(CLEAN[1::2][["text"]])}
    corpus = read_corpus(zipped(tmp_path / "archive.zip", tables))
    assert corpus.text.tolist() == TEXTS[::2] + TEXTS[1::2]
    with pytest.raises(LabError, match="holds 2 files"):
        streamed(tmp_path / "archive.zip")


def test_content_counts_for_more_than_the_suffix(tmp_path):
    zipped(tmp_path / "zip.csv", {"train.csv": csv()})
    saved(tmp_path, gzip.compress(csv().encode()), "gzip.csv")
    CLEAN.to_parquet(tmp_path / "parquet.csv")
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        CLEAN.to_excel(book, index=False)
        book.sheets["Sheet1"]["A7"].data_type = "s"
    saved(tmp_path, gzip.compress((tmp_path / "a.xlsx").read_bytes()), "a.xlsx.gz")
    (tmp_path / "a.xlsx").rename(tmp_path / "excel.csv")
    for path in tmp_path.iterdir():
        assert_clean(read_corpus(path))
        assert streamed(path) == TEXTS


def test_folders_of_metadata_are_not_articles(tmp_path):
    names = ["fake", "fake-meta-information", "true", "true-meta-information"]
    write(tmp_path, {f"{name}/{n}.txt": f"{name} {n}" for name in names for n in range(10)})
    with pytest.raises(LabError, match="'fake', 'fake meta information', 'true', 'true meta"):
        read_corpus(tmp_path)
    corpus = read_corpus(tmp_path, fake=["fake"], real=["true"])
    assert (counts(corpus), corpus.left_out) == ((10, 10), {"another label": 20})


def test_the_checksum_follows_content_and_classes_but_not_the_place(tmp_path):
    files = {f"{'fake' if n < 12 else 'real'}/{n:02}.txt": text for n, text in enumerate(TEXTS)}
    here, there = write(tmp_path / "here", files), write(tmp_path / "there", files)
    assert read_corpus(here).checksum == read_corpus(there).checksum
    (there / "fake/11.txt").rename(there / "real/11.txt")
    assert read_corpus(here).checksum != read_corpus(there).checksum
    before = read_corpus(here).checksum
    assert read_corpus(write(here, {"fake/00.txt": "Edited"})).checksum != before


@pytest.mark.parametrize("corpus", [{"my.csv": csv()}, ARTICLES], ids=["table", "articles"])
def test_a_working_folder_gives_the_same_corpus_after_runs(tmp_path, monkeypatch, corpus):
    before = read_corpus(write(tmp_path, corpus))
    init(tmp_path)
    monkeypatch.setenv("FAKENEWS_LAB_CACHE", str(tmp_path / "cache"))
    run = {
        "summary.json": json.dumps({"format": 1, "study": "compare"}),
        "claims.csv": "claim,verdict\na,b\n",
        "tables/table-a.csv": "Method,F1\na,1\n",
    }
    for place in ("reports/quick/compare", "compare", "out/earlier/x/compare", "out/.a.part/a"):
        write(tmp_path / place, run)
    others = {
        "reports/notebook/arabic/tables/table-a.csv": "Method,F1\na,1\n",
        "reports/notebook/arabic/tables/table-a.tex": "",
        "notebooks/draft.csv": "a,b\n1,2\n",
        "venv/pyvenv.cfg": "",
        "venv/lib/iris.csv": "a,b\n1,2\n",
        ".venv/lib/iris.csv": "a,b\n1,2\n",
        "cache/corpora/isot/Fake.csv": csv(),
        "scores.csv": "row,fake_score,label\n1,0.9,fake\n",
    }
    monkeypatch.chdir(write(tmp_path, others))
    after = read_corpus(".")
    assert (after.text.tolist(), after.checksum) == (before.text.tolist(), before.checksum)
    with pytest.raises(LabError, match="results of a run"):
        read_corpus("compare")


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_BYTES", "MAX_CHARACTERS"])
def test_input_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 20)
    for path in (saved(tmp_path, csv()), write(tmp_path / "folder", ARTICLES)):
        with pytest.raises(LabError, match="past the limit"):
            read_corpus(path)


def test_files_that_unpack_without_end_are_refused_by_their_start(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ANY_EXPANSION_UP_TO", 10**6)
    line = b"a" * 2 * 10**6
    # Twelve gigabytes, as 6,000 streams one after another.
    saved(tmp_path, gzip.compress(line) * 6000, "a.csv.gz")
    saved(tmp_path, bz2.compress(b"[" + line) * 6000, "a.json.bz2")
    saved(tmp_path, lzma.compress(b"text\n" * 400_000) * 6000, "a.csv.xz")
    zipped(tmp_path / "a.zip", {"a.csv": line})
    zipped(tmp_path / "a.xlsx", {"xl/workbook.xml": line})
    member = tarfile.TarInfo("a.csv")
    member.size = len(line)
    saved(tmp_path, gzip.compress(member.tobuf() + line), "a.tgz")
    for path in tmp_path.iterdir():
        for read in (read_corpus, streamed):
            with pytest.raises(LabError, match="past the limit for packed files"):
                read(path)


def test_archives_within_archives_come_to_an_end(tmp_path):
    path = saved(tmp_path, csv())
    for layer in range(5):
        path = zipped(tmp_path / f"{layer}.zip", {path.name: path.read_bytes()})
    with pytest.raises(LabError, match="packed over 3 times"):
        read_corpus(path)


@pytest.mark.parametrize("header", [True, False])
def test_a_hundred_thousand_columns_are_refused(tmp_path, header):
    names = ["text", "label", *(f"c{n}" for n in range(100_000))]
    path = saved(tmp_path, ",".join(names) + "\n" + (",".join("1" * len(names)) + "\n") * 3)
    for read in (read_corpus, streamed):
        with pytest.raises(LabError, match="limit of 5,000 columns"):
            read(path, header=header)
    with pytest.raises(LabError, match="limit of 5,000 columns"):
        read_corpus(saved(tmp_path, json.dumps(dict.fromkeys(names, 1)), "a.jsonl"))


@pytest.mark.parametrize("start", ["", '{"text": '])
def test_deeply_nested_json_is_refused(tmp_path, start):
    path = saved(tmp_path, start + "[" * 200_000, "a.json")
    for read in (read_corpus, streamed):
        with pytest.raises(LabError, match="nested too deeply"):
            read(path)


def test_afnd_takes_no_option_that_it_would_ignore(tmp_path):
    write(tmp_path, {"Dataset/source_1/scraped_articles.json": "", "sources.json": "[" * 200_000})
    with pytest.raises(LabError, match="leave out 'group'"):
        read_corpus(tmp_path, group="outlet")
    with pytest.raises(LabError, match="nested too deeply"):
        read_corpus(tmp_path)


def test_the_urdu_corpus_packed_and_unpacked(real_data, tmp_path):
    archive = real_data / "urdu/Urdu Fake News Dataset.zip"
    shutil.unpack_archive(archive, tmp_path)
    packed, unpacked = read_corpus(archive), read_corpus(tmp_path)
    assert counts(packed) == (400, 500)
    assert packed.text.tolist() == unpacked.text.tolist()


def test_fake_br_as_published(real_data, tmp_path):
    with tarfile.open(real_data / "fake-br/fake-br.tar.xz", "r|xz") as archive:
        for member in archive:
            if member.isfile() and "/full_texts/" in member.name:
                name = member.name.partition("/full_texts/")[2]
                write(tmp_path, {name: archive.extractfile(member).read()})
    with pytest.raises(LabError, match="'fake meta information'"):
        read_corpus(tmp_path)
    assert counts(read_corpus(tmp_path, fake=["fake"], real=["true"])) == (3600, 3600)
