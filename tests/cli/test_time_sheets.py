"""The writers for 2D programs: XDTS, After Effects, Ren'Py and xLights."""

import ast
import json
import struct
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from drawn import AWKWARD, LETTERS, PRESTON_BLAIR, an_hour, png, scene, switches, timings

DUET = [("Ann", "AI scream MBP rest"), ("Bob", "rest O roar FV")]
ART = {
    "Ann": ("ann", [*PRESTON_BLAIR, "scream", "head"]),
    "Bob": ("bob", [f"bob-{name}" for name in [*"ABCDEFGHX", "roar"]]),
}


@pytest.fixture
def cues(data):
    return data / "cues/rhubarb.tsv"


def load_xdts(path):
    """Returns (frames, {column: [(frame, drawing)]})."""
    header, _, text = path.read_text("utf-8").partition("\n")
    table, = json.loads(text)["timeTables"]
    names = table["timeTableHeaders"][0]["names"]

    assert header == "exchangeDigitalTimeSheet Save Data"
    return table["duration"], {
        names[track["trackNo"]]: [(row["frame"], *row["data"][0]["values"])
                                  for row in track["frames"]]
        for track in table["fields"][0]["tracks"]}


def load_jsx(path):
    return json.loads(path.read_text("ascii").partition("\n})\n(")[2].removesuffix(");\n"))


def load_rpy(path):
    """Returns {image: [(seconds, picture)]}."""
    images = {}
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("image "):
            time, shown = 0, images.setdefault(line[6:-1], [])
        elif line.startswith("    pause "):
            time += Fraction(line.split()[1])
        elif line.startswith("    "):
            shown.append((time, ast.literal_eval(line.strip().removeprefix("Image"))))
    return images


def load_xtiming(path):
    """Returns {voice: [[(label, start, end)] for each layer]}."""
    return {
        timing.get("name"): [[(mark.get("label"), int(mark.get("starttime")),
                               int(mark.get("endtime"))) for mark in layer] for layer in timing]
        for timing in ElementTree.parse(path).iter("timing")}


@pytest.mark.parametrize("source, rate, args", [
    ("cues/rhubarb.tsv", 24, []),
    ("cues/rhubarb.tsv", 12, ["--out-fps=12", "--start=0.2", "--end=1"]),
    ("cues/rhubarb.tsv", 24, ["--step=2", "--lag=0.1"]),
    ("cues/praat.TextGrid", 24, []),
    ("../../resources/demo/demo.csv", 24, []),
    ("hour", Fraction(24000, 1001), ["--out-fps=23.976"]),
    ("hour", Fraction(30000, 1001), ["--out-fps=29.97"]),
])
@pytest.mark.parametrize("vocabulary, mouths", [
    ("rhubarb", LETTERS), ("preston_blair", PRESTON_BLAIR)])
def test_frames_are_those_of_switch_data(cli, data, source, rate, args, vocabulary, mouths):
    source = an_hour(cli) if source == "hour" else data / source
    expected = switches(cli, source, *args, vocabulary=vocabulary)
    args = [*args, f"--write=vocabulary={vocabulary}"]
    length, columns = load_xdts(cli.convert(source, "a.xdts", *args))
    column, = columns.values()
    line = load_jsx(cli.convert(source, "a.jsx", *args))
    (image, shown), = load_rpy(cli.convert(source, "a.rpy", *args)).items()

    assert len(expected) > 2
    assert [(frame, mouths[int(cel) - 1]) for frame, cel in column] == expected
    assert [(frame, mouths[cel]) for frame, cel in line["voices"][0]["keys"]] == expected
    assert line["frames"] == length > expected[-1][0]
    assert line["rate"] == float(rate)
    assert [name for _, name in shown] == [
        f"images/{image.split()[0]}_{shape.lower()}.png" for _, shape in expected]
    assert all(0 <= Fraction(frame) / rate - time < Fraction(1, 1000)
               for (frame, _), (time, _) in zip(expected, shown))


@pytest.mark.parametrize("args, numbers, note", [
    ([], "9 4 1 6 9 7 2 9", "A=1, B=2, C=3, D=4, E=5, F=6, G=7, H=8, X=9"),
    (["--write=drawings=x=1,A=20"], "1 4 20 6 1 7 2 1", "A=20, B=2"),
    (["--write=drawings=MBP=30"], "8 1 30 9 8 4 3 8", "L=5, MBP=30, O=7"),
])
def test_xdts_says_how_it_numbers(cli, cues, args, numbers, note):
    assert note in cli.run("convert", cues, "-o", "a.xdts", *args).stderr
    assert load_xdts(cli.folder / "a.xdts") == (
        27, {"mouth": list(zip([0, 2, 6, 8, 12, 19, 22, 26], numbers.split()))})


@pytest.mark.parametrize("name, args, status, cause", [
    ("a.xdts", ["--write=drawings=Z=1"], 2, "“Z” in drawings is none of the mouths"),
    ("a.jsx", ["--write=drawings=A=shut"], 2, "not a frame from 0 to 9999"),
    ("a.jsx", ["--write=drawings=A=-1"], 2, "not a frame from 0 to 9999"),
    ("a.jsx", ["--out-fps=120"], 2, "from 1 to 99 fps"),
    ("a.xtiming", ["--write=frame=0"], 2, "frame"),
])
def test_bad_options_are_refused(cli, cues, name, args, status, cause):
    assert cause in cli.run("convert", cues, "-o", name, *args, status=status).stderr
    assert not (cli.folder / name).exists()


@pytest.mark.parametrize("name", ["a.xdts", "a.jsx", "a.rpy", "a.xtiming"])
def test_a_shape_with_no_drawing_needs_a_viseme(cli, name):
    project = scene(cli, DUET[:1], {})
    assert "“scream”" in cli.run("convert", project, "-o", name, status=1).stderr
    assert "scream" not in cli.convert(project, name, "--map=scream=aa").read_text()


@pytest.mark.parametrize("active", ["Ann", "Bob"])
def test_each_voice_has_its_own_drawings(cli, active):
    project, voice = scene(cli, DUET, ART), (f"--voice={active}", "--write=solo=false")
    ann, bob = load_jsx(cli.convert(project, "a.jsx", *voice))["voices"]

    assert load_xdts(cli.convert(project, "a.xdts", *voice)) == (25, {
        "Ann": [(0, "1"), (6, "11"), (12, "6"), (18, "8")],
        "Bob": [(0, "9"), (6, "5"), (12, "10"), (18, "7"), (24, "9")]})
    assert [ann["drawings"][cel]["file"] for _, cel in ann["keys"]] == [
        f"./ann/{name}.png" for name in ("AI", "scream", "MBP", "rest")]
    assert (bob["composition"], bob["width"], bob["height"]) == ("Bob mouths", 8, 6)
    assert load_rpy(cli.convert(project, "a.rpy", *voice))["bob_mouth a"] == [
        (Fraction(i, 4), f"images/bob_mouth/bob-{name}.png")
        for i, name in enumerate(["X", "E", "roar", "G", "X"])]


def test_one_voice_can_be_chosen(cli):
    project, voice = scene(cli, DUET, ART), "--voice=Bob"

    assert list(load_xdts(cli.convert(project, "a.xdts", voice))[1]) == ["Bob"]
    assert [each["name"] for each in load_jsx(cli.convert(project, "a.jsx", voice))["voices"]] == [
        "Bob"]
    assert list(load_rpy(cli.convert(project, "a.rpy", voice))) == ["bob_mouth a"]
    assert "Zed" in cli.run("convert", project, "-o", "b.rpy", "--voice=Zed", status=2).stderr


@pytest.mark.parametrize("args", [["-o", "a.xdts"], ["-o", "a.dat", "--each-voice"]])
def test_a_note_on_one_voice_names_it(cli, args):
    project = scene(cli, [("Ann", "AI rest rest rest"), ("Bob", "AI O E MBP FV AI rest")], {})
    notes = cli.run("convert", project, *args, "--out-fps=1").stderr

    assert "note: “Bob”: " in notes
    assert "”: the frames are at" not in notes


def test_a_voice_with_no_look_has_the_documents(cli):
    project = scene(cli, [("Ann", "AI rest"), ("Cy", "AI rest")], ART, mouths_path="./bob")
    assert load_xdts(cli.convert(project, "a.xdts", "--voice=Ann", "--write=solo=false"))[1] == {
        "Ann": [(0, "1"), (6, "8")], "Cy": [(0, "4"), (6, "9")]}


def test_the_nearest_drawing_stands_in(cli):
    project = scene(cli, [("Ann", "AI MBP E rest")], {"Ann": ("ann", ["AI", "MBP"])})
    assert "the nearest one stands in" in cli.run("convert", project, "-o", "a.xdts").stderr
    assert load_xdts(cli.folder / "a.xdts")[1] == {
        "Ann": [(0, "1"), (6, "2"), (12, "1"), (18, "2")]}


@pytest.mark.parametrize("script, link", [
    ("a.jsx", "./ann/AI.png"), ("out/a.jsx", "../ann/AI.png"), ("far/out/a.jsx", "AI.png")])
def test_links_spell_out_no_folder_of_the_machine(cli, script, link):
    (cli.folder / script).parent.mkdir(parents=True, exist_ok=True)
    path = cli.convert(scene(cli, DUET, ART), script)

    assert load_jsx(path)["voices"][0]["drawings"][0]["file"] == link
    assert cli.folder.name not in path.read_text()


@pytest.mark.parametrize("script, args, picture", [
    ("game/voice/a.rpy", [], "art/ann/AI.png"),
    ("a.rpy", [], "images/ann_mouth/AI.png"),
    ("a.rpy", ["--write=folder=faces/", "--write=drawings=AI=wide.webp"], "faces/wide.webp"),
])
def test_renpy_finds_pictures_in_its_game(cli, script, args, picture):
    cli.write("game/voice/other.png", png())
    project = scene(cli, [("Ann", "AI rest")], {"Ann": ("game/art/ann", PRESTON_BLAIR)})
    assert load_rpy(cli.convert(project, script, *args))["ann_mouth a"][0] == (0, picture)


@pytest.mark.parametrize("stem, word", [
    ("line01", "line01"), ("at", "at_"), ("__a  b-c", "a_b_c"), ("台詞 1", "台詞_1"), ("😀", "line")])
def test_renpy_names_are_words(cli, cues, stem, word):
    assert list(load_rpy(cli.convert(cues, stem + ".rpy"))) == ["mouth " + word]


def test_text_stays_text(cli):
    voices = [(AWKWARD, "AI rest"), (AWKWARD + "!", "O rest")]
    names = [name for name, _ in voices]
    source = cli.write("in.xtiming", timings(voices, [AWKWARD]))
    images = load_rpy(cli.convert(source, "a.rpy", f"--write=folder={AWKWARD}"))
    tag = "a_b_c_d_e_f_g_h_41_i_j_口_mouth"

    assert list(load_xdts(cli.convert(source, "a.xdts"))[1]) == names
    assert [each["name"] for each in load_jsx(cli.convert(source, "a.jsx"))["voices"]] == names
    assert list(images) == [f"{tag} a", f"{tag}2 a"]
    assert images[f"{tag} a"][0][1] == f"{AWKWARD}/{tag}_d.png"
    assert {name: layers[1] for name, layers in load_xtiming(
        cli.convert(source, "a.xtiming")).items()} == {name: [(AWKWARD, 0, 250)] for name in names}


@pytest.mark.parametrize("args, times", [
    ([], [0, 100, 250, 350, 500, 800, 900, 1100]),
    (["--write=frame=20"], [0, 100, 240, 360, 500, 800, 920, 1100]),
    (["--write=frame=1"], [0, 100, 250, 370, 500, 800, 920, 1100]),
])
def test_xlights_marks_lie_on_the_sequences_frames(cli, cues, args, times):
    marks = list(zip("rest AI MBP U rest FV etc".split(), times, times[1:]))
    assert load_xtiming(cli.convert(cues, "a.xtiming", *args)) == {"Voice 1": [[], [], marks]}


def test_xlights_keeps_a_brief_closure(cli):
    source = cli.write("a.tsv", "0\tD\n0.23\tA\n0.26\tD\n0.5\tX\n")
    assert load_xtiming(cli.convert(source, "a.xtiming"))["Voice 1"][2] == [
        ("AI", 0, 200), ("MBP", 200, 250), ("AI", 250, 500)]


def test_the_sound_seals_a_captures_lips(cli, shared):
    take = shared / "samples/capture/llf-speech-head.csv"
    sealed, unsealed = (load_xdts(cli.convert(take, "a.xdts", "--repair", *flags))
                        for flags in [(), ["--no-seal-lips"]])

    assert sealed[0] == unsealed[0] and sealed[1] != unsealed[1]


def write_project(cli, shapes, ends):
    """One of Rhubarb's vocabulary, whatever its shapes are."""
    count = len(shapes)
    voice = {"name": "A", "vocabulary": "rhubarb", "rest": "X", "shapes": shapes,
             "cues": {"shape": [0, count], "end": [4 * count, count]}}
    project = {"format": "lipwright-project", "version": 3, "rate": [100, 1], "duration": 1,
               "voices": [voice], "channels": [], "times": [], "events": []}
    chunk = struct.pack(f"<{count}I{count}d", *range(count), *ends)
    return cli.write("a.lipwright", json.dumps(project).encode() + b"\n\0" + chunk)


def test_a_shape_with_no_drawing_is_named(cli):
    result = cli.run("convert", write_project(cli, ["roar"], [1]), "-o", "a.xdts", status=1)
    assert "no drawing shows the shape “roar”" in result.stderr and "CRITICAL" not in result.stderr


def test_a_sheet_counts_only_its_own_dropped_cues(cli, shared):
    take = shared / "samples/capture/llf-speech-head.csv"
    sheet, moho = ([line for line in cli.run("convert", take, *args).stderr.splitlines()
                    if "too short" in line]
                   for args in [("-o", "a.xdts", "--write", "vocabulary=preston_blair"),
                                ("-o", "a.dat")])
    assert sheet == moho and len(sheet) == 1


def test_xlights_reads_back_a_voice_with_no_cues(cli):
    cli.convert(write_project(cli, [], []), "a.xtiming")
    assert cli.convert("a.xtiming", "b.xtiming").read_bytes() == cli.read("a.xtiming")


def test_xlights_reads_back_its_words_and_voices(cli, data):
    first = load_xtiming(cli.convert(data / "cues/papagayo.pgo", "a.xtiming"))
    second = load_xtiming(cli.convert("a.xtiming", "b.xtiming"))

    assert list(first) == ["Zoë", "Listener"]
    assert [[mark[0] for mark in layer] for layer in first["Zoë"][:2]] == [
        ["my café", "oh"], ["my", "café", "oh"]]
    assert {name: layers[1:] for name, layers in second.items()} == {
        name: layers[1:] for name, layers in first.items()}


def test_xlights_does_not_drift(cli):
    source = an_hour(cli)
    rows = switches(cli, source, "--out-fps=29.97", vocabulary="preston_blair")
    marks = load_xtiming(cli.convert(source, "a.xtiming", "--out-fps=29.97"))["Voice 1"][2]

    assert [label for label, _, _ in marks] == [shape for _, shape in rows[:-1]]
    assert all(-0.001 < frame * 1001 / 30 - start < 50
               for (_, start, _), (frame, _) in zip(marks, rows))
