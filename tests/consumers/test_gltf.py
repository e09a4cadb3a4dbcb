"""glTF and VRM Animation, in Khronos's validator, three.js, three-vrm and Blender."""

import json

import pytest
from faces import TURN_EPSILON, split, worst_turn, worst_weight

AWKWARD = ['"a"\\', "b:c", "d #e", "f\ng", "=h", "あ😀"]


@pytest.fixture
def three(node):
    return lambda file, times: node("play-gltf.mjs", file=file, times=times)


@pytest.fixture
def blender(in_blender):
    return lambda file, times: in_blender("play_in_blender.py", file=file, times=times)


@pytest.fixture
def awkward(cli):
    return cli.write("awkward.json", json.dumps({
        "format": "openfacefx.track", "version": 1, "fps": 30,
        "channels": [{"name": name, "keys": [[0, 0], [1, 1]]} for name in AWKWARD],
    }))


@pytest.mark.parametrize("name", ["a.glb", "a.gltf", "a.vrma"])
@pytest.mark.parametrize("flags", [[], ["--gestures", "--retarget=arkit"]], ids=["plain", "full"])
def test_validator_finds_nothing(source, node, name, flags):
    assert node("validate-gltf.mjs", file=source.export(name, *flags)) == []


@pytest.mark.parametrize("name", ["a.glb", "a.vrma"])
@pytest.mark.parametrize("table", ["time,HeadYaw\n0,0\n0.5,1\n", "time,aa\n0,1\n"],
                         ids=["head-alone", "one-pose"])
def test_validator_finds_nothing_in_the_least_clips(cli, node, name, table):
    assert node("validate-gltf.mjs", file=cli.convert(cli.write("a.csv", table), name)) == []


@pytest.mark.parametrize("player, name", [
    ("three", "a.glb"), ("three", "a.gltf"), ("blender", "a.glb"), ("blender", "a.gltf")])
def test_gltf_plays(source, request, player, name):
    times, values = source.sample()
    weights, angles = split(values)
    played = request.getfixturevalue(player)(source.export(name, "--write=naming=plain"), times)
    misses = worst_weight(played["weights"], weights), worst_turn(played["head"], angles)

    print("weights within %.4f, head within %.4f rad" % misses)
    assert misses[0] <= source.epsilon and misses[1] <= TURN_EPSILON


@pytest.mark.parametrize("player", ["three", "blender"])
def test_names_stay_text_in_gltf(cli, awkward, request, player):
    played = request.getfixturevalue(player)(cli.convert(awkward, "a.glb"), [0.5])
    assert played["weights"] == {name: [pytest.approx(0.5)] for name in AWKWARD}


@pytest.mark.parametrize("rig", ["vrm", "arkit"])
def test_vrma_plays(source, node, rig):
    times, values = source.sample("--retarget", rig)
    weights, angles = split(values)
    flags = [] if rig == "vrm" else ["--retarget", rig]
    played = node("play-vrma.mjs", file=source.export("a.vrma", *flags), times=times)
    misses = worst_weight(played["weights"], weights), worst_turn(played["head"], angles)

    print("weights within %.4f, head within %.4f rad" % misses)
    assert played["warnings"] == []
    assert set(played["presets"]) == (weights.keys() if rig == "vrm" else set())
    assert misses[0] <= source.epsilon and misses[1] <= TURN_EPSILON

    # An avatar's yaw is positive to its left and its pitch down.
    for axis, (name, sign) in enumerate([("EyeYaw", -1), ("EyePitch", 1)]):
        eyes = [angles.get(side + name, [0] * len(times)) for side in ("Left", "Right")]
        assert [gaze[axis] for gaze in played["gaze"]] == pytest.approx(
            [sign * (left + right) / 2 for left, right in zip(*eyes)], abs=TURN_EPSILON)


def test_a_wide_turn_goes_the_long_way_round(cli, three):
    clip = cli.write("a.csv", "time,jawOpen,HeadYaw,HeadPitch\n0,0,-2,0\n0.5,1,2,1\n")
    played = three(cli.convert(clip, "a.glb", "--read", "angle-unit=radians"), [0.11, 0.25])

    assert worst_turn(played["head"], {"HeadYaw": [-1.12, 0], "HeadPitch": [0.22, 0.5]}) < 0.002
