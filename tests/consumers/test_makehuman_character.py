"""A MakeHuman character, in Khronos's validator and Blender."""

import json
import subprocess
from pathlib import Path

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


def test_blender_has_the_shape_keys(character, tmp_path):
    opened = tmp_path / "opened.json"
    result = subprocess.run(
        ["blender", "--background", "--factory-startup", "--python-exit-code", "1",
         "--python", Path(__file__).with_name("open_in_blender.py"), "--",
         json.dumps({"file": str(character), "result": str(opened)})],
        env={"PATH": "/usr/bin:/bin", "HOME": str(tmp_path)},
        capture_output=True, encoding="utf-8", timeout=120, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    found = json.loads(opened.read_text())
    reach = found["reach"]

    assert set(reach) == {
        "body", "eyebrow001", "eyelashes01", "high-poly", "teeth_base", "tongue01"}
    assert len(reach["body"]) == 89 and reach["body"]["viseme_sil"] == 0
    assert reach["teeth_base"]["jawOpen"] == pytest.approx(0.030256, abs=1e-5)
    assert found["textures"] == [[1024, 1024]]
