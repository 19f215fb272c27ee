import io
import json
import shlex
import symtable
import sys
from typing import Annotated, Literal

import pytest
from papermill.translators import translate_parameters

from fakenews_lab import cli
from fakenews_lab.errors import LabError
from fakenews_lab.evaluation.claims import ClaimsFile
from fakenews_lab.parameters.common import Count, ExistingPath, Parameters, corpus_of
from fakenews_lab.parameters.studies import PAPERS, STUDIES
from fakenews_lab.running import batch, terminal
from fakenews_lab.running.settings import notebook_defaults, plan
from tests.support import ROOT


class Example(Parameters):
    study = "example"
    sizes: list[Count]
    score: Literal["anova", "chi2"]
    dataset: Annotated[str, corpus_of("english")]
    vectors: ExistingPath | None


DEFAULTS = dict.fromkeys(["rows", "data", "label", "group", "jobs", "scheduler", "vectors"]) | {
    **{"seed": 1, "allow_stand_ins": True, "shuffle_labels": False, "text": [], "fake": []},
    **{"sizes": [5], "score": "anova", "dataset": "isot"},
}


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("allow_stand_ins", "false", False),
        ("sizes", "[1,2]", [1, 2]),
        ("sizes", 3, [3]),
        ("rows", "null", None),
        ("rows", "500", 500),
        ("fake", False, ["False"]),
        ("fake", 0, ["0"]),
        ("label", 2024, "2024"),
    ],
)
def test_values_as_papermill_and_yaml_hand_them_over(name, typed, meant):
    assert getattr(Example.read(DEFAULTS | {"data": ROOT, name: typed}), name) == meant


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"size": [1]}, "no parameter 'size'. The nearest is 'sizes'"),
        ({"score": "chi"}, "The nearest is 'chi2'"),
        ({"sizes": [0]}, "'sizes' cannot be 0"),
        ({"sizes": "[1,"}, "well-formed list"),
        ({"seed": True}, "valid integer"),
        ({"seed": 1.5}, "valid integer"),
        ({"dataset": "isto"}, "The nearest is 'isot'"),
        ({"dataset": "ans"}, "this takes english"),
    ],
)
def test_a_bad_parameter_is_named(given, message):
    with pytest.raises(LabError, match=message):
        Example.read(DEFAULTS | given)


def test_provenance_has_no_local_paths():
    given = {
        "data": ROOT / "README.md",
        "vectors": ROOT / "LICENSE",
        "scheduler": "tcp://127.0.0.1:1",
    }
    shared = Example.read(DEFAULTS | given).without_local_paths()
    assert [shared[name] for name in given] == ["README.md", "LICENSE", "a Dask cluster"]


@pytest.mark.parametrize("study", STUDIES)
def test_every_profile_is_valid_and_only_quick_allows_stand_ins(study):
    profiles = ("quick", "paper", "published")
    assert [plan(study, name, {}).parameters.allow_stand_ins for name in profiles] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("study", PAPERS)
def test_the_paper_profile_has_the_settings_that_the_claims_ask_for(study):
    parameters = plan(study, "paper", {}).parameters.model_dump()
    for block in ClaimsFile.read(ROOT / f"params/claims/{study}.yaml").claims.values():
        assert {name: parameters[name] for name in block.settings} == block.settings


@pytest.mark.parametrize("study", STUDIES)
def test_notebooks_have_no_outputs_and_every_parameter_is_documented(study):
    path = ROOT / f"notebooks/{study}.ipynb"
    assert not any(cell.get("outputs") for cell in json.loads(path.read_bytes())["cells"])
    pages = [ROOT / "docs/parameters.md", ROOT / f"docs/studies/{study}.md"]
    manual = "".join(page.read_text("utf-8") for page in pages)
    assert [name for name in notebook_defaults(path) if f"`{name}`" not in manual] == []


PARAMETERS_CELL = "\n".join(f"{name} = {value!r}" for name, value in DEFAULTS.items())
READ_CELL = "p = Example.read(globals())"


def papermills_cell(**given):
    return translate_parameters("python3", "python", given)


def run_cells(*cells, session=None):
    """As IPython does, which keeps each cell's source in `In`."""
    session = session or {"In": [""], "Example": Example}
    for cell in cells:
        session["In"].append(cell)
        exec(cell, session)
    return session


def test_the_parameter_cells_can_run_again_after_the_whole_notebook():
    later = "corpus, shares = 1, [2]\nLIMIT = 3"
    session = run_cells(PARAMETERS_CELL, papermills_cell(seed=5), READ_CELL, later, READ_CELL)
    assert session["p"].seed == 5
    run_cells(PARAMETERS_CELL.replace("seed = 1", "seed = 9"), later, READ_CELL, session=session)
    assert session["p"].seed == 9
    del session["In"]
    assert Example.read(session).seed == 9


@pytest.mark.parametrize("before", [(), (PARAMETERS_CELL, READ_CELL, "corpus = 1")])
@pytest.mark.parametrize(
    "misspelt", [(PARAMETERS_CELL, papermills_cell(sead=5)), (PARAMETERS_CELL + "\nsead = 5",)]
)
def test_a_misspelt_name_is_an_error_until_it_is_put_right(before, misspelt):
    session = run_cells(*before, *misspelt)
    with pytest.raises(LabError, match="no parameter 'sead'"):
        run_cells(READ_CELL, session=session)
    assert run_cells(PARAMETERS_CELL, READ_CELL, session=session)["p"].seed == 1


def test_papermill_may_not_be_given_a_dataset_beside_data():
    assert run_cells(PARAMETERS_CELL, papermills_cell(data="."), READ_CELL)["p"].data == "."
    with pytest.raises(LabError, match="'dataset' would be ignored"):
        run_cells(PARAMETERS_CELL, papermills_cell(data=".", dataset="isot"), READ_CELL)


@pytest.mark.parametrize("study", STUDIES)
def test_no_later_cell_reuses_the_name_of_a_parameter(study):
    """Or reading the parameters again would take that variable's value."""
    path = ROOT / f"notebooks/{study}.ipynb"
    cells = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    tagged = next(n for n, c in enumerate(cells) if "parameters" in c["metadata"].get("tags", ()))
    code = "\n".join("".join(cell["source"]) for cell in cells[tagged + 1 :])
    symbols = symtable.symtable(code, study, "exec").get_symbols()
    bound = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
    assert bound & set(notebook_defaults(path)) == set()


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs the command line up to the start of the studies. Gives its exit status and the plans."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.csv").touch()
    (tmp_path / "corpus.yaml").write_text("dataset: isot\nseed: 3")
    (tmp_path / "twice.yaml").write_text("seed: 1\nrows: 200\nseed: 2")
    (tmp_path / "deep.yaml").write_text("seed:\n" + "- " * 2000)
    (tmp_path / "date.yaml").write_text("seed: 2020-13-45")

    def run(arguments):
        plans = []
        monkeypatch.setattr(batch, "run_studies", lambda given, out: plans.extend(given) or True)
        monkeypatch.setattr(sys, "argv", ["fakenews-lab", *shlex.split(arguments)])
        with pytest.raises(SystemExit) as caught:
            cli.main()
        return caught.value.code, plans

    return run


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run ensemble --data my.csv -p datasets isot", "'datasets' would be ignored"),
        ("run compare -p data my.csv -p dataset covid", "'dataset' would be ignored"),
        ("run compare --data my.csv -f corpus.yaml", "'dataset' would be ignored"),
        ("run compare -p seed 1 -p seed 2", "'seed' is given twice"),
        ("run compare --data my.csv --label a -p label b", "'label' is given twice"),
        ("run compare --data my.csv --data=my.csv", "'--data' is given twice"),
        ("run compare --out a --out b", "'--out' is given twice"),
        ("predict a b --encoding gbk --encoding utf-8", "'--encoding' is given twice"),
        ("run compare -f twice.yaml", "'seed' is given twice in twice.yaml"),
        ("run compare -f deep.yaml", "nested too deeply"),
        ("run compare -f date.yaml", "not valid YAML: month"),
        ("run compare --data ''", "--data is empty"),
        ("run compare --real true", "needs 'data'"),
        ("run compare --no-header", "needs 'data'"),
        ("run compare --data my.csv --encoding turkish", "no encoding 'turkish'"),
    ],
)
def test_nothing_on_the_command_line_is_dropped(command, capsys, arguments, message):
    assert command(arguments) == (2, [])
    assert message in capsys.readouterr().err


def test_options_reach_the_reader_and_override_a_file_or_a_profile(command):
    options = "--no-header --label 2 --text 3 --text 4 --fake a --real b --real c --encoding gbk"
    _, (arabic,) = command(f"run arabic --profile paper --data my.csv {options} -p seed 4")
    assert arabic.parameters.file_options() == {
        **{"header": False, "label": "2", "text": ["3", "4"], "fake": ["a"], "real": ["b", "c"]},
        **{"encoding": "gbk", "group": None, "seed": 4, "rows": arabic.parameters.rows},
    }
    assert "dataset" not in arabic.overridden
    _, (compare,) = command("run compare -f corpus.yaml -p seed 4")
    assert (compare.parameters.dataset, compare.parameters.seed) == ("isot", 4)


def test_output_redirected_in_a_windows_code_page_survives_an_arabic_name(command, monkeypatch):
    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert command("init خبر")[0] == 0
    terminal.console.print("خبر.csv")
    assert stream.buffer.getvalue().splitlines()[-1] == rb"\u062e\u0628\u0631.csv"
