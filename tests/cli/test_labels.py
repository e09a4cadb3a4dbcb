"""Timed phones, shapes and words as aligners, editors and speech services save them."""

import json

import pytest

READINGS = {
    "timing-table-a.csv": ("cmu39", "0:M 0.1:AA 0.3:P /0.4", 0),
    "sampa-as-cmu-a.TextGrid": (
        "sampa", "0:sil 0.1:V 0.2:m 0.3:V 0.4:N 0.5:s 0.6:t 0.7:@: 0.8:f 0.9:sil /1", 0),
    "bracket-silence-a.TextGrid": ("cmu39", "0:sil 0.1:M 0.2:AA 0.3:P 0.4:sil /0.5", 0),
    "foreign-phones-a.TextGrid": (
        "ipa", "0:sil 0.1:m 0.2:a 0.3:ɻ 0.4:ɤ 0.5:β 0.6:ɯ 0.7:ɕ 0.8:sil /0.9", 0),
    "five-vowels-a.tsv": ("vowels", "0:X 0.1:A 0.3:I 0.5:U 0.7:E 0.9:O /1.1", 0),
    "azure-keys-a.json": ("microsoft", "0:0 0.1125:21 0.2:2 /0.4375", 0),
    "gentle-a.json": ("cmu39", "0:sil 0.3:M 0.38:AE 0.53:P /0.6", 1),
    "htk-a.lab": ("romaji", "0:sil 0.1:m 0.17:a 0.3:N 0.38:b 0.44:o 0.6:sil /0.7", 0),
    "esps.lab": ("cmu39", "0:sil 0.1:M 0.2:AX /0.4", 0),
    "xlights-a.xtiming": ("preston_blair", "0:rest 0.2:MBP 0.3:AI 0.55:MBP /0.65", 1),
    "audacity-a.txt": ("preston_blair", "0:rest 0.25:MBP 0.35:AI 0.6:rest 0.8:O /1", 0),
}

WORDS = {
    "header.csv": "word,start,end,confidence\nMove,0.2,0.6,0.9\nover,0.6,1.1,0.8\n",
    "whisper.tsv": "start\tend\ttext\n200\t600\tMove\n600\t1100\tover\n",
    "whisper.csv": "Move,0.2,0.6\nover,0.6,1.1\n",
    "gentle.csv": "Move,move,0.2,0.6\nover,over,0.6,1.1\n",
    "audacity.txt": "0.200000\t0.600000\tMove\n0.600000\t1.100000\tover\n",
    "htk.lab": "0 2000000 sil\n2000000 6000000 Move\n6000000 11000000 over\n",
    "timit.wrd": "3200 9600 Move\n9600 17600 over\n",
    "words.TextGrid": (
        'File type = "ooTextFile"\n"TextGrid"\n0 1.1 <exists> 1\n"IntervalTier" "Mary" 0 1.1 3\n'
        '0 0.2 "" 0.2 0.6 "Move" 0.6 1.1 "over"\n'),
    "lyrics.xtiming": (
        "<timing><EffectLayer><Effect label='Move' starttime='200' endtime='600'/>"
        "<Effect label='over' starttime='600' endtime='1100'/></EffectLayer></timing>"),
}


def describe(found):
    cues = [f"{start:g}:{shape}" for start, _, shape in found["voices"][0]["cues"]]
    return " ".join(cues + [f"/{found['duration']:g}"])


@pytest.mark.parametrize("name", READINGS)
def test_reading(cli, data, name):
    found = cli.inspect(data / "cues" / name)
    voice = found["voices"][0]

    assert (voice["vocabulary"], describe(found), len(voice["words"])) == READINGS[name]
    assert "unknown" not in " ".join(found["notes"])
    cli.convert(data / "cues" / name, "out.anim")


@pytest.mark.parametrize("name, time, viseme", [
    ("sampa-as-cmu-a.TextGrid", 0.15, "aa"),
    ("foreign-phones-a.TextGrid", 0.35, "RR"),
    ("five-vowels-a.tsv", 0.2, "aa"),
])
def test_viseme(cli, data, name, time, viseme):
    written = cli.convert(data / "cues" / name, "out.lab", "--write", "vocabulary=meta")
    cues = cli.inspect(written)["voices"][0]["cues"]
    assert [shape for start, end, shape in cues if start <= time < end] == [viseme]


@pytest.mark.parametrize("name", WORDS)
def test_words_are_pronounced(cli, name):
    found = cli.inspect(cli.write(name, WORDS[name]), "--read", "language=en")
    voice = found["voices"][0]

    assert voice["words"] == [[0.2, 0.6, "Move"], [0.6, 1.1, "over"]]
    assert [cue[2] for cue in voice["cues"]] == "sil M UW V OW V ER".split()


@pytest.mark.parametrize("member, unit", [("text", 1), ("phoneme", 1), ("label", 1000)])
def test_a_json_list_of_phones_is_not_spelt_out(cli, member, unit):
    rows = [("M", 0.2, 0.3), (" AA1", 0.3, 0.5), ("P", 0.5, 0.6)]
    text = json.dumps([{member: name, "start": a * unit, "end": b * unit} for name, a, b in rows])
    assert describe(cli.inspect(cli.write("a.json", text))) == "0:sil 0.2:M 0.3:AA1 0.5:P /0.6"


def test_a_listed_phone_needs_its_times(cli):
    text = '[{"text": "M", "start": 0, "end": 0.1}, {"text": "AA1", "start": NaN, "end": 0.3}]'
    assert "[1].start" in cli.run("inspect", cli.write("a.json", text), status=1).stderr


def test_words_that_gentle_lacks_are_pronounced(cli):
    rows = [("Map", "oov_S", 0.1, 0.4), ("bee", "oov_S", 0.4, 0.6), ("oh", "ow_S", 0.6, 0.7),
            ("<unk>", "oov_S", 0.7, 0.8), ("me", "oov_S", 1, 1.2)]
    found = cli.inspect(cli.write("a.json", json.dumps({"words": [
        {"case": "success", "word": word, "start": a, "end": b,
         "phones": [{"phone": phone, "duration": b - a}]} for word, phone, a, b in rows
    ]})))
    cues = found["voices"][0]["cues"]

    assert [cue[2] for cue in cues] == "sil M AE P B IY OW sil M IY".split()
    assert [cues[i][0] for i in (1, 4, 6, 7, 8)] == [0.1, 0.4, 0.6, 0.7, 1]


def test_each_speaker_of_words_is_a_voice(cli):
    table = cli.write("a.csv", "speaker,start,end,word\nAl,0,0.5,Hello\nBo,0.4,1,Goodbye\n")
    assert [voice["name"] for voice in cli.inspect(table)["voices"]] == ["Al", "Bo"]


def test_lab_keeps_the_phones(cli, data):
    source = data / "cues/htk-a.lab"
    assert cli.convert(source, "out.lab").read_text() == source.read_text().replace("pau", "sil")


def test_batch_passes_over_a_transcript_named_lab(cli, data):
    cli.write("in/said.lab", "3 blind mice\n")
    cli.write("in/phones.lab", (data / "cues/htk-a.lab").read_bytes())
    cli.write("in/shapes.txt", (data / "cues/audacity-a.txt").read_bytes())
    cli.run("batch", "in", "-o", "out", "--to", "moho")

    assert sorted(path.stem for path in (cli.folder / "out").glob("*.dat")) == ["phones", "shapes"]


def test_latin_1_never_loses_letters(cli, data):
    source = data / "cues/latin1.pgo"
    refusal = cli.run("convert", source, "-o", "out.pgo", status=1).stderr

    assert "latin1.pgo:7:" in refusal and "--encoding" in refusal
    assert not (cli.folder / "out.pgo").exists()
    assert "Baño" in cli.convert(source, "out.pgo", "--encoding", "ISO-8859-1").read_text("utf-8")


def test_shift_jis_labels(cli):
    table = cli.write("a.txt", "0.0\t0.2\tあ\n0.2\t0.4\tん\n".encode("cp932"))

    assert "--encoding" in cli.run("inspect", table, status=1).stderr
    assert describe(cli.inspect(table, "--encoding", "CP932")) == "0:あ 0.2:ん /0.4"


def test_a_file_with_no_such_option_is_to_be_saved_again(cli, data):
    rig = cli.write("rig.csv", "source,target,weight\naa,año,1\n".encode("cp1252"))
    result = cli.run("convert", data / "cues/rhubarb.tsv", "--retarget", rig, "-o", "a.csv",
                     status=1)
    assert "save it as UTF-8" in result.stderr


@pytest.mark.parametrize("table, vocabulary, shapes", [
    ("audio_offset,viseme_id\n1000000,21\n2000000,2\n3000000,0\n", "microsoft", ["21", "2"]),
    ("VisemeId;Audio offset (ms)\n7;100\n4;200\n0;300\n", "microsoft", ["7", "4"]),
    ("time,viseme\n0.1,21\n0.2,2\n0.3,0\n", "microsoft", ["21", "2"]),
    ("time_ms,mouth\n100,A\n200,D\n300,X\n", "rhubarb", ["A", "D"]),
    ("timestamp,phoneme,score\n0.1,M,1\n0.2,AA,1\n0.3,sil,1\n", "cmu39", ["M", "AA"]),
])
def test_labels_with_no_end_last_until_the_next(cli, table, vocabulary, shapes):
    voice, = cli.inspect(cli.write("a.csv", table))["voices"]
    assert voice["vocabulary"] == vocabulary
    assert voice["cues"][1:3] == [[0.1, 0.2, shapes[0]], [0.2, 0.3, shapes[1]]]


def test_words_with_no_end_are_pronounced(cli):
    voice, = cli.inspect(cli.write("a.csv", "time,word\n0.1,me\n0.5,too\n"))["voices"]
    assert voice["words"] == [[0.1, 0.5, "me"], [0.5, 0.8, "too"]]
    assert [cue[2] for cue in voice["cues"][1:]] == ["M", "IY", "T", "UW"]


@pytest.mark.parametrize("table, curve", [
    ("time,viseme\n0,0.1\n0.1,0.5\n0.2,0.3\n", "viseme"),
    ("time,phoneme,jawOpen\n0,M,0\n0.1,AA,0.5\n0.2,AA,0.3\n", "jawOpen"),
])
def test_curves_are_not_taken_for_such_labels(cli, table, curve):
    assert [c["name"] for c in cli.inspect(cli.write("a.csv", table))["channels"]] == [curve]


@pytest.mark.parametrize("name, text, kind", [
    ("a.json", '{"result": [{"conf": 1, "end": 1, "start": 0, "word": "hi"}], "text": "hi"}',
     "Vosk"),
    ("a.json", '{"start": 0, "end": 1, "tiers": {"words": {"entries": [[0, 1, "hi"]]}}}',
     "Montreal"),
    ("a.ctm", ";; made by hand\nline A 0.10 0.40 hi 0.98\n", "CTM"),
    ("a.sbv", "0:00:00.599,0:00:04.160\nHi\n", "SBV"),
    ("a.lrc", "[ar:Ann]\n[00:01.00]Hi\n", "LRC"),
])
def test_other_timed_words_are_refused_by_name(cli, name, text, kind):
    assert kind in cli.run("inspect", cli.write(name, text), status=1).stderr
