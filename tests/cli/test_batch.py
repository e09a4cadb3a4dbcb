"""Many files at once."""

import json
import os
import signal
import subprocess

import pytest
from curves import speech

TO_UNITY = ["-o", "out", "--to", "unity"]


def outputs(cli):
    return sorted(str(p.relative_to(cli.folder / "out")) for p in cli.folder.glob("out/**/[!.]*.*"))


def statuses(report):
    return {os.path.basename(f["input"]): f["status"] for f in json.loads(report)["files"]}


def test_the_tree_is_mirrored_with_converts_own_bytes(cli):
    for i, name in enumerate(["a.tsv", "act 1/b.txt", "act 1/é/c.v2.tsv"]):
        cli.write(f"in/{name}", speech(3, seed=i))
    cli.write("in/act 1/a.txt", "Only the words of a line.\n")
    cli.write("in/.hidden.tsv", speech(1))
    (cli.folder / "in/act 1/loop").symlink_to("..")

    result = cli.run("batch", "in", *TO_UNITY, "--coarticulate", "--write", "path=Face")
    assert "3 written, 1 passed over" in result.stderr
    assert outputs(cli) == ["a.anim", "act 1/b.anim", "act 1/é/c.v2.anim"]
    alone = cli.convert("in/act 1/b.txt", "b.anim", "--coarticulate", "--write", "path=Face")
    assert alone.read_bytes() == (cli.folder / "out/act 1/b.anim").read_bytes()


def test_bad_files_and_clashes_fail_alone(cli):
    for name in ["good.tsv", "twin.tsv", "twin.txt"]:
        cli.write(f"in/{name}", speech(1))
    cli.write("in/bad.tsv", "0\tX\nsoon\tB\n")

    result = cli.run("batch", "in", "missing.tsv", *TO_UNITY, "--report", "-", status=1)
    assert outputs(cli) == ["good.anim"]
    assert "bad.tsv:2: expected a start time" in result.stderr
    assert "twin.txt would have the same output" in result.stderr
    assert json.loads(result.stdout)["failed"] == 4
    assert statuses(result.stdout)["good.tsv"] == "written"


def test_an_input_is_never_replaced(cli):
    source = cli.write("in/a.tsv", "0 X\n1 D\n2 X\n")
    result = cli.run("batch", "in", "-o", "in", "--to", "rhubarb-tsv", status=1)
    assert "is one of the inputs" in result.stderr
    assert source.read_text() == "0 X\n1 D\n2 X\n"


def test_outputs_inside_the_input_are_not_read_again(cli):
    cli.write("a.tsv", speech(1))
    for _ in range(2):
        cli.run("batch", ".", "-o", "out", "--to", "track-json")
    assert outputs(cli) == ["a.json"]


def test_up_to_date_outputs_can_be_skipped(cli):
    cli.write("in/old.tsv", speech(1))
    changed = cli.write("in/changed.tsv", speech(1))
    cli.run("batch", "in", *TO_UNITY)
    changed.write_text(speech(2))

    report = cli.run("batch", "in", *TO_UNITY, "--skip-up-to-date", "--report", "-").stdout
    assert statuses(report) == {"old.tsv": "up_to_date", "changed.tsv": "written"}


@pytest.mark.parametrize("args, names", [([], ["a", "b"]), (["--root", "in"], ["x/a", "y/b"])])
def test_a_list_on_standard_input(cli, args, names):
    cli.write("in/x/a.tsv", speech(1))
    cli.write("in/y/b.tsv", speech(1))
    cli.run("batch", "-", *TO_UNITY, *args, input="in/x/a.tsv\r\n\nin/y/b.tsv\nin/x/a.tsv\n")
    assert outputs(cli) == [f"{name}.anim" for name in names]


def test_any_number_of_jobs_gives_the_same_files(cli):
    for i in range(40):
        cli.write(f"in/{i}.tsv", speech(2, seed=i))
    for jobs in "18":
        cli.run("batch", "in", "-o", jobs, "--to", "godot", "--gestures", "--jobs", jobs)
    one, many = ([(cli.folder / f"{j}/{i}.tres").read_bytes() for i in range(40)] for j in "18")
    assert one == many


def test_an_interrupt_stops_cleanly_and_is_reported(cli):
    """The first output is a pipe that is read only after the signal, so the batch cannot finish."""
    for name in "abc":
        cli.write(f"in/{name}.tsv", speech(600))
    (cli.folder / "out").mkdir()
    for name in "abc":
        os.mkfifo(cli.folder / f"out/{name}.anim")

    command = [cli.program, "batch", "in", *TO_UNITY, "--jobs", "1", "--report", "r.json"]
    with subprocess.Popen(command, cwd=cli.folder, stderr=subprocess.PIPE, text=True) as process:
        with open(cli.folder / "out/a.anim", "rb") as pipe:
            process.send_signal(signal.SIGINT)
            assert process.stderr.readline() == "Stopping…\n"
            pipe.read()
        assert process.wait() == 1
    assert set(statuses((cli.folder / "r.json").read_text()).values()) == {"cancelled"}


@pytest.mark.parametrize(
    "args",
    [
        ["-o", "out"],
        [*TO_UNITY, "--jobs", "0"],
        [*TO_UNITY, "--retarget", "nothing"],
        [*TO_UNITY, "--read", "colour=red"],
        [*TO_UNITY, "--fps", "0"],
        ["-o", "out", "--to", "bsf", "--retarget", "vrm"],
    ],
)
def test_bad_usage_writes_nothing(cli, args):
    cli.write("in/a.tsv", speech(1))
    cli.run("batch", "in", *args, status=2)
    assert not (cli.folder / "out").exists()


def test_files_that_options_name_and_the_report_spare_the_inputs(cli):
    source = cli.convert(cli.write("line.tsv", speech(1)), "line.spine.json")
    before = source.read_bytes()
    args = ["line.tsv", "-o", ".", "--to", "spine", "--write", "skeleton=line.spine.json"]
    assert "is also an input" in cli.run("batch", *args, status=1).stderr
    cli.run("batch", "line.tsv", *TO_UNITY, "--report", "line.tsv", status=2)
    assert source.read_bytes() == before
    assert (cli.folder / "line.tsv").read_text() == speech(1)


def test_a_second_run_in_place_ignores_the_first_runs_files(cli):
    cli.write("in/a.tsv", speech(1))
    for _ in range(2):
        cli.run("batch", "in", "-o", "in", "--to", "spine", "--report", "in/r.json")
    assert json.loads((cli.folder / "in/r.json").read_text())["written"] == 1


def test_a_silent_line_reaches_every_writer(cli):
    cli.write("in/silent.tsv", "0\tX\n2\tX\n")
    for name in ["unity", "godot", "fbx", "gltf", "vrma", "vmd", "usd", "spine", "unreal-curves"]:
        assert "1 written" in cli.run("batch", "in", "-o", "out", "--to", name).stderr


def test_a_raw_take_is_calibrated_by_its_neutral_pose(cli):
    cli.write("in/t_raw.csv", "time,jawOpen\n0,0.2\n0.5,0.8\n1,0.2\n")
    cli.write("in/t_neutral.csv", "time,jawOpen\n0,0.2\n")
    result = cli.run("batch", "in", *TO_UNITY)
    assert "t_neutral.csv is taken off" in result.stderr
    together = cli.convert("in/t_raw.csv", "t_raw.anim", "in/t_neutral.csv")
    assert together.read_bytes() == (cli.folder / "out/t_raw.anim").read_bytes()
