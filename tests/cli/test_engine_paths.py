"""Godot and Unity clips lead to a character's meshes and bones, as each importer names them."""

import json
import math
import zlib

import pytest
from engine_files import load_clip, load_resource, tracks_of
from models import make_model, make_rig

TURN = "time,jawOpen,HeadYaw,HeadPitch,HeadRoll\n0,0,0,0,0\n0.5,0.5,0.1,0,0\n1,0,0,0,0\n"
HALF = math.sqrt(0.5)
MESH = {"mesh": 0}
SKINNED = {"mesh": 0, "skin": 0}
RESTS_TURNED = [("Armature", None, {}), ("Neck", 0, {}),
                ("Head", 1, {"rotation": [0, 0, HALF, HALF]}), ("Face", 0, MESH)]


def convert(cli, tree, name, *options, source=TURN, status=0):
    """Returns the notes, and the parsed file."""
    model = ["--character", cli.write("model.gltf", json.dumps(tree))] if tree else []
    result = cli.run("convert", cli.write("take.csv", source), "-o", name, *model,
                     *(f"--write={each}" for each in options), status=status)
    load = load_clip if name.endswith(".anim") else load_resource
    return result.stderr, load(cli.folder / name) if status == 0 else None


def godot_paths(cli, tree, *options):
    resource = convert(cli, tree, "a.tres", *options)[1]
    return [value for name, value in resource.items() if name.endswith("/path")]


def unity_paths(cli, tree, *options):
    clip = convert(cli, tree, "a.anim", *options)[1]
    paths = [each["path"] or "" for each in clip["m_RotationCurves"] + clip["m_FloatCurves"]]

    assert [each["path"] for each in clip["m_ClipBindingConstant"]["genericBindings"]] == [
        zlib.crc32(path.encode()) for path in paths]
    return paths


def unity_keys(curve):
    return {key["time"]: key["value"] for key in curve["curve"]["m_Curve"]}


@pytest.mark.parametrize("nodes, skins, paths", [
    pytest.param(
        [("Rig.001", None, {}), ("a:Head", 0, {}), ("Far", None, {}), ("Face", 2, SKINNED)], [[1]],
        ["Rig_001/Skeleton3D/Face:jawOpen", "Rig_001/Skeleton3D:a_Head"], id="skinned"),
    pytest.param(
        [("Head", None, {}), ("Head", None, SKINNED)], [[0]],
        ["Skeleton3D/Head:jawOpen", "Skeleton3D:Head_2"], id="bone-like-mesh"),
    pytest.param(
        [("Face", None, MESH), ("", None, {}), ("Face", 1, MESH), ("", 1, MESH),
         ('a/b@%"', None, MESH)], [],
        ["Face:jawOpen", "Node/Face2:jawOpen", "Node/Mesh:jawOpen", "a_b___:jawOpen"], id="names"),
    pytest.param(
        [("spine.006", None, {}), ("Teeth", 0, MESH), ("Group", 0, {}), ("Tongue", 2, MESH)], [[0]],
        ["Skeleton3D/spine_006/Teeth:jawOpen", "Skeleton3D/spine_006/Group/Tongue:jawOpen",
         "Skeleton3D:spine.006"], id="under-joint"),
    pytest.param(
        [("Hips", None, {}), ("Gap", 0, {}), ("Head", 1, {}), ("Face", 1, MESH)], [[0, 2]],
        ["Skeleton3D/Gap/Face:jawOpen", "Skeleton3D:Head"], id="between-joints"),
    pytest.param(
        [("Hips", None, {}), ("Gap", 0, {}), ("Head", 1, {}), ("Face", None, SKINNED)], [[0], [2]],
        ["Skeleton3D/Face:jawOpen", "Skeleton3D:Head"], id="between-skins"),
    pytest.param(
        [("Top", None, {}), ("A", 0, {}), ("Head", 1, {}), ("Hips", 0, {}), ("Face", 1, SKINNED)],
        [[2, 3]], ["Top/Skeleton3D/Face:jawOpen", "Top/Skeleton3D:Head"], id="two-roots"),
])
def test_godot_4_paths(cli, nodes, skins, paths):
    assert godot_paths(cli, make_rig(nodes, skins)) == paths


def test_a_scene_from_godot_keeps_its_root(cli):
    tree = make_rig(RESTS_TURNED, [[1, 2]], extensionsUsed=["GODOT_single_root"])
    assert godot_paths(cli, tree) == ["Face:jawOpen", "Skeleton3D:Neck", "Skeleton3D:Head"]


def test_godot_3_cannot_reach_a_mesh_without_ascii(cli):
    tree = make_rig([("顔", None, MESH), ("Teeth", None, MESH)])

    assert godot_paths(cli, tree, "version=3") == ["Teeth:blend_shapes/jawOpen"]
    assert "cannot reach" in convert(cli, tree, "a.tres", "version=3")[0]


def test_godot_shape_names(cli):
    tree = make_rig([("Face", None, MESH)], morphs=["a:jawOpen", "a:jawOpen"])
    source = cli.write("take.csv", TURN)

    def run(*args):
        model = cli.write("model.gltf", json.dumps(tree))
        resource = load_resource(cli.convert(
            source, "a.tres", "--character", model, "--character-map=jawOpen=a:jawOpen", *args))
        return [each["path"] for each in tracks_of(resource, "blend_shape")]

    assert run() == ["Face:a_jawOpen", "Face:a_jawOpen 2"]
    tree["meshes"][0]["primitives"][0]["extras"] = tree["meshes"][0].pop("extras")
    assert run() == ["Face:morph_0", "Face:morph_1"]


@pytest.mark.parametrize("options, paths", [
    ([], ["Armature/Face:jawOpen", "Armature/Skeleton3D:Neck", "Armature/Skeleton3D:Head"]),
    (["root=Hero"], ["Hero/Armature/Face:jawOpen", "Hero/Armature/Skeleton3D:Neck",
                     "Hero/Armature/Skeleton3D:Head"]),
    (["node=A/Face", "head=A/Bones:Head"], ["A/Face:jawOpen", "A/Bones:Head"]),
])
def test_godot_4_starts_at_the_rest(cli, options, paths):
    tree = make_rig(RESTS_TURNED, [[1, 2]])

    assert godot_paths(cli, tree, *options) == paths
    head = tracks_of(load_resource(cli.folder / "a.tres"), "rotation_3d")[-1]
    assert head["keys"][2:6] == pytest.approx([0, 0, HALF, HALF], abs=1e-5)


def test_the_shared_case_of_a_turned_rest(cli, shared):
    args = ["--character", shared / "cases/rest90.gltf"]
    godot = load_resource(cli.convert(shared / "cases/turn.csv", "a.tres", *args))
    unity = load_clip(cli.convert(shared / "cases/turn.csv", "a.anim", *args))

    assert [each["path"] for each in tracks_of(godot, "blend_shape")] == ["Armature/Face:jawOpen"]
    assert tracks_of(godot, "rotation_3d")[-1]["keys"][2:6] == [0, 0, 0.707107, 0.707107]
    assert [each["path"] for each in unity["m_FloatCurves"]] == ["Face"]
    assert list(unity_keys(unity["m_RotationCurves"][-1])[0].values()) == [
        0, 0, -0.707107, 0.707107]


def test_each_mesh_has_its_own_weights(cli):
    binds = [{"node": 0, "index": 0, "weight": 1}, {"node": 1, "index": 0, "weight": 0.5}]
    tree = make_model({"Face": ["open"], "Teeth": ["open"], "Hair": ["open"]}, extensions={
        "VRMC_vrm": {"expressions": {"custom": {"jawOpen": {"morphTargetBinds": binds}}}}})
    tracks = tracks_of(convert(cli, tree, "a.tres", "prefix=x.")[1], "blend_shape")

    assert {each["path"]: max(each["keys"][2::3]) for each in tracks} == {
        "Face:x.open": 0.5, "Teeth:x.open": 0.25}

    notes, resource = convert(cli, tree, "a.tres", "node=Mouth/Teeth")
    [track] = tracks_of(resource, "blend_shape")
    assert (track["path"], max(track["keys"][2::3])) == ("Mouth/Teeth:open", 0.25)
    assert "“Face”" in notes


def test_a_binary_expression_snaps(cli):
    jaw = {"isBinary": True, "morphTargetBinds": [{"node": 0, "index": 0, "weight": 1}]}
    tree = make_model({"Face": ["open"]}, extensions={
        "VRMC_vrm": {"expressions": {"custom": {"jawOpen": jaw}}}})
    source = TURN.replace("0.5,0.5", "0.5,0.8")
    [track] = tracks_of(convert(cli, tree, "a.tres", source=source)[1], "blend_shape")

    assert set(track["keys"][2::3]) == {0, 1}


@pytest.mark.parametrize("name", ["a.tres", "a.anim"])
def test_no_character_means_no_head(cli, name):
    notes, clip = convert(cli, None, name)

    assert "cannot know its paths" in notes
    assert "rotation_3d" not in clip.values()
    assert not clip.get("m_RotationCurves") and not clip.get("m_EulerCurves")


VRM_0 = {"VRM": {"humanoid": {"humanBones": [
    {"bone": "neck", "node": 1}, {"bone": "head", "node": 2}]}}}
VRM_1 = {"VRMC_vrm": {"humanoid": {"humanBones": {"neck": {"node": 1}, "head": {"node": 2}}}}}


@pytest.mark.parametrize("extensions, options, top, weight, rest_z", [
    ({}, [], "", 0.5, -HALF),
    ({}, ["importer=fbx"], "", 50, -HALF),
    ({}, ["scale=10"], "", 5, -HALF),
    (VRM_1, [], "Armature/", 50, -HALF),
    (VRM_0, [], "Armature/", 50, HALF),
])
def test_unity_importers(cli, extensions, options, top, weight, rest_z):
    tree = make_rig(RESTS_TURNED, [[1, 2]], extensions=extensions)

    assert unity_paths(cli, tree, *options) == [top + "Neck", top + "Neck/Head", top + "Face"]
    clip = load_clip(cli.folder / "a.anim")
    neck, head = map(unity_keys, clip["m_RotationCurves"])

    assert unity_keys(clip["m_FloatCurves"][0])[0.5] == weight
    assert list(head[0].values()) == pytest.approx([0, 0, rest_z, HALF], abs=1e-5)
    # In Unity, a turn to the character's left is negative about Y.
    assert neck[0.5]["y"] < -0.01


def test_unity_keeps_some_lone_top_nodes(cli):
    animated = make_rig(RESTS_TURNED, [[1, 2]], animations=[{"channels": [], "samplers": []}])
    boned = make_rig(RESTS_TURNED, [[0, 1, 2]])

    assert unity_paths(cli, animated)[-1] == "Armature/Face"
    assert unity_paths(cli, animated, "importer=fbx")[-1] == "Face"
    assert unity_paths(cli, boned, "importer=fbx")[-1] == "Armature/Face"
    assert unity_paths(cli, make_rig([("Face", None, MESH)])) == [""]


def test_unity_renames_repeats(cli):
    nodes = [("A/B", None, {}), ("Face", 0, MESH), ("Face", 0, MESH), ("Face", None, MESH),
             ("", None, MESH)]

    assert unity_paths(cli, make_rig(nodes)) == ["A/B/Face", "A/B/Face_0", "Face", "FaceMesh"]
    assert unity_paths(cli, make_rig(nodes, extensions={"VRMC_vrm": {}})) == [
        "A_B/Face", "A_B/A_B-Face", "Face1", "4"]


def test_gltfast_splits_primitives(cli):
    tree = make_rig([("Face", None, MESH), ("Other", None, {})])
    primitives = tree["meshes"][0]["primitives"]
    tree["accessors"] *= 2
    primitives += [primitives[0], {**primitives[0], "attributes": {"POSITION": 1}}]

    assert unity_paths(cli, tree) == ["Face", "Face/FaceMesh_1"]
    assert unity_paths(cli, tree, "importer=fbx") == ["Face"]
    assert godot_paths(cli, tree) == ["Face:jawOpen"]


@pytest.mark.parametrize("tree, attributes", [
    (make_rig(RESTS_TURNED, [[1, 2]]), range(51, 57)), (None, range(54, 57))])
def test_unity_muscles(cli, tree, attributes):
    source = TURN.replace("0.1,0,0", "0.1,0.05,0.02")
    clip = convert(cli, tree, "a.anim", "humanoid=true", source=source)[1]
    muscles = [each for each in clip["m_FloatCurves"] if each["classID"] == 95]

    assert clip["m_RotationCurves"] == clip["m_EulerCurves"] == []
    assert {each["path"] for each in muscles} == {None}
    assert [(each["attribute"], each["customType"])
            for each in clip["m_ClipBindingConstant"]["genericBindings"]
            if each["typeID"] == 95] == [(attribute, 8) for attribute in attributes]
    for word, radians in [("Turn", -0.1), ("Nod", 0.05), ("Tilt", -0.02)]:
        total = sum(unity_keys(each)[0.5] for each in muscles if word in each["attribute"])
        assert 40 * total == pytest.approx(math.degrees(radians), abs=0.1)


def test_a_legacy_clip_has_no_muscles(cli):
    assert "Humanoid" in convert(cli, None, "a.anim", "humanoid=true", "legacy=true", status=2)[0]
