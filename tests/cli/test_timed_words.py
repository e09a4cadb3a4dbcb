"""Timed words and subtitles, alone and with their sound."""

import json
import os
import subprocess
import wave
from pathlib import Path

import pytest

DEMO = (Path(__file__).resolve().parents[2] / "resources/demo/demo.ogg").read_bytes()
SAID = "Hello! I am Lipwright.\nBring me a voice, and watch my lips move.\nPretty fun, right?\n"
BATCH = ["batch", "in", "-o", "out", "--to", "project", "--report", "-"]
VOICE = "Voice 1"


def clock(seconds):
    return f"00:{int(seconds // 60):02}:{seconds % 60:06.3f}"


def srt(*cues):
    return "".join(
        f"{number}\n{clock(start)} --> {clock(end)}\n".replace(".", ",") + f"{text}\n\n"
        for number, (start, end, text) in enumerate(cues, 1)
    )


def vtt(*cues):
    return "WEBVTT\n\n" + "".join(f"{clock(a)} --> {clock(b)}\n{text}\n\n" for a, b, text in cues)


def item(start, end, text, speaker=None):
    members = {"start": start, "end": end, "text": text, "speaker": speaker}
    return {name: value for name, value in members.items() if value is not None}


def whisper(*words, **segment):
    return json.dumps({"segments": [{"words": [item(*word) for word in words], **segment}]})


def elevenlabs(text):
    return json.dumps({"audio_base64": "", "alignment": {
        "characters": list(text),
        "character_start_times_seconds": [i / 10 for i in range(len(text))],
        "character_end_times_seconds": [(i + 1) / 10 for i in range(len(text))],
    }})


def words_of(document):
    return {voice["name"]: [tuple(w) for w in voice["words"]] for voice in document["voices"]}


def shapes_of(document):
    return " ".join(cue[2] for cue in document["voices"][0]["cues"])


@pytest.mark.parametrize("name, duration, words, shapes", [
    ("elevenlabs.json", 0.7, [(0, 0.3, "Map"), (0.4, 0.7, "out")], "M AE P sil AW T"),
    ("whisper.json", 1.1, [(0.2, 0.6, "Move"), (0.6, 1.1, "over.")], "sil M UW V OW V ER"),
    ("whisperx.json", 1.4, [(0.1, 0.4, "Buy"), (0.4, 0.9, "12"), (0.9, 1.4, "maps")],
     "sil B AY T W EH L V M AE P S"),
    ("speakers.vtt", 3.5, [(0.5, 1.1, "Map"), (1.1, 1.5, "out"), (3, 3.5, "Go.")],
     "sil M AE P AW T sil G OW"),
])
def test_phones_are_spread_within_each_word(cli, data, name, duration, words, shapes):
    document = cli.inspect(data / "cues" / name)
    assert document["duration"] == duration
    assert next(iter(words_of(document).values())) == words
    assert shapes_of(document) == shapes


def test_phones_are_spread_within_each_phrase(cli, data):
    document = cli.inspect(data / "cues/subtitles.srt")
    cues = document["voices"][0]["cues"]
    assert shapes_of(document) == "sil M EY B IY S OW sil F AY N B AY M IY"
    assert [cue[:2] for cue in cues if cue[2] == "sil"] == [[0, 0.5], [1.4, 2]]
    assert cues[2][1] - cues[2][0] > 1.5 * (cues[1][1] - cues[1][0])

    saved = json.loads(cli.convert(data / "cues/subtitles.srt", "a.pg2").read_text())
    assert [(p["start_frame"], p["text"]) for p in saved["voices"][0]["phrases"]] == [
        (12, "Maybe so."), (48, "Fine by me."),
    ]


def test_a_long_word_holds_its_vowel(cli):
    cues = cli.inspect(cli.write("a.srt", srt((0, 3, "Map"))))["voices"][0]["cues"]
    assert cues == [[0, 0.14, "M"], [0.14, 2.86, "AE"], [2.86, 3, "P"]]


GO_ON = [(1, 1.5, "go"), (1.5, 2, "on")]
KINDS = {
    "srt-by-word": (srt(*GO_ON), GO_ON),
    "srt-out-of-order": (srt(*GO_ON[::-1]), GO_ON),
    "srt-double-spaced": (srt(*GO_ON).replace("\n", "\r\r\n"), GO_ON),
    "srt-with-no-gaps": (srt(*GO_ON).replace("\n\n", "\n"), GO_ON),
    "srt-number-said": (srt((1, 2, "42"), (2, 3, "7")), [(1, 2, "42"), (2, 3, "7")]),
    "srt-tags": (srt((1, 2, '{\\an8}<font color="red">g</font>o (laughs)'), (2, 3, "♪ [hum] ♪")),
                 [(1, 2, "go")]),
    "srt-underlined": (srt((0.5, 1, "go on"), (1, 1.5, "<u>go</u> on"), (1.5, 2, "go <u>on</u>")),
                       GO_ON),
    "srt-repeated": (srt((1, 2, "go"), (2, 3, "go")), [(1, 2, "go"), (2, 3, "go")]),
    "srt-overlapping": (srt((1, 1.8, "go"), (1.5, 2, "on")), GO_ON),
    "vtt-rolling": (vtt((1, 1.49, " \ngo"), (1.49, 1.5, "go\n "), (1.5, 2, "go\non")),
                    [(1, 1.49, "go"), (1.5, 2, "on")]),
    "vtt-ruby": (vtt((1, 2, "<ruby>go<rt>gee oh</rt></ruby>")), [(1, 2, "go")]),
    "segments-alone": (json.dumps({"segments": [item(*word) for word in GO_ON]}), GO_ON),
    "words-alone": (json.dumps({"language": "english", "words": [item(*w) for w in GO_ON]}), GO_ON),
    "bare-list": (json.dumps([item(*word) for word in GO_ON]), GO_ON),
    "milliseconds": (json.dumps({"words": [item(1000, 1500, "go"), item(1500, 2000, "on")]}),
                     GO_ON),
    "whisper-cpp": (json.dumps({"transcription": [
        {"offsets": {"from": 1000 * a, "to": 1000 * b}, "text": text} for a, b, text in GO_ON
    ]}), GO_ON),
    "word-in-parts": (whisper((1, 1.5, " well"), (1.5, 2, "-known"), text=" well-known"),
                      [(1, 2, "well-known")]),
    "word-of-no-length": (whisper((1, 2, "go"), (2, 2, "go")), [(1, 1.5, "go"), (1.5, 2, "go")]),
    "numeral-first": (whisper((None, None, "2"), (1, 2, "go"), start=1, end=2),
                      [(0.81, 1, "2"), (1, 2, "go")]),
    "numeral-last": (whisper((1, 2, "go"), (None, None, "2"), start=1, end=2.5),
                     [(1, 2, "go"), (2, 2.5, "2")]),
    "numeral-nan": (whisper((1, 2, "go"), (float("nan"), float("nan"), "2"), (2.25, 3, "NaN")),
                    [(1, 2, "go"), (2, 2.25, "2"), (2.25, 3, "NaN")]),
    "numeral-alone": (whisper((None, None, "2"), start=1, end=2), [(1, 2, "2")]),
    "japanese-in-parts": (whisper((1, 1.5, "今"), (1.5, 2, "日"), (2, 2.5, "は")),
                          [(1, 2.5, "今日は")]),
    "letters": (elevenlabs("[calm] Go, on"), [(0.7, 0.9, "Go,"), (1.1, 1.3, "on")]),
}


@pytest.mark.parametrize("kind", KINDS)
def test_the_words_and_their_times(cli, kind):
    text, words = KINDS[kind]
    assert words_of(cli.inspect(cli.write("a", text))) == {VOICE: words}


@pytest.mark.parametrize("text, voices", [
    (srt((1, 2, "ANN: Go"), (2, 3, "on"), (3, 4, "BOB: No")), {"ANN": "Go on", "BOB": "No"}),
    (srt((1, 3, "- Ann: Go\non\n- Bob: No")), {"Ann": "Go on", "Bob": "No"}),
    (srt((1, 2, "[S_0]: Go"), (2, 3, "[S_1]: No")), {"S_0": "Go", "S_1": "No"}),
    (vtt((1, 3, "<v Ann>Go</v> <v Bob>No</v>")), {"Ann": "Go", "Bob": "No"}),
    (vtt((1, 5, "<v A>Go on"), (2, 3, "<v B>No"), (3, 4, "<v A>Do")), {"A": "Go on Do", "B": "No"}),
    (whisper((1, 2, "Go", "A"), (None, None, "2"), (3, 4, "No", "B")), {"A": "Go 2", "B": "No"}),
    (whisper((1, 2, "Go"), speaker="A"), {"A": "Go"}),
    (srt(*((i, i + 1, "Look: up." if i in (3, 6) else "Go.") for i in range(12))),
     {VOICE: "Go. Go. Go. Look: up. Go. Go. Look: up. Go. Go. Go. Go. Go."}),
])
def test_speakers_become_voices(cli, text, voices):
    found = words_of(cli.inspect(cli.write("a", text)))
    assert {name: " ".join(word[2] for word in words) for name, words in found.items()} == voices
    assert all(a[1] <= b[0] for words in found.values() for a, b in zip(words, words[1:]))
    assert words_of(cli.inspect(cli.convert("a", "a.lipwright"))) == found


@pytest.mark.parametrize("own, args, shapes", [
    (None, [], "M EY T"),
    ("es", [], "M AA T EH"),
    ("Spanish", [], "M AA T EH"),
    ("es", ["--language", "en"], "M EY T"),
    (None, ["--language", "es"], "M AA T EH"),
    (None, ["--dictionary", "my.dict"], "M UW"),
])
def test_the_language_is_the_flags_or_the_files(cli, own, args, shapes):
    cli.write("my.dict", "mate M UW\n")
    cli.write("a.json", json.dumps({"language": own, "segments": [item(0, 1, "mate")]}))
    assert shapes_of(cli.inspect("a.json", *args)) == shapes
    assert shapes_of(cli.inspect(cli.convert("a.json", "a.lipwright", *args))) == shapes


@pytest.mark.parametrize("text, cause", [
    ("1\n00:00:01,000 --> soon\nGo\n", "a:2: expected times such as"),
    (srt((1, 2, "Go")) + "2\n00:00:03,0", "a:6: expected times such as"),
    (srt((2, 1, "Go")), "a:2: the cue ends at 1 s, before"),
    ("1\n07:00:01,000 --> 07:00:02,000\nGo\n", "past the limit"),
    (srt((1, 2, "[music]")), "no spoken words"),
    ("WEBVTT\n", "no spoken words"),
    ('{"segments": []}', "no spoken words"),
    (whisper((None, None, "Go")), "none of the words has a time"),
    (whisper(("soon", 1, "Go")), "segments[0].words[0].start"),
    (elevenlabs("Go").replace(', "o"', ""), "one time for each of the 1 characters"),
    (srt((1, 2, "go " * 400000)), "limit of 1 MB"),
], ids=range(11))
def test_a_fault_is_named(cli, text, cause):
    assert cause in cli.run("inspect", cli.write("a", text).name, status=1).stderr


def test_a_missing_espeak_is_named(cli, data):
    result = cli.run("inspect", data / "cues/subtitles.srt", status=1, env={"PATH": "/nowhere"})
    assert "espeak-ng" in result.stderr


@pytest.fixture
def said(cli):
    """The demo's words, as they are aligned with no times to go by."""
    cli.write("demo.ogg", DEMO)
    cli.run("recognize", "demo.ogg", "--text", cli.write("said", SAID), "-o", "said.lipwright")
    return words_of(cli.inspect("said.lipwright"))[VOICE]


@pytest.mark.parametrize("text, is_found", [(SAID, True), ("0 1600 m\n1600 3200 aa\n", False)])
def test_a_lab_with_no_times_is_the_transcript(cli, said, text, is_found):
    cli.write("demo.lab", text)
    cli.run("recognize", "demo.ogg", "-o", "a.lipwright")
    assert words_of(cli.inspect("a.lipwright"))[VOICE] == (said if is_found else [])


def moved(words, offset):
    return [(max(a + offset, 0), max(b + offset, 0), text) for a, b, text in words]


def assert_near(found, words):
    assert [word[2] for word in found] == [word[2] for word in words]
    assert [word[:2] for word in found] == [pytest.approx(word[:2], abs=0.05) for word in words]


@pytest.mark.parametrize("offset", [-0.3, 0.4, 20])
@pytest.mark.parametrize("command", ["convert a demo.ogg", "recognize demo.ogg --text a"])
def test_the_sound_corrects_the_times(cli, said, command, offset):
    cli.write("a", whisper(*moved(said, offset)))
    result = cli.run(*command.split(), "-o", "a.lipwright")
    assert_near(words_of(cli.inspect("a.lipwright"))[VOICE], said)
    assert ("far from the sound’s" in result.stderr) == (offset == 20)


@pytest.mark.parametrize("command", ["convert a demo.ogg", "recognize demo.ogg --text a"])
def test_aligned_speakers_keep_their_voices(cli, said, command):
    parts = [("Ann", said[:4]), ("Bob", said[4:13]), ("Ann", said[13:])]
    cli.write("a", vtt(*(
        (part[0][0] + 0.3, part[-1][1] + 0.3, f"<v {name}>" + " ".join(word[2] for word in part))
        for name, part in parts
    )))
    cli.run(*command.split(), "-o", "a.lipwright")
    document = cli.inspect("a.lipwright")
    assert_near(words_of(document)["Ann"], said[:4] + said[13:])
    assert_near(words_of(document)["Bob"], said[4:13])
    assert all(
        said[4][0] - 0.05 <= start and end <= said[12][1] + 0.05
        for start, end, shape in document["voices"][1]["cues"] if shape != "sil"
    )


@pytest.mark.parametrize("takes", [[0], [1], [3], [0, 2], [1, 2], [1, 3]], ids=str)
def test_a_repeated_line_keeps_its_place(cli, takes):
    subprocess.run(["espeak-ng", "-v", "en-us", "-w", "once.wav", "Move over."], cwd=cli.folder)
    with wave.open(str(cli.folder / "once.wav")) as once:
        with wave.open(str(cli.folder / "a.wav"), "wb") as sound:
            sound.setparams(once.getparams())
            sound.writeframes(4 * once.readframes(once.getnframes()))
        length = once.getnframes() / once.getframerate()

    cli.write("a.srt", srt(*((i * length + 0.3, i * length + 1, "Move over.") for i in takes)))
    words = words_of(cli.inspect("a.srt", "a.wav"))[VOICE]
    assert [word[0] for word in words[::2]] == pytest.approx([i * length for i in takes], abs=0.15)


@pytest.mark.parametrize("text, args", [
    ("Quarterly shipping costs rose sharply because of northern storms.", []),
    (SAID, ["--read", "align=false"]),
], ids=["mismatch", "asked"])
def test_the_files_times_may_stay(cli, text, args):
    cli.write("demo.ogg", DEMO)
    cli.write("a.srt", srt((1, 4, text)))
    document = cli.inspect("a.srt", "demo.ogg", *args)
    assert words_of(document) == words_of(cli.inspect("a.srt"))
    assert ("keep the file’s times" in str(document["notes"])) == (not args)


def test_subtitles_beside_a_sound_are_found(cli, said):
    cli.write("demo.srt", srt(*moved(said, 0.3)))
    for command in ["recognize demo.ogg", "convert demo.srt"]:
        cli.run(*command.split(), "-o", "a.lipwright")
        assert_near(words_of(cli.inspect("a.lipwright"))[VOICE], said)


def test_a_batch_takes_the_best_file_of_each_sound(cli, data, said):
    phrase = [(0.3, said[-1][1], SAID)]
    for name, content in {
        "a.ogg": DEMO, "a.json": whisper(*moved(said, 0.3)), "a.srt": srt(*phrase),
        "a.txt": SAID, "a.vtt": vtt(*phrase), "b.ogg": DEMO, "b.txt": SAID,
    }.items():
        cli.write(f"in/{name}", content)

    def statuses(*args):
        files = json.loads(cli.run(*BATCH, *args).stdout)["files"]
        used = (file for file in files if "pass" not in file["status"])
        return {os.path.basename(file["input"]): file["status"] for file in used}

    assert statuses() == {"a.json": "written", "b.ogg": "written"}
    assert_near(words_of(cli.inspect("out/a.lipwright"))[VOICE], said)
    assert "written" not in statuses("--skip-up-to-date").values()
    assert statuses("--skip-up-to-date", "--language", "en-GB")["a.json"] == "written"

    cli.write("in/a.tsv", (data / "cues/rhubarb.tsv").read_bytes())
    assert statuses() == {"a.tsv": "written"}


@pytest.mark.parametrize("text", [
    "\x1b[38;5;196mHel\x1b[0m\x1b[38;5;71mlo there\x1b[0m",
    "<#ff0000>Hello</color> there",
    '< font color="#ff0000" >Hello< /font > there',
    "\\c&H00FF00&Hello\\hthere",
    "\\C[2]Hello\\C[0] there",
    "|cffff0000Hello|r there",
    "§cHello§r §4there",
    "^1Hello ^7there",
    "~r~Hello ~s~there",
])
def test_colour_codes_are_not_spoken(cli, text):
    cli.write("a.srt", f"1\n00:00:00,000 --> 00:00:02,000\n{text}\n")
    voice, = cli.inspect("a.srt")["voices"]
    assert [word[2] for word in voice["words"]] == ["Hello", "there"]
