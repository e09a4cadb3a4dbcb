"""The manual's links lead somewhere, and its examples of the command line run."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from drawn import png
from fbx_rigs import make_fbx_rig
from models import make_model

ROOT = Path(__file__).resolve().parents[2]
PAGES = {path: path.read_text(encoding="utf-8")
         for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
SHAPES = ["jawOpen", "mouthPucker", "eyeBlinkLeft"]


def links(page):
    """[(file, anchor)] of the page's relative links and pictures."""
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", PAGES[page]))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in targets]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", PAGES[page]), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def examples(page):
    lines = "".join(code for kind, code in BLOCK.findall(PAGES[page]) if kind == "sh")
    return [line for line in lines.replace("\\\n", "").splitlines()
            if re.search(r"(^|\| )lipwright-cli ", line)]


def first_block(name):
    return BLOCK.search(PAGES[ROOT / "docs" / name])[2]


def test_links_lead_somewhere():
    assert [f"{page.name}: {path.name}#{anchor}" for page in PAGES for path, anchor in links(page)
            if not path.exists() or anchor and anchor not in anchors(path)] == []


def test_every_page_and_picture_is_reached():
    assert set(PAGES) - {path for path, _ in links(ROOT / "README.md")} == {ROOT / "README.md"}
    assert set((ROOT / "docs/pictures").iterdir()) <= {
        path for page in PAGES for path, _ in links(page)}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """A folder with every input that the examples name. Sounds are short, to be quick."""
    folder = tmp_path_factory.mktemp("manual")
    demo = ROOT / "resources/demo"
    take = (demo / "demo.csv").read_bytes()
    cues = "0\tX\n0.1\tA\n0.2\tD\n0.3\tX\n"
    sound = subprocess.run(
        ["ffmpeg", "-v", "error", "-i", demo / "demo.ogg", "-t", "0.8", "-f", "wav", "-"],
        capture_output=True, check=True).stdout

    shutil.copytree(demo, folder / "resources/demo")
    for name, content in {
        **dict.fromkeys(["line.wav", "scene.wav", "boom.wav", "recordings/a.wav", "vo_001.wav",
                         "vo_002.wav"], sound),
        "line.txt": "Hello!",
        "line.tsv": cues,
        "lines/a.tsv": cues,
        "line.dat": "MohoSwitch1\n1 rest\n3 AI\n6 rest\n",
        "line.pgo": "lipsync version 1\nline.wav\n24\n8\n1\n\tVoice 1\n\tma\n\t1\n\t\tma\n\t\t1\n"
                    "\t\t6\n\t\t1\n\t\t\tma 1 6 2\n\t\t\t\t1 MBP\n\t\t\t\t3 AI\n",
        "words.srt": "1\n00:00:00,200 --> 00:00:00,700\nHello!\n",
        "names.dict": "Hello HH AX L OW\n",
        "scene.txt": first_block("scene-to-moho.md"),
        "lines.csv": first_block("sheet-to-unity.md"),
        "ep3.lipwright-episode": json.dumps({
            "format": "lipwright-episode", "version": 1,
            "targets": [{"format": "moho", "folder": "out"}],
            "lines": [{"id": "a", "sound": "line.wav"}]}),
        "take.csv": take,
        "take2.csv": take,
        "art/ana/AI.png": png(),
        "art/ana/rest.png": png(),
        "hero.glb": json.dumps(make_model({"Face": SHAPES})),
        "hero.fbx": make_fbx_rig([("Face", None, "Mesh", (0, 0, 0))], channels=SHAPES),
        "hero.json": json.dumps({
            "skeleton": {"spine": "4.2.0"},
            "bones": [{"name": "root"}],
            "slots": [{"name": "mouth", "bone": "root"}],
            "skins": [{"name": "default",
                       "attachments": {"mouth": {f"mouth_{c}": {} for c in "abcdefx"}}}]}),
        "mpfb/data/3dobjs/base.obj": "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\ng body\nf 1 2 3 4\n",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


@pytest.mark.parametrize("page", filter(examples, PAGES), ids=lambda page: page.name)
def test_examples_run(cli, files, page):
    shutil.copytree(files, cli.folder, dirs_exist_ok=True)

    for example in examples(page):
        feed, _, command = example.rpartition("lipwright-cli ")
        paths = subprocess.check_output(shlex.split(feed.rstrip("| ")), cwd=cli.folder,
                                        encoding="utf-8") if feed else ""
        cli.run(*shlex.split(command, comments=True), input=paths,
                env={"XDG_DATA_HOME": os.fspath(cli.folder / "data")})
