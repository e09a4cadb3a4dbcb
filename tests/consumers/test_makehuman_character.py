"""A MakeHuman character, in Khronos's validator and Blender."""

import json
import subprocess
from pathlib import Path

import numpy
import pytest


@pytest.fixture
def character(cli, shared):
    folder = shared / "samples" / "makehuman"
    children = [f"--child={path}" for path in sorted(folder.glob("user-data/*/*/*.mhclo"))]
    cli.run("character", "--root", folder / "system-data", folder / "user-data", *children,
            "-o", "human.glb")
    return cli.folder / "human.glb"


def test_validator_finds_nothing(character, node):
    assert node("validate-gltf.mjs", file=character) == []


def open_in_blender(character, tmp_path, **request):
    opened = tmp_path / "opened.json"
    result = subprocess.run(
        ["blender", "--background", "--factory-startup", "--python-exit-code", "1",
         "--python", Path(__file__).with_name("open_in_blender.py"), "--",
         json.dumps({"file": str(character), "result": str(opened), **request})],
        env={"PATH": "/usr/bin:/bin", "HOME": str(tmp_path)},
        capture_output=True, encoding="utf-8", timeout=120, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return json.loads(opened.read_text())


def test_blender_has_the_shape_keys(character, tmp_path):
    found = open_in_blender(character, tmp_path)
    reach = found["reach"]

    assert set(reach) == {
        "body", "eyebrow001", "eyelashes01", "high-poly", "teeth_base", "tongue01"}
    assert len(reach["body"]) == 89 and reach["body"]["viseme_sil"] == 0
    assert reach["teeth_base"]["jawOpen"] == pytest.approx(0.030256, abs=1e-5)
    assert found["textures"] == [[1024, 1024]]


def test_blender_poses_the_bones(character, tmp_path):
    turns = open_in_blender(character, tmp_path, turns={
        name: 0.5 for name in ["neck", "head", "LeftEye", "RightEye"]})["turns"]

    def measure(bone, mesh):
        """The points at rest, with Z up and facing -Y, and each one's share of the turn."""
        rest, posed = map(numpy.array, turns[bone]["points"][mesh])
        arm = numpy.linalg.norm((rest - turns[bone]["pivot"])[:, :2], axis=1)
        share = numpy.linalg.norm(posed - rest, axis=1) / (2 * numpy.sin(0.25) * arm + 1e-12)
        return rest[arm > 0.003], share[arm > 0.003]

    assert turns["head"]["pivot"] == pytest.approx([0, -0.0161, 0.6975], abs=1e-4)
    for bone in ["neck", "head"]:
        rest, share = measure(bone, "body")
        is_face = (rest[:, 2] > 0.69) | ((rest[:, 2] > 0.61) & (rest[:, 1] < -0.1))

        assert share[is_face] == pytest.approx(1, abs=0.01)
        assert share[rest[:, 2] < 0.54] == pytest.approx(0, abs=0.01)
        assert numpy.histogram(share, 3, (0.05, 0.95))[0].all()
        for mesh in ["eyebrow001", "eyelashes01", "high-poly", "teeth_base", "tongue01"]:
            assert measure(bone, mesh)[1] == pytest.approx(1, abs=0.01)

    for bone, side in [("LeftEye", 1), ("RightEye", -1)]:
        rest, share = measure(bone, "high-poly")

        assert turns[bone]["pivot"] == pytest.approx([side * 0.0308, -0.1245, 0.7284], abs=1e-4)
        assert share == pytest.approx(1.0 * (rest[:, 0] * side > 0), abs=0.01)
        assert measure(bone, "body")[1] == pytest.approx(0, abs=0.01)
