"""Scenes with mouth drawings, and what switch data says of each frame."""

import json
import struct
import zlib
from xml.sax.saxutils import quoteattr

AWKWARD = "a\"b'c\\d\ne\u2028f [g] {h} %41 <&> */ #i: __j 口😀"
LETTERS = list("ABCDEFGHX")
PRESTON_BLAIR = ["AI", "E", "etc", "FV", "L", "MBP", "O", "rest", "U", "WQ"]


def png(width=8, height=6):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(
            ">I", zlib.crc32(kind + body))

    return (b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(bytes((width + 1) * height))) + chunk(b"IEND", b""))


def timings(voices, words=()):
    """xLights' XML for [(name, shapes)], with a quarter of a second for each shape or word."""
    def layer(labels):
        return "<EffectLayer>" + "".join(
            f'<Effect label={quoteattr(label)} starttime="{250 * i}" endtime="{250 * i + 250}"/>'
            for i, label in enumerate(labels)) + "</EffectLayer>"

    return "<timings>" + "".join(
        f"<timing name={quoteattr(name)}>{layer([])}{layer(words)}{layer(shapes.split())}</timing>"
        for name, shapes in voices) + "</timings>"


def scene(cli, voices, art, **members):
    """A project of [(name, shapes)], whose `art` is {name: (folder, file stems)}."""
    path = cli.convert(cli.write("scene.xtiming", timings(voices)), "scene.lipwright",
                       "--read=alphabet=preston_blair")
    text, _, chunk = path.read_bytes().partition(b"\0")
    for folder, stems in art.values():
        for stem in stems:
            cli.write(f"{folder}/{stem}.png", png())

    cast = [{"name": name, "mouths_path": "./" + folder.replace("%", "%25")}
            for name, (folder, _) in art.items()]
    project = {**json.loads(text), "cast": cast, **members}
    path.write_bytes(json.dumps(project).encode() + b"\0" + chunk)
    return path


def an_hour(cli):
    rows = (f"{i * 1.37:.2f}\t{'DAFB'[i % 4]}\n" for i in range(2628))
    return cli.write("hour.tsv", "".join(rows) + "3600.36\tX\n")


def switches(cli, source, *args, vocabulary="rhubarb"):
    """[(frame from 0, shape)] of the .dat, wherever the shape changes."""
    text = cli.convert(source, "a.dat", f"--write=vocabulary={vocabulary}", *args).read_text()
    rows = [(int(frame) - 1, shape) for frame, shape in map(str.split, text.splitlines()[1:])]
    return [row for i, row in enumerate(rows) if i == 0 or row[1] != rows[i - 1][1]]
