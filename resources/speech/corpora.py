"""Lists the recordings of each corpus. README.md says where they come from."""
import gzip
import random
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy.signal
import soundfile

from phones import INDEX, SILENCE, split_words
from spectra import RATE


@dataclass
class Recording:
    samples: np.ndarray
    text: str = ""
    phones: list[tuple[int, float]] | None = None  # with their ends, where a synthesiser knows them


@dataclass
class Corpus:
    name: str
    language: str
    share: float  # of the crops in training
    list_recordings: Callable[[Path], Iterator[Recording]]


def read_sound(path: Path) -> np.ndarray:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return scipy.signal.resample_poly(samples[:, 0], RATE, rate)


def read_pairs(path: Path, separator: str) -> list[list[str]]:
    return [line.split(separator, 1) for line in path.read_text().splitlines()]


def list_librispeech_texts(root: Path) -> list[tuple[Path, str]]:
    return [
        (path.with_name(f"{name}.flac"), text)
        for path in sorted(root.glob("LibriSpeech/**/*.trans.txt"))
        for name, text in read_pairs(path, " ")
    ]


def list_librispeech(root: Path) -> Iterator[Recording]:
    return (Recording(read_sound(path), text) for path, text in list_librispeech_texts(root))


def list_resemblyzer(root: Path) -> Iterator[Recording]:
    return (
        Recording(read_sound(path))
        for path in sorted(root.glob("Resemblyzer/audio_data/librispeech*/**/*.flac"))
    )


def list_speechocean(root: Path) -> Iterator[Recording]:
    """The training half. The other is kept for measuring on children."""
    folder = root / "speechocean762"
    paths = dict(read_pairs(folder / "train" / "wav.scp", "\t"))
    return (
        Recording(read_sound(folder / paths[name]), text)
        for name, text in read_pairs(folder / "train" / "text", "\t")
    )


def list_an4(root: Path) -> Iterator[Recording]:
    names = (root / "an4/etc/an4_train.fileids").read_text().split()
    texts = (root / "an4/etc/an4_train.transcription").read_text().splitlines()
    return (
        Recording(read_sound(root / "an4/wav" / f"{name}.wav"), re.sub(r"<.*?>|\(.*?\)", "", text))
        for name, text in zip(names, texts, strict=True)
    )


def list_kathleen(root: Path) -> Iterator[Recording]:
    return (
        Recording(read_sound(path), path.with_suffix(".txt").read_text())
        for path in sorted(root.glob("dataset-voice-kathleen/data/*.wav"))[::3]
    )


def list_rhasspy(folder: Path) -> Iterator[Recording]:
    for name, text in read_pairs(folder / "verified" / "metadata.csv", "|"):
        if (path := folder / "verified" / f"{name}.flac").exists():
            yield Recording(read_sound(path), text)


def list_asterisk(language: str, voice: str) -> Iterator[Recording]:
    script = gzip.open(
        f"/usr/share/doc/asterisk-core-sounds-{language}/core-sounds-{language}.txt.gz", "rt"
    ).read()
    prompts = [
        (path.read_bytes(), text)
        for name, text in re.findall(r"^([\w/-]+): ([^\[<(\n]+)$", script, re.MULTILINE)
        if (path := Path("/usr/share/asterisk/sounds", voice, f"{name}.g722")).exists()
    ]
    decoded = subprocess.run(
        ["ffmpeg", "-v", "error", "-f", "g722", "-i", "-", "-f", "f32le", "-"],
        check=True,
        input=b"".join(coded for coded, _ in prompts),
        capture_output=True,
    ).stdout
    ends = np.cumsum([2 * len(coded) for coded, _ in prompts])  # G.722 has two samples in a byte
    return (
        Recording(samples, text)
        for samples, (_, text) in zip(np.split(np.frombuffer(decoded, "f4"), ends), prompts)
    )


def list_flite(root: Path) -> Iterator[Recording]:
    """Synthetic voices, whose phone times are exact, saying phrases and single words."""
    rng = random.Random(1)
    texts = [split_words(text) for _, text in list_librispeech_texts(root)]
    vocabulary = sorted({word for words in texts for word in words if len(word) < 8})
    with tempfile.NamedTemporaryFile(suffix=".wav") as sound:
        for voice in ("kal16", "awb", "rms", "slt"):
            for i in range(200):
                text = (
                    ", ".join(rng.sample(vocabulary, 4))
                    if i % 3 == 0
                    else " ".join(rng.choice(texts)[:12])
                )
                times = subprocess.run(
                    ["flite", "-voice", voice, "-psdur", "-t", text, "-o", sound.name],
                    check=True,
                    capture_output=True,
                    text=True,
                ).stdout
                yield Recording(
                    read_sound(Path(sound.name)),
                    phones=[
                        (SILENCE if name == "pau" else INDEX[name.upper()], float(end))
                        for name, end in re.findall(r"(\w+):([\d.]+)", times)
                    ],
                )


CORPORA = [
    Corpus("flite", "en", 0.05, list_flite),
    Corpus("librispeech", "en", 0.40, list_librispeech),
    Corpus("resemblyzer", "en", 0.12, list_resemblyzer),
    Corpus("speechocean", "en", 0.12, list_speechocean),
    Corpus("an4", "en", 0.05, list_an4),
    Corpus("kathleen", "en", 0.025, list_kathleen),
    Corpus("kerstin", "de", 0.05, lambda root: list_rhasspy(root / "dataset-voice-kerstin")),
    Corpus("nathalie", "nl", 0.05, lambda root: list_rhasspy(root / "dataset-voice-nathalie")),
    Corpus("carlo", "it", 0.085, lambda root: list_asterisk("it", "it_IT_m_Carlo")),
    Corpus("ivrvoice", "ru", 0.05, lambda root: list_asterisk("ru", "ru_RU_f_IvrvoiceRU")),
]
