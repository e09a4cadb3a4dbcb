"""Seeded, speech-like inputs of any length. Each is made once, and kept in the given folder."""

import base64
import json
import random
import shutil
import wave
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

FPS = 60
SAMPLE_RATE = 48000
SIDES = ["Left", "Right"]
WEIGHTS = [
    *(f"Eye{move}{side}" for side in SIDES
      for move in "Blink LookDown LookIn LookOut LookUp Squint Wide".split()),
    *(f"Jaw{move}" for move in "Forward Right Left Open".split()),
    *(f"Mouth{move}" for move in
      "Close Funnel Pucker Right Left RollLower RollUpper ShrugLower ShrugUpper".split()),
    *(f"Mouth{move}{side}" for move in "Smile Frown Dimple Stretch Press LowerDown UpperUp".split()
      for side in SIDES),
    *(move + side for move in "BrowDown BrowOuterUp CheekSquint NoseSneer".split()
      for side in SIDES),
    "BrowInnerUp", "CheekPuff", "TongueOut",
]
ANGLES = [part + axis for part in ["Head", "LeftEye", "RightEye"]
          for axis in ["Yaw", "Pitch", "Roll"]]


def cached(path: Path, write: Callable[[Path], object]) -> Path:
    if not path.exists():
        # Renamed last, so that an interrupted run leaves nothing that passes for an input.
        partial = path.with_suffix(".partial")
        path.parent.mkdir(parents=True, exist_ok=True)
        write(partial)
        partial.rename(path)
    return path


def write_cues(path: Path, seconds: float, seed: int = 1) -> None:
    """Rhubarb TSV: about seven cues a second, with pauses."""
    rng = random.Random(seed)
    centiseconds, shape = 0, "X"
    with path.open("w") as out:
        while centiseconds < seconds * 100:
            out.write(f"{centiseconds / 100:.2f}\t{shape}\n")
            centiseconds += rng.randint(20, 90) if shape == "X" else rng.randint(5, 19)
            shape = rng.choice("AABBBBCCCDDEEFFGHX".replace(shape, ""))
        out.write(f"{seconds:.2f}\tX\n")


def make_curve(name: str, n_frames: int, rng: np.random.Generator) -> Any:
    """Eases between random targets, the mouth at the rate of syllables. Weights carry noise."""
    is_mouth = name.startswith(("Jaw", "Mouth"))
    shortest, longest = (6, 21) if is_mouth else (18, 90)
    reach = rng.uniform(0.2, 0.9) if is_mouth else rng.uniform(0.1, 0.5)
    spans = rng.integers(shortest, longest, n_frames // shortest + 2, endpoint=True)
    targets = reach * rng.random(len(spans)) ** 2

    place = np.interp(np.arange(n_frames), spans.cumsum() - spans[0], np.arange(len(spans)))
    eased = np.floor(place) + (1 - np.cos(np.pi * (place % 1))) / 2
    curve = np.interp(eased, np.arange(len(spans)), targets)
    if name in ANGLES:
        return curve - reach / 3
    return np.abs(curve + rng.uniform(-0.003, 0.003, n_frames))


def write_capture(path: Path, seconds: int, seed: int = 1) -> None:
    """Live Link Face CSV, from ten in the morning."""
    rng = np.random.default_rng(seed)
    names = WEIGHTS + ANGLES
    rows = np.column_stack([make_curve(name, seconds * FPS + 1, rng) for name in names])
    layout = f"%02d:%02d:%02d:%02d.000,{len(names)}" + ",%.10f" * len(names) + "\n"
    with path.open("w") as out:
        out.write(",".join(["Timecode", "BlendshapeCount", *names]) + "\n")
        for frame, row in enumerate(rows):
            minute, second = divmod(frame // FPS, 60)
            out.write(layout % (10 + minute // 60, minute % 60, second, frame % FPS, *row.tolist()))


def write_sound(path: Path, seconds: int, seed: int = 1) -> None:
    """One minute of a hum that swells like syllables, over and over."""
    time = np.arange(60 * SAMPLE_RATE) / SAMPLE_RATE
    swell = make_curve("JawOpen", 60 * FPS, np.random.default_rng(seed))
    loudness = np.interp(time * FPS, np.arange(len(swell)), swell / swell.max())
    minute = (24000 * loudness * np.sin(2 * np.pi * 140 * time)).astype(np.int16)
    with wave.open(str(path), "wb") as out:
        out.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        for start in range(0, seconds, 60):
            out.writeframes(minute[:(seconds - start) * SAMPLE_RATE].tobytes())


def write_character(path: Path) -> None:
    """A glTF model with ARKit's shapes, and bones for the head and the eyes."""
    n_points = 3000
    rng = np.random.default_rng(1)
    reaches = [0.2] + [0.01] * len(WEIGHTS)
    arrays = [(reach * rng.random((n_points, 3))).astype("<f4") for reach in reaches]
    data = b"".join(array.tobytes() for array in arrays)
    path.write_text(json.dumps({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "Head", "children": [1, 2, 3]}, {"name": "Face", "mesh": 0},
                  {"name": "LeftEye"}, {"name": "RightEye"}],
        "skins": [{"joints": [0, 2, 3]}],
        "meshes": [{"extras": {"targetNames": WEIGHTS}, "primitives": [{
            "attributes": {"POSITION": 0},
            "targets": [{"POSITION": i} for i in range(1, len(arrays))]}]}],
        "accessors": [{"bufferView": 0, "byteOffset": i * array.nbytes, "componentType": 5126,
                       "count": n_points, "type": "VEC3", "min": array.min(0).tolist(),
                       "max": array.max(0).tolist()} for i, array in enumerate(arrays)],
        "bufferViews": [{"buffer": 0, "byteLength": len(data), "byteStride": 12}],
        "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(data).decode()}],
    }))


def write_lines(path: Path, count: int) -> None:
    path.mkdir(exist_ok=True)
    for i in range(count):
        write_cues(path / f"line-{i:04}.tsv", 5, seed=i)


def write_episode(path: Path, count: int) -> None:
    """Every line is the demo's speech, and all share its bytes on the disk."""
    demo = Path(__file__).parents[2] / "resources/demo/demo.ogg"
    said = "Hello! I am Lipwright. Bring me a voice, and watch my lips move. Pretty fun, right?"
    sounds = [path / f"vo_{i:04}.ogg" for i in range(count)]
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir()
    shutil.copyfile(demo, sounds[0])
    for copy in sounds[1:]:
        copy.hardlink_to(sounds[0])
    rows = [f'{each.stem},{["ANN", "BOB"][i % 2]},"{said}"\n' for i, each in enumerate(sounds)]
    (path / "sheet.csv").write_text("id,speaker,text\n" + "".join(rows))


def capture(folder: Path, minutes: int) -> Path:
    return cached(folder / f"capture-{minutes}.csv", lambda to: write_capture(to, minutes * 60))


def cues(folder: Path, minutes: int) -> Path:
    return cached(folder / f"cues-{minutes}.tsv", lambda to: write_cues(to, minutes * 60))


def sound(folder: Path, minutes: int) -> Path:
    return cached(folder / f"sound-{minutes}.wav", lambda to: write_sound(to, minutes * 60))


def character(folder: Path) -> Path:
    return cached(folder / "character.gltf", write_character)


def write_mouths(folder: Path) -> None:
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="1920" height="1080">{}</svg>'
    folder.mkdir()
    (folder / "head.svg").write_text(svg.format(
        '<circle cx="960" cy="540" r="500" fill="#f0c8a0" stroke="#402818" stroke-width="12"/>'
        '<circle cx="780" cy="400" r="50"/><circle cx="1140" cy="400" r="50"/>'))
    for i, shape in enumerate("XABCDEFGH"):
        (folder / f"{shape}.svg").write_text(svg.format(
            f'<ellipse cx="960" cy="760" rx="{220 - 14 * i}" ry="{8 + 18 * i}" fill="#802030"/>'))


def mouths(folder: Path) -> Path:
    return cached(folder / "mouths", write_mouths)


def line(folder: Path) -> Path:
    return cached(folder / "line.tsv", lambda to: write_cues(to, 12))


def lines(folder: Path, count: int) -> Path:
    return cached(folder / f"lines-{count}", lambda to: write_lines(to, count))


def sheet(folder: Path, count: int) -> Path:
    return cached(folder / f"episode-{count}", lambda to: write_episode(to, count)) / "sheet.csv"
