"""The training loop."""
from collections.abc import Callable

import numpy as np
import torch
from torch.nn import functional

from augment import Augmenter, Speech
from clips import Clip
from corpora import CORPORA
from network import Muon, Network
from phones import N_STATES

Corpora = dict[str, list[Clip]]


def fit(
    network: Network,
    corpora: Corpora,
    augmenter: Augmenter,
    n_crops: int,
    rates: np.ndarray,
    harshness: float,
    report: Callable[[str], None] = print,
) -> None:
    """Takes a step for each of `rates`, which are shares of the highest learning rate."""
    labelled = [
        corpus
        for corpus in CORPORA
        if any(clip.states is not None for clip in corpora[corpus.name])
    ]
    speeches = [Speech(corpora[corpus.name]) for corpus in labelled]
    shares = np.array([corpus.share for corpus in labelled]) / sum(
        corpus.share for corpus in labelled
    )
    matrices = [layer.conv.weight for layer in network.layers[1:]]
    others = [
        weights
        for weights in network.parameters()
        if all(weights is not matrix for matrix in matrices)
    ]
    optimisers = {
        Muon(matrices, {"weight_decay": 0.04}): 0.02,
        torch.optim.AdamW(others, betas=(0.9, 0.98)): 0.003,
    }
    counts, losses = np.ones(N_STATES), []

    network.train()
    for rate in rates:
        crops = [
            augmenter.draw(speeches[i], harshness)
            for i in augmenter.rng.choice(len(speeches), n_crops, p=shares)
        ]
        features, states = (torch.from_numpy(np.stack(part)) for part in zip(*crops))
        loss = functional.cross_entropy(
            network(features).flatten(0, 1), states.flatten().long(), label_smoothing=0.02
        )
        network.zero_grad()
        loss.backward()
        for optimiser, highest in optimisers.items():
            optimiser.param_groups[0]["lr"] = float(rate * highest)
            optimiser.step()

        counts += np.bincount(states.flatten(), minlength=N_STATES)
        losses.append(loss.item())
        if len(losses) % 100 == 0:
            network.log_priors = np.log(counts / counts.sum()).astype("f4")
            report(f"step {len(losses)} of {len(rates)}: loss {np.mean(losses[-100:]):.3f}")


def make_rates(n_steps: int) -> np.ndarray:
    """A short warm-up, then a straight fall to zero."""
    return np.interp(np.arange(n_steps), [0, 30, 0.25 * n_steps, n_steps], [0.05, 1, 1, 0])
