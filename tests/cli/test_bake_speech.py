"""Cues to curves: coarticulation, style, timing, retargeting and fitting."""

import json
import random

import pytest
from curves import read_table, read_track, sample, speech, table

LINE = "0\tX\n0.5\tD\n0.8\tA\n0.9\tH\n1.1\tG\n1.3\tB\n1.5\tX\n2\tX\n"


def frames(cli, text, *args, name="in.tsv"):
    return read_table(cli.convert(cli.write(name, text), "out.wide.csv", *args))


def cues(cli, path):
    return cli.inspect(path)["voices"][0]["cues"]


@pytest.mark.parametrize(
    "name, args",
    [
        ("blend", []),
        ("blend-smooth-0.02", ["--smooth", "0.02"]),
        ("blend-whisper", ["--style", "whisper"]),
    ],
)
def test_classic_blend_matches_the_reference(cli, shared, name, args):
    line = shared / "reference/line.tsv"
    cli.run("from-cues", line, "--coarticulate", "--out", "a.wide.csv", *args)
    ours = read_table(cli.folder / "a.wide.csv")
    for column, values in read_table(shared / f"reference/line.{name}.csv").items():
        assert ours.get(column, [0] * len(values)) == pytest.approx(values, abs=0.001), column


@pytest.mark.parametrize("pause", [0.5, 0.75, 2, 10, 60])
@pytest.mark.parametrize("args", [[], ["--style", "shout", "--smooth", "0.02"]])
def test_the_mouth_rests_in_a_pause(cli, pause, args):
    end = 1 + pause
    text = f"0\tC\n0.4\tD\n1\tX\n{end}\tD\n{end + 0.6}\tE\n{end + 1}\tX\n"
    rest = frames(cli, text, "--coarticulate", *args)["sil"]
    assert min(rest[125:round(end * 100) - 24]) >= 0.9
    assert max(abs(a - b) for a, b in zip(rest, rest[1:])) < 0.16


@pytest.mark.parametrize("args", [[], ["--style", "mumble"], ["--smooth", "0.1"]])
def test_lips_seal_on_every_closure(cli, args):
    before_a_rest = "30.5\tA\n30.55\tX\n30.8\tD\n31\tX\n"
    closed = frames(cli, speech(30) + before_a_rest, "--coarticulate", *args)["PP"]
    spans = [(start, end) for start, end, shape in cues(cli, "in.tsv") if shape == "A"]
    assert len(spans) > 10
    for start, end in spans:
        assert closed[round((start + end) * 50)] >= 0.8999


def test_only_classic_sticks_the_tongue_out(cli):
    assert not any(frames(cli, LINE, "--retarget", "arkit").get("tongueOut", []))
    assert max(frames(cli, LINE, "--retarget", "arkit", "--model", "classic")["tongueOut"]) == 0.95


def test_intensity_and_gains_multiply(cli):
    table = frames(cli, LINE, "--intensity", "0.5", "--jaw-gain", "0.8", "--tongue-gain", "0.4")
    assert (table["aa"][60], table["sil"][60], table["nn"][100]) == (0.4, 0.6, 0.2)


def test_a_diphthong_moves_from_one_vowel_to_the_other(cli):
    table = frames(cli, "0\tsil\n0.5\tHH\n0.6\tAY\n1\tsil\n2\tsil\n", "--coarticulate")
    assert table["aa"][71] > table["I"][71] and table["I"][91] > table["aa"][91]


def test_on_twos(cli):
    out = cli.convert(cli.write("in.tsv", speech(10)), "a.dat", "--out-fps", "24", "--step", "2")
    assert {int(row.split()[0]) % 2 for row in out.read_text().splitlines()[1:]} == {1}


def test_a_short_closure_wins_and_short_cues_give_way(cli):
    text = "0\tD\n0.5\tA\n0.53\tC\n1\tB\n1.04\tE\n2\tX\n"
    held = cues(cli, cli.convert(cli.write("in.tsv", text), "a.tsv", "--min-hold", "0.1"))
    assert held == [[0, 0.43, "D"], [0.43, 0.53, "A"], [0.53, 1.04, "C"], [1.04, 2, "E"]]


def drawn(cli, phones, name, *args):
    """The mouths for phones that are given with their lengths in ms, as in "K:90 AO:60"."""
    time, rows = 0, []
    for phone in ["sil:500", *phones.split(), "sil:500"]:
        label, length = phone.split(":")
        rows.append(f"{time * 10000} {(time + int(length)) * 10000} {label}\n")
        time += int(length)
    out = cli.convert(cli.write("in.lab", "".join(rows)), name, *args)
    return " ".join(shape for _, _, shape in cues(cli, out) if shape not in ("rest", "X"))


@pytest.mark.parametrize(
    "phones, name, args, mouths",
    [
        ("W IH N AH L UW NG", "a.dat", [], "WQ E etc AI L U etc"),
        ("W IH N AH L UW NG", "a.tsv", [], "F B D H F B"),
        ("W IH N AH L UW NG", "a.dat", ["--model", "classic"], "U E L AI etc U L"),
        ("W IH N AH L", "a.dat", ["--map", "N=nn", "--map", "W=U"], "U E L AI L"),
        ("w ɪ n ə ɫ uː ŋ", "a.dat", [], "WQ E etc AI L U etc"),
    ],
)
def test_w_and_l_have_drawings_of_their_own(cli, phones, name, args, mouths):
    assert drawn(cli, " ".join(f"{p}:200" for p in phones.split()), name, *args) == mouths


@pytest.mark.parametrize(
    "phones, mouths",
    [
        ("P:90 R:40 AH:45 F:70 EH:90 S:110 ER:100", "MBP AI FV E etc"),
        ("K:90 AO:70 L:95", "etc O L"),
        ("AA:170 UW:40 T:50 AA:90", "AI U AI"),
    ],
)
def test_the_lips_outlast_plain_consonants_on_twos(cli, phones, mouths):
    assert drawn(cli, phones, "a.dat", "--out-fps", "24", "--step", "2") == mouths


def test_short_rests_are_filled(cli):
    text = "0\tX\n0.1\tD\n0.5\tX\n0.6\tC\n1\tX\n1.5\tE\n2\tX\n"
    filled = cues(cli, cli.convert(cli.write("in.tsv", text), "a.tsv", "--fill-rests", "0.2"))
    assert [shape for _, _, shape in filled] == list("XDCXE")


def test_cues_are_lagged_and_cropped(cli):
    args = ["--lag", "-0.1", "--start", "0.5", "--end", "1"]
    out = cli.convert(cli.write("in.tsv", LINE), "a.tsv", *args)
    assert out.read_text() == "0.00\tD\n0.20\tA\n0.30\tH\n0.50\tX\n"


@pytest.mark.parametrize("flag", ["--start=0.4999", "--lag=-0.4999"])
def test_a_cue_just_after_the_start_is_kept(cli, flag):
    out = cli.convert(cli.write("in.tsv", LINE), "a.curves.csv", flag, "--no-coarticulate")
    assert "\naa,1,0," in out.read_text()


def test_microsoft_rig(cli):
    assert frames(cli, LINE, "--retarget", "microsoft")["p_b_m_21"][85] == 1


@pytest.mark.parametrize(
    "mapping",
    [
        "source,target,weight\naa,Open,0.8\nnn,Open,0.25\nPP,Shut,\neyeBlinkLeft,Wink,1\n",
        "My rig\r\n\r\nViseme;Target;Weight\r\nAA;Open;0,8\r\nnn;Open;0,25\r\npp;Shut;1\r\n"
        "eyeBlink_L;Wink;1\r\n",
    ],
)
def test_own_mapping_file(cli, mapping):
    table = frames(cli, LINE + "20\tX\n", "--retarget", cli.write("m.csv", mapping), "--gestures",
                   "--no-coarticulate")
    assert (table["Open"][60], table["Open"][100], table["Shut"][85]) == (0.8, 0.25, 1)
    assert max(table["Wink"]) > 0.9


@pytest.mark.parametrize(
    "row, cause",
    [
        ("ah,Open,1", "“ah” is neither"),
        ("O,OPEN,1", "the shapes “Open” and “OPEN” differ only in letter case"),
        ("aa,Open,0.5", "“aa” is sent to “Open” twice"),
        ("O,Open,n/a", "expected a weight"),
    ],
)
def test_a_bad_mapping_names_its_line(cli, row, cause):
    mapping = cli.write("m.csv", f"source,target,weight\naa,Open,1\n{row}\n")
    args = [cli.write("in.tsv", LINE), "-o", "a.json", "--retarget", mapping]
    assert f"m.csv:3: {cause}" in cli.run("convert", *args, status=1).stderr


def test_missing_shapes_fall_back_or_are_reported(cli):
    cli.write("in.tsv", LINE)
    cli.write("has.json", '["JawOpen", "mouthPress_L"]')
    args = ["--model", "classic", "--retarget", "arkit", "--rig-shapes", "has.json"]
    notes = cli.run("convert", "in.tsv", "-o", "a.json", *args).stderr
    track = read_track(cli.folder / "a.json")
    assert set(track) == {"JawOpen", "mouthPress_L"}
    assert sample(track["JawOpen"], 1.4) == pytest.approx(0.12 + 0.2 * 0.95)
    assert "“tongueOut”" in notes and "“mouthPressRight”" in notes


def test_gain_and_offset(cli):
    trims = {"jawOpen": {"gain": 2}, "browInnerUp": {"offset": 0.2}}
    args = ["--retarget", "arkit", "--adjust", cli.write("t.json", json.dumps(trims))]
    table = frames(cli, LINE, *args, "--gain", "mouthPressLeft=0.5", "--no-coarticulate")
    assert (table["jawOpen"][60], table["jawOpen"][100]) == (1, 0.4)
    assert table["mouthPressLeft"][85] == 0.25
    assert set(table["browInnerUp"]) == {0.2}


@pytest.mark.parametrize("args, expected", [
    (["--gain", "brow*=0.5"], [0.2, 0.2, 0.4, 0.4]),
    (["--gain", "Eyes=2"], [0.4, 0.4, 0.8, 0.4]),
    (["--gain", "browInnerUp=2,brow*=0.5,brows=0,*=0.25"], [0.8, 0.2, 0.1, 0.1]),
    (["--gain", "brows=0.5", "--offset", "browInnerUp=0.1"], [0.3, 0.2, 0.4, 0.4]),
    (["--adjust", "t.json", "--gain", "browDownLeft=1"], [0.1, 0.3, 0.4, 0.4]),
])
def test_gains_take_patterns_and_regions(cli, args, expected):
    names = ["browInnerUp", "browDownLeft", "eyeBlinkLeft", "jawOpen"]
    take = cli.write("take.csv", f"time,{','.join(names)}\n0,.4,.4,.4,.4\n0.1,.4,.4,.4,.4\n")
    cli.write("t.json", json.dumps({"brow*": {"gain": 0.5, "offset": -0.1}}))
    track = json.loads(cli.convert(take, "out.json", *args).read_text())
    found = {channel["name"]: channel["keys"][0][1] for channel in track["channels"]}
    assert [found[name] for name in names] == expected


def test_a_pattern_that_picks_nothing_is_named(cli):
    result = cli.run("convert", cli.write("in.tsv", LINE), "-o", "a.json", "--gain", "brwo*=2")
    assert "no such curve: “brwo*”" in result.stderr


def test_a_negative_expression_points_to_the_layer(cli):
    line = cli.write("in.tsv", LINE)
    cli.write("less.json", json.dumps({"face_units": {"jawOpen": -0.2}}))
    for args, status in [
        (["expression", "save", "./less2.json", "jawOpen=-0.2"], 2),
        (["convert", line, "-o", "a.json", "--expression", "less.json:-1"], 2),
        (["convert", line, "-o", "a.json", "--expression", "less.json"], 0),
    ]:
        assert "correction layer" in cli.run(*args, status=status).stderr


@pytest.mark.parametrize("args", [[], ["--smooth", "0.01"]])
@pytest.mark.parametrize("through", ["a.livelink.csv", "a.json"])
def test_cues_baked_to_arkit_fit_back(cli, args, through):
    baked = cli.convert(cli.write("in.tsv", speech(20)), through, "--retarget", "arkit",
                        "--no-coarticulate", *args)
    assert "estimate" in cli.run("convert", baked, "-o", "back.tsv").stderr

    def shapes(path):
        return [s for a, b, s in cues(cli, path) for _ in range(round(a * 100), round(b * 100))]

    assert sum(a == b for a, b in zip(shapes("in.tsv"), shapes("back.tsv"))) >= 0.9 * 2000


@pytest.mark.parametrize("name", ["llf-speech-head.csv", "a2f3d-frames.csv"])
def test_a_real_take_closes_rounds_and_opens(cli, shared, name):
    fitted = cues(cli, cli.convert(shared / "samples/capture" / name, "a.tsv"))
    assert {shape for _, _, shape in fitted} >= set("ABDEX")


@pytest.mark.parametrize(
    "pose, shapes",
    [
        ({}, "X"),
        ({"MouthSmileLeft": 0.6, "MouthSmileRight": 0.6}, "X"),
        ({"JawOpen": 0.3}, "D"),
        ({"JawOpen": 0.3, "MouthLowerDownLeft": 0.3, "MouthLowerDownRight": 0.3}, "D"),
        ({"JawOpen": 0.05, "MouthPucker": 0.6, "MouthFunnel": 0.3}, "EF"),
    ],
)
def test_a_real_face_that_holds_still_keeps_one_shape(cli, pose, shapes):
    jitter = random.Random(1)
    rest = {"JawOpen": 0.02, "MouthPucker": 0.05, "MouthSmileLeft": 0.1, "MouthSmileRight": 0.1}
    take = table(**{
        name: [rest.get(name, 0) + pose.get(name, 0) * (60 <= i < 240) + jitter.uniform(0, 0.004)
               for i in range(300)]
        for name in rest | pose
    })
    fitted = cues(cli, cli.convert(cli.write("take.csv", take), "a.tsv"))
    start, end, shape = max(fitted, key=lambda cue: cue[1] - cue[0])
    assert shape in shapes and end - start > fitted[-1][1] / 2


@pytest.mark.parametrize("args", [["--start", "0.04"], ["--lag", "0.04"], ["--step", "2"]])
def test_shifts_keep_lips_sealed_at_a_low_rate(cli, args):
    closed = frames(cli, LINE, "--coarticulate", "--out-fps", "12", *args)["PP"]
    assert max(closed) >= 0.8999


def test_a_blend_on_twos_holds_every_second_frame(cli):
    jaw = frames(cli, LINE, "--coarticulate", "--out-fps", "24", "--step", "2")["aa"]
    assert jaw[:-1:2] == jaw[1::2] and len(set(jaw)) > 4


def test_one_shape_of_the_rig_can_be_lagged(cli):
    plain = frames(cli, LINE, "--retarget", "arkit")
    late = frames(cli, LINE, "--retarget", "arkit", "--lag", "0.1", "--lag-only", "jawOpen")
    assert late == {**plain, "jawOpen": [0] * 10 + plain["jawOpen"][:-10]}


@pytest.mark.parametrize("name", ["a.json", "a.bsf"])
def test_a_choice_that_leaves_nothing_is_refused(cli, name):
    args = [cli.write("in.tsv", LINE), "-o", name, "--rig-shapes", cli.write("s.json", '["Grin"]')]
    assert "nothing in this file would move" in cli.run("convert", *args, status=1).stderr


@pytest.mark.parametrize(
    "args, allowed",
    [
        (["--style", "loud"], "whisper, mumble"),
        (["--model", "new"], "natural, classic"),
        (["--retarget", "vrm2"], "arkit, meta"),
        (["--smooth", "-1"], "from 0 to 1"),
        (["--epsilon", "nan"], "from 0 to 1"),
        (["--out-fps", "0"], "from 1 to 1000"),
        (["--seed", "1.5"], "whole number"),
        (["--gain", "jawOpen=much"], "SHAPE=NUMBER"),
        (["--event", "soon=nod"], "SECONDS=NAME"),
        (["--start", "1.5", "--end", "1"], "from 0 to 2 s"),
    ],
)
def test_a_bad_setting_names_the_allowed_values(cli, args, allowed):
    result = cli.run("convert", cli.write("in.tsv", LINE), "-o", "a.json", *args, status=2)
    assert allowed in result.stderr
    assert not (cli.folder / "a.json").exists()


def test_a_setting_with_no_effect_is_noted(cli):
    notes = cli.run("convert", cli.write("in.tsv", LINE), "-o", "a.json", "--mirror").stderr
    assert "change nothing: “mirror”" in notes


def test_openfacefx_flags(cli):
    cli.write("in.txt", LINE)

    def run(name, *args):
        cli.run("from-cues", "in.txt", "--format", "tsv", "--out", name, *args)
        return (cli.folder / name).read_text()

    letters = run("a.out", "--cue-format=dat", "--cue-fps", "30", "--no-dat-preston-blair")
    assert "\n16 D\n" in letters
    assert "<soundFile>x.wav<" in run("a.xml", "--cue-sound", "x.wav")
    assert not set("GHX") & set(run("a.tsv", "--rhubarb-shapes", "ABCDEF"))
    assert "\t\t\t\t13 AI\n" in run("a.pgo")
    clip = run("a.anim", "--anim-path", "Face", "--anim-naming", "vrchat", "--godot-node", "N")
    assert "blendShape.vrc.v_aa\n    path: Face\n" in clip
    assert 'NodePath("Skull:viseme_aa")' in run("a.tres", "--godot-node", "Skull")
