"""Godot 3 plays our animations."""

import json
import math
import os
import subprocess
from pathlib import Path

import pytest
from mouths import sample_mouths

EVENT = 'あ "b": #c'
SCRIPT = Path(__file__).with_name("play-godot.gd")


def play(source, args, times, shapes=()):
    cli = source.cli
    source.export("clip.tres", "--write=version=3", *args)
    cli.write("project.godot", "config_version=4\n")
    cli.write("request.json", json.dumps({"times": times, "shapes": list(shapes)}))
    cli.write("play.gd", SCRIPT.read_bytes())

    # Godot keeps its logs and caches under HOME.
    result = subprocess.run(
        ["godot3-server", "--path", cli.folder, "-s", "play.gd"],
        env={**os.environ, "HOME": str(cli.folder), "LC_ALL": "C.UTF-8"},
        capture_output=True, encoding="utf-8", timeout=60, check=False)
    lines = [line for line in result.stdout.splitlines() if line.startswith("{")]

    assert lines, result.stdout + result.stderr
    return json.loads(lines[0])


def test_blend_shapes_follow_the_sampler(source):
    times, columns = source.sample()
    weights = {name: column for name, column in columns.items()
               if not name.endswith(("Yaw", "Pitch", "Roll"))}
    played = play(source, ["--write=naming=plain", f"--event=1={EVENT}"], times, weights)

    assert played["events"] == [EVENT]
    for shown, expected in zip(zip(*played["weights"]), weights.values(), strict=True):
        assert shown == pytest.approx(expected, abs=source.epsilon)


def test_a_sprite_shows_each_mouth(source):
    times, letters = sample_mouths(source)
    basic = str.maketrans("IJK", "BBE")

    assert play(source, ["--write=sprite=Mouth"], times)["frames"] == [
        "ABCDEFGHX".index(letter.translate(basic)) for letter in letters]


@pytest.mark.parametrize("target, path", [("node", "Neck"), ("bone", "Skeleton:Head")])
def test_the_head_turns(source, target, path):
    recipe = ["--retarget=arkit", "--gestures", "--coarticulate"] if source.is_cues else []
    times, columns = source.sample(*recipe)
    played = play(source, [f"--write=head={path}", *recipe], times)
    axes = [("HeadPitch", -1), ("HeadYaw", 1), ("HeadRoll", -1)]

    for shown, (name, sign) in zip(zip(*played[target]), axes, strict=True):
        assert max(map(abs, columns[name])) > math.radians(0.5)
        assert shown == pytest.approx(
            [sign * angle for angle in columns[name]], abs=math.radians(0.3))
