"""What a command must not destroy, leave behind or give away."""

import json
import os
import signal
import subprocess
import wave

import pytest
from curves import speech
from models import make_model

FLAGS = ["--neutral=rest.csv", "--expression=grin.json", "--retarget=map.csv",
         "--character=model.gltf"]
INPUTS = ["in/line.tsv", "in/line.wav", "rest.csv", "grin.json", "map.csv", "model.gltf",
          "model.bin"]


def write_sound(path, seconds=1):
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000 * seconds))


@pytest.fixture
def line(cli):
    """Makes INPUTS, and returns the first. No flag names the sound or the model's buffer."""
    model = make_model({"Head": ["Open"]})
    model["buffers"][0]["uri"] = "model.bin"
    cli.write("model.gltf", json.dumps(model))
    cli.write("model.bin", bytes(36))
    cli.write("rest.csv", "time,jawOpen\n0,0.2\n")
    cli.write("grin.json", json.dumps({"face_units": {"mouthSmileLeft": 0.5}}))
    cli.write("map.csv", "source,target,weight\naa,Open,1\n")
    path = cli.write("in/line.tsv", "0.00\tX\n0.20\tD\n0.60\tX\n1.00\tX\n")
    write_sound(path.with_suffix(".wav"))
    return path


@pytest.mark.parametrize("name", INPUTS)
def test_only_force_replaces_an_input(cli, line, name):
    before = (cli.folder / name).read_bytes()
    (cli.folder / "alias").symlink_to(name)
    command = ["convert", line, *FLAGS, "--to", "unity", "-o", "alias"]

    assert "is also an input; add --force" in cli.run(*command, status=2).stderr
    assert (cli.folder / name).read_bytes() == before
    cli.run(*command, "--force")
    assert (cli.folder / name).read_text().startswith("%YAML")


def test_a_file_that_was_given_but_not_used_is_spared(cli, line):
    write_sound(cli.folder / "second.wav")
    cli.run("convert", line, "in/line.wav", "second.wav", "--to=unity", "-o", "second.wav",
            status=2)


def test_only_the_first_project_is_saved_in_place(cli, line):
    first, second = (cli.convert(line, f"{name}.lipwright") for name in "ab")
    cli.run("convert", first, second, "-o", second, status=2)
    cli.run("convert", first, second, "-o", first)


def test_a_report_spares_a_sound_that_the_batch_found(cli, line):
    cli.run("batch", line, "-o", "out", "--to", "unity", "--report", "in/line.wav", status=2)
    assert line.with_suffix(".wav").read_bytes().startswith(b"RIFF")


def test_links_from_outside_a_projects_folder_are_named(cli, line):
    command = ["convert", cli.convert(line, "in/a.lipwright", "--retarget=map.csv"), "-o", "a.anim"]
    assert "outside its folder: “map.csv”\n" in cli.run(*command).stderr
    assert "outside" not in cli.run(*command, "--retarget=arkit").stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_part_file(cli, number):
    """The output would be over 100 MB, so the signal comes while it is being written."""
    cli.write("take.csv", "time,jawOpen\n0,0\n300,1\n")
    old = cli.write("out/old.livelink.csv", "old")
    command = [cli.program, "convert", "take.csv", "-o", old, "--out-fps", "1000"]

    with subprocess.Popen(command, cwd=cli.folder,
                          preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        while len(list(old.parent.iterdir())) == 1:
            assert process.poll() is None
        process.send_signal(number)
        assert process.wait() == -number

    assert list(old.parent.iterdir()) == [old]
    assert old.read_text() == "old"


def test_a_project_behind_a_dangling_link_finds_its_files(cli):
    cli.write("map.csv", "source,target,weight\naa,Open,1\n")
    (cli.folder / "store").mkdir()
    (cli.folder / "link.lipwright").symlink_to("store/real.lipwright")
    link = cli.convert(cli.write("line.tsv", speech(1)), "link.lipwright", "--retarget=map.csv")

    assert link.is_symlink()
    text = (cli.folder / "store/real.lipwright").read_bytes().partition(b"\0")[0]
    assert json.loads(text)["recipe"]["retarget"] == "../map.csv"


def batch(cli, *args, folder="in"):
    """Returns the status of the one track."""
    report = cli.run("batch", folder, "-o", "out", "--to", "unity", "--skip-up-to-date",
                     "--report", "-", *args).stdout
    (status,) = {file["status"] for file in json.loads(report)["files"]} - {"passed_over"}
    return status


def change_unseen(path):
    """Changes the file, but keeps its size and its time."""
    before, data = path.stat(), path.read_bytes()
    swap = {".wav": (b"\0\0\0\0\0\0", b"\1\1\1\1\1\1"), ".bin": (b"\0", b"\1"),
            ".gltf": (b"Head", b"Face"), ".anim": (b"Open", b"Shut")}.get(path.suffix)
    swap = swap or next(pair for pair in [(b"0.2", b"0.3"), (b"0.5", b"0.4"), (b"aa", b"oh")]
                        if pair[0] in data)
    path.write_bytes(data.replace(*swap, 1))
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        os.utime(path)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("name", [*INPUTS, "out/line.anim"])
def test_a_changed_file_is_noticed_whatever_its_time(cli, line, name):
    cli.write("map.csv", "source,target,weight\naa,Open,1\nsil,Open,0.5\n")
    assert [batch(cli, *FLAGS), batch(cli, *FLAGS)] == ["written", "up_to_date"]
    change_unseen(cli.folder / name)
    assert [batch(cli, *FLAGS), batch(cli, *FLAGS)] == ["written", "up_to_date"]


def test_a_sound_that_is_large_or_gone_or_new_is_noticed(cli, line):
    sound = line.with_suffix(".wav")
    for change in [lambda path: write_sound(path, 60), change_unseen, os.unlink, write_sound]:
        change(sound)
        assert [batch(cli), batch(cli)] == ["written", "up_to_date"]


@pytest.mark.parametrize("flag", ["--smooth=0.1", "--write=path=Face", "--fps=25",
                                  "--from=rhubarb-tsv", "--expression=grin.json:0.5"])
def test_a_changed_option_is_noticed(cli, line, flag):
    usual = [] if flag.startswith("--expression") else ["--expression=grin.json"]
    assert batch(cli, "--expression=grin.json") == "written"
    assert [batch(cli, *usual, flag), batch(cli, *usual, flag)] == ["written", "up_to_date"]
    assert batch(cli, "--expression=grin.json") == "written"


def test_a_projects_links_and_a_deleted_output_are_noticed(cli, line):
    (cli.folder / "saved").mkdir()
    cli.convert(line, "saved/a.lipwright", "--retarget=map.csv")
    for change in [lambda: None, (cli.folder / "out/a.anim").unlink,
                   lambda: cli.write("map.csv", "source,target,weight\naa,Wide,1\n")]:
        change()
        assert [batch(cli, folder="saved") for _ in range(2)] == ["written", "up_to_date"]


def test_a_moved_tree_stays_up_to_date(cli, line):
    batch(cli)
    (cli.folder / "moved").mkdir()
    for name in ["in", "out"]:
        (cli.folder / name).rename(cli.folder / "moved" / name)
    cli.folder /= "moved"
    assert batch(cli, folder=cli.folder / "in") == "up_to_date"


def test_several_processes_share_one_tree(cli):
    names = [cli.write(f"in/{i}.tsv", speech(1, seed=i)) for i in range(60)]
    command = [cli.program, "batch", "-o", "out", "--to", "unity", "--skip-up-to-date"]
    processes = [subprocess.Popen([*command, *names[i:i + 30]], cwd=cli.folder)
                 for i in range(0, 60, 10)]
    assert [process.wait() for process in processes] == [0] * 6
    assert batch(cli) == "up_to_date"


@pytest.mark.parametrize("is_absolute", [False, True])
def test_a_report_names_files_from_their_roots(cli, line, is_absolute):
    for name in ["act 1/twin.tsv", "act 1/twin.txt", "act 1/blocked.tsv"]:
        cli.write(f"in/{name}", speech(1))
    cli.write("in/act 1/bad.tsv", "0\tX\nsoon\tB\n")
    (cli.folder / "out/act 1/blocked.anim").mkdir(parents=True)
    mapping = cli.write("my rigs/map.csv", "source,target,weight\naa,Open,1\n")
    cli.convert(line, "in/saved.lipwright", f"--retarget={mapping}")
    mapping.write_text("nonsense")
    line.with_suffix(".wav").unlink()

    base = f"{cli.folder}/" if is_absolute else ""
    text = cli.run("batch", f"{base}in/", cli.folder / "rest.csv", "--root", f"{base}in",
                   "-o", f"{base}out", "--to", "unity", "--report", "-", status=1).stdout
    files = {file["input"]: file for file in json.loads(text)["files"]}

    assert cli.folder.name not in text and "my rigs" not in text
    assert files["line.tsv"]["output"] == "line.anim"
    assert files["act 1/bad.tsv"]["error"].startswith("act 1/bad.tsv:2: ")
    assert "cannot write act 1/blocked.anim" in files["act 1/blocked.tsv"]["error"]
    assert files["act 1/twin.tsv"]["error"] == (
        "act 1/twin.tsv: act 1/twin.txt would have the same output, act 1/twin.anim")
    assert files["rest.csv"]["error"] == "rest.csv: this is not inside the root folder"
    assert files["saved.lipwright"]["error"].startswith("saved.lipwright: map.csv")
    assert "the sound line.wav is missing" in str(files["saved.lipwright"]["notes"])
