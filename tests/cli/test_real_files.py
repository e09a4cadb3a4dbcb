"""Other people's files, against the tables that an independent reader made of them."""

import csv
import os
from pathlib import Path

import pytest

FORMAT_IDS = {
    "pgo": "papagayo", "pg2": "papagayo-ng", "ng-json": "papagayo-ng", "dat": "moho",
    "livelink-csv": "livelink", "a2f3d-csv": "wide-csv", "a2f-json": "audio2face",
    "named-frames-json": "azure-frames", "openfacefx-track": "track-json",
    "openfacefx-long-csv": "long-csv",
}


def rows_of(folder):
    """One case for each row, or a single one that the `shared` fixture skips."""
    table = Path(os.environ.get("LIPWRIGHT_SHARED", ""), "samples", folder, "EXPECTED.tsv")
    if not table.is_file():
        return [None]
    rows = csv.DictReader(table.read_text("utf-8").splitlines(), delimiter="\t")
    return [pytest.param(row, id=row["file"]) for row in rows]


def near(text):
    return pytest.approx(float(text), abs=0.00011)


def inspect_row(cli, folder, row, fps):
    encoding = ["--encoding", "ISO-8859-1"] if "latin1" in row["file"] else []
    found = cli.inspect(folder / row["file"], *(["--fps", fps] if fps else []), *encoding)
    assert found["format"] == FORMAT_IDS.get(row["format"], row["format"])
    assert row["fps"] == "-" or found["fps"] == float(row["fps"])
    return found


@pytest.mark.parametrize("row", rows_of("cues"))
def test_cues(cli, shared, row):
    # Switch data does not say its rate, so the user must.
    fps = row["fps"] if row["format"] == "dat" and row["fps"] != "24" else None
    found = inspect_row(cli, shared / "samples/cues", row, fps)
    [cues] = [voice["cues"] for voice in found["voices"] if row["voice"] in ("-", voice["name"])]
    expected = [cue.split(":", 1) for cue in row["first_three"].split() + [row["last"]]]

    assert len(found["voices"]) == int(row["voices"])
    assert len(cues) == int(row["cues"])
    assert found["duration"] == near(row["duration"])
    assert [(start, shape) for start, _, shape in cues[:3] + cues[-1:]] == [
        (near(start), shape) for start, shape in expected]


@pytest.mark.parametrize("row", rows_of("capture"))
def test_capture(cli, shared, row):
    found = inspect_row(cli, shared / "samples/capture", row, None)
    kinds = [channel["kind"] for channel in found["channels"]]
    keys = [channel["keys"] for channel in found["channels"]]
    skipped = [note.split()[0] for note in found["notes"] if "no values" in note]

    assert found["duration"] - found["start"] == near(row["duration_s"])
    assert kinds.count("weight") == int(row["weight_channels"])
    assert kinds.count("angle") + kinds.count("pose") == int(row["pose_channels"])
    assert kinds.count("number") == int(row["other_columns"])
    assert (skipped or ["0"]) == [row["skipped_rows"]]

    if row["frames"].endswith(" keys"):
        assert f"{sum(keys)} keys" == row["frames"]
    else:
        [jaw] = [each for each in found["channels"] if each["name"].lower().endswith("jawopen")]
        assert set(keys) == {int(row["frames"])}
        assert jaw["max"] == pytest.approx(float(row["jawOpen_peak"]), abs=2e-6)
        assert jaw["peak_time"] - found["start"] == near(row["jawOpen_peak_time_s"])


def test_bsf_comes_back_byte_for_byte(cli, shared):
    source = shared / "samples/capture/iphone-take.bsf"
    assert cli.convert(source, "copy.bsf").read_bytes() == source.read_bytes()


@pytest.mark.parametrize("suffix", [".pgo", ".pg2"])
@pytest.mark.parametrize("name", [
    "lame.pgo", "scared-two-voices.pgo", "phrase-60fps.pgo", "lame-ng-fleming-dobbs.pgo",
    "scared-ng.pg2", "ng-cmu39.pg2",
])
def test_papagayo_keeps_voices_words_and_sound(cli, shared, name, suffix):
    source = shared / "samples/cues" / name
    first = cli.convert(source, "first" + suffix)
    before, after = cli.inspect(source), cli.inspect(first)

    name_alone = before["audio"].replace("\\", "/").split("/")[-1]
    assert after["audio"] == (before["audio"] if name.endswith(suffix) else name_alone)
    for part in ("name", "cues", "words"):
        assert [each[part] for each in after["voices"]] == [each[part] for each in before["voices"]]
    assert cli.convert(first, "second" + suffix).read_bytes() == first.read_bytes()


@pytest.mark.parametrize("name, sound", [
    ("cues/lame.pgo", "lame.wav"),
    ("cues/good-morning.txt", "good-morning.ogg"),
    ("capture/llf-speech-head.csv", "llf-speech-head.wav"),
])
def test_finds_its_sound(cli, shared, name, sound):
    source = shared / "samples" / name
    assert cli.inspect(source)["audio_path"] == str(source.with_name(sound))
