"""The natural model's coarticulation: what the jaw and the lips do for each kind of sound."""

import json
import math
import struct
import subprocess
import sys
import wave

import pytest
from curves import read_table, speech

LEAD_IN = 1


def phones(cli, text, name="line.lab"):
    """`text` is like "M AA:0.3 P"; a phone lasts 0.1 s unless it says."""
    rows, now = [f"0.0\t{LEAD_IN:.3f}\tsil"], LEAD_IN
    for phone, _, seconds in (item.partition(":") for item in [*text.split(), "sil:1"]):
        rows.append(f"{now:.3f}\t{now + float(seconds or 0.1):.3f}\t{phone}")
        now += float(seconds or 0.1)
    return cli.write(name, "\n".join(rows) + "\n")


def bake(cli, source, *args, rig="arkit", fps=100):
    flags = ["--coarticulate", "--retarget", rig, "--out-fps", fps]
    return read_table(cli.convert(source, "out.wide.csv", *flags, *args))


def at(curve, seconds):
    return curve[round((LEAD_IN + seconds) * 100)]


def gap(table):
    return [jaw - close for jaw, close in zip(table["jawOpen"], table["mouthClose"])]


def test_the_jaw_follows_the_vowel_and_the_teeth_meet_for_s(cli):
    jaw = bake(cli, phones(cli, "AA:0.3 S:0.15 IY:0.3 CH:0.15 AE:0.3"))["jawOpen"]
    assert 0.3 < at(jaw, 0.15) < 0.45
    assert 0.12 < at(jaw, 0.6) < 0.25
    assert max(at(jaw, 0.37), at(jaw, 0.82)) < 0.1


def test_rounding_comes_early_and_outlasts_the_tongue(cli):
    rounded, plain = (bake(cli, phones(cli, text))["mouthPucker"]
                      for text in ("S T UW:0.2 N D UW:0.2", "S T IY:0.2 N D IY:0.2"))
    for time in 0.15, 0.45, 0.55:
        assert at(rounded, time) > 0.3
        assert at(plain, time) < 0.05


@pytest.mark.parametrize("fps", [12, 24, 30, 100])
@pytest.mark.parametrize("style", ["neutral", "whisper", "shout"])
def test_every_closure_seals(cli, fps, style):
    source = phones(cli, "AA:0.33 P:0.03 AA:0.31 F B:0.05 AA:0.3")
    arkit, meta = (bake(cli, source, "--style", style, rig=rig, fps=fps)
                   for rig in ("arkit", "meta"))
    for start, end in (1.2, 1.5), (1.65, 1.95):
        frames = slice(round(start * fps), round(end * fps))
        assert min(gap(arkit)[frames]) < 0.002
        assert min(arkit["jawOpen"][frames]) < 0.06
        assert max(meta["PP"][frames]) > 0.99


def test_m_then_b_is_one_closure_that_eases(cli):
    closure = bake(cli, phones(cli, "AA:0.3 M B AA:0.3"), rig="meta")["PP"]
    assert min(at(closure, time / 100) for time in range(34, 47)) > 0.99
    assert max(abs(b - a) for a, b in zip(closure, closure[1:])) < 0.35


def test_the_mouth_rests_in_a_pause_and_breathes_before_a_phrase(cli):
    table = bake(cli, phones(cli, "D AA:0.2 sil:1 D AA:0.2"))
    assert all(at(curve, 0.7) == curve[-1] == 0 for name, curve in table.items() if name != "time")
    assert 0.04 < at(table["jawOpen"], 1.2) < 0.12


def test_the_jaw_never_jumps(cli):
    for source in cli.write("a.tsv", speech(60)), phones(cli, "AA:0.5 P:0.02 AE:0.5 S:0.3 AA"):
        jaw = bake(cli, source)["jawOpen"]
        assert max(abs(b - a) for a, b in zip(jaw, jaw[1:])) <= 0.08


@pytest.mark.parametrize("rig, shape", [("arkit", "jawOpen"), ("meta", "aa"), ("vrm", "aa")])
def test_a_louder_vowel_opens_further(cli, rig, shape):
    with wave.open(str(cli.folder / "voice.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(b"".join(
            struct.pack("<h", round(math.sin(i / 5) * (20000 if i < 11200 else 3000)))
            for i in range(24000)))
    curve = bake(cli, phones(cli, "AA:0.3 D:0.2 AA:0.3"), "voice.wav", rig=rig)[shape]
    assert at(curve, 0.15) > 1.4 * at(curve, 0.65) > 0.2


def test_the_whole_mouth_lives_and_its_sides_differ(cli):
    table = bake(cli, cli.write("a.tsv", speech(20)))
    for name in "cheekSquintLeft", "mouthClose", "mouthShrugUpper", "mouthShrugLower":
        assert max(table[name]) > 0.03
    sides = zip(table["mouthStretchLeft"], table["mouthStretchRight"])
    assert 0.005 < max(abs(left - right) for left, right in sides) < 0.08


def test_gains_and_a_lag_reach_the_jaw(cli):
    source = phones(cli, "AA:0.4")
    plain, wide, late = (bake(cli, source, *args)["jawOpen"]
                         for args in ([], ["--jaw-gain", 1.5], ["--lag", 0.1]))
    assert at(wide, 0.2) == pytest.approx(1.5 * at(plain, 0.2), abs=0.002)
    assert late[10:] == pytest.approx(plain[:-10], abs=0.002)


def test_speakers_left_out_of_the_fit(cli, shared):
    pytest.importorskip("numpy")
    folders = sorted((shared / "samples/motion").glob("grid-??????"))
    command = [sys.executable, shared / "tools/score-motion", cli.program, *folders, "--json"]
    score = json.loads(subprocess.check_output(command))
    assert score["mean"] >= 0.62
    assert score["shut"] >= 0.45
    assert score["fast"] <= 0.06


def test_a_line_begins_at_rest_however_brief_that_is(cli):
    table = bake(cli, cli.write("a.tsv", "0\tX\n0.05\tE\n0.4\tX\n0.6\tX\n"))
    assert {curve[0] for curve in table.values()} == {0}


def test_one_viseme_can_lag_alone(cli):
    source = phones(cli, "AA:0.3 M:0.2 AA:0.3")
    press = bake(cli, source, "--lag", 0.3, "--lag-only", "PP")["mouthPressLeft"]
    assert at(press, 0.4) == 0 < at(press, 0.7)
