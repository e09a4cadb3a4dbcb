"""Jobs on bulk JSON and on whole hours, each against its target."""

import json
import os
from pathlib import Path

import foreign
import inputs
from meter import RUNS, Refused, measure, measure_call, report, run_once

OPENFACEFX_SECONDS = 6.3  # for ten minutes of capture to track JSON


def convert(cli: Path, source: Path, path: Path, *flags: str) -> Path:
    return inputs.cached(path, lambda to: run_once(cli, "convert", source, *flags, "-o", to))


def azure_frames(folder: Path, minutes: int) -> Path:
    return inputs.cached(folder / f"azure-frames-{minutes}.json",
                         lambda to: foreign.write_azure_frames(to, minutes * 60, 1))


def bench_json_speed(cli: Path, folder: Path) -> None:
    take = inputs.capture(folder, 10)
    files = {
        "Audio2Face JSON": convert(cli, take, folder / "take-10.a2f.json", "--to", "audio2face"),
        "track JSON": convert(cli, take, folder / "thinned-10.json", "--to", "track-json"),
        "unthinned track JSON": convert(cli, take, folder / "unthinned-10.json", "--to",
                                        "track-json", "--epsilon", "0"),
        "Azure frames": azure_frames(folder, 10),
    }
    for name, path in files.items():
        python = measure_call(lambda: json.loads(path.read_bytes()))
        report(f"baseline: inside Python’s `json.load`, 10 min of {name}", python)
        report(f"reading 10 min of {name} ({path.stat().st_size / 1e6:.0f} MB)",
               measure(cli, "inspect", path), python.seconds / 2, 80, " (half of Python’s)")


def bench_json_size(cli: Path, folder: Path) -> None:
    files = {
        "20 min of cues as our track JSON, unthinned": convert(
            cli, inputs.cues(folder, 20), folder / "blended-20.json", "--to", "track-json",
            "--coarticulate", "--retarget", "arkit", "--epsilon", "0"),
        "60 min of cues as our Audio2Face JSON": convert(
            cli, inputs.cues(folder, 60), folder / "blended-60.a2f.json", "--to", "audio2face"),
        "60 min of Azure frames": azure_frames(folder, 60),
    }
    for name, path in files.items():
        try:
            report(f"reading {name}", run_once(cli, "inspect", path))
        except Refused:
            print(f"| reading {name} | refused | | is read | **no** |", flush=True)


def bench_hours(cli: Path, folder: Path, out: Path) -> None:
    take, sound = inputs.capture(folder, 60), inputs.sound(folder, 60)
    report("60 min of cues with gestures and a 48 kHz WAV",
           measure(cli, "convert", inputs.cues(folder, 60), sound, "--gestures",
                   "-o", out / "acted.json"), megabytes=100)
    report("60 min capture → a character’s `.glb`",
           measure(cli, "convert", take, "--character", inputs.character(folder),
                   "-o", out / "take.glb"), 2)
    report("60 min capture → `.bsf`", measure(cli, "convert", take, "-o", out / "take.bsf"), 1.6)
    report("`sync` of 60 min", measure(cli, "sync", take, sound), 1.85, 230)


def bench_cores(cli: Path, folder: Path, out: Path) -> None:
    job = cli, "convert", inputs.capture(folder, 10), "-o", out / "take.json"
    cores = [str(core) for core in sorted(os.sched_getaffinity(0))[:2]]
    alone = measure("taskset", "-c", cores[0], *job)
    paired = min((run_once("taskset", "-c", ",".join(cores), *job) for _ in range(3 * RUNS)),
                 key=lambda cost: cost.wall)
    report("10 min capture → track JSON, on one core", alone, OPENFACEFX_SECONDS / 30,
           reason=" (a thirtieth of OpenFaceFX’s)")
    report("the same on one core (wall)", alone._replace(seconds=alone.wall))
    report("the same on two cores (wall)", paired._replace(seconds=paired.wall),
           0.65 * OPENFACEFX_SECONDS / 30, reason=" (0.65 of the target for one)")


def bench_targets(cli: Path, folder: Path, out: Path) -> None:
    bench_json_speed(cli, folder)
    bench_json_size(cli, folder)
    bench_hours(cli, folder, out)
    bench_cores(cli, folder, out)
