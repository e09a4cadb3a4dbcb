"""Bad input is refused with its file, its line or member, and the cause."""

import os

import pytest

HOURS = "past the limit of 6 hours"
CHANNELS = "more channels than the limit of 4096"
RATE = "outside the limits of 1 to 1000 fps"
TOO_MANY = range(4097)

# Name: the sample, what is replaced in it and by what, then the place and the cause.
SPOILED = {
    "nan.tsv": ("cues/rhubarb.tsv", "0.25", "nan", ":3:", "“nan”"),
    "nan.xml": ("cues/rhubarb.xml", 'end="0.25"', 'end="NaN"', ":9:", "“NaN”"),
    "nan.json": ("cues/rhubarb.cues.json", "0.25", "NaN", ": mouthCues[1].end:", "finite"),
    "nan.dat": ("cues/moho.dat", "7 ", "nan ", ":4:", "“nan”"),
    "nan.pgo": ("cues/papagayo.pgo", "6 AI", "nan AI", ":15:", "“nan”"),
    "nan.TextGrid": ("cues/praat.TextGrid", "0.25", "nan", ":39:", "“nan”"),
    "inf.csv": ("capture/face.livelink.csv", "0.4500000000", "inf", ":3:", "“JawOpen”"),
    "nan.bsf": ("capture/face.bsf", "0.4770972", "NaN", ":1:", "frame 2, found “NaN”"),
    "infinite.csv": ("capture/long.csv", "0.2500", "inf", ":7:", "“inf”"),
    "infinite.json": ("capture/face.a2f.json", "0.75", "1e999", ": weightMat[1][0]:", "finite"),
    "past-a-float.csv": ("capture/face.wide.csv", "0.75", "1e39", ":4:", "“1e39”"),
    "backwards.tsv": ("cues/rhubarb.tsv", "0.37", "0.17", ":4:", "backwards"),
    "backwards.marks": ("cues/polly.marks", "160", "16", ": [4]:", "backwards"),
    "backwards.csv": ("capture/face.livelink.csv", "30:04", "29:04", ":6:", "backwards"),
    "backwards-long.csv": ("capture/long.csv", "0.3000,aa", "0.05,aa", ":7:", "backwards"),
    "backwards.json": ("capture/track.json", "[0.1,", "[0.6,", ": channels[0].keys[2]:", "back"),
    "backwards.bsf": ("capture/face.bsf", "0.301", "0.101", ":", "backwards at frame 3"),
    "overlap.xml": ("cues/rhubarb.xml", 'end="0.25"', 'end="0.3"', ":10:", "overlaps"),
    "overlap.json": ("cues/rhubarb.cues.json", "0.25", "0.3", ": mouthCues[2]:", "overlaps"),
    "overlap.TextGrid": ("cues/praat.TextGrid", "0.25", "0.3", ":42:", "overlaps"),
    "short-row.csv": ("capture/face.wide.csv", ",0.125", "", ":3:", "3 cells"),
    "long-row.csv": ("capture/face.wide.csv", "0.125", "0,125", ":3:", "5 cells"),
    "long-key.csv": ("capture/long.csv", "0.2500", "0,25", ":7:", "4 cells"),
    "short-row.json": ("capture/face.a2f.json", "0.75, ", "", ": weightMat[1]:", "1 values"),
    "short-frame.bsf": ("capture/face.bsf", "MouthPucker,0.9;", "", ":1:", "frame 3 has 1"),
    "twice.csv": ("capture/face.wide.csv", "earWiggle", "JawOpen", ":1:", "duplicate"),
    "time-twice.csv": ("capture/face.wide.csv", "earWiggle", "Time", ":1:", "duplicate"),
    "value-twice.csv": ("capture/long.csv", "value", "value,value", ":1:", "duplicate"),
    "twice.json": ("capture/track.json", '"name": "PP"', '"name": "aa"', ": channels[1]:", "dup"),
    "twice.a2f.json": ("capture/face.a2f.json", "mouthPucker", "jawOpen", ":", "duplicate"),
    "late.tsv": ("cues/rhubarb.tsv", "1.10", "21600.01", ":8:", HOURS),
    "late.xml": ("cues/rhubarb.xml", "1.10", "1e9", ":", HOURS),
    "late.dat": ("cues/moho.dat", "25 ", "999999999 ", ":9:", HOURS),
    "late.pgo": ("cues/papagayo.pgo", "\n30\n", "\n999999999\n", ":4:", HOURS),
    "late.pg2": ("cues/papagayo-ng.pg2", ": 18", ": 1e300", ":", HOURS),
    "late.marks": ("cues/polly.marks", "420", "1e12", ": [6]:", HOURS),
    "late.TextGrid": ("cues/praat.TextGrid", "0.8", "1e6", ":", HOURS),
    "late.csv": ("capture/face.livelink.csv", "11:54:30:04", "19:54:30:04", ":6:", HOURS),
    "late-long.csv": ("capture/long.csv", "0.5000,PP", "1e9,PP", ":10:", HOURS),
    "late.json": ("capture/track.json", '"duration": 0.5', '"duration": 1e9', ":", HOURS),
    "late-batch.json": ("capture/azure-batches.json", ": 2,", ": 2e9,", ":", HOURS),
    "late.bsf": ("capture/face.bsf", "0.301", "30100.0", ":", HOURS),
    "still.pgo": ("cues/papagayo.pgo", "\n24\n", "\n0\n", ":3:", RATE),
    "fast.pg2": ("cues/papagayo-ng.pg2", ": 24", ": 1001", ":", RATE),
    "fast.json": ("capture/track.json", "30.0", "1e9", ":", RATE),
    "slow.a2f.json": ("capture/face.a2f.json", ": 25", ": 0.5", ":", RATE),
}

# Name: a function that makes the content, so that large ones exist only for their own test.
MADE = {
    "empty.tsv": (lambda: "", ":", "empty"),
    "blank.csv": (lambda: "\ufeff \r\n", ":", "empty"),
    "picture.png": (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", ":", "picture"),
    "picture.pgo": (lambda: b"\xff\xd8\xff\xe0\0\x10JFIF\0", ":", "picture"),
    "letter.txt": (lambda: "Dear Zoë,\n", ":", "begins “Dear Zoë,”"),
    "other.json": (lambda: '{"name": "my-package"}', ":", "not a cue or capture file"),
    "half-a-letter.tsv": (lambda: "0\tX\n".encode("utf-16")[:-1], ":", "not valid UTF-16"),
    "cut.json": (lambda: '{"mouthCues": [\n{"start": 0', ":2:", "cut short"),
    "cut.xml": (lambda: "<rhubarbResult>\n<mouthCues>", ":2:", "not valid XML"),
    "cut.pgo": (lambda: "lipsync version 1\na.wav\n24\n", ":3:", "cut short"),
    "stump.bsf": (lambda: "0,JawOpen,0;^,1; 0.2,JawOpen,1;^", ":1:", "a time and a name"),
    "cut.bsf": (lambda: "0.1,JawOpen,0;^0.2,JawOpen,0.", ":1:", "inside frame 2"),
    "fast.csv": (lambda: "time,jawOpen\n0,0\n0.0001,1\n", ":", RATE),
    "deep.json": (lambda: "[" * 100_000, ":1:", "limit of 256 levels"),
    "just-too-deep.json": (lambda: "[" * 257 + "]" * 257, ":1:", "limit of 256 levels"),
    "deep.xml": (lambda: "<rhubarbResult>" + "<a>" * 100_000, ":1:", "limit of 256 levels"),
    "many.json": (lambda: "[" + "{}," * 6_000_001 + "0]", ":", "limit of 6 million"),
    "many.xml": (lambda: "<rhubarbResult>" + "<a/>" * 6_000_001, ":", "limit of 6 million"),
    "attributes.xml": (
        lambda: "<a " + "".join(f"a{i}='' " for i in TOO_MANY) + "/>", ":1:", "limit of 1000"),
    "wide.csv": (
        lambda: "time" + "".join(f",c{i}" for i in TOO_MANY) + "\n0" + ",0" * 4097,
        ":1:", CHANNELS),
    "endless.csv": (lambda: "time" + ",jawOpen" * 600_000, ":1:", "limit of 4096 channels"),
    "wide-long.csv": (
        lambda: "time,channel,value\n" + "".join(f"0,c{i},0\n" for i in TOO_MANY),
        ":4098:", CHANNELS),
    "wide.bsf": (lambda: "0," + "".join(f"c{i},0;" for i in TOO_MANY) + "^", ":1:", CHANNELS),
}


def assert_refused(cli, name, place, cause):
    message = cli.run("convert", name, "-o", "out.json", status=1).stderr
    assert message.startswith(f"lipwright-cli: {name}{place} ")
    assert cause in message
    assert not (cli.folder / "out.json").exists()


@pytest.mark.parametrize("name", SPOILED)
def test_spoiled(cli, data, name):
    sample, old, new, place, cause = SPOILED[name]
    cli.write(name, (data / sample).read_text("utf-8").replace(old, new, 1))
    assert_refused(cli, name, place, cause)


@pytest.mark.parametrize("name", MADE)
def test_made(cli, name):
    make, place, cause = MADE[name]
    path = cli.write(name, make())
    assert_refused(cli, name, place, cause)
    path.unlink()


@pytest.mark.parametrize("name, start, size, cause", [
    ("huge.csv", "time,jawOpen\n", 1 << 30, "limit of 1 GiB"),
    ("huge.json", '{"mouthCues": [', 1 << 30, "limit of 1 GiB"),
    ("huge.xml", "<rhubarbResult>", 128 << 20, "limit of 128 MiB"),
])
def test_too_large(cli, name, start, size, cause):
    os.truncate(cli.write(name, start + " " * 5000), size + 1)
    assert_refused(cli, name, ":", cause)


@pytest.mark.parametrize("make, cause", [
    (os.mkdir, "folder"), (os.mkfifo, "pipe"), (lambda path: None, "No such file"),
], ids=["folder", "pipe", "missing"])
def test_not_a_file(cli, make, cause):
    make(cli.folder / "take.csv")
    assert_refused(cli, "take.csv", ":", cause)


def test_export_too_large(cli):
    source = cli.write("long.tsv", "0.0\tD\n21600.0\tX\n")
    result = cli.run("convert", source, "-o", "a.bsf", "--out-fps", 1000, "--no-coarticulate",
                     status=1)
    assert "limit of 1 GiB for reading it" in result.stderr


def test_curves_named_as_other_columns_read_back(cli):
    names = ["Time", "Timecode", "timestamp", "frame", "id", "face", "success", "frame_curve"]
    rows = "".join(f"{time},{name},{time}\n" for name in names for time in (0, 0.5, 1))
    source = cli.write("a.csv", "time,channel,value\n" + rows)
    assert "“Time_curve”" in cli.run("convert", source, "-o", "a.wide.csv").stderr
    assert cli.read("a.wide.csv").startswith(
        b"time,Time_curve,Timecode_curve,timestamp_curve,frame_curve_curve,id_curve,face_curve,"
        b"success_curve,frame_curve\n")
    assert cli.convert("a.wide.csv", "b.wide.csv").read_bytes() == cli.read("a.wide.csv")


def test_more_numbers_than_a_tree_could_hold_are_read(cli):
    row = "[" + "0," * 54 + "1]"
    batch = '{"FrameIndex": %d, "BlendShapes": [' + ",".join([row] * 600) + "]}\n"
    source = cli.write("long.json", "".join(batch % (600 * i) for i in range(200)))

    assert cli.inspect(source)["duration"] == pytest.approx(2000, abs=0.02)


def test_the_limits_themselves_are_allowed(cli):
    wide = "time" + "".join(f",c{i}" for i in range(4096)) + "\n0" + ",0" * 4096
    deep = '{"mouthCues": [], "deep": ' + "[" * 255 + "]" * 255 + "}"

    assert cli.inspect(cli.write("a.tsv", "0.0\tD\n21600.0\tX\n"))["duration"] == 21600
    assert len(cli.inspect(cli.write("a.csv", wide))["channels"]) == 4096
    assert cli.inspect(cli.write("a.json", deep))["format"] == "rhubarb-json"
