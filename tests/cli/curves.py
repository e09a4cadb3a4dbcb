"""Reads exported curves back without Lipwright's own readers."""

import bisect
import csv
import json
import random


def read_track(path):
    """Returns {name: [[time, value], ...]} from a track JSON."""
    return {c["name"]: c["keys"] for c in json.loads(path.read_text())["channels"]}


def read_table(path):
    """Returns {heading: [number, ...]} from a wide CSV."""
    heading, *rows = csv.reader(path.read_text().splitlines())
    return {name: [float(row[i]) for row in rows] for i, name in enumerate(heading)}


def sample(keys, time):
    after = bisect.bisect_right(keys, [time, float("inf")])
    if after in (0, len(keys)):
        return keys[max(after - 1, 0)][1]
    (t0, v0), (t1, v1) = keys[after - 1], keys[after]
    return v0 + (v1 - v0) * (time - t0) / (t1 - t0)


def speech(seconds, seed=1):
    """Rhubarb TSV with about seven cues a second, and pauses."""
    rng = random.Random(seed)
    rows, now, shape = [], 0, "X"
    while now < seconds * 100:
        rows.append(f"{now / 100:.2f}\t{shape}\n")
        now += rng.randint(20, 90) if shape == "X" else rng.randint(5, 19)
        shape = rng.choice([s for s in "AABBBBCCCDDEEFFGHX" if s != shape])
    return "".join(rows) + f"{seconds:.2f}\tX\n"


def table(fps=10, **columns):
    """A wide CSV of those columns."""
    rows = zip(*columns.values())
    lines = [f"{i / fps}," + ",".join(map(str, row)) for i, row in enumerate(rows)]
    return "\n".join(["time," + ",".join(columns), *lines, ""])
