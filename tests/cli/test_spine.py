"""Spine's JSON, alone and merged into a skeleton."""

import json

import pytest
from curves import table
from engine_files import named_track, options

AWKWARD = ['"a"\\', "b: #c", "d\ne", "=1]", "あ😀"]
TIMES = [0, 0.1, 0.25, 0.37, 0.5, 0.8, 0.92, 1.1]


def export(cli, source, **values):
    return json.loads(cli.convert(source, "a.spine.json", *options(**values)).read_text("utf-8"))


def keys_of(skeleton, animation="lipsync", slot="mouth"):
    keys = skeleton["animations"][animation]["slots"][slot]["attachment"]
    return [(key["time"], key["name"]) for key in keys]


def skeleton_with(cli, *skins):
    return cli.write("s.json", json.dumps({
        "bones": [{"name": "root"}], "slots": [{"name": "mouth", "bone": "root"}],
        "skins": [{"attachments": {"mouth": {name: {} for name in skin}}} for skin in skins]}))


def is_one_insertion(old, new):
    start = next(i for i, (a, b) in enumerate(zip(old, new)) if a != b)
    return new.endswith(old[start:])


def test_alone_it_has_a_region_for_each_mouth(cli, data):
    skeleton = export(cli, data / "cues/rhubarb.tsv", version="3.8")
    regions = skeleton["skins"][0]["attachments"]["mouth"]

    assert skeleton["skeleton"]["spine"].startswith("3.8.")
    assert keys_of(skeleton) == list(zip(TIMES, (f"mouth_{c}" for c in "xdafxgbx")))
    assert set(regions) == {name for _, name in keys_of(skeleton)}
    assert all(region["width"] > 0 for region in regions.values())


def test_a_capture_becomes_mouths_with_a_note_on_the_rest(cli):
    source = cli.write("a.csv", table(jawOpen=[0, 0, 0.6, 0.6, 0, 0], HeadYaw=[0, 1] * 3))
    notes = cli.run("convert", source, "-o", "a.spine.json").stderr

    assert (0.2, "mouth_d") in keys_of(json.loads((cli.folder / "a.spine.json").read_text()))
    assert "no place for them: “HeadYaw”\n" in notes


def test_mouths_and_events_share_one_crop(cli):
    source = cli.write("a.dat", "MohoSwitch1\n1 rest\n13 AI\n37 rest\n")
    flags = ["--fps=24", "--start=0.1", "--end=1.02", "--event=0.5=open"]
    skeleton = json.loads(cli.convert(source, "a.spine.json", *flags).read_text())

    assert [time for time, _ in keys_of(skeleton)] == [0, 0.4, 0.92]
    assert skeleton["animations"]["lipsync"]["events"][0]["time"] == 0.4


def test_a_merge_only_inserts(cli, data):
    puppet = data / "engines/puppet.json"
    merged = export(cli, data / "cues/rhubarb.tsv", skeleton=puppet)

    assert keys_of(merged) == [(t, f"lips-{c}") for t, c in zip(TIMES, "ADAFA")] + [
        (0.92, "lips-B"), (1.1, "lips-A")]
    assert is_one_insertion(puppet.read_bytes(), (cli.folder / "a.spine.json").read_bytes())


def test_an_animation_keeps_its_other_keys_and_events(cli, data):
    source = cli.write("a.json", named_track(["aa"], AWKWARD))
    merged = export(cli, source, skeleton=data / "engines/puppet.json", animation="歩く")
    walk = merged["animations"]["歩く"]

    assert list(merged["events"]) == ["step", "cue"]
    assert walk["slots"]["eyes"] == {"attachment": [{"name": "open"}]}
    assert "grin" not in dict(keys_of(merged, "歩く")).values()
    assert [key.get("string") for key in walk["events"]] == [
        None, *AWKWARD[:3], ']}"', *AWKWARD[3:]]

    first = (cli.folder / "a.spine.json").rename(cli.folder / "first.json")
    export(cli, source, skeleton=first, animation="歩く")
    assert (cli.folder / "a.spine.json").read_bytes() == first.read_bytes()


def test_events_of_an_earlier_export_are_pointed_out(cli, data):
    source = data / "cues/rhubarb.tsv"
    first = cli.convert(source, "first.spine.json", "--event=0.9=old")
    result = cli.run("convert", source, "-o", "a.spine.json", *options(skeleton=first))

    assert "“lipsync” keeps its keys for the event “cue”" in result.stderr


@pytest.mark.parametrize("skins, wide", [
    ([["MouthA", "MouthB", "MouthD"], ["MouthF", "Mouth"]], "MouthD"),
    ([["a_front", "b_front", "d_front", "f_front", "d_side"]], "d_front"),
    ([["m-rest", "m-AI", "m-MBP", "m-WQ", "m-etc", "m-E"]], "m-AI"),
    ([["v_sil", "v_aa", "v_PP", "v_ou", "v_SS"]], "v_aa"),
])
def test_names_are_guessed_from_all_skins(cli, data, skins, wide):
    merged = export(cli, data / "cues/rhubarb.tsv", skeleton=skeleton_with(cli, *skins))
    assert keys_of(merged)[1] == (0.1, wide)


@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text(cli, data, name):
    skeleton = export(cli, data / "cues/rhubarb.tsv", slot=name, animation=name)
    assert skeleton["slots"][0]["name"] == name
    assert keys_of(skeleton, name, name)


@pytest.mark.parametrize("change, values, cause", [
    (("{", "\1"), {}, "s.json: this is not a Spine skeleton in JSON"),
    (("\n}\n}", ""), {}, "the JSON ends too soon"),
    (("", ""), {"slot": "lips"}, "s.json: slots: there is no slot “lips”, only “eyes”, “mouth”"),
    (('"mouth": {\n', '"other": {\n'), {}, "s.json: skins: no skin has an attachment"),
    (("lips-D", "wide"), {}, "s.json: nothing shows the mouth “D”"),
    (("", ""), {"drawings": "D=yawn"}, "s.json: there is no drawing “yawn”"),
    (('"animations": {', '"animations": 3, "x": {'), {}, "s.json: animations.lipsync"),
])
def test_a_bad_skeleton_is_named(cli, data, change, values, cause):
    cli.write("s.json", (data / "engines/puppet.json").read_text().replace(*change))
    result = cli.run("convert", data / "cues/rhubarb.tsv", "-o", "a.spine.json",
                     *options(skeleton="s.json", **values), status=1)

    assert cause in result.stderr
    assert not (cli.folder / "a.spine.json").exists()


@pytest.mark.parametrize("name, drawings", [
    ("spine-3.8-matt.json", ""),
    ("spine-4.2-spineboy.json", "A=mouth-smile,B=mouth-grind,D=mouth-oooo,F=mouth-oooo"),
])
def test_skeletons_that_spine_wrote(cli, data, shared, name, drawings):
    skeleton = shared / "samples/engines" / name
    merged = export(cli, data / "cues/rhubarb.tsv", skeleton=skeleton, drawings=drawings)

    assert {name for _, name in keys_of(merged)} <= set(merged["skins"][0]["attachments"]["mouth"])
    assert is_one_insertion(skeleton.read_bytes(), (cli.folder / "a.spine.json").read_bytes())


@pytest.mark.parametrize("as_list", [True, False])
def test_skins_that_lack_a_keyed_mouth_are_named(cli, as_list):
    skins = {name: {"mouth": {f"mouth_{c}": {} for c in mouths}} if mouths else {}
             for name, mouths in [("default", "x"), ("red", "abdf"), ("blue", "a"), ("hat", "")]}
    cli.write("s.json", json.dumps({
        "bones": [{"name": "root"}], "slots": [{"name": "mouth", "bone": "root"}],
        "skins": [{"name": k, "attachments": v} for k, v in skins.items()] if as_list else skins}))
    source = cli.write("a.tsv", "0\tX\n0.2\tA\n0.4\tD\n0.6\tF\n0.8\tX\n")
    notes = cli.run("convert", source, "-o", "a.spine.json", *options(skeleton="s.json")).stderr

    assert "“blue” lacks 2 keyed mouths, and shows none in their place: “mouth_d”, “mouth_f”\n" \
        in notes
    assert "another skin’s: “hat”\n" in notes and "“red”" not in notes
