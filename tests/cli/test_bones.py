"""Finding a character's bones, and keying them in a glTF."""

import json
import math

import pytest
from models import Model, make_model

PARTS = ["neck", "head", "left-eye", "right-eye", "jaw"]
PLAIN = ["Neck", "Head", "LeftEye", "RightEye", "Jaw"]
GAZE = "time,LeftEyeYaw,RightEyeYaw,jawOpen\n0,0,0,0\n1,0.4,0.4,0.5\n"
LOOK = "time,eyeLookInLeft,eyeLookOutRight\n0,0,0\n1,0.5,0.5\n"


def make_rig(names=PLAIN, meshes=None, decoys=()):
    """A model whose neck carries its head, and that the eyes, the jaw and the decoys."""
    tree = make_model(meshes or {"Face": ["jawOpen"]})
    first = len(tree["nodes"])
    tree["nodes"] += [{"name": name} for name in [*decoys, *names]]
    neck = first + len(decoys)
    tree["nodes"][neck]["children"] = [neck + 1]
    tree["nodes"][neck + 1]["children"] = [*range(first, neck), neck + 2, neck + 3, neck + 4]
    tree["scenes"][0]["nodes"].append(neck)
    tree["skins"] = [{"joints": list(range(first, len(tree["nodes"])))}]
    return tree


def about(axis, radians):
    return pytest.approx([math.sin(radians / 2) * (axis == name) for name in "xyz"]
                         + [math.cos(radians / 2)], abs=1e-6)


@pytest.fixture
def play(cli):
    """Returns ({bone: its last rotation}, the notes)."""
    def run(tree, table, *flags, source="take.csv"):
        cli.write("model.gltf", json.dumps(tree))
        cli.write(source, table)
        result = cli.run("convert", source, "-o", "out.glb", "--character=model.gltf", *flags)
        motions = Model(cli.folder / "out.glb").motions("rotation")
        return {name: keys[-1] for name, keys in motions.items()}, result.stderr

    return run


@pytest.mark.parametrize("names", [
    PLAIN,
    [f"mixamorig:{name}" for name in PLAIN],
    [f"mixamorig1{name}_0{i}" for i, name in enumerate(PLAIN)],
    [f"CC_Base_{name}" for name in ["NeckTwist01", "Head", "L_Eye", "R_Eye", "JawRoot"]],
    [f"Bip01 {name}" for name in ["Neck", "Head", "LEye", "REye", "MJaw"]],
    [f"DEF-{name}" for name in ["spine.004", "spine.006", "eye.L", "eye.R", "jaw_master"]],
    ["neckUpper", "head", "lEye", "rEye", "lowerJaw"],
    ["neck2", "head", "l_eye", "r_eye", "lowerjaw"],
    ["neck_01", "head", "FACIAL_L_Eye", "FACIAL_R_Eye", "FACIAL_C_Jaw"],
    ["首", "頭", "左目", "右目", "jaw"],
], ids=lambda names: names[2])
def test_usual_names(cli, names):
    decoys = ["HeadTop_End", "Bip01 LEyeBlinkTop", "Forehead", "ORG-spine.006", "Necklace"]
    cli.write("a.gltf", json.dumps(make_rig(names, {"EyeLeft": ["a"], "Head": ["a"]}, decoys)))

    assert json.loads(cli.run("inspect", "--json", "a.gltf").stdout)["bones"] == dict(
        zip(PARTS, names))


def test_neck_shares_the_turn(play):
    assert play(make_rig(), "time,HeadYaw\n0,0\n1,0.4\n")[0] == {
        "Neck": about("y", 0.14), "Head": about("y", 0.26)}


def test_corrections(play):
    turns, notes = play(make_rig(decoys=["Skull"]), "time,HeadYaw\n0,0\n1,0.4\n",
                        "--bones=head=skull,neck=-,jaw=Chin")

    assert turns == {"Skull": about("y", 0.4)}
    assert "no bone named “Chin”" in notes


@pytest.mark.parametrize("table, radians", [(GAZE, -0.4), (LOOK, -0.305)])
def test_gaze_turns_the_eyes(play, table, radians):
    turns, notes = play(make_rig(), table)

    assert turns == {"LeftEye": about("y", radians), "RightEye": about("y", radians)}
    assert "Eye" not in notes and "eyeLook" not in notes


def test_gaze_is_not_doubled(play):
    tree = make_rig(meshes={"Ball": ["eyeLookInLeft"], "Lids": ["eyeLookOutRight"]})
    tree["scenes"][0]["nodes"].remove(0)
    tree["nodes"][4]["children"] = [0]

    assert play(tree, LOOK)[0].keys() == {"RightEye"}


def test_jaw_bone_only_without_a_shape(play):
    table = "time,jawOpen\n0,0\n1,0.5\n"

    assert play(make_rig(), table)[0] == {}
    assert play(make_rig(meshes={"Face": ["Hat"]}), table)[0] == {"Jaw": about("x", 0.175)}


@pytest.mark.parametrize("shape, closing, angle", [
    ("Hat", 0.3, 0.07), ("mouthClose", 0.3, 0.175), ("Hat", 0.1, 0.14)])
def test_jaw_bone_closes_lips_that_have_no_shape(play, shape, closing, angle):
    table = f"time,jawOpen,mouthClose\n0,0,0\n1,0.5,{closing}\n"
    assert play(make_rig(meshes={"Face": [shape]}), table)[0] == {"Jaw": about("x", angle)}


def test_visemes_are_not_put_down_to_a_maker(cli):
    visemes = "PP FF TH DD KK CH SS nn RR aa E I O U".split()
    shapes = [f"AA_VI_{i + 1:02}_{viseme}" for i, viseme in enumerate(visemes)]
    cli.write("face.gltf", json.dumps(make_rig(meshes={"Face": shapes})))
    assert "Rig for speech: Meta / Oculus visemes" in cli.run("inspect", "face.gltf").stdout


def test_cues_open_a_jaw_bone(cli, play):
    play(make_rig(meshes={"Face": ["Hat"]}), "0\tX\n0.2\tD\n0.6\tX\n1\tX\n", source="a.tsv")
    keys = Model(cli.folder / "out.glb").motions("rotation")["Jaw"]

    assert max(key[0] for key in keys) > 0.05
    assert keys[-1] == about("x", 0)


@pytest.mark.parametrize("kind, turned", [
    ("bone", {"c": about("y", -0.04), "d": about("y", -0.08)}), ("expression", {})])
def test_vrm_says_how_the_eyes_turn(play, kind, turned):
    tree = make_rig("abcde")
    tree["extensions"] = {"VRMC_vrm": {
        "humanoid": {"humanBones": {
            "head": {"node": 2}, "leftEye": {"node": 3}, "rightEye": {"node": 4}}},
        "lookAt": {"type": kind,
                   "rangeMapHorizontalInner": {"inputMaxValue": 90, "outputScale": 9},
                   "rangeMapHorizontalOuter": {"inputMaxValue": 90, "outputScale": 18}}}}

    assert play(tree, GAZE)[0] == turned


def test_face_joins_a_body_animation(cli, play):
    play(make_rig(), "time,HeadYaw\n0,0\n2,0.4\n", "--write=animation=Wave")
    (cli.folder / "out.glb").rename(cli.folder / "body.glb")
    cli.write("take.csv", "time,jawOpen,HeadPitch\n0,0,0\n1,0.5,0.2\n")
    result = cli.run("convert", "take.csv", "-o", "out.glb", "--character=body.glb",
                     "--write=animation=Wave", "--bones=neck=-")
    model = Model(cli.folder / "out.glb")

    assert [(each["name"], len(each["channels"])) for each in model.tree["animations"]] == [
        ("Wave", 3)]
    assert model.motions("weights") == {"Face": [[0], [0.5]]}
    assert model.motions("rotation")["Neck"][-1] == about("y", 0.14)
    assert model.motions("rotation")["Head"][-1] == about("x", -0.2)
    assert "replaces that animation’s motion of “Head”" in result.stderr
