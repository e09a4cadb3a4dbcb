"""What holds for written files: round trips, safe replacement, locales and awkward names."""

import csv
import json
import resource
import shutil
import signal
import subprocess
from xml.etree import ElementTree

import pytest

AWKWARD = ['=HYPERLINK("a")', "-a", "@a", "'=a", "a,b;c", "a\nb", "<b>&amp;]]>", "\\", "あ😀"]


@pytest.mark.parametrize("name", [
    "cues/rhubarb.tsv", "cues/rhubarb.xml", "cues/rhubarb.cues.json", "cues/moho.dat",
    "cues/papagayo.pgo", "capture/long.csv", "capture/face.wide.csv", "capture/face.bsf",
])
def test_comes_back_byte_for_byte(cli, data, name):
    source = data / name
    assert cli.convert(source, source.name).read_bytes() == source.read_bytes()


@pytest.mark.parametrize("name", ["capture/track.json", "cues/papagayo-ng.pg2"])
def test_json_loses_nothing(cli, data, name):
    source = data / name
    copy = cli.convert(source, source.name)
    assert json.loads(copy.read_bytes()) == json.loads(source.read_bytes())


def test_papagayo_survives_its_other_format(cli, data):
    source = data / "cues/papagayo.pgo"
    assert cli.convert(cli.convert(source, "a.pg2"), "a.pgo").read_bytes() == source.read_bytes()


def fill_the_disk():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


@pytest.mark.parametrize("cues, hindrance, cause", [
    ("0.0\tD\nsoon\tX\n", None, "“soon”"),
    ("0.0\tD\n0.1\tgrin\n0.5\tX\n", None, "“grin” has no viseme"),
    ("0.0\tD\n0.5\tX\n", fill_the_disk, "cannot write old.anim"),
], ids=["reading", "baking", "writing"])
def test_failure_leaves_the_old_file(cli, cues, hindrance, cause):
    source, old = cli.write("a.tsv", cues), cli.write("old.anim", "precious")
    result = cli.run("convert", source, "-o", old.name, status=1, preexec_fn=hindrance)

    assert cause in result.stderr
    assert old.read_text() == "precious"
    assert set(cli.folder.iterdir()) == {source, old}


@pytest.mark.parametrize("output", ["missing/a.dat", "folder.dat"])
def test_unwritable_place(cli, data, output):
    (cli.folder / "folder.dat").mkdir()
    result = cli.run("convert", data / "cues/rhubarb.tsv", "-o", output, status=1)
    assert f"cannot write {output}: " in result.stderr


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    """The environment of a locale with decimal commas."""
    folder = tmp_path_factory.mktemp("locale")
    command = ["localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"]
    if not shutil.which("localedef") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("the sources of locales are not installed")
    return {"LOCPATH": str(folder), "LC_ALL": "de_DE.UTF-8"}


@pytest.mark.parametrize("name", ["cues/rhubarb.tsv", "capture/track.json", "capture/face.bsf"])
def test_decimal_comma_locale_writes_the_same(cli, data, german, name):
    # A locale that failed to load would pass everything below.
    assert "1,000 s" in cli.run("inspect", data / "cues/moho.dat", env=german).stdout

    for each in json.loads(cli.run("formats", "--json").stdout):
        if each["writes"] and each["id"] != "png-sequence":
            args = "convert", data / name, "-o", "-", "--to", each["id"], "--prefer=size=32x32"
            # Some formats are binary.
            assert (cli.run(*args, env=german, errors="surrogateescape").stdout
                    == cli.run(*args, errors="surrogateescape").stdout)


@pytest.mark.parametrize("suffix", [".csv", ".wide.csv"])
def test_names_stay_text_in_csv(cli, suffix):
    frames = {"exportFps": 30, "facsNames": AWKWARD, "weightMat": [[0] * len(AWKWARD)]}
    written = cli.convert(cli.write("a.json", json.dumps(frames)), "a" + suffix)
    with written.open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))

    assert len({len(row) for row in rows}) == 1
    assert not [cell for row in rows for cell in row if cell[0] in "=+-@"]
    assert [each["name"] for each in cli.inspect(written)["channels"]] == frames["facsNames"]


def test_names_stay_text_in_xml_and_json(cli):
    cues = {
        "metadata": {"soundFile": "".join(AWKWARD)},
        "mouthCues": [{"start": i, "end": i + 1, "value": name} for i, name in enumerate(AWKWARD)],
    }
    written = cli.convert(cli.write("a.json", json.dumps(cues)), "a.xml")
    tree = ElementTree.parse(written)

    assert tree.findtext("metadata/soundFile") == "".join(AWKWARD)
    assert [cue.text for cue in tree.iter("mouthCue")] == AWKWARD
    assert json.loads(cli.convert(written, "a.cues.json").read_bytes())["mouthCues"] == (
        cues["mouthCues"])
    assert "cannot be written" in cli.run("convert", written, "-o", "a.tsv", status=1).stderr


def test_remarks_between_bsf_frames_stay_apart(cli):
    source = cli.write("a.bsf", "0,JawOpen,0;^one; 0.1,JawOpen,1;^two, 0.2,JawOpen,0;^")
    first = cli.convert(source, "b.bsf")

    assert first.read_text().endswith("^one; ^two, ")
    assert cli.convert(first, "c.bsf").read_bytes() == first.read_bytes()
