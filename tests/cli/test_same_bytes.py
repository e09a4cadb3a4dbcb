"""A project is the same file whether convert, batch or the library exports it."""

import json
import os
import subprocess

import pytest
from curves import speech
from models import make_model

SHAPES = ["jawOpen", "mouthPucker", "mouthFunnel", "mouthSmileLeft", "eyeBlinkLeft", "browInnerUp"]


@pytest.mark.parametrize("saved", [
    [], ["--retarget=arkit"], ["--character=hero.gltf"],
    ["--retarget=readyplayerme", "--character=hero.gltf", "--gain=viseme_aa=0.5"],
], ids=["plain", "rig", "character", "both"])
def test_every_writer_gives_the_same_bytes(cli, data, saved):
    cli.write("hero.gltf", json.dumps(make_model({"Face": [*SHAPES, "viseme_aa", "viseme_O"]})))
    cli.write("gasp.json", json.dumps({"face_units": {"jawOpen": 0.2, "browInnerUp": 0.8}}))
    project = cli.convert(
        cli.write("line.tsv", speech(3)), "line.lipwright", data / "capture/face.livelink.csv",
        "--coarticulate", "--gestures", "--events", "--expression=gasp.json", "--shift=0.2",
        "--start=0.3", "--lag=0.04", *saved)
    small = {writer: {"size": "16x16"} for writer in ("video", "png-sequence")}
    project.write_bytes(project.read_bytes().replace(
        b'"exports": {}', b'"exports": ' + json.dumps(small).encode(), 1))
    writers = [(each["id"], each["suffixes"][0])
               for each in json.loads(cli.run("formats", "--json").stdout) if each["writes"]]
    folders = [cli.folder / name for name in ("convert", "batch", "library")]
    for folder in folders:
        folder.mkdir()

    assert len(writers) > 20
    for writer, suffix in writers:
        paths = [folder / f"line{suffix}" for folder in folders]
        cli.convert(project, paths[0], f"--to={writer}")
        cli.run("batch", project, "-o", folders[1], f"--to={writer}")
        subprocess.run(
            [os.environ["LIPWRIGHT_LIBRARY_EXPORT"], project, paths[2], writer], check=True)

        assert len({cli.read(path) for path in paths}) == 1, writer
