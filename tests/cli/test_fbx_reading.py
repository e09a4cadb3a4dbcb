"""FBX as a character, and as a source of animation."""

import json
import math
import os
import shutil
import struct
import subprocess

import pytest
from curves import read_track, sample
from fbx_rigs import IDENTITY, properties
from fbx_scenes import (AUTOMATIC, CONSTANT, CUBIC, HOLDS_NEXT, LINEAR, SECOND, Scene, layer,
                        talking_head)
from test_render_character import SMALL, count_red, read_frames, write_take

QUAD = dict(points=[0., 0., 0., 100., 0., 0., 100., 100., 0., 0., 100., 0.])
TURNED = dict(RotationActive=[1], Lcl_Rotation=[90., 0., 90.])

# One red pixel.
TGA = struct.pack("<3B5x4H2B3B", 0, 0, 2, 0, 0, 1, 1, 24, 0, 0, 0, 255)


def near(expected, within=1e-5):
    return pytest.approx(expected, abs=within)


def dump(path):
    return json.loads(subprocess.run([os.environ["LIPWRIGHT_CHARACTER_DUMP"], path],
                                     capture_output=True, check=True).stdout)


def read_meshes(cli, scene):
    return dump(cli.write("a.fbx", scene.pack()))["meshes"]


def at_corners(mesh, name, width):
    return [number for i in mesh["indices"] for number in mesh[name][width * i:width * (i + 1)]]


def read_curves(cli, scene, *args):
    return read_track(cli.convert(cli.write("a.fbx", scene.pack()), "a.track.json", *args))


@pytest.mark.parametrize("version, is_compressed", [(7100, False), (7400, True), (7500, True)])
def test_containers(cli, version, is_compressed):
    found = cli.inspect(cli.write("A.FBX", talking_head().pack(version, is_compressed)))
    assert (found["model"], found["bones"]["head"]) == ("fbx", "Head")
    assert [shape["name"] for shape in found["shapes"]] == ["jawOpen"]


@pytest.mark.parametrize("settings, named, corners", [
    ({}, {}, [0, 0, 0, 1, 0, 0, 0, 1, 0]),
    (dict(UnitScaleFactor=[2.54]), {}, [0, 0, 0, 2.54, 0, 0, 0, 2.54, 0]),
    (dict(UpAxis=[2], FrontAxis=[1], FrontAxisSign=[-1]), {}, [0, 0, 0, 1, 0, 0, 0, 0, -1]),
    (dict(CoordAxisSign=[-1]), {}, [0, 0, 0, 0, 1, 0, -1, 0, 0]),
    ({}, TURNED, [0, 0, 0, 0, 1, 0, 0, 0, 1]),
    ({}, dict(TURNED, RotationOrder=[5]), [0, 0, 0, 0, 0, 1, -1, 0, 0]),
    ({}, dict(TURNED, PreRotation=[0., 0., -90.]), [0, 0, 0, 1, 0, 0, 0, 0, 1]),
    ({}, dict(TURNED, PostRotation=[90., 0., 0.]), [0, 0, 0, 0, 1, 0, -1, 0, 0]),
    ({}, dict(PreRotation=[0., 0., 90.]), [0, 0, 0, 1, 0, 0, 0, 1, 0]),
    ({}, dict(Lcl_Rotation=[0., 0., 90.], RotationPivot=[100., 0., 0.]),
     [1, -1, 0, 1, 0, 0, 0, -1, 0]),
    ({}, dict(Lcl_Scaling=[2., 2., 2.], ScalingPivot=[100., 0., 0.], RotationOffset=[0., 0., 100.]),
     [-1, 0, 1, 1, 0, 1, -1, 2, 1]),
    ({}, dict(Lcl_Scaling=[2., 2., 2.], GeometricTranslation=[0., 0., 100.]),
     [0, 0, 2, 2, 0, 2, 0, 2, 2]),
])
def test_transforms(cli, settings, named, corners):
    scene = Scene(**settings)
    scene.mesh(**named)
    assert at_corners(read_meshes(cli, scene)[0], "positions", 3) == near(corners)


@pytest.mark.parametrize("inheritance, corners", [
    (0, [2, 0, 0, 2, 2, 0, 1, 0, 0]), (1, [2, 0, 0, 2, 1, 0, 0, 0, 0]),
    (2, [2, 0, 0, 2, 1, 0, 1, 0, 0])])
def test_inherited_scale(cli, inheritance, corners):
    scene = Scene()
    scene.mesh(parent=scene.model("Root", Lcl_Scaling=[2., 1., 1.]), InheritType=[inheritance],
               Lcl_Translation=[100., 0., 0.], Lcl_Rotation=[0., 0., 90.])
    assert read_meshes(cli, scene)[0]["positions"] == near(corners)


@pytest.mark.parametrize("mapping, indices, expected", [
    ("ByPolygonVertex", None, [0, 1, 2, 3, 4, 5]), ("ByVertice", None, [0, 1, 2, 0, 2, 3]),
    ("ByPolygon", None, [0, 0, 0, 1, 1, 1]), ("AllSame", [4], [4] * 6),
    ("ByPolygonVertex", [5, 4, 3, 2, -1, 9], [5, 4, 3, 2, 0, 0]),
    ("ByControlPoint", [3, 2, 1, 0], [3, 2, 1, 3, 1, 0])])
def test_mappings(cli, mapping, indices, expected):
    scene = Scene()
    scene.mesh(layer("UV", mapping, [n for i in range(6) for n in (float(i), i / 4)], indices),
               layer("Normal", "AllSame", [0., 0., 2.]), polygons=[0, 1, -3, 0, 2, -4], **QUAD)
    mesh, = read_meshes(cli, scene)
    assert at_corners(mesh, "uvs", 2) == [n for u in expected for n in (u, 1 - u / 4)]
    assert at_corners(mesh, "normals", 3) == [0, 0, 1] * 6


def test_materials_split_polygons(cli):
    scene = Scene()
    model, _ = scene.mesh(layer("Material", "ByPolygon", [1, 0]), polygons=[0, 1, 2, -4, 0, 2, -4],
                          **QUAD)
    for red in 0.25, 0.5:
        scene.add("Material", "", "", model, properties(DiffuseColor=[red, 0., 0.]))
    assert [(mesh["color"][0], mesh["indices"]) for mesh in read_meshes(cli, scene)] == [
        (0.25, [0, 1, 2]), (0.5, [0, 1, 2, 0, 2, 3])]


def test_skin_follows_the_pose(cli):
    scene = Scene()
    skin = scene.add("Deformer", "", "Skin", scene.mesh()[1])
    for lift, points, weights in (100., [0, 1], [1., 0.5]), (0., [1], [1.5]):
        scene.link(scene.model("Bone", Lcl_Translation=[0., 0., lift]), scene.add(
            "Deformer", "", "Cluster", skin, ("Indexes", points), ("Weights", weights),
            ("Transform", IDENTITY)))
    mesh, = read_meshes(cli, scene)
    assert mesh["positions"] == near([0, 0, 1, 1, 0, 0.25, 0, 1, 0])
    assert mesh["weights"] == [1, 0, 0, 0, 0.75, 0.25, 0, 0, 1, 0, 0, 0]


def test_shapes(cli):
    scene = Scene()
    _, geometry = scene.mesh()
    scene.channel(geometry, "morpher.jawOpen", {100: (3, 4, 0)}, percent=25.)
    scene.channel(geometry, "blink.L", {50: (9, 0, 0), 100: (0, 2, 0)})
    assert read_meshes(cli, scene)[0]["morphs"] == [
        dict(name="jawOpen", channel="morpher.jawOpen", rest=0.25, largest=0.05),
        dict(name="blink.L", channel="blink.L", rest=0, largest=0.02)]


def test_hidden_mesh(cli):
    scene = Scene()
    scene.mesh()
    scene.mesh(name="Target", Visibility=[0.])
    assert [mesh["name"] for mesh in read_meshes(cli, scene)] == ["Face"]
    assert "hides them: “Target”" in cli.run("inspect", "a.fbx").stderr


def test_hidden_groups(cli):
    scene = Scene()
    levels = scene.model("Levels", kind="LodGroup")
    for name in "Fine", "Coarse":
        scene.mesh(name=name, parent=scene.model("LOD", levels, "Null"))
    targets = scene.model("Targets", kind="Null", Visibility=[0.])
    scene.mesh(name="Smile", parent=scene.model("Mouth", targets, "Null"))
    scene.mesh(name="Hat", parent=targets, Visibility_Inheritance=[0])
    assert [mesh["name"] for mesh in read_meshes(cli, scene)] == ["Fine", "Hat"]


@pytest.mark.parametrize("path, place, is_found", [
    (r"D:\art\Maps\Skin 100%.TGA", "model/maps/skin 100%.tga", True),
    (r"..\..\skin.tga", "model/SKIN.tga", True),
    ("/home/skin.tga", "model/Textures/skin.tga", True),
    ("skin.tga", "model/a.fbm/skin.tga", True),
    (r"..\skin.tga", "skin.tga", False),
    (".keys/skin.tga", "model/.keys/skin.tga", False),
])
def test_textures_beside(cli, path, place, is_found):
    scene = Scene()
    scene.texture(scene.mesh(layer("UV", "AllSame", [0., 0.]))[0], path)
    cli.write(place, TGA)
    mesh, = dump(cli.write("model/a.fbx", scene.pack()))["meshes"]
    assert mesh["texture"] == is_found * len(TGA)
    assert ("no texture is shown" in cli.run("inspect", "model/a.fbx").stderr) != is_found


def test_render_has_embedded_texture_and_in_between(cli):
    """The shape flattens the triangle at half its weight, and does nothing in full."""
    scene = Scene()
    model, geometry = scene.mesh(layer("UV", "AllSame", [0.5, 0.5]))
    scene.texture(model, "skin.tga", TGA)
    scene.channel(geometry, "jawOpen", {50: (0, -100, 0), 100: (0, 0, 0)}, point=2)
    frames = read_frames(cli.convert(
        write_take(cli, "take.csv", [0, 0.25, 0.5, 0.75, 1, 1]), "frames", "--to", "png-sequence",
        "--character", cli.write("a.fbx", scene.pack()), *SMALL))
    whole, *others = map(count_red, frames[:5])
    assert whole > 500 and [count / whole for count in others] == near([0.5, 0, 0.5, 1], 0.08)


@pytest.mark.parametrize("flags, data, expected", [
    (LINEAR, (0., 0., 0., 0.), [0.125, 0.25, 0.75]),
    (CONSTANT, (0., 0., 0., 0.), [0, 0, 0.5]),
    (HOLDS_NEXT, (0., 0., 0., 0.), [0.5, 0.5, 1]),
    (CUBIC, (0., 0., 0., 0.), [0.078, 0.25, 0.75]),
    (CUBIC, (100., 0., 0., 0.), [0.219, 0.375, 0.875]),
    (AUTOMATIC, (0., 0., 0., 0.), [0.055, 0.1875, 0.8125]),
])
def test_keys(cli, flags, data, expected):
    scene = Scene()
    channel = scene.channel(scene.mesh()[1], "morpher.jawOpen", {100: (0, 1, 0)})
    scene.animate(scene.take(), channel, {0: 0, 1: 50, 2: 100}, flags, data)
    keys = read_curves(cli, scene, "--epsilon", "0.001")["jawOpen"]
    assert [sample(keys, time) for time in (0.25, 0.5, 1.5)] == near(expected, 0.003)


def test_takes(cli):
    scene = Scene()
    channel = scene.channel(scene.mesh()[1], "jawOpen", {100: (0, 1, 0)})
    scene.animate(scene.take("Walk"), scene.model("Hips"), {0: 0, 1: 9}, axis="X")
    scene.animate(scene.take("Hello"), channel, {0: 0, 1: 50})
    scene.animate(scene.take("Late", LocalStart=[float(SECOND)]), channel, {0: 0, 2: 100})
    assert read_curves(cli, scene)["jawOpen"] == [[0, 0], [1, 0.5]]
    assert read_curves(cli, scene, "--read", "animation=Late")["jawOpen"] == [[0, 0.5], [1, 1]]
    assert "does not move the face" in cli.run(
        "convert", "a.fbx", "--read", "animation=1", "-o", "b.csv", status=1).stderr


@pytest.mark.parametrize("above, fade, expected", [
    ({}, None, [0.2, 0.4, 0.6]),
    (dict(Weight=[50.]), None, [0.1, 0.3, 0.5]),
    ({}, {0: 0, 1: 100}, [0, 0.3, 0.6]),
    (dict(BlendMode=[1]), None, [0.2, 0.2, 0.2]),
    (dict(BlendMode=[2], Weight=[50.]), None, [0.1, 0.2, 0.3]),
    (dict(Mute=[1]), None, [0, 0.2, 0.4]),
])
def test_layers_blend(cli, above, fade, expected):
    scene = Scene()
    geometry = scene.mesh()[1]
    jaw, pucker = (scene.channel(geometry, name, {100: (0, 1, 0)})
                   for name in ("jawOpen", "mouthPucker"))
    base = scene.take()
    upper = scene.layer_above(base, **above)
    scene.animate(base, jaw, {0: 0, 1: 40})
    scene.animate(upper, jaw, {0: 20, 1: 20})
    scene.animate(upper, pucker, {0: 0, 1: 80})
    if fade:
        scene.animate(upper, upper, fade, name="Weight")
    curves = read_curves(cli, scene, "--epsilon", "0.001")
    assert [sample(curves["jawOpen"], time) for time in (0, 0.5, 1)] == near(expected, 0.002)
    assert ("mouthPucker" in curves) != ("Mute" in above)


@pytest.mark.parametrize("above, axis, expected", [
    ({}, "Y", {"HeadYaw": 50}),
    (dict(Weight=[50.], RotationAccumulationMode=[1]), "Y", {"HeadYaw": 40}),
    (dict(BlendMode=[2], Weight=[50.]), "Y", {"HeadYaw": 25}),
    ({}, "Z", {"HeadYaw": 30, "HeadRoll": 20}),
])
def test_layers_blend_turns(cli, above, axis, expected):
    scene = Scene()
    head, base = scene.model("Head"), scene.take()
    scene.animate(base, head, {0: 0, 1: 30}, axis="Y")
    scene.animate(scene.layer_above(base, **above), head, {0: 0, 1: 20}, axis=axis)
    channels = cli.inspect("--from", "fbx", cli.write("a.fbx", scene.pack()))["channels"]
    peaks = {each["name"]: math.degrees(max(each["max"], -each["min"])) for each in channels}
    assert {name: peak for name, peak in peaks.items() if peak > 0.1} == near(expected, 0.1)


@pytest.mark.parametrize("declared, peak", [([0.], 0.8), ([0.], 80), ([0., 0., 10.], 8)])
def test_custom_properties_of_a_face(cli, declared, peak):
    scene = Scene()
    root, take = scene.model("root", jawOpen=declared, ikSwitch=[0.]), scene.take()
    scene.animate(take, root, {0: 0, 1: peak}, name="jawOpen")
    scene.animate(take, root, {0: 0, 1: 1}, name="ikSwitch")
    assert read_curves(cli, scene) == {"jawOpen": [[0, 0], [1, 0.8]]}


def test_turns_are_in_the_characters_frame(cli):
    """As in a Biped, the head's X points up."""
    scene = Scene()
    head = scene.model("Bip01 Head", RotationActive=[1], PreRotation=[0., 0., 90.])
    scene.animate(scene.take(), head, {0: 0, 1: 30}, axis="X")
    channels = cli.inspect("--from", "fbx", cli.write("a.fbx", scene.pack()))["channels"]
    assert {each["name"]: each["max"] for each in channels if each["max"]} == {
        "HeadYaw": near(math.radians(30), 1e-3)}


def damaged(**changes):
    scene = Scene()
    model, geometry = scene.mesh(polygons=changes.get("polygons", [0, 1, -3]))
    scene.channel(geometry, "jawOpen", {100: changes.get("offset", (0, 1, 0))},
                  point=changes.get("point", 0))
    if changes.get("is_cycle"):
        scene.link(model, scene.model("Child", model))
    return scene.pack(is_compressed=True)


def with_count(count):
    """The vertices' array claims that many numbers."""
    return damaged().replace(b"Verticesd" + struct.pack("<I", 9),
                             b"Verticesd" + struct.pack("<I", count))


def nested(depth):
    scene = Scene()
    record = ("A",)
    for _ in range(depth):
        record = ("A", record)
    scene.objects.append(record)
    return scene.pack()


def with_false_model():
    """Up to its zero, the first record's name is that of a model."""
    scene = Scene()
    scene.add("Model\0x", "", "", 0)
    scene.mesh()
    return scene.pack()


REFUSED = {
    "in ASCII, which is not read; export it again as binary": "; FBX 7.4.0 project file\n",
    "named as an FBX file, but is not one": "size 1913408\n",
    "version 6.1 of FBX": talking_head().pack(6100),
    "cut short": talking_head().pack()[:-13],
    "cut short or damaged": with_false_model(),
    "no mesh": Scene().pack(),
    "“PolygonVertexIndex” is damaged": damaged(polygons=[0, 1, -4]),
    "“Indexes” is damaged": damaged(point=-1),
    "its own ancestor": damaged(is_cycle=True),
    "limit of 1000 km": damaged(offset=(1e30, 0, 0)),
    "damaged at byte": with_count(12),
    "unpacks to more than": with_count(2 ** 32 - 1),
    "256 deep": nested(300),
}


@pytest.mark.parametrize("words", REFUSED)
def test_refused(cli, words):
    assert words in cli.run("inspect", cli.write("a.fbx", REFUSED[words]), status=1).stderr


def test_gltf_export_needs_a_gltf_character(cli):
    model = cli.write("a.fbx", talking_head().pack())
    assert "this one is FBX" in cli.run(
        "convert", model, "--character", model, "-o", "a.glb", status=2).stderr


def test_shapes_without_normals(shared):
    mesh, = dump(shared / "samples/characters/fbx/maya-shapes-no-normals.fbx")["meshes"]
    assert [(each["name"], each["rest"], each["largest"] > 0) for each in mesh["morphs"]] == [
        ("TopH", 1, True), ("TopV", 1, True)]


@pytest.mark.skipif(not shutil.which("assimp"), reason="Assimp is not installed")
def test_agrees_with_assimp(cli, shared):
    """Assimp's glTF stays in centimetres."""
    path = shared / "samples/characters/fbx/rocketbox-male.fbx"
    subprocess.run(["assimp", "export", path, cli.folder / "a.glb", "-fglb2"],
                   capture_output=True, check=True)
    ours, theirs = dump(path), dump(cli.folder / "a.glb")

    nodes = {node["name"]: node for node in theirs["nodes"]}
    assert len(ours["nodes"]) == 82
    for node in ours["nodes"]:
        other = nodes[node["name"]]
        assert [100 * n for n in node["position"]] == near(other["position"], 0.01)
        assert abs(sum(a * b for a, b in zip(node["orientation"], other["orientation"]))) == near(1)

    assert len(ours["meshes"]) == len(theirs["meshes"]) == 3
    for mesh, other in zip(ours["meshes"], theirs["meshes"]):
        assert len(mesh["morphs"]) == 175
        assert [100 * morph["largest"] for morph in mesh["morphs"]] == near(
            [morph["largest"] for morph in other["morphs"]], 0.001)
        assert [100 * n for n in at_corners(mesh, "positions", 3)] == near(
            at_corners(other, "positions", 3), 0.01)
