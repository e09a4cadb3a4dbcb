#!/usr/bin/env python3
"""Turns the corpora into spectra and pronunciations.

usage: prepare.py CORPORA WORK
"""
import pickle
import sys
from pathlib import Path

import numpy as np

from backgrounds import make_backgrounds
from clips import Clip, cut_in_thirds
from corpora import CORPORA, Corpus
from phones import make_lexicon, split_words
from spectra import measure_spectra


def prepare(corpus: Corpus, root: Path) -> list[Clip]:
    clips, texts = [], []
    for recording in corpus.list_recordings(root):
        clip = Clip(measure_spectra(recording.samples))
        if recording.phones is not None:
            ends = np.minimum([round(100 * end) for _, end in recording.phones], len(clip.spectra))
            ends[-1] = len(clip.spectra)
            clip.states = cut_in_thirds(
                np.array([phone for phone, _ in recording.phones]), np.diff(ends, prepend=0)
            )
        clips.append(clip)
        texts.append(split_words(recording.text))

    lexicon = make_lexicon({word for words in texts for word in words}, corpus.language)
    for clip, words in zip(clips, texts):
        clip.words = [lexicon[word] for word in words if lexicon[word]]
    return clips


def main() -> None:
    root, work = map(Path, sys.argv[1:])
    work.mkdir(exist_ok=True)
    for corpus in CORPORA:
        if not (path := work / f"{corpus.name}.pickle").exists():
            clips = prepare(corpus, root)
            path.write_bytes(pickle.dumps(clips))
            print(
                f"{corpus.name}: {sum(len(clip.spectra) for clip in clips) / 360000:.1f} h",
                flush=True,
            )
    spectra = {name: measure_spectra(samples) for name, samples in make_backgrounds().items()}
    (work / "backgrounds.pickle").write_bytes(pickle.dumps(spectra))


if __name__ == "__main__":
    main()
