"""Results where settings meet: a line's ends, the rig, the crop, the hold and the lag."""

import json
import resource
from pathlib import Path

import pytest
from curves import read_table, read_track, sample, speech, table
from engine_files import Gltf, Vmd, load_resource, tracks_of, unity_curves

CLOSING_REST = "MohoSwitch1\n1 rest\n5 MBP\n8 AI\n13 rest\n"
VISEMES = "sil PP FF TH DD kk CH SS nn RR aa E I O U".split()


def cues_of(cli, path, *args):
    return cli.inspect(path, *args)["voices"][0]["cues"]


@pytest.fixture
def line(cli):
    return cli.write("line.dat", CLOSING_REST)


@pytest.mark.parametrize("args", [
    [], ["--coarticulate"], ["--smooth=0.03"], ["--lag=0.1"], ["--model=classic"], ["--step=2"],
    ["--no-coarticulate"], ["--no-coarticulate", "--lag=0.1"],
    ["--coarticulate", "--lag=0.1"], ["--retarget=meta", "--lag=0.1", "--lag-only=aa"],
])
def test_a_line_ends_at_rest(cli, line, args):
    def convert(name):
        return cli.convert(line, name, *args)

    unity = unity_curves(convert("a.anim"))
    assert max(value for _, value in unity["viseme_aa"]) > 10
    assert unity["viseme_aa"][-1] == [0.5, 0] and unity["viseme_sil"][-1] == [0.5, 100]

    tracks = tracks_of(load_resource(convert("a.tres")), "blend_shape")
    godot = {track["path"]: track["keys"] for track in tracks}
    assert godot["Head:viseme_aa"][-3:] == [0.5, 1, 0]

    spine = json.loads(convert("a.spine.json").read_text())
    assert spine["animations"]["lipsync"]["slots"]["mouth"]["attachment"][-1] == {
        "time": 0.5, "name": "mouth_x"}

    assert Gltf(convert("a.glb")).weight("viseme_aa", 0.5) == 0

    if "--retarget=meta" not in args:
        assert Vmd(convert("a.vmd")).opening(15) == 0
        mouth = json.loads(convert("a.motion3.json").read_text())["Curves"][0]
        assert (mouth["Id"], mouth["Segments"][-2:]) == ("ParamMouthOpenY", [0.5, 0])
        heading, *rows = convert("a.livelink.csv").read_text().splitlines()
        assert float(rows[-1].split(",")[heading.split(",").index("JawOpen")]) == 0


@pytest.mark.parametrize("args", [
    ["--coarticulate"], ["--no-coarticulate", "--smooth=0.03", "--smooth-only=jaw"],
    ["--no-coarticulate", "--style=shout", "--out-fps=25"], ["--style=shout", "--out-fps=25"],
])
@pytest.mark.parametrize("end", [0.983, 0.996])
def test_a_line_that_ends_between_frames_ends_at_rest(cli, args, end):
    cues = cli.write("a.tsv", f"0\tX\n0.2\tD\n0.7\tF\n0.9\tC\n{end}\tX\n")
    brows = cli.write("a.csv", table(100, browInnerUp=[0] * 98))
    curves = unity_curves(cli.convert(cues, "a.anim", brows, "--retarget=arkit", *args))

    assert {keys[-1][1] for keys in curves.values()} == {0}


@pytest.mark.parametrize("args, is_noted", [
    (["--lag=0.01"], False), (["--lag=0.25"], True), (["--lag=0.25", "--end=0.4"], False),
    (["--lag=-0.2"], True), (["--lag=-0.2", "--start=0.1"], False),
])
def test_the_note_on_what_a_lag_loses_is_true(cli, line, args, is_noted):
    result = cli.run("convert", line, "-o", "a.anim", *args)
    assert ("pushes some motion out" in result.stderr) == is_noted


def test_a_blended_mouth_eases_shut(cli):
    rows = read_table(cli.convert(cli.write("a.tsv", "0\tX\n0.2\tD\n1\tX\n"), "a.wide.csv",
                                  "--coarticulate"))
    assert rows["aa"][85] > 0.3 and rows["aa"][-1] == 0
    assert max(a - b for a, b in zip(rows["aa"], rows["aa"][1:])) < 0.16


@pytest.mark.parametrize("args", [
    ["--no-coarticulate"], ["--coarticulate"], ["--model=classic"]])
def test_every_mouth_shape_is_keyed(cli, line, args):
    assert set(unity_curves(cli.convert(line, "a.anim", *args))) == {f"viseme_{v}" for v in VISEMES}


def test_every_line_has_the_same_arkit_curves(cli, line):
    other = cli.write("other.tsv", speech(20))
    names = [set(unity_curves(cli.convert(each, "a.anim", "--retarget=arkit")))
             for each in (line, other)]

    # What speech never moves is left to the game's own expressions.
    assert names[0] == names[1] and "mouthPucker" in names[0] and "mouthFrownLeft" not in names[0]


def test_a_track_of_some_visemes_gets_the_others_in_an_engine(cli, line):
    cli.run("from-cues", line, "--out", "a.json")
    assert len(read_track(cli.folder / "a.json")) == 3
    assert len(unity_curves(cli.convert("a.json", "a.anim"))) == len(VISEMES)


@pytest.mark.parametrize("args", [
    ["--no-coarticulate"], ["--coarticulate"], ["--shift=0.3", "--lag=0"]])
def test_a_lagged_mouth_rests_until_it_speaks(cli, args):
    source = cli.write("a.tsv", "0\tD\n0.5\tX\n1\tX\n")
    track = read_track(cli.convert(source, "a.json", "--lag=0.3", *args))

    assert [sample(track["aa"], time) for time in (0, 0.28)] == pytest.approx([0, 0], abs=0.016)
    assert sample(track["aa"], 0.35) > 0.3


def test_the_offset_and_the_crop_are_one_cut(cli, data):
    take = data.parents[1] / "resources/demo/demo.csv"
    moved = read_table(cli.convert(take, "a.wide.csv", "--shift=-1", "--lag=0.3"))
    cropped = read_table(cli.convert(take, "b.wide.csv", "--start=1", "--lag=0.3"))

    assert len(set(moved["JawOpen"][:9])) > 1
    assert moved["JawOpen"] == pytest.approx(cropped["JawOpen"], abs=1e-4)


@pytest.mark.parametrize("name", ["a.dat", "a.pgo", "a.tsv"])
@pytest.mark.parametrize("args", [[], ["--min-hold=0.12"], ["--lag=0.08"], ["--step=2"]])
def test_a_cropped_cue_file_is_that_range_of_the_whole(cli, name, args):
    def frames(first, count, *crop):
        path = cli.convert(source, name, "--out-fps=25", *args, *crop)
        cues = cues_of(cli, path, *(["--fps=25"] if name == "a.dat" else []))
        return [next(shape for start, end, shape in cues if start <= (frame + 0.5) / 25 < end)
                for frame in range(first, first + count)]

    source = cli.write("in.tsv", speech(8))
    for first in (10, 44, 80, 126):
        crop = [f"--start={first / 25}", f"--end={(first + 14) / 25}"]
        assert frames(0, 14, *crop) == frames(first, 14)


@pytest.mark.parametrize("name", ["praat.TextGrid", "azure.json"])
def test_a_hold_gives_cue_files_and_curves_the_same_mouths(cli, data, name):
    source = data / "cues" / name
    rows = read_table(cli.convert(source, "a.wide.csv", "--min-hold=0.15", "--retarget=rhubarb"))

    for start, end, shape in cues_of(cli, cli.convert(source, "a.tsv", "--min-hold=0.15")):
        distances = [abs(time - (start + end) / 2) for time in rows["time"]]
        assert rows[shape][distances.index(min(distances))] == 1


def test_a_cue_between_frames_lands_on_the_same_one_in_both_tables(cli):
    source = cli.write("a.tsv", "0\tX\n0.203\tD\n0.507\tX\n1\tX\n")
    rows = read_table(cli.convert(source, "a.wide.csv"))
    keys = read_track(cli.convert(source, "a.json"))["aa"]

    assert rows["aa"] == pytest.approx([sample(keys, time) for time in rows["time"]])
    assert rows["aa"][19:22] == [0, 1, 1]


def test_a_saved_rig_yields_to_the_format_but_a_flag_does_not(cli, line):
    project = cli.convert(line, "a.lipwright", "--retarget=vrm", "--gain=aa=0.5", "--channels=aa")

    for name in ("a.tsv", "a.livelink.csv"):
        result = cli.run("convert", project, "-o", name)
        assert "“retarget”" in result.stderr or "holds only the arkit rig" in result.stderr
        assert (cli.folder / name).read_bytes() == cli.convert(line, "plain-" + name).read_bytes()
        cli.run("convert", line, "-o", name, "--retarget=vrm", status=2)


def test_a_file_that_does_not_matter_need_not_exist(cli, line):
    mapping = cli.write("own.csv", "source,target\naa,Open\n")
    project = cli.convert(line, "a.lipwright", f"--retarget={mapping}")
    mapping.unlink()
    assert len(cues_of(cli, cli.convert(project, "a.tsv"))) == 3


@pytest.mark.parametrize("sprite, is_idle", [("Mouth", True), ("", False)])
def test_the_note_on_idle_settings_is_true(cli, line, sprite, is_idle):
    args = [f"--write=sprite={sprite}", "--write=head=Head", "--gestures"]
    plain = cli.convert(line, "a.tres", "--no-coarticulate", *args).read_bytes()
    result = cli.run("convert", line, "-o", "a.tres", "--coarticulate", *args)

    assert ("change nothing: “coarticulate”" in result.stderr) == is_idle
    assert ((cli.folder / "a.tres").read_bytes() == plain) == is_idle


@pytest.mark.parametrize("folder", ["/home/ann/secret/", "C:\\Users\\ann\\secret\\", "../secret/"])
def test_a_sounds_folder_stays_only_in_its_own_format(cli, folder):
    source = cli.write("a.xml", f"""<rhubarbResult><metadata><soundFile>{folder}line.wav</soundFile>
        </metadata><mouthCues><mouthCue start="0" end="1">D</mouthCue></mouthCues>
        </rhubarbResult>""")

    for name in ("b.cues.json", "b.a2f.json", "b.pgo", "b.pg2"):
        assert cli.inspect(cli.convert(source, name))["audio"] == "line.wav"
    assert cli.inspect(cli.convert(source, "b.xml"))["audio"] == folder + "line.wav"
    assert cli.inspect(cli.convert(source, "b.pgo", "--write=sound=a/b.wav"))["audio"] == "a/b.wav"

    cli.run("from-cues", source, "--out", "c.xml")
    assert "secret" not in (cli.folder / "c.xml").read_text()


def slow_track(cli, names, seconds):
    return cli.write("a.json", json.dumps({
        "format": "openfacefx.track", "version": 1, "fps": 1000,
        "channels": [{"name": name, "keys": [[0, 0], [seconds, 1]]} for name in names]}))


@pytest.mark.parametrize("names, args", [
    ([f"shape{i}" for i in range(200)], ["--smooth=0.01"]),
    (VISEMES, ["--style=shout"]),
    (VISEMES, ["--to=moho"]),
    (["aa", "ih", "ou"], ["--expression=gasp.json"]),
])
def test_work_too_large_to_hold_is_refused_before_it_starts(cli, names, args):
    cli.write("gasp.json", json.dumps({"face_units": {"jawOpen": 0.4}}))

    result = cli.run("convert", slow_track(cli, names, 21000), "-o", "b.json", *args, status=1)
    assert "21000 s at 1000 fps would pass the limit" in result.stderr


def test_a_lag_and_a_crop_do_not_hold_the_curves_twice(cli):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (130 << 20, 130 << 20))

    if b"__asan_init" in Path(cli.program).read_bytes():
        pytest.skip("AddressSanitizer cannot start under a cap on memory")

    # These are 80 MB of values.
    source = slow_track(cli, [f"shape{i}" for i in range(200)], 100)
    cli.run("convert", source, "-o", "b.json", "--smooth=0.001", "--lag=0.1", "--start=1",
            preexec_fn=cap)
