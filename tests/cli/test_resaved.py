"""Files as Windows, editors and spreadsheets save them again must read as the originals do."""

import json
import re

import pytest

TABLES = [
    "cues/rhubarb.tsv", "cues/moho.dat", "cues/audacity-a.txt", "cues/timing-table-a.csv",
    "capture/face.livelink.csv", "capture/face.wide.csv", "capture/long.csv",
    "capture/row-per-shape.csv", "capture/two-faces.csv",
]
TEXTS = ["cues/papagayo.pgo", "cues/praat.TextGrid", "capture/face.bsf"]
TREES = [
    "cues/rhubarb.xml", "cues/rhubarb.cues.json", "cues/papagayo-ng.pg2", "cues/azure.json",
    "capture/track.json", "capture/face.a2f.json", "capture/azure-batches.json",
]
# Letter case tells Polly's visemes apart.
POLLY = ["cues/polly.marks"]


def decimal_commas(text):
    return re.sub(r"(?<=\d)\.(?=\d)", ",", text)


def table(separator, cell=str):
    """Rewrites each cell, and pads short rows as a spreadsheet does."""
    def rewrite(text):
        rows = [re.split("[,\t ]", line) for line in text.splitlines()]
        width = max(map(len, rows))
        return "".join(
            separator.join(map(cell, row + [""] * (width - len(row)))) + "\n" for row in rows)
    return rewrite


def titled(text):
    return "Take 3, scene 12\n\n" + text


ANY = TABLES + TEXTS + TREES + POLLY
FORMS = {
    "bom": (ANY, lambda text: text.encode("utf-8-sig")),
    "utf-16-le": (ANY, lambda text: ("\ufeff" + text).encode("utf-16-le")),
    "utf-16-be": (ANY, lambda text: ("\ufeff" + text).encode("utf-16-be")),
    "crlf": (ANY, lambda text: text.replace("\n", "\r\n")),
    "cr": (ANY, lambda text: text.replace("\n", "\r")),
    "no-final-newline": (ANY, str.rstrip),
    "empty-rows": (ANY, lambda text: "\n" + text.replace("\n", "\n\n").replace("^", "^\n\n")),
    "upper-case": (TABLES + TEXTS, str.upper),
    "lower-case": (TABLES + TEXTS + ["cues/rhubarb.xml", "cues/rhubarb.cues.json"], str.lower),
    "title": (TABLES + TEXTS, titled),
    "decimal-commas": (["cues/rhubarb.tsv"] + TEXTS[1:], decimal_commas),
    "semicolons": (TABLES, table(";", decimal_commas)),
    "tabs": (TABLES, table("\t")),
    "commas": (TABLES, table(",")),
    "padded": (TABLES, table(",", " {} ".format)),
    "quoted": (TABLES, table(",", lambda cell: f'"{decimal_commas(cell)}"')),
    "rows-of-separators": (TABLES, lambda text: table(";")(titled(text) + "\n")),
}


def content(found):
    """All but the notes and the letter case of names."""
    return json.dumps({**found, "notes": None}, ensure_ascii=False).lower()


@pytest.mark.parametrize("name, form", [
    (name, form) for form, (names, _) in FORMS.items() for name in names])
def test_same_result(cli, data, name, form):
    resaved = cli.write(name, FORMS[form][1]((data / name).read_text("utf-8")))
    assert content(cli.inspect(resaved)) == content(cli.inspect(data / name))


@pytest.mark.parametrize("name", TABLES + TEXTS)
def test_title_is_reported(cli, data, name):
    resaved = cli.write(name, titled((data / name).read_text("utf-8")))
    assert "“Take 3, scene 12”" in cli.run("inspect", resaved).stderr


@pytest.mark.parametrize("name", ["cues/papagayo.pgo", "cues/rhubarb.xml", "cues/papagayo-ng.pg2"])
def test_encoding_is_named_not_guessed(cli, data, name):
    resaved = cli.write(name, (data / name).read_text("utf-8").encode("cp1252"))

    assert cli.inspect(resaved, "--encoding", "CP1252") == cli.inspect(data / name)
    assert "--encoding" in cli.run("inspect", resaved, status=1).stderr


def test_from_overrides_the_content(cli):
    rows = cli.write("rows.txt", "1 D\n25 X\n")
    assert cli.inspect(rows)["duration"] == 1
    assert cli.inspect(rows, "--from", "rhubarb-tsv")["duration"] == 25


@pytest.mark.parametrize("remark", ["", "good take"])
def test_a_column_of_remarks_may_begin_empty(cli, remark):
    found = cli.inspect(cli.write("a.csv", f"time,jawOpen,notes\n0,0.5,\n0.1,0.2,{remark}\n"))
    assert [channel["name"] for channel in found["channels"]] == ["jawOpen"]
    assert "“notes”" in found["notes"][0]


@pytest.mark.parametrize("table", [
    "time,jawOpen\n0,0%\n0.5,12.5%\n",
    "time;Gape;Grin\n0;0 %;0 %\n0,5;12,5 %;100 %\n",
    "time,channel,value\n0,jawOpen,0%\n0.5,jawOpen,12.5%\n"])
def test_cells_formatted_as_percentages(cli, table):
    assert cli.inspect(cli.write("a.csv", table))["channels"][0]["max"] == 0.125
