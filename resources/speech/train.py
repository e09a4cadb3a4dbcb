#!/usr/bin/env python3
"""Trains the phone model on the labelled corpora, and writes its weights.

usage: train.py WORK MODEL
"""
import pickle
import sys
from pathlib import Path

import torch

from align import count_bigram, label
from augment import Augmenter
from corpora import CORPORA
from fit import fit, make_rates
from network import Network, pack_network

N_STEPS = 8400
N_CROPS = 16
PRIOR_WEIGHT = 0.5


def main() -> None:
    work, model = map(Path, sys.argv[1:])
    corpora = {
        corpus.name: pickle.loads((work / f"{corpus.name}.pickle").read_bytes())
        for corpus in CORPORA
    }
    for name, labels in pickle.loads((work / "labels.pickle").read_bytes()).items():
        for clip, states in zip(corpora[name], labels, strict=True):
            clip.states = states
    bigram = count_bigram([clip for clips in corpora.values() for clip in clips])
    augmenter = Augmenter(pickle.loads((work / "backgrounds.pickle").read_bytes()), seed=2)
    torch.manual_seed(2)
    network = Network(192, [1, 2, 3, 1, 5, 2, 1])

    def report(progress: str) -> None:
        print(progress, flush=True)
        torch.save(network, work / "network.pt")

    # A first, short run labels the many voices that have no text.
    fit(network, corpora, augmenter, N_CROPS, make_rates(N_STEPS // 6), 0.5, report)
    label(network, corpora["resemblyzer"], 0.9, count_bigram(corpora["librispeech"]))
    fit(network, corpora, augmenter, N_CROPS, make_rates(N_STEPS), 1, report)
    model.write_bytes(pack_network(network, PRIOR_WEIGHT) + bigram.astype("<f4").tobytes())


if __name__ == "__main__":
    main()
