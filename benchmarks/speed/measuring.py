"""CPU time and peak memory, each job in a process of its own. For Linux."""

import multiprocessing
import os
import resource
import subprocess
import sys
import traceback
from collections.abc import Callable, Sequence
from tempfile import TemporaryFile
from typing import Any, NamedTuple

# A new program inherits its parent's peak memory, so a command is started by this small parent and not by us.
_LAUNCHER = """
import os, subprocess, sys
_, status, used = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class JobError(Exception):
    pass


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    result: Any = None


def measure(work: Callable[[Any], Any], setup: Callable[[], Any] = lambda: None, repeats: int = 1) -> Cost:
    """The least CPU time of `work(setup())`, less the setup's. Each repeat is a fork, so no cache carries over."""
    return min((_fork(work, setup) for _ in range(repeats)), key=lambda cost: cost.seconds)


def measure_command(command: Sequence[str]) -> Cost:
    """A whole process. Its result is what it wrote to standard error."""
    done = subprocess.run([sys.executable, "-S", "-c", _LAUNCHER, *command], capture_output=True, text=True)
    if done.returncode not in (0, 2):  # 2 is a usage error, which is also timed.
        raise JobError(done.stderr)
    seconds, kilobytes = map(float, done.stdout.split())
    return Cost(seconds, kilobytes / 1024, done.stderr)


def _fork(work: Callable[[Any], Any], setup: Callable[[], Any]) -> Cost:
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def job() -> None:
        for stream in (1, 2):
            os.dup2(log.fileno(), stream)
        try:
            prepared, start = setup(), _used()
            result, end = work(prepared), _used()
            sender.send(Cost(end.seconds - start.seconds, end.megabytes, result))
        except BaseException:
            os.write(2, traceback.format_exc().encode())

    with TemporaryFile() as log, receiver:
        process = multiprocessing.get_context("fork").Process(target=job)
        process.start()
        sender.close()
        try:
            return receiver.recv()
        except EOFError:
            log.seek(0)
            raise JobError(log.read().decode(errors="replace")[-2000:] or "The job was killed.") from None
        finally:
            process.join()


def _used() -> Cost:
    usages = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return Cost(sum(used.ru_utime + used.ru_stime for used in usages), max(used.ru_maxrss for used in usages) / 1024)
