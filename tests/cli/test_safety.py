"""What a command must not destroy, leave behind or give away."""

import json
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
    cli.run("convert", line, "in/line.wav", "second.wav", "--to=unity", "-o", "second.wav", status=2)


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
