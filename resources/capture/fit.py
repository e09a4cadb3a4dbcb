#!/usr/bin/env python3
"""Fits resources/tables/real-face.tsv, by which a captured face is read as visemes.

It is a multinomial logistic regression from the mouth's motion to the phones that CLI hears in the
same takes. Each FOLDER is one speaker, with NAME.wav and NAME.csv (time, then ARKit's weights).

Usage: resources/capture/fit.py CLI FOLDER... > resources/tables/real-face.tsv
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]

TABLES = Path(__file__).parent.parent / "tables"
VISEMES = "sil PP FF TH DD kk CH SS nn RR aa E I O U".split()


def both(**weights: float) -> dict[str, float]:
    return {name + side: w for name, w in weights.items() for side in ("Left", "Right")}


# Trackers disagree on the rolls and presses, so a fit that reads them does worse on a new face.
JAW = dict(jawOpen=1.0, mouthClose=-1.0)
MEASURES = dict(
    jaw=JAW,
    gap=dict(JAW, mouthFunnel=0.23, mouthRollLower=-0.07, mouthRollUpper=-0.12,
             mouthShrugLower=-0.14, **both(mouthLowerDown=0.11, mouthUpperUp=0.12)),
    pucker=dict(mouthPucker=1.0),
    funnel=dict(mouthFunnel=1.0),
    teeth=both(mouthLowerDown=0.5, mouthUpperUp=0.5),
    spread=both(mouthSmile=0.5, mouthStretch=0.5),
)

# These, and describe(), must agree with core/bake/capture/lw-real-face.c.
STEP, REACH, N_OPENINGS, LEAST_RANGE, JITTER, NEARLY_SHUT = 0.03, 6, 2, 0.05, 0.005, 0.35

RIDGE = 5e-4
LIP_RIDGE = 3e-2  # for the teeth and the spread, which also show moods and differ by tracker
BALANCE = 0.4  # 0 weighs every frame alike, and 1 every drawing
DRAWING_SHARE = 0.7  # of the loss; the rest is for the very viseme
CLOSURE_BIAS = 1.0  # a missed P, B or M shows more than a spare one
MOST_SECONDS = 20  # that one speaker weighs


def read_table(name: str, key: str) -> dict[str, list[str]]:
    """The natural model's items for each viseme."""
    items: dict[str, list[str]] = {viseme: [] for viseme in VISEMES}
    for line in (TABLES / name).read_text().splitlines():
        row = line.split("\t")
        if row[0] == key and row[1] != "classic":
            items[row[2]] += row[3].split()
    return items


def hear(cli: str, sound: Path) -> tuple[Floats, Ints]:
    """When each phone starts, and its viseme. N is drawn as D is."""
    phones = {phone: VISEMES.index(viseme)
              for viseme, names in read_table("shapes.tsv", "cmu39").items() for phone in names}
    phones["N"] = phones["NG"] = phones["D"]
    with tempfile.TemporaryDirectory() as scratch:
        labels = Path(scratch) / "heard.lab"
        subprocess.run([cli, "recognize", sound, "-o", labels], check=True, capture_output=True)
        rows = [line.split() for line in labels.read_text().splitlines()]
    return (np.array([int(row[0]) / 1e7 for row in rows]),
            np.array([phones[row[2].rstrip("012")] for row in rows]))


def describe(times: Floats, measures: list[Floats], step: float) -> Floats:
    """Each frame's features. With a step of 0 they are those of a face that holds still."""
    columns = [np.ones(len(times))]
    for index, values in enumerate(measures):
        low, high = np.quantile(values, [0.1, 0.96]) + [JITTER, 0]
        scaled = np.sqrt(np.clip((values - low) / max(high - low, LEAST_RANGE), 0, 1.5))
        near = np.array([np.interp(times + i * step, times, scaled)
                         for i in range(-REACH, REACH + 1)])
        now = near[REACH]
        columns += [near[REACH - 2], now, near[REACH + 2]]
        if index >= N_OPENINGS:
            continue

        for reach in range(2, REACH + 1, 2):
            before = near[REACH - reach:REACH].max(0)
            after = near[REACH + 1:REACH + reach + 1].max(0)
            rim = np.minimum(before, after)
            columns += [rim, np.maximum(rim - now, 0) / (rim + 0.1)]
        travel, shut = abs(np.diff(near, axis=0)), np.maximum(NEARLY_SHUT - now, 0)
        columns += [np.sqrt(travel[:REACH].sum(0)), np.sqrt(travel[REACH:].sum(0)), now * now,
                    shut, shut * np.maximum(before, after)]
    return np.array(columns).T


def find_alike(visemes: Ints) -> Floats:
    """For each of the visemes, 1 at those that Rhubarb draws the same."""
    drawings = np.array([shapes[0] for shapes in read_table("rigs.tsv", "rhubarb").values()])
    return np.array(drawings[visemes, None] == drawings, float)


def read_speaker(cli: str, folder: Path) -> tuple[Floats, Ints, Floats]:
    """Each frame's features, viseme and weight."""
    takes, stills = [], []
    for sound in sorted(folder.glob("*.wav")):
        header, *rows = sound.with_suffix(".csv").read_text().splitlines()
        table = dict(zip(header.split(","), np.loadtxt(rows, delimiter=",").T))
        measures = [np.maximum(sum(w * table[name] for name, w in terms.items()), 0)
                    for terms in MEASURES.values()]
        takes.append((table["time"], describe(table["time"], measures, STEP), *hear(cli, sound)))
        stills.append(describe(table["time"], measures, 0))

    def label(lag: float) -> Ints:
        return np.concatenate([heard[np.maximum(np.searchsorted(starts, t + lag, "right") - 1, 0)]
                               for t, _, starts, heard in takes])

    # Each corpus has its own lag between picture and sound, which the fit must not learn. The
    # right one has the jaw most open in the open vowels and most shut in P, B and M.
    features = np.vstack([take[1] for take in takes])
    opening = np.array([(v in ("aa", "E", "O")) - (v == "PP") for v in VISEMES])
    visemes = max((label(lag / 100) for lag in range(-5, 6)),
                  key=lambda v: float(np.corrcoef(opening[v[v > 0]], features[v > 0, 2])[0, 1]))
    frame = np.median(np.diff(takes[0][0]))
    weights = find_alike(visemes).sum(0)[visemes] ** -BALANCE
    weights *= min(frame * len(visemes), MOST_SECONDS) / weights.sum()

    # Nobody in these takes holds a vowel, as singers do, so any still mouth would pass for a rest.
    held = np.vstack(stills)
    is_held = np.where(held[:, 2] < NEARLY_SHUT, visemes == 0, visemes >= VISEMES.index("aa"))
    return (np.vstack([features, held[is_held]]), np.r_[visemes, visemes[is_held]],
            np.r_[weights, weights[is_held]])


def fit(features: Floats, visemes: Ints, weights: Floats) -> Floats:
    exact = np.eye(len(VISEMES))[visemes]
    alike = find_alike(visemes)
    weighted = features.T * weights / weights.sum()
    ridge = np.diag([0] + [RIDGE] * (features.shape[1] - 7) + [LIP_RIDGE] * 6)

    # Gradient descent with momentum, in steps scaled by a fixed estimate of the Hessian.
    scale = np.linalg.inv(0.3 * weighted @ features + ridge)
    table = speed = np.zeros((features.shape[1], len(VISEMES)))
    for _ in range(200):
        odds = np.exp(features @ table)
        within = odds * alike / (odds * alike).sum(1, keepdims=True)
        miss = (odds / odds.sum(1, keepdims=True)
                - DRAWING_SHARE * within - (1 - DRAWING_SHARE) * exact)
        speed = 0.8 * speed + scale @ (weighted @ miss + ridge @ table)
        table = table - speed

    table[0, VISEMES.index("PP")] += CLOSURE_BIAS
    return table.T


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    folders = [Path(name) for name in sys.argv[2:]]
    speakers = [read_speaker(sys.argv[1], folder) for folder in folders]
    table = fit(*(np.concatenate(part) for part in zip(*speakers)))

    print("# How a captured face is read as visemes. Written by resources/capture/fit.py, from:")
    print("#", *(folder.name for folder in folders))
    print("# First each measure and its ARKit weights, then each viseme and its features' weights.")
    for name, terms in MEASURES.items():
        print(name, *(f"{unit}\t{weight:g}" for unit, weight in terms.items()), sep="\t")
    for viseme, row in zip(VISEMES, table):
        print(viseme, *(f"{weight:.3f}" for weight in row), sep="\t")


if __name__ == "__main__":
    main()
