"""Real characters with speech written onto them, in Khronos's validator and Blender."""

from collections import Counter

import pytest
from cli.models import Model
from conftest import Source

VRCHAT = {"E": "ee", "I": "ih", "O": "oh", "U": "ou"}
GODETTE = {"ah": "A", "ih": "I", "uu": "U", "ee": "E", "oh": "O"}
VISEMES = "sil PP FF TH DD kk CH SS nn RR aa E I O U".split()

# Each model's rig, and the curve that each of its morphs should follow.
CURVES = {
    "makehuman-head.glb": ("readyplayerme", lambda name: name),
    "cool_loops.vrm": ("readyplayerme", lambda name: {
        VRCHAT.get(viseme, viseme.lower()): "viseme_" + viseme for viseme in VISEMES
    }.get(name.rpartition("_")[2])),
    "Godette_vrm_v4.vrm": ("vrm0", GODETTE.get),
}


@pytest.fixture
def speech(cli, shared):
    return Source(cli, shared / "samples/cues/good-morning.txt")


@pytest.mark.parametrize("sample", [*CURVES, "valid/Hispanic_F_2_Busi.glb"])
@pytest.mark.parametrize("name, flags", [
    ("a.glb", []), ("a.gltf", ["--coarticulate", "--gestures"])], ids=["plain", "full"])
def test_validator_finds_nothing_new(speech, shared, node, sample, name, flags):
    model = shared / "samples/characters" / sample

    def find(file):
        return Counter((issue["code"], issue.get("pointer"))
                       for issue in node("validate-gltf.mjs", file=file))

    assert find(speech.export(name, "--character", model, *flags)) - find(model) == Counter()


@pytest.mark.parametrize("sample", CURVES)
def test_every_mesh_speaks_in_blender(speech, shared, in_blender, sample):
    model = shared / "samples/characters" / sample
    rig, get_curve = CURVES[sample]
    times, values = speech.sample("--coarticulate", "--retarget", rig)
    played = in_blender("play_character_in_blender.py", times=times,
                        file=speech.export("a.glb", "--coarticulate", "--character", model))
    speaking = []

    for mesh in Model(model).tree["meshes"]:
        names = (mesh.get("extras") or mesh["primitives"][0].get("extras", {})).get("targetNames")
        for name, weights in zip(names or [], played.get(mesh["name"], []), strict=True):
            expected = values.get(get_curve(name), [0] * len(times))
            assert weights == pytest.approx(expected, abs=speech.epsilon), (mesh["name"], name)
            speaking += [mesh["name"]] * (max(weights) > 0.5)

    assert speaking
    assert sample != "makehuman-head.glb" or set(speaking) == {"Head", "Teeth", "Tongue"}
