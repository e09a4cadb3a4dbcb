"""Makes music, effects and noise for the model to hear through, and not to take for speech."""
import struct
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from corpora import read_sound
from spectra import RATE

SOUND_FONT = "/usr/share/sounds/sf2/FluidR3_GM.sf2"
TICKS = 960  # in a second, at MIDI's default tempo
PIECE = 6  # seconds

# General MIDI's programs, without the choirs.
INSTRUMENTS = [program for program in range(112) if program not in (52, 53, 54, 85, 91)]
EFFECTS = list(range(112, 128))
DRUM_CHANNEL = 9

Event = tuple[float, bytes]


def play(
    channel: int, key: int, start: float, length: float, rng: np.random.Generator
) -> list[Event]:
    return [
        (start, bytes([0x90 | channel, key, rng.integers(50, 120)])),
        (min(start + length, PIECE), bytes([0x80 | channel, key, 0])),
    ]


def compose_music(rng: np.random.Generator) -> list[Event]:
    beat, tonic = rng.uniform(0.3, 0.8), rng.integers(12)
    scale = [
        int(tonic + 12 * octave + step) for octave in range(2, 8) for step in (0, 2, 4, 5, 7, 9, 11)
    ]
    events: list[Event] = []
    for channel in range(rng.integers(1, 5)):
        step, low, n_voices = (
            beat * rng.choice([0.25, 0.5, 1, 2, 4]),
            rng.integers(4, 27),
            rng.choice([1, 1, 3]),
        )
        events.append((0, bytes([0xC0 | channel, rng.choice(INSTRUMENTS)])))
        for start in np.arange(0, PIECE, step):
            for key in scale[low + rng.integers(8)::2][:n_voices] if rng.random() < 0.85 else []:
                events += play(channel, key, float(start), 0.9 * step, rng)
    for drum in rng.choice([35, 38, 39, 42, 46, 49, 51, 54, 63, 70], rng.choice([0, 0, 3, 4])):
        for start in np.arange(0, PIECE, beat * rng.choice([0.5, 1, 2])):
            events += play(DRUM_CHANNEL, drum, float(start), 0.1, rng)
    return events


def compose_effects(rng: np.random.Generator) -> list[Event]:
    events: list[Event] = [(0, bytes([0xC0, rng.choice(EFFECTS)]))]
    for start in rng.uniform(0, PIECE - 0.5, rng.integers(2, 9)):
        channel = rng.choice([0, 0, DRUM_CHANNEL])
        events += play(channel, int(rng.integers(35, 82)), start, rng.uniform(0.1, 2), rng)
    return events


def render(pieces: list[list[Event]]) -> np.ndarray:
    track, now = bytearray(), 0
    for i, events in enumerate(pieces):
        for time, message in sorted(events, key=lambda event: event[0]):
            delay = round((i * PIECE + time) * TICKS) - now
            track += bytes([0x80 | delay >> 7, delay & 0x7F]) + message
            now += delay
    track += b"\0\xff\x2f\0"
    with tempfile.TemporaryDirectory() as folder:
        score, sound = Path(folder, "score.mid"), Path(folder, "sound.wav")
        score.write_bytes(
            b"MThd"
            + struct.pack(">IHHH", 6, 0, 1, TICKS // 2)
            + b"MTrk"
            + struct.pack(">I", len(track))
            + track
        )
        subprocess.run(
            ["fluidsynth", "-niq", "-r", str(RATE), "-O", "float", "-F", sound, SOUND_FONT, score],
            check=True,
            capture_output=True,
        )
        return read_sound(sound)


def make_noise(rng: np.random.Generator) -> np.ndarray:
    """Coloured noise that is steady, swells, hums, or comes in knocks and bursts."""
    time = np.arange(PIECE * RATE) / RATE
    hertz = np.fft.rfftfreq(len(time), 1 / RATE) + 40
    colour = hertz ** rng.uniform(-1.1, 0.1) * np.exp(
        np.interp(np.log(hertz), np.linspace(3.5, 9, 9), rng.normal(0, rng.uniform(0, 0.8), 9))
    )
    noise = np.fft.irfft(np.fft.rfft(rng.normal(size=len(time))) * colour)
    noise /= noise.std()
    kind = rng.random()
    if kind < 0.15:
        noise *= np.exp(np.interp(time, np.linspace(0, PIECE, 20), rng.normal(0, 0.6, 20)))
    elif kind < 0.3:
        pitch = rng.choice([50, 60, rng.uniform(80, 1000)])
        noise += sum(
            rng.exponential(3) / n * np.sin(2 * np.pi * n * pitch * time) for n in range(1, 8)
        )
    elif kind < 0.45:
        decay = rng.uniform(0.003, 0.3)
        noise *= 0.02 + sum(
            (time > start) * np.exp(-np.abs(time - start) / decay)
            for start in rng.uniform(0, PIECE, rng.integers(2, 16))
        )
    return 0.01 * noise


def make_backgrounds() -> dict[str, np.ndarray]:
    rng = np.random.default_rng(1)
    return {
        "music": render([compose_music(rng) for _ in range(300)]),
        "effects": render([compose_effects(rng) for _ in range(150)]),
        "noise": np.concatenate([make_noise(rng) for _ in range(200)]),
    }
