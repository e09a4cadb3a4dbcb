"""Splices from another take, with their sound."""

import json
import math
import shutil
import struct
import subprocess
import wave

import pytest


def take(cli, name, fps=60, seconds=3, lost=(0, 0), **curves):
    """Writes a capture whose curves are constants or functions of time."""
    rows = ["time," + ",".join(curves)]
    for time in (frame / fps for frame in range(seconds * fps + 1)):
        if not lost[0] < time < lost[1]:
            values = [curve(time) if callable(curve) else curve for curve in curves.values()]
            rows.append(",".join(f"{number:.6f}" for number in [time, *values]))
    return cli.write(name, "\n".join(rows) + "\n")


def table(cli, *args):
    """Converts to a table, and returns its columns by their names in lower case."""
    cli.run("convert", *args, "-o", "out.csv", "--to", "wide-csv")
    header, *rows = (line.split(",") for line in (cli.folder / "out.csv").read_text().splitlines())
    return {name.lower(): [float(row[i]) for row in rows] for i, name in enumerate(header)}


def greatest_step(values):
    return max(abs(a - b) for a, b in zip(values, values[1:]))


def sound(cli, name, rate, width, channels, seconds, sample):
    """Writes a WAV of `sample(time, channel)`, where full scale is 1."""
    with wave.open(str(cli.folder / name), "wb") as file:
        file.setparams((channels, width, rate, 0, "NONE", ""))
        file.writeframes(b"".join(
            struct.pack("<i", round(sample(i / rate, channel) * 2 ** 31))[4 - width:]
            for i in range(seconds * rate) for channel in range(channels)))


def read_sound(path):
    """Returns the rate, the width, and the samples of each channel."""
    with wave.open(str(path)) as file:
        channels, width, rate, count = file.getparams()[:4]
        data = file.readframes(count)
    samples = [int.from_bytes(data[i:i + width], "little", signed=True) / 2 ** (8 * width - 1)
               for i in range(0, len(data), width)]
    return rate, width, [samples[i::channels] for i in range(channels)]


def tone(time, channel=0):
    return 0.5 * math.sin(2 * math.pi * (441 + 100 * channel) * time)


RANGE = ("--splice-from", 1, "--splice-to", 2)


def test_each_splice_has_its_own_flags(cli):
    take(cli, "a.csv", jawOpen=0.1, browInnerUp=0.1)
    take(cli, "b.csv", fps=30, JawOpen=0.7, BrowInnerUp=0.7)
    out = table(cli, "a.csv", "--splice", "b.csv", *RANGE, "--splice-regions", "jaw",
                "--splice", "b.csv", *RANGE, "--splice-at", 2.5, "--splice-regions", "brow*")
    assert [out["jawopen"][i] for i in (59, 90, 121, 210)] == [0.1, 0.7, 0.1, 0.1]
    assert [out["browinnerup"][i] for i in (90, 149, 180, 210)] == [0.1, 0.1, 0.7, 0.7]
    assert greatest_step(out["jawopen"]) < 0.07


@pytest.mark.parametrize("rate, channels, error", [(8000, 2, 0), (11025, 1, 1e-3), (4000, 1, 1e-3)])
def test_the_sound_keeps_its_quality(cli, rate, channels, error):
    take(cli, "a.csv", jawOpen=0.1)
    take(cli, "b.csv", jawOpen=0.7)
    sound(cli, "a.wav", 8000, 3, 2, 3, lambda time, channel: tone(time * 0.37, channel))
    sound(cli, "b.wav", rate, 3, channels, 3, tone)
    taken = cli.write("out-spliced.wav", "the user's")

    result = cli.run("convert", "a.csv", "--splice", "b.csv", *RANGE, "--splice-at", 0.5,
                     "--splice-sound", "-o", "out.lipwright")
    assert "out-spliced-2.wav" in result.stderr and taken.read_text() == "the user's"
    assert cli.inspect("out.lipwright")["audio_path"].endswith("out-spliced-2.wav")

    *shape, new = read_sound(cli.folder / "out-spliced-2.wav")
    assert shape == [8000, 3]
    for channel, old in enumerate(read_sound(cli.folder / "a.wav")[2]):
        assert new[channel][:4000] == old[:4000] and new[channel][12000:] == old[12000:]
        assert new[channel][4160:11840] == pytest.approx(
            [tone(i / 8000 + 0.5, channel % channels) for i in range(4160, 11840)],
            abs=error + 1e-6)
        assert greatest_step(new[channel]) < 0.25


def test_sounds_follow_their_offsets_into_one_file(cli):
    take(cli, "a.csv", jawOpen=0.1)
    take(cli, "b.csv", jawOpen=0.7)
    sound(cli, "a.wav", 8000, 2, 1, 3, lambda time, channel: 0)
    sound(cli, "b.wav", 8000, 2, 1, 3, lambda time, channel: time / 4)
    cli.run("convert", "b.csv", "--shift", 0.5, "-o", "b.lipwright")
    splice = ("--splice", "b.lipwright", *RANGE, "--splice-sound")
    cli.run("convert", "a.csv", "--shift", 0.25, *splice, *splice, "--splice-at", 3, "-o", "c.json")

    assert [path.name for path in cli.folder.glob("*spliced*")] == ["c-spliced.wav"]
    samples = read_sound(cli.folder / "c-spliced.wav")[2][0]
    assert len(samples) == 34000
    assert [samples[i] for i in (9999, 14000, 18000, 30000)] == [0, 0.5, 0, 0.5]


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
def test_a_videos_sound_keeps_its_rate_and_stream(cli):
    take(cli, "a.csv", jawOpen=0.1)
    take(cli, "b.csv", jawOpen=0.7)
    sound(cli, "silent.wav", 8000, 2, 2, 3, lambda time, channel: 0)
    sound(cli, "raw.wav", 8000, 2, 2, 3, tone)
    sound(cli, "b.wav", 8000, 2, 1, 3, lambda time, channel: 0.25)
    subprocess.run(["ffmpeg", "-v", "error", "-i", "silent.wav", "-i", "raw.wav", "-map", "0",
                    "-map", "1", "-c:a", "pcm_s16le", "a.mov"], cwd=cli.folder, check=True)
    cli.run("convert", "a.csv", "--splice", "b.csv", *RANGE, "--splice-sound", "-o", "c.json")

    rate, _, new = read_sound(cli.folder / "c-spliced.wav")
    assert (rate, new[1][12000]) == (8000, 0.25)
    assert new[1][16000:] == read_sound(cli.folder / "raw.wav")[2][1][16000:]


def test_each_take_keeps_its_own_neutral(cli):
    take(cli, "a.csv", jawOpen=0.2)
    take(cli, "rest.csv", jawOpen=0.2)
    take(cli, "b_raw.csv", jawOpen=0.75)
    take(cli, "b_neutral.csv", jawOpen=0.5)
    jaw = table(cli, "a.csv", "--neutral", "rest.csv", "--splice", "b_raw.csv", *RANGE)["jawopen"]
    assert [jaw[30], jaw[90]] == pytest.approx([0, 0.5], abs=1e-4)


def test_repair_finds_each_takes_neutral(cli):
    take(cli, "a.csv", browInnerUp=0.1)
    take(cli, "b.csv", browInnerUp=0.25)
    out = table(cli, "a.csv", "--repair", "--auto-neutral", "--splice", "b.csv", *RANGE)
    assert max(out["browinnerup"]) < 1e-4


@pytest.mark.parametrize("args, status, message", [
    (["b.csv"], 2, "--splice"),
    (["--splice-to", 1], 2, "goes after --splice"),
    (["--splice", "b.csv", "--splice-from", 4], 2, "lasts 3.0"),
    (["--splice", "b.csv", "--splice-at", 21599], 1, "limit of 6 hours"),
    (["--splice", "b.csv", "--splice-regions", "brows"], 1, "none of the curves"),
    (["--splice", "b.csv", "--neutral-frame", 5], 1, "neutral frame"),
    (["--splice", "a.csv", "--splice-sound"], 1, "has no sound"),
    (["--splice", "b.csv", "--splice-sound", "-o", "b.csv"], 2, "also an input"),
    (["--splice", "b.csv", "--splice-sound", "--to", "wide-csv", "-o", "b.wav"], 2, "an input"),
])
def test_a_refusal_writes_nothing(cli, args, status, message):
    take(cli, "a.csv", jawOpen=0.1)
    take(cli, "b.csv", jawOpen=0.7)
    sound(cli, "b.wav", 8000, 2, 1, 1, tone)
    before = {path: path.read_bytes() for path in cli.folder.iterdir()}
    assert message in cli.run("convert", "a.csv", "-o", "out.json", *args, status=status).stderr
    assert {path: path.read_bytes() for path in cli.folder.iterdir()} == before


def test_twins_and_disjoint_takes_still_join(cli):
    take(cli, "a_cal.csv", jawOpen=0.1)
    take(cli, "a_raw.csv", jawOpen=0.3)
    take(cli, "brows.csv", browInnerUp=0.7)
    out = table(cli, "a_raw.csv", "a_cal.csv", "brows.csv")
    assert (out["jawopen"][0], out["browinnerup"][0]) == (0.1, 0.7)


@pytest.mark.parametrize("first, second", [
    ("iphone-take.bsf", "llf-speech-head.csv"),
    ("llf-speech-head.csv", "iphone-take.bsf"),
    ("llf-old-30fps-lost-face.csv", "llf-old-60fps.csv"),
])
def test_real_takes(cli, shared, first, second):
    def sample(*args):
        cli.run("convert", *args, "--out-fps", 30, "--to", "livelink", "-o", "out.csv")
        lines = (cli.folder / "out.csv").read_text().splitlines()[1:]
        return [[float(cell) for cell in line.split(",")[2:57]] for line in lines]

    first, second = (shared / "samples/capture" / name for name in (first, second))
    own, other = sample(first), sample(second)
    spliced = sample(first, "--splice", second, "--splice-from", 0.2, "--splice-to", 0.8)
    assert spliced[:5] == own[:5] and spliced[26:] == own[26:]
    assert spliced[15] == pytest.approx(other[15], abs=0.03)
    assert spliced[15] != pytest.approx(own[15], abs=0.1)


def add_correction(path, name, times, values):
    """Gives a project a layer, which only the window can make."""
    text, _, chunk = path.read_bytes().partition(b"\0")
    head = json.loads(text)
    head["times"].append([len(chunk), len(times)])
    chunk += struct.pack(f"<{len(times)}d", *times)
    head["corrections"] = [{"name": name, "kind": "number", "keying": "linear",
                            "times": len(head["times"]) - 1, "values": [len(chunk), len(values)]}]
    path.write_bytes(json.dumps(head).encode() + b"\0" + chunk
                     + struct.pack(f"<{len(values)}f", *values))


def test_repair_layer_splice_and_crop_together(cli):
    def blink(time):
        return max(0, 0.6 - 6 * abs(time - 1.5))

    take(cli, "a.csv", jawOpen=0.2, eyeBlinkLeft=0, eyeBlinkRight=0)
    take(cli, "b.csv", jawOpen=0.6, eyeBlinkLeft=blink, eyeBlinkRight=blink)
    add_correction(cli.convert("a.csv", "a.lipwright", "--repair", "--smooth", 0.03),
                   "jawOpen", [1.4, 1.5, 1.6], [0, -0.5, 0])
    cli.convert("a.lipwright", "best.lipwright", "--splice", "b.csv", *RANGE, "--start", 1)

    curves = table(cli, "best.lipwright")
    assert curves["eyeblinkleft"][30] == 1
    assert curves["jawopen"][30] == pytest.approx(0.1, abs=1e-3)
    assert table(cli, "best.lipwright", "--no-corrections")["jawopen"][30] == pytest.approx(0.6)
    assert table(cli, "best.lipwright", "--retarget", "vrm")["blinkleft"][30] == 1

    [layer] = cli.inspect("best.lipwright")["corrections"]
    assert (layer["name"], layer["keys"], layer["min"]) == ("jawOpen", 3, -0.5)
    assert "Corrections" in cli.run("inspect", "best.lipwright").stdout
    assert "corrections" not in cli.inspect("a.csv")


@pytest.mark.parametrize("command", ["inspect", "sync"])
def test_no_command_drops_a_second_take(cli, command):
    takes = [cli.write(name, "time,jawOpen\n0,0\n1,1\n") for name in ("a.csv", "b.csv")]
    assert "same curves" in cli.run(command, *takes, status=2).stderr
