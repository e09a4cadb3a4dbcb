"""A shape's name means the same to readers and to lists of channels, whatever goes before it."""

import pytest

ROWS = "0,0,0\n0.2,0.7,0\n0.4,0.1,0.8\n0.6,0,0\n"


def write_take(cli, name, prefix):
    return cli.write(name, f"time,{prefix}jawOpen,{prefix}mouthPucker\n{ROWS}")


@pytest.mark.parametrize("prefix", ["blendShape1.", "rig:Face.", "!ex-"])
@pytest.mark.parametrize("output, flags", [
    ("dat", []),
    ("livelink.csv", []),
    ("livelink.csv", ["--mute", "jaw"]),
    ("livelink.csv", ["--channels", "JawOpen"]),
    ("livelink.csv", ["--gain", "jawOpen=0.5"]),
])
def test_a_prefix_changes_nothing(cli, prefix, output, flags):
    plain = cli.convert(write_take(cli, "a.csv", ""), f"a.{output}", *flags)
    prefixed = cli.convert(write_take(cli, "b.csv", prefix), f"b.{output}", *flags)
    assert prefixed.read_text() == plain.read_text()


def test_each_mesh_keeps_its_own_curve(cli):
    cli.write("a.csv", f"time,Face.jawOpen,Teeth.jawOpen\n{ROWS}")
    cli.convert("a.csv", "a.lipwright")
    lines = cli.convert("a.lipwright", "b.wide.csv").read_text().splitlines()
    assert lines == ["time,Face.jawOpen,Teeth.jawOpen", *ROWS.splitlines()]
