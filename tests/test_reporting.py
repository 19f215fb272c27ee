import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from fakenews_lab.errors import LabError
from fakenews_lab.evaluation.results import Difference, Estimate, NotRun
from fakenews_lab.reporting import figures, tables
from fakenews_lab.reporting import report as report_module
from fakenews_lab.reporting.index import read_summary, write_index
from fakenews_lab.running.settings import plan
from tests.support import ROOT

HOSTILE = ["<script>alert(1)</script>", "=SUM(1)", r"\input{x} $a_b$ 5% & #"]
TABLE = pd.DataFrame(
    {
        "F1": [
            Estimate(0.5, 0.4, 0.6, "a remark"),
            NotRun("not run"),
            Difference(-0.1, -0.2, 0.0, p=0.04),
        ],
        HOSTILE[1]: HOSTILE,
    },
    index=pd.Index(HOSTILE, name=HOSTILE[0]),
)


def test_a_table_as_csv():
    read = pd.read_csv(io.StringIO(tables.to_csv(TABLE, {}, generated=True)), dtype=str)
    assert list(read.columns[1:]) == [
        "F1",
        "F1 low",
        "F1 high",
        "F1 p",
        "F1 remark",
        "'=SUM(1)",
        "input",
    ]
    assert read["F1"].tolist() == ["0.5", "not run", "-0.1"]
    assert read.iloc[1, 0] == read["'=SUM(1)"][1] == "'=SUM(1)"


def test_a_table_as_latex():
    latex = tables.to_latex(TABLE, 3, HOSTILE[2])
    assert latex.count(r"\textbackslash{}input\{x\} \$a\_b\$ 5\% \& \#") == 3
    assert "0.500 (0.400–0.600; a remark)" in latex


def test_repeated_headings_are_merged_within_their_parent_only():
    keys = pd.MultiIndex.from_tuples([("a", "x", 1), ("a", "x", 2), ("b", "x", 1)])
    html = tables.to_html(pd.DataFrame({"n": [1, 2, 3]}, index=keys), 3, {})
    rows = BeautifulSoup(html, "html.parser").select("tbody tr")
    assert [[(th.text, th.get("rowspan")) for th in row("th")] for row in rows] == [
        [("a", "2"), ("x", "2"), ("1", None)],
        [("2", None)],
        [("b", None), ("x", None), ("1", None)],
    ]


def test_users_text_stays_text_and_generated_data_is_marked_everywhere(tmp_path, monkeypatch):
    shown = []
    monkeypatch.setenv("FAKENEWS_LAB_OUT", str(tmp_path))
    monkeypatch.setattr(
        report_module, "display", lambda bundle, raw: shown.append(bundle["text/html"])
    )
    report = report_module.Report(plan("arabic", "quick", {}).parameters)
    corpus = report.use(replace(report.load("ans", 100), title=HOSTILE[0]))
    report.table(TABLE, "Table A", HOSTILE[0], on=corpus)
    report.figure(
        figures.intervals(TABLE[["F1"]], "F1"), "Figure A", "", alt='"><script>', on=corpus
    )
    report.finding(HOSTILE[0], on=corpus)
    report.headline("f1", Estimate(0.5), HOSTILE[0], on=corpus)
    assert all("generated data" in html for html in shown)
    report.finish()
    (tmp_path / "arabic.html").touch()
    write_index(tmp_path, {})
    index = (tmp_path / "index.html").read_text("utf-8")
    assert "This run rests on generated data" in index
    for html in (*shown, index):
        page = BeautifulSoup(html, "html.parser")
        assert not page("script")
        assert HOSTILE[0] in page.text or page.img["alt"] == '"><script>'
    svg = ElementTree.parse(tmp_path / "arabic/figures/figure-a.svg").getroot()
    assert {*HOSTILE, "Generated data", "no result"} <= set(svg.itertext())
    assert set(pd.read_csv(tmp_path / "arabic/claims.csv")["verdict"]) == {"not tested"}


def test_a_summary_from_a_newer_release_is_explained(tmp_path):
    (tmp_path / "summary.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(LabError, match="newer"):
        read_summary(tmp_path)


def test_a_summary_of_format_1_opens_whole_and_its_card_says_how_old_it_is(tmp_path):
    stored = (ROOT / "tests/fixtures/format-1-summary.json").read_bytes()
    (tmp_path / "arabic").mkdir()
    (tmp_path / "arabic/summary.json").write_bytes(stored)
    (tmp_path / "arabic.html").touch()
    summary, old = read_summary(tmp_path / "arabic"), json.loads(stored)
    assert summary == old | {"conclusions": [], "verdicts": old["verdicts"] | {"inconclusive": 0}}
    write_index(tmp_path, {})
    card = BeautifulSoup((tmp_path / "index.html").read_text("utf-8"), "html.parser").article.text
    assert "release 0.1.0" in card
    assert old["findings"][0]["text"] in card
