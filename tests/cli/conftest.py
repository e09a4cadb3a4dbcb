"""Fixtures for running lipwright-cli, and TAP output for meson."""

import json
import os
import subprocess
from pathlib import Path

import pytest


class Cli:
    """Runs the program in a folder of the test's own."""

    def __init__(self, folder):
        self.folder = folder
        self.program = os.path.abspath(os.environ["LIPWRIGHT_CLI"])

    def run(self, *args, status=0, env=None, **options):
        """Returns the finished process, whose exit status must be `status` unless that is None."""
        result = subprocess.run(
            [self.program, *map(str, args)],
            cwd=self.folder,
            env={**os.environ, "LC_ALL": "C.UTF-8", "G_DEBUG": "fatal-warnings", **(env or {})},
            capture_output=True,
            encoding="utf-8",
            check=False,
            **options,
        )
        # A sanitizer also exits with 1, which must not pass for a refusal.
        assert "Sanitizer" not in result.stderr, result.stderr
        assert "runtime error" not in result.stderr, result.stderr
        assert status in (None, result.returncode), result.stderr
        return result

    def write(self, name, content):
        """Makes a file of text or bytes, and returns its path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, name):
        """The bytes of a file, or those of each file in a folder."""
        path = self.folder / name
        return tuple(map(self.read, sorted(path.iterdir()))) if path.is_dir() else path.read_bytes()

    def inspect(self, *args):
        """Returns what `inspect --json` prints, parsed."""
        return json.loads(self.run("inspect", "--json", *args).stdout)

    def convert(self, source, name, *args):
        """Converts `source` to the file `name`, and returns its path."""
        self.run("convert", source, "-o", name, *args)
        return self.folder / name


@pytest.fixture
def cli(tmp_path):
    return Cli(tmp_path)


@pytest.fixture
def data():
    """The folder of our own small files."""
    return Path(__file__).resolve().parent.parent / "data"


@pytest.fixture
def shared():
    """The folder of other people's files, which are not ours to ship."""
    folder = os.environ.get("LIPWRIGHT_SHARED")
    if not folder or not Path(folder, "samples").is_dir():
        pytest.skip("LIPWRIGHT_SHARED does not name the folder of real samples")
    return Path(folder).resolve()


class TapReporter:
    """Prints one line for each test, and the cause of a failure as comments."""

    def __init__(self):
        self.count = 0

    def report(self, report):
        self.count += 1
        name = report.nodeid.split("::")[-1].replace("#", "_")
        skip = f" # SKIP {report.longrepr[2]}" if report.skipped else ""
        print(f"{'not ok' if report.failed else 'ok'} {self.count} {name}{skip}")
        if report.failed:
            print("\n".join(f"# {line}" for line in report.longreprtext.splitlines()))

    def pytest_collectreport(self, report):
        if report.failed:
            self.report(report)

    def pytest_runtest_logreport(self, report):
        if report.when == "call" or not report.passed:
            self.report(report)

    def pytest_sessionfinish(self):
        print(f"1..{self.count}")


def pytest_addoption(parser):
    parser.addoption("--tap", action="store_true", help="print TAP; use with -p no:terminal")


def pytest_configure(config):
    # Tests expect English, whatever the developer speaks.
    os.environ["LANGUAGE"] = "C"

    # Whatever draws text loads Fontconfig, which keeps its tables to the end.
    kept = Path(__file__).resolve().parents[1] / "gui/leaks.supp"
    os.environ["LSAN_OPTIONS"] = f"suppressions='{kept}':print_suppressions=0"

    if config.getoption("tap"):
        # Assertions ask for these, which belong to the terminal plugin.
        config.option.verbose = 0
        config.option.tbstyle = "short"
        config.pluginmanager.register(TapReporter())
