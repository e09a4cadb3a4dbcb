"""Seeded files of any length, laid out as their own tools do, in the formats that we only read."""

import json
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from inputs import FPS, WEIGHTS, make_curve

# Words are made of these, so that new ones keep coming, as they do in real speech.
ONSETS = "bdfklmpst"
VOWELS = {"a": "ae", "e": "eh", "i": "ih", "o": "aa", "u": "ah"}
PHONES = dict(zip(ONSETS, ONSETS)) | VOWELS
COMMON_WORDS = 2000
SHAPES = [name[0].lower() + name[1:] for name in WEIGHTS]


class Span(NamedTuple):
    text: str
    start: float
    end: float

    def letters(self) -> list["Span"]:
        step = (self.end - self.start) / len(self.text)
        return [Span(letter, round(self.start + i * step, 3), round(self.start + (i + 1) * step, 3))
                for i, letter in enumerate(self.text)]


Sentence = list[Span]


def make_sentences(seconds: int, seed: int) -> list[Sentence]:
    """About 150 words a minute, of which a few are most of the text."""
    rng = random.Random(seed)
    lexicon = ["".join(rng.choice(ONSETS) + rng.choice(list(VOWELS))
                       for _ in range(rng.randint(1, 3))) for _ in range(COMMON_WORDS)]
    sentences, now = [], 0.2
    while now < seconds - 1:
        sentence = []
        for _ in range(rng.randint(4, 14)):
            word = lexicon[int(COMMON_WORDS ** rng.random()) - 1]
            sentence.append(Span(word, now, round(now + len(word) * rng.uniform(0.06, 0.1), 2)))
            now = sentence[-1].end
        sentences.append(sentence)
        now = round(now + rng.uniform(0.2, 0.9), 2)
    return sentences


def make_words(seconds: int, seed: int) -> list[Span]:
    return [word for sentence in make_sentences(seconds, seed) for word in sentence]


def join(sentence: Sentence) -> Span:
    return Span(" ".join(word.text for word in sentence).capitalize() + ".",
                sentence[0].start, sentence[-1].end)


def make_frames(n_frames: int, seed: int) -> Iterator[list[float]]:
    rng = np.random.default_rng(seed)
    rows = np.column_stack([make_curve(name, n_frames, rng) for name in WEIGHTS])
    return (row.tolist() for row in rows)


def write_whisper(path: Path, seconds: int, seed: int) -> None:
    sentences = make_sentences(seconds, seed)
    path.write_text(json.dumps({
        "text": " ".join(join(sentence).text for sentence in sentences),
        "segments": [{"id": i, **join(sentence)._asdict(), "tokens": list(range(len(sentence))),
                      "words": [{"word": " " + word.text, "start": word.start, "end": word.end,
                                 "probability": 0.9} for word in sentence]}
                     for i, sentence in enumerate(sentences)],
        "language": "en"}))


def write_elevenlabs(path: Path, seconds: int, seed: int) -> None:
    letters = [letter for word in make_words(seconds, seed)
               for letter in word._replace(text=word.text + " ").letters()]
    names = "characters", "character_start_times_seconds", "character_end_times_seconds"
    path.write_text(json.dumps({"alignment": dict(zip(names, zip(*letters)))}))


def show_clock(time: float) -> str:
    return f"{time // 3600:02.0f}:{time % 3600 // 60:02.0f}:{time % 60:06.3f}"


def write_srt(path: Path, seconds: int, seed: int) -> None:
    path.write_text("".join(
        f"{i}\n{show_clock(line.start)} --> {show_clock(line.end)}\n".replace(".", ",")
        + f"{line.text}\n\n" for i, line in enumerate(map(join, make_sentences(seconds, seed)), 1)))


def write_webvtt(path: Path, seconds: int, seed: int) -> None:
    path.write_text("WEBVTT\n\n" + "".join(
        f"{show_clock(line.start)} --> {show_clock(line.end)}\n<v {['Ann', 'Bob'][i % 2]}>"
        f"{line.text}\n\n" for i, line in enumerate(map(join, make_sentences(seconds, seed)))))


def write_gentle(path: Path, seconds: int, seed: int) -> None:
    words = make_words(seconds, seed)
    path.write_text(json.dumps({
        "transcript": " ".join(word.text for word in words),
        "words": [{"alignedWord": word.text, "case": "success", "word": word.text,
                   "start": word.start, "end": word.end,
                   "phones": [{"duration": round(each.end - each.start, 3),
                               "phone": PHONES[each.text] + "_I"} for each in word.letters()]}
                  for word in words]}, indent=2))


def write_azure(path: Path, seconds: int, seed: int) -> None:
    rng = random.Random(seed)
    path.write_text(json.dumps([{"offset": round(letter.start * 1000), "id": rng.randrange(22)}
                                for word in make_words(seconds, seed) for letter in word.letters()],
                               indent=4))


def write_polly(path: Path, seconds: int, seed: int) -> None:
    rng = random.Random(seed)
    marks = []
    for sentence in make_sentences(seconds, seed):
        for word in sentence:
            marks.append((word.start, "word", word.text))
            marks += [(each.start, "viseme", rng.choice("ptSTfkirsu@aeEoO"))
                      for each in word.letters()]
        marks.append((sentence[-1].end, "viseme", "sil"))
    path.write_text("".join(json.dumps({"time": round(time * 1000), "type": kind, "value": value})
                            + "\n" for time, kind, value in marks))


def write_textgrid(path: Path, seconds: int, seed: int) -> None:
    words = make_words(seconds, seed)
    phones = [each._replace(text=PHONES[each.text].upper())
              for word in words for each in word.letters()]
    extent = f"xmin = 0\nxmax = {words[-1].end}\n"
    with path.open("w") as out:
        out.write(f'File type = "ooTextFile"\nObject class = "TextGrid"\n\n{extent}'
                  "tiers? <exists>\nsize = 2\nitem []:\n")
        for tier, (name, spans) in enumerate([("words", words), ("phones", phones)], 1):
            out.write(f'    item [{tier}]:\n        class = "IntervalTier"\n'
                      f'        name = "{name}"\n{extent}        intervals: size = {len(spans)}\n')
            out.writelines(f"        intervals [{i}]:\n            xmin = {span.start}\n"
                           f'            xmax = {span.end}\n            text = "{span.text}"\n'
                           for i, span in enumerate(spans, 1))


def write_azure_frames(path: Path, seconds: int, seed: int) -> None:
    """A batch for each second."""
    frames = make_frames(seconds * FPS, seed)
    layout = "[" + "%.3f," * len(SHAPES) + "0.015,0,0]"
    path.write_text("[" + ",\n".join(
        f'{{"FrameIndex":{second * FPS},"BlendShapes":['
        + ",".join(layout % tuple(next(frames)) for _ in range(FPS)) + "]}"
        for second in range(seconds)) + "]")


def write_mediapipe(path: Path, seconds: int, seed: int) -> None:
    """At a camera's 30 fps."""
    categories = ",".join(f'{{"index":{i},"score":%.6f,"categoryName":"{name}"}}'
                          for i, name in enumerate(SHAPES))
    layout = '%s{"timestamp":%.1f,"faceBlendshapes":[{"categories":[' + categories + "]}]}\n"
    with path.open("w") as out:
        out.writelines(layout % ("," if i else "[", i * 1000 / 30, *frame)
                       for i, frame in enumerate(make_frames(seconds * 30, seed)))
        out.write("]")


def write_facecap(path: Path, seconds: int, seed: int) -> None:
    names = [re.sub(r"(?<!^jaw)(?<!^mouth)([LR])(eft|ight)$", r"_\1", name) for name in SHAPES]
    layout = "k,%d" + ",%.6f" * (10 + len(names)) + "\n"
    with path.open("w") as out:
        out.write(f"info,a seeded take\nbs,{','.join(names)}\n")
        out.writelines(layout % (i * 1000 // FPS, *(30 * each for each in frame[:10]), *frame)
                       for i, frame in enumerate(make_frames(seconds * FPS, seed)))


WRITERS: dict[str, Callable[[Path, int, int], None]] = {
    "azure": write_azure,
    "azure-frames": write_azure_frames,
    "elevenlabs": write_elevenlabs,
    "facecap": write_facecap,
    "gentle": write_gentle,
    "json-frames": write_mediapipe,
    "polly": write_polly,
    "srt": write_srt,
    "textgrid": write_textgrid,
    "webvtt": write_webvtt,
    "whisper": write_whisper,
}
