"""Labels clips by Viterbi search through their words, or through any phones if there is no text."""
import numba
import numpy as np

from clips import Clip, cut_in_thirds, find_starts
from network import Network
from phones import SILENCE, Pronunciation

PRIOR_WEIGHT = 0.6
PAUSE_COST = 4.0


class Graph:
    """States, each of which may last, and the arcs between them."""

    def __init__(self) -> None:
        self.states: list[int] = []
        self.arcs: list[tuple[int, int, float]] = []

    def add_chain(self, states: list[int], sources: list[int], cost: float = 0) -> int:
        """Returns the chain's last node."""
        for state in states:
            self.arcs += [(source, len(self.states), cost) for source in sources]
            sources, cost = [len(self.states)], 0
            self.states.append(state)
        return sources[0]

    def search(self, scores: np.ndarray, firsts: list[int], lasts: list[int]) -> np.ndarray:
        sources, targets, costs = map(np.array, zip(*self.arcs))
        states = np.array(self.states)
        return states[
            viterbi(
                scores,
                states,
                sources,
                targets,
                costs.astype(float),
                np.array(firsts),
                np.array(lasts),
            )
        ]


@numba.njit
def viterbi(
    scores: np.ndarray,
    states: np.ndarray,
    sources: np.ndarray,
    targets: np.ndarray,
    costs: np.ndarray,
    firsts: np.ndarray,
    lasts: np.ndarray,
) -> np.ndarray:
    back = np.empty((len(scores), len(states)), np.int32)
    best = np.full(len(states), -1e30)
    best[firsts] = 0
    for t in range(len(scores)):
        before = best.copy()
        back[t] = np.arange(len(states))
        for arc in range(len(sources)):
            if before[sources[arc]] - costs[arc] > best[targets[arc]]:
                best[targets[arc]] = before[sources[arc]] - costs[arc]
                back[t, targets[arc]] = sources[arc]
        for node in range(len(states)):
            best[node] += scores[t, states[node]]

    path = np.empty(len(scores), np.int32)
    node = lasts[np.argmax(best[lasts])]
    for t in range(len(scores) - 1, -1, -1):
        path[t] = node
        node = back[t, node]
    return path


def list_states(phones: Pronunciation) -> list[int]:
    return [3 * phone + third for phone in phones for third in range(3)]


def align_words(scores: np.ndarray, words: list[list[Pronunciation]]) -> np.ndarray:
    graph = Graph()
    ends = [graph.add_chain([3 * SILENCE], [])]
    for ways in words:
        ends = [graph.add_chain(list_states(way), ends) for way in ways]
        ends.append(graph.add_chain([3 * SILENCE] * 4, ends, PAUSE_COST))
    return graph.search(scores, [0], ends)


def recognise_phones(scores: np.ndarray, bigram: np.ndarray) -> np.ndarray:
    graph = Graph()
    ends = [
        graph.add_chain(list_states((phone,)) if phone != SILENCE else [3 * SILENCE] * 3, [])
        for phone in range(SILENCE + 1)
    ]
    graph.arcs += [
        (end, 3 * phone, 2 * bigram[before, phone])
        for before, end in enumerate(ends)
        for phone in range(SILENCE + 1)
    ]
    return graph.search(scores, [3 * SILENCE], ends)


def count_bigram(clips: list[Clip]) -> np.ndarray:
    """The cost, as a negative logarithm, of each phone or pause after each other."""
    counts = np.ones((SILENCE + 1, SILENCE + 1))
    for clip in clips:
        if clip.states is not None:
            phones = clip.states[find_starts(clip.states)] // 3
            np.add.at(counts, (phones[:-1], phones[1:]), 1)
    return -np.log(counts / counts.sum(1, keepdims=True))


def label(
    network: Network, clips: list[Clip], kept_share: float, bigram: np.ndarray | None = None
) -> float:
    """Gives states to the clips that match best. Returns the median cost of a frame of speech."""
    costs = []
    for clip in clips:
        scores = network.score(clip.spectra, PRIOR_WEIGHT)
        states = (
            align_words(scores, clip.words) if bigram is None else recognise_phones(scores, bigram)
        )
        starts = find_starts(states)
        clip.states = cut_in_thirds(states[starts] // 3, np.diff(starts, append=len(states)))
        costs.append(
            -scores[np.arange(len(states)), states].sum() / max((states != 3 * SILENCE).sum(), 1)
        )

    for i in np.argsort(costs)[round(kept_share * len(clips)):]:
        clips[i].states = None
    return float(np.median(costs))
