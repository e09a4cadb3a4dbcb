"""Unity and Godot files, parsed as those programs would."""

import json
import re
import zlib

import pytest
from engine_files import layout_of, load_clip, load_resource, tracks_of

AWKWARD = ["true", "1e3", "a #b", "- [c]", '"d"\\', "e\nlength = 9", "&f *g", "あ😀"]


def curves_of(clip):
    return {each["attribute"]: each["curve"]["m_Curve"] for each in clip["m_FloatCurves"]}


@pytest.fixture
def awkward(cli):
    return cli.write("awkward.json", json.dumps({
        "format": "openfacefx.track", "version": 1, "fps": 30,
        "channels": [{"name": name, "keys": [[0, 0], [1, 1]]} for name in AWKWARD],
        "events": [{"t": i / 10, "name": name} for i, name in enumerate(AWKWARD)],
    }))


def test_unity_has_the_fields_that_unity_writes(cli, data, shared):
    ours = load_clip(cli.convert(data / "capture/face.wide.csv", "a.anim"))
    theirs = load_clip(shared / "samples/engines/unity-blendshape.anim")
    assert layout_of(ours) == layout_of(theirs)


def test_unity_slopes_make_straight_lines(cli, data):
    clip = load_clip(cli.convert(data / "capture/face.wide.csv", "a.anim"))
    jaw = curves_of(clip)["blendShape.jawOpen"]

    assert [(key["time"], key["value"]) for key in jaw] == [
        (0, 0), (0.04, 25), (0.08, 75), (0.12, 50)]
    assert clip["m_EditorCurves"] == clip["m_FloatCurves"]
    assert (clip["m_SampleRate"], clip["m_AnimationClipSettings"]["m_StopTime"]) == (25, 0.12)
    for keys in curves_of(clip).values():
        for left, right in zip(keys, keys[1:]):
            slope = (right["value"] - left["value"]) / (right["time"] - left["time"])
            assert left["outSlope"] == right["inSlope"] == pytest.approx(slope, rel=1e-5)
            assert left["tangentMode"] == 69


def test_unity_cues_are_steps(cli, data):
    clip = load_clip(cli.convert(data / "cues/rhubarb.tsv", "a.anim", "--no-coarticulate"))
    keys = curves_of(clip)["blendShape.viseme_aa"]

    assert [(key["time"], key["value"]) for key in keys] == [
        (0, 0), (0.1, 100), (0.25, 0), (1.1, 0)]
    assert {(key["inSlope"], key["outSlope"], key["tangentMode"]) for key in keys} == {
        ("Infinity", "Infinity", 103)}


def test_unity_bindings_are_checksums_of_the_names(cli, data):
    options = ["path=Rig/Tête", "prefix=face.", "naming=apple", "rename=earWiggle=ear"]
    clip = load_clip(cli.convert(
        data / "capture/face.wide.csv", "a.anim", *(f"--write={each}" for each in options)))
    names = ["face.jawOpen", "face.mouthSmileLeft", "face.ear"]
    bindings = clip["m_ClipBindingConstant"]["genericBindings"]

    assert list(curves_of(clip)) == ["blendShape." + name for name in names]
    assert [(each["path"], each["attribute"]) for each in bindings] == [
        (zlib.crc32("Rig/Tête".encode()), zlib.crc32(name.encode())) for name in names]


def test_names_stay_text_in_unity(cli, awkward):
    clip = load_clip(cli.convert(awkward, "null.anim"))

    assert clip["m_Name"] == "null"
    assert list(curves_of(clip)) == ["blendShape." + name for name in AWKWARD]
    assert [event["data"] for event in clip["m_Events"]] == AWKWARD


def test_godot_4_holds_triples(cli, data):
    resource = load_resource(cli.convert(
        data / "cues/rhubarb.tsv", "a.tres", "--write=loop=yes", "--no-coarticulate"))

    assert (resource["length"], resource["loop_mode"]) == (1.1, 1)
    assert {
        "path": "Head:viseme_aa", "interp": 0, "keys": [0, 1, 0, 0.1, 1, 1, 0.25, 1, 0, 1.1, 1, 0],
    } in tracks_of(resource, "blend_shape")


def test_godot_3_weights_are_never_integers(cli, data):
    written = cli.convert(data / "capture/track.json", "a.tres", "--write=version=3")
    track = tracks_of(load_resource(written), "value")[0]

    assert written.read_text().startswith('[gd_resource type="Animation" format=2]')
    assert (track["path"], track["interp"]) == ("Head:blend_shapes/viseme_aa", 1)
    assert repr(track["keys"]["values"]) == "[0.0, 1.0, 0.0]"


def test_godot_events_at_one_time_get_a_track_each(cli, data):
    tracks = tracks_of(load_resource(cli.convert(data / "capture/track.json", "a.tres")), "method")
    assert [(each["keys"]["times"], each["keys"]["values"][0]["args"]) for each in tracks] == [
        ([0.2], ["nod"]), ([0.2], ["marker"])]


def test_names_stay_text_in_godot(cli, awkward):
    resource = load_resource(cli.convert(awkward, "a.tres"))
    [events] = tracks_of(resource, "method")

    assert resource["length"] == 1
    assert [each["path"] for each in tracks_of(resource, "blend_shape")] == [
        "Head:" + name for name in AWKWARD]
    assert [key["args"][0] for key in events["keys"]["values"]] == AWKWARD


def test_godot_refuses_its_separators_in_a_name(cli, data):
    result = cli.run(
        "convert", data / "cues/rhubarb.tsv", "-o", "a.tres", "--write=prefix=a:", status=1)
    assert "rename it" in result.stderr


@pytest.mark.parametrize("name", [
    "cues/lame.pgo", "cues/good-morning.txt", "capture/llf-speech-head.csv",
    "capture/iphone-take.bsf",
])
def test_real_files_move(cli, shared, name):
    unity = cli.convert(shared / "samples" / name, "a.anim").read_text()
    godot = load_resource(cli.convert(shared / "samples" / name, "a.tres"))

    assert max(map(float, re.findall(r" value: (.*)", unity))) > 15
    assert sum(len(set(each["keys"][2::3])) > 1 for each in tracks_of(godot, "blend_shape")) > 5


def test_a_rename_finds_its_channel_in_any_spelling(cli):
    take = cli.write("t.csv", "time,JawOpen\n0,0\n0.1,1\n")
    args = ["-o", "a.tres", "--write", "rename=jaw_open=Gape,mouthX=Y", "--write", "naming=vrchat"]
    notes = cli.run("convert", take, *args).stderr
    assert '"Head:Gape"' in (cli.folder / "a.tres").read_text()
    assert "no such channel: “mouthX”" in notes and "is for the meta rig" in notes


def test_events_need_a_receiver(cli):
    line = cli.write("a.tsv", "0\tD\n0.5\tA\n1\tX\n")
    for name, option in [("a.anim", "event-function="), ("a.tres", "event-method=")]:
        cli.run("convert", line, "-o", name, "--event", "0.2=nod", "--write", option, status=2)


def test_the_sample_rate_can_be_set(cli):
    line = cli.write("a.tsv", "0\tD\n0.5\tA\n1\tX\n")
    clip = cli.convert(line, "a.anim", "--write", "sample-rate=60")
    assert "m_SampleRate: 60\n" in clip.read_text()


def test_a_repeated_option_of_pairs_adds_up(cli):
    line = cli.write("line.tsv", "0\tX\n0.2\tD\n0.5\tA\n0.8\tX\n")
    clip = cli.convert(line, "a.anim", "--write", "rename=aa=Open", "--write", "rename=PP=Shut")
    assert "blendShape.Open" in clip.read_text() and "blendShape.Shut" in clip.read_text()
