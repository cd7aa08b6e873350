"""Running the event loop for throughput. docs/performance.md says what it is worth."""

import gc
import sys
from collections.abc import Coroutine
from typing import Any

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run


def run_fast(main: Coroutine[Any, Any, None]) -> None:
    # Each click makes hundreds of short-lived objects, so collect less often, and never among
    # those that were imported.
    gc.freeze()
    gc.set_threshold(30_000)
    run(main)
