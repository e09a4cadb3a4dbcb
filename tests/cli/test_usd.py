"""The text of a USD SkelAnimation. tests/consumers has USD itself read it."""

import json
import math

import pytest
from models import make_model, make_rig
from usd_files import load_usd

TAKE = ("time,jawOpen,HeadYaw,LeftEyeYaw,RightEyeYaw\n"
        "0,0,0,0,0\n0.5,0.5,0.08,0.04,0.06\n1,0,0,0,0\n")
HALF = math.sqrt(0.5)
RIG = [("Armature", None, {}), ("1 Hips", 0, {}), ("Gap", 1, {}),
       ("a:Neck", 2, {"translation": [0, 1.5, 0]}),
       ("a:Head", 3, {"rotation": [0, 0, HALF, HALF], "scale": [2, 2, 2]}), ("a:Jaw", 4, {}),
       ("Face", 0, {"mesh": 0, "skin": 0})]


def convert(cli, *args, tree=None, source=TAKE, name="a.usda"):
    """Returns the parsed file, and the notes."""
    model = ["--character", cli.write("model.gltf", json.dumps(tree))] if tree else []
    result = cli.run("convert", cli.write("take.csv", source), "-o", name, *model, *args)
    return load_usd(cli.folder / name), result.stderr


def about_y(radians):
    return pytest.approx((math.cos(radians / 2), 0, math.sin(radians / 2), 0), abs=2e-6)


def test_a_bare_head(cli):
    usd, notes = convert(cli)
    rotations = usd.pop("rotations")

    assert usd == {
        "prim": "a", "defaultPrim": "a", "upAxis": "Y", "metersPerUnit": 1, "framesPerSecond": 2,
        "timeCodesPerSecond": 2, "startTimeCode": 0, "endTimeCode": 2, "blendShapes": ["jawOpen"],
        "blendShapeWeights": {0: [0], 1: [0.5], 2: [0]},
        "joints": ["Head", "Head/LeftEye", "Head/RightEye"],
        "translations": [(0, 0, 0)] * 3, "scales": [(1, 1, 1)] * 3}
    assert rotations[1] == [about_y(0.08), about_y(-0.04), about_y(-0.06)]
    assert "cannot know its joints" in notes


def test_joints_keep_their_rest(cli):
    usd, notes = convert(cli, "--character-map=jawOpen=mouth.open",
                         tree=make_rig(RIG, [[1, 3, 4, 5]], ["mouth.open"]))

    assert usd["blendShapes"] == ["mouth_open"]
    assert usd["joints"] == ["_1_Hips/Gap/a_Neck", "_1_Hips/Gap/a_Neck/a_Head"]
    assert usd["translations"] == [(0, 1.5, 0), (0, 0, 0)]
    assert usd["scales"] == [(1, 1, 1), (2, 2, 2)]
    assert usd["rotations"][0][1] == pytest.approx((HALF, 0, 0, HALF), abs=1e-6)
    assert usd["rotations"][1][0] == about_y(0.35 * 0.08)
    assert "“LeftEyeYaw”" in notes and "cannot know" not in notes


def test_a_jaw_without_a_shape(cli):
    usd, _ = convert(cli, "--write=head=false", "--write=root=Rig",
                     tree=make_rig(RIG, [[3, 4, 5]], ["Hat"]))

    assert "blendShapes" not in usd
    assert usd["joints"] == ["Rig/a_Neck/a_Head/a_Jaw"]
    # The head lies on its side, so the jaw drops about its own -Y.
    assert usd["rotations"][1] == [about_y(-0.175)]


@pytest.mark.parametrize("fps, start", [("24", 0), ("30000/1001", 0), ("30", 3600)])
def test_a_step_is_a_pair_that_ends_on_its_frame(cli, fps, start):
    cues = cli.write("a.tsv", f"0\tX\n{start + 0.3}\tD\n{start + 1}\tX\n")
    usd = load_usd(cli.convert(cues, "a.usda", "--no-coarticulate", "--out-fps", fps))
    column = usd["blendShapes"].index("viseme_aa")
    keys = [(code, row[column]) for code, row in usd["blendShapeWeights"].items()]
    frame = math.floor((start + 0.3) * usd["timeCodesPerSecond"] + 1e-6)

    assert keys[:3] == [(0, 0), (pytest.approx(frame - 0.03, abs=0.01), 0), (frame, 1)]
    assert "joints" not in usd


def test_names_stay_text(cli):
    names = ['a"]b', "back\\slash", "tab\tand\nline", "あ"]
    tracks = "time," + ",".join('"%s"' % name.replace('"', '""') for name in names)
    usd, _ = convert(cli, source=tracks + "\n0,0,0,0,0\n1,1,1,1,1\n", name='1 "é".usda')

    assert usd["blendShapes"] == names
    assert usd["prim"] == usd["defaultPrim"] == "_1____"


def test_a_typed_prim(cli):
    assert convert(cli, "--write=prim=Line_1")[0]["prim"] == "Line_1"
    assert "“a_b” can" in cli.run(
        "convert", "take.csv", "-o", "b.usda", "--write=prim=a/b", status=2).stderr


def test_meshes_share_a_weight(cli):
    binds = [{"node": 0, "index": 0, "weight": 1}, {"node": 1, "index": 0, "weight": 0.5}]
    usd, notes = convert(cli, tree=make_model({"Face": ["jawOpen"], "Teeth": ["jawOpen"]}))
    assert usd["blendShapes"] == ["jawOpen"] and "one weight" not in notes

    usd, notes = convert(cli, tree=make_model({"Face": ["口"], "Teeth": ["口"]}, extensions={
        "VRMC_vrm": {"expressions": {"custom": {"jawOpen": {"morphTargetBinds": binds}}}}}))
    assert (usd["blendShapes"], usd["blendShapeWeights"][1]) == (["口"], [0.5])
    assert "one weight for each name" in notes
