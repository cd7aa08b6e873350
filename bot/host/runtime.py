"""Running the event loop as fast as it goes."""

import gc
import sys
from collections.abc import Coroutine
from typing import Any

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run


def run_fast(main: Coroutine[Any, Any, None]) -> None:
    # Each click makes hundreds of short-lived objects. So the garbage collector runs less often,
    # and skips everything that was made at import.
    gc.freeze()
    gc.set_threshold(30_000)
    run(main)
