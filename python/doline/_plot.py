"""The Python half of `doline plot`."""

import argparse
import csv
import io
import json
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from doline._errors import FormatError, InputError
from doline._files import checkpoints, plain, read_newest
from doline._groups import group_runs
from doline._run import Ladder, Run, read_run
from doline._study import Study, read_study
from doline._sweep import Sweep, read_sweep
from doline.charts import run_chart, runs_chart, study_chart, sweep_chart


def format_of(folder: Path) -> str:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Reading it whole tells of any damage.
        return str(read_newest(folder, None, lambda file: plain(file.attrs["format"])))


def read(path: Path) -> Run | Sweep | Study:
    if not path.exists():
        raise FormatError(f"{path}: there is no such file or folder")
    if path.is_dir() and checkpoints(path) and format_of(path) == "doline.study":
        return read_study(path)
    if path.is_dir() and not (path / "samples").is_dir():
        run = read_run(path)
        if run.generations == 0:
            raise FormatError(f"{path}: has saved no generation yet; wait for its next checkpoint")
        return run
    if not checkpoints(path) and path.suffix.lower() not in (".h5", ".json"):
        raise FormatError(f"{path}: plot takes a sweep's .h5 or .json, or the --checkpoint folder of a run")
    return read_sweep(path)


def as_text(value: object) -> object:
    """A spreadsheet would take such a start for a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@")) else value


def tidy_table(runs: Sequence[Run]) -> bytes:
    groups = group_runs(runs)
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow([*groups[0].settings, "generation", "measure", "runs", "q1", "median", "q3"])
    for group in groups:
        settings = [as_text(value) for value in group.settings.values()]
        for measure in sorted(set(runs[0].history) - {"generation"}):
            band = group.quartiles(measure)
            rows = zip(band.generations, band.runs, band.low, band.median, band.high, strict=True)
            table.writerows([*settings, generation, measure, *figures] for generation, *figures in rows)
    return text.getvalue().encode()


def picture(figure: Figure, extension: str) -> bytes:
    buffer = io.BytesIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "doline"}):
        figure.savefig(buffer, format=extension, dpi=100)
    return buffer.getvalue()


def plot(
    paths: Sequence[Path], outputs: Sequence[Path], temporaries: Sequence[Path], ladder: str | None, show: str | None
) -> None:
    """Each output's contents go into its temporary file, which the program then publishes."""
    sources = [read(path) for path in paths]
    runs = [source for source in sources if isinstance(source, Run)]
    studies = [source for source in sources if isinstance(source, Study)]
    if studies:
        if len(sources) > 1 or show:
            raise FormatError("plot takes a study alone, without other paths or --show")
        figure = study_chart(studies[0])
        runs = [run for arm in studies[0].arms for run in studies[0].runs_of(arm)]
    elif not runs:
        if any(output.suffix.lower() == ".csv" for output in outputs):
            raise FormatError("a sweep's table comes from doline sweep -o FILE.csv; plot makes .csv only of runs")
        figure = sweep_chart([source for source in sources if isinstance(source, Sweep)], show)
    elif len(runs) < len(sources):
        raise FormatError("plot takes sweeps or runs, not both; plot each kind separately")
    elif show:
        raise FormatError("--show is for sweeps; a run's chart already shows all its metrics")
    elif len(runs) > 1:
        figure = runs_chart(runs)
    else:
        figure = run_chart(runs[0], ladder=Ladder(**json.loads(ladder)) if ladder else None)
    for output, temporary in zip(outputs, temporaries, strict=True):
        extension = output.suffix.lower()[1:]
        contents = tidy_table(runs) if extension == "csv" else picture(figure, extension)
        try:
            temporary.write_bytes(contents)
        except OSError as error:
            raise OSError(f"cannot write {output}: {error.strerror}") from error


def main(words: Sequence[str]) -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--output", type=Path, action="append", required=True)
    parser.add_argument("--into", type=Path, action="append", required=True)
    parser.add_argument("--ladder")
    parser.add_argument("--show")
    given = parser.parse_args(words)
    warnings.formatwarning = lambda message, *_, **__: f"doline: warning: {message}\n"
    try:
        plot(given.paths, given.output, given.into, given.ladder, given.show)
    except (FormatError, InputError, OSError) as error:
        print(f"doline: {error}", file=sys.stderr)
        return 1 if isinstance(error, OSError) else 2
    except KeyboardInterrupt:
        return 130
    return 0
