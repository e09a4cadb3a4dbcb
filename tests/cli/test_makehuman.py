"""`lipwright-cli character`, and the presets that speak on what it writes."""

import json
import struct

import pytest
from curves import read_table
from models import Model

BASE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\ng body\nf 1 2 3 4\n"
LINE = "0\tX\n0.2\tA\n0.4\tD\n0.6\tG\n0.8\tF\n1\tC\n1.2\tH\n1.4\tE\n1.6\tB\n1.8\tX\n2\tX\n"


def read_meshes(path):
    """Returns {mesh name: its target names}."""
    data = path.read_bytes()
    model = json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])
    return {mesh["name"]: mesh.get("extras", {}).get("targetNames", []) for mesh in model["meshes"]}


@pytest.fixture
def build(cli, shared):
    folder = shared / "samples" / "makehuman"

    def run(*args):
        return cli.run("character", "--root", folder / "system-data", folder / "user-data",
                       "--child", folder / "user-data/teeth/teeth_base/teeth_base.mhclo",
                       "-o", "a.glb", *args)

    return run


def test_every_set_is_loaded_unless_some_are_named(cli, build):
    result = build()
    meshes = read_meshes(cli.folder / "a.glb")

    assert result.stdout.startswith("faceunits01: installed\nbody: 89 targets\n")
    assert "slots" not in result.stderr and "“teeth.png” is missing" in result.stderr
    assert meshes["body"][0] == "aa_02" and meshes["body"][-1] == "tongueOut"
    assert "jawOpen" in meshes["teeth_base"] and "eyeBlinkLeft" not in meshes["teeth_base"]


@pytest.mark.parametrize("targets, rig", [("microsoft", "microsoft"), ("meta", "mpfb")])
def test_preset_reaches_the_pack(cli, build, targets, rig):
    build("--targets", targets)
    curves = read_table(cli.convert(cli.write("a.tsv", LINE), "a.wide.csv", "--retarget", rig))
    names = set(curves) - {"time"}

    assert len(names) >= 8 and names <= set(read_meshes(cli.folder / "a.glb")["body"])


def test_mpfb_curves_pass_through_the_mpfb_preset(cli):
    source = cli.write("a.csv", "time,viseme_aa,viseme_PP\n0,0.9,0.8\n1,0.25,1\n")
    curves = read_table(cli.convert(source, "a.wide.csv", "--retarget", "mpfb"))

    assert curves["viseme_aa"][0] == 0.9 and curves["viseme_PP"][0] == 0.8


def test_what_is_missing_is_named(cli):
    cli.write("data/3dobjs/base.obj", BASE)
    for name in "sil PP FF TH DD kk CH SS nn RR aa E U".split():
        cli.write(f"data/targets/viseme_{name}.target", "0 0 0 1\n")
    result = cli.run("character", "--root", "data", "--targets", "ARKit, meta", "-o", "a.glb")

    assert result.stdout == "faceunits01: not installed\nbody: 13 targets\n"
    assert result.stderr.splitlines() == [
        "note: the pack visemes02 is incomplete: it lacks “viseme_I”, “viseme_O”",
        "note: the pack faceunits01 is not installed, so its 52 targets are missing",
        "note: these lip-sync slots have no target: ih, oh",
        "note: the base mesh does not mark its neck, head and eyes, so there are no bones"]


@pytest.mark.parametrize("args, status, cause", [
    (["--root", "data"], 2, "-o"),
    (["--root", "data", "-o", "a.fbx"], 2, ".glb"),
    (["--root", "data", "--targets", "oculus", "-o", "a.glb"], 2, "“oculus”"),
    (["data", "-o", "a.glb"], 2, "--root"),
    (["--root", "nowhere", "-o", "a.glb"], 1, "nowhere: there is no such folder"),
    (["--root", ".", "-o", "a.glb"], 1, "3dobjs/base.obj"),
    (["--root", "data", "--child", "hat.mhclo", "-o", "a.glb"], 1, "hat.mhclo: No such file"),
])
def test_refusals(cli, args, status, cause):
    cli.write("data/3dobjs/base.obj", BASE)

    assert cause in cli.run("character", *args, status=status).stderr
    assert not (cli.folder / "a.glb").exists()


def test_a_part_that_may_not_fit_is_noted(cli):
    cli.write("data/3dobjs/base.obj", BASE)
    cli.write("data/hat.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n")
    hat = cli.write("data/hat.mhclo", "basemesh alpha7\nobj_file hat.obj\nverts 0\n0\n1\n2\n3\n")
    result = cli.run("character", "--root", "data", "--child", hat, "-o", "a.glb")

    assert "hat: it was made for the base mesh “alpha7”, not hm08" in result.stderr
    assert "hat: there are more rows than its mesh has vertices" in result.stderr


def test_bones_stand_at_the_joint_helpers(cli):
    helpers = {"neck": (0, 5, 0), "head": (0, 6, 0), "l-eye": (1, 7, 1), "r-eye": (-1, 7, 1)}
    cli.write("data/3dobjs/base.obj", "v 0 0 0\nv 1 5.55 0\nv 0 8 0\ng body\nf 1 2 3\n" + "".join(
        f"v {x - 1} {y} {z}\nv {x} {y} {z}\nv {x + 1} {y} {z}\ng joint-{name}\nf -1 -2 -3\n"
        for name, (x, y, z) in helpers.items()))
    cli.run("character", "--root", "data", "-o", "a.glb")
    model = Model(cli.folder / "a.glb")
    nodes = model.tree["nodes"]
    bones = [nodes[i] for i in model.tree["skins"][0]["joints"]]
    attributes = model.tree["meshes"][0]["primitives"][0]["attributes"]
    joints = model.view(model.tree["accessors"][attributes["JOINTS_0"]]["bufferView"])

    assert [(bone["name"], bone["translation"],
             [nodes[i]["name"] for i in bone.get("children", [])]) for bone in bones] == [
        ("root", [0, 0, 0], ["neck"]), ("neck", [0, 0.5, 0], ["head"]),
        ("head", [0, 0.1, 0], ["LeftEye", "RightEye"]),
        ("LeftEye", [0.1, 0.1, 0.1], []), ("RightEye", [-0.1, 0.1, 0.1], [])]
    assert list(joints) == [0, 0, 0, 0, 1, 2, 0, 0, 2, 0, 0, 0]
    share = (0.55 - 0.25) / (0.68 - 0.25)
    head = share * share * (3 - 2 * share)
    assert model.floats(attributes["WEIGHTS_0"]) == pytest.approx(
        [1, 0, 0, 0, 1 - head, head, 0, 0, 1, 0, 0, 0], abs=1e-5)


def test_its_rig_is_makehumans_own(cli):
    cli.write("data/3dobjs/base.obj", BASE)
    for name in "sil PP FF TH DD kk CH SS nn RR aa E I O U".split():
        cli.write(f"data/targets/viseme_{name}.target", "0 0 0 1\n")
    cli.run("character", "--root", "data", "-o", "a.glb")

    assert cli.inspect("a.glb")["rig"] == "mpfb"
