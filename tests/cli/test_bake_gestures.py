"""Gestures and events."""

import array
import json
import math
import statistics
import wave

import pytest
from curves import read_track, sample, speech, table


def perform(cli, *args, seconds=1200):
    source = cli.write("in.tsv", speech(seconds))
    return read_track(cli.convert(source, "out.json", "--gestures", *args))


def shut_times(keys):
    return [time for time, value in keys if value == 1]


def tops(keys):
    return [b for a, b, c in zip(keys, keys[1:], keys[2:]) if a[1] < b[1] >= c[1]]


def gaps(times):
    return [b - a for a, b in zip(times, times[1:])]


def events(path):
    return json.loads(path.read_text()).get("events", [])


def write_bursts(path, bursts, seconds):
    """A tone that swells around each (time, level)."""
    def level(t):
        return sum(height * math.exp(-(((t - at) / 0.07) ** 2)) for at, height in bursts)

    samples = [round(30000 * level(i / 4000) * math.sin(i)) for i in range(seconds * 4000)]
    with wave.open(str(path), "wb") as out:
        out.setparams((1, 2, 4000, 0, "NONE", ""))
        out.writeframes(array.array("h", samples).tobytes())


def test_classic_blinks_keep_their_timing(cli):
    track = perform(cli, "--model=classic")
    shut = shut_times(track["blink_L"])
    assert 1.4999 <= min(gaps(shut)) and max(gaps(shut)) <= 8.0001
    assert 3.3 < statistics.mean(gaps(shut)) < 4.4
    assert shut_times(track["blink_R"]) == pytest.approx([t + 0.008 for t in shut], abs=2e-4)
    for time in shut:
        lid = [sample(track["blink_L"], time + d) for d in (-0.0502, -0.025, 0.05, 0.1002)]
        assert lid == pytest.approx([0, 0.5, 0.5, 0], abs=0.01)


@pytest.mark.parametrize("model, least_gap, lid", [("classic", 0.7, 0.99), ("natural", 0.2, 0.69)])
def test_gaze_keeps_its_timing(cli, model, least_gap, lid):
    track = perform(cli, "--model", model)
    yaw = track["eyeYaw"]
    jumps = [(a[0], b[0]) for a, b in zip(yaw, yaw[1:]) if a[1] != b[1]]
    starts = [start for start, _ in jumps]
    assert [end - start for start, end in jumps] == pytest.approx([0.04] * len(jumps), abs=2e-4)
    assert min(gaps(starts)) >= least_gap - 1e-4
    assert statistics.mean(gaps(starts)) == pytest.approx(2, abs=0.3)
    assert max(abs(v) for _, v in yaw) <= 8 and max(abs(v) for _, v in track["eyePitch"]) <= 5
    assert all(sample(track["blink_L"], t + 0.02) > lid for t in starts[2:-4:3])


def test_the_classic_head_stays_within_its_reach(cli):
    track = perform(cli, "--model=classic", "--breath", seconds=200)
    assert 1 < max(abs(v) for _, v in track["headYaw"]) <= 1.5
    assert 3 < max(v for _, v in track["headPitch"]) <= 5.5
    breath = track["breath"]
    assert sample(breath, 10) == pytest.approx(sample(breath, 14), abs=0.04)
    assert sample(breath, 10) + sample(breath, 12) == pytest.approx(1, abs=0.04)


def test_a_seed_gives_the_same_bytes_and_layers_are_independent(cli):
    first = perform(cli, "--seed", "7", seconds=60)
    text = (cli.folder / "out.json").read_bytes()
    perform(cli, "--seed", "7", seconds=60)
    assert (cli.folder / "out.json").read_bytes() == text
    assert perform(cli, "--seed", "8", seconds=60)["blink_L"] != first["blink_L"]
    others = {name: keys for name, keys in first.items() if not name.startswith("blink")}
    assert perform(cli, "--seed", "7", "--no-blinks", seconds=60) == others
    assert perform(cli, "--seed", "7", "--no-nods", seconds=60)["eyeYaw"] == first["eyeYaw"]


def test_natural_blinks_have_a_real_shape_and_spacing(cli):
    track = perform(cli, "--epsilon=0")
    lid = track["blink_L"]
    times, heights = zip(*tops(lid))

    assert track["blink_R"] == lid
    assert 0.6 <= min(gaps(times)) < 1.3 and 6 < max(gaps(times)) <= 8
    assert statistics.mean(gaps(times)) == pytest.approx(3.3, abs=0.3)
    assert min(heights) >= 0.7 and heights.count(1) / len(heights) == pytest.approx(0.5, abs=0.1)
    for offset, share in [(-0.12, 0), (-0.05, 0.64), (0.05, 0.66), (0.1, 0.19), (0.24, 0)]:
        shares = [sample(lid, time + offset) / height for time, height in tops(lid)]
        assert statistics.median(shares) == pytest.approx(share, abs=0.03)


def test_natural_nods_and_brows_meet_the_stress(cli):
    stresses = range(1, 40, 2)
    cli.write("in.tsv", "0\tD\n40\tX\n")
    write_bursts(cli.folder / "in.wav", [(time, 1) for time in stresses], 40)
    track = read_track(cli.convert("in.tsv", "out.json", "--gestures"))

    def mean_at(name, offset):
        return statistics.mean(sample(track[name], time + offset) for time in stresses)

    brows = [sample(track["browUp"], time + 0.15) for time in stresses]
    assert 0.08 < min(brows) < max(brows) - 0.2 < 0.41
    assert mean_at("browUp", -0.11) == mean_at("browUp", 0.52) == 0
    assert 1 < mean_at("headPitch", 0.02) - mean_at("headPitch", -0.25) < 3
    for name in ("headPitch", "headYaw", "headRoll"):
        assert 0.5 < statistics.pstdev(sample(track[name], i / 10) for i in range(400)) < 1.5


@pytest.mark.parametrize("model, names, bursts, are_alike", [
    ("natural", ["one/a", "two/b"], None, False),
    ("natural", ["one/a.1", "one/a.2"], None, False),
    ("natural", ["one/a", "two/a"], None, True),
    ("natural", ["one/a", "two/a"], [1, 2], False),
    ("natural", ["one/a", "two/b"], [1, 1], True),
    ("classic", ["one/a", "two/b"], [1, 2], True),
], ids=["names", "dotted-names", "moved", "sounds", "renamed-with-sound", "classic"])
def test_a_line_is_known_by_its_sound_or_else_its_name(cli, model, names, bursts, are_alike):
    rolls = []
    for index, name in enumerate(names):
        (cli.folder / name).parent.mkdir(exist_ok=True)
        source = cli.write(f"{name}.tsv", speech(10))
        if bursts:
            write_bursts(cli.folder / f"{name}.wav", [(bursts[index], 1)], 10)
        track = read_track(cli.convert(source, "out.json", "--gestures", "--model", model))
        rolls.append(sample(track["headRoll"], 10))

    assert (rolls[0] == rolls[1]) == are_alike


@pytest.mark.parametrize("has_sound", [False, True])
def test_a_line_keeps_its_gestures_in_a_batch_and_a_project(cli, has_sound):
    source = cli.write("line.take.tsv", speech(10))
    if has_sound:
        write_bursts(cli.folder / "line.take.wav", [(1, 1), (4, 0.8)], 10)
    (cli.folder / "saved").mkdir()
    cli.convert(source, "first.lipwright", "--gestures")
    project = cli.convert("first.lipwright", "saved/second.lipwright")
    cli.run("batch", source, "-o", "batch", "--to=unity", "--gestures")

    direct = cli.convert(source, "line.take.anim", "--gestures").read_bytes()
    assert (cli.folder / "batch/line.take.anim").read_bytes() == direct
    assert cli.convert(project, "saved/line.take.anim").read_bytes() == direct


@pytest.mark.parametrize("seed", range(3))
def test_an_edit_moves_only_the_gestures_near_it(cli, seed):
    def perform_with(shapes):
        cli.write("in.tsv", "".join(f"{i / 5}\t{shape}\n" for i, shape in enumerate(shapes)))
        flags = ["--gestures", f"--seed={seed}", "--epsilon=0", "--angle-epsilon=0"]
        return read_track(cli.convert("in.tsv", "out.json", *flags))

    before = perform_with("XDBA" * 50 + "X")
    after = perform_with("XDBA" * 10 + "B" * 40 + "XDBA" * 30 + "X")
    far = [i / 20 for i in range(800) if not 6 < i / 20 < 18]
    for name in ("blink_L", "browUp", "headPitch", "headYaw", "eyeYaw"):
        assert [sample(after[name], time) for time in far] == pytest.approx(
            [sample(before[name], time) for time in far], abs=1e-3), name
    assert after["browUp"] != before["browUp"]


@pytest.mark.parametrize(
    "rig, names",
    [
        ("arkit", {"eyeBlinkLeft", "browInnerUp", "eyeLookOutLeft", "HeadPitch"}),
        ("vrm", {"blinkLeft", "blinkRight"}),
        ("cc4", {"Eye_Blink_L", "Brow_Raise_Inner_R"}),
    ],
)
def test_gestures_take_the_rigs_names(cli, rig, names):
    track = perform(cli, "--retarget", rig, seconds=20)
    assert names <= set(track) and "blink_L" not in track


def test_brows_and_events_follow_the_sound(cli):
    cli.write("in.tsv", "0\tD\n2\tX\n2.4\tD\n3\tX\n3.1\tC\n4\tX\n")
    write_bursts(cli.folder / "in.wav", [(0.5, 1), (1.3, 0.3), (3.5, 0.7)], 4)
    out = cli.convert("in.tsv", "out.json", "--gestures", "--events", "--model=classic")
    found = [(e["type"], round(e["t"], 1)) for e in events(out)]
    assert found == [("emphasis", 0.5), ("marker", 2.2), ("emphasis", 3.5)]

    brows, beat = read_track(out)["browUp"], events(out)[0]["t"]
    heights = [sample(brows, beat + d) for d in (-0.12, 0, 0.08, 0.3, 0.8)]
    assert heights == pytest.approx([0, 1, 1, 0, 0], abs=0.02)


def test_events_from_a_file_and_by_hand(cli):
    listed = cli.write("e.json", '[{"t": 0.7, "type": "sound", "name": "door"}]')
    args = ["--events-file", listed, "--event", "0.9=wave", "--event", "0.1=gone", "--start", "0.5"]
    out = cli.convert(cli.write("in.tsv", speech(2)), "out.json", *args)
    assert [(e["t"], e["name"]) for e in events(out)] == [(0.2, "door"), (0.4, "wave")]


@pytest.mark.parametrize("first, last, flags", [
    (0.3, 0.8, "--start 0.3 --end 0.8 --shift=-0.1"),
    (0.32, 0.85, "--start 0.32 --end 0.85 --out-fps 24"),
    (0, 1.03, "--out-fps 24"),
    (0, 1.0305, ""),
])
def test_events_on_the_edges_stay_inside(cli, first, last, flags):
    source = cli.write("in.tsv", "0\tX\n0.2\tD\n0.7\tX\n1.03\tX\n")
    out = cli.convert(source, "a.motion3.json", f"--event={first}=in,{last}=out", *flags.split())
    motion = json.loads(out.read_text())

    assert motion["UserData"] == [
        {"Time": 0, "Value": "in"}, {"Time": motion["Meta"]["Duration"], "Value": "out"}]


def test_variants_are_picked_by_line(cli):
    def choice(weight, name):
        return {"weight": weight, "events": [{"t": 0.2, "type": "gesture", "name": name}]}

    group = {"group": "head", "alternatives": [choice(3, "nod"), choice(1, "shake")]}
    track = {"format": "openfacefx.track", "version": 1, "fps": 30, "variants": {"groups": [group]}}
    track["channels"] = [{"name": "aa", "keys": [[0, 0], [1, 1]]}]
    source = cli.write("t.json", json.dumps(track))

    picks = [events(cli.convert(source, "a.json", "--line-id", f"line-00{n}")) for n in range(1, 7)]
    assert [e["name"] for (e,) in picks] == ["nod", "nod", "nod", "shake", "nod", "shake"]
    assert "variants" not in json.loads((cli.folder / "a.json").read_text())
    assert json.loads(cli.convert(source, "b.json").read_text())["variants"] == track["variants"]


@pytest.mark.parametrize("rig", ["arkit", "vrm", "meta"])
def test_head_gestures_add_to_a_captured_head(cli, rig):
    take = cli.write("t.csv", table(JawOpen=[0, 0.6] * 50, HeadYaw=[0.2] * 100))
    track = read_track(cli.convert(take, "a.json", "--gestures", "--retarget", rig))
    turns = [value for _, value in track["HeadYaw"]]
    assert 0.12 < min(turns) < max(turns) - 0.01 < 0.27
