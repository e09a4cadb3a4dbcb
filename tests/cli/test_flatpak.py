"""Checks on the Flatpak manifest that need no runtime and no network."""

import configparser
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
(PATH,) = (ROOT / "flatpak").glob("*.json")
MANIFEST = json.loads(PATH.read_text(encoding="utf-8"))
*BUNDLED, APP = MANIFEST["modules"]
MANUAL = (ROOT / "docs/flatpak.md").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("flatpak-builder"), reason="needs flatpak-builder")
def test_builder_knows_every_key(tmp_path):
    result = subprocess.run(
        ["flatpak-builder", "--show-manifest", PATH],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    # A misspelt key is only a warning.
    assert result.stderr == ""
    assert len(json.loads(result.stdout)["modules"]) == len(MANIFEST["modules"])


@pytest.mark.parametrize("module", BUNDLED, ids=lambda module: module["name"])
def test_downloads_are_pinned(module):
    downloads = [source for source in module["sources"] if source["type"] != "shell"]

    assert downloads
    for source in downloads:
        assert source["type"] == "archive"
        assert source["url"].startswith("https://")
        assert re.fullmatch("[0-9a-f]{64}", source["sha256"])


def test_app_is_built_from_this_tree():
    (source,) = APP["sources"]
    options = re.findall(r"option\('(\w+)'", (ROOT / "meson_options.txt").read_text("utf-8"))

    assert (PATH.parent / source["path"]).resolve() == ROOT
    assert {re.match(r"-D(\w+)=", option)[1] for option in APP["config-opts"]} <= set(options)


def test_names_agree_with_the_desktop_file():
    (path,) = (ROOT / "resources").rglob("*.desktop*")
    desktop = configparser.ConfigParser(interpolation=None)
    desktop.read(path, encoding="utf-8")
    entry = desktop["Desktop Entry"]

    assert PATH.stem == MANIFEST["id"]
    assert path.name.startswith(MANIFEST["id"] + ".desktop")
    assert entry["Icon"] == MANIFEST["id"]
    assert entry["Exec"].split()[0] == MANIFEST["command"]


def test_permissions_are_the_documented_ones():
    assert MANIFEST["finish-args"] == re.findall(r"^\| `(--[^`]+)` \|", MANUAL, re.MULTILINE)


def test_runtime_is_the_documented_one():
    assert f"{MANIFEST['runtime']}//{MANIFEST['runtime-version']}" in MANUAL
    assert f"{MANIFEST['sdk']}//{MANIFEST['runtime-version']}" in MANUAL
