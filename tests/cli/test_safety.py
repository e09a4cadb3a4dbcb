"""What a command must not destroy, leave behind or give away."""

import json
import signal
import subprocess

import pytest
from curves import speech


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
