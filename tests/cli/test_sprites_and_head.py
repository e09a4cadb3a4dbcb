"""Sprite swaps and head motion in Unity and Godot."""

import math
import zlib

import pytest
from curves import table
from drawn import scene
from engine_files import layout_of, load_clip, load_resource, options, tracks_of

GUID = "0123456789abcdef0123456789abcdef"
CLOSED = -9007199254740993001


@pytest.fixture
def cues(data):
    return data / "cues/rhubarb.tsv"


@pytest.fixture
def turning(cli):
    """A head that turns left, then looks up, then leans to its left shoulder."""
    return cli.write("a.csv", table(
        HeadYaw=[0, 0.5, 0, 0], HeadPitch=[0, 0, 0.5, 0], HeadRoll=[0, 0, 0, 0.5]))


def swaps_of(cli, source, **values):
    clip = load_clip(cli.convert(source, "a.anim", *options(**values)))
    swaps = [key["value"] for key in clip["m_PPtrCurves"][0]["curve"]]

    assert clip["m_ClipBindingConstant"]["pptrCurveMapping"] == swaps
    assert clip["m_FloatCurves"] == clip["m_EditorCurves"] == []
    return swaps


def test_unity_sprites_come_from_the_meta(cli, data, cues):
    swaps = swaps_of(cli, cues, sprites=data / "engines/mouths.png.meta", drawings='B=口: "x"')

    assert [each["fileID"] for each in swaps] == [CLOSED, 4, CLOSED, 6, CLOSED, 7, 8, CLOSED]
    assert {each["guid"] for each in swaps} == {GUID}


def test_unity_reads_the_older_table_of_ids(cli, cues):
    rows = "".join(f"  - first:\n      213: {i}\n    second: m_{c}\n" for i, c in enumerate("abdf"))
    meta = cli.write("a.png.meta", f"guid: {GUID}\n{rows}  spriteMode: 2\n")
    assert [each["fileID"] for each in swaps_of(cli, cues, sprites=meta)] == [0, 2, 0, 3, 0, 1, 0]


def test_unity_single_sprites_come_from_one_folder(cli, cues):
    cli.write("art/sounds.meta", f"guid: {GUID}\nfolderAsset: yes\n")
    for letter in "abdf":
        meta = cli.write(f"art/m_{letter}.png.meta", f"guid: {letter * 32}\n  spriteMode: 1\n")

    assert [(each["fileID"], each["guid"]) for each in swaps_of(cli, cues, sprites=meta)] == [
        (21300000, letter * 32) for letter in "adafaba"]


@pytest.fixture
def screaming(cli):
    return scene(cli, [("Ann", "AI scream MBP")], {"Ann": ("ann", ["AI", "MBP", "scream"])})


@pytest.mark.parametrize("sprite, values", [
    ("m_Scream", {}), ("wail", {"drawings": "scream=wail"})])
def test_unity_sprites_show_extra_drawings(cli, screaming, sprite, values):
    names = ["m_a", "m_d", "m_x", sprite]
    rows = "".join(f"  - first:\n      213: {i}\n    second: {n}\n" for i, n in enumerate(names))
    meta = cli.write("a.png.meta", f"guid: {GUID}\n{rows}  spriteMode: 2\n")
    swaps = swaps_of(cli, screaming, sprites=meta, **values)

    assert [each["fileID"] for each in swaps] == [1, 3, 0, 2]


def test_godot_sprites_show_extra_drawings(cli, screaming):
    refusal = cli.run("convert", screaming, "-o", "a.tres", *options(sprite="Mouth"), status=1)
    track, = tracks_of(load_resource(cli.convert(screaming, "a.tres", *options(
        sprite="Mouth", drawings="A=0,D=3,X=8,scream=9"))), "value")

    assert "nothing shows the mouth “scream”" in refusal.stderr
    assert track["keys"]["values"] == [3, 9, 0, 8]


def test_unity_sprites_have_the_fields_that_unity_writes(cli, cues, shared):
    folder = shared / "samples/engines"
    drawings = ",".join(f"{letter}=explosion_{i}" for i, letter in enumerate("XABDFG"))
    ours = load_clip(cli.convert(cues, "a.anim", *options(
        sprites=folder / "unity-sprite.png.meta", drawings=drawings, path="")))
    theirs = load_clip(folder / "unity-sprite.anim")

    assert layout_of(ours) == layout_of(theirs)
    assert ours["m_PPtrCurves"][0]["curve"][0] == theirs["m_PPtrCurves"][0]["curve"][0]
    assert (ours["m_ClipBindingConstant"]["genericBindings"]
            == theirs["m_ClipBindingConstant"]["genericBindings"])


@pytest.mark.parametrize("change, cause", [
    (("guid", "id"), "m.meta: there is no guid"),
    ((GUID, "12"), "m.meta:2: expected a guid"),
    (("spriteMode: 2", "spriteMode: 0"), "m.meta: this is not a sprite"),
    (("nameFileIdTable", "other"), "m.meta: the sheet has no sprites"),
    (("MouthB: 2", "MouthB: two"), "m.meta:10: expected a sprite’s id, found “two”"),
    (("MouthD", "Wide"), "m.meta: nothing shows the mouth “D”"),
])
def test_a_bad_meta_is_named(cli, data, cues, change, cause):
    cli.write("m.meta", (data / "engines/mouths.png.meta").read_text().replace(*change))
    result = cli.run("convert", cues, "-o", "a.anim", *options(sprites="m.meta"), status=1)
    assert cause in result.stderr


def test_unity_turns_the_head_in_its_own_axes(cli, turning):
    bone = 'Rig/"頭": #1\n'
    clip = load_clip(cli.convert(turning, "a.anim", *options(head=bone)))
    [curve] = clip["m_EulerCurves"]
    [binding] = clip["m_ClipBindingConstant"]["genericBindings"]
    keys = curve["curve"]["m_Curve"]

    assert (curve["path"], binding["path"]) == (bone, zlib.crc32(bone.encode()))
    assert [[round(key["value"][axis]) for axis in "xyz"] for key in keys] == [
        [0, 0, 0], [0, -29, 0], [-29, 0, 0], [0, 0, 29]]
    assert keys[0]["outSlope"] == keys[1]["inSlope"] == pytest.approx(
        {"x": 0, "y": -math.degrees(0.5) / 0.1, "z": 0})
    assert [each["attribute"] for each in clip["m_EditorCurves"]] == [
        "localEulerAnglesRaw." + axis for axis in "xyz"]


@pytest.mark.parametrize("name", ["a.anim", "a.tres"])
def test_the_note_on_the_head_names_the_option(cli, data, name):
    assert "“head” option" in cli.run("convert", data / "capture/track.json", "-o", name).stderr


def test_godot_4_turns_the_head_by_quaternions(cli, turning):
    resource = load_resource(cli.convert(turning, "a.tres", *options(head="Skeleton3D:Head")))
    [track] = tracks_of(resource, "rotation_3d")
    keys = {track["keys"][i]: track["keys"][i + 1:i + 6] for i in range(0, len(track["keys"]), 6)}
    s, c = math.sin(0.25), math.cos(0.25)

    assert track["path"] == "Skeleton3D:Head"
    assert {transition for transition, *_ in keys.values()} == {1}
    assert [part for time in (0.1, 0.2, 0.3) for part in keys[time][1:]] == pytest.approx(
        [0, s, 0, c, -s, 0, 0, c, 0, 0, -s, c], abs=1e-6)


@pytest.mark.parametrize("drawings, frames", [
    ("", [8, 3, 0, 5, 8, 6, 1, 8]),
    ("rest=0,AI=10,MBP=2,U=3,etc=4", [0, 10, 2, 3, 0, 2, 4, 0]),
])
def test_godot_frames_are_discrete_integers(cli, cues, drawings, frames):
    written = cli.convert(cues, "a.tres", *options(sprite='"口" #1', drawings=drawings))
    [track] = tracks_of(load_resource(written), "value")

    assert (track["path"], track["keys"]["update"]) == ('"口" #1:frame', 1)
    assert repr(track["keys"]["values"]) == repr(frames)
    assert "blend_shape" not in written.read_text("utf-8")


@pytest.mark.parametrize("values, status, cause", [
    ({"drawings": "A=shut"}, 2, "“shut” in drawings is not a frame number"),
    ({"drawings": "A=0,Q=1"}, 2, "“Q” in drawings is not one of"),
    ({"drawings": "A=0"}, 1, "nothing shows the mouth “D”, “F”, “B”"),
    ({"sprite": "a:b"}, 1, "“a:b”"),
])
def test_godot_refuses_frames_that_it_cannot_key(cli, cues, values, status, cause):
    args = options(**{"sprite": "Mouth", **values})
    assert cause in cli.run("convert", cues, "-o", "a.tres", *args, status=status).stderr
