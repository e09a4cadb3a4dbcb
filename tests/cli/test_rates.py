"""Whose frame rate counts, and NTSC's rates."""

import pytest
from curves import speech

NTSC = {"23.976": 24, "29.97": 30, "47.952": 48, "59.94": 60, "119.88": 120}


def write_timecodes(cli, base, n_frames, start=0, drops=False, subframe=""):
    """A row for each frame from the second `start`, with the jaw open on the last."""
    rows, label = ["Timecode,jawOpen"], start * base
    for frame in range(n_frames):
        if drops and label % (60 * base) == 0 and label // (60 * base) % 10 != 0:
            label += base // 15
        second = label // base
        rows.append(f"{second // 3600 % 24:02}:{second // 60 % 60:02}:{second % 60:02}"
                    f"{';' if drops else ':'}{label % base:02}{subframe},"
                    f"{int(frame == n_frames - 1)}")
        label += 1
    return cli.write("take.csv", "\n".join(rows) + "\n")


@pytest.mark.parametrize("name", [
    "cues/papagayo.pgo", "cues/papagayo-ng.pg2", "cues/papagayo-ng-export.json",
    "capture/face.a2f.json", "capture/azure-batches.json", "capture/track.json",
    "project/version-1.lipwright",
])
def test_a_stated_rate_stands(cli, data, name):
    plain = cli.inspect(data / name)
    assert cli.inspect(data / name, "--fps", plain["fps"]) == plain

    other = cli.inspect(data / name, "--fps", "17")
    [note] = set(other["notes"]) - set(plain["notes"])
    assert "17 fps given is not used" in note
    assert {**other, "notes": None} == {**plain, "notes": None}


def test_a_batch_gives_its_rate_only_to_files_without_one(cli, data):
    cli.write("in/a.dat", "MohoSwitch1\n1 AI\n31 rest\n")
    cli.write("in/b.dat", "MohoSwitch1\nFPS 10\n1 AI\n31 rest\n")
    cli.write("in/c.pgo", (data / "cues/papagayo.pgo").read_bytes())
    cli.run("batch", "in", "-o", "out", "--to", "rhubarb-tsv", "--fps", "30")

    assert [cli.inspect(f"out/{stem}.tsv")["duration"] for stem in "ab"] == [1, 3]
    assert (cli.folder / "out/c.tsv").read_text() == cli.convert("in/c.pgo", "c.tsv").read_text()


def test_a_wrong_rate_in_papagayo_ngs_export_can_be_corrected(cli, data):
    path = data / "cues/papagayo-ng-export.json"
    plain = cli.inspect(path)
    fast = cli.inspect(path, "--read", f"true-fps={2 * plain['fps']}")
    assert fast["duration"] == pytest.approx(plain["duration"] / 2, abs=1e-4)
    assert fast["notes"] == []


@pytest.mark.parametrize("subframe", ["", ".250"])
@pytest.mark.parametrize("fps, base", NTSC.items())
def test_non_drop_timecode_runs_at_the_given_rate(cli, fps, base, subframe):
    take = write_timecodes(cli, base, 100 * base + 1, start=86350, subframe=subframe)
    assert cli.inspect(take, "--fps", fps)["duration"] == pytest.approx(100.1, abs=1e-4)
    assert cli.inspect(take, "--fps", base)["duration"] == pytest.approx(100, abs=1e-4)


@pytest.mark.parametrize("start", [530, 86350])
@pytest.mark.parametrize("base", [30, 60])
def test_drop_frame_timecode_states_its_rate(cli, base, start):
    found = cli.inspect(write_timecodes(cli, base, 140 * base + 1, start, drops=True))
    assert found["duration"] == pytest.approx(140.14, abs=1e-4)
    assert found["fps"] == pytest.approx(base / 1.001, abs=1e-3)


@pytest.mark.parametrize("suffix", ["wide.csv", "csv", "livelink.csv", "bsf", "a2f.json", "json"])
@pytest.mark.parametrize("fps", [*NTSC, "24", "30", "60"])
def test_our_own_files_read_back_at_their_rate(cli, fps, suffix):
    path = cli.convert(cli.write("a.tsv", speech(3)), f"b.{suffix}", "--out-fps", fps)
    found = cli.inspect(path)
    given = cli.inspect(path, "--fps", fps)
    n_frames = given["duration"] * float(fps)
    assert n_frames == pytest.approx(round(n_frames), abs=0.01)
    assert found["duration"] == given["duration"]
    assert found["fps"] == pytest.approx(float(fps), abs=1e-3)
