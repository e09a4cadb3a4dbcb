"""The expression command, --expression, and expression files as inputs and outputs."""

import json
import os

import pytest
from curves import read_track, sample
from models import Model, make_model

CUES = "0.00\tX\n0.50\tD\n1.00\tA\n1.25\tC\n2.00\tX\n"
VISEMES = ["viseme_" + name for name in "sil PP FF TH DD kk CH SS nn RR aa E I O U".split()]
GASP = json.dumps({"face_units": {"jawOpen": 0.4, "browInnerUp": 0.8}})


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def files(cli):
    cli.write("line.tsv", CUES)
    cli.write("gasp.json", GASP)


def test_expected_records(cli, shared):
    folder = shared / "samples" / "makehuman"
    roots = ["--root", folder / "system-data", "--root", folder / "user-data"]
    lines = (folder / "EXPECTED.tsv").read_text(encoding="utf-8").splitlines()
    records = [line.split("\t") for line in lines]

    listed = json.loads(cli.run("expression", "list", "--json", *roots).stdout)
    assert [[e["asset"], e["path"], e["label"]] for e in listed] == [
        [r[1], str(folder / r[2] / "expressions" / r[1]), r[3]]
        for r in records
        if r[0] == "library"
    ]

    stacks = [r[1:] for r in records if r[0] == "stack"]
    assert stacks
    for rows, result in stacks:
        mixed = cli.run("expression", "mix", *rows.replace("*", ":").split(), *roots)
        pairs = (item.split("=") for item in result.split())
        assert json.loads(mixed.stdout) == pytest.approx({k: float(v) for k, v in pairs}, abs=5e-5)
        assert ("missing" in mixed.stderr) == ("missing" in rows)


def test_save_and_find(cli):
    save = ["expression", "save", "my_grin", "gasp.json:0.5", "jawOpen=0.1", "--tags", "zoë, b"]
    with open(cli.run(*save).stdout.strip(), encoding="ascii") as file:
        text = file.read()
    assert text == json.dumps(json.loads(text), indent=4, sort_keys=True)
    assert "--force" in cli.run(*save, status=2).stderr

    (found,) = json.loads(cli.run("expression", "list", "zoe", "--json").stdout)
    assert found["label"] == "my grin"
    assert found["face_units"] == {"browInnerUp": 0.4, "jawOpen": 0.1}
    assert "Drops the jaw" in cli.run("expression", "show", "my_grin").stdout


@pytest.mark.parametrize(
    "args, status, cause",
    [
        (["expression"], 2, "list, show"),
        (["expression", "show", "nothing"], 1, "neither a file"),
        (["expression", "save", "x", "jawOpen=0"], 2, "nothing to save"),
        (["convert", "line.tsv", "-o", "x.json", "--expression", "gasp.json:big"], 2, "“big”"),
        (["convert", "line.tsv", "-o", "x.json", "--expression", "typo/sad.json"], 1, "neither"),
        (["convert", "line.tsv", "-o", "gasp.json", "--expression", "gasp.json"], 2, "an input"),
    ],
)
def test_refusals(cli, args, status, cause):
    assert cause in cli.run(*args, status=status).stderr


@pytest.mark.parametrize("rig", ["arkit", "meta", "readyplayerme"])
def test_rigs_that_carry_it(cli, rig):
    args = ["--retarget", rig, "--coarticulate", "--expression", "gasp.json:0.5"]
    track = read_track(cli.convert("line.tsv", "out.json", *args))
    assert sample(track["browInnerUp"], 1.125) == pytest.approx(0.4)
    assert sample(track["jawOpen"], 1.125) < 0.06
    assert sample(track["jawOpen"], 0.1) >= 0.18


@pytest.mark.parametrize(
    "args, note",
    [
        (["-o", "x.json", "--retarget", "cc4"], "expressions: “jawOpen”"),
        (["-o", "x.dat"], "cannot show expressions"),
        (["-o", "x.pgo"], "cannot show expressions"),
    ],
)
def test_what_is_left_out_is_noted(cli, args, note):
    assert note in cli.run("convert", "gasp.json", "line.tsv", *args).stderr


def test_through_a_project_to_a_pose(cli):
    cli.run("convert", "line.tsv", "gasp.json", "-o", "p.lipwright", "--expression", "sad:0.1",
            "--no-coarticulate")
    assert cli.inspect("p.lipwright")["expression"]["browInnerUp"] == pytest.approx(0.89)

    pose = cli.convert("p.lipwright", "p.expression.json", "--start", "0.5", "--write", "time=0.7")
    units = json.loads(pose.read_text())["face_units"]
    assert (units["jawOpen"], units["browInnerUp"]) == (1, 0.89)


def test_batch_follows_the_file(cli):
    batch = ["batch", "line.tsv", "-o", "out", "--to", "track-json", "--skip-up-to-date"]
    cli.run(*batch, "--expression", "gasp.json")
    output = cli.folder / "out" / "line.json"
    assert "browInnerUp" in read_track(output)

    later = output.stat().st_mtime + 10
    os.utime(cli.write("gasp.json", GASP.replace("browInnerUp", "cheekPuff")), (later, later))
    cli.run(*batch, "--expression", "gasp.json")
    assert "cheekPuff" in read_track(output)


@pytest.mark.parametrize("rig", ["meta", "readyplayerme", "microsoft"])
def test_visemes_beside_an_expression_are_still_the_speech(cli, rig):
    cli.convert("line.tsv", "plain.json", "--retarget", rig)
    cli.convert("line.tsv", "merry.json", "--retarget", rig, "--expression", "laughing")

    assert (cli.convert("merry.json", "merry.tsv").read_text()
            == cli.convert("plain.json", "plain.tsv").read_text())


def test_an_expression_alone(cli):
    track = read_track(cli.convert("gasp.json", "out.json"))
    assert sample(track["browInnerUp"], 0) == pytest.approx(0.8)

    copy = json.loads(cli.convert("gasp.json", "copy.expression.json").read_text())
    assert copy["face_units"] == json.loads(GASP)["face_units"]


@pytest.mark.parametrize("mouth", [[], VISEMES])
def test_onto_a_character(cli, mouth):
    cli.write("model.gltf", json.dumps(make_model({"Head": ["browInnerUp", *mouth, "jawOpen"]})))
    output = cli.convert("line.tsv", "out.glb", "--character=model.gltf", "--expression=gasp.json")
    keys = Model(output).motions("weights")["Head"]

    assert [key[0] for key in keys] == pytest.approx([0.8] * len(keys))
    assert min(key[-1] for key in keys) < 0.06
    assert keys[0][-1] == pytest.approx(0.4)


def test_nothing_to_show_is_noted(cli):
    cli.write("data/expressions/flat.json", '{"jawOpen": 0.5}')

    assert "has no face units" in cli.run("expression", "show", "data/expressions/flat.json").stderr
    assert "a root is" in cli.run("expression", "list", "--root", "data/expressions").stderr
