#!/usr/bin/env python3
"""Fits the natural mouth's table to real faces. It needs NumPy and PyTorch.

usage: fit.py SHARED CLI > ../tables/articulation.tsv

The model is that of lw-articulations.c and lw-natural-mouth.c, in core/bake/mouth.
"""
import json
import math
import runpy
import subprocess
import sys
import tempfile
import wave
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

# Their shares of the loss. The other speakers of GRID and the iPhone take are left out, as a check.
SPEAKERS = {"grid-s1": 0.6, "facegood": 0.4}
RULE_WEIGHT = 0.01
MAX_FACTOR = 1.8  # by which a number may leave its rule, lest a rounded vowel cease to read
GAINS = [1.25, 1, 1.3, 0.85]  # blending and fitting change the ranges, which these restore
N_STEPS = 150

REACHES = [0.075, 0.075, 0.15, 0.13]  # the jaw, parting, rounding and spread
LEADS = [0.01, 0.01, 0.02, 0.01]
BREATH, LONGEST_GAP, SEAL_RAMP, LEVEL_REACH = 0.2, 0.27, 0.05, 200
JAW_SEAL_RAMP, SEALED_JAW = 0.085, 0.05
QUIET_JAW, LOUD_JAW, VOICE_JAW = 0.35, 0.65, 0.04
GLIDES = {"AY": "AA IH", "AW": "AA UH", "EY": "EH IY", "OW": "AO UW", "OY": "AO IH"}
SEALS = {"B": 1.0, "M": 1.0, "P": 1.0, "F": 0.6, "V": 0.6}

Segment = tuple[float, float, str]


@dataclass
class Take:
    segments: list[Segment]
    levels: np.ndarray
    times: np.ndarray  # of the frames of speech
    real: np.ndarray  # their jaw, gap, rounding and spread


def read_rules() -> tuple[list[str], Tensor]:
    """The sounds, and for each and each articulator a target and a dominance."""
    lines = Path(__file__).with_name("rules.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    table = {
        sound: [[float(number) for number in cell.split()] for cell in cells]
        for sounds, *cells in rows
        for sound in sounds.split()
    }
    return list(table), torch.tensor(list(table.values()))


def split_cues(cues: list[Segment]) -> Iterator[Segment]:
    for i, (start, end, phone) in enumerate(cues):
        if phone in GLIDES:
            first, second = GLIDES[phone].split()
            yield start, start + 0.55 * (end - start), first
            yield start + 0.55 * (end - start), end, second
        elif phone not in ("sil", "rest"):
            yield start, end, phone
        elif i + 1 == len(cues):
            yield start, end + 1, "rest"
        elif end - start < LONGEST_GAP and i > 0:
            yield start, end, "gap"
        else:
            yield start if i > 0 else -1, end - BREATH, "rest"
            yield end - BREATH, end, "breath"


def measure_levels(sound: Path, segments: list[Segment]) -> np.ndarray:
    with wave.open(str(sound)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(float)
    loudness = np.sqrt((samples[: len(samples) // 160 * 160].reshape(-1, 160) ** 2).mean(1))
    levels = []
    for start, end, _ in segments:
        first, middle = max(round(100 * start), 0), max(round(50 * (start + end)), 0)
        own = loudness[first:max(round(100 * end), first + 1)]
        around = loudness[max(middle - LEVEL_REACH, 0):middle + LEVEL_REACH]
        level = own.sum() / max(len(own), 1) * (around**2).sum() / ((around**3).sum() + 1e-9)
        levels.append(min(math.sqrt(level), 1.2))
    return np.array(levels)


def read_take(cli: str, sound: Path, scorer: dict[str, Any]) -> Take:
    with tempfile.TemporaryDirectory() as folder:
        project = f"{folder}/take.lipwright"
        subprocess.run([cli, "recognize", sound, "-o", project], check=True, capture_output=True)
        cues = json.loads(subprocess.check_output([cli, "inspect", project, "--json"]))
    segments = list(split_cues(cues["voices"][0]["cues"]))
    times, real = scorer["read_measures"](sound.with_suffix(".csv"))
    is_speech = np.interp(times, *scorer["find_speech"](sound), right=0) > 0.5
    return Take(segments, measure_levels(sound, segments), times[is_speech], real[is_speech])


def ease(x: np.ndarray) -> np.ndarray:
    x = np.clip(x, 0, 1)
    return x * x * (3 - 2 * x)


class Speaker:
    """All of one speaker's takes, as each segment's share in each frame."""

    def __init__(self, takes: list[Take], sounds: list[str], lag: float) -> None:
        shares, seals, real = [], [], []
        for take in takes:
            starts, ends, names = map(np.array, zip(*take.segments))
            times, which = take.times[:, None] - lag, np.array(sounds) == names[:, None]
            is_heard = ~np.isin(names, ["rest", "breath", "gap"])
            gains = np.where(is_heard, QUIET_JAW + LOUD_JAW * take.levels, 1)
            offsets = VOICE_JAW * take.levels * (is_heard & ~np.isin(names, list(SEALS)))
            blurs = np.array(
                [
                    ease((times + lead - starts + reach) / (2 * reach))
                    - ease((times + lead - ends + reach) / (2 * reach))
                    for reach, lead in zip(REACHES, LEADS)
                ]
            )
            shares.append([blurs @ (which * x[:, None]) for x in (gains * 0 + 1, gains, offsets)])
            distances = np.abs(times - (starts + ends) / 2) - (ends - starts) / 4
            depths = np.array([SEALS.get(name, 0) for name in names])
            lips = depths * ease(1 - distances / SEAL_RAMP)
            jaw = (depths > 0) * ease(1 - distances / JAW_SEAL_RAMP)
            seals.append([lips.max(1), jaw.max(1)])
            real.append(take.real - take.real.mean(0))

        self.shares = torch.tensor(np.concatenate(shares, 2)).float()
        self.seals, self.jaw_seals = torch.tensor(np.concatenate(seals, 1)).float()
        self.real = torch.tensor(np.concatenate(real)).float()
        self.takes = torch.block_diag(*(torch.ones(1, len(take.times)) for take in takes))

    def correlate(self, table: Tensor) -> Tensor:
        """The correlation of the jaw, gap, rounding and spread with the real face's."""
        targets, dominances = table.permute(2, 1, 0)[..., None]
        plain, loud, offsets = self.shares
        total = (plain @ dominances)[..., 0] + 1e-6
        jaw, parting = (loud @ (dominances * targets))[:2, :, 0] / total[:2]
        rounding, spread = (plain @ (dominances * targets))[2:, :, 0] / total[2:]
        jaw = jaw + (offsets[0] @ dominances[0])[:, 0] / total[0]
        jaw = jaw - self.jaw_seals * (jaw - SEALED_JAW / GAINS[0]).relu()
        gap = (jaw + 0.33 * parting + 0.14 * rounding) * (1 - self.seals)
        ours = torch.stack([jaw, gap, rounding, spread], 1)
        ours = ours - self.takes.T @ (self.takes @ ours / self.takes.sum(1, keepdim=True))
        return torch.cosine_similarity(ours, self.real, 0)


def read_speaker(shared: Path, cli: str, name: str) -> Speaker:
    """At the lag between sound and video that suits the rules best."""
    scorer = runpy.run_path(str(shared / "tools/score-motion"))
    paths = sorted((shared / "samples/motion" / name).glob("*.wav"))
    takes = [read_take(cli, path, scorer) for path in paths]
    sounds, rules = read_rules()
    lagged = (Speaker(takes, sounds, lag / 100) for lag in range(-10, 11, 2))
    return max(lagged, key=lambda speaker: float(speaker.correlate(rules)[:2].sum()))


def fit(speakers: dict[str, Speaker], rules: Tensor) -> Tensor:
    """Each number changes by a factor, so that what the rules hold at 0 stays there."""
    changes = torch.zeros_like(rules, requires_grad=True)
    optimiser = torch.optim.Adam([changes], 0.03)
    for _ in range(N_STEPS):
        table = rules * MAX_FACTOR ** changes.tanh()
        score = sum(
            share * speakers[name].correlate(table).mean() for name, share in SPEAKERS.items()
        )
        optimiser.zero_grad()
        (RULE_WEIGHT * changes.square().sum() / len(rules) - score).backward()
        optimiser.step()
    table = (rules * MAX_FACTOR ** changes.tanh()).detach()
    table[:, :, 0] *= torch.tensor(GAINS)
    return table


def main() -> None:
    shared, cli = Path(sys.argv[1]), sys.argv[2]
    sounds, rules = read_rules()
    table = fit({name: read_speaker(shared, cli, name) for name in SPEAKERS}, rules)
    print("# Written by resources/motion/fit.py. rules.tsv, beside that, explains the columns.")
    for sound, row in zip(sounds, table.tolist()):
        print(sound, *(f"{target:.3f} {dominance:.2f}" for target, dominance in row), sep="\t")


if __name__ == "__main__":
    main()
