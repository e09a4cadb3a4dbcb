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


def test_blinks_keep_their_timing(cli):
    track = perform(cli)
    shut = shut_times(track["blink_L"])
    assert 1.4999 <= min(gaps(shut)) and max(gaps(shut)) <= 8.0001
    assert 3.3 < statistics.mean(gaps(shut)) < 4.4
    assert shut_times(track["blink_R"]) == pytest.approx([t + 0.008 for t in shut], abs=2e-4)
    for time in shut:
        lid = [sample(track["blink_L"], time + d) for d in (-0.0502, -0.025, 0.05, 0.1002)]
        assert lid == pytest.approx([0, 0.5, 0.5, 0], abs=0.01)


def test_gaze_keeps_its_timing(cli):
    track = perform(cli)
    yaw = track["eyeYaw"]
    jumps = [(a[0], b[0]) for a, b in zip(yaw, yaw[1:]) if a[1] != b[1]]
    starts = [start for start, _ in jumps]
    assert [end - start for start, end in jumps] == pytest.approx([0.04] * len(jumps), abs=2e-4)
    assert min(gaps(starts)) >= 0.6999
    assert statistics.mean(gaps(starts)) == pytest.approx(2, abs=0.2)
    assert max(abs(v) for _, v in yaw) <= 8 and max(abs(v) for _, v in track["eyePitch"]) <= 5
    assert all(sample(track["blink_L"], t + 0.02) > 0.99 for t in starts[2:-4:3])


def test_the_head_stays_within_its_reach(cli):
    track = perform(cli, "--breath", seconds=200)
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
    out = cli.convert("in.tsv", "out.json", "--gestures", "--events")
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
    assert 0.17 < min(turns) < max(turns) - 0.01 < 0.22
