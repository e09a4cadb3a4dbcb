"""A case for each reader, writer and stage that the product lists, and the files that it takes."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import foreign
import inputs
from meter import run_once

PICTURES = {"video", "png-sequence"}
TAKES_CHARACTER = ["unity", "godot", "fbx", "gltf", "vrma", "usd"]
REGIONS = "jaw mouth tongue eyes brows cheeks nose head".split()

# What every writer is given: a source, and its settings.
WRITTEN = [("cues", ()), ("capture", ()), ("words", ("gestures=true", "events=true"))]

# The flags of “convert” that name or read files, rather than set the recipe.
NOT_RECIPE = re.compile(r"help|output|to|each-voice|force|shift|splice.*|from|read|fps|encoding"
                        r"|language|dictionary|write|neutral|expression|mouths")

# A stage's name, its sources, and its settings. A value with “@” before it names a file.
STAGES = [
    ("none", "cues capture cues+capture", ""),
    ("voice", "cues", "voice=1 map=Q=aa model=classic coarticulate=true"),
    ("rate", "cues capture", "out-fps=29.97"),
    ("hold", "cues", "step=2 min-hold=0.1 fill-rests=0.3"),
    ("blend", "cues", "coarticulate=true"),
    ("style", "cues", "style=shout intensity=0.9 jaw-gain=1.1 lips-gain=0.9 tongue-gain=0.8"),
    ("repair", "capture capture+sound cues+capture",
     "repair=true close-blinks=true seal-lips=true remove-spikes=true"),
    ("calibrate", "capture", "auto-neutral=true auto-range=true"),
    ("clean-up", "capture", "neutral-frame=3 mirror=true swap-sides=true mute=tongueOut "
     + " ".join(f"scale-{region}=0.9" for region in REGIONS)),
    ("smooth", "cues capture", "smooth=0.05"),
    ("smooth-widely", "capture", "smooth=1 plain-smooth=true smooth-only=jaw,mouth,eyes"),
    ("lag", "cues capture", "lag=0.105 lag-only=*"),
    ("merge", "cues+capture", "cue-amount=0.6"),
    ("rig", "cues capture", "retarget=cc4"),
    ("rig-to-visemes", "capture", "retarget=meta"),
    ("character", "cues capture",
     "character=@character character-map=tongueOut=- bones=head=Head"),
    ("correct", "capture", "corrections=false"),
    ("gestures", "cues words cues+sound capture+sound",
     "gestures=true blinks=true brows=true nods=true gaze=true breath=true seed=7"),
    ("beats", "cues words cues+sound", "events=true"),
    ("events", "cues", "events-file=@events event=1=door line-id=a"),
    ("trim", "cues capture", "retarget=arkit rig-shapes=@shapes adjust=@adjust gain=brow*=0.8 "
     "offset=jawOpen=0.05 channels=jaw,mouth,eyes"),
    ("clamp", "capture", "clamp=true clamp-all=true"),
    ("cut", "cues capture", "from-first-frame=true start=1 end=5"),
    ("thin-finely", "capture", "epsilon=0.001 angle-epsilon=0.01"),
    ("thin-coarsely", "capture", "epsilon=0.5 angle-epsilon=20"),
]


class Case(NamedTuple):
    kind: str  # read, write or stage
    subject: str  # a format's id, or a stage's name
    source: str  # such as “cues+sound”, or “foreign” for a file in another tool's layout
    recipe: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        added = [each.partition("=")[0] for each in self.recipe if self.kind == "write"]
        return f"{self.kind} {self.subject} ({'+'.join([self.source, *added])})"


class Job(NamedTuple):
    """A case at one length, with its files."""
    case: Case
    paths: list[Path]
    recipe: list[str]
    writer: str  # empty if it only reads
    output: Path


class Registry:
    def __init__(self, cli: Path) -> None:
        self.cli = cli
        self.formats = {each["id"]: each
                        for each in json.loads(run_once(cli, "formats", "--json").output)}
        flags = re.findall(r"^ +(?:-\w, )?--(no-)?([\w-]+)",
                           run_once(cli, "convert", "--help").output, re.MULTILINE)
        self.options = [name for _, name in flags if not NOT_RECIPE.fullmatch(name)]
        self.on_by_default = {name for negation, name in flags if negation}

    def find_gaps(self) -> Iterator[str]:
        """What the product has gained that nothing here would time."""
        for name, format in self.formats.items():
            if format["reads"] and not format["writes"] and name not in foreign.WRITERS:
                yield f"the reader “{name}” has no input; add one to foreign.py"
        used = {setting.partition("=")[0] for *_, recipe in STAGES for setting in recipe.split()}
        for option in self.options:
            if option not in used:
                yield f"the option “{option}” has no value; add one to STAGES in cases.py"

    def list_cases(self) -> Iterator[Case]:
        for name, format in self.formats.items():
            if format["reads"]:
                for source in ["cues", "capture"] if format["writes"] else ["foreign"]:
                    yield Case("read", name, source)
        for source, settings in WRITTEN:
            for name, format in self.formats.items():
                if format["writes"]:
                    yield Case("write", name, source, settings)
        for source in "cues", "capture":
            for name in TAKES_CHARACTER:
                yield Case("write", name, source, ("character=@character",))
        for name, sources, recipe in STAGES:
            for source in sources.split():
                yield Case("stage", name, source, tuple(recipe.split()))


class Files:
    """The inputs of one length and seed, each made when it is first wanted."""

    def __init__(self, registry: Registry, folder: Path, seconds: int, seed: int) -> None:
        self.registry = registry
        self.folder = folder / f"seed-{seed}" / f"{seconds}s"
        self.seconds = seconds
        self.seed = seed

    def get_source(self, name: str) -> Path:
        suffix, write = {"cues": (".tsv", inputs.write_cues),
                         "capture": (".csv", inputs.write_capture),
                         "words": (".TextGrid", foreign.write_textgrid),
                         "sound": (".wav", inputs.write_sound)}[name]
        return inputs.cached(self.folder / (name + suffix),
                             lambda to: write(to, self.seconds, self.seed))

    def get_named(self, name: str) -> Path:
        if name == "character":
            return inputs.character(self.folder)
        content = {"events": [{"t": time, "type": "sound", "name": f"step {time}"}
                              for time in range(self.seconds)],
                   "shapes": foreign.SHAPES[:-1],
                   "adjust": {"jawOpen": {"gain": 0.8, "offset": 0}}}[name]
        return inputs.cached(self.folder / f"{name}.json",
                             lambda to: to.write_text(json.dumps(content)))

    def get_readable(self, format: str, source: str) -> Path:
        def write(to: Path) -> None:
            if source == "foreign":
                foreign.WRITERS[format](to, self.seconds, self.seed)
            else:
                run_once(self.registry.cli, "convert", self.get_source(source), "--to", format,
                         "-o", to)

        return inputs.cached(self.folder / f"{format}-of-{source}{self.get_suffix(format)}", write)

    def get_suffix(self, format: str) -> str:
        return str(self.registry.formats[format]["suffixes"][0])

    def make_job(self, case: Case, out: Path) -> Job:
        if case.kind == "read":
            return Job(case, [self.get_readable(case.subject, case.source)], [], "", out)

        recipe = [re.sub(r"@(\w+)", lambda name: str(self.get_named(name[1])), setting)
                  for setting in case.recipe]
        writer = case.subject if case.kind == "write" else {"character": "gltf"}.get(
            case.subject, "track-json")
        return Job(case, [self.get_source(name) for name in case.source.split("+")], recipe,
                   writer, out / f"out{self.get_suffix(writer)}")
