"""The classic model, against what OpenFaceFX makes of the same cues."""

import csv
import itertools
import json

import pytest


@pytest.fixture
def reference(shared):
    return shared / "reference"


@pytest.fixture
def classic(cli, reference):
    def convert(name, *args):
        return cli.convert(reference / "line.tsv", name, "--model", "classic", *args)
    return convert


def frames_of(path):
    """Each channel of a long CSV at every hundredth of a second."""
    channels = {}
    rows = csv.DictReader(path.read_text().splitlines())
    for name, group in itertools.groupby(rows, lambda row: row["channel"]):
        keys = [(round(float(row["time"]) * 100), float(row["value"])) for row in group]
        channels[name] = [
            first + (last - first) * (frame - start) / (end - start)
            for (start, first), (end, last) in zip(keys, keys[1:]) for frame in range(start, end)
        ] + [keys[-1][1]]
    return channels


@pytest.mark.parametrize("name, args", [
    ("line.long.csv", []),
    ("line.xml", ["--write", "sound=openfacefx"]),
    ("line.cues.json", ["--write", "sound=openfacefx"]),
    ("line.dat", []),
    ("line.letters.dat", ["--write", "vocabulary=rhubarb"]),
])
def test_same_bytes(classic, reference, name, args):
    assert classic(name, *args).read_bytes() == (reference / name).read_bytes()


@pytest.mark.parametrize("name, args", [
    ("line.pgo", ["--write", "first-frame=1"]),
    ("line.basic.tsv", ["--write", "shapes=ABCDEF"]),
])
def test_same_cues(cli, classic, reference, name, args):
    ours, theirs = cli.inspect(classic(name, *args)), cli.inspect(reference / name)
    assert ours["voices"][0]["cues"] == theirs["voices"][0]["cues"]


def test_same_track(classic, reference):
    expected = json.loads((reference / "line.track.json").read_text())
    assert json.loads(classic("line.json").read_text()) == expected


@pytest.mark.parametrize("rig", ["arkit", "vrm", "cc4"])
def test_same_retargeting(classic, reference, rig):
    ours = frames_of(classic("line.csv", "--retarget", rig))
    theirs = frames_of(reference / f"line.{rig}.long.csv")

    assert list(ours) == list(theirs)
    for name, values in theirs.items():
        assert ours[name] == pytest.approx(values, abs=0.0001)


def test_extras_lose_nothing(cli, reference):
    source = reference / "extras.track.json"
    assert json.loads(cli.convert(source, "a.json").read_text()) == json.loads(source.read_text())
