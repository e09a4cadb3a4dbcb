"""What a command costs, and the rows of a table of such costs against their targets."""

import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

RUNS = 3


class Cost(NamedTuple):
    seconds: float  # of CPU
    megabytes: float = 0
    wall: float = 0
    output: str = ""


class Refused(Exception):
    """A command failed, with the last thing that it said."""


def run_once(*command: str | Path) -> Cost:
    began = time.monotonic()
    # A child of this process would count our memory as its own peak, so GNU time starts it.
    with subprocess.Popen(["time", "-q", "-f", "\n%M", *command], text=True, errors="replace",
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        assert process.stdout is not None
        output, _, kilobytes = process.stdout.read().rstrip().rpartition("\n")
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise Refused(output.strip().rpartition("\n")[2] or f"status {status}")
    return Cost(usage.ru_utime + usage.ru_stime, int(kilobytes) * 1024 / 1e6,
                time.monotonic() - began, output)


def measure(*command: str | Path) -> Cost:
    return min(run_once(*command) for _ in range(RUNS))


def measure_call(call: Callable[[], object]) -> Cost:
    """For a baseline, which is spared the start of Python."""
    def call_once() -> Cost:
        began = time.process_time()
        result = call()
        cost = Cost(time.process_time() - began)
        del result  # only now, since freeing is no part of reading
        return cost

    return min(call_once() for _ in range(RUNS))


def report(job: str, cost: Cost, seconds: float | None = None, megabytes: int | None = None,
           reason: str = "") -> None:
    targets = {}
    if seconds is not None:
        targets[f"{seconds * 1000:,.0f} ms{reason}"] = cost.seconds <= seconds
    if megabytes is not None:
        targets[f"{megabytes} MB"] = cost.megabytes <= megabytes
    memory = f"{cost.megabytes:.0f} MB" if cost.megabytes else ""
    holds = ", ".join("yes" if held else "**no**" for held in targets.values())
    print(f"| {job} | {cost.seconds * 1000:,.0f} ms | {memory} | {', '.join(targets)} | {holds} |",
          flush=True)
