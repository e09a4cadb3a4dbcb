"""Real characters with speech written onto them, in Khronos's validator and Blender."""

import json
from collections import Counter
from math import acos, cos, degrees, sin

import pytest
from cli.models import Model
from conftest import Source

VRCHAT = {"E": "ee", "I": "ih", "O": "oh", "U": "ou"}
GODETTE = {"ah": "A", "ih": "I", "uu": "U", "ee": "E", "oh": "O"}
VISEMES = "sil PP FF TH DD kk CH SS nn RR aa E I O U".split()

# Each model's rig, and the curve that each of its morphs should follow.
CURVES = {
    "makehuman-head.glb": ("readyplayerme", lambda name: name),
    "cool_loops.vrm": ("readyplayerme", lambda name: {
        VRCHAT.get(viseme, viseme.lower()): "viseme_" + viseme for viseme in VISEMES
    }.get(name.rpartition("_")[2])),
    "Godette_vrm_v4.vrm": ("vrm0", GODETTE.get),
}


@pytest.fixture
def speech(cli, shared):
    return Source(cli, shared / "samples/cues/good-morning.txt")


@pytest.mark.parametrize("sample", [*CURVES, "valid/Hispanic_F_2_Busi.glb"])
@pytest.mark.parametrize("name, flags", [
    ("a.glb", []), ("a.gltf", ["--coarticulate", "--gestures"])], ids=["plain", "full"])
def test_validator_finds_nothing_new(speech, shared, node, sample, name, flags):
    model = shared / "samples/characters" / sample

    def find(file):
        return Counter((issue["code"], issue.get("pointer"))
                       for issue in node("validate-gltf.mjs", file=file))

    assert find(speech.export(name, "--character", model, *flags)) - find(model) == Counter()


@pytest.mark.parametrize("sample", CURVES)
def test_every_mesh_speaks_in_blender(speech, shared, in_blender, sample):
    model = shared / "samples/characters" / sample
    rig, get_curve = CURVES[sample]
    times, values = speech.sample("--coarticulate", "--retarget", rig)
    played = in_blender("play_character_in_blender.py", times=times,
                        file=speech.export("a.glb", "--coarticulate", "--character", model))
    speaking = []

    for mesh in Model(model).tree["meshes"]:
        names = (mesh.get("extras") or mesh["primitives"][0].get("extras", {})).get("targetNames")
        for name, weights in zip(names or [], played.get(mesh["name"], []), strict=True):
            expected = values.get(get_curve(name), [0] * len(times))
            assert weights == pytest.approx(expected, abs=speech.epsilon), (mesh["name"], name)
            speaking += [mesh["name"]] * (max(weights) > 0.5)

    assert speaking
    assert sample != "makehuman-head.glb" or set(speaking) == {"Head", "Teeth", "Tongue"}


def keep_skeleton(path):
    """Blender 3.4 can read neither WebP nor meshopt, and so not every model's meshes."""
    tree = json.loads(path.read_text("utf-8"))
    for owner in [tree, *tree["nodes"], *tree["skins"]]:
        for member in ["extensionsRequired", "materials", "meshes", "mesh", "skin",
                       "inverseBindMatrices"]:
            owner.pop(member, None)
    animation = tree["animations"][-1]
    animation["channels"] = [
        channel for channel in animation["channels"] if channel["target"]["path"] == "rotation"]
    path.write_text(json.dumps(tree))
    return path


def multiply(a, b):
    (x, y, z, w), (i, j, k, s) = a, b
    return [w * i + x * s + y * k - z * j, w * j - x * k + y * s + z * i,
            w * k + x * j - y * i + z * s, w * s - x * i - y * j - z * k]


def turn(yaw, pitch, roll=0):
    """To the left, up and toward the left shoulder, for a face that looks down +Z."""
    return multiply(multiply([0, sin(yaw / 2), 0, cos(yaw / 2)],
                             [sin(-pitch / 2), 0, 0, cos(pitch / 2)]),
                    [0, 0, sin(-roll / 2), cos(roll / 2)])


@pytest.mark.parametrize("sample, has_gaze", [
    ("valid/Hispanic_F_2_Busi.glb", True), ("Godette_vrm_v4.vrm", False),
    ("cool_loops.vrm", False)])
def test_bones_turn_in_blender(cli, shared, in_blender, sample, has_gaze):
    model = shared / "samples/characters" / sample
    bones = json.loads(cli.run("inspect", "--json", model).stdout)["bones"]
    cli.write("take.csv", "time,jawOpen,HeadYaw,HeadPitch,HeadRoll,LeftEyeYaw,LeftEyePitch\n"
                          "0,0,0,0,0,0,0\n1,0.5,0.6,0.3,-0.2,0.5,0.2\n")
    times = [0, 0.3, 0.55, 1]
    file = cli.convert("take.csv", "a.gltf", "--character", model)
    played = in_blender("turn_bones_in_blender.py", times=times, file=keep_skeleton(file))

    for i, time in enumerate(times):
        head = turn(0.6 * time, 0.3 * time, -0.2 * time)
        eye = multiply(head, turn(-0.5 * time, -0.2 * time))
        for part, expected in [("head", head), ("left-eye", eye)][:1 + has_gaze]:
            x, y, z, w = played[bones[part]][0]
            x, y, z, w = multiply(played[bones[part]][i], [-x, -y, -z, w])
            # A VRM 0.x faces -Z.
            actual = [-x, y, -z, w] if sample.endswith(".vrm") else [x, y, z, w]
            dot = abs(sum(a * b for a, b in zip(actual, expected)))
            assert degrees(2 * acos(min(dot, 1))) < 0.5, (part, time)
