"""Getting the last release's code, so that it can be measured beside today's."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.load import scratch
from tests.loopback.server import ROOT

RELEASE = "4625369"


@contextmanager
def released_code() -> Iterator[Path | None]:
    """Yield a folder that holds the release, or None if git cannot supply it."""
    with scratch() as name:
        folder, packages = Path(name).resolve(), ("bot", "cogs", "migrations")
        try:
            archive = subprocess.check_output(
                ["git", "archive", RELEASE, *packages], cwd=ROOT, stderr=subprocess.DEVNULL
            )
            subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
        except (OSError, subprocess.CalledProcessError):
            archive = None
        yield folder if archive else None
