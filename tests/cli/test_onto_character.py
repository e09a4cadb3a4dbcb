"""Exports with --character."""

import json
import math

import pytest
from curves import read_table
from models import Model, make_model

SAMPLES = ["makehuman-head.glb", "cool_loops.vrm", "Godette_vrm_v4.vrm",
           "valid/Hispanic_F_2_Busi.glb"]
VOWELS = ["Fcl_MTH_A", "Fcl_MTH_I", "Fcl_MTH_U", "Fcl_MTH_E", "Fcl_MTH_O"]
HALF = math.sqrt(0.5)


@pytest.fixture
def onto(cli):
    """Writes a table of curves onto a model's tree, and returns the process."""
    def run(tree, *flags, table="time,jawOpen\n0,0\n1,0.5\n", name="out.glb", status=0):
        cli.write("model.gltf", json.dumps(tree))
        cli.write("take.csv", table)
        return cli.run("convert", "take.csv", "-o", name, "--character=model.gltf", *flags,
                       status=status)

    return run


@pytest.fixture
def cues(cli):
    return cli.write("line.tsv", "0.00\tX\n0.20\tD\n0.60\tF\n1.00\tX\n1.20\tX\n")


@pytest.mark.parametrize("name", ["out.glb", "out.gltf"])
def test_every_mesh_with_the_shape_moves(cli, onto, name):
    tree = make_model({"Head": ["Hat", "jawOpen"], "Teeth": ["Jaw_Open"], "Hair": ["Wind"]})
    tree["meshes"][0]["weights"] = [1, 0]
    onto(tree, name=name)

    assert Model(cli.folder / name).motions("weights") == {
        "Head": [[1, 0], [1, 0.5]], "Teeth": [[0], [0.5]]}


def test_all_else_is_kept(cli, onto):
    extras = {"numbers": [0.1, 1e-7, -2.5e300, 0.30000000000000004, 2 ** 53 + 1], "é\n": [None, {}]}
    tree = make_model({"Head": ["jawOpen"]}, extras=extras, extensions={"ACME_hats": {"size": 7}})
    onto(tree)
    (cli.folder / "out.glb").rename(cli.folder / "first.glb")
    result = cli.run("convert", "take.csv", "-o", "out.glb", "--character=first.glb")
    first, second = Model(cli.folder / "first.glb"), Model(cli.folder / "out.glb")

    for member in ["asset", "nodes", "meshes", "extras", "extensions"]:
        assert second.tree[member] == tree[member]
    assert b"[0.1, 1e-07," in (cli.folder / "out.glb").read_bytes()
    assert second.buffer.startswith(first.buffer)
    assert second.tree["animations"][0] == first.tree["animations"][0]
    assert "the new one is “out 2”" in result.stderr


def test_outside_files_come_inside(cli, onto):
    picture = b"\x89PNG and so on"
    tree = make_model({"Head": ["jawOpen"]}, images=[{"uri": "my%20skin.png"}, {"uri": "lost.png"}])
    tree["buffers"].append({"uri": "more.bin", "byteLength": 5})
    tree["bufferViews"].append({"buffer": 1, "byteOffset": 2, "byteLength": 3})
    tree["textures"] = [{"source": 0}, {"extensions": {"EXT_texture_webp": {"source": 1}}}]
    tree["materials"] = [{"normalTexture": {"index": 0}, "emissiveTexture": {"index": 1}}]
    tree["meshes"][0]["primitives"][0].update(material=0, extensions={"X_more": {"bufferView": 1}})
    cli.write("more.bin", "12345")
    cli.write("my skin.png", picture)
    result = onto(tree)
    model = Model(cli.folder / "out.glb")

    assert model.tree["buffers"] == [{"byteLength": len(model.buffer)}]
    assert model.view(1) == b"345"
    assert model.tree["images"] == [{"mimeType": "image/png", "bufferView": 2}, {"uri": "lost.png"}]
    assert model.view(2) == picture
    assert "image 1 of the model stays a link" in result.stderr
    assert "packed into the export: “more.bin”, “my skin.png”\n" in result.stderr


@pytest.mark.parametrize("depth", range(4))
def test_files_that_no_scene_uses_stay_outside(cli, onto, depth):
    """The buffer is named by nothing, or only by a view, an accessor and a mesh that are unused."""
    tree = make_model({"Head": ["jawOpen"]}, images=[{"uri": "photo.png"}],
                      textures=[{"source": 0}])
    tree["buffers"].append({"uri": "diary.txt", "byteLength": 36})
    chain = [("bufferViews", {"buffer": 1, "byteLength": 36}),
             ("accessors", {**tree["accessors"][0], "bufferView": 1}),
             ("meshes", {"primitives": [{"attributes": {"POSITION": 1}}]})]
    for name, item in chain[:depth]:
        tree[name].append(item)
    cli.write("diary.txt", "secret" * 6)
    cli.write("photo.png", b"\x89PNG secret")
    result = onto(tree)
    model = Model(cli.folder / "out.glb")

    assert b"secret" not in model.buffer
    assert "left out: “diary.txt”, “photo.png”" in result.stderr and "packed" not in result.stderr
    assert model.tree["buffers"] == [{"byteLength": len(model.buffer)}]
    assert model.view(model.tree["images"][0]["bufferView"]).endswith(b"IEND\xaeB`\x82")
    assert depth < 2 or "bufferView" not in model.tree["accessors"][1]
    cli.run("inspect", "out.glb")


@pytest.mark.parametrize("uri", [".key", "%2Ekey", ".ssh/key", "a/../.ssh\\key", "link.bin"])
def test_a_hidden_file_is_refused(cli, onto, uri):
    tree = make_model({"Head": ["jawOpen"]})
    tree["buffers"][0]["uri"] = uri
    cli.write(".key", bytes(36))
    cli.write(".ssh/key", bytes(36))
    (cli.folder / "link.bin").symlink_to(".key")

    assert "hidden file or folder" in onto(tree, status=1).stderr


def test_an_animated_node_loses_its_matrix(cli, onto):
    tree = make_model({"Head": ["jawOpen"]})
    tree["nodes"][0]["matrix"] = [0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1]
    onto(tree)

    assert Model(cli.folder / "out.glb").tree["nodes"][0] == {
        "name": "Head", "mesh": 0, "translation": [5, 6, 7], "scale": [2, 3, 4],
        "rotation": pytest.approx([0, 0, HALF, HALF])}


@pytest.mark.parametrize("extension, sign", [
    ({"VRMC_vrm": {"humanoid": {"humanBones": {"head": {"node": 2}}}}}, -1),
    ({"VRM": {"humanoid": {"humanBones": [{"bone": "head", "node": 2}]}}}, 1)])
def test_the_head_nods_whichever_way_its_bones_point(cli, onto, extension, sign):
    tree = make_model({"Face": ["jawOpen"]}, extensions=extension)
    tree["nodes"] += [{"name": "Neck", "rotation": [0, HALF, 0, HALF], "children": [2]},
                      {"name": "Skull"}]
    tree["scenes"][0]["nodes"].append(1)
    onto(tree, table="time,jawOpen,HeadPitch\n0,0,0\n1,1,0.5\n", name="out.vrm")

    # Looking up is about the scene's X, which is this neck's Z.
    assert Model(cli.folder / "out.vrm").motions("rotation")["Skull"][-1] == pytest.approx(
        [0, 0, sign * math.sin(0.25), math.cos(0.25)], abs=1e-6)


def test_what_cannot_be_carried_is_noted(onto):
    result = onto(make_model({"Face": ["jawOpen"]}), "--write=node=Other",
                  table="time,jawOpen,cheekPuff,tongueOut,HeadYaw\n0,0,0,0,0\n1,1,1,0,1\n")

    assert "the character has no shapes for “cheekPuff”" in result.stderr
    assert "tongueOut" not in result.stderr
    assert "no head bone" in result.stderr
    assert "change nothing: “node”" in result.stderr


def test_nothing_matching_is_an_error_that_the_map_mends(cli, onto):
    tree = make_model({"Head": ["Gape", "Grin"]})
    result = onto(tree, status=1)

    assert "“Gape”, “Grin”" in result.stderr and "character-map" in result.stderr
    assert not (cli.folder / "out.glb").exists()

    onto(tree, "--character-map=jawOpen=Gape")
    assert Model(cli.folder / "out.glb").motions("weights")["Head"][-1] == [0.5, 0]


def test_the_model_is_an_input(onto):
    result = onto(make_model({"Head": ["jawOpen"]}), name="model.gltf", status=2)
    assert "also an input" in result.stderr


def test_only_a_vrm_becomes_a_vrm(onto):
    result = onto(make_model({"Head": ["jawOpen"]}), name="out.vrm", status=2)
    assert "needs a VRM model" in result.stderr


def test_steps_fall_on_their_keys(cli, cues):
    cli.write("model.gltf", json.dumps(make_model({"Head": VOWELS})))
    model = Model(cli.convert(cues, "out.glb", "--character=model.gltf", "--no-coarticulate"))

    assert model.tree["animations"][0]["samplers"][0]["interpolation"] == "STEP"
    assert model.motions("weights")["Head"][:4] == [
        [0, 0, 0, 0, 0], [1, 0, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 0, 0]]


def test_curves_take_the_rig_that_the_model_has(cli, cues):
    cli.write("model.gltf", json.dumps(make_model({"Head": VOWELS})))

    def names(*flags):
        return read_table(cli.convert(cues, "out.wide.csv", "--character=model.gltf", *flags))

    assert {"aa", "ou"} <= names().keys()
    assert "jawOpen" in names("--retarget=arkit")


def test_an_expression_reaches_shapes_outside_the_rig(cli, cues):
    cli.write("model.gltf", json.dumps(make_model({"Head": ["Mouth_Smile_L", "Glee", *VOWELS]})))
    cli.write("grin.json", json.dumps(
        {"face_units": {"mouthSmileLeft": 0.5, "browInnerUp": 0.25, "cheekPuff": 1}}))
    result = cli.run("convert", cues, "-o", "out.glb", "--character=model.gltf",
                     "--expression=grin.json", "--character-map=browInnerUp=Glee",
                     "--no-coarticulate")

    assert Model(cli.folder / "out.glb").motions("weights")["Head"][1][:3] == [0.5, 0.25, 1]
    assert "the character has no shapes for “cheekPuff”" in result.stderr


@pytest.mark.parametrize("flags", [[], ["--retarget=map.csv"]])
def test_captured_brows_reach_shapes_outside_the_rig(cli, onto, flags):
    cli.write("map.csv", "source,target,weight\njawOpen,Fcl_MTH_A,1\n")
    onto(make_model({"Head": ["Brow_Drop_L", *VOWELS]}), *flags,
         table="time,jawOpen,browDownLeft\n0,0,0\n1,0.5,0.75\n")

    assert Model(cli.folder / "out.glb").motions("weights")["Head"][-1][0] == 0.75


@pytest.mark.parametrize("name", ["out.anim", "out.tres"])
def test_engines_get_the_names_of_the_morphs(cli, cues, name):
    cli.write("model.gltf", json.dumps(make_model({"Head": VOWELS, "Teeth": VOWELS})))
    clip = cli.convert(cues, name, "--character=model.gltf").read_text()

    assert "Fcl_MTH_A" in clip and "Teeth" in clip
    assert "Fcl_MTH_A" not in cli.convert(
        cues, name, "--character=model.gltf", "--write=naming=plain").read_text()


@pytest.mark.parametrize("sample", SAMPLES)
def test_samples_are_kept_whole(cli, shared, sample):
    path = shared / "samples/characters" / sample
    before = Model(path)
    result = cli.run("convert", shared / "samples/cues/good-morning.txt", "-o", "out.glb",
                     "--character", path, status=None)
    if "this build of Lipwright cannot read meshopt" in result.stderr:
        pytest.skip("this build has no meshoptimizer")
    assert result.returncode == 0, result.stderr
    after = Model(cli.folder / "out.glb")

    for member, value in before.tree.items():
        if member in ("accessors", "bufferViews"):
            assert after.tree[member][:len(value)] == value
        elif member != "buffers":
            assert after.tree[member] == value
    assert after.tree["buffers"][1:] == before.tree["buffers"][1:]
    assert after.buffer.startswith(before.buffer)
    assert all(max(map(max, rows)) > 0.5 for rows in after.motions("weights").values())


def test_a_mesh_outside_the_scene_is_noted(cli, onto):
    tree = make_model({"Head": ["jawOpen"], "Far head": ["jawOpen"], "Prop": []})
    del tree["meshes"][2]["primitives"][0]["targets"]
    tree["scenes"][0]["nodes"] = [0]

    assert "the morphs of “Far head” stay still" in onto(tree).stderr


def test_a_still_model_is_no_input(cli, onto):
    onto(make_model({"Head": ["jawOpen"]}))
    cli.write("head", (cli.folder / "model.gltf").read_bytes())

    for name in ("model.gltf", "head"):
        result = cli.run("convert", "take.csv", name, "-o", "out.glb", status=1)
        assert f"{name}: this is a 3D model" in result.stderr


def test_inspect_lists_the_shapes(cli):
    groups = [{"name": "Fun", "presetName": "fun", "binds": []}]
    cli.write("model.gltf", json.dumps(make_model(
        {"Head": VOWELS, "Teeth": VOWELS[:1]},
        extensions={"VRM": {"blendShapeMaster": {"blendShapeGroups": groups}}})))
    report = json.loads(cli.run("inspect", "model.gltf", "--json").stdout)

    assert (report["model"], report["rig"], len(report["shapes"])) == ("vrm0", "vrm", 6)
    assert {"name": "Fcl_MTH_A", "kind": "morph", "morphs": 2} in report["shapes"]
    assert {"name": "fun", "kind": "expression", "morphs": 0} in report["shapes"]
    assert "Fcl_MTH_O" in cli.run("inspect", "model.gltf").stdout


def test_inspect_gives_long_names_in_full(cli):
    name = "Character_Body_Mesh_LOD0_blendShapes_corrective_brow_raise_left"
    cli.write("model.gltf", json.dumps(make_model({"Head": [name]})))
    assert name in cli.run("inspect", "model.gltf").stdout


def test_a_huge_id_is_named(onto):
    result = onto(make_model({"Head": ["jawOpen"]}, extras={"id": 2 ** 64 - 1}), status=1)
    assert "18446744073709551615 is too large" in result.stderr


SMILE = ("time,jawOpen,mouthPucker,mouthSmileLeft,mouthFrownLeft\n"
         "0,0,0,0,0\n1,0.6,0.1,0.75,0.5\n")


def last_weights(path, node):
    """Returns {morph: weight} at the last key."""
    model = Model(path)
    mesh = next(item["mesh"] for item in model.tree["nodes"] if item.get("name") == node)
    names = model.tree["meshes"][mesh]["extras"]["targetNames"]
    return dict(zip(names, model.motions("weights")[node][-1]))


def test_a_capture_keeps_its_smile_beside_fitted_vowels(cli, onto):
    tree = make_model({"Head": [*VOWELS, "mouthOpen", "Mouth_Smile_L"]})
    notes = onto(tree, table=SMILE).stderr
    weights = last_weights(cli.folder / "out.glb", "Head")

    assert (weights["Mouth_Smile_L"], weights["mouthOpen"]) == (0.75, 0)
    assert sum(weights[name] for name in VOWELS) > 0.5
    assert "the character has no shapes for “mouthFrownLeft”" in notes


def test_a_capture_stays_itself_where_the_model_can_open_and_round(cli, onto):
    shapes = ["MouthOpen_h", "Kiss_h", "LsmileClose_h"]
    notes = onto(make_model({"Head": [*VOWELS, *shapes]}), table=SMILE).stderr

    assert list(last_weights(cli.folder / "out.glb", "Head").values()) == pytest.approx(
        [0, 0, 0, 0, 0, 0.6, 0.1, 0.75])
    assert "the character has no shapes for “mouthFrownLeft”" in notes


def test_a_real_take_smiles_on_a_real_model(cli, shared):
    take = shared / "samples/capture/llf-speech-head.csv"
    model = shared / "samples/characters/valid/Hispanic_F_2_Busi.glb"
    out = Model(cli.convert(take, "a.glb", "--character", model))
    source = read_table(cli.convert(take, "a.wide.csv"))
    names = out.tree["meshes"][0]["extras"]["targetNames"]
    peaks = dict(zip(names, map(max, zip(*out.motions("weights")["H_DDS_HighRes"]))))

    for curve, shape in [("MouthSmileLeft", "LsmileClose"), ("JawOpen", "MouthOpen"),
                         ("MouthLowerDownRight", "RlipDown"), ("MouthPucker", "Kiss")]:
        assert peaks[f"h_expressions.{shape}_h"] == pytest.approx(max(source[curve]), abs=0.016)


def test_a_shape_for_expressions_serves_where_it_is_the_only_one(cli, onto):
    onto(make_model({"Head": ["!ex-jawOpen"]}))
    assert last_weights(cli.folder / "out.glb", "Head") == {"!ex-jawOpen": 0.5}


def test_ktx2_textures_are_not_shown_but_kept(cli, onto):
    picture = cli.write("skin.ktx2", b"\xabKTX 20\xbb\r\n\x1a\n and so on").read_bytes()
    tree = make_model(
        {"Head": ["jawOpen"]}, images=[{"uri": "skin.ktx2"}],
        extensionsUsed=["KHR_texture_basisu"], extensionsRequired=["KHR_texture_basisu"],
        textures=[{"extensions": {"KHR_texture_basisu": {"source": 0}}}],
        materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])
    tree["meshes"][0]["primitives"][0]["material"] = 0
    onto(tree)
    out = Model(cli.folder / "out.glb")

    assert "cannot decode KTX2" in json.dumps(cli.inspect("model.gltf"))
    assert out.view(out.tree["images"][0]["bufferView"]) == picture
    assert out.tree["images"][0]["mimeType"] == "image/ktx2"
    for member in ["extensionsRequired", "textures", "materials"]:
        assert out.tree[member] == tree[member]
