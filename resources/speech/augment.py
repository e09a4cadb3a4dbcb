"""Draws crops of speech and damages them. Nearly all of the model's robustness comes from here."""
import numpy as np
import scipy.signal

from clips import Clip, cut_in_thirds, find_starts
from phones import PHONES, SILENCE
from spectra import N_BANDS, normalise, to_bands

CROP = 384  # frames
IS_VOWEL = np.array([name[0] in "AEIOU" for name in PHONES] + [False])


class Speech:
    """The labelled clips of a corpus, end to end."""

    def __init__(self, clips: list[Clip]) -> None:
        labelled = [(clip.spectra, clip.states) for clip in clips if clip.states is not None]
        self.spectra = np.concatenate([spectra for spectra, _ in labelled])
        self.states = np.concatenate([states for _, states in labelled])
        self.starts = find_starts(self.states)
        self.lengths = np.diff(self.starts, append=len(self.states))
        self.phones = self.states[self.starts] // 3
        self.pause_frames = np.flatnonzero(self.states == 3 * SILENCE)


class Augmenter:
    def __init__(self, backgrounds: dict[str, np.ndarray], seed: int) -> None:
        self.backgrounds = backgrounds
        self.rng = np.random.default_rng(seed)

    def happens(self, chance: float) -> bool:
        return bool(self.rng.random() < chance)

    def make_curve(self, length: int, n_points: int, decibels: float) -> np.ndarray:
        """Gains that wander smoothly."""
        points = self.rng.normal(0, decibels / 10, n_points)
        return (
            10 ** np.interp(np.linspace(0, n_points - 1, length), np.arange(n_points), points)
        ).astype("f4")

    def roughen(self, bands: np.ndarray, depth: float) -> np.ndarray:
        return bands * np.exp(depth * self.rng.standard_normal(bands.shape, "f4"))

    def retime(self, speech: Speech) -> tuple[np.ndarray, np.ndarray]:
        """Frames and their states at another speed, with some phones drawn out."""
        rng = self.rng
        chosen = (rng.integers(len(speech.phones)) + np.arange(CROP // 2)) % len(speech.phones)
        phones, old = speech.phones[chosen], speech.lengths[chosen]
        factors = np.full(
            len(old), rng.uniform(1.2, 1.9) if self.happens(0.12) else rng.uniform(0.75, 1.2)
        )
        if self.happens(0.3):
            chances = np.where(
                np.roll(phones, -1) == SILENCE, 0.5, np.where(IS_VOWEL[phones], 0.08, 0.04)
            )
            factors *= np.where(
                rng.random(len(old)) < chances, 1.5 + rng.exponential(1, len(old)), 1
            )
        new = np.maximum(old * factors + rng.random(len(old)), 2).astype(int)
        new = np.where(
            phones == SILENCE, np.minimum(new, 25 + rng.exponential(30, len(old)).astype(int)), new
        )

        elapsed = np.arange(new.sum()) - np.repeat(np.cumsum(new) - new, new)
        frames = np.repeat(speech.starts[chosen], new) + (
            (elapsed + 0.5) * np.repeat(old / new, new)
        ).astype(int)
        return frames[:CROP], cut_in_thirds(phones, new)[:CROP]

    def draw_semitones(self) -> float:
        low, high = [(-1.5, 1.5), (-4, 2), (2, 7)][self.rng.choice(3, p=[0.55, 0.18, 0.27])]
        return round(4 * self.rng.uniform(low, high)) / 4

    def draw_background(self, kind: str) -> np.ndarray:
        spectra = self.backgrounds[kind]
        first = self.rng.integers(len(spectra) - CROP)
        bands = to_bands(
            spectra[first:first + CROP], self.rng.integers(0, 9) / 2
        ) * self.make_curve(N_BANDS, 5, 4)
        return bands / (bands.mean() + 1e-20)

    def draw_babble(self, speech: Speech) -> np.ndarray:
        voices = [
            to_bands(speech.spectra[first:first + CROP])
            for first in self.rng.integers(len(speech.spectra) - CROP, size=5)
        ]
        return np.mean([voice / (voice.mean() + 1e-20) for voice in voices], 0)

    def mix(self, bands: np.ndarray, background: np.ndarray, low: float, high: float) -> np.ndarray:
        """Adds a background some decibels down. The last term is their interference."""
        added = background * np.float32(bands.mean() * 10 ** (-self.rng.uniform(low, high) / 10))
        swing = np.linspace(1.8, 0.7, N_BANDS, dtype="f4") * (
            2 * self.rng.random(bands.shape, "f4") - 1
        )
        return bands + added + swing * np.sqrt(bands) * np.sqrt(added)

    def reverberate(self, bands: np.ndarray) -> np.ndarray:
        decay = 10 ** (-0.06 / self.rng.uniform(0.15, 1.3))
        tail = scipy.signal.lfilter([0, 0, 1 - decay], [1, -decay], bands, axis=0).astype("f4")
        return bands + self.roughen(tail, 0.5) * self.make_curve(
            N_BANDS, 4, 3
        ) * 10 ** self.rng.uniform(-1.5, 0.3)

    def fade_endings(self, bands: np.ndarray, states: np.ndarray) -> np.ndarray:
        is_pause = states == 3 * SILENCE
        nearness = np.convolve(is_pause, np.ones(25) / 25)[24:]
        return (
            bands
            * (10 ** (-self.rng.uniform(0.3, 1.5) * nearness * ~is_pause)).astype("f4")[:, None]
        )

    def draw_speech(self, speech: Speech, harshness: float) -> tuple[np.ndarray, np.ndarray]:
        frames, states = self.retime(speech)
        bands = self.roughen(to_bands(speech.spectra[frames], self.draw_semitones()), 0.1)
        bands *= self.make_curve(CROP, 8, self.rng.uniform(0, 5))[:, None] * self.make_curve(
            N_BANDS, 6, 5
        )
        if self.happens(0.15):  # a quieter or louder voice takes over
            bands[self.rng.integers(CROP):] *= self.make_curve(
                N_BANDS, 5, 3
            ) * 10 ** self.rng.uniform(-2, 2)
        if self.happens(0.2):
            bands = self.fade_endings(bands, states)
        if self.happens(0.05):
            bands[
                np.convolve(states != 3 * SILENCE, np.ones(self.rng.integers(3, 20)), "same") == 0
            ] = 0
        if self.happens(0.2 * harshness):
            bands = self.reverberate(bands)
        for kind, chance, low, high in (
            ("noise", 0.27 * harshness, 2, 20),
            ("music", 0.2 * harshness, 2, 20),
            ("effects", 0.06 * harshness, 5, 20),
            ("noise", 0.25, 20, 42),
        ):
            if self.happens(chance):
                bands = self.mix(bands, self.draw_background(kind), low, high)
        if self.happens(0.04 * harshness):
            bands = self.mix(bands, self.draw_babble(speech), 8, 22)
        return bands, states

    def draw_no_speech(self, speech: Speech) -> tuple[np.ndarray, np.ndarray]:
        kind = str(self.rng.choice(["music", "music", "effects", "noise", "pauses"]))
        first = self.rng.integers(len(speech.pause_frames))
        bands = (
            to_bands(speech.spectra[speech.pause_frames.take(first + np.arange(CROP), mode="wrap")])
            if kind == "pauses"
            else self.draw_background(kind)
        )
        return bands, np.full(CROP, 3 * SILENCE, "u1")

    def draw(self, speech: Speech, harshness: float) -> tuple[np.ndarray, np.ndarray]:
        """A crop's features and states. A `harshness` of 0 leaves out loud noise and echo."""
        rng = self.rng
        bands, states = (
            self.draw_no_speech(speech)
            if self.happens(0.05 * harshness)
            else self.draw_speech(speech, harshness)
        )
        if self.happens(0.15):
            bands *= 10 ** np.clip(
                rng.uniform(0.5, 2) * (rng.integers(42, 63) - np.arange(N_BANDS, dtype="f4")), -9, 0
            )
        if self.happens(0.1):
            bands *= 10 ** np.clip(
                0.5 * (np.arange(N_BANDS, dtype="f4") - rng.integers(2, 9)), -9, 0
            )

        # A short line has a poorer mean than a long one.
        cuts = (
            np.sort(rng.choice(np.arange(64, CROP, 64), 3, replace=False))
            if self.happens(0.12)
            else []
        )
        features = np.concatenate([normalise(part) for part in np.split(bands, cuts)])
        if self.happens(0.4):
            low = rng.integers(N_BANDS)
            features[:, low:low + rng.integers(2, 9)] = 0
        return features.astype("f4"), states
