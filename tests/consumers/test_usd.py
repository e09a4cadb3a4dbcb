"""USD in its own checker and in UsdSkel.

OpenUSD is too large to install for every run. These tests skip unless `usdchecker` is on the path,
with a `python3` that has `pxr` beside it, as in conda-forge's `openusd`.
"""

import json
import math
import shutil
import subprocess
from pathlib import Path

import pytest
from cli.curves import sample
from cli.models import Model, make_rig
from faces import TURN_EPSILON, split, to_angles, worst_turn, worst_weight

CHECKER = shutil.which("usdchecker")
HALF = math.sqrt(0.5)
TURNED = {"rotation": [0, 0, HALF, HALF], "translation": [0, 1, 0]}
MORPHS = ["eyeBlinkLeft", "mouthSmileLeft", "mouthFunnel", "mouthPucker"]
RIG = make_rig([
    ("Rig", None, {"rotation": [HALF, 0, 0, HALF]}), ("Bip01 Neck", 0, TURNED),
    ("Bip01 Head", 1, {"rotation": [0, 1, 0, 0]}), ("Bip01 LEye", 2, TURNED), ("Bip01 REye", 2, {}),
    ("Bip01 MJaw", 2, TURNED), ("Face", None, {"mesh": 0, "skin": 0})], [[1, 2, 3, 4, 5]], MORPHS)
JOINTS = ["Bip01_Neck", "Bip01_Neck/Bip01_Head",
          *(f"Bip01_Neck/Bip01_Head/Bip01_{part}" for part in ("LEye", "REye", "MJaw"))]

pytestmark = pytest.mark.skipif(CHECKER is None, reason="OpenUSD is not installed")


def run(*command):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False)
    if "No module named 'pxr'" in result.stderr:
        pytest.skip("OpenUSD has no Python module")
    assert result.returncode == 0 and result.stderr == "", result.stdout + result.stderr
    return result.stdout


def play(file, times, joints):
    run(CHECKER, "--strict", file)
    return json.loads(run(Path(CHECKER).with_name("python3"),
                          Path(__file__).with_name("play_usd.py"),
                          json.dumps({"file": str(file), "times": times, "joints": joints})))


@pytest.mark.parametrize("flags", [[], ["--coarticulate"]], ids=["stepped", "blended"])
def test_a_bare_head(source, flags):
    times, values = source.sample(*flags)
    weights, angles = split(values)
    played = play(source.export("a.usda", "--write=naming=plain", *flags), times,
                  ["Head", "Head/LeftEye", "Head/RightEye"])
    misses = (worst_weight(played["weights"], weights),
              worst_turn(played["rotations"]["Head"], angles))

    print("weights within %.4f, head within %.4f rad" % misses)
    assert misses[0] <= source.epsilon and misses[1] <= TURN_EPSILON
    for eye in ("LeftEye", "RightEye"):
        assert [-to_angles(each)[0] for each in played["rotations"]["Head/" + eye]] == (
            pytest.approx(angles.get(eye + "Yaw", [0] * len(times)), abs=TURN_EPSILON))


def read_columns(model, channel, times):
    sampler = model.tree["animations"][-1]["samplers"][channel["sampler"]]
    keys, values = model.floats(sampler["input"]), model.floats(sampler["output"])
    width = len(values) // len(keys)
    columns = [[list(key) for key in zip(keys, values[i::width])] for i in range(width)]
    return [[sample(column, time) for time in times] for column in columns]


def test_a_character_moves_as_in_gltf(source):
    args = ["--character", source.cli.write("model.gltf", json.dumps(RIG)), "--coarticulate",
            "--retarget=arkit"]
    times = [0.11 + 0.07 * i for i in range(40)]
    model = Model(source.export("a.glb", "--epsilon=0", *args))
    played = play(source.export("a.usda", *args), times, JOINTS)
    *bones, face = sorted(model.tree["animations"][-1]["channels"],
                          key=lambda channel: channel["target"]["node"])

    expected = dict(zip(MORPHS, read_columns(model, face, times)))
    assert worst_weight({**dict.fromkeys(MORPHS, [0] * len(times)), **played["weights"]},
                        expected) <= source.epsilon
    assert len(bones) == (1 if source.is_cues else 5)
    for channel in bones:
        node = channel["target"]["node"]
        joint = JOINTS[node - 1]
        assert played["translations"][joint] == RIG["nodes"][node].get("translation", [0, 0, 0])
        for shown, right in zip(played["rotations"][joint],
                                zip(*read_columns(model, channel, times)), strict=True):
            dot = sum(a * b for a, b in zip(shown, right)) / math.hypot(*shown) / math.hypot(*right)
            assert math.degrees(2 * math.acos(min(abs(dot), 1))) < 0.5, joint


def test_names_stay_text(cli):
    names = ['a"]b', "back\\slash", "tab\t1and\nline", "あ"]
    header = ",".join('"%s"' % name.replace('"', '""') for name in names)
    file = cli.convert(cli.write("a.csv", f"time,{header}\n0,0,0,0,0\n1,1,1,1,1\n"), "1 é.usda")

    assert play(file, [0.5], ["Head"])["weights"] == dict.fromkeys(names, [0.5])
