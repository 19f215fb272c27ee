"""The command line. Heavy imports wait until the arguments have been checked."""

import io
import shutil
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from fakenews_lab import locations
from fakenews_lab.corpora import download
from fakenews_lab.corpora.registry import GENERATED, REGISTRY, entry_for
from fakenews_lab.errors import LabError
from fakenews_lab.files import explained_write_errors
from fakenews_lab.parameters.studies import PAPERS, STUDIES
from fakenews_lab.running import settings
from fakenews_lab.running.output import refuse_to_overwrite

app = typer.Typer(
    help="Rerun four published fake-news studies, or compare their methods on your own corpus.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
data_app = typer.Typer(help="List and download the published corpora.", no_args_is_help=True)
app.add_typer(data_app, name="data")

TextColumns = Annotated[
    list[str] | None, typer.Option(metavar="COLUMN", help="A text column. Repeat to join several.")
]
NoHeader = Annotated[
    bool, typer.Option("--no-header", help="The first row is data. Columns are numbered from 1.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="Such as cp1254. Default: detected.")
]


class _EachOptionOnce(TyperCommand):
    """Of a repeated option, typer would keep the last and drop the others without a word."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        single = [option.opts[0] for option in given if not option.multiple]
        settings.refuse_repeats(single, "on the command line")
        return super().parse_args(ctx, args)


@app.command(cls=_EachOptionOnce)
def run(
    studies: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[STUDY]...", help=f"{', '.join(STUDIES)}. Default: the four papers."
        ),
    ] = None,
    profile: Annotated[
        str, typer.Option(metavar="NAME", help="A folder under params/: quick, paper, published.")
    ] = "quick",
    parameter: Annotated[
        list[str] | None, typer.Option("-p", metavar="NAME VALUE", help="Set one parameter.")
    ] = None,
    file: Annotated[
        list[Path] | None, typer.Option("-f", metavar="FILE.yaml", help="Parameters from a file.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Default: reports/<profile>.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Fits at a time. Default: one a core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Send the fits to a Dask cluster.")
    ] = None,
    data: Annotated[
        str | None, typer.Option(metavar="PATH", help="Your own corpus: a file, folder or archive.")
    ] = None,
    text: TextColumns = None,
    label: Annotated[str | None, typer.Option(metavar="COLUMN", help="The label column.")] = None,
    fake: Annotated[
        list[str] | None, typer.Option(metavar="VALUE", help="A label that means fake. Repeatable.")
    ] = None,
    real: Annotated[
        list[str] | None, typer.Option(metavar="VALUE", help="A label that means real. Repeatable.")
    ] = None,
    group: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Keep its values on one side of a split.")
    ] = None,
    no_header: NoHeader = False,
    encoding: Encoding = None,
) -> None:
    """Run studies and write their HTML reports."""
    options = {
        **{"jobs": jobs, "scheduler": scheduler, "data": data, "label": label, "group": group},
        **{"text": text or None, "fake": fake or None, "real": real or None},
        **{"header": False if no_header else None, "encoding": encoding},
    }
    if blank := [name for name, value in options.items() if value == ""]:
        raise LabError(f"--{blank[0]} is empty. Give it a value, or leave it out.")
    pairs: list[tuple[str, Any]] = [pair.partition("=")[::2] for pair in parameter or ()]
    pairs += [(name, value) for name, value in options.items() if value is not None]
    overrides = settings.merged_overrides(file or (), pairs)

    names = list(dict.fromkeys(study.lower() for study in studies or PAPERS))
    plans = [settings.plan(study, profile, overrides) for study in names]
    out = out or Path("reports") / profile
    refuse_to_overwrite(out, names)
    for plan in plans:
        download.fetch_for_run(plan.parameters.corpora(), plan.parameters.allow_stand_ins)

    from fakenews_lab.running.batch import run_studies

    if not run_studies(plans, out):
        raise typer.Exit(1)


@app.command(cls=_EachOptionOnce)
def predict(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A model.skops from compare.")],
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A table of texts.")],
    text: TextColumns = None,
    no_header: NoHeader = False,
    encoding: Encoding = None,
) -> None:
    """Score new texts. Writes CSV to standard output: row,fake_score,label."""
    from fakenews_lab.prediction import write_predictions

    write_predictions(model, path, text or (), sys.stdout, header=not no_header, encoding=encoding)


@data_app.command("list")
def list_corpora() -> None:
    """Show each corpus, and whether it is on this machine."""
    from fakenews_lab.corpora.loading import read_published

    damaged = False
    for entry in REGISTRY.values():
        try:
            if files := download.find(entry):
                corpus = read_published(entry, files, None, 0)
                state = f"{corpus.status:9}{corpus.describe()}"
            elif not entry.by_hand:
                state = f"absent   fakenews-lab data fetch {entry.name}"
            else:
                state = f"absent   {entry.by_hand}: {entry.page}"
            if entry.untried and not files:
                state += f" ({entry.untried})"
        except LabError as error:
            state, damaged = f"damaged  {error}", True
        typer.echo(f"{entry.name:20}{state}")
    typer.echo(f"\nData folder: {locations.data_folder() or 'none (set FAKENEWS_LAB_DATA)'}")
    typer.echo(f"Cache: {locations.cache_folder()}")
    if damaged:
        raise typer.Exit(1)


@data_app.command()
def fetch(names: Annotated[list[str], typer.Argument(metavar="NAME...")]) -> None:
    """Download corpora into the cache, and check them."""
    for name, entry in [(name, entry_for(name)) for name in names]:
        if name.startswith(GENERATED):
            raise LabError(f"{name} is generated when a study asks for it. There is no download.")
        typer.echo(f"{name}: {download.fetch(entry)[0].parent}")


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Copy the notebooks and parameters to DIR. `run` uses them when started there."""
    shipped = locations.shipped_folder()
    with explained_write_errors(folder):
        for source in sorted(
            [*shipped.glob("notebooks/*.ipynb"), *shipped.glob("params/*/*.yaml")]
        ):
            target = folder / source.relative_to(shipped)
            if target.exists():
                typer.echo(f"kept   {target}")
            else:
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, target)
                typer.echo(f"wrote  {target}")


def _join_pairs(arguments: list[str]) -> list[str]:
    """`-p NAME VALUE` as `-p NAME=VALUE`, since typer cannot repeat an option of two values."""
    joined, rest = [], iter(arguments)
    for argument in rest:
        joined.append(argument)
        if argument == "-p":
            name = next(rest, "")
            value = name.partition("=")[2] if "=" in name else next(rest, None)
            if value is None:
                raise LabError("-p takes a name and a value, as in: -p seed 7")
            joined.append(f"{name.partition('=')[0]}={value}")
    return joined


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, it has a code page that lacks most scripts.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(_join_pairs(sys.argv[1:]), prog_name="fakenews-lab")
    except LabError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
