"""Unreal's curve table, held to the rules of its importer."""

import json
import struct

import pytest
from curves import read_table, sample
from engine_files import named_track
from models import make_model


def export(cli, source, *args):
    """Returns the notes and {row: [[time, value], ...]}."""
    notes = cli.run("convert", source, "-o", "a.curves.csv", *args).stderr
    lines = (cli.folder / "a.curves.csv").read_text("utf-8").splitlines()
    heading, *rows = (line.split(",") for line in lines)
    times = [struct.unpack("f", struct.pack("f", float(cell)))[0] for cell in heading[1:]]

    assert times[0] == 0 and times == sorted(set(times))
    assert {len(row) for row in rows} == {len(heading)}
    return notes, {
        row[0]: [[float(t), float(v)] for t, v in zip(heading[1:], row[1:])] for row in rows}


def test_cues_are_for_constant_interpolation(cli, data):
    notes, rows = export(cli, data / "cues/rhubarb.tsv", "--no-coarticulate")

    assert rows["aa"][:3] == [[0, 0], [0.1, 1], [0.25, 0]]
    assert "choose Constant" in notes


def test_a_capture_and_its_head_follow_the_sampler(cli, data):
    source = data.parent.parent / "resources/demo/demo.csv"
    notes, rows = export(cli, source)
    exact = read_table(cli.convert(source, "a.wide.csv"))
    times = exact.pop("time")

    assert "choose Linear" in notes and len(rows) == len(exact) == 61
    for keys, values in zip(rows.values(), exact.values()):
        assert [sample(keys, time) for time in times] == pytest.approx(values, abs=0.0151)


def test_steps_beside_lines_become_pairs(cli, data):
    notes, rows = export(cli, data / "cues/rhubarb.tsv", "--gestures", "--event=0.5=nod",
                         "--no-coarticulate")

    assert "choose Linear" in notes and "no events" in notes
    assert [sample(rows["aa"], time) for time in (0.04, 0.15, 0.3)] == [0, 1, 0]


def test_times_that_single_precision_confuses_are_one(cli):
    source = json.loads(named_track(["a", "b"]))
    source["channels"][0]["keys"] = [[0, 0], [100.000001, 1], [200, 0]]
    source["channels"][1]["keys"] = [[0, 0], [100.000002, 1], [200, 0]]
    assert len(export(cli, cli.write("a.json", json.dumps(source)))[1]["a"]) == 3


def test_a_silent_line_has_still_rows(cli):
    rows = export(cli, cli.write("a.tsv", "0\tX\n1\tX\n"), "--retarget=arkit")[1]
    assert "jawOpen" in rows
    assert all(keys == [[0, 0], [1, 0]] for keys in rows.values())


def test_rows_take_a_characters_names(cli):
    model = cli.write("m.gltf", json.dumps(make_model({"Face": ["Gape"]})))
    source = cli.write("a.json", named_track(["jawOpen"]))
    flags = ["--character", model, "--character-map=jawOpen=Gape"]

    assert list(export(cli, source, *flags)[1]) == ["Gape"]
    assert list(export(cli, source, *flags, "--write=naming=plain")[1]) == ["jawOpen"]


def test_names_stay_text(cli):
    names = ["a:b", "#c", "あ😀"]
    assert list(export(cli, cli.write("a.json", named_track(names)))[1]) == names


@pytest.mark.parametrize("names", [['x"y'], ["x,y"], ["x\ny"], ["=x"], ["none"], ["xy", "XY"]])
def test_other_names_are_refused(cli, names):
    source = cli.write("a.json", named_track(names))
    result = cli.run("convert", source, "-o", "a.curves.csv", status=1)
    assert f"“{names[-1][0]}" in result.stderr and "rename" in result.stderr
