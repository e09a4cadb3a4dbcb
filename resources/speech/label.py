#!/usr/bin/env python3
"""Gives phone times to the corpora that have a text.

usage: label.py WORK

A small model learns from synthetic speech, whose times are exact, and then from its own alignments
of more and more real speech. It hears only a twentieth of a second each way, so its boundaries
cannot drift far from the sound.
"""
import pickle
import sys
from pathlib import Path

import torch

from align import label
from augment import Augmenter
from corpora import CORPORA
from fit import fit, make_rates
from network import Network

# The steps of training, then one in how many clips is aligned, and the share of those that is kept.
ROUNDS = [(300, 6, 0.7), (300, 4, 0.8), (700, 1, 0.9)]


def main() -> None:
    work = Path(sys.argv[1])
    corpora = {
        corpus.name: pickle.loads((work / f"{corpus.name}.pickle").read_bytes())
        for corpus in CORPORA
    }
    augmenter = Augmenter(pickle.loads((work / "backgrounds.pickle").read_bytes()), seed=1)
    torch.manual_seed(1)
    network = Network(128, [1])

    for n_steps, stride, kept_share in ROUNDS:
        fit(network, corpora, augmenter, 10, make_rates(n_steps), harshness=0)
        for name, clips in corpora.items():
            if written := [clip for clip in clips if clip.words]:
                for clip in written:
                    clip.states = None
                print(
                    f"{name}: cost {label(network, written[::stride], kept_share):.2f}", flush=True
                )

    labels = {name: [clip.states for clip in clips] for name, clips in corpora.items()}
    (work / "labels.pickle").write_bytes(pickle.dumps(labels))


if __name__ == "__main__":
    main()
