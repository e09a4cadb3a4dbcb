"""Runs jobs through the command line, the library and the window."""

import json
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from cases import Case, Job, Registry
from meter import Cost, Refused, run_once

MODELS = {"fbx", "gltf", "vrma"}  # which “inspect” takes for characters, unless it is told
QUICK = 0.05  # seconds; a job that takes less is noisy, so the best of three runs counts


class Result(NamedTuple):
    case: Case
    seconds: float = 0  # of CPU
    megabytes: float = 0
    hold: float = 0  # the window's longest, in seconds
    detail: str = ""
    refusal: str = ""


def build_target(build: Path, target: str) -> Path:
    subprocess.run(["ninja", "-C", build, target], check=True, stdout=2)
    return build / target


def clear(output: Path) -> None:
    if output.is_dir():
        shutil.rmtree(output)
    output.unlink(missing_ok=True)


def run_job(job: Job, *command: str | Path) -> Cost:
    def run() -> Cost:
        cost = run_once(*command)
        if job.writer:
            clear(job.output)
        return cost

    first = run()
    return min(first, run(), run()) if first.seconds < QUICK else first


def run_each(jobs: list[Job], run: Callable[[Job], Result]) -> Iterator[Result]:
    for job in jobs:
        try:
            yield run(job)
        except Refused as refusal:
            yield Result(job.case, refusal=str(refusal))


def through_cli(registry: Registry, build: Path, jobs: list[Job]) -> Iterator[Result]:
    """The whole process: “inspect” for a reader, and “convert” for the rest."""
    def spell(setting: str) -> list[str]:
        name, _, value = setting.partition("=")
        if name in registry.on_by_default:
            return [f"--no-{name}"] if value == "false" else []
        return [f"--{name}" if value == "true" else f"--{setting}"]

    def run(job: Job) -> Result:
        if job.writer:
            flags = [flag for setting in job.recipe for flag in spell(setting)]
            cost = run_job(job, registry.cli, "convert", *job.paths, *flags, "--to", job.writer,
                           "-o", job.output)
            return Result(job.case, cost.seconds, cost.megabytes)

        flags = ["--from", job.case.subject] if job.case.subject in MODELS else []
        cost = run_job(job, registry.cli, "inspect", *flags, *job.paths)
        return Result(job.case, cost.seconds, cost.megabytes,
                      detail=f"{job.paths[0].stat().st_size / 1e6:.2f} MB read")

    return run_each(jobs, run)


def through_library(registry: Registry, build: Path, jobs: list[Job]) -> Iterator[Result]:
    """Only the call that the case is about; the others are its detail."""
    program = build_target(build, "tests/bench/bench-library")

    def run(job: Job) -> Result:
        flags = [f"--set={setting}" for setting in job.recipe]
        flags += [f"--to={job.writer}", f"--output={job.output}"] if job.writer else []
        flags += ["--bake"] if job.case.kind == "stage" else []
        cost = run_job(job, program, *flags, *job.paths)
        calls = [line.split() for line in cost.output.splitlines()]
        return Result(job.case, float(calls[-1][1]) / 1000, cost.megabytes,
                      detail=", ".join(f"{call} {float(ms):,.0f} ms" for call, ms in calls[:-1]))

    return run_each(jobs, run)


def through_window(registry: Registry, build: Path, jobs: list[Job]) -> Iterator[Result]:
    """One window does them all: it opens the file, changes the settings, or exports."""
    program = build_target(build, "tests/gui/bench-window")
    desktop = Path(__file__).parents[1] / "gui/with-desktop"

    with subprocess.Popen([desktop, program, "survey"], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin is not None and process.stdout is not None
        for job in jobs:
            order = {"kind": job.case.kind, "paths": list(map(str, job.paths)),
                     "recipe": job.recipe, "writer": job.writer, "output": str(job.output)}
            print(json.dumps(order), file=process.stdin, flush=True)
            answer = process.stdout.readline()
            if not answer:
                yield Result(job.case, refusal="the window has ended")
                return
            cpu, hold, refusal = answer.rstrip("\n").split("\t")
            if job.writer:
                clear(job.output)
            yield Result(job.case, float(cpu) / 1000, hold=float(hold) / 1000, refusal=refusal)


DOORS = {"cli": through_cli, "library": through_library, "window": through_window}
