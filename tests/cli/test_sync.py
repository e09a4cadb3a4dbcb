"""sync, and applying what it proposes."""

import json
import math
import random
import struct
import wave

import pytest

RATE = 8000


def write_take(cli, delay, seed=1):
    """A capture, and a tone that is as loud as its jaw is open, `delay` seconds later."""
    heights = random.Random(1).choices(range(10), k=120)
    rows = "".join(f"{i / 10},{height / 10}\n" for i, height in enumerate(heights))
    cli.write("take.csv", "time,jawOpen\n" + rows)

    heights = random.Random(seed).choices(range(10), k=120)
    levels = [0] * round((delay - 0.05) * RATE) + [h for h in heights for _ in range(RATE // 10)]
    samples = [round(1000 * level * math.sin(i * 0.7)) for i, level in enumerate(levels)]
    with wave.open(str(cli.folder / "sound.wav"), "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(struct.pack(f"<{len(samples)}h", *samples))


def sync(cli, track):
    return json.loads(cli.run("sync", track, "sound.wav", "--json").stdout)


def test_the_proposed_flag_lines_the_track_up(cli):
    write_take(cli, 70)
    assert sync(cli, "take.csv") == pytest.approx({"offset": 70, "confidence": 1}, abs=0.03)

    flag = cli.run("sync", "take.csv", "sound.wav").stdout.split()[-1]
    cli.convert("take.csv", "moved.wide.csv", flag)
    assert sync(cli, "moved.wide.csv")["offset"] == pytest.approx(0, abs=0.03)


def test_a_lined_up_project_has_no_doubt_about_its_length(cli):
    write_take(cli, 70)
    assert "track lasts" in cli.run("inspect", "take.csv", "sound.wav").stderr

    cli.convert("take.csv", "take.lipwright", "sound.wav", "--shift=70")
    assert cli.run("inspect", "take.lipwright").stderr == ""


def test_a_weak_match_says_so(cli):
    write_take(cli, 1, seed=2)
    assert "weak match" in cli.run("sync", "take.csv", "sound.wav").stdout

    result = cli.run("sync", "take.csv", "sound.wav", "--json")
    assert "weak match" in result.stderr
    assert json.loads(result.stdout)["confidence"] < 0.5


def test_usage(cli):
    write_take(cli, 1)
    assert "and a sound" in cli.run("sync", "take.csv", status=2).stderr
    assert "and a sound" in cli.run("sync", "sound.wav", status=2).stderr
    for shift in "soon", "-13":
        result = cli.run("convert", "take.csv", "-o", "a.wide.csv", "--shift", shift, status=2)
        assert "shift" in result.stderr
