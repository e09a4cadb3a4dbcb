"""Videos and PNG sequences, decoded again."""

import array
import json
import os
import pty
import shutil
import signal
import struct
import subprocess
import wave
import zlib

import pytest

SIDE = 16
SIZE = f"--write=size={SIDE}x{SIDE}"
PNG = "--to=png-sequence"
COLOURS = {
    "A": (255, 0, 0), "B": (0, 255, 0), "C": (0, 0, 255), "D": (255, 255, 0), "E": (0, 255, 255),
    "F": (255, 0, 255), "G": (128, 128, 128), "H": (255, 128, 0), "X": (0, 0, 0),
}
CUES = "0\tD\n0.11\tA\n0.23\tB\n0.29\tC\n0.47\tX\n0.52\tE\n0.66\tF\n0.71\tG\n0.86\tH\n1.03\tX\n"
CLICK = 0.6


def png(width, height, pixel):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    rows = b"".join(b"\0" + b"".join(bytes(pixel(x, y)) for x in range(width))
                    for y in range(height))
    header = struct.pack(">2I5B", width, height, 8, 6, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def write_mouths(cli, folder, colours):
    """Each is solid in its lower half, half clear above that, and clear at the top."""
    for shape, colour in colours.items():
        cli.write(f"{folder}/{shape}.png", png(
            SIDE, SIDE, lambda x, y, rgb=colour: (*rgb, [0, 128, 255, 255][4 * y // SIDE])))


def write_click(path):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(array.array("h", [
            20000 * (-1) ** (i // 4) if 0 <= i - CLICK * 8000 < 80 else 0 for i in range(8000)]))


@pytest.fixture
def line(cli):
    write_mouths(cli, "mouths", COLOURS)
    write_click(cli.folder / "click.wav")
    cli.write("line.tsv", CUES)
    return "convert", "line.tsv", "click.wav", "--mouths=mouths"


def ffmpeg(*args, **options):
    return subprocess.run(["ffmpeg", "-v", "error", *args, "-"], stdout=subprocess.PIPE,
                          check=True, **options).stdout


def list_frames(folder):
    return sorted(folder.glob("frame_*.png"))


def decode(path, width=SIDE, height=SIDE):
    """Returns each frame as rows of RGBA pixels."""
    output = "-vsync", "passthrough", "-pix_fmt", "rgba", "-f", "rawvideo"
    if path.is_dir():
        data = ffmpeg("-f", "png_pipe", "-i", "-", *output,
                      input=b"".join(frame.read_bytes() for frame in list_frames(path)))
    else:
        data = ffmpeg(*["-c:v", "libvpx-vp9"] * (path.suffix == ".webm"), "-i", path, *output)

    def split(items, count):
        assert len(items) % count == 0
        return [items[i:i + count] for i in range(0, len(items), count)]

    return split(split(list(struct.iter_unpack("4B", data)), width), height)


def name_shape(frame, x=SIDE // 2):
    """The drawing of just that colour, so that shifted colours fail too."""
    return next((shape for shape, colour in COLOURS.items()
                 if all(abs(a - b) < 24 for a, b in zip(colour, frame[-3][x]))), "?")


def read_dat(cli, *args):
    """The drawing on each frame."""
    text = cli.run(*args, "-o", "-", "--to=moho", "--write=vocabulary=rhubarb").stdout
    rows = [row.split() for row in text.splitlines()[1:]]
    return "".join(row[1] * (int(after[0]) - int(row[0])) for row, after in zip(rows, rows[1:]))


def render(cli, name, *args):
    cli.run(*args, "-o", name, *[PNG] * ("." not in name))
    return cli.folder / name


def find_click(path):
    samples = array.array("h", ffmpeg("-i", path, "-ar", "8000", "-f", "s16le"))
    return next(i for i, sample in enumerate(samples) if abs(sample) > 8000) / 8000


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


KINDS = ["frames", "a.mp4", "a.webm", "a.mov", "a.gif"]

# The flags, the rate, and how far into the sound the render begins.
ALL_AT_ONCE = (["--out-fps=29.97", "--step=2", "--shift=0.13", "--start=0.2", "--end=0.9"],
               29.97, 1 / 3)
TIMINGS = [
    ([], 24, 0),
    (["--step=2"], 24, 0),
    (["--out-fps=29.97"], 29.97, 0),
    (["--start=0.25", "--end=0.9"], 24, 0.25),
    (["--shift=0.13"], 24, 0),
    (["--shift=-0.13", "--lag=0.05"], 24, 0),
]


@pytest.mark.parametrize("name, timing", [
    *[(name, ALL_AT_ONCE) for name in KINDS],
    *zip(["a.mp4", "frames", "a.mov", "frames", "frames", "frames"], TIMINGS)])
def test_frames_are_those_of_the_dat(cli, line, name, timing):
    flags, fps, start = timing
    path = render(cli, name, *line, SIZE, *flags)

    assert "".join(map(name_shape, decode(path))) == read_dat(cli, *line, *flags)
    if path.suffix in (".mp4", ".webm", ".mov"):
        assert find_click(path) == pytest.approx(CLICK - start, abs=0.5 / fps)
    if path.suffix in (".mp4", ".webm", ".mov") and timing is ALL_AT_ONCE:
        assert float(subprocess.check_output(
            ["ffprobe", "-v", "error", "-select_streams", "v", "-show_entries", "packet=pts_time",
             "-of", "default=nw=1:nk=1", path]).split()[0]) == pytest.approx(0, abs=0.5 / fps)


@pytest.mark.parametrize("name, flags, alphas, corner", [
    ("frames", [], (0, 128, 255), None),
    ("a.webm", [], (0, 128, 255), None),
    ("a.mov", [], (0, 128, 255), None),
    ("a.mp4", [], (255, 255, 255), (250, 247, 242)),
    ("a.gif", ["--write=background=transparent"], (0, 255, 255), None),
    ("frames", ["--write=background=#00B140"], (255, 255, 255), (0, 177, 64)),
])
def test_alpha_and_background(cli, line, name, flags, alphas, corner):
    frame = decode(render(cli, name, *line, SIZE, "--end=0.1", *flags))[0]

    assert [frame[y][8][3] for y in (1, 6, 13)] == pytest.approx(alphas, abs=8)
    if corner:
        assert frame[0][0][:3] == pytest.approx(corner, abs=8)
    else:
        assert frame[6][8][:3] == pytest.approx(COLOURS["D"], abs=24)


@pytest.mark.parametrize("name", KINDS)
def test_odd_sizes(cli, line, name):
    path = render(cli, name, *line, "--write=size=17 × 15", "--end=0.1")
    frames = decode(path, *((18, 16) if name == "a.mp4" else (17, 15)))
    assert "".join(map(name_shape, frames)) == "DD"


def test_a_note_names_the_flag_of_its_option(cli, line):
    notes = cli.run(*line, "--write=size=17x15", "--end=0.1", "-o", "a.mp4").stderr
    assert "18x16 [--write size=…]" in notes


@pytest.mark.parametrize("sound", ["two.wav", "two.mka"])
def test_stereo_stays_as_it_is(cli, line, sound):
    samples = array.array("h", [side * (i % 97) for i in range(9600) for side in (300, -7)])
    with wave.open(str(cli.folder / "two.wav"), "wb") as file:
        file.setparams((2, 2, 48000, 0, "NONE", ""))
        file.writeframes(samples)
    if sound == "two.mka":
        cli.write(sound, ffmpeg("-i", cli.folder / "two.wav", "-c", "copy", "-f", "matroska"))

    path = render(cli, "a.mov", "convert", "line.tsv", sound, SIZE, "--start=0.125", "--end=0.25")
    heard = array.array("h", ffmpeg("-i", path, "-f", "s16le"))
    assert list(heard) == pytest.approx([*samples[12000:], *[0] * 4800], abs=1)


def test_large_drawings_keep_their_detail(cli):
    cli.write("fine/X.png", png(2000, 4, lambda x, y: (255 * (x % 2),) * 3 + (255,)))
    path = render(cli, "frames", "convert", cli.write("a.tsv", "0\tX\n0.05\tX\n"), "--mouths=fine",
                  "--write=size=2000x4")
    assert [pixel[0] for pixel in decode(path, 2000, 4)[0][1]] == [0, 255] * 1000


def papagayo(*voices):
    return f"lipsync version 1\nclick.wav\n24\n6\n{len(voices)}\n" + "".join(
        f"\t{name}\n\t{word}\n\t1\n\t\t{word}\n\t\t2\n\t\t4\n\t\t1\n\t\t\t{word} 2 4 1\n"
        f"\t\t\t\t2 {shape}\n" for name, word, shape in voices)


def test_cast_one_voice_and_each(cli, line):
    write_mouths(cli, "green", dict.fromkeys(COLOURS, COLOURS["B"]))
    cli.write("two.pgo", papagayo(("ANN", "ma", "MBP"), ("BOB", "oh", "O")))
    args = "convert", "two.pgo", "--mouths=bob=green", "--mouths=mouths"

    both = decode(render(cli, "both", *args, "--write=size=32x16"), 32)[2]
    assert [name_shape(both, x) for x in (8, 24)] == ["A", "B"]
    assert name_shape(decode(render(cli, "one", *args, SIZE, "--voice=BOB"))[2]) == "B"

    cli.run(*args, SIZE, PNG, "--each-voice", "-o", "v1.0/")
    for name, shape in ("ANN", "A"), ("BOB", "B"):
        assert name_shape(decode(cli.folder / f"v1.0-{name}")[2]) == shape


@pytest.mark.parametrize("name", ["María", "mari\u0301a"])
def test_an_accented_name_in_another_case(cli, line, name):
    write_mouths(cli, "green", dict.fromkeys(COLOURS, COLOURS["B"]))
    cli.write("two.pgo", papagayo(("JOSÉ", "ma", "MBP"), ("MARÍA", "oh", "O")))
    path = render(cli, "one", "convert", "two.pgo", f"--mouths={name}=green", f"--voice={name}",
                  SIZE)
    assert name_shape(decode(path)[2]) == "B"


def test_the_built_in_face_speaks(cli, line):
    frames = decode(render(cli, "frames", *line[:3], "--write=size=64x64"), 64, 64)
    assert (frames[0][0][0][3], frames[0][32][32][3]) == (0, 255)
    assert frames[1][32:] != frames[4][32:]


def test_a_gif_of_a_fast_clip_has_every_other_frame(cli, line):
    cli.write("fast.pgo", papagayo(("ANN", "ma", "MBP")).replace("\n24\n", "\n60\n"))
    path = render(cli, "a.gif", "convert", "fast.pgo", line[3], SIZE)
    assert "".join(map(name_shape, decode(path))) == "XAX"


def test_an_episodes_speakers_keep_their_colours(cli, line):
    cli.write("sheet.csv", "id,sound,speaker\na,click.wav,ANN\nb,click.wav,BOB\nc,click.wav,ANN\n")
    cli.run("batch", "--sheet=sheet.csv", "-o", "out", PNG, SIZE, "--end=0.05")
    a, b, c = ((cli.folder / "out" / name / "frame_0001.png").read_bytes() for name in "abc")
    assert a == c != b


def test_words_and_numbers_are_burnt_in_as_text(cli, line):
    def frames(word, *flags):
        cli.write("a.pgo", papagayo(("ANN", word, "MBP")))
        path = render(cli, "frames", "convert", "a.pgo", "--mouths=mouths", "--write=size=96x32",
                      *flags)
        return [frame.read_bytes() for frame in list_frames(path)]

    plain, words = frames("ma"), frames("ma", "--write=words=true")
    assert [a != b for a, b in zip(plain, words)] == [False, False, True, True, True, True]
    assert frames("<span>ma</span>", "--write=words=true")[2] not in (words[2], plain[2])
    assert len(set(frames("ma", "--write=frame-numbers=true"))) == 6


def test_a_phrase_is_held_but_not_over_speech_that_it_lacks(cli, line):
    words = "".join(f"\t\t\t{word} {at} {at} 1\n\t\t\t\t{at} O\n"
                    for word, at in (("_", 0), ("oh", 2), ("_", 7)))
    cli.write("a.pgo", "lipsync version 1\nclick.wav\n4\n8\n1\n\tANN\n\toh\n\t1\n"
                       f"\t\toh\n\t\t0\n\t\t7\n\t\t3\n{words}")
    plain, shown = (decode(render(cli, "frames", "convert", "a.pgo", "--mouths=mouths", SIZE,
                                  f"--write=words={on}")) for on in ("false", "true"))
    assert [i for i in range(8) if plain[i] != shown[i]] == [2, 3, 4]


@pytest.mark.parametrize("name", ["-y.mp4", "http:a b%d\n'.gif"])
def test_names_stay_names(cli, line, name):
    (cli.folder / "click.wav").rename(cli.folder / "pipe:0.wav")
    cli.run("convert", "line.tsv", "pipe:0.wav", line[3], SIZE, "--end=0.1", f"--output={name}")
    assert len(decode(cli.folder / name)) == 2


def test_a_video_as_input_is_still_a_sound(cli, line):
    render(cli, "take.mov", *line, SIZE)
    args = "convert", "line.tsv", "take.mov", SIZE
    assert find_click(render(cli, "a.mp4", *args)) == pytest.approx(CLICK, abs=0.02)
    assert "also an input" in cli.run(*args, "-o", "take.mov", status=2).stderr


@pytest.mark.parametrize("name", ["line.mp4", "line.webm", "line.mov"])
def test_a_render_is_not_its_sources_sound(cli, line, name):
    render(cli, name, *line, SIZE, "--end=0.1")
    assert "silent" in cli.run("convert", "line.tsv", SIZE, "--end=0.1", "-o", name).stderr


def test_footage_is_not_replaced_unasked(cli, line):
    footage = ffmpeg("-f", "lavfi", "-i", "color=s=16x16:d=0.1", "-c:v", "mpeg4", "-f", "matroska")
    path = cli.write("line.mp4", footage)
    args = "line.tsv", SIZE, "--end=0.1", "--to=video"
    shutil.copy(cli.folder / "click.wav", cli.folder / "line.wav")

    assert "did not render" in cli.run("batch", *args, "-o", ".", status=1).stderr
    assert "--force" in cli.run("convert", *args, "-o", path, status=2).stderr
    assert path.read_bytes() == footage
    cli.run("convert", *args, "-o", path, "--force")
    assert path.read_bytes() != footage


def test_a_sequence_replaces_only_its_own_frames(cli, line):
    others = [cli.write(f"frames/{name}", "mine") for name in ("notes.txt", "frame_0100.png")]
    folder = render(cli, "frames", *line, SIZE)
    others.append(cli.write("frames/frame_0009.png", "mine"))

    render(cli, "frames", *line, SIZE, "--end=0.1")
    assert [path.stem[-4:] for path in list_frames(folder)] == ["0001", "0002", "0009", "0100"]
    assert {path.read_text() for path in others} == {"mine"}

    before = tree(cli.folder)
    assert "frame_0009.png" in cli.run(*line, SIZE, PNG, "-o", "frames", status=1).stderr
    assert tree(cli.folder) == before


@pytest.mark.parametrize("flags, cause", [
    (["--write=size=big"], "WIDTHxHEIGHT"),
    (["--write=size=9000x10"], "8192"),
    (["--write=background=plaid"], "#RRGGBB"),
    (["--write=background=transparent"], "MP4 cannot be transparent"),
    (["--out-fps=60", "-o", "a.gif"], "1 to 50 fps"),
    (["--out-fps=100"], "limit of 250000 frames"),
    (["--mouths=."], "no readable drawings"),
    (["--mouths=ZED=mouths"], "no voice “ZED”; the voices are"),
    (["--voice=ZED"], "ZED"),
    (["--character=gone.glb"], "gone.glb"),
    ([PNG, "-o", "-"], "standard output"),
    ([PNG, "-o", "click.wav"], "Not a directory"),
])
def test_refusals_leave_nothing(cli, line, flags, cause):
    cli.write("hour.tsv", "0\tA\n1\tB\n3600\tX\n")
    before = tree(cli.folder)
    result = cli.run("convert", "hour.tsv", "-o", "a.mp4", *flags, status=None)
    assert result.returncode in (1, 2) and cause in result.stderr
    assert tree(cli.folder) == before


def stand_in(cli, script):
    """An environment whose ffmpeg is that shell script."""
    cli.write("bin/ffmpeg", f"#!/bin/sh\n{script}\n").chmod(0o755)
    return {"PATH": str(cli.folder / "bin")}


def test_without_ffmpeg(cli, line):
    env = {"PATH": str(cli.folder)}
    assert "png-sequence" in cli.run(*line, "-o", "a.mp4", env=env, status=1).stderr
    cli.run(*line, SIZE, PNG, "-o", "frames", env=env)


def test_a_missing_encoder_is_named(cli, line):
    env = stand_in(cli, "printf ' V....D %s  x\\n' libx264rgb aac gif libvpx-vp9")
    message = cli.run(*line, "-o", "a.mp4", env=env, status=1).stderr
    assert "encoder libx264," in message and "work: .gif, png-sequence" in message


@pytest.mark.parametrize("size", ["16x16", "640x360"])
def test_ffmpeg_dying_leaves_the_old_file(cli, line, size):
    env = stand_in(cli, f'[ "$2" = -encoders ] && exec {shutil.which("ffmpeg")} "$@"\n'
                        "echo half >/dev/fd/4; echo out of luck >&2; exit 1")
    cli.write("a.mp4", "old")
    before = tree(cli.folder)
    result = cli.run(*line, f"--write=size={size}", "-o", "a.mp4", env=env, status=1)
    assert "out of luck" in result.stderr
    assert tree(cli.folder) == before


@pytest.mark.parametrize("name", ["a.mp4", "frames", "new"])
def test_progress_and_ctrl_c(cli, line, name):
    if name != "new":
        render(cli, name, *line, SIZE, "--end=0.1")
    cli.write("long.tsv", "0\tA\n1\tB\n600\tX\n")
    before = tree(cli.folder)
    ours, terminal = pty.openpty()
    with subprocess.Popen(
            [cli.program, "convert", "long.tsv", line[3], "--write=size=128x128", "-o", name,
             *[PNG] * ("." not in name)],
            cwd=cli.folder, stderr=terminal,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        os.close(terminal)
        shown = b""
        while b"1%" not in shown:
            shown += os.read(ours, 100)
        process.send_signal(signal.SIGINT)
    os.close(ours)

    assert process.returncode == -signal.SIGINT
    assert tree(cli.folder) == before


@pytest.mark.parametrize("flags, output, part", [
    (["--to=video", "--write=kind=mov"], "out/a.mov", "out/a.mov"),
    ([PNG], "out/a", "out/a/frame_0002.png"),
])
@pytest.mark.parametrize("source", [["in"], ["--sheet=sheet.csv"]])
def test_batch_renders_only_what_changed(cli, line, source, flags, output, part):
    def status():
        result = cli.run("batch", *source, "-o", "out", *flags, SIZE, "--mouths=mouths",
                         "--end=0.2", "--skip-up-to-date", "--report=-")
        return json.loads(result.stdout)["files"][0]["status"]

    cli.write("in/a.tsv", CUES)
    cli.write("sheet.csv", "id,sound,speaker\na,click.wav,ANN\n")
    written, skipped = status(), status()
    assert written != skipped
    assert "?" not in map(name_shape, decode(cli.folder / output))

    (cli.folder / part).unlink()
    assert status() == written
    write_mouths(cli, "mouths", {"X": COLOURS["A"]})
    assert status() == written
