"""From samples to the model's input. core/audio/speech/lw-mel-spectrum.c does the same."""
import functools

import numpy as np
import scipy.fft

RATE = 16000
HOP = 160
WINDOW = 400
FFT_SIZE = 512
N_BANDS = 64
LOWEST, HIGHEST = 60, 7700

FLOOR = 5e-7  # as shares of a frame's mean power
LOUD = 0.05

# Spectra are stored as bytes, in steps of 0.5 dB.
POWERS = (10 ** ((np.arange(256) / 2 - 90) / 10)).astype("f4")
POWERS[0] = 0


def measure_spectra(samples: np.ndarray) -> np.ndarray:
    """A frame for each whole hundredth of a second, centred on it."""
    padded = np.pad(samples.astype("f4"), ((WINDOW - HOP) // 2, WINDOW))
    frames = np.lib.stride_tricks.sliding_window_view(padded, WINDOW)[::HOP][: len(samples) // HOP]
    hann = np.sin(np.pi * (np.arange(WINDOW, dtype="f4") + 0.5) / WINDOW) ** 2
    power = np.abs(scipy.fft.rfft(frames * hann, FFT_SIZE)) ** 2
    return np.clip(np.rint(20 * np.log10(power + 1e-12) + 180), 0, 255).astype("u1")


def to_mel(hertz: np.ndarray | float) -> np.ndarray:
    return np.log1p(np.asarray(hertz) / 700)


@functools.cache
def make_filters(semitones: float = 0) -> np.ndarray:
    """Triangles that are evenly spaced in mels, for a sound whose pitch is to be shifted."""
    mels = to_mel(np.fft.rfftfreq(FFT_SIZE, 1 / RATE) * 2 ** (semitones / 12))
    places = (mels - to_mel(LOWEST)) / (to_mel(HIGHEST) - to_mel(LOWEST)) * (N_BANDS + 1)
    return np.maximum(0, 1 - np.abs(places[:, None] - np.arange(1, N_BANDS + 1))).astype("f4")


def to_bands(spectra: np.ndarray, semitones: float = 0) -> np.ndarray:
    return POWERS.take(spectra) @ make_filters(semitones)


def normalise(bands: np.ndarray) -> np.ndarray:
    """Logarithms, less each band's mean over the loud frames, so the microphone does not matter."""
    power = bands.sum(1)
    logs = np.log(bands + np.float32(FLOOR * power.mean() + 1e-20))
    return (logs - logs[power >= LOUD * power.mean()].mean(0)) / 4
