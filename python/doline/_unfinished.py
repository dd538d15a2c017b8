"""The state of a job that was stopped without a folder to save in. It travels on the exception, as its `state`."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from doline._cave import Cave, read_cave
from doline._errors import InputError
from doline._files import PathLike
from doline._run import Run, read_run_whole


@dataclass(frozen=True)
class Unfinished:
    """A cave, sweep or evolution as it was when an exception stopped it. It is held in memory."""

    kind: str
    """`cave`, `sweep` or `evolve`."""
    _files: dict[Path, bytes] = field(repr=False)

    def save(self, folder: PathLike) -> None:
        """Writes it as a run's folder, which must be new or empty. `doline.resume(folder)` continues it."""
        root = Path(folder)
        if root.exists() and (not root.is_dir() or any(root.iterdir())):
            raise InputError(f"{root} already exists; choose a new or empty folder")
        # The checkpoint comes last, so that a folder with one is whole.
        for name in sorted(self._files, key=lambda name: name.name.startswith("checkpoint")):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(self._files[name])

    def so_far(self) -> Cave | Run:
        """The cave after the steps that are done, or the run with its champion, population and history."""
        if self.kind == "sweep":
            raise InputError("a sweep has results only when it is complete; save it, and then resume it")
        with TemporaryDirectory() as folder:
            self.save(folder)
            return read_cave(folder) if self.kind == "cave" else read_run_whole(folder)


def attach_state(error: BaseException, kind: str, temporary_folder: str) -> None:
    """The extension calls this. It takes the run out of the folder, and removes that."""
    root = Path(temporary_folder)
    try:
        files = {path.relative_to(root): path.read_bytes() for path in root.rglob("*.h5")}
    finally:
        shutil.rmtree(root)
    vars(error)["state"] = Unfinished(kind, files)
