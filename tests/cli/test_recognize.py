"""Cues from sound, one at a time and by the folder."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from curves import speech

DEMO = (Path(__file__).resolve().parents[2] / "resources/demo/demo.ogg").read_bytes()
SAID = "Hello! I am Lipwright.\nBring me a voice, and watch my lips move.\nPretty fun, right?\n"
NOT_SAID = "Quarterly shipping costs rose sharply because of the storms over the northern ocean.\n"
QUICK = ["--method", "loudness"]
BATCH = ["batch", "in", "-o", "out", "--to", "rhubarb-tsv", "--report", "-"]


def line(cli, name, text=None):
    if text is not None:
        cli.write(f"{name}.txt", text)
    return cli.write(f"{name}.ogg", DEMO)


def files(result):
    return {os.path.basename(f["input"]): f for f in json.loads(result.stdout)["files"]}


def statuses(result):
    return {name: f["status"] for name, f in files(result).items()}


def test_a_project_holds_the_words_and_links_the_sound(cli):
    sound = line(cli, "a", SAID)
    result = cli.run("recognize", "a.ogg", "-o", "a.lipwright", "--json")
    heard, project = json.loads(result.stdout), cli.inspect("a.lipwright")
    assert "a.txt, beside the sound" in result.stderr
    assert project["fps"] == 100
    assert (cli.folder / project["audio_path"]).samefile(sound)
    assert len(project["voices"][0]["cues"]) > 10

    assert [word[2] for word in project["voices"][0]["words"]] == SAID.split()
    assert (heard["method"], heard["language"], heard["mismatch"]) == ("aligned", "en", False)
    assert heard["guessed"] == []
    assert all(0 <= each["confidence"] <= 1 for each in heard["lines"])
    assert all(each["start"] < each["end"] for each in heard["lines"])
    assert "confidence" in result.stderr


def test_a_named_text_in_its_encoding_with_a_dictionary(cli):
    line(cli, "a", NOT_SAID)
    cli.write("script", SAID.encode("utf-16-le"))
    cli.write("my.dict", "lipwright L IH P R AY T\n")
    args = ["--text", "script", "--encoding", "UTF-16LE", "--dictionary", "my.dict", "--json"]
    heard = json.loads(cli.run("recognize", "a.ogg", "-o", "a.tsv", *args).stdout)
    assert (heard["transcript"], heard["guessed"], heard["mismatch"]) == ("script", [], False)


@pytest.mark.parametrize(
    "text, args", [(SAID, ["--no-text"]), (speech(1), [])], ids=["flag", "cues"]
)
def test_a_text_beside_the_sound_is_not_always_its_transcript(cli, text, args):
    line(cli, "a", text)
    result = cli.run("recognize", "a.ogg", "-o", "a.tsv", "--json", *QUICK, *args)
    assert json.loads(result.stdout)["transcript"] is None
    assert "from loudness alone" in result.stderr


def test_rates(cli):
    line(cli, "a")
    assert "24 fps" in cli.run("recognize", "a.ogg", "-o", "a.dat", *QUICK).stderr
    cli.run("recognize", "a.ogg", "-o", "a.json", "--fps", "30", *QUICK)
    assert cli.inspect("a.json")["fps"] == 30


def test_gestures_follow_the_sound_as_in_convert(cli):
    line(cli, "a")
    cli.run("recognize", "a.ogg", "-o", "a.lipwright", *QUICK)
    cli.run("recognize", "a.ogg", "-o", "b.anim", "--gestures", *QUICK)
    direct = (cli.folder / "b.anim").read_bytes()
    assert cli.convert("a.lipwright", "b.anim", "--gestures").read_bytes() == direct


@pytest.mark.parametrize("args, status, cause", [
    ("-o b.tsv", 2, "no sound was named"),
    ("a.ogg", 2, "no output was named"),
    ("a.ogg a.txt -o b.tsv", 2, "with --text"),
    ("a.ogg -o b.tsv --text a.txt --no-text", 2, "contradict"),
    ("a.ogg -o - --to moho --json", 2, "standard output"),
    ("a.ogg -o b.tsv --method magic", 2, "loudness"),
    ("a.ogg -o b.tsv --fps 0", 2, "a rate from 1 to 1000"),
    ("a.ogg -o a.txt --to rhubarb-tsv", 2, "also an input"),
    ("a.ogg -o b.tsv --text gone.txt", 1, "gone.txt"),
    ("gone.wav -o b.tsv", 1, "gone.wav"),
    ("a.txt -o b.tsv", 1, "a.txt"),
])
def test_a_mistake_is_named_and_writes_nothing(cli, args, status, cause):
    line(cli, "a", SAID)
    assert cause in cli.run("recognize", *args.split(), status=status).stderr
    assert sorted(path.name for path in cli.folder.iterdir()) == ["a.ogg", "a.txt"]
    assert (cli.folder / "a.txt").read_text() == SAID


def test_a_folder_lists_the_worst_first_whatever_the_jobs(cli):
    line(cli, "in/good", SAID)
    line(cli, "in/sub/wrong", NOT_SAID)
    runs = []
    for jobs in "12":
        result = cli.run(*BATCH, "--jobs", jobs)
        outputs = [cli.folder / "out/good.tsv", cli.folder / "out/sub/wrong.tsv"]
        runs.append([result.stdout, *(path.read_text() for path in outputs)])
    assert runs[0] == runs[1]
    alone = cli.run("recognize", "in/good.ogg", "-o", "-", "--to", "rhubarb-tsv")
    assert alone.stdout == runs[0][1]

    mismatches = [(name, f["mismatch"]) for name, f in files(result).items()]
    assert mismatches == [("wrong.ogg", True), ("good.ogg", False)]
    worst, best = result.stderr.split("the worst first:\n")[1].splitlines()[:2]
    assert "wrong.ogg" in worst and "does not match" in worst
    assert "good.ogg" in best


def test_among_tracks_a_sound_is_recognised_only_on_request(cli):
    line(cli, "in/cued", speech(1))
    line(cli, "in/new", SAID)
    line(cli, "in/linked")
    cli.run("convert", cli.write("x.tsv", speech(1)), "in/linked.ogg", "-o", "in/saved.lipwright")
    tracks = {"cued.txt": "written", "saved.lipwright": "written"}

    result = cli.run(*BATCH)
    assert statuses(result) == {**tracks, "new.txt": "passed_over"}
    assert "“new.ogg” [--sounds]" in result.stderr
    forced = cli.run(*BATCH, "--sounds", "recognize", *QUICK)
    assert statuses(forced) == {**tracks, "new.ogg": "written"}


def test_sounds_can_be_ignored(cli):
    line(cli, "in/a", SAID)
    assert "no cue or capture files" in cli.run(*BATCH, "--sounds", "ignore", status=1).stderr


@pytest.mark.parametrize("text", [
    SAID, "3 blind mice\n", "10 A\nwhat?\n", "[laughs] Yes.\n", "{sigh} No.\n", "<b>Go</b>\n",
    "Well, then\nyes, no\n",
])
def test_a_transcript_is_not_a_broken_track(cli, text):
    line(cli, "in/a", text)
    for inputs in (["in"], ["in/a.ogg", "in/a.txt"]):
        result = cli.run("batch", *inputs, *BATCH[2:], *QUICK)
        assert statuses(result) == {"a.ogg": "written"}
        assert files(result)["a.ogg"]["transcript"] == "a.txt"


def test_a_bad_sound_fails_alone_and_a_twin_gives_way(cli):
    line(cli, "in/a")
    cli.write("in/a.mp4", "the same take, filmed")
    cli.write("in/bad.wav", "not a sound")
    result = cli.run(*BATCH, *QUICK, status=1)
    assert statuses(result) == {"a.ogg": "written", "a.mp4": "passed_over", "bad.wav": "failed"}


@pytest.mark.parametrize("changed", ["in/a.ogg", "in/a.txt", "my.dict"])
def test_up_to_date_heeds_the_text_and_the_dictionary(cli, changed):
    line(cli, "in/a", SAID)
    cli.write("my.dict", "lipwright L IH P R AY T\n")
    args = [*BATCH, *QUICK, "--dictionary", "my.dict", "--skip-up-to-date"]
    cli.run(*args)
    assert statuses(cli.run(*args)) == {"a.ogg": "up_to_date"}

    with open(cli.folder / changed, "ab") as file:
        file.write(b"\n")
    assert statuses(cli.run(*args)) == {"a.ogg": "written"}


def test_up_to_date_heeds_the_language(cli):
    line(cli, "in/a", SAID)
    args = [*BATCH, *QUICK, "--skip-up-to-date", "--language"]
    cli.run(*args, "pt-BR")
    assert statuses(cli.run(*args, "PT_br")) == {"a.ogg": "up_to_date"}
    assert statuses(cli.run(*args, "es")) == {"a.ogg": "written"}


def test_a_language_is_checked(cli):
    line(cli, "a", SAID)
    args = ["recognize", "a.ogg", "-o", "a.tsv", "--language"]
    assert "“Spanish” is not a value for language" in cli.run(*args, "Spanish", status=2).stderr

    result = cli.run(*args, "es", "--json")
    assert "it looks like English (American) [--language]" in result.stderr


def test_a_sound_reaches_every_writer(cli):
    line(cli, "in/a")
    for each in json.loads(cli.run("formats", "--json").stdout):
        if each["writes"]:
            cli.run("batch", "in", "-o", "out", "--to", each["id"], "--prefer=size=32x32", *QUICK)
            assert (cli.folder / f"out/a{each['suffixes'][0]}").stat().st_size > 0


def test_broken_cues_are_not_a_transcript(cli):
    line(cli, "in/a", "0\tX\nsoon\tB\n")
    assert statuses(cli.run(*BATCH, "--sounds", "recognize", status=1)) == {"a.txt": "failed"}


def test_each_folder_has_its_own_texts_in_any_case(cli):
    for name in ["in/a/hi", "in/a/bye", "in/b/hi", "in/b/bye"]:
        line(cli, name)
    cli.write("in/a/HI.TXT", SAID)
    cli.write("in/b/Bye.txt", SAID)
    report = json.loads(cli.run(*BATCH, *QUICK).stdout)

    assert {f["input"]: f["transcript"] for f in report["files"]} == {
        "a/hi.ogg": "a/HI.TXT", "a/bye.ogg": None, "b/hi.ogg": None, "b/bye.ogg": "b/Bye.txt"}


@pytest.mark.parametrize("folder, flags, frames", [
    ("en", [], 0.8), ("en", ["--no-text"], 0.75), ("cs", [], 0.77), ("eu", ["--no-text"], 0.6),
])
def test_real_voices(cli, shared, folder, flags, frames):
    command = [shared / "tools/score-speech", cli.program, shared / "samples/voices" / folder]
    command += flags
    score = json.loads(subprocess.check_output([sys.executable, *command, "--json"]))[folder]
    assert score["frames"] >= frames
    assert score["closures"] >= (0.85 if flags else 0.99)
    assert score["moves"] <= 0.17
    assert (score["flagged"], score["failed"]) == (0, 0)
