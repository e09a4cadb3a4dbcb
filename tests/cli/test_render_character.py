"""Renders of a 3D character, with no display."""

import base64
import json
import struct
import subprocess

import pytest

WIDTH, HEIGHT = 96, 64
SMALL = ["--out-fps", "10", "--write", f"size={WIDTH}x{HEIGHT}"]

# The jaw is open on frames 3 and 4, and half open on frame 6, counted from 0.
JAW = [0, 0, 0, 1, 1, 0, 0.5, 0]


def make_face():
    """Returns a .gltf of a white diamond, with a red mouth that its one morph pulls down."""
    face = [(0, 1, 0), (-1, 0, 0), (1, 0, 0), (0, -1, 0), (1, 0, 0), (-1, 0, 0)]
    mouth = [(-0.4, 0, 0.1), (0, -0.1, 0.1), (0.4, 0, 0.1)]
    opening = [(0, 0, 0), (0, -0.7, 0), (0, 0, 0)]
    data = b"".join(struct.pack("<3f", *point) for point in face + mouth + opening)
    return json.dumps({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0}, {"mesh": 1}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "meshes": [
            {"primitives": [{"attributes": {"POSITION": 0}}]},
            {"primitives": [
                {"attributes": {"POSITION": 1}, "targets": [{"POSITION": 2}], "material": 0}],
             "extras": {"targetNames": ["jawOpen"]}},
        ],
        "accessors": [
            {"bufferView": 0, "byteOffset": 12 * first, "componentType": 5126, "count": count,
             "type": "VEC3"} for first, count in [(0, 6), (6, 3), (9, 3)]],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(data).decode()}],
    })


@pytest.fixture(autouse=True)
def no_display(cli, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    cli.write("face.gltf", make_face())


def write_take(cli, name, jaw):
    rows = "".join(f"{i / 10},{weight},0\n" for i, weight in enumerate(jaw))
    return cli.write(name, "time,jawOpen,eyeBlinkLeft\n" + rows)


def read_frames(folder):
    """Returns each picture as a list of (red, green, blue, alpha)."""
    data = subprocess.run(
        ["ffmpeg", "-v", "error", "-i", "frame_%04d.png", "-f", "rawvideo", "-pix_fmt", "rgba",
         "-"], cwd=folder, capture_output=True, check=True).stdout
    pixels = list(struct.iter_unpack("4B", data))
    return [pixels[i:i + WIDTH * HEIGHT] for i in range(0, len(pixels), WIDTH * HEIGHT)]


def render(cli, name, jaw):
    take = write_take(cli, name + ".csv", jaw)
    return read_frames(
        cli.convert(take, name, "--to", "png-sequence", "--character", "face.gltf", *SMALL))


def count_red(frame):
    return sum(red > 2 * green for red, green, _, _ in frame)


def test_mouth_moves_on_its_frames(cli):
    frames = render(cli, "take", JAW)
    shut, half, wide = (count_red(frames[i]) for i in (0, 6, 3))

    assert 0 < 2 * shut < half < 0.7 * wide
    assert [frame == frames[0] for frame in frames[:7]] == [weight == 0 for weight in JAW[:7]]
    assert frames[4] == frames[3]

    # A first frame is drawn whole, and a later one only where it changed.
    assert render(cli, "half", [0.5, 0, 0])[0] == frames[6]


def test_alpha_round_the_character(cli):
    frame = render(cli, "take", JAW)[0]
    rim = [pixel for pixel in frame if 0 < pixel[3] < 255]
    skin = frame[WIDTH * (HEIGHT // 4) + WIDTH // 2]

    assert [frame[i][3] for i in (0, WIDTH - 1, -WIDTH, -1)] == [0] * 4
    assert skin[3] == 255 and min(skin) > 200

    # The edge is smooth, and no darker than what it bounds.
    assert len(rim) > HEIGHT / 2
    assert max(abs(pixel[i] - skin[i]) for pixel in rim for i in range(3)) <= 4


def test_jobs_render_at_once(cli):
    for i in range(4):
        write_take(cli, f"takes/{i}.csv", JAW)
    cli.run("batch", "takes", "-o", "out", "--to", "png-sequence", "--jobs", "4",
            "--character", "face.gltf", *SMALL)

    alone = render(cli, "alone", JAW)
    assert all(read_frames(cli.folder / "out" / str(i)) == alone for i in range(4))


def test_without_egl(cli):
    no_driver = {"__EGL_VENDOR_LIBRARY_FILENAMES": ""}
    take = write_take(cli, "take.csv", JAW)
    command = ["convert", take, "-o", "frames", "--to", "png-sequence", *SMALL]

    result = cli.run(*command, "--character", "face.gltf", status=1, env=no_driver)
    assert "a 3D character cannot be rendered without" in result.stderr
    assert "libegl-mesa0" in result.stderr
    assert sorted(path.name for path in cli.folder.iterdir()) == ["face.gltf", "take.csv"]

    cli.run(*command, env=no_driver)
