"""glTF and VRM Animation files, read back without Lipwright's own code."""

import json
import math

import pytest
from curves import table
from engine_files import Gltf

AWKWARD = ['"a"\\', "b:c", "d #e", "f\ng", "=h", "あ😀"]


@pytest.fixture
def awkward(cli):
    return cli.write("awkward.json", json.dumps({
        "format": "openfacefx.track", "version": 1, "fps": 30,
        "channels": [{"name": name, "keys": [[0, 0], [1, 1]]} for name in AWKWARD],
    }))


def test_cues_are_steps(cli, data):
    gltf = Gltf(cli.convert(data / "cues/rhubarb.tsv", "line.glb", "--no-coarticulate"))
    interpolation, times, rows = gltf.motions()["Head", "weights"]

    assert (interpolation, times[-1]) == ("STEP", pytest.approx(1.1))
    assert {sum(row) for row in rows} == {1}
    assert rows[1][gltf.target_names().index("viseme_aa")] == 1
    assert gltf.json["animations"][0]["name"] == "line"


def test_steps_among_curves_become_pairs(cli, data):
    gltf = Gltf(cli.convert(
        data / "cues/rhubarb.tsv", "a.glb", cli.write("b.csv", table(2, ear=[0, 1, 0])),
        "--no-coarticulate"))

    assert gltf.motions()["Head", "weights"][0] == "LINEAR"
    assert [gltf.weight("viseme_aa", t) for t in (0.098, 0.101, 0.248, 0.251)] == [0, 1, 1, 0]
    assert gltf.weight("ear", 0.25) == pytest.approx(0.5)


def test_steps_stay_sharp_hours_in(cli):
    cues = cli.write("a.tsv", "0\tX\n21000\tD\n21001\tX\n21002\tX\n")
    gltf = Gltf(cli.convert(cues, "a.vrma", "--no-coarticulate"))
    _, times, rows = gltf.motions()["aa", "translation"]

    assert [row[0] for row in rows] == [0, 0, 1, 1, 0, 0]
    assert times[2] - times[1] < 0.003


@pytest.mark.parametrize("n_frames", [2, 3, 4, 40000])
def test_both_forms_hold_the_same(cli, n_frames):
    clip = cli.write("a.csv", table(aa=[i % 2 for i in range(n_frames)], E=[0.5] * n_frames))
    binary, text = (Gltf(cli.convert(clip, name)) for name in ("a.glb", "a.GLTF"))

    del text.json["buffers"][0]["uri"]
    assert (binary.json, binary.buffer) == (text.json, text.buffer)
    assert binary.motions()["Head", "weights"][2] == [(i % 2, 0.5) for i in range(n_frames)]


def test_options_name_things(cli, data):
    options = ["node=Tête", "animation=Hello", "naming=apple", "rename=earWiggle=ear"]
    gltf = Gltf(cli.convert(
        data / "capture/face.wide.csv", "a.glb", *(f"--write={each}" for each in options)))

    assert gltf.target_names() == ["jawOpen", "mouthSmileLeft", "ear"]
    assert list(gltf.motions()) == [("Tête", "weights")]
    assert gltf.json["animations"][0]["name"] == "Hello"


@pytest.mark.parametrize("angle, axis, sign", [
    ("HeadYaw", 1, 1), ("HeadPitch", 0, -1), ("HeadRoll", 2, -1)])
def test_the_head_alone_turns_the_node(cli, angle, axis, sign):
    gltf = Gltf(cli.convert(cli.write("a.csv", table(**{angle: [0, 0.5]})), "a.glb"))
    expected = [sign * math.sin(0.25) * (i == axis) for i in range(3)] + [math.cos(0.25)]

    assert gltf.motions()["Head", "rotation"][2][-1] == pytest.approx(expected)


@pytest.mark.parametrize("name, options, left_out", [
    ("a.glb", [], "“LeftEyeYaw”"),
    ("a.glb", ["--write=head=no"], "“HeadYaw”, “LeftEyeYaw”"),
    ("a.vrma", ["--write=gaze=no"], "“LeftEyeYaw”"),
    ("a.vrma", ["--write=head=no"], "“HeadYaw”"),
])
def test_angles_are_written_or_noted(cli, name, options, left_out):
    clip = cli.write("a.csv", table(aa=[0, 1], HeadYaw=[0, 0.1], LeftEyeYaw=[0, 0.1]))
    assert f"for them: {left_out}\n" in cli.run("convert", clip, "-o", name, *options).stderr


@pytest.mark.parametrize("name", ["a.glb", "a.vrma"])
def test_events_are_noted(cli, data, name):
    assert "no events, so 2" in cli.run("convert", data / "capture/track.json", "-o", name).stderr


def test_a_file_without_motion_is_refused(cli):
    clip = cli.write("a.csv", table(jawOpen=[0, 0], LeftEyeYaw=[0, 0.1]))
    assert "would move" in cli.run("convert", clip, "-o", "a.glb", status=1).stderr


def test_a_head_that_only_holds_still_is_no_motion(cli):
    clip = cli.write("a.csv", table(HeadYaw=[0.1, 0.1], LeftEyeYaw=[0, 0.1]))
    assert "would move" in cli.run("convert", clip, "-o", "a.glb", status=1).stderr


def test_a_table_past_the_limit_is_refused_unmade(cli):
    rows = (f"{(key * 4000 + i) / 1000},c{i},{key % 2}\n" for i in range(4000) for key in range(70))
    clip = cli.write("a.csv", "time,channel,value\n" + "".join(rows))

    assert "4 GiB" in cli.run("convert", clip, "-o", "a.glb", status=1).stderr


def test_names_stay_text(cli, awkward):
    assert Gltf(cli.convert(awkward, "a.gltf")).target_names() == AWKWARD
    assert list(Gltf(cli.convert(awkward, "a.vrma")).vrm()["expressions"]["custom"]) == AWKWARD
    assert "custom expressions" in cli.run("convert", awkward, "-o", "b.vrma").stderr


def test_vrma_has_the_order_that_univrm_needs(cli, data):
    gltf = Gltf(cli.convert(data / "capture/face.livelink.csv", "a.vrma"))
    nodes, vrm = gltf.json["nodes"], gltf.vrm()
    expressions = sorted(each["node"] for each in vrm["expressions"]["preset"].values())
    animated = [channel["target"]["node"] for channel in gltf.json["animations"][0]["channels"]]

    def descendants(node):
        return [each for child in nodes[node].get("children", [])
                for each in [child, *descendants(child)]]

    assert sorted(descendants(gltf.json["scenes"][0]["nodes"][0])) == list(range(15))
    assert sorted(each["node"] for each in vrm["humanoid"]["humanBones"].values()) == [*range(15)]
    assert expressions == [*range(len(nodes))][-len(expressions):] == animated[-len(expressions):]


def test_vrma_refuses_the_names_of_gaze(cli, data):
    result = cli.run(
        "convert", data / "cues/rhubarb.tsv", "-o", "a.vrma", "--write=rename=aa=lookUp", status=1)
    assert "“lookUp”" in result.stderr
