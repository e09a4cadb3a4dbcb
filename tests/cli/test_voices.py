"""A script's speakers as voices, and a file for each."""

from pathlib import Path

import pytest

DEMO = (Path(__file__).resolve().parents[2] / "resources/demo/demo.ogg").read_bytes()
A, B = "Hello! I am Lipwright.", "Bring me a voice, and watch my lips move."
C = "Pretty fun, right?"
TWO = {"ANN": f"{A} {C}", "BOB": B}


def subtitles(*names):
    cues = (f"00:0{i}.000 --> 00:0{i}.900\n<v {name}>Go\n" for i, name in enumerate(names))
    return "WEBVTT\n\n" + "\n".join(cues)


def written(cli, pattern):
    return sorted(path.name for path in cli.folder.glob(pattern))


SCRIPTS = {
    "plain": (f"ANN: {A}\nBOB: {B}\nANN: {C}", TWO),
    "holds": (f"ANN: {A}\nBOB:\n{B}\n{C}", {"ANN": A, "BOB": f"{B} {C}"}),
    "cases": (f"ANN (softly): {A}\r\nBOB：{B}\r\nAnn (to herself, quite softly): {C}", TWO),
    "play": (f"SCENE 1: Home\nANN.— {A}\nBOB.— (Warmly.) {B}\nANN.— {C}", TWO),
    "screenplay": (f"INT. ROOM\n\n  ANN\n{A}\n\n  BOB (V.O.)\n (warmly)\n{B}\n\n  ANN\n{C}", TWO),
}


@pytest.mark.parametrize("kind", SCRIPTS)
def test_names_become_voices(cli, kind):
    script, expected = SCRIPTS[kind]
    cli.write("a.txt", script)
    cli.run("recognize", cli.write("a.ogg", DEMO), "-o", "a.lipwright")
    voices = cli.inspect("a.lipwright")["voices"]
    assert {v["name"]: " ".join(word[2] for word in v["words"]) for v in voices} == expected


@pytest.mark.parametrize("script, files", [
    (f"AUTOR: Gabriela Mistral\nANN: {A}\nBOB: {B} {C}", ["a-ANN.dat", "a-BOB.dat"]),
    (f"ANN: {A}\nBOB: {B} {C}\nEDITOR: Gabriela Mistral", ["a-ANN.dat", "a-BOB.dat"]),
])
def test_a_name_that_is_never_heard_leaves_no_file(cli, script, files):
    cli.write("a.txt", script)
    cli.run("recognize", cli.write("a.ogg", DEMO), "-o", "a.lipwright")
    cli.run("convert", "a.lipwright", "--each-voice", "--to", "moho", "-o", "a.dat")
    assert written(cli, "*.dat") == files


@pytest.mark.parametrize("to, is_noted", [("unity", False), ("godot", False), ("moho", True)])
def test_words_are_not_missed_in_an_engine(cli, to, is_noted):
    cli.write("a.vtt", subtitles("Ann"))
    assert ("no words" in cli.run("convert", "a.vtt", "--to", to, "-o", "out").stderr) == is_noted


def test_each_voice_gives_what_choosing_it_does(cli):
    cli.write("a.txt", SCRIPTS["plain"][0])
    cli.write("a.ogg", DEMO)
    cli.run("recognize", "a.ogg", "-o", "scene.dat", "--each-voice")
    assert written(cli, "*.dat") == ["scene-ANN.dat", "scene-BOB.dat"]

    cli.run("recognize", "a.ogg", "-o", "bob.dat", "--voice", "bob")
    notes = cli.run("recognize", "a.ogg", "-o", "ann.dat").stderr
    assert "only “ANN”" in notes and "--each-voice" in notes
    ann, bob = ((cli.folder / name).read_text() for name in ("ann.dat", "bob.dat"))
    assert (cli.folder / "scene-ANN.dat").read_text() == ann != bob
    assert (cli.folder / "scene-BOB.dat").read_text() == bob


@pytest.mark.parametrize("names, output, files", [
    (["../a", "..\\a", "b?"], "s.dat", ["s-.._a-2.dat", "s-.._a.dat", "s-b_.dat"]),
    (["Ann", "Bob"], "s.spine.json", ["s-Ann.spine.json", "s-Bob.spine.json"]),
    (["Ann", "Bob"], "s.pgo", ["s.pgo"]),
    (["Voice 1"], "s.dat", ["s.dat"]),
])
def test_the_names_of_the_files(cli, names, output, files):
    cli.run("convert", cli.write("a.vtt", subtitles(*names)), "-o", output, "--each-voice")
    assert written(cli, "s*") == files


@pytest.mark.parametrize("args, cause", [
    (["-o", "s.dat"], "s-Bob.dat, is also an input"),
    (["-o", "-", "--to", "moho"], "standard output"),
    (["-o", "t.dat", "--voice", "Ann"], "contradict"),
])
def test_refusals_write_nothing(cli, args, cause):
    cli.write("s-Bob.dat", subtitles("Ann", "Bob"))
    assert cause in cli.run("convert", "s-Bob.dat", "--each-voice", *args, status=2).stderr
    assert written(cli, "*.dat") == ["s-Bob.dat"]


def test_a_batch_loses_no_speaker_of_a_sound(cli):
    cli.write("in/a.txt", SCRIPTS["plain"][0])
    cli.write("in/a.ogg", DEMO)
    cli.run("batch", "in", "-o", "out", "--to", "moho")
    assert written(cli, "out/*.dat") == ["a-ANN.dat", "a-BOB.dat"]


def test_a_batch_loses_no_speaker_of_a_project(cli):
    cli.write("a.vtt", subtitles("Ann", "Bob"))
    (cli.folder / "in").mkdir()
    cli.convert("a.vtt", "in/a.lipwright", "--voice", "Bob")
    cli.convert("a.vtt", "in/b.pgo")
    cli.run("batch", "in", "-o", "out", "--to", "moho")
    assert written(cli, "out/*.dat") == ["a-Ann.dat", "a-Bob.dat", "b-Ann.dat", "b-Bob.dat"]
    cli.run("batch", "in", "-o", "one", "--to", "moho", "--voice", "Ann")
    assert written(cli, "one/*.dat") == ["a.dat", "b.dat"]


def batch_speakers(cli, *names):
    cli.write("in/a.vtt", subtitles(*names))
    return cli.run("batch", "in", "-o", "out", "--to", "moho", "--skip-up-to-date").stderr


def test_a_batch_removes_the_files_that_it_has_superseded(cli):
    for names, files in [(["Ann"], ["a.dat"]),
                         (["Ann", "Bob"], ["a-Ann.dat", "a-Bob.dat"]),
                         (["ANN", "Cy"], ["a-ANN.dat", "a-Cy.dat"]),
                         (["Ann"], ["a.dat"])]:
        batch_speakers(cli, *names)
        assert written(cli, "out/*.dat") == files
        assert "1 up to date" in batch_speakers(cli, *names)


def test_a_superseded_file_stays_if_it_was_changed(cli):
    batch_speakers(cli, "Ann")
    cli.write("out/a.dat", "mine")
    assert "a.dat is not from this run" in batch_speakers(cli, "Ann", "Bob")
    assert cli.read("out/a.dat") == b"mine"


@pytest.mark.parametrize("first, second, files", [
    (["in", "--to", "moho"], ["in", "--to", "moho", "--voice", "Ann"], "a-Ann a-Bob a"),
    (["in", "--to", "moho", "--voice", "Ann"], ["in", "--to", "moho", "--each-voice"],
     "a-Ann a-Bob a"),
    (["in", "--to", "moho"], ["other", "--to", "moho"], "a-Ann a-Bob a-Cy a-Di"),
    (["in", "--to", "rhubarb-json"], ["in", "--to", "track-json", "--voice", "Ann"],
     "a-Ann a-Bob a"),
])
def test_another_command_supersedes_nothing(cli, first, second, files):
    cli.write("in/a.vtt", subtitles("Ann", "Bob"))
    cli.write("other/a.vtt", subtitles("Cy", "Di"))
    for args in (first, second):
        cli.run("batch", *args, "-o", "out")
    assert [name.split(".")[0] for name in written(cli, "out/a*")] == files.split()


def test_a_superseded_link_stays(cli):
    batch_speakers(cli, "Ann")
    (cli.folder / "out/a.dat").rename(cli.folder / "game.dat")
    (cli.folder / "out/a.dat").symlink_to("../game.dat")
    batch_speakers(cli, "Ann", "Bob")
    assert (cli.folder / "out/a.dat").is_symlink()


def test_a_superseded_file_stays_if_it_is_another_lines_now(cli):
    batch_speakers(cli, "Ann", "Bob")
    cli.write("in/a-Ann.vtt", subtitles("Ann"))
    batch_speakers(cli, "Cy")
    assert written(cli, "out/*.dat") == ["a-Ann.dat", "a.dat"]
