"""A recording as training sees it."""
from dataclasses import dataclass, field

import numpy as np

from phones import SILENCE, Pronunciation


@dataclass
class Clip:
    spectra: np.ndarray
    words: list[list[Pronunciation]] = field(default_factory=list)  # the ways to say each
    states: np.ndarray | None = (
        None  # of each frame; None if it is not labelled, or was found too doubtful
    )


def cut_in_thirds(phones: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The states of phones that last these many frames."""
    elapsed = np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    thirds = (3 * (elapsed + 0.5) / np.repeat(lengths, lengths)).astype(int)
    return np.minimum(3 * np.repeat(phones, lengths) + thirds, 3 * SILENCE).astype("u1")


def find_starts(states: np.ndarray) -> np.ndarray:
    """The first frame of each phone and pause."""
    changes = (states[1:] // 3 != states[:-1] // 3) | (states[1:] < states[:-1])
    return np.flatnonzero(np.concatenate([[True], changes]))
