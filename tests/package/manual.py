"""Runs the manual's commands and Python examples, each page in a new folder. `scripts/slow-checks docs` calls it."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

root = Path(sys.argv[1]).resolve()
environment = os.environ | {"PATH": f"{root / 'build'}:{os.environ['PATH']}", "PYTHONPATH": str(root / "build/python")}
for page in [root / "README.md", *sorted(root.glob("docs/*.md"))]:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("build", "players", "scripts"):
            Path(folder, name).symlink_to(root / name)
        blocks = re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
        # Building, testing and installing are other checks' work.
        commands = [
            line for _, text in blocks for line in text.splitlines() if re.match(r"(build/)?doline |scripts/run", line)
        ]
        for words in [["bash", "-c", line] for line in commands] + [
            [sys.executable, "-c", text] for _, text in blocks if text.startswith("import")
        ]:
            print(f"{page.name}: {words[2].splitlines()[0]}", flush=True)
            subprocess.run(
                words, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True
            )
