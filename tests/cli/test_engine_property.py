"""Whatever the settings, each engine's own file plays what track JSON of the same flags holds."""

import json
import math
import random

import pytest
from curves import read_track, sample, speech, table
from engine_files import Gltf, Vmd, curves_of, load_resource, tracks_of, unity_curves
from fbx_export import Fbx

SEEDS = range(16)
SECONDS = 3

# Both files are thinned and rounded, and Live2D's mouth adds up seven curves.
EPSILON = 0.001
TOLERANCE = 6 * EPSILON

MMD_VOWELS = {"あ": "aa", "い": "ih", "う": "ou", "え": "ee", "お": "oh"}


class Trial:
    """Seeded sources and flags."""

    def __init__(self, cli, seed, with_capture=True):
        rng = random.Random(seed)
        self.cli = cli
        self.sources = []

        if not with_capture or seed % 3 != 0:
            self.sources.append(cli.write("line.tsv", speech(SECONDS, seed)))
        if with_capture and seed % 3 != 1:
            speeds = {name: rng.uniform(3, 15) / 50 for name in (
                "jawOpen", "mouthPucker", "mouthFunnel", "mouthSmileLeft", "browInnerUp")}
            self.sources.append(cli.write("take.csv", table(50, **{
                name: [round(0.3 + 0.3 * math.sin(speed * i), 4) for i in range(SECONDS * 50 + 1)]
                for name, speed in speeds.items()})))

        cli.write("grin.json", json.dumps({"face_units": {"jawOpen": 0.2, "mouthSmileLeft": 0.7}}))
        flags = [f"--{name}={rng.uniform(low, high):.3f}" for name, low, high in (
            ("shift", -0.6, 0.6), ("start", 0.1, 1), ("end", 2, 2.9), ("lag", -0.3, 0.3),
            ("min-hold", 0.06, 0.2))] + [f"--out-fps={rng.choice([24, 25, 30, 60])}"]
        if with_capture:
            flags += [f"--smooth={rng.uniform(0.005, 0.05):.3f}", "--cue-amount=0.6",
                      "--no-coarticulate", "--expression=grin.json"]
        self.flags = [flag for flag in flags if rng.random() < 0.5]
        if not with_capture:
            self.flags.append("--no-coarticulate")

    def export(self, name, *args):
        self.cli.run("convert", *self.sources, "-o", name, f"--epsilon={EPSILON}", *self.flags,
                     *args)
        return self.cli.folder / name

    def load_track(self, rig):
        path = self.export("track.json", f"--retarget={rig}")
        track = json.loads(path.read_text())
        self.curves = {name.lower(): keys for name, keys in read_track(path).items()}
        self.frame, self.duration = 1 / track["fps"], track["duration"]

    def check(self, name, keys, value_at=None, is_stepped=False, times=None, is_exact=True):
        """Track JSON puts a step on the nearest frame, so `keys` may be that much off."""
        expected = self.curves.get(name.lower(), [[0, 0]])
        value_at = value_at or (lambda time: sample(expected, time))
        frames = [i * self.frame for i in range(round(self.duration / self.frame))]

        for time in times or frames:
            value = (next(v for t, v in reversed(keys) if t <= time + 1e-5) if is_stepped
                     else sample(keys, time))
            if abs(value - value_at(time)) > TOLERANCE:
                near = [value_at(time + self.frame * i / 4) for i in range(-4, 5)]
                assert self.has_steps() or not is_exact, (name, time, self.flags)
                assert min(near) - TOLERANCE < value < max(near) + TOLERANCE, (
                    name, time, self.flags)

    def has_steps(self):
        return self.sources[0].suffix == ".tsv" and "--no-coarticulate" in self.flags and not any(
            flag.startswith("--smooth") for flag in self.flags)

    def check_all(self, curves):
        """`curves` is {name: (keys, is_stepped)}."""
        assert {name.lower() for name in curves} == set(self.curves)
        for name, (keys, is_stepped) in curves.items():
            assert abs(keys[-1][0] - self.duration) < self.frame / 2 + 1e-3, (name, self.flags)
            self.check(name, keys, is_stepped=is_stepped)


def read_unity(trial):
    path = trial.export("a.anim", "--retarget=arkit")
    stepped = {curve.split("attribute: blendShape.")[1].split()[0]
               for curve in path.read_text().split("- curve:")[1:] if "Infinity\n" in curve}
    return {name: ([[time, value / 100] for time, value in keys], name in stepped)
            for name, keys in unity_curves(path).items()}


def read_godot(trial):
    tracks = tracks_of(load_resource(trial.export("a.tres", "--retarget=arkit")), "blend_shape")
    return {track["path"].partition(":")[2]: (
        [list(key) for key in zip(track["keys"][::3], track["keys"][2::3])], track["interp"] == 0)
        for track in tracks}


def read_unreal(trial):
    notes = trial.cli.run("convert", *trial.sources, "-o", "a.curves.csv", "--retarget=arkit",
                          f"--epsilon={EPSILON}", *trial.flags).stderr
    lines = (trial.cli.folder / "a.curves.csv").read_text().splitlines()
    heading, *rows = (line.split(",") for line in lines)
    return {row[0]: ([[float(t), float(v)] for t, v in zip(heading[1:], row[1:])],
                     "choose Constant" in notes) for row in rows}


def read_fbx(trial):
    return Fbx(trial.export("a.fbx", "--retarget=arkit")).get_weights()


def read_gltf(trial):
    gltf = Gltf(trial.export("a.glb", "--retarget=arkit"))
    interpolation, times, rows = gltf.motions()["Head", "weights"]
    return {name: ([[t, row[i]] for t, row in zip(times, rows)], interpolation == "STEP")
            for i, name in enumerate(gltf.target_names())}


@pytest.mark.parametrize("seed", SEEDS)
def test_arkit_engines(cli, seed):
    def opening(time):
        factors = {"jawopen": 1 / 0.6, "mouthclose": -1 / 0.6, "mouthfunnel": 0.2,
                   "mouthlowerdownleft": 0.15, "mouthlowerdownright": 0.15,
                   "mouthpressleft": -0.2, "mouthpressright": -0.2}
        return min(1, max(0, sum(factor * sample(trial.curves[name], time)
                                 for name, factor in factors.items() if name in trial.curves)))

    trial = Trial(cli, seed)
    trial.load_track("arkit")
    for read in (read_unity, read_godot, read_unreal, read_fbx, read_gltf):
        trial.check_all(read(trial))

    # The opening is kept within its range at each key, which rounds off the corners between them.
    motion = json.loads(trial.export("a.motion3.json").read_text())
    trial.check("opening", curves_of(motion)["ParamMouthOpenY"], opening,
                is_stepped=motion["Curves"][0]["Segments"][2] == 2, is_exact=False)


@pytest.mark.parametrize("seed", SEEDS)
def test_vrm_engines(cli, seed):
    trial = Trial(cli, seed)
    trial.load_track("vrm")

    vrma = Gltf(trial.export("a.vrma"))
    morphs = Vmd(trial.export("a.vmd")).morphs
    for morph, vowel in MMD_VOWELS.items():
        node = vrma.json["nodes"][vrma.vrm()["expressions"]["preset"][vowel]["node"]]["name"]
        interpolation, times, rows = vrma.motions()[node, "translation"]
        trial.check(vowel, [[t, row[0]] for t, row in zip(times, rows)],
                    is_stepped=interpolation == "STEP")

        # Where the lips shut between MMD's frames, the nearest frame shows that instead.
        times = [frame / 30 for frame in range(morphs[morph][-1][0] + 1)
                 if sum(sample(morphs[each], frame) for each in MMD_VOWELS) > 0.1]
        trial.check(vowel, [[frame / 30, value] for frame, value in morphs[morph]], times=times)


@pytest.mark.parametrize("seed", SEEDS)
def test_spine(cli, seed):
    trial = Trial(cli, seed, with_capture=False)
    trial.load_track("rhubarb")
    skeleton = json.loads(trial.export("a.spine.json").read_text())
    keys = skeleton["animations"]["lipsync"]["slots"]["mouth"]["attachment"]

    for shape in trial.curves:
        trial.check(shape, [[key["time"], key["name"] == f"mouth_{shape}"] for key in keys],
                    is_stepped=True)
