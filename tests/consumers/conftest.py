"""Fixtures for playing exports in other people's programs. `./dev consumers` runs these tests."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from cli.curves import read_table

# For its fixtures: cli, data and shared.
pytest_plugins = ["cli.conftest"]

HERE = Path(__file__).resolve().parent
DEMO = HERE.parent.parent / "resources" / "demo"


class Source:
    """One of the demo's files, with what our own sampler makes of it."""

    # How far thinning may move a weight, and a little for single precision.
    epsilon = 0.015 + 1e-4

    def __init__(self, cli, path):
        self.cli = cli
        self.path = path
        self.is_cues = path.suffix == ".pgo"

    def export(self, name, *args):
        """Converts the file to `name`, and returns its path.

        Steps are the hardest thing to play, so cues are stepped unless `args` say otherwise.
        """
        return self.cli.convert(self.path, name, "--no-coarticulate", *args)

    def sample(self, *args):
        """Returns (times, {channel: [value at each time]}), unthinned, for those recipe flags.

        Cues are sampled a quarter of a frame late, since programs disagree on the very instant
        of a step.
        """
        values = read_table(self.export("sampled.wide.csv", *args))
        times = values.pop("time")
        if not self.is_cues or "--coarticulate" in args:
            return times, values

        delay = (times[1] - times[0]) / 4
        return [time + delay for time in times[:-1]], {
            name: column[:-1] for name, column in values.items()}


@pytest.fixture(params=["demo.pgo", "demo.csv"], ids=["cues", "capture"])
def source(request, cli):
    """Runs a test twice: for a cue file and for a capture."""
    return Source(cli, DEMO / request.param)


@pytest.fixture
def node(tmp_path):
    """Runs a script of this folder, and returns the JSON on the last line that it prints.

    The script finds its keyword arguments in the JSON file named by `process.argv[2]`.
    """
    def run(script, **request):
        request_path = tmp_path / "request.json"
        request_path.write_text(json.dumps(request, default=str))

        # A script on standard input imports from the working folder, where the packages are.
        result = subprocess.run(
            ["node", "--input-type=module", "-", request_path],
            input=(HERE / script).read_text("utf-8"), cwd=os.environ["LIPWRIGHT_NPM"],
            capture_output=True, encoding="utf-8", timeout=60, check=False)
        assert result.returncode == 0, result.stdout + result.stderr
        return json.loads(result.stdout.rstrip("\n").rpartition("\n")[2])

    return run


@pytest.fixture
def in_blender(tmp_path):
    """Runs a script of this folder in Blender, and returns the JSON that it saves.

    The script's last argument is JSON of the keyword arguments, with the file to save in `result`.
    """
    def run(script, **request):
        saved = tmp_path / "played.json"
        result = subprocess.run(
            ["blender", "--background", "--factory-startup", "--python-exit-code", "1", "--python",
             HERE / script, "--", json.dumps({**request, "result": saved}, default=str)],
            # Blender finds its Python by the path, on which another may come first.
            env={"PATH": "/usr/bin:/bin", "HOME": str(tmp_path)},
            capture_output=True, encoding="utf-8", timeout=120, check=False)
        assert result.returncode == 0, result.stdout + result.stderr
        return json.loads(saved.read_text())

    return run


def pytest_unconfigure(config):
    """Closes with the same line as the other suites."""
    stats = config.pluginmanager.get_plugin("terminalreporter").stats
    passed, failed, errors, skipped = (
        len(stats.get(outcome, [])) for outcome in ("passed", "failed", "error", "skipped"))
    print(f"{passed} passed, {failed + errors} failed" + (f", {skipped} skipped" * (skipped > 0)))
