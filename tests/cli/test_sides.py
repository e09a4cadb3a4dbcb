"""Live Link Face's reversed sideways jaw and mouth, on the way in and out."""

import csv
import statistics

import pytest

APP = "Timecode,BlendShapeCount,JawRight,JawLeft,MouthRight,MouthLeft,MouthSmileLeft\n" + "".join(
    f"00:00:00:{frame}.000,5,0.1,0.2,0.3,0.4,0.5\n" for frame in (40, 41, 42))
LOOK_ALIKE = APP.replace("JawRight,JawLeft", "JawLeft,JawRight").replace("0.1,0.2", "0.2,0.1")
NAMES = ["jawright", "jawleft", "mouthright", "mouthleft", "mouthsmileleft"]
LABELLED = [0.1, 0.2, 0.3, 0.4, 0.5]
EXCHANGED = [0.2, 0.1, 0.4, 0.3, 0.5]


def columns(path):
    heading, *rows = csv.reader(path.read_text().splitlines())
    return {name.lower(): [float(row[i]) for row in rows] for i, name in enumerate(heading) if i}


def sides(path):
    return pytest.approx([columns(path)[name][0] for name in NAMES])


@pytest.mark.parametrize("source, name, flags, expected", [
    (APP, "a.wide.csv", [], EXCHANGED),
    (APP, "a.wide.csv", ["--swap-sides"], EXCHANGED),
    (APP, "a.wide.csv", ["--no-swap-sides"], LABELLED),
    (APP, "a.livelink.csv", [], LABELLED),
    (APP, "a.livelink.csv", ["--no-swap-sides"], LABELLED),
    (LOOK_ALIKE, "a.wide.csv", [], LABELLED),
    (LOOK_ALIKE, "a.livelink.csv", [], EXCHANGED),
    (LOOK_ALIKE, "a.livelink.csv", ["--swap-sides"], EXCHANGED),
    (LOOK_ALIKE, "a.livelink.csv", ["--no-swap-sides"], LABELLED),
], ids=lambda value: {APP: "app", LOOK_ALIKE: "look-alike"}.get(str(value)))
def test_sides_follow_the_source_and_the_file(cli, source, name, flags, expected):
    notes = cli.run("convert", cli.write("take.csv", source), "-o", name, *flags).stderr

    assert sides(cli.folder / name) == expected
    assert ("left and right are exchanged" in notes) == (expected == EXCHANGED and not flags)
    assert ("[--no-swap-sides]" in notes) == (expected == EXCHANGED and not flags)


def test_openfacefx_command_keeps_the_labels(cli):
    cli.run("from-csv", cli.write("take.csv", APP), "--out", "a.wide.csv")

    assert sides(cli.folder / "a.wide.csv") == LABELLED


@pytest.mark.parametrize("between", ["b.wide.csv", "b.json", "b.livelink.csv", "b.lipwright"])
def test_sides_are_exchanged_once_on_any_route(cli, between):
    middle = cli.convert(cli.write("take.csv", APP), between)

    assert sides(cli.convert(middle, "a.wide.csv")) == EXCHANGED
    assert sides(cli.convert(middle, "a.livelink.csv")) == LABELLED


def test_a_take_beside_cues_is_still_reversed(cli):
    cli.run("convert", cli.write("line.tsv", "0\tX\n0.5\tX\n"), cli.write("take.csv", APP),
            "-o", "a.wide.csv", "--cue-amount=0")
    assert sides(cli.folder / "a.wide.csv") == EXCHANGED


@pytest.mark.parametrize("name", ["a.wide.csv", "a.livelink.csv"])
@pytest.mark.parametrize("flags, expected", [([], LABELLED), (["--swap-sides"], EXCHANGED)])
def test_a_project_that_does_not_know_its_sides_is_unchanged(cli, name, flags, expected):
    saved = cli.convert(cli.write("take.csv", APP), "a.lipwright", *flags).read_bytes()
    member = b'"has_reversed_shifts": true,'
    old = cli.write("old.lipwright", saved.replace(member, b" " * len(member)))

    assert member in saved
    assert sides(cli.convert(old, name)) == expected
    assert sides(cli.convert(cli.convert(old, "resaved.lipwright"), name)) == expected


def test_a_real_mouth_shifts_toward_its_smiling_corner(cli, shared):
    take = shared / "samples/capture/MySlate_164_iPhone_cal.csv"
    out = columns(cli.convert(take, "a.wide.csv"))
    shift, smile = ([a - b for a, b in zip(out[name + "left"], out[name + "right"])]
                    for name in ("mouth", "mouthsmile"))

    assert statistics.correlation(shift, smile) > 0.9
