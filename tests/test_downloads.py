"""Downloads, against a server on loopback."""

import hashlib
import io
import socket
import tarfile
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from fakenews_lab.corpora import download
from fakenews_lab.corpora.loading import read_published
from fakenews_lab.corpora.registry import REGISTRY, Entry, RemoteArchive, RemoteFile
from fakenews_lab.errors import CorpusUnavailable, LabError

CONTENT = b"hello\n"
BLOB_ID = "ce013625030ba8dba906f756967f9e9ca394464a"  # from `git hash-object`


@pytest.fixture
def server(monkeypatch, tmp_path):
    requests, release = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            if self.path == "/archive":
                self.send_response(302)
                self.send_header("Location", "/packed")
                self.end_headers()
                return
            if self.path == "/packed":
                # Like an archive that is packed on request, it comes without a length.
                self.send_response(200)
                self.end_headers()
                self.wfile.write(self.server.archive)
                return
            body = {"/good": CONTENT, "/wrong": b"HELLO\n"}.get(self.path, CONTENT[:2])
            self.send_response(404 if self.path == "/absent" else 200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(body)
            if self.path == "/stalled":
                release.wait(20)

        def log_message(self, *arguments):
            pass

    monkeypatch.delenv("FAKENEWS_LAB_OFFLINE")
    monkeypatch.setenv("FAKENEWS_LAB_CACHE", str(tmp_path))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(download, "_network_failure", None)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        http.requests = requests
        yield http
        release.set()
        http.shutdown()


def entry(port, path):
    file = RemoteFile("rows.csv", f"http://127.0.0.1:{port}/{path}", BLOB_ID)
    return Entry("mock", "Mock", "", "the publisher's page", 1, 1, 1, downloads=(file,))


def test_a_good_file_is_fetched_once_and_checked_each_time(server):
    good = entry(server.server_port, "good")
    (path,) = download.fetch(good)
    assert download.fetch(good) == [path]
    assert (path.read_bytes(), server.requests) == (CONTENT, ["/good"])
    path.write_bytes(b"rotten")
    with pytest.raises(LabError, match="damaged"):
        download.fetch(good)


@pytest.mark.parametrize(
    ("path", "message", "stand_in_allowed"),
    [
        ("truncated", "broke off", True),
        ("absent", "answered 404", True),
        ("stalled", "does not answer", True),
        ("wrong", "wrong bytes", False),
    ],
)
def test_a_bad_download_leaves_nothing(
    server, tmp_path, monkeypatch, path, message, stand_in_allowed
):
    if path == "stalled":
        monkeypatch.setattr(download, "STALL_SECONDS", 0.3)
    with pytest.raises(LabError, match=message) as caught:
        download.fetch(entry(server.server_port, path))
    assert isinstance(caught.value, CorpusUnavailable) == stand_in_allowed
    assert not [file for file in tmp_path.rglob("*") if file.is_file()]


def test_no_network_is_found_out_once(server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for port in (closed.getsockname()[1], server.server_port):
            with pytest.raises(CorpusUnavailable, match="the network does not answer"):
                download.fetch(entry(port, "good"))
    assert server.requests == []


def test_offline_never_asks_and_says_where_to_get_and_put_it(server, monkeypatch):
    monkeypatch.setenv("FAKENEWS_LAB_OFFLINE", "1")
    with pytest.raises(CorpusUnavailable, match=r"publisher's page and put rows\.csv in .*mock"):
        download.fetch(entry(server.server_port, "good"))
    assert server.requests == []


def test_the_data_folder_comes_before_the_network(server, tmp_path, monkeypatch):
    (tmp_path / "data" / "mock").mkdir(parents=True)
    (mine := tmp_path / "data" / "mock" / "rows.csv").write_text("part of the corpus")
    monkeypatch.setenv("FAKENEWS_LAB_DATA", str(tmp_path / "data"))
    assert (download.fetch(entry(server.server_port, "good")), server.requests) == ([mine], [])


REPOSITORY = {
    "rss/txt/alpha/all/1/a.txt": "one\n",
    "rss/txt/alpha/world/7/b.txt": "one\n",
    "rss/txt/alpha/all/1/c.txt": "two",
    "rss/txt/beta/all/1/c.txt": "two",
    "rss/txt/alpha/all/2/c.txt": "two",
    "rss/txt/beta/all/2/d.txt": "three, reworded",
    "mce/txt/untrusted/1.txt": "one\n",
    "mce/txt/trusted/2.txt": "two",
    "mce/txt/untrusted/3.txt": "three",
    "mce/html/trusted/2.txt": "<p>two</p>",
}
ROWS = b'[1, "one", "alpha"][0, "two", ""][1, "three", ""]'


def packed(files, compression="gz"):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode=f"w:{compression}") as archive:
        for path, text in files.items():
            member = tarfile.TarInfo(f"repository-commit/src/python/data/{path}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


def mce_watch(port):
    url = f"http://127.0.0.1:{port}/archive"
    archive = RemoteArchive("commit.tar.gz", url, hashlib.sha256(ROWS).hexdigest())
    return replace(REGISTRY["mce-watch"], archive=archive)


@pytest.mark.parametrize("order", [list, reversed])
def test_an_archive_is_fetched_once_and_gives_the_same_rows_in_any_order(server, order):
    server.archive, wanted = packed(dict(order(REPOSITORY.items()))), mce_watch(server.server_port)
    files = download.fetch(wanted)
    assert (download.fetch(wanted), server.requests) == (files, ["/archive", "/packed"])
    corpus = read_published(wanted, files, None, 0)
    assert (corpus.text.tolist(), corpus.fake.tolist()) == (["one", "two", "three"], [1, 0, 1])
    assert corpus.group.fillna("?").tolist() == ["alpha", "?", "?"]


@pytest.mark.parametrize(
    ("archive", "message"),
    [
        (packed(REPOSITORY | {"mce/txt/trusted/2.txt": "too"}), "not those of the pinned commit"),
        (packed(REPOSITORY | {"rss/txt/beta/e.txt": "three"}), "not those of the pinned commit"),
        (packed({"README": "moved"}), "no articles"),
        (packed(REPOSITORY)[:150], "wrong archive"),
        (b"<html>Please log in</html>", "not a whole tar archive"),
    ],
    ids=["text", "outlet", "empty", "cut off", "a page"],
)
def test_a_wrong_archive_leaves_nothing(server, tmp_path, archive, message):
    server.archive = archive
    with pytest.raises(LabError, match=message):
        download.fetch(mce_watch(server.server_port))
    assert not [file for file in tmp_path.rglob("*") if file.is_file()]


@pytest.mark.parametrize("compression", ["gz", "xz", ""])
def test_an_archive_in_the_data_folder_is_checked_too(server, tmp_path, monkeypatch, compression):
    monkeypatch.setenv("FAKENEWS_LAB_DATA", str(tmp_path))
    wanted = mce_watch(server.server_port)
    path = tmp_path / "mce-watch" / f"mine.tar.{compression}".rstrip(".")
    path.parent.mkdir()
    path.write_bytes(packed(REPOSITORY, compression))
    assert len(read_published(wanted, download.fetch(wanted), None, 0)) == 3
    path.write_bytes(packed(REPOSITORY | {"mce/txt/trusted/4.txt": "four"}, compression))
    with pytest.raises(LabError, match="not those of the pinned commit"):
        read_published(wanted, download.fetch(wanted), None, 0)
    assert server.requests == []
