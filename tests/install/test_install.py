"""Installs the build into a temporary folder, and uses it as a packager and a programmer would."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
APP_ID = "org.lipwright.Lipwright"
DEMO = ROOT / "resources/demo/demo.pgo"
EXAMPLE = ROOT / "docs/examples/jaw.c"
STRICT = ["-Wall", "-Wextra", "-Werror"]


def run(*args, status=0, **env):
    if not shutil.which(str(args[0])):
        pytest.skip(f"{args[0]} is not installed")
    result = subprocess.run(
        list(map(str, args)), env={**os.environ, "LC_ALL": "C.UTF-8", **env},
        capture_output=True, encoding="utf-8", check=False,
    )
    assert result.returncode == status, result.stdout + result.stderr
    return result


class Installed:
    """The build, staged under a folder."""

    def __init__(self, stage):
        build = os.environ["LIPWRIGHT_BUILD"]
        options = json.loads(Path(build, "meson-info/intro-buildoptions.json").read_text())
        run("ninja", "-C", build, "lipwright-gmo")
        run("meson", "install", "-C", build, "--no-rebuild", "--destdir", stage)
        self.options = {option["name"]: option["value"] for option in options}
        self.prefix = stage / self.options["prefix"].lstrip("/")

    def path(self, folder, name=""):
        path = self.prefix / self.options[folder] / name
        assert path.exists()
        return path

    def pkg_config(self, *args):
        """Only our own file is moved to the staged prefix; GLib's stay where they are."""
        ours = self.path("libdir", "pkgconfig/lipwright-1.0.pc")
        ours.write_text(re.sub(r"(?m)^prefix=.*", f"prefix={self.prefix}", ours.read_text()))
        search = os.pathsep.join([str(ours.parent), os.environ.get("PKG_CONFIG_PATH", "")])
        return shlex.split(run("pkg-config", *args, "lipwright-1.0", PKG_CONFIG_PATH=search).stdout)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    stage = tmp_path_factory.mktemp("stage")
    yield Installed(stage)
    shutil.rmtree(stage)


@pytest.fixture
def share(installed):
    if not installed.options["gui"]:
        pytest.skip("the app is not built")
    return installed.path("datadir")


def test_desktop_file(installed, share):
    result = run("desktop-file-validate", share / f"applications/{APP_ID}.desktop")
    assert result.stdout + result.stderr == ""
    assert os.access(installed.path("bindir", "lipwright"), os.X_OK)
    assert (share / f"icons/hicolor/scalable/apps/{APP_ID}.svg").is_file()
    assert (share / f"icons/hicolor/symbolic/apps/{APP_ID}-symbolic.svg").is_file()


def test_appstream(installed, share):
    metainfo = share / f"metainfo/{APP_ID}.metainfo.xml"
    run("appstreamcli", "validate", "--no-net", metainfo)
    assert f'<release version="{installed.pkg_config("--modversion")[0]}"' in metainfo.read_text()


def test_mime_types_are_those_that_the_app_opens(share):
    result = run("update-mime-database", share / "mime",
                 XDG_DATA_DIRS=str(share), PKGSYSTEM_ENABLE_FSYNC="0")
    assert result.stderr == ""
    opened = re.search("MimeType=(.*);", (share / f"applications/{APP_ID}.desktop").read_text())
    assert set(opened[1].split(";")) == set((share / "mime/types").read_text().split())


def test_schema(share):
    run("glib-compile-schemas", "--strict", share / "glib-2.0/schemas")
    assert (share / "glib-2.0/schemas/gschemas.compiled").is_file()


def test_translations(installed):
    listed = re.findall(r"(?m)^\w+", (ROOT / "po/LINGUAS").read_text())
    found = installed.path("localedir").glob("*/LC_MESSAGES/lipwright.mo")
    assert sorted(path.parts[-3] for path in found) == sorted(listed)


def test_man_pages_are_well_formed(installed):
    pages = sorted(installed.path("mandir", "man1").iterdir())
    assert len(pages) == 1 + installed.options["gui"]
    assert run("groff", "-man", "-ww", "-z", *pages).stderr == ""


def test_man_page_has_every_command(installed):
    page = installed.path("mandir", "man1/lipwright-cli.1").read_text().replace("\\-", "-")
    usage = run(installed.path("bindir", "lipwright-cli"), "--help").stdout
    commands = re.findall(r"(?m)^  (\S+)", usage)
    assert "convert" in commands
    assert [name for name in commands if not re.search(rf"(?m)^\.B.* {name}\b", page)] == []


def test_exported_symbols(installed):
    listing = run("nm", "-D", "--defined-only", installed.path("libdir", "liblipwright.so.1"))
    exported = sorted(line.split()[-1] for line in listing.stdout.splitlines())
    headers = installed.path("includedir", "lipwright-1.0").iterdir()
    declared = re.findall(r"(lipwright_\w+) \(", "".join(path.read_text() for path in headers))
    assert exported == (ROOT / "core/api/symbols.txt").read_text().split()
    assert set(declared) == set(exported)


def test_headers_suit_cxx(installed, tmp_path):
    source = tmp_path / "user.cc"
    source.write_text('#include <lipwright.h>\nextern "C" guint lipwright_get_n_formats (void);\n')
    run("c++", *STRICT, "-fsyntax-only", source, *installed.pkg_config("--cflags"))


def test_example_writes_what_the_cli_does(installed, tmp_path):
    program, libdir = tmp_path / "jaw", str(installed.path("libdir"))
    ours, theirs = tmp_path / "demo.anim", tmp_path / "cli/demo.anim"
    theirs.parent.mkdir()
    run(*shlex.split(os.environ["CC"]), *STRICT, EXAMPLE, "-o", program,
        *installed.pkg_config("--cflags", "--libs"))

    lines = run(program, DEMO, ours, LD_LIBRARY_PATH=libdir).stdout.splitlines()
    cli = installed.path("bindir", "lipwright-cli")
    run(cli, "convert", DEMO, "-o", theirs, "--retarget=arkit")
    assert 0.2 < max(float(line.split()[-1]) for line in lines) <= 1
    assert ours.read_bytes() == theirs.read_bytes()

    refusal = run(program, tmp_path / "absent.tsv", ours, status=1, LD_LIBRARY_PATH=libdir)
    assert re.fullmatch(r"jaw: .*absent\.tsv.*\n", refusal.stderr)


def test_manual_shows_the_example():
    assert EXAMPLE.read_text() in (ROOT / "docs/library.md").read_text()
