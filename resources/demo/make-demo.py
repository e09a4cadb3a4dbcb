#!/usr/bin/env python3
"""Makes demo.ogg, demo.pgo and demo.csv beside this file. Run by hand; needs flite and ffmpeg.

The synthesiser reports when it says each phone, so the cues and the take match the sound by
construction. The take is not a recording: its mouth blends a pose for each phone, and the rest
of the face is acted by the tables below.
"""

import math
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

PHRASES = [
    "Hello! I am Lipwright.",
    "Bring me a voice, and watch my lips move.",
    "Pretty fun, right?",
]
CUE_FPS = 60
TAKE_FPS = 30
TAIL = 0.4  # seconds of silence after the speech, in which the face settles
PAUSE = "pau"

Pose = dict[str, float]  # a name with no side stands for both


@dataclass(frozen=True)
class Phone:
    name: str
    start: float
    end: float


@dataclass(frozen=True)
class Word:
    text: str
    phones: list[Phone]


@dataclass(frozen=True)
class Mouth:
    shape: str  # Preston Blair's
    pose: Pose
    dominance: float = 1  # how firmly it holds its pose against its neighbours


SEALED = Mouth("MBP", {"MouthPress": .45, "MouthRollLower": .2, "MouthRollUpper": .2})
BITTEN = Mouth("FV", {"JawOpen": .07, "MouthShrugLower": .52, "MouthUpperUp": .3,
                      "MouthRollLower": .3})
OPEN = Mouth("AI", {"JawOpen": .6, "MouthLowerDown": .2, "MouthUpperUp": .12})
MID = Mouth("E", {"JawOpen": .36, "MouthStretch": .2, "MouthDimple": .15, "MouthLowerDown": .15})
SPREAD = Mouth("E", {"JawOpen": .2, "MouthStretch": .4, "MouthSmile": .15, "MouthUpperUp": .2,
                     "MouthLowerDown": .2})
ROUND = Mouth("O", {"JawOpen": .42, "MouthFunnel": .7, "MouthPucker": .42}, 1.5)
PURSED = {"JawOpen": .12, "MouthFunnel": .5, "MouthPucker": .85}
TONGUE = {"JawOpen": .2, "MouthUpperUp": .12, "MouthLowerDown": .12}

MOUTHS = {
    phone: mouth
    for phones, mouth in {
        PAUSE: Mouth("rest", {"JawOpen": .02}, .6),
        "p b m": SEALED,
        "f v": BITTEN,
        "aa ae ah ay aw": OPEN,
        "ax eh ey": MID,
        "ih iy y": SPREAD,
        "ao ow oy": ROUND,
        "uh uw": Mouth("U", PURSED, 2),
        "w": Mouth("WQ", PURSED, 3),
        "l": Mouth("L", {"JawOpen": .26, "TongueOut": .2, "MouthLowerDown": .12}, .7),
        "th dh": Mouth("L", {"JawOpen": .12, "TongueOut": .9}, 2),
        "t d n": Mouth("etc", TONGUE, .6),
        "k g ng hh": Mouth("etc", {"JawOpen": .26, "MouthLowerDown": .12}, .4),
        "r er": Mouth("etc", {"JawOpen": .18, "MouthFunnel": .3, "MouthPucker": .45}),
        "s z": Mouth("etc", {"JawOpen": .08, "MouthStretch": .3, "MouthUpperUp": .28,
                             "MouthLowerDown": .28}, 2),
        "ch jh sh zh": Mouth("etc", {"JawOpen": .15, "MouthFunnel": .6, "MouthPucker": .35}, 2),
    }.items()
    for phone in phones.split()
}

# The mouth travels during these vowels, and ends as in another.
GLIDES = {"ay": "ih", "ey": "iy", "oy": "ih", "ow": "uw", "aw": "uw"}

# Each gesture swells and fades about the middle of a word: (word, seconds, pose at its height).
GESTURES: list[tuple[str, float, Pose]] = [
    ("Hello!", 1.1, {"BrowInnerUp": .5, "BrowOuterUp": .6, "EyeWide": .25, "MouthSmile": .15,
                     "HeadPitch": .07, "HeadRoll": .06}),
    ("Lipwright.", 1.2, {"HeadPitch": -.07, "HeadYaw": .06, "CheekSquint": .2, "MouthSmile": .12}),
    ("me", 1.3, {"HeadYaw": -.14, "HeadRoll": -.04, "GazeYaw": -.3, "GazePitch": .15}),
    ("voice,", .8, {"BrowInnerUp": .35, "BrowOuterUp": .3, "HeadPitch": .04}),
    ("lips", 1.1, {"GazePitch": -.35, "BrowDown": .2, "HeadPitch": .06, "HeadYaw": .1}),
    ("fun,", 1.0, {"HeadPitch": -.06, "EyeSquint": .25, "CheekSquint": .25, "MouthSmile": .15}),
    ("right?", 1.5, {"BrowOuterUpLeft": .7, "BrowOuterUpRight": .35, "BrowInnerUp": .35,
                     "HeadRoll": -.09, "HeadYaw": -.05}),
]
BLINKS_AFTER = ["Hello!", "Lipwright.", "voice,", "move."]

EYE_COLUMNS = "Blink LookDown LookIn LookOut LookUp Squint Wide".split()
SIDES = ["Left", "Right"]
COLUMNS = [f"Eye{name}{side}" for side in SIDES for name in EYE_COLUMNS] + """
    JawForward JawRight JawLeft JawOpen MouthClose MouthFunnel MouthPucker MouthRight MouthLeft
    MouthSmileLeft MouthSmileRight MouthFrownLeft MouthFrownRight MouthDimpleLeft MouthDimpleRight
    MouthStretchLeft MouthStretchRight MouthRollLower MouthRollUpper MouthShrugLower
    MouthShrugUpper MouthPressLeft MouthPressRight MouthLowerDownLeft MouthLowerDownRight
    MouthUpperUpLeft MouthUpperUpRight BrowDownLeft BrowDownRight BrowInnerUp BrowOuterUpLeft
    BrowOuterUpRight CheekPuff CheekSquintLeft CheekSquintRight NoseSneerLeft NoseSneerRight
    TongueOut HeadYaw HeadPitch HeadRoll LeftEyeYaw LeftEyePitch LeftEyeRoll RightEyeYaw
    RightEyePitch RightEyeRoll""".split()
RADIANS_PER_LOOK = .61


def speak(text: str, wav: str = "none") -> list[Phone]:
    command = ["flite", "-voice", "slt", "-psdur", "-t", text, "-o", wav]
    phones: list[Phone] = []
    for field in subprocess.check_output(command, text=True).split():
        name, end = field.split(":")
        phones.append(Phone(name, phones[-1].end if phones else 0, float(end)))
    return phones


def encode(wav: str, ogg: Path) -> None:
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", wav, "-af", f"apad=pad_dur={TAIL}",
                    "-c:a", "libvorbis", "-q:a", "7", "-bitexact", str(ogg)], check=True)


def split_into_words(phones: list[Phone]) -> list[Word]:
    """flite does not mark words, so each is said alone to count its phones."""
    left = [phone for phone in phones if phone.name != PAUSE]
    words = []
    for text in " ".join(PHRASES).split():
        count = sum(phone.name != PAUSE for phone in speak(text))
        words.append(Word(text, left[:count]))
        left = left[count:]
    if left or not words[-1].phones:
        raise SystemExit("the words said alone have other phones than the whole text")
    return words


def split_glides(phones: list[Phone]) -> list[Phone]:
    result = []
    for phone in phones:
        if phone.name in GLIDES:
            turn = phone.start + .65 * (phone.end - phone.start)
            result += [Phone(phone.name, phone.start, turn),
                       Phone(GLIDES[phone.name], turn, phone.end)]
        else:
            result.append(phone)
    return result


def format_papagayo(words: list[Word], duration: float) -> str:
    def frame(time: float) -> int:
        return round(time * CUE_FPS)

    lines = ["lipsync version 1", "demo.ogg", str(CUE_FPS), str(frame(duration)), "1",
             "\tVoice 1", "\t" + "|".join(PHRASES), f"\t{len(PHRASES)}"]
    for phrase in PHRASES:
        count = len(phrase.split())
        said, words = words[:count], words[count:]
        first, last = frame(said[0].phones[0].start), frame(said[-1].phones[-1].end) - 1
        lines += [f"\t\t{field}" for field in (phrase, first, last, count)]
        for word in said:
            phones = split_glides(word.phones)
            first, last = frame(phones[0].start), frame(phones[-1].end) - 1
            lines.append(f"\t\t\t{word.text} {first} {last} {len(phones)}")
            lines += [f"\t\t\t\t{frame(phone.start)} {MOUTHS[phone.name].shape}"
                      for phone in phones]
    return "\n".join(lines) + "\n"


def ease(x: float) -> float:
    x = min(max(x, 0), 1)
    return x * x * (3 - 2 * x)


def add(pose: Pose, other: Pose, share: float) -> None:
    for name, value in other.items():
        pose[name] += share * value


def shape_mouth(phones: list[Phone], time: float) -> Pose:
    """Averages the poses of the phones near by, then lets the lips make their contacts in full."""
    def share_of(phone: Phone) -> float:
        reach = .035 * math.sqrt(2)
        inside = math.erf((phone.end - time) / reach) - math.erf((phone.start - time) / reach)
        return inside * MOUTHS[phone.name].dominance

    pose: Pose = defaultdict(float)
    total = sum(map(share_of, phones))
    for phone in phones:
        add(pose, MOUTHS[phone.name].pose, share_of(phone) / total)

    for phone in phones:
        if MOUTHS[phone.name] in (SEALED, BITTEN):
            # The lips part before the phone's end, and stay shut for at least one frame.
            release = phone.start + max(.7 * (phone.end - phone.start), 1 / TAKE_FPS)
            contact = ease(1 - max(phone.start - time, time - release) / .07)
            add(pose, dict(pose), -contact)
            add(pose, MOUTHS[phone.name].pose, contact)
    return pose


def act(words: list[Word], time: float) -> Pose:
    phones_of = {word.text: word.phones for word in words}
    pose: Pose = defaultdict(float, MouthSmile=.14, CheekSquint=.08)

    for text, length, height in GESTURES:
        middle = (phones_of[text][0].start + phones_of[text][-1].end) / 2
        add(pose, height, ease(1 - abs(time - middle) / (length / 2)))

    for text in BLINKS_AFTER:
        # Lids fall faster than they rise, and are fully shut on a frame.
        since = time - round(phones_of[text][-1].end * TAKE_FPS + 1) / TAKE_FPS
        pose["EyeBlink"] += ease(1 - max(-since / .08, since / .16))

    parting_smile = {"MouthSmile": .45, "CheekSquint": .3, "EyeSquint": .15, "MouthDimple": .15}
    add(pose, parting_smile, ease((time - words[-1].phones[-1].end + .15) / .4))

    sway = {"HeadYaw": math.sin(1.3 * time), "HeadPitch": math.sin(2.9 * time) / 2,
            "HeadRoll": math.sin(.9 * time)}
    add(pose, sway, .02)
    return pose


def aim_eyes(pose: Pose) -> None:
    """The eyes stay on the viewer as the head turns, unless a gesture sends them elsewhere."""
    left = pose["GazeYaw"] - pose["HeadYaw"] / RADIANS_PER_LOOK
    up = pose["GazePitch"] - pose["HeadPitch"] / RADIANS_PER_LOOK
    pose["EyeLookOutLeft"] = pose["EyeLookInRight"] = max(left, 0)
    pose["EyeLookInLeft"] = pose["EyeLookOutRight"] = max(-left, 0)
    pose["EyeLookUp"], pose["EyeLookDown"] = max(up, 0), max(-up, 0)
    for side in SIDES:
        # Live Link Face counts the eyes' angles the other way from the head's.
        pose[f"{side}EyeYaw"] = -left * RADIANS_PER_LOOK
        pose[f"{side}EyePitch"] = -up * RADIANS_PER_LOOK


def format_value(pose: Pose, column: str) -> str:
    both = column.removesuffix("Left").removesuffix("Right")
    value = round(sum(pose[name] for name in {column, both}), 3)
    return f"{value:g}" if value else "0"


def format_take(phones: list[Phone], words: list[Word], duration: float) -> str:
    before, after = Phone(PAUSE, -1, 0), Phone(PAUSE, phones[-1].end, duration + 1)
    phones = split_glides([before, *phones, after])
    lines = [",".join(["Timecode", "BlendshapeCount", *COLUMNS])]
    for frame in range(round(duration * TAKE_FPS)):
        pose = act(words, frame / TAKE_FPS)
        add(pose, shape_mouth(phones, frame / TAKE_FPS), 1)
        aim_eyes(pose)
        # Timecodes count sixtieths of a second, whatever the rate of the rows.
        seconds, sixtieths = divmod(frame * 60 // TAKE_FPS, 60)
        lines.append(",".join([f"00:00:{seconds:02}:{sixtieths:02}.000", str(len(COLUMNS)),
                               *(format_value(pose, column) for column in COLUMNS)]))
    return "\n".join(lines) + "\n"


def main() -> None:
    folder = Path(__file__).parent
    with tempfile.NamedTemporaryFile(suffix=".wav") as wav:
        phones = speak(" ".join(PHRASES), wav.name)
        encode(wav.name, folder / "demo.ogg")

    words = split_into_words(phones)
    duration = phones[-1].end + TAIL
    (folder / "demo.pgo").write_text(format_papagayo(words, duration))
    (folder / "demo.csv").write_text(format_take(phones, words, duration))


if __name__ == "__main__":
    main()
