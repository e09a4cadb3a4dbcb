"""Live2D's motions and expressions, held to the rules of Cubism's own reader."""

import json
import re

import pytest
from curves import sample, speech, table
from engine_files import curves_of, named_track, options

AWKWARD = ['"a"\\', "b: #c", "d\ne", "=1]", "あ😀"]


def load(path):
    """Parses the file after checking what the native reader would refuse."""
    text = path.read_text("utf-8")
    assert not re.search(r"[0-9][ \t\]}eE]", re.sub(r'"(\\.|[^"\\])*"', '""', text))
    assert "\\u" not in text
    return json.loads(text)


def export(cli, source, *args):
    return curves_of(load(cli.convert(source, "a.motion3.json", *args)))


def model(cli, **groups):
    return cli.write("hero.model3.json", json.dumps({"Version": 3, "Groups": [
        {"Target": "Parameter", "Name": name, "Ids": ids} for name, ids in groups.items()]}))


@pytest.mark.parametrize("name", ["cues/rhubarb.tsv", "capture/track.json", "capture/face.bsf"])
def test_counts_are_exact_and_nothing_fades(cli, data, name):
    motion = load(cli.convert(data / name, "a.motion3.json", "--event=0.05=あ"))
    meta, curves = motion["Meta"], curves_of(motion)
    n_points = sum(map(len, curves.values()))

    assert (meta["FadeInTime"], meta["FadeOutTime"]) == (0, 0)
    assert (meta["CurveCount"], meta["TotalPointCount"]) == (len(curves), n_points)
    assert meta["TotalSegmentCount"] == n_points - len(curves)
    assert meta["UserDataCount"] == len(motion["UserData"])
    assert meta["TotalUserDataSize"] == sum(len(e["Value"].encode()) for e in motion["UserData"])
    assert {(keys[0][0], keys[-1][0]) for keys in curves.values()} == {(0, meta["Duration"])}


def test_members_are_those_that_cubism_writes(cli, data, shared):
    theirs = load(shared / "samples/engines/live2d-mark.motion3.json")
    ours = load(cli.convert(data / "capture/track.json", "a.motion3.json"))
    assert list(ours) == list(theirs)
    assert [name for name in ours["Meta"] if "Fade" not in name] == list(theirs["Meta"])
    assert list(ours["Curves"][0]) == list(theirs["Curves"][0])
    assert list(ours["UserData"][0]) == list(theirs["UserData"][0])

    theirs = load(shared / "samples/engines/live2d-haru.exp3.json")
    ours = load(cli.convert(data / "capture/track.json", "a.exp3.json"))
    assert ours["Type"] == theirs["Type"]
    assert list(ours["Parameters"][0]) == list(theirs["Parameters"][0])


def test_cues_are_steps_and_lose_nothing(cli, data):
    result = cli.run("convert", data / "cues/rhubarb.tsv", "-o", "a.motion3.json",
                     "--no-coarticulate")
    mouth = load(cli.folder / "a.motion3.json")["Curves"][0]

    assert mouth["Id"] == "ParamMouthOpenY"
    assert mouth["Segments"][:8] == [0, 0, 2, 0.1, 1, 2, 0.25, 0]
    assert "left out" not in result.stderr


@pytest.mark.parametrize("style", ["neutral", "mumble", "shout"])
def test_the_mouth_closes_on_every_coarticulated_pp(cli, style):
    rows = [row.split() for row in speech(20).splitlines()]
    source = cli.write("a.tsv", speech(20))
    mouth = export(cli, source, "--coarticulate", "--style", style)["ParamMouthOpenY"]
    closures = [(float(a[0]), float(b[0])) for a, b in zip(rows, rows[1:]) if a[1] == "A"]

    assert closures and max(value for _, value in mouth) > 0.15
    for start, end in closures:
        assert min(sample(mouth, start + (end - start) * i / 100) for i in range(101)) < 0.03


def test_the_face_reaches_the_standard_parameters(cli):
    source = cli.write("a.csv", table(
        jawOpen=[0, 0.3], mouthPucker=[0, 0.5], eyeBlinkLeft=[0, 1], eyeBlinkRight=[0, 0],
        browDownRight=[0, 0.5], LeftEyeYaw=[0, 0.61], RightEyeYaw=[0, 0.61], HeadYaw=[0, 0.1],
        HeadPitch=[0, -0.2], HeadRoll=[0, 1], breath=[0, 1], cheekPuff=[0, 1]))
    notes = cli.run("convert", source, "-o", "a.motion3.json").stderr
    curves = curves_of(load(cli.folder / "a.motion3.json"))

    assert {name: keys[-1][1] for name, keys in curves.items()} == pytest.approx({
        "ParamMouthOpenY": 0.5, "ParamMouthForm": -0.4, "ParamEyeLOpen": 0, "ParamEyeBallX": -1,
        "ParamBrowRY": -0.5, "ParamAngleX": 5.7296, "ParamAngleY": -11.4592, "ParamAngleZ": 30,
        "ParamBreath": 1}, abs=1e-3)
    assert "cut off" in notes and "no place for them: “cheekPuff”\n" in notes


def test_thinning_bounds_the_parameter_itself(cli):
    source = cli.write("a.tsv", speech(10))
    exact = export(cli, source, "--coarticulate", "--epsilon=0")

    for name, keys in export(cli, source, "--coarticulate").items():
        assert len(keys) < len(exact[name])
        assert max(abs(sample(keys, time) - value) for time, value in exact[name]) <= 0.015


def test_ids_come_from_the_model(cli):
    source = cli.write("a.csv", table(jawOpen=[0, 1], eyeBlinkRight=[0, 1], HeadYaw=[0, 0.1]))
    old = model(cli, EyeBlink=["LidRight", "LidLeft"], LipSync=["PARAM_A", "PARAM_B"])

    assert list(export(cli, source, *options(model3=old))) == [
        "PARAM_A", "PARAM_B", "LidRight", "PARAM_ANGLE_X"]
    assert list(export(cli, source, *options(
        model3=old, parameter="Own", rename="ParamAngleX=Turn"))) == ["Own", "LidRight", "Turn"]
    assert "names no lip-sync" in cli.run(
        "convert", source, "-o", "a.motion3.json", *options(model3=model(cli, LipSync=[]))).stderr


def test_from_cues_names_the_mouth(cli, data):
    cli.run("from-cues", data / "cues/rhubarb.tsv", "-o", "a.motion3.json", "--live2d-param", "A")
    assert "A" in curves_of(load(cli.folder / "a.motion3.json"))


@pytest.mark.parametrize("text, cause", [
    ('{"Groups": [', "m.json:1: the JSON ends too soon"),
    ('{"Curves": []}', "m.json: this is not a .model3.json"),
    ('{"Groups": [{"Name": "LipSync", "Ids": [3]}]}', "m.json: Groups[0].Ids[0]: expected text"),
])
def test_a_bad_model_is_named(cli, data, text, cause):
    cli.write("m.json", text)
    assert cause in cli.run("convert", data / "cues/rhubarb.tsv", "-o", "a.motion3.json",
                            *options(model3="m.json"), status=1).stderr


def test_names_stay_text_or_are_refused(cli):
    source = cli.write("a.json", named_track(["aa"], AWKWARD))
    motion = load(cli.convert(source, "a.motion3.json", *options(parameter="".join(AWKWARD))))
    assert [event["Value"] for event in motion["UserData"]] == AWKWARD
    assert motion["Curves"][0]["Id"] == "".join(AWKWARD)

    source = cli.write("a.json", named_track(["aa"], ["bell\a"]))
    assert "“bell" in cli.run("convert", source, "-o", "a.motion3.json", status=1).stderr


@pytest.mark.parametrize("args, mouth, lid", [
    (options(time=0.05), 0.25, -0.5), ([], 1, 0), (["--start=0.1", *options(time=0.1)], 0.5, -1),
])
def test_an_expression_is_an_offset_from_rest(cli, args, mouth, lid):
    source = cli.write("a.csv", table(jawOpen=[0, 0.3, 0.6], eyeBlinkLeft=[0, 1, 0]))
    assert load(cli.convert(source, "a.exp3.json", *args))["Parameters"] == [
        {"Id": "ParamMouthOpenY", "Value": mouth, "Blend": "Add"},
        {"Id": "ParamEyeLOpen", "Value": lid, "Blend": "Add"}]


def test_there_is_no_pose_past_the_end(cli, data):
    assert "no pose at 9 s" in cli.run("convert", data / "cues/rhubarb.tsv", "-o", "a.exp3.json",
                                       *options(time=9), status=1).stderr


VOWELS = ["ParamA", "ParamI", "ParamU", "ParamE", "ParamO"]
SUNG = "time,aa,I,U,E,O\n" + "".join(
    f"{i},{','.join(str(int(i == j)) for j in range(5))}\n" for i in range(5))


@pytest.mark.parametrize("ids", [VOWELS, [f"PARAM_{vowel}" for vowel in "AIUEO"]])
def test_each_vowel_has_its_own_parameter(cli, ids):
    curves = export(cli, cli.write("a.csv", SUNG), *options(model3=model(cli, LipSync=ids)))

    assert not {"ParamMouthOpenY", "PARAM_MOUTH_OPEN_Y"} & set(curves)
    for time in range(5):
        assert [sample(curves[name], time) for name in ids] == pytest.approx(
            [int(i == time) for i in range(5)], abs=0.02)


def test_cues_and_captures_become_vowels(cli):
    flags = options(model3=model(cli, LipSync=[*VOWELS, "ParamMouthOpenY"]))
    cues = export(cli, cli.write("a.tsv", "0\tX\n0.2\tD\n0.7\tE\n0.9\tX\n1\tX\n"), *flags,
                  "--no-coarticulate")
    take = export(cli, cli.write("a.csv", table(
        jawOpen=[0, 0.6, 0.6, 0.12, 0.12, 0], mouthPucker=[0, 0, 0, 0.85, 0.85, 0],
        mouthFunnel=[0, 0, 0, 0.5, 0.5, 0])), *flags)

    def held(name, time):
        return [value for start, value in cues[name] if start <= time][-1]

    assert [held(name, 0.3) for name in VOWELS] == [1, 0, 0, 0, 0]
    assert [held(name, 0.8) for name in VOWELS] == [0, 0, 0, 0, 1]
    assert held("ParamMouthOpenY", 0.3) == 1
    assert [max(VOWELS, key=lambda name: sample(take[name], time)) for time in (0.15, 0.35)] == [
        "ParamA", "ParamU"]


def test_a_lone_vowel_opens_the_mouth_for_all(cli):
    curves = export(cli, cli.write("a.csv", SUNG), *options(model3=model(cli, LipSync=["ParamA"])))
    assert sample(curves["ParamA"], 4) > 0.7 and "ParamO" not in curves


def test_an_expression_takes_the_widest_vowel(cli):
    source = cli.write("a.tsv", "0\tX\n0.2\tE\n0.9\tX\n1\tX\n")
    pose = load(cli.convert(source, "a.exp3.json", "--no-coarticulate",
                            *options(model3=model(cli, LipSync=VOWELS))))
    values = {parameter["Id"]: parameter["Value"] for parameter in pose["Parameters"]}

    assert [values[name] for name in VOWELS] == [0, 0, 0, 0, 1]
