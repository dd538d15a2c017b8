import json
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from doline._errors import FormatError
from doline._files import PathLike
from doline._run import Run, read_run
from doline._tables import data_frame

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Arm:
    """One combination of the varied settings."""

    settings: dict[str, Any]
    elo: float
    error: float | None
    """Half the width of the 95% interval over the seeds, if there are several."""
    runs: list[dict[str, Any]]
    """For each seed, what the study's CSV has."""


@dataclass(frozen=True)
class Difference:
    """Between two arms, by their places in `Study.arms`."""

    better: int
    worse: int
    elo: float
    error: float | None
    p: float | None
    significant: bool


@dataclass(frozen=True)
class Study:
    path: Path
    digest: str
    arms: list[Arm]
    """Best first."""
    differences: list[Difference]

    def to_pandas(self) -> "DataFrame":
        """A row for each run, with its arm's settings."""
        return data_frame([arm.settings | run for arm in self.arms for run in arm.runs])

    def runs_of(self, arm: Arm) -> list[Run]:
        return [read_run(self.path / run["folder"]) for run in arm.runs]


def read_study(path: PathLike) -> Study:
    """Reads the folder of a study that has finished."""
    results = Path(path) / "results.json"
    try:
        report = json.loads(results.read_bytes())
        arms = [Arm(**arm) for arm in report["arms"]]
        return Study(Path(path), report["digest"], arms, [Difference(**each) for each in report["differences"]])
    except (FileNotFoundError, NotADirectoryError) as error:
        raise FormatError(f"{path}: is not the folder of a study that has finished") from error
    except (ValueError, KeyError, TypeError) as error:
        raise FormatError(f"{results}: is damaged; resume the study to write it again") from error
