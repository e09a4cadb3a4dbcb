"""Default exports play on models that Godot 3 has imported itself, as our glTF export does."""

import json
import math
import os
import subprocess
import time
from pathlib import Path

import pytest
from cli.curves import sample
from cli.models import Model, make_rig
from conftest import DEMO, Source
from faces import get_degrees, get_orientation

SCRIPT = Path(__file__).with_name("play-godot-character.gd")
TIMES = [0.11 + 0.23 * i for i in range(12)]
HALF = math.sqrt(0.5)
TURNED = {"rotation": [0, 0, HALF, HALF], "translation": [0, 1, 0]}
MORPHS = ["eyeBlinkLeft", "mouthSmileLeft", "mouthFunnel"]
AWKWARD = make_rig([
    ("Rig.001", None, {"rotation": [HALF, 0, 0, HALF]}), ("Bip01 Neck", 0, TURNED),
    ("Gap", 1, {}), ("Bip01 Head", 2, {"rotation": [0, 1, 0, 0]}), ("Bip01 LEye", 3, TURNED),
    ("Bip01 REye", 3, {}), ("Bip01 MJaw", 3, TURNED), ("Fa.ce", None, {"mesh": 0, "skin": 0}),
    ("Face", 3, {"mesh": 0}), ("Teeth", 6, {"mesh": 0})], [[1, 3, 4, 5, 6]], MORPHS)
BONELESS = make_rig(
    [("Scene", None, {}), ("Head", 0, TURNED), ("Face", 1, {"mesh": 0})], [], MORPHS)


def with_triangles(model):
    """The same rig and names around meshes that Godot 3 can read."""
    tree = {**make_rig([], [[]]), **{key: model.tree[key] for key in ("nodes", "scenes")}}
    [primitive] = tree["meshes"][0]["primitives"]
    tree["skins"] = [{"joints": skin["joints"]} for skin in model.tree["skins"]]
    tree["meshes"] = [{**mesh, "primitives": [{
        **primitive, "targets": primitive["targets"] * len(mesh["primitives"][0].get("targets", []))
    }]} for mesh in model.tree["meshes"]]
    return json.dumps(tree)


def play(cli, name, content):
    command = ["godot3-server", "--path", cli.folder]
    env = {**os.environ, "HOME": str(cli.folder), "LC_ALL": "C.UTF-8"}
    cli.write(name, content)
    cli.write("project.godot", "config_version=4\n")
    cli.write("request.json", json.dumps({"times": TIMES, "model": name}))
    cli.write("play.gd", SCRIPT.read_bytes())

    # Only the editor imports, and without a display it never quits. The checksum is written last.
    with subprocess.Popen([*command, "--editor"], env=env, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as editor:
        deadline = time.monotonic() + 60
        while not any(cli.folder.glob(f".import/{name}-*.md5")) and time.monotonic() < deadline:
            time.sleep(0.05)
        editor.kill()

    result = subprocess.run([*command, "-s", "play.gd"], env=env, capture_output=True,
                            encoding="utf-8", timeout=60, check=False)
    lines = [line for line in result.stdout.splitlines() if line.startswith("{")]
    assert lines, result.stdout + result.stderr
    return json.loads(lines[0])


def read_motions(model, path):
    """Returns {node: [row at each of TIMES]}."""
    animation = model.tree["animations"][-1]
    motions = {}
    for channel in animation["channels"]:
        if channel["target"]["path"] == path:
            sampler = animation["samplers"][channel["sampler"]]
            times, values = model.floats(sampler["input"]), model.floats(sampler["output"])
            width = len(values) // len(times)
            columns = [[list(key) for key in zip(times, values[i::width])] for i in range(width)]
            motions[channel["target"]["node"]] = [
                [sample(keys, each) for keys in columns] for each in TIMES]
    return motions


def check(cli, character, name, content, meshes, bones, *args):
    """`meshes` and `bones` are Godot's names for all that should move, in the file's order."""
    source = Source(cli, DEMO / "demo.csv")
    args = ["--character", character, *args]
    reference = Model(source.export("reference/a.glb", "--epsilon=0", *args))
    source.export("clip.tres", "--write=version=3", *args)
    played = play(cli, name, content)
    nodes = reference.tree["nodes"]
    weights, rotations = read_motions(reference, "weights"), read_motions(reference, "rotation")

    assert played["lost"] == []
    for mesh, node in zip(meshes, sorted(weights), strict=True):
        assert max(map(max, weights[node])) > 0.1
        for frame, expected in zip(played["frames"], weights[node], strict=True):
            assert frame["weights"][mesh] == pytest.approx(expected, abs=source.epsilon), mesh

    for bone, node in zip(bones, sorted(rotations), strict=True):
        shown = [frame["rotations"][bone] for frame in played["frames"]]
        assert max(get_degrees(each, shown[0]) for each in shown) > 0.5, bone
        for i, each in enumerate(shown):
            posed = {index: rows[i] for index, rows in rotations.items()}
            assert get_degrees(each, get_orientation(nodes, node, posed)) < 0.5, bone


@pytest.fixture(autouse=True)
def reference_folder(cli):
    cli.write("reference/.gdignore", "")


def test_a_rigged_avatar(cli, shared):
    path = shared / "samples/characters/valid/Hispanic_F_2_Busi.glb"
    check(cli, path, "model.gltf", with_triangles(Model(path)), ["H_DDS_HighRes", "h_TeethDown"],
          ["left_eye", "right_eye", "head", "neck"])


def test_a_vrm(cli, shared):
    path = shared / "samples/characters/Godette_vrm_v4.vrm"
    check(cli, path, "model.glb", path.read_bytes(), ["Face"], ["neck_armature", "head_armature"])


@pytest.mark.parametrize("tree, meshes, bones, args", [
    (AWKWARD, ["Face", "Face 2", "Teeth"],
     ["bip_1_" + name for name in ("neck", "head", "l_eye", "r_eye", "m_jaw")], []),
    (BONELESS, ["Face"], ["Head"], ["--bones=head=Head"]),
], ids=["awkward", "boneless"])
def test_rotated_rests(cli, tree, meshes, bones, args):
    path = cli.write("model.gltf", json.dumps(tree))
    check(cli, path, path.name, path.read_bytes(), meshes, bones, *args)
