"""FBX in Blender, and in Autodesk's SDK by way of FBX2glTF."""

import json
import math
import os
import platform
import re
import subprocess
from pathlib import Path

import pytest
from cli.curves import table
from cli.fbx_rigs import make_fbx_rig
from cli.models import Model, make_rig
from conftest import DEMO, Source
from faces import get_degrees, get_orientation, multiply, split

FPS = 60
MAX_DEGREES = 0.5
AWKWARD_NAMES = ['"a"\\', "b::c", "Model::d", "e\1f", "g.h|i", "あ😀"]

HALF = math.sqrt(0.5)
TURNED = {"rotation": [0, 0, HALF, HALF], "translation": [0, 1, 0]}
MORPHS = ["eyeBlinkLeft", "jawOpen", "mouthFunnel", "mouthPucker"]
RIG = make_rig([
    ("Rig", None, {"rotation": [HALF, 0, 0, HALF]}), ("Bip01 Neck", 0, TURNED),
    ("Bip01 Head", 1, {"rotation": [0, 1, 0, 0]}), ("Bip01 LEye", 2, TURNED),
    ("Bip01 REye", 2, {"rotation": [0, HALF, 0, HALF]}), ("Teeth", 2, {"mesh": 0}),
    ("Face", None, {"mesh": 0, "skin": 0})], [[1, 2, 3, 4]], MORPHS)

# Its head is no joint, and rests in gimbal lock.
LOCKED = make_rig(
    [("Head", None, {"rotation": [0, HALF, 0, HALF]}), ("Face", 0, {"mesh": 0})], [], MORPHS)

STAND_IN_BONES = {"Head": "Head", "LeftEye": "LeftEye", "RightEye": "RightEye"}
BIPED_BONES = {"Head": "Bip01 Head", "LeftEye": "Bip01 LEye", "RightEye": "Bip01 REye"}


def invert(rotation):
    return [-part for part in rotation[:3]] + [rotation[3]]


def from_angles(yaw, pitch, roll):
    """The reverse of faces.to_angles()."""
    return multiply(multiply([0, math.sin(yaw / 2), 0, math.cos(yaw / 2)],
                             [-math.sin(pitch / 2), 0, 0, math.cos(pitch / 2)]),
                    [0, 0, -math.sin(roll / 2), math.cos(roll / 2)])


def convert_in_sdk(file, folder):
    """Returns the SDK's reading of `file` as a Model, and {mesh: [channel names]}."""
    program = Path(os.environ["LIPWRIGHT_NPM"], "node_modules/fbx2gltf/bin/Linux/FBX2glTF")
    if platform.machine() != "x86_64":
        pytest.skip("FBX2glTF is built only for x86-64")

    # The package leaves this to its own wrapper.
    program.chmod(0o755)
    result = subprocess.run(
        [program, "--verbose", "--binary", "--user-properties", f"--anim-framerate=bake{FPS}",
         "--compute-normals=never", "--keep-attribute=position", "-i", file,
         "-o", folder / "sdk.glb"], capture_output=True, encoding="utf-8", timeout=60, check=False)
    assert result.returncode == 0, result.stdout + result.stderr

    # Only its log names the channels, before each mesh.
    parts = re.split(r"^mesh \d+: (.*) \(skinned: .*$", result.stdout, flags=re.M)
    return Model(folder / "sdk.glb"), {
        mesh: re.findall(r"^blendshape channel: (.*)$", log, flags=re.M)
        for log, mesh in zip(parts[::2], parts[1::2])}


def get_rests(tree):
    return {node["name"]: get_orientation(tree["nodes"], i, {})
            for i, node in enumerate(tree["nodes"])}


def play_in_sdk(file, times, bones=()):
    """As play_fbx_in_blender.py does, but on the frame that each time is in."""
    frames = [int(time * FPS + 0.01) for time in times]
    model, channels = convert_in_sdk(file, file.parent)
    nodes = model.tree["nodes"]
    turns = model.motions("rotation")
    poses = [{i: turns[node["name"]][frame] for i, node in enumerate(nodes)
              if node["name"] in turns} for frame in frames]
    return {
        "weights": {mesh: {name: [rows[frame][i] for frame in frames]
                           for i, name in enumerate(channels[mesh])}
                    for mesh, rows in model.motions("weights").items()},
        "rotations": {node["name"]: [get_orientation(nodes, i, pose) for pose in poses]
                      for i, node in enumerate(nodes) if node["name"] in bones},
    }


class Case:
    """An export, and what our own sampler makes of its source."""

    def __init__(self, source, name, *args, meshes=("Face",), bones=STAND_IN_BONES, rests=None):
        self.times, values = source.sample(*args)
        self.weights, self.angles = split(values)
        self.file = source.export(name + ".fbx", *args, *(
            [] if "--character" in args else ["--write=naming=plain"]))
        self.name, self.meshes, self.rests = name, meshes, rests or {}
        self.bones = bones if self.angles else {}

    def get_angles(self, part, frame):
        return [self.angles[part + axis][frame] if part + axis in self.angles else 0
                for axis in ("Yaw", "Pitch", "Roll")]

    def get_turn(self, part, frame):
        """The eyes count against the head."""
        yaw, pitch, roll = self.get_angles(part, frame)
        return from_angles(yaw, pitch, roll) if part == "Head" else from_angles(-yaw, -pitch, 0)

    def list_turns(self, played, part):
        """The head's from its rest, about the scene's axes, or an eye's within the head."""
        bone = self.bones[part]
        turns = [multiply(shown, invert(self.rests.get(bone, [0, 0, 0, 1])))
                 for shown in played["rotations"][bone]]
        if part == "Head":
            return turns
        return [multiply(invert(head), eye)
                for head, eye in zip(self.list_turns(played, "Head"), turns)]

    def check(self, played):
        expected = {name.lower(): column for name, column in self.weights.items()}
        worst_weight = worst_degrees = 0

        assert sorted(played["weights"]) == sorted(self.meshes), self.name
        for shapes in played["weights"].values():
            assert len(shapes) >= min(len(MORPHS) - 1, len(expected)), self.name
            for name, column in shapes.items():
                right = expected[name.rpartition("_")[2].lower()]
                worst_weight = max(worst_weight, *(
                    abs(a - b) for a, b in zip(column, right, strict=True)))

        for part in self.bones:
            worst_degrees = max(worst_degrees, *(
                get_degrees(turn, self.get_turn(part, frame))
                for frame, turn in enumerate(self.list_turns(played, part))))

        print(f"{self.name}: weights within {worst_weight:.4f}, bones within {worst_degrees:.2f}°")
        assert worst_weight <= Source.epsilon and worst_degrees <= MAX_DEGREES, self.name


def check_in_both(cases, in_blender):
    """One run of Blender plays them all."""
    shown = in_blender("play_fbx_in_blender.py", clips=[[case.file, case.times] for case in cases])
    for case, played in zip(cases, shown, strict=True):
        case.check(played)
        case.check(play_in_sdk(case.file, case.times, case.bones.values()))
    return shown


def test_plays_on_a_stand_in_and_on_gltf_rigs(cli, in_blender):
    cues, capture = Source(cli, DEMO / "demo.pgo"), Source(cli, DEMO / "demo.csv")
    rig = ["--character", cli.write("rig.gltf", json.dumps(RIG)), "--retarget=arkit"]
    on_rig = {"meshes": ["Face", "Teeth"], "bones": BIPED_BONES, "rests": get_rests(RIG)}

    # Two keys, far apart, on a way that passes close by gimbal lock and round the back.
    swing = Source(cli, cli.write("swing.csv", table(
        FPS, jawOpen=[i / 40 for i in range(41)], HeadYaw=[i / 10 - 0.53 for i in range(41)],
        HeadPitch=[0.02 - i / 2000 for i in range(41)])))

    shown = check_in_both([
        Case(cues, "steps"), Case(cues, "blends", "--coarticulate"), Case(capture, "capture"),
        Case(cues, "steps-on-rig", *rig, **on_rig), Case(capture, "capture-on-rig", *rig, **on_rig),
        Case(swing, "swing", "--character", cli.write("locked.gltf", json.dumps(LOCKED)),
             "--bones=head=Head", "--read=angle-unit=radians", bones={"Head": "Head"},
             rests=get_rests(LOCKED)),
    ], in_blender)

    assert shown[3]["fps"] == FPS
    assert shown[3]["places"]["Bip01 Neck"] == pytest.approx([0, 0, 1], abs=1e-4)


def test_plays_on_an_fbx_character(cli, shared, in_blender):
    path = shared / "samples/characters/fbx/rocketbox-female.fbx"
    real, channels = convert_in_sdk(path, cli.folder)
    meshes = [mesh for mesh, names in channels.items() if names]

    # Its morphs turn its eyes.
    cases = [Case(Source(cli, DEMO / name), name, "--character", path, "--retarget=arkit",
                  "--end=2", meshes=meshes, bones={"Head": "Bip01 Head"},
                  rests=get_rests(real.tree))
             for name in ("demo.pgo", "demo.csv")]
    check_in_both(cases, in_blender)

    copy, copied_channels = convert_in_sdk(cases[1].file, cli.folder)
    assert all(set(copied_channels[mesh]) <= set(channels[mesh]) for mesh in meshes)
    for ours, theirs in zip(copy.tree["nodes"], real.tree["nodes"], strict=True):
        assert (ours["name"], ours.get("children")) == (theirs["name"], theirs.get("children"))
        for part in ("translation", "rotation", "scale"):
            assert ours[part] == pytest.approx(theirs[part], abs=1e-5), ours["name"]


@pytest.mark.parametrize("order", range(6))
def test_every_rotation_order_plays_in_the_sdk(cli, order):
    """Blender would apply the order to the rotations before and after as well."""
    rest = {"RotationActive": [1], "RotationOrder": [order], "PreRotation": [10., 20., 30.],
            "PostRotation": [-40., 15., 70.], "RotationPivot": [1., 2., 3.]}

    # Whatever the order, one of the eyes and the head rests in gimbal lock.
    rig = cli.write("rig.fbx", make_fbx_rig([
        ("Neck", None, "LimbNode", (5, 170, 20), rest), ("Head", 0, "LimbNode", (90, 0, 0), rest),
        ("LeftEye", 1, "LimbNode", (0, 90, 0), rest), ("RightEye", 1, "LimbNode", (0, 0, 90), rest),
        ("Face", None, "Skinned", (0, 0, 0))], [0, 1], MORPHS, is_z_up=order % 2 == 1))
    case = Case(Source(cli, DEMO / "demo.csv"), "ordered", "--character", rig, "--retarget=arkit")
    case.rests = get_rests(convert_in_sdk(case.file, cli.folder)[0].tree)

    case.check(play_in_sdk(case.file, case.times, case.bones.values()))


def test_names_stay_names_in_the_sdk(cli):
    clip = cli.write("awkward.json", json.dumps({
        "format": "openfacefx.track", "version": 1, "fps": 30,
        "channels": [{"name": name, "keys": [[0, 0], [1, 1]]} for name in AWKWARD_NAMES]}))
    file = cli.convert(clip, "a.fbx", "--write=node=rig::Face", "--out-fps=29.97")

    assert play_in_sdk(file, [0.5])["weights"] == {
        "rig::Face": {name: [pytest.approx(0.5, abs=0.001)] for name in AWKWARD_NAMES}}


def test_the_sdk_finds_the_custom_properties(cli):
    clip = cli.write("a.csv", table(jawOpen=[0, 1]))
    model, _ = convert_in_sdk(cli.convert(clip, "a.fbx", "--write=properties=true"), cli.folder)
    [root] = (node for node in model.tree["nodes"] if node["name"] == "root")

    assert root["extras"]["fromFBX"]["userProperties"] == {
        "jawOpen": {"type": "eFbxDouble", "value": 0}}
