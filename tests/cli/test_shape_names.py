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


PHONES = "0 0.2 M\n0.2 0.4 AA\n0.4 0.6 N\n0.6 0.8 L\n0.8 1.0 UW\n"


@pytest.mark.parametrize("naming", [
    ["naming=vrchat"],
    ["naming=oculus", "prefix=blendShape1."],
    ["rename=sil=AA_VI_00_Sil,PP=AA_VI_01_PP,nn=AA_VI_08_nn,aa=AA_VI_10_aa,U=AA_VI_14_U"],
])
def test_visemes_in_a_characters_spelling_read_back(cli, naming):
    options = [word for option in naming for word in ("--write", option)]
    cli.convert(cli.write("a.lab", PHONES), "a.glb", "--no-coarticulate", *options)
    rows = cli.convert("a.glb", "a.tsv", "--from", "gltf").read_text().splitlines()
    assert rows[:4] == ["0.00\tA", "0.20\tD", "0.40\tH", "0.80\tF"]


@pytest.mark.parametrize("rig, n_shape, l_shape", [
    ("preston_blair", "etc", "L"), ("rhubarb", "B", "H"), ("microsoft", "d_t_n_19", "l_14"),
])
def test_n_does_not_show_as_l(cli, rig, n_shape, l_shape):
    track = cli.convert(cli.write("a.lab", PHONES), "a.json", "--retarget", rig)
    peaks = {channel["name"]: channel["peak_time"] for channel in cli.inspect(track)["channels"]}
    assert (peaks[n_shape], peaks[l_shape]) == (0.4, 0.6)
