"""Sounds are chosen by content, and what is not read is called by its name."""

import io
import json
import shutil
import subprocess
import zipfile

import pytest

CUES = "0\tX\n0.2\tD\n0.5\tA\n1.1\tX\n"
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0"

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")


def archive(*names):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as file:
        for name in names:
            file.writestr(zipfile.ZipInfo(name), "")
    return out.getvalue()


# What the message says, and the beginning of such a file.
KINDS = [
    ("Live2D model", '{"Version": 3, "FileReferences": {"Moc": "a.moc3"}}'),
    ("Live2D model", b"MOC3\x04\0\0\0"),
    ("Live2D motions", '\ufeff{"Curves": [{"Id": "ParamA", "Segments": [0, 0]}]}'),
    ("Live2D motions", '{"Curves": [{"Id": "ParamA", "Segments": [0, 0]}]}'.encode("utf-16")),
    ("Unity .meta", "fileFormatVersion: 2\r\nguid: 0123\r\n"),
    ("Unity asset", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!1 &1\nGameObject:\n"),
    ("Godot resources", "[gd_scene load_steps=2 format=3]\n"),
    ("Godot resources", b"RSRC\0\0\0\0"),
    ("Spine skeletons", '{"bones": [{"name": "root"}], "slots": []}'),
    ("Unreal asset", b"\xc1\x83\x2a\x9e\xf8\xff"),
    ("FBX", "; FBX 7.4.0 project file\n"),
    ("USD", "#usda 1.0\n"),
    ("USD", b"PXR-USDC\0"),
    ("USD", archive("head.usdc")),
    ("Blender", b"BLENDER-v306REND\0"),
    ("Maya scene", "//Maya ASCII 2024 scene\n"),
    ("Maya scene", b"FOR8\0\0\0\0\0\0\0\0\0\0\0\x10Maya"),
    ("Maya animation", "animVersion 1.1;\n"),
    ("Alembic", b"Ogawa\xff\0\x01"),
    ("COLLADA", '<?xml version="1.0"?>\n<COLLADA version="1.4.1"/>'),
    ("BVH", "HIERARCHY\r\nROOT Hips\r\n{\r\n"),
    ("MMD model", b"PMX \0\0\0\x40"),
    ("MMD model", b"Pmd\0\0\x80\x3f"),
    ("MMD pose", "Vocaloid Pose Data file\n"),
    ("Moho project", archive("Project.mohoproj", "preview.jpg")),
    ("After Effects", b"RIFX\0\0\0\x10Egg!"),
    ("Photoshop", b"8BPS\0\x01"),
    ("a picture", b"GIF89a\x01\0"),
    ("a picture", b"RIFF\x10\0\0\0WEBPVP8 "),
    ("a picture", b"\0\0\0\x18ftypheic"),
    ("a picture", '<?xml version="1.0"?>\n<!-- a mouth -->\n<svg/>'),
    ("spreadsheet", archive("[Content_Types].xml", "xl/workbook.xml")),
    ("Word", archive("[Content_Types].xml", "word/document.xml")),
    ("Word", "{\\rtf1\\ansi Hello}"),
    ("Office document", OLE),
    ("PDF", "%PDF-1.7\n"),
    ("MIDI", b"MThd\0\0\0\x06"),
    ("NumPy", b"\x93NUMPY\x01\0"),
    ("zip archive", archive("take/take_cal.csv")),
    ("compressed archive", b"\x1f\x8b\x08\0"),
    ("a binary file", b"\x07\0\x03\0\x09\0\0\0"),
]

# Only the suffix tells these from others.
NAMED = [
    ("Blender", "a.blend", b"\x28\xb5\x2f\xfd\0"),
    ("Spine project", "a.spine", b"\xed\x01\0\x7f"),
    ("binary Spine", "a.SKEL", b"\xed\x01\0\x7f"),
    ("spreadsheet", "a.xls", OLE),
    ("Word", "a.doc", OLE),
    ("OBJ", "a.obj", "# a cube\nv 0 0 0\n"),
]

WRITTEN = {
    "a.anim": "Unity clips",
    "a.tres": "Godot resources",
    "a.motion3.json": "Live2D motions",
    "a.exp3.json": "Live2D expressions",
    "a.spine.json": "Spine skeletons",
    "a.curves.csv": "Unreal curve tables",
}


def refusal(cli, *args):
    return cli.run(*args, status=1).stderr


def statuses(cli, *args):
    cli.run("batch", *args, "-o", "out", "--to", "rhubarb-tsv", "--report", "report.json")
    report = json.loads((cli.folder / "report.json").read_text())
    return {item["input"]: item["status"] for item in report["files"]}


def remux(cli, data, name, *options):
    """Saves the test's recording again under `name`."""
    source = data / "sounds/sound-container-a.webm"
    command = ["ffmpeg", "-v", "error", "-i", source, *options, f"file:{cli.write(name, '')}", "-y"]
    subprocess.run(command, stdin=subprocess.DEVNULL, check=True)


@pytest.mark.parametrize("words, name, content", [(w, "a.csv", c) for w, c in KINDS] + NAMED,
                         ids=[row[0] for row in KINDS + NAMED])
def test_named(cli, words, name, content):
    cli.write(name, content)
    message = refusal(cli, "inspect", name)
    assert message.startswith(f"lipwright-cli: {name}: ") and words in message
    assert ("picture" in message) == (words == "a picture")


@pytest.mark.parametrize("name", WRITTEN)
def test_our_own_outputs(cli, name):
    cli.convert(cli.write("a.tsv", CUES), name).rename(cli.folder / "renamed")
    assert f"{WRITTEN[name]} are written but not read" in refusal(cli, "inspect", "renamed")


@pytest.mark.parametrize("name, words", [("live2d-a.motion3.json", "Live2D motions"),
                                         ("unity-a.anim", "Unity clips")])
def test_outputs_of_others(cli, data, name, words):
    message = refusal(cli, "inspect", data / "unread" / name, "--json")
    assert f"{words} are written but not read" in message


@pytest.mark.parametrize("args", [
    ["convert", "x", "--from", "wide-csv"],
    ["convert", "x", "--encoding", "UTF-16"],
    ["convert", "a.tsv", "--character", "x"],
    ["recognize", "x", "--no-text"],
    ["recognize", "a.wav", "--text", "x"],
], ids=" ".join)
def test_every_way_in(cli, args):
    cli.write("a.tsv", CUES)
    cli.write("a.wav", "never reached")
    cli.write("x", "; FBX 7.4.0 project file\n")
    assert "x: this is an FBX file" in refusal(cli, *args, "-o", "out.anim")


@pytest.mark.parametrize("text", ["The free one.", "BLENDER, on.", "ID3 tags", "OggS", "RSRC"])
def test_words_are_no_signature(cli, text):
    cli.write("a", text)
    assert f"begins “{text}”" in refusal(cli, "inspect", "a")


def test_batch_passes_over_what_is_not_read(cli, data):
    cli.write("in/a.tsv", CUES)
    cli.write("in/puppet.json", (data / "engines/puppet.json").read_bytes())
    assert statuses(cli, "in") == {"a.tsv": "written", "puppet.json": "passed_over"}
    assert "Spine skeletons" in (cli.folder / "report.json").read_text()
    assert "report of a batch" in refusal(cli, "inspect", "report.json")


def test_unreadable_sound(cli, data):
    cli.write("a.tsv", CUES)
    sound = data / "sounds/unreadable-sound-a.wav"
    for more in (["-o", "out.xml"], ["-o", "out.json", "--gestures"]):
        notes = cli.run("convert", "a.tsv", sound, *more).stderr
        assert notes.count("unreadable-sound-a.wav: the sound cannot be read") == 1


@needs_ffmpeg
def test_webm_from_a_browser(cli, data):
    cli.run("recognize", data / "sounds/sound-container-a.webm", "--no-text", "-o", "out.tsv")
    rows = [line.split("\t") for line in (cli.folder / "out.tsv").read_text().splitlines()]
    assert float(rows[-1][0]) == pytest.approx(1.14, abs=0.03)
    assert len({shape for _, shape in rows}) >= 3


@needs_ffmpeg
@pytest.mark.parametrize("name", ["a.wav", "a.json", "a", "-i a", "concat:a|b", "a%d $(b).m3u8"])
def test_sound_under_any_name(cli, data, name):
    cli.write("cues.tsv", CUES)
    remux(cli, data, name, "-f", "ipod")
    notes = cli.run("convert", "-o", "out.json", "--gestures", "--", "cues.tsv", name).stderr
    assert "sound" not in notes


@needs_ffmpeg
def test_batch_finds_sounds_by_content(cli, data):
    for name, kind in [("a", "wav"), ("b.dat", "ipod"), ("c.mkv", "matroska"), ("c", "flac")]:
        remux(cli, data, f"in/{name}", "-f", kind)
    assert statuses(cli, "in") == {
        "a": "written", "b.dat": "written", "c.mkv": "written", "c": "passed_over"}
    assert statuses(cli, "in/b.dat") == {"b.dat": "written"}


@needs_ffmpeg
def test_sound_with_no_suffix_is_found(cli, data):
    remux(cli, data, "take", "-f", "wav")
    written = cli.convert(cli.write("take.tsv", CUES), "out.cues.json")
    assert json.loads(written.read_text())["metadata"]["soundFile"] == "take"
