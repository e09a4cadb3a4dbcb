"""Captures as trackers and scripts really write them, and mappings of their curves."""

import csv
import json
import math

import pytest
from curves import read_table, table
from engine_files import load_clip, unity_curves


def channels_of(found):
    return {channel["name"]: channel for channel in found["channels"]}


def read_livelink(path):
    heading, *rows = csv.reader(path.read_text().splitlines())
    return {name: [float(row[i]) for row in rows] for i, name in enumerate(heading) if i > 1}


def write_mapping(cli, *rows):
    return cli.write("map.csv", "\n".join(["source,target,weight", *rows, ""]))


@pytest.mark.parametrize("name, flags, n_keys, duration, peak_time, note", [
    ("frame-size-column.csv", ["--fps=25"], 6, 0.4, 0.24, "“FrameHeight”"),
    ("head-degrees.csv", [], 6, 0.2, 0.12, "read as degrees"),
    ("row-per-shape.csv", [], 6, 0.2, 0.12, ""),
    ("two-faces.csv", [], 6, 0.2, 0.12, "there are 2 faces"),
    ("late-clock.csv", [], 6, 0.2, 0.12, "the clock began at 812.5 s"),
    ("lost-face.csv", [], 5, 0.2, 0.12, "from line 4"),
    ("mediapipe-named.json", [], 6, 0.2, 0.12, "milliseconds"),
    ("facecap.txt", [], 6, 0.085, 0.051, ""),
    ("beat.json", [], 6, 0.1667, 0.1, ""),
    ("older-names.a2f.json", [], 6, 0.1667, 0.1, "older shapes"),
])
def test_the_jaw_opens_on_time(cli, data, name, flags, n_keys, duration, peak_time, note):
    found = cli.inspect(data / "capture" / name, *flags)
    jaw = channels_of(found)["jawOpen"]

    assert (jaw["keys"], jaw["max"], found["duration"], jaw["peak_time"]) == pytest.approx(
        (n_keys, 0.9, duration, peak_time), abs=1e-4)
    assert note in "\n".join(found["notes"])


@pytest.mark.parametrize("name, fps, others", [
    ("row-per-shape.csv", 25, {"eyeBlinkLeft": 0.1}),
    ("two-faces.csv", 25, {}),
    ("beat.json", 30, {"browInnerUp": 0.1}),
    ("older-names.a2f.json", 30, {"eyeBlinkLeft": 0.2, "browDownLeft": 0.3}),
])
def test_the_rate_and_the_other_curves(cli, data, name, fps, others):
    found = cli.inspect(data / "capture" / name)
    assert found["fps"] == fps
    assert {c["name"]: c["max"] for c in found["channels"]} == {"jawOpen": 0.9, **others}


def test_pythons_nan_is_a_lost_face(cli):
    frames = [{"time": i / 10, "jawOpen": jaw} for i, jaw in enumerate([0, math.nan, 0.9, 0])]
    jaw = channels_of(cli.inspect(cli.write("a.json", json.dumps(frames))))["jawOpen"]
    assert (jaw["keys"], jaw["max"], jaw["peak_time"]) == (3, 0.9, 0.2)


def test_the_rate_may_stand_in_the_metadata(cli):
    frames = [{"frame": i, "blendshapes": {"jawOpen": i / 10}} for i in range(6)]
    text = json.dumps({"metadata": {"fps": 25}, "frames": frames})
    found = cli.inspect(cli.write("a.json", text))
    assert (found["fps"], found["duration"]) == (25, 0.2)


@pytest.mark.parametrize("name, degrees", [
    ("head-degrees.csv", 2.7), ("degrees.csv", 25), ("facecap.txt", 18)])
def test_degrees_become_radians(cli, data, name, degrees):
    yaw = read_livelink(cli.convert(data / "capture" / name, "a.livelink.csv"))["HeadYaw"]
    assert math.degrees(max(map(abs, yaw))) == pytest.approx(degrees, abs=1e-4)


def test_unity_gets_converted_values(cli, data):
    def convert(name, *args):
        return cli.convert(data / "capture" / name, "a.anim", *args)

    assert unity_curves(convert("percent.csv"))["jawOpen"] == [[0, 0], [0.5, 55], [1, 0]]
    late = unity_curves(convert("late-clock.csv"))["jawOpen"]
    assert [0.12, 90] in late and late[-1] == [0.2, 0]

    [turn] = load_clip(convert("degrees.csv", "--write=head=Head"))["m_EulerCurves"]
    assert max(abs(key["value"]["y"]) for key in turn["curve"]["m_Curve"]) == pytest.approx(25)


def test_the_note_on_faces_says_how_to_pick_one(cli, data):
    path = data / "capture/two-faces.csv"
    assert "--read face=" in cli.run("inspect", path).stderr
    assert channels_of(cli.inspect(path, "--read=face=1"))["jawOpen"]["max"] == 0.05


@pytest.mark.parametrize("text", [
    "word,start,end\nHi,0,0.5\n", "start_ms,end_ms,label\n0,100,M\n", "onset,offset\n0,1\n",
    "time,duration,phoneme\n0,0.1,M\n", "start,end,name,score\n0,1,Hi,0.9\n"])
@pytest.mark.parametrize("reader", ["wide-csv", "long-csv"])
def test_timed_labels_are_no_curves(cli, text, reader):
    cli.run("inspect", cli.write("a.csv", text), "--from", reader, status=1)


@pytest.mark.parametrize("text", [
    "value,time,level\njawOpen,0,0.2\njawOpen,0.5,0.9\n",
    "a,value,b\n0,jawOpen,0.2\n0.5,jawOpen,0.9\n"])
def test_a_column_of_names_may_be_headed_value(cli, text):
    jaw = channels_of(cli.inspect(cli.write("a.csv", text)))["jawOpen"]
    assert (jaw["max"], jaw["peak_time"]) == (0.9, 0.5)


def test_a_header_of_thousands_of_clocks_is_refused(cli):
    path = cli.write("a.csv", "jawOpen" + ",time" * 4000 + ("\n0" + ",0" * 4000) * 130)
    assert "appears twice" in cli.run("inspect", path, status=1).stderr


@pytest.mark.parametrize("title", ["", "time,12:30:00\n"])
@pytest.mark.parametrize("names", [["0", "1"], ["jawOpen", "7"]])
def test_curves_may_be_named_by_numbers(cli, title, names):
    path = cli.write("a.csv", f"{title}time,{','.join(names)}\n0,0,0\n0.1,1,0.5\n")
    assert list(channels_of(cli.inspect(path))) == names


@pytest.mark.parametrize("text", [
    "bs,jawOpen\n" + "".join(f"k,{ms}{',0' * 10},0.5\n" for ms in (-100, 0, 100)),
    "time,jawOpen\n-0.1,0\n0,1\n0.1,0\n"])
def test_a_clock_that_starts_below_zero(cli, text):
    path = cli.write("a.txt", text)
    assert cli.inspect(path)["duration"] == 0.2
    assert "before the clip" in cli.run("inspect", path, "--read=keep-start=true", status=1).stderr


def test_older_names_reach_live_link(cli, data):
    rows = read_livelink(cli.convert(data / "capture/older-names.a2f.json", "a.livelink.csv"))
    assert (rows["JawOpen"][3], rows["EyeBlinkLeft"][3]) == pytest.approx((0.9, 0.2))


def test_a_maya_prefix_reaches_cues_and_lists(cli):
    cli.write("a.csv", "time,blendShape1.jawOpen\n0,0\n0.2,0.7\n0.4,0.1\n0.6,0\n")
    assert " AI\n" in cli.convert("a.csv", "a.dat").read_text()
    assert " AI\n" not in cli.convert("a.csv", "a.dat", "--mute=jaw").read_text()


def test_live_link_needs_a_column_that_moves(cli, data):
    args = ["convert", data / "capture/openface.csv", "-o", "a.livelink.csv"]
    message = cli.run(*args, status=1).stderr.splitlines()[-1]
    assert all(part in message for part in ("61 columns", "“AU26_r”", "mapping file"))
    assert not (cli.folder / "a.livelink.csv").exists()

    cli.run(*args, "--retarget", write_mapping(cli, "AU26_r,jawOpen,0.2", "pose_Ry,HeadYaw,-1"))
    rows = read_livelink(cli.folder / "a.livelink.csv")
    assert (rows["JawOpen"][3], rows["HeadYaw"][3]) == pytest.approx((0.9, -0.27))


def test_mapped_columns_reach_cues(cli, data):
    mapping = write_mapping(cli, "au26_r,jawOpen,0.2", "AU99_r,jawLeft,1")
    notes = cli.run("convert", data / "capture/openface.csv", "-o", "a.dat", "--retarget", mapping)
    assert " AI\n" in (cli.folder / "a.dat").read_text()
    assert "does not have: “AU99_r”" in notes.stderr and "change nothing" not in notes.stderr


@pytest.mark.parametrize("more, jaw", [([], "jawOpen"), (["jawOpen,Gape,1"], "Gape")])
def test_a_mapping_exchanges_two_angles(cli, more, jaw):
    take = cli.write("a.csv", table(jawOpen=[0, 1], HeadYaw=[0.1, 0.2], HeadPitch=[0, 0.4]))
    mapping = write_mapping(cli, "HeadYaw,HeadPitch,1", "head_pitch,HeadYaw,-1", *more)

    assert read_table(cli.convert(take, "b.wide.csv", "--retarget", mapping)) == {
        "time": [0, 0.1], jaw: [0, 1], "HeadPitch": [0.1, 0.2], "HeadYaw": [0, -0.4]}
    assert read_table(cli.convert(take, "b.wide.csv", "--retarget", mapping, "--neutral-frame=0"))[
        "HeadPitch"] == [0, 0.1]


def test_an_angle_goes_only_to_an_angle(cli, data):
    result = cli.run("convert", data / "capture/degrees.csv", "-o", "a.livelink.csv", "--retarget",
                     write_mapping(cli, "HeadYaw,Turn,1"), status=1)
    assert "map.csv:2: the angle “HeadYaw” can only go to an angle" in result.stderr


def test_a_batch_finds_them(cli, data):
    for name in ("facecap.txt", "beat.json", "mediapipe.json"):
        cli.write(f"in/{name}", (data / "capture" / name).read_bytes())
    cli.write("in/script.txt", "bs, she said,\nand left.\n")
    cli.run("batch", "in", "-o", "out", "--to", "wide-csv")

    assert sorted(path.name for path in (cli.folder / "out").glob("*.csv")) == [
        "beat.wide.csv", "facecap.wide.csv", "mediapipe.wide.csv"]


def test_separators_within_a_quoted_name_do_not_count(cli):
    name = "|rig|jawOpen|mouthClose|mouthFunnel|shape"
    take = cli.inspect(cli.write("a.csv", f'time,"{name}",jawOpen\n0,0,0\n0.1,1,0.5\n'))
    assert [channel["name"] for channel in take["channels"]] == [name, "jawOpen"]
