"""What an FBX export holds. tests/consumers plays it."""

import json
import math

import pytest
from curves import table
from fbx_export import TICKS, Fbx
from fbx_rigs import make_fbx_rig
from models import make_model, make_rig

HALF = math.sqrt(0.5)
TAKE = table(jawOpen=[0, 1, 0], HeadYaw=[0, 0.2, 0], LeftEyeYaw=[0, 0.1, 0])


def export(cli, *args, take=TAKE):
    return Fbx(cli.convert(cli.write("take.csv", take), "a.fbx", *args))


def list_nodes(fbx):
    return {name: (model.values[2], getattr(fbx.get_parent(model), "name", None))
            for name, model in fbx.models.items()}


@pytest.mark.parametrize("take, args, bones", [
    (TAKE, [], {"Neck": "root", "Head": "Neck", "LeftEye": "Head", "RightEye": "Head"}),
    (TAKE, ["--write=head=false"], {"LeftEye": "root", "RightEye": "root"}),
    (table(jawOpen=[0, 1]), [], {}),
], ids=["all", "still-head", "shapes"])
def test_the_stand_in_has_only_bones_that_turn(cli, take, args, bones):
    assert list_nodes(export(cli, *args, take=take)) == {
        "root": ("LimbNode", None), "Face": ("Mesh", None),
        **{name: ("LimbNode", parent) for name, parent in bones.items()}}


@pytest.mark.parametrize("option, names", [
    ("prefix=face.", ("face", "face.jawOpen", "jawOpen")),
    ("prefix=v_", ("blendShape1", "v_jawOpen", "v_jawOpen")),
    ("rename=jawOpen=vrc.v_aa", ("blendShape1", "vrc.v_aa", "vrc.v_aa")),
])
def test_a_prefix_with_a_dot_names_the_deformer(cli, option, names):
    fbx = export(cli, "--write", option)
    [shape] = fbx.find("Geometry", "Shape")
    channel = fbx.get_parent(shape)

    assert (fbx.get_parent(channel).name, channel.name, shape.name) == names


@pytest.mark.parametrize("fps, mode, rate", [
    ("24", 11, 24), ("29.97", 9, 30000 / 1001), ("23.976", 13, 24000 / 1001), ("12.5", 14, 12.5)])
def test_steps_are_on_frames_after_an_hour(cli, fps, mode, rate):
    cues = cli.write("a.tsv", "0\tX\n3590\tD\n3595\tX\n3600\tX\n")
    fbx = Fbx(cli.convert(cues, "a.fbx", "--no-coarticulate", f"--out-fps={fps}"))
    keys, is_stepped = fbx.get_weights()["viseme_aa"]
    frames = [time * rate for (time, value), (_, old) in zip(keys[1:], keys) if value != old]

    assert (fbx.settings["TimeMode"], fbx.settings["CustomFrameRate"]) == ([mode], [rate])
    assert is_stepped and frames == pytest.approx([3590 * rate, 3595 * rate], abs=1)
    for frame in [*frames, fbx.settings["TimeSpanStop"][0] / TICKS * rate]:
        assert frame == pytest.approx(round(frame), abs=1e-6)


def test_a_gltf_rig_is_copied_in_centimetres(cli):
    rig = make_rig([
        ("Rig", None, {"rotation": [HALF, 0, 0, HALF], "scale": [2, 2, 2]}), ("Hips", 0, {}),
        ("Head", 1, {"rotation": [0, 0, HALF, HALF], "translation": [0, 0.5, 0]}),
        ("", 2, {"mesh": 0})], [[1, 2]])
    fbx = export(cli, "--character", cli.write("rig.gltf", json.dumps(rig)))
    top, head = fbx.models["Rig"].properties, fbx.models["Head"].properties

    assert list_nodes(fbx) == {"Rig": ("Null", None), "Hips": ("LimbNode", "Rig"),
                               "Head": ("LimbNode", "Hips"), "FaceMesh": ("Mesh", "Head")}
    assert top["Lcl Rotation"] + top["Lcl Scaling"] == pytest.approx([90, 0, 0, 2, 2, 2])
    assert head["PreRotation"] + head["Lcl Translation"] == pytest.approx([0, 0, 90, 0, 50, 0])
    assert fbx.settings["UnitScaleFactor"] == [1]
    assert bytes(cli.folder) not in cli.read("a.fbx") and b"rig.gltf" not in cli.read("a.fbx")


def test_an_fbx_rig_is_copied_as_it_is(cli):
    rest = {"RotationActive": [1], "RotationOrder": [4], "InheritType": [2],
            "PreRotation": [10., 20., 30.], "PostRotation": [0., 90., 0.],
            "RotationPivot": [1., 2., 3.], "ScalingOffset": [0., 0., 4.]}
    rig = make_fbx_rig([
        ("ns:Hips", None, "Root", (0, 0, 0)), ("ns:Head", 0, "LimbNode", (400, 120, -5), rest),
        ("Lamp", 0, "Light", (0, 0, 0)), ("Face", None, "Skinned", (0, 0, 0))],
        skin=[1], is_z_up=True, centimetres=2.54)
    fbx = export(cli, "--character", cli.write("rig.fbx", rig), "--write=properties=true")
    head = fbx.models["ns:Head"]

    assert list_nodes(fbx) == {"ns:Hips": ("Root", None), "ns:Head": ("LimbNode", "ns:Hips"),
                               "Lamp": ("Null", "ns:Hips"), "Face": ("Mesh", None)}
    assert rest.items() <= head.properties.items()
    assert [fbx.settings[name] for name in ("UpAxis", "FrontAxisSign", "UnitScaleFactor")] == [
        [2], [-1], [2.54]]
    assert list(fbx.get_weights()) == ["blendShape1.jawOpen"]

    # The angles start from the rig's own, and not from others that come to the same.
    assert [keys[0][1] for keys, _ in fbx.get_curves(head, "Lcl Rotation")] == pytest.approx(
        [400, 120, -5], abs=1e-3)
    assert fbx.get_curves(fbx.models["ns:Hips"], "jawOpen") == [
        ([[0, 0], [0.1, 1], [0.2, 0]], False)]


def test_angles_do_not_jump_in_a_whole_turn(cli):
    fbx = export(cli, "--read=angle-unit=radians", take=table(
        HeadYaw=[i / 10 - 3 for i in range(61)], HeadRoll=[i / 20 - 1.5 for i in range(61)]))

    for keys, _ in fbx.get_curves(fbx.models["Head"], "Lcl Rotation"):
        assert max(abs(a[1] - b[1]) for a, b in zip(keys, keys[1:])) < 30


@pytest.mark.parametrize("args, status, message", [
    (["--write=rename=jawOpen=a|b"], 1, "“a|b” cannot name a custom property"),
    (["--write=rename=jawOpen=Visibility"], 1, "“Visibility” cannot name a custom property"),
    (["--character=boneless.gltf"], 1, "no bone to hold custom properties"),
    (["--write=root="], 2, "the root bone needs a name"),
    (["--write=node="], 2, "the mesh node needs a name"),
])
def test_refusals(cli, args, status, message):
    cli.write("boneless.gltf", json.dumps(make_model({"Face": ["jawOpen"]})))
    result = cli.run("convert", cli.write("take.csv", TAKE), "-o", "a.fbx",
                     "--write=properties=true", *args, status=status)

    assert message in result.stderr and not (cli.folder / "a.fbx").exists()
