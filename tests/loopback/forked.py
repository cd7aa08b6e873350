"""The launcher as a fork of a process that has made the imports, since tests start it so often."""

import asyncio
import multiprocessing
import os
import signal
import sys
from contextlib import suppress

from tests.loopback.launcher import launch

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload([__name__, "tests.loopback.preloaded"])


def _become(arguments, folder, environment, output):
    for stream in (1, 2):
        os.dup2(output.fileno(), stream)
    sys.stdout = os.fdopen(1, "w", encoding=environment.get("PYTHONIOENCODING"))
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    launch()


class Forked:
    """As much of `asyncio.subprocess.Process` as the tests use."""

    async def start(self, arguments, folder, environment):
        reading, writing = _forks.Pipe(duplex=False)
        self._child = _forks.Process(
            target=_become, args=(arguments, folder, environment, writing), daemon=True
        )
        with writing:
            await asyncio.to_thread(self._child.start)
        self.pid, self.stdout = self._child.pid, asyncio.StreamReader()
        protocol = asyncio.StreamReaderProtocol(self.stdout)
        await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, reading)
        return self

    @property
    def returncode(self):
        return self._child.exitcode

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.01)
        return self.returncode

    async def communicate(self):
        output = await self.stdout.read()
        await self.wait()
        return output, None

    def send_signal(self, number):
        with suppress(ProcessLookupError):
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)
