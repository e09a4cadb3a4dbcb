"""The commands themselves: help, listings, and mistakes on the command line."""

import json

import pytest

CUES = "0.00\tX\n0.10\tD\n0.50\tX\n"
CONVERT = "convert a.tsv -o "


@pytest.mark.parametrize("command, cause", [
    ("", "Usage:"),
    ("transmute", "no command “transmute”"),
    ("convert a.tsv", "no output was named"),
    ("convert -o b.dat", "no input file was named"),
    ("inspect", "no input file was named"),
    ("inspect a.tsv --loud", "--loud"),
    ("inspect a.tsv --from unity", "not a format that can be read"),
    ("inspect a.tsv --fps 0", "a rate from 1 to 1000"),
    ("inspect a.tsv --fps 1001", "a rate from 1 to 1000"),
    ("inspect a.tsv --fps nan", "a rate from 1 to 1000"),
    ("inspect a.tsv --encoding klingon", "not a known encoding"),
    ("inspect a.tsv --read tier", "expected KEY=VALUE"),
    ("inspect a.tsv --read tier=words", "no option “tier”"),
    ("formats mystery", "no format “mystery”"),
    ("formats moho unity", "name one format"),
    (CONVERT + "b.docx", "does not end in the suffix of a format"),
    (CONVERT + "-", "name one with --to"),
    (CONVERT + "b --to polly", "not a format that can be written"),
    (CONVERT + "a.tsv", "also an input"),
    (CONVERT + "b.anim --write colour=red", "no option “colour”"),
    (CONVERT + "b.tres --write version=5", "it takes 4, 3"),
    (CONVERT + "b.tsv --write shapes=ABCZ", "letters from"),
    (CONVERT + "b.dat --out-fps 121", "from 1 to 120"),
    (CONVERT + "b.pgo --out-fps 29.97", "whole frame rate"),
    (CONVERT + "b.bsf --retarget vrm", "only the arkit rig"),
    (CONVERT + "b.dat --voice Nobody", "no voice “Nobody”"),
])
def test_mistake_exits_with_2_and_writes_nothing(cli, command, cause):
    cli.write("a.tsv", CUES)
    result = cli.run(*command.split(), status=2)
    assert cause in result.stderr
    assert result.stdout == ""
    assert [path.name for path in cli.folder.iterdir()] == ["a.tsv"]


@pytest.mark.parametrize("command", ["convert", "batch", "recognize", "sync", "inspect", "formats"])
def test_help(cli, command):
    assert command in cli.run("--help").stdout
    assert f"lipwright-cli {command}" in cli.run(command, "--help").stdout


def test_formats_lists_the_same_as_text_and_json(cli):
    formats = json.loads(cli.run("formats", "--json").stdout)
    lines = cli.run("formats").stdout.splitlines()
    assert [line.split()[0] for line in lines] == [each["id"] for each in formats]
    assert all({"label", "suffixes", "reads", "writes"} <= each.keys() for each in formats)


def test_one_format_lists_its_options(cli):
    text = cli.run("formats", "moho").stdout
    assert "--read shift=0" in text
    assert "--write vocabulary=" in text


def test_standard_output_holds_only_the_file(cli):
    result = cli.run("convert", cli.write("a.tsv", CUES), "-o", "-", "--to", "moho")
    assert result.stdout == "MohoSwitch1\n1 rest\n3 AI\n13 rest\n"
    assert "24 fps" in result.stderr
