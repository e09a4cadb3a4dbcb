"""Godot, Unity and USD clips bind to an FBX character.

Godot's paths and rests are those that its own importer gave these files, in version 4.6.
"""

import math
import zlib

import pytest
from engine_files import load_clip, load_resource, tracks_of
from fbx_rigs import make_fbx_rig
from usd_files import load_usd

TAKE = ("time,jawOpen,mouthFunnel,HeadYaw,LeftEyeYaw\n"
        "0,0,0,0,0\n0.5,0.5,0,0.08,0.05\n1,0,0,0,0\n")
HALF = math.sqrt(0.5)
LEVEL, TILTED = (0, 0, 0), (0, 0, 90)
BONE = "LimbNode"
JAW = ":blendShape1.jawOpen"
ARMATURE = make_fbx_rig(
    [("Armature", None, "Null", (-90, 0, 0)), ("Neck", 0, BONE, (90, 0, 0)),
     ("Head", 1, BONE, TILTED), ("Face.001", 0, "Skinned", LEVEL)], [1, 2])
Z_UP = make_fbx_rig([("Neck", None, BONE, TILTED), ("Head", 0, BONE, LEVEL),
                     ("Face", None, "Skinned", LEVEL)], [0, 1], is_z_up=True)


def convert(cli, model, name, *args):
    """Returns the parsed file, and the notes."""
    model = cli.write("model.fbx", model) if isinstance(model, bytes) else model
    result = cli.run("convert", cli.write("take.csv", TAKE), "-o", name, "--character", model,
                     *args)
    load = {"anim": load_clip, "tres": load_resource, "usda": load_usd}[name[-4:]]
    return load(cli.folder / name), result.stderr


def unity_rests(clip):
    return {each["path"]: list(each["curve"]["m_Curve"][0]["value"].values())
            for each in clip["m_RotationCurves"]}


def unity_peaks(clip):
    return {(each["path"], each["attribute"]): max(key["value"] for key in each["curve"]["m_Curve"])
            for each in clip["m_FloatCurves"]}


def godot_rests(resource):
    return {each["path"]: each["keys"][2:6] for each in tracks_of(resource, "rotation_3d")}


def near(*numbers):
    return pytest.approx(list(numbers), abs=1e-5)


@pytest.mark.parametrize("nodes, skin, paths", [
    pytest.param(
        [("Rig", None, "Null"), ("Hips", 0, BONE), ("a:Neck", 1, BONE), ("a:Head", 2, BONE),
         ("LeftEye", 3, BONE), ("Group", 3, "Null"), ("Teeth", 5, "Mesh"), ("Tongue", 3, "Mesh"),
         ("Face", None, "Skinned")], [3],
        ["Rig/Skeleton3D" + each for each in (
            "/Group/Group/Teeth" + JAW, "/Tongue/Tongue" + JAW, "/Face" + JAW, ":a_Neck", ":a_Head",
            ":LeftEye")], id="unweighted-bones"),
    pytest.param(
        [("Neck", None, BONE), ("Head", 0, BONE), ("Head", 1, "Mesh")], [],
        ["Skeleton3D/Head2/Head2" + JAW, "Skeleton3D:Neck", "Skeleton3D:Head"], id="no-skin"),
    pytest.param(
        [("Hips", None, BONE), ("Gap", 0, "Null"), ("Neck", 1, BONE), ("Head", 2, BONE),
         ("Loc", 3, "Null"), ("LeftEye", 4, BONE), ("Face", None, "Skinned")], [0, 2, 3],
        ["Skeleton3D/Face" + JAW, "Skeleton3D:Neck", "Skeleton3D:Head", "Skeleton3D:LeftEye"],
        id="between-bones"),
    pytest.param(
        [("A", None, "Null"), ("B", 0, "Null"), ("Face", 1, "Mesh"), ("Face", None, "Mesh"),
         ("Head", None, BONE), ("Head", None, "Skinned")], [4],
        ["A/B/Face2" + JAW, "Face" + JAW, "Skeleton3D/Head2" + JAW, "Skeleton3D:Head"],
        id="repeats"),
    pytest.param(
        [("A", None, "Null"), ("B", None, "Null"), ("Face", 1, "Mesh"), ("Face", 0, "Mesh"),
         ("", None, "Mesh"), ("", None, "Null"), ("x", 5, "Mesh")], [],
        ["B/Face2" + JAW, "A/Face" + JAW, "Mesh2" + JAW, "Node2/x" + JAW], id="unnamed"),
    pytest.param(
        [("A", None, "Null"), ("Head", 0, BONE), ("B", None, "Null"), ("Head", 2, BONE),
         ("Head", None, "Skinned")], [1],
        ["A/Skeleton3D/Head2" + JAW, "A/Skeleton3D:Head"], id="two-skeletons"),
    pytest.param(
        [("Head", None, BONE), ("Teeth", 0, "Skinned"), ("Tongue", 1, "Mesh"),
         ("Face", None, "Skinned"), ("Lash", 3, "Mesh")], [0],
        ["Skeleton3D/Teeth2" + JAW, "Skeleton3D/Teeth/Tongue" + JAW, "Skeleton3D/Face" + JAW,
         "Face/Lash" + JAW, "Skeleton3D:Head"], id="skinned-parents"),
])
def test_godot_paths(cli, nodes, skin, paths):
    resource, _ = convert(cli, make_fbx_rig([(*node, LEVEL) for node in nodes], skin), "a.tres")

    assert {value for name, value in resource.items() if name.endswith("/path")} == set(paths)


def test_godot_rests(cli):
    assert godot_rests(convert(cli, ARMATURE, "a.tres")[0]) == {
        "Armature/Skeleton3D:Neck": near(HALF, 0, 0, HALF),
        "Armature/Skeleton3D:Head": near(0, 0, HALF, HALF)}
    assert godot_rests(convert(cli, Z_UP, "a.tres")[0]) == {
        "Skeleton3D:Neck": near(-0.5, 0.5, 0.5, 0.5), "Skeleton3D:Head": near(0, 0, 0, 1)}


def test_godot_3_has_no_rules_for_fbx(cli):
    assert "as for a glTF" in convert(cli, ARMATURE, "a.tres", "--write=version=3")[1]


def test_unity_takes_it_as_fbx(cli):
    clip, notes = convert(cli, ARMATURE, "a.anim")

    assert unity_peaks(clip) == {("Face.001", "blendShape.blendShape1.jawOpen"): 50}
    assert clip["m_ClipBindingConstant"]["genericBindings"][-1]["attribute"] == zlib.crc32(
        b"blendShape1.jawOpen")
    assert unity_rests(clip) == {"Neck": near(HALF, 0, 0, HALF),
                                 "Neck/Head": near(0, 0, -HALF, HALF)}
    assert "glTFast" not in notes
    assert unity_rests(convert(cli, Z_UP, "a.anim")[0])["Neck"] == near(-0.5, -0.5, -0.5, 0.5)


def test_muscles_do_not_depend_on_the_files_axes(cli):
    clip, _ = convert(cli, Z_UP, "a.anim", "--write=humanoid=true")
    peaks = {each["attribute"]: each["curve"]["m_Curve"][1]["value"]
             for each in clip["m_FloatCurves"] if each["attribute"].startswith("Neck")}

    assert list(peaks.values()) == near(0, 0, -math.degrees(0.35 * 0.08) / 40)


def test_a_typed_mesh_keeps_whole_names(cli):
    for path in ("Hero/Face.001", "Other"):
        assert unity_peaks(convert(cli, ARMATURE, "a.anim", "--write=path=" + path)[0]) == {
            (path, "blendShape.blendShape1.jawOpen"): 50}


def test_usd_has_the_shapes_own_names(cli):
    usd, _ = convert(cli, ARMATURE, "a.usda")

    assert (usd["blendShapes"], usd["joints"]) == (["jawOpen"], ["Neck", "Neck/Head"])


@pytest.mark.parametrize("name, mesh, neck, head", [
    ("female", "f001_hipoly_81_bones_opacity", (0.190705, 0.981647), (-0.032494, 0.999472)),
    ("male", "m014_hipoly_81_bones_opacity", (0.168455, 0.985709), (-0.072938, 0.997336)),
])
def test_rocketbox(cli, shared, name, mesh, neck, head):
    model = shared / f"samples/characters/fbx/rocketbox-{name}.fbx"
    godot, unity = convert(cli, model, "a.tres")[0], convert(cli, model, "a.anim")[0]
    shapes = {each["path"]: max(each["keys"][2::3]) for each in tracks_of(godot, "blend_shape")}
    neck_path = "Bip01/Bip01 Pelvis/Bip01 Spine/Bip01 Spine1/Bip01 Spine2/Bip01 Neck"

    assert shapes[f"Skeleton3D/{mesh}:blendShape1.AK_25_JawOpen"] == 0.5
    assert godot_rests(godot)["Skeleton3D:Bip01 Neck"] == near(0, 0, *neck)
    assert godot_rests(godot)["Skeleton3D:Bip01 Head"] == near(0, 0, *head)
    assert "Skeleton3D:Bip01 LEye" in godot_rests(godot)

    assert unity_peaks(unity)[mesh, "blendShape.blendShape1.AK_25_JawOpen"] == 50
    assert unity_rests(unity)[neck_path] == near(0, 0, -neck[0], neck[1])
    assert unity_rests(unity)[neck_path + "/Bip01 Head"] == near(0, 0, -head[0], head[1])
