"""MikuMikuDance motions, read back without Lipwright's own code."""

import math

import pytest
from curves import speech, table
from engine_files import Vmd


def test_cues_are_key_pairs_on_vowels(cli):
    cues = cli.write("a.tsv", "0\tX\n0.2\tD\n0.5\tF\n0.8\tX\n1\tX\n")
    vmd = Vmd(cli.convert(cues, "a.vmd", "--no-coarticulate"))

    assert vmd.morphs == {
        "あ": [[0, 0], [5, 0], [6, 1], [14, 1], [15, 0], [30, 0]],
        "う": [[0, 0], [14, 0], [15, 1], [23, 1], [24, 0], [30, 0]],
        **{unused: [[0, 0], [30, 0]] for unused in "いえお"},
    }
    assert (vmd.model, vmd.bone_keys, vmd.rest) == (bytes(20), [], bytes(16))


@pytest.mark.parametrize("flags", [
    ["--no-coarticulate"], ["--coarticulate"], ["--no-coarticulate", "--out-fps=24"]])
def test_always_30_frames_a_second(cli, flags):
    vmd = Vmd(cli.convert(cli.write("a.tsv", speech(10)), "a.vmd", *flags))

    for keys in vmd.morphs.values():
        frames = [frame for frame, _ in keys]
        assert (frames[0], frames[-1], frames) == (0, 300, sorted(set(frames)))


@pytest.mark.parametrize("name, text", [
    ("a.tsv", "0\tD\n0.51\tA\n0.53\tD\n1\tX\n"),
    ("a.csv", table(100, aa=[1] * 51 + [0] + [1] * 49, ih=[0] * 101, ou=[0] * 101)),
], ids=["cues", "capture"])
def test_lips_that_shut_between_frames_still_shut(cli, name, text):
    result = cli.run("convert", cli.write(name, text), "-o", "a.vmd", "--no-coarticulate")
    vmd = Vmd(cli.folder / "a.vmd")

    assert [vmd.opening(frame) for frame in (14, 15, 16)] == [1, 0, 1]
    assert "1 lip closure" in result.stderr


def test_the_eyes_blink_as_one_unless_renamed(cli):
    clip = cli.write("a.csv", table(jawOpen=[0, 1], eyeBlinkLeft=[0, 1], eyeBlinkRight=[0, 0.5]))
    winks = Vmd(cli.convert(clip, "b.vmd", "--write=rename=blinkLeft=左,blinkRight=右")).morphs

    assert Vmd(cli.convert(clip, "a.vmd")).morphs["まばたき"] == [[0, 0], [3, 0.75]]
    assert (winks["左"][-1], winks["右"][-1], "まばたき" in winks) == ([3, 1], [3, 0.5], False)


def test_the_head_bone_turns(cli):
    vmd = Vmd(cli.convert(cli.write("a.csv", table(HeadYaw=[0, 0.08])), "a.vmd"))

    assert [(key[0].rstrip(b"\0").decode("cp932"), key[1]) for key in vmd.bone_keys] == [
        ("頭", 0), ("頭", 3)]
    assert vmd.bone_keys[1][2:9] == pytest.approx((0, 0, 0, 0, -math.sin(0.04), 0, math.cos(0.04)))


def test_has_the_signature_and_straight_curves_of_a_real_file(cli, shared):
    ours = Vmd(cli.convert(cli.write("a.csv", table(HeadYaw=[0, 0.1])), "a.vmd"))
    theirs = Vmd(shared / "samples/engines/mmd-gene-happy.vmd")

    assert (ours.signature, ours.bone_keys[0][-1]) == (theirs.signature, theirs.bone_keys[0][-1])


def test_names_stay_text(cli):
    names = ['"a"\\', "b:c", "d #e", "f\ng", "=h", "笑い①", "fifteen-letters"]
    rows = "".join(f'{t},"{name.replace(chr(34), chr(34) * 2)}",{t}\n'
                   for name in names for t in (0, 1))
    clip = cli.write("a.csv", "time,channel,value\n" + rows)

    assert list(Vmd(cli.convert(clip, "a.vmd")).morphs) == names


def test_long_names_are_cut_aloud(cli, data):
    result = cli.run("convert", data / "cues/rhubarb.tsv", "-o", "a.vmd",
                     "--write=rename=aa=" + "あ" * 8, "--write=model-name=" + "m" * 21)
    vmd = Vmd(cli.folder / "a.vmd")

    assert "15 bytes" in result.stderr and "20 bytes" in result.stderr
    assert vmd.model == b"m" * 20 and "あ" * 7 + "\ufffd" in vmd.morphs


@pytest.mark.parametrize("option, cause", [
    ("rename=aa=😀", "cannot spell “😀”"),
    ("model-name=Zoë", "cannot spell “Zoë”"),
    ("prefix=fifteen-letters", "would be one morph"),
    ("rename=ih=あ", "would be one morph"),
])
def test_impossible_names_are_refused(cli, option, cause):
    clip = cli.write("a.csv", table(aa=[0, 1], ih=[1, 0], blinkLeft=[0, 1], HeadYaw=[0, 0.1]))
    result = cli.run("convert", clip, "-o", "a.vmd", "--write", option, status=1)

    assert cause in result.stderr


@pytest.mark.parametrize("option", ["blink=", "head-bone="])
def test_empty_names_are_bad_usage(cli, data, option):
    result = cli.run(
        "convert", data / "cues/rhubarb.tsv", "-o", "a.vmd", "--write", option, status=2)
    assert "need a name" in result.stderr


@pytest.mark.parametrize(
    "args, name", [(["--retarget", "vrm0"], "あ"), (["--write", "prefix=x"], "xあ")]
)
def test_vowels_are_japanese_whatever_the_rig_or_prefix(cli, args, name):
    motion = cli.convert(cli.write("a.tsv", "0\tD\n0.5\tA\n1\tX\n"), "a.vmd", *args)
    assert name.encode("cp932").ljust(15, b"\0") in motion.read_bytes()
