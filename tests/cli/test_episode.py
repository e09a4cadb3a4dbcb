"""Batches from a dialogue sheet or an episode, and lines that were fixed."""

import json
import shutil
from pathlib import Path

import pytest
from fbx_scenes import Scene

DEMO = (Path(__file__).resolve().parents[2] / "resources/demo/demo.ogg").read_bytes()
SCRIPT = "ANN: Hello! I am Lipwright.\nBOB: Bring me a voice, and watch my lips move. Pretty fun!"
OUT = ["-o", "out", "--to", "moho"]
QUICK = ["--method", "loudness", "--report", "-"]


@pytest.fixture(autouse=True)
def sounds(cli):
    for name in "ab":
        cli.write(f"vo/{name}.ogg", DEMO)


def statuses(result):
    return [(f.get("id", f["input"]), f["status"]) for f in json.loads(result.stdout)["files"]]


def tree(folder):
    paths = (p for p in folder.rglob("*") if p.is_file() and ".lipwright-" not in str(p))
    return {str(p.relative_to(folder)): p.read_bytes() for p in paths}


def episode(cli, **members):
    text = json.dumps({"format": "lipwright-episode", "version": 1, **members})
    return cli.write("e.lipwright-episode", text)


def test_an_episode_of_version_1_keeps_its_fix_settings_and_target(cli, data):
    shutil.copytree(data / "episode", cli.folder, dirs_exist_ok=True)
    result = cli.run("batch", "version-1.lipwright-episode", "--report", "-")
    assert statuses(result) == [("hello", "written")]
    assert cli.read("out/hello.dat").split() == b"MohoSwitch1 1 MBP 76 rest".split()


def test_a_sheet_names_outputs_by_id_and_lists_what_is_wrong(cli):
    cli.write("s.csv", "id,sound,text\n../../one,a,Hi\ntwo,gone.wav,Hi\nTWO,a,Hi\n")
    result = cli.run("batch", "--sheet", "s.csv", *OUT, *QUICK, status=1)
    assert statuses(result) == [
        ("../../one", "written"), ("two", "failed"), ("TWO", "failed"), ("vo/b.ogg", "passed_over"),
    ]
    assert list(tree(cli.folder / "out")) == ["__/__/one.dat"]
    assert str(cli.folder) not in result.stdout


def test_columns_can_be_chosen(cli):
    cli.write("s.tsv", "Nr\tTake\tText\r\n1\tb\tHi\r\n".encode("utf-16"))
    flags = ["batch", "--sheet", "s.tsv", *OUT, *QUICK]
    assert "headings are Nr, Take, Text" in cli.run(*flags, status=2).stderr
    assert "no column “Key”" in cli.run(*flags, "--columns", "id=Key", status=1).stderr
    cli.run(*flags, "--columns", "name=Nr", status=2)
    assert statuses(cli.run(*flags, "--columns", "id=nr,sound=2,text=-"))[0] == ("1", "written")


def test_an_episode_gives_its_targets_the_same_bytes_as_the_sheet(cli):
    cli.write("s.csv", "id,sound,speaker,expression\nx,a,ANN,happy\n")
    flags = ["-o", "sheet", "--to", "godot", "--retarget", "arkit"]
    cli.run("batch", "--sheet", "s.csv", *flags, *QUICK)
    path = episode(
        cli,
        speech={"method": "loudness"},
        recipe={"retarget": "arkit"},
        targets=[{"format": "godot", "folder": "./game"}, {"format": "moho", "folder": "./moho"}],
        lines=[{"id": "x", "sound": "./vo/a.ogg", "speaker": "ANN", "expression": "happy"}],
    )
    assert "2 written" in cli.run("batch", path).stderr
    assert tree(cli.folder / "game") == tree(cli.folder / "sheet")
    assert "mouthSmileLeft" in (cli.folder / "game/x.tres").read_text()
    assert "2 up to date" in cli.run("batch", path, "--skip-up-to-date").stderr
    assert "1 written" in cli.run("batch", path, *OUT).stderr


@pytest.mark.parametrize("source", [["--sheet", "s.csv"], ["vo/a.ogg", "--each-voice"]])
def test_a_line_of_two_voices_gives_a_file_for_each(cli, source):
    cli.write("s.csv", f'id,text\na,"{SCRIPT}"\n')
    cli.write("vo/a.txt", SCRIPT)
    result = cli.run("batch", *source, *OUT, "--report", "-")
    assert sorted(tree(cli.folder / "out")) == ["a-ANN.dat", "a-BOB.dat"]
    assert json.loads(result.stdout)["files"][0]["outputs"] == ["a-ANN.dat", "a-BOB.dat"]


def test_the_voice_that_was_last_edited_drops_no_other(cli):
    line = {"id": "a", "sound": "./vo/a.ogg", "text": SCRIPT, "recipe": {"voice": "2"}}
    path = episode(cli, lines=[line])
    cli.run("batch", path, *OUT)
    assert sorted(tree(cli.folder / "out")) == ["a-ANN.dat", "a-BOB.dat"]
    cli.run("batch", path, "-o", "one", "--to", "moho", "--voice", "ANN")
    assert tree(cli.folder / "one") == {"a.dat": (cli.folder / "out/a-ANN.dat").read_bytes()}


def test_a_voice_never_takes_the_file_of_another_line(cli):
    cli.write("s.csv", f'id,sound,text\na,a,"{SCRIPT}"\na-bob,b,\n')
    result = cli.run("batch", "--sheet", "s.csv", *OUT, "--report", "-", status=1)
    assert statuses(result) == [("a-bob", "written"), ("a", "failed")]


@pytest.mark.parametrize("source", [["vo"], ["vo/a.tsv", "vo/a.ogg", "vo/b.ogg"]])
def test_a_sheet_among_the_inputs_is_pointed_out_and_stops_nothing(cli, source):
    sheet = cli.write("vo/a.tsv", "id,text\na,Hi\n")
    assert "give it with --sheet" in cli.run("batch", *source, *OUT, *QUICK).stderr
    assert sorted(tree(cli.folder / "out")) == ["a.dat", "b.dat"]
    cli.run("batch", *source, "-o", "vo", "--to", "rhubarb-tsv", *QUICK, status=1)
    assert sheet.read_text() == "id,text\na,Hi\n"


def test_a_stray_table_stops_no_sound(cli):
    cli.write("vo/cast.csv", "Name,Agent\nAnn,Bob\n")
    assert "2 written, 1 failed" in cli.run("batch", "vo", *OUT, *QUICK, status=1).stderr


@pytest.mark.parametrize("source", [["--sheet", "s.csv"], ["vo/a.ogg"]])
def test_the_files_of_voices_are_left_while_all_are_up_to_date(cli, source):
    cli.write("s.csv", f'id,text\na,"{SCRIPT}"\n')
    cli.write("vo/a.txt", SCRIPT)
    flags = ["batch", *source, *OUT, "--skip-up-to-date", "--report", "-"]
    cli.run(*flags)
    item = json.loads(cli.run(*flags).stdout)["files"][0]
    assert (item["status"], item["outputs"]) == ("up_to_date", ["a-ANN.dat", "a-BOB.dat"])
    (cli.folder / "out/a-BOB.dat").unlink()
    assert "1 written" in cli.run(*flags).stderr


def test_subtitles_lose_no_speaker(cli):
    cli.write(
        "in/a.srt",
        "1\n00:00:00,000 --> 00:00:01,000\nANN: Hello.\n\n"
        "2\n00:00:01,000 --> 00:00:02,000\nBOB: Goodbye.\n",
    )
    cli.run("batch", "in", *OUT)
    assert sorted(tree(cli.folder / "out")) == ["a-ANN.dat", "a-BOB.dat"]


def test_flags_override_the_episode_its_lines_its_cast_and_its_targets(cli):
    path = episode(
        cli,
        speech={"method": "phones"},
        recipe={"retarget": "vrm"},
        cast=[{"name": "ANN", "settings": {"retarget": "vrm"}}],
        targets=[{"format": "godot", "folder": "./game", "write": {"node": "Old"}}],
        lines=[{"id": "x", "sound": "./vo/a.ogg", "speaker": "ANN", "recipe": {"retarget": "vrm"}}],
    )
    flags = ["--retarget", "arkit", "--write", "node=New", *QUICK]
    cli.run("batch", path, *flags)
    cli.write("s.csv", "id,sound,speaker\nx,a,ANN\n")
    cli.run("batch", "--sheet", "s.csv", "-o", "out", "--to", "godot", *flags)
    assert tree(cli.folder / "game") == tree(cli.folder / "out")


def test_nothing_replaces_the_sheet(cli):
    sheet = cli.write("a.tsv", "id,text\na,Hi\n")
    cli.run("batch", "--sheet", sheet, "-o", ".", "--to", "rhubarb-tsv", *QUICK, status=1)
    cli.run("batch", "--sheet", sheet, *OUT, "--report", sheet, status=2)
    assert sheet.read_text() == "id,text\na,Hi\n"


def test_links_outside_an_episodes_folder_are_named(cli):
    text = episode(
        cli,
        targets=[{"format": "moho", "folder": "../out"}],
        lines=[{"id": "x", "sound": "../vo/a.ogg"}],
    ).read_text()
    result = cli.run("batch", cli.write("sub/e.lipwright-episode", text), *QUICK)
    assert "outside its folder: “a.ogg”" in result.stderr
    assert "exports to ../out" in result.stderr


@pytest.mark.parametrize("source", [["vo"], ["--sheet", "s.csv"]])
def test_a_fixed_line_stands_in_for_its_sound_alone(cli, source):
    cli.write("s.csv", "id,text\na,\nb,\n")
    cli.convert(cli.write("fix.tsv", "0\tD\n1\tX\n"), "vo/a.lipwright")
    cli.run("batch", *source, *OUT, *QUICK)
    outputs = tree(cli.folder / "out")
    assert sorted(outputs) == ["a.dat", "b.dat"]
    assert outputs["a.dat"] == cli.convert("vo/a.lipwright", "fix.dat").read_bytes()


def test_an_output_never_replaces_what_another_project_links(cli):
    rig = cli.write("out/b.json", '{"jawOpen": {"mouth": 1}}')
    cli.write("in/b.tsv", "0\tD\n1\tX\n")
    project = cli.convert("in/b.tsv", "in/a.lipwright")
    link = b'"recipe": {"retarget": "../out/b.json"'
    project.write_bytes(project.read_bytes().replace(b'"recipe": {', link))
    result = cli.run("batch", "in", "-o", "out", "--to", "track-json", "--report", "-", status=1)
    assert ("b.tsv", "failed") in statuses(result)
    assert rig.read_text() == '{"jawOpen": {"mouth": 1}}'


def test_speakers_with_no_look_get_the_only_character_in_an_engine(cli):
    def export(model):
        path = episode(
            cli,
            speech={"method": "loudness"},
            cast=[{"name": "ANN", "settings": {"character": f"./{model}"}}],
            targets=[{"format": "unity", "folder": "./game"}],
            lines=[{"id": who, "sound": "./vo/a.ogg", "speaker": who} for who in ("ANN", "BOB")],
        )
        assert "2 written" in cli.run("batch", path, "--skip-up-to-date").stderr
        return [{line for line in cli.read(f"game/{who}.anim").splitlines() if b"path:" in line}
                for who in ("ANN", "BOB")]

    for model, mesh in ("a.fbx", "Face"), ("b.fbx", "Skin"):
        scene = Scene()
        scene.model("Head")
        scene.channel(scene.mesh(name=mesh)[1], "jawOpen", {100: (0, 1, 0)})
        cli.write(model, scene.pack())
        ann, bob = export(model)
        assert ann == bob and f"    path: {mesh}".encode() in bob


def test_a_speaker_with_no_look_among_several_characters_gets_no_engine_clip(cli):
    def export(status, cast=(), **settings):
        path = episode(
            cli,
            speech={"method": "loudness"},
            cast=[{"name": who, "settings": {"character": f"./{who}.fbx"}} for who in cast],
            targets=[{"format": "unity", "folder": "./game"}],
            lines=[{"id": who, "sound": "./vo/a.ogg", "speaker": who} for who in ("ANN", "CY")],
        )
        flags = [f"--write={name}={value}" for name, value in settings.items()]
        return cli.run("batch", path, "--skip-up-to-date", *flags, status=status).stderr

    for who in "ANN", "BOB":
        scene = Scene()
        scene.channel(scene.mesh(name=who)[1], "jawOpen", {100: (0, 1, 0)})
        cli.write(f"{who}.fbx", scene.pack())

    # The clip that this leaves must not pass for up to date.
    assert "2 written" in export(0)
    said = export(1, ("ANN", "BOB"))
    assert "failed: CY: “CY” has no character" in said and "1 written, 1 failed" in said
    export(0, ("ANN", "BOB"), path="Face")
    assert b"path: Face" in cli.read("game/CY.anim")


def test_a_text_changed_by_hand_outlasts_a_reading_of_the_sheet(cli):
    rest = " I am Lipwright. Bring me a voice and watch my lips move. Pretty fun right?"
    path = episode(cli, lines=[{"id": "x", "sound": "./vo/a.ogg", "text": "Hello!" + rest,
                                "imported_text": "Hullo!" + rest}])
    for word, expected in ("Hullo!", "Hello!"), ("Hallo!", "Hallo!"):
        cli.write("s.csv", f"id,sound,text\nx,a,{word}{rest}\n")
        cli.run("batch", path, "--sheet", "s.csv", "-o", "out", "--to", "project")
        assert cli.inspect("out/x.lipwright")["voices"][0]["words"][0][2] == expected
