"""The catalogues are sound, and a language changes messages but nothing that a script reads."""

import gettext
import json
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).resolve().parents[2]
PO = ROOT / "po"
MARKED = re.compile(r'\b(?:N?C?_|P_) ?\(\s*"|translatable="yes"')
TRACKS = ["cues/rhubarb.tsv", "capture/face.livelink.csv"]


def entries(name):
    lines = (PO / name).read_text(encoding="utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def has_strings(path):
    if path.name.endswith((".gschema.xml", ".desktop.in", ".metainfo.xml.in")):
        return True
    return path.suffix in (".c", ".h", ".ui") and MARKED.search(path.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def spanish(tmp_path_factory):
    """The environment of a Spanish user. Newer C libraries ignore LANGUAGE in C.UTF-8."""
    folder = tmp_path_factory.mktemp("locale")
    command = ["localedef", "-i", "es_ES", "-f", "UTF-8", folder / "es_ES.UTF-8"]
    if not shutil.which("localedef") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("the sources of locales are not installed")
    return {"LOCPATH": str(folder), "LC_ALL": "es_ES.UTF-8", "LANGUAGE": "es"}


def test_every_file_with_strings_is_listed():
    paths = (path for top in ("app", "core", "resources") for path in (ROOT / top).rglob("*"))
    found = {str(path.relative_to(ROOT)) for path in paths if has_strings(path)}
    assert found
    assert sorted(found - set(entries("POTFILES.in"))) == [], "add these to po/POTFILES.in"


def test_every_listed_file_exists():
    assert [name for name in entries("POTFILES.in") if not (ROOT / name).is_file()] == []


def test_every_catalogue_is_built():
    assert sorted(entries("LINGUAS")) == sorted(path.stem for path in PO.glob("*.po"))


@pytest.mark.parametrize("language", entries("LINGUAS"))
def test_formats_and_plurals_match(language, tmp_path):
    command = ["msgfmt", "--check", "-o", tmp_path / "out.mo", PO / f"{language}.po"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 0, result.stderr


def labels(menu):
    for child in menu:
        if child.tag == "section":
            yield from labels(child)
        else:
            yield from (label.text for label in child.findall("attribute[@name='label']"))


@pytest.mark.parametrize("language", [None, *entries("LINGUAS")])
def test_no_menu_has_a_mnemonic_twice(language, tmp_path):
    catalogue = gettext.NullTranslations()
    if language:
        subprocess.run(["msgfmt", "-o", tmp_path / "out.mo", PO / f"{language}.po"], check=True)
        with (tmp_path / "out.mo").open("rb") as file:
            catalogue = gettext.GNUTranslations(file)
    menus = [menu for path in (ROOT / "resources/ui").glob("*.ui")
             for menu in ElementTree.parse(path).iter() if menu.tag in ("menu", "submenu")]

    assert menus
    for menu in menus:
        shown = " ".join(set(map(catalogue.gettext, labels(menu))))
        keys = re.findall(r"_(\w)", shown.lower())
        assert len(keys) == len(set(keys)), shown


def test_help_and_errors_are_spanish(cli, spanish):
    assert cli.run("--help", env=spanish).stdout.startswith("Uso: lipwright-cli")
    assert "El formato de la salida" in cli.run("convert", "--help", env=spanish).stdout

    cli.write("empty.tsv", "")
    assert "el archivo está vacío" in cli.run("inspect", "empty.tsv", env=spanish, status=1).stderr


def test_other_tests_stay_english(cli, spanish):
    locale = {name: spanish[name] for name in ("LOCPATH", "LC_ALL")}
    assert cli.run("--help", env=locale).stdout.startswith("Usage: lipwright-cli")


@pytest.mark.parametrize("track", TRACKS)
def test_json_changes_only_in_its_notes(cli, data, spanish, track):
    english = cli.inspect(data / track)
    translated = json.loads(cli.run("inspect", "--json", data / track, env=spanish).stdout)

    assert len(translated.pop("notes")) == len(english.pop("notes"))
    assert translated == english


def formats(cli, env=None):
    return [row.split() for row in cli.run("formats", env=env).stdout.splitlines()]


def test_ids_stay(cli, spanish):
    assert [row[0] for row in formats(cli, spanish)] == [row[0] for row in formats(cli)]


@pytest.mark.parametrize("track", TRACKS)
def test_exports_stay(cli, data, spanish, track):
    writers = [row[0] for row in formats(cli) if "write" in row]
    assert "moho" in writers

    for writer in writers:
        args = "convert", data / track, "--to", writer, "-o", writer, "--prefer=size=32x32"
        cli.run(*args)
        english = cli.read(writer)
        cli.run(*args, env=spanish)
        assert cli.read(writer) == english, writer


def test_built_in_expressions_are_translatable():
    table = (ROOT / "core/face/lw-expression-text.c").read_text(encoding="utf-8")
    files = [json.loads(path.read_bytes()) for path in ROOT.glob("resources/expressions/*.json")]
    texts = [file[key] for file in files for key in ("name", "description")]
    assert texts
    assert [text for text in texts if f'N_ ("{text}")' not in table] == []


def test_expressions_are_found_in_spanish_but_listed_as_they_are(cli, spanish):
    found = cli.run("expression", "list", "--json", "alegría", env=spanish).stdout
    assert "happy.json" in found
    assert found == cli.run("expression", "list", "--json", "happy").stdout
