"""Projects: what is saved opens again and exports the same, wherever its folder goes."""

import json
import shutil
import struct

import pytest

LINE = "0.00\tX\n0.25\tD\n0.50\tA\n1.00\tX\n"


def split(path):
    text, _, chunk = path.read_bytes().partition(b"\0")
    return json.loads(text), bytearray(chunk)


def join(cli, head, chunk):
    return cli.write("changed.lipwright", json.dumps(head).encode() + b"\0" + chunk)


@pytest.fixture
def version_1(data):
    return data / "project" / "version-1.lipwright"


def test_recipe_applies_unless_overridden(cli):
    line = cli.write("line.tsv", LINE)
    project = cli.convert(line, "work.lipwright", "--gestures", "--out-fps", "25")

    def export(source, *flags):
        return cli.run("convert", source, "--to", "unity", "-o", "-", *flags).stdout

    assert export(project) == export(line, "--gestures", "--out-fps", "25") != export(line)
    assert export(project, "--no-gestures", "--out-fps", "50") == export(line, "--out-fps", "50")


@pytest.mark.parametrize("name, flag", [
    ("version-1-stepped", "--no-coarticulate"), ("version-1-blended", "--coarticulate")])
def test_version_1_keeps_its_kind_of_motion(cli, data, name, flag):
    project = data / "project" / f"{name}.lipwright"
    saved_again = cli.convert(project, "again.lipwright")

    for output in "a.anim", "a.wide.csv":
        expected = cli.convert(cli.write("line.tsv", LINE), output, flag).read_bytes()
        assert cli.convert(project, output).read_bytes() == expected
        assert cli.convert(saved_again, output).read_bytes() == expected


@pytest.mark.parametrize("name", ["version-2.lipwright", "version-3.lipwright"])
def test_later_versions_are_saved_again_whole(cli, data, name):
    project = cli.write(name, (data / "project" / name).read_bytes())
    head, chunk = split(project)
    head_again, chunk_again = split(cli.convert(project, "again.lipwright"))
    assert ({**head_again, "version": head["version"]}, chunk_again) == (head, chunk)


def test_version_1_with_no_cues_has_no_steps_to_keep(cli):
    project = join(cli, {"format": "lipwright-project", "version": 1}, b"")
    assert split(cli.convert(project, "again.lipwright"))[0]["recipe"] == {}


@pytest.mark.parametrize("flags, recipe", [
    ([], {}),
    (["--coarticulate"], {"coarticulate": "true"}),
    (["--no-coarticulate"], {"coarticulate": "false"}),
])
def test_coarticulation_is_saved_as_it_was_left(cli, flags, recipe):
    project = cli.convert(cli.write("line.tsv", LINE), "work.lipwright", *flags)
    assert split(cli.convert(project, "again.lipwright"))[0]["recipe"] == recipe


def test_saving_neither_crops_nor_bakes(cli):
    line = cli.write("line.tsv", LINE)
    project = cli.convert(line, "work.lipwright", "--start", "9", "--voice", "nobody")
    assert cli.inspect(project)["voices"] == cli.inspect(line)["voices"]


def test_export_settings_apply_unless_overridden(cli, version_1):
    assert "path: Rig/Face" in cli.convert(version_1, "a.anim").read_text()
    assert "path: Head" in cli.convert(version_1, "b.anim", "--write", "path=Head").read_text()
    cli.run("batch", version_1, "-o", "out", "--to", "unity")
    assert "path: Rig/Face" in (cli.folder / "out/version-1.anim").read_text()


def test_exports_line_up_with_a_moved_sound(cli):
    head, chunk = split(cli.convert(cli.write("line.tsv", LINE), "work.lipwright"))
    project = join(cli, {**head, "sound_offset": 0.1}, chunk)
    assert "0.15\tD" in cli.convert(project, "out.tsv").read_text()
    assert split(cli.convert(project, "again.lipwright"))[0]["sound_offset"] == 0.1


def test_batch_prefers_a_project_to_its_source(cli):
    cli.convert(cli.write("in/line.tsv", LINE), "in/line.lipwright", "--end", "0.4")
    result = cli.run("batch", "in", "-o", "out", "--to", "rhubarb-tsv")
    assert "line.lipwright is converted in its place" in result.stderr
    assert cli.inspect("out/line.tsv")["duration"] == 0.4


def test_a_moved_folder_keeps_its_files(cli, data):
    cli.write("show/rigs/100% é.json", '{"aa": {"gain": 0.5}}')
    cli.write("show/lines/line.tsv", LINE)
    shutil.copy(data.parent.parent / "resources/demo/demo.ogg", cli.folder / "show/take.ogg")
    cli.convert(
        "show/lines/line.tsv",
        "show/lines/work.lipwright",
        "show/take.ogg",
        "--adjust",
        "show/rigs/100% é.json",
    )
    before = cli.convert("show/lines/work.lipwright", "before.csv").read_bytes()

    (cli.folder / "show").rename(cli.folder / "moved")
    project = "moved/lines/work.lipwright"
    assert cli.convert(project, "after.csv").read_bytes() == before
    assert cli.inspect(project)["audio_path"] == str(cli.folder / "moved/take.ogg")

    (cli.folder / "moved/take.ogg").unlink()
    result = cli.run("convert", project, "-o", "moved/again.lipwright")
    assert "take.ogg is missing" in result.stderr
    assert split(cli.folder / "moved/again.lipwright")[0]["sound_path"] == "./take.ogg"


def test_a_sound_alone_is_a_project(cli, data):
    project = cli.convert(data.parent.parent / "resources/demo/demo.ogg", "bare.lipwright")
    assert cli.inspect(project)["audio_path"].endswith("demo.ogg")


def test_an_encoding_for_other_files_leaves_it_alone(cli, version_1):
    assert cli.inspect(version_1, "--encoding", "CP1252") == cli.inspect(version_1)


def test_absent_members_take_defaults(cli):
    found = cli.inspect(join(cli, {"format": "lipwright-project", "version": 1}, b""))
    assert (found["fps"], found["duration"], found["voices"]) == (24, 0, [])


@pytest.mark.parametrize(
    "member, value, cause",
    [
        ("version", 4, "version 4, from a newer Lipwright"),
        ("rate", [24, 0], "outside the limits"),
        ("duration", 1e9, "duration: 1e+09 is outside"),
        ("recipe.out-fps", "fast", "recipe.out-fps: “fast”"),
        ("times.0.1", 10**7, "past the end of the data"),
        ("times.0.0", -8, "expected a whole number"),
        ("channels.0.times", 99, "channels[0].times"),
        ("channels.0.values.1", 1, "one value for each time"),
        ("channels.0.kind", "colour", "“colour” is not a known kind"),
        ("channels.0.kind", "radians", "is not an angle"),
        ("voices.0.shapes", ["rest"], "has no shape of its own"),
        ("voices.0.cues.shape.1", 1, "columns differ in length"),
        ("voices.0.phonemes", None, "children that do not exist"),
        ("events.0.payload", "{} {}", "text of a JSON object"),
        ("events.0.payload", "{},0],[0", "text of a JSON object"),
    ],
)
def test_bad_members_are_named(cli, version_1, member, value, cause):
    head, chunk = split(version_1)
    *way, last = [int(part) if part.isdigit() else part for part in member.split(".")]
    parent = head
    for part in way:
        parent = parent[part]
    parent[last] = value
    assert cause in cli.run("inspect", join(cli, head, chunk), status=1).stderr


@pytest.mark.parametrize(
    "find, number, cause",
    [
        (lambda head: head["times"][0], struct.pack("<d", 100), "times that rise"),
        (lambda head: head["channels"][0]["values"], b"\xff" * 4, "not a finite number"),
        (lambda head: head["voices"][0]["cues"]["end"], b"\xff" * 8, "does not end after"),
    ],
    ids=["times", "values", "cues"],
)
def test_bad_data_is_named(cli, version_1, find, number, cause):
    head, chunk = split(version_1)
    struct.pack_into(f"{len(number)}s", chunk, find(head)[0], number)
    assert cause in cli.run("inspect", join(cli, head, chunk), status=1).stderr


def test_a_huge_value_opens_but_is_not_exported(cli, version_1):
    head, chunk = split(version_1)
    struct.pack_into("<f", chunk, head["channels"][0]["values"][0], 1e24)
    project = join(cli, head, chunk)

    cli.convert(project, "copy.lipwright")
    assert "too large to export" in cli.run("convert", project, "-o", "a.json", status=1).stderr


def test_a_fade_that_rounding_left_below_zero_opens(cli, version_1):
    head, chunk = split(version_1)
    head["expression_clips"] = [{"label": "Gape", "end": 0.5, "fade_in": 0.5, "fade_out": -1e-16}]
    assert cli.inspect(join(cli, head, chunk))["expression_clips"] == [[0, 0.5, "Gape"]]


def test_a_block_cannot_be_named_without_end(cli, version_1):
    head, chunk = split(version_1)
    head["channels"] *= 500
    assert "overlap" in cli.run("inspect", join(cli, head, chunk), status=1).stderr


def test_changed_line_ends_are_named(cli):
    # The second value holds the byte 10.
    value = struct.unpack("<f", b"\x01\n\x01\x3f")[0]
    cli.write("take.csv", f"time,jawOpen\n0,0.5\n1,{value!r}\n")
    saved = cli.convert("take.csv", "take.lipwright").read_bytes()
    cli.write("take.lipwright", saved.replace(b"\n", b"\r\n"))

    assert "changed to CRLF" in cli.run("inspect", "take.lipwright", status=1).stderr


def test_paths_count_from_a_links_target(cli):
    cli.write("scene/line.tsv", "0.00\tX\n0.50\tD\n1.00\tX\n")
    model = cli.write("scene/head.glb", "")
    project = cli.convert("scene/line.tsv", "scene/line.lipwright", "--character", model)
    (cli.folder / "latest.lipwright").symlink_to(project)

    assert b'"./scene/head.glb"' in cli.convert("latest.lipwright", "copy.lipwright").read_bytes()
    cli.convert("copy.lipwright", "latest.lipwright")
    assert b'"./head.glb"' in project.read_bytes()
