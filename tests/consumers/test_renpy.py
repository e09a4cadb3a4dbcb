"""Ren'Py parses its scripts.

Debian 12's Ren'Py dies after parsing, even on an empty game, so its exit status says nothing. It
writes errors.txt for bad syntax only, and names every bad file there.
"""

import os
import re
import subprocess

from cli.drawn import AWKWARD, PRESTON_BLAIR, scene


def test_renpy_parses_all_but_a_broken_script(cli, data):
    cli.write("game/options.rpy", "")
    project = scene(cli, [(AWKWARD, "AI scream rest"), ("with", "O rest"), ("7", "E rest")],
                    {AWKWARD: ("game/[a] {b} 100% __口", [*PRESTON_BLAIR, "scream"])})
    for name in ("line01", "at", "transform", "1 __2", "台詞😀"):
        cli.convert(project, f"game/{name}.rpy")
    cli.convert(project, "game/folder.rpy", f"--write=folder={AWKWARD}")
    plain = cli.convert(data / "../../resources/demo/demo.pgo", "game/demo.rpy").read_text()

    # These show that the parser ran, from the first file to the last.
    cli.write("game/0-keyword.rpy", plain.replace("mouth demo:", "mouth at:"))
    cli.write("game/\ufffd-pause.rpy", re.sub(r"pause .*", "pause", plain))

    subprocess.run(
        ["/usr/games/renpy", cli.folder, "compile"], capture_output=True, timeout=60, check=False,
        env={"PATH": os.defpath, "HOME": str(cli.folder), "LC_ALL": "C.UTF-8",
             "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"})
    errors = (cli.folder / "errors.txt").read_text("utf-8")

    assert set(re.findall(r'^File "game/(.*)", line', errors, re.M)) == {
        "0-keyword.rpy", "\ufffd-pause.rpy"}, errors
