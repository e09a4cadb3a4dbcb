"""Reading a face's animation from glTF, VRM Animation and MMD files."""

import base64
import json
import math
import random
import struct

import pytest
from curves import read_track, sample, table
from models import make_model, make_rig

HEAD = ["HeadYaw", "HeadPitch", "HeadRoll"]
EYES = ["LeftEyeYaw", "LeftEyePitch", "RightEyeYaw", "RightEyePitch"]
VOWELS = ["aa", "ih", "ou", "ee", "oh"]
ARKIT = ["jawOpen", "mouthPucker", "eyeBlinkLeft"]
STILL = [0, 0, 0, 1]
COMPONENTS = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "f": 5126}


def about(axis, radians):
    return [math.sin(radians / 2) * (axis == name) for name in "xyz"] + [math.cos(radians / 2)]


def add_accessor(tree, numbers, width=1, code="f"):
    data = struct.pack(f"<{len(numbers)}{code}", *numbers)
    tree["buffers"].append({"byteLength": len(data), "uri": "data:application/octet-stream;base64,"
                            + base64.b64encode(data).decode()})
    tree["bufferViews"].append({"buffer": len(tree["buffers"]) - 1, "byteLength": len(data)})
    tree["accessors"].append({
        "bufferView": len(tree["bufferViews"]) - 1, "componentType": COMPONENTS[code],
        "count": len(numbers) // width, "normalized": code != "f",
        "type": "SCALAR" if width == 1 else f"VEC{width}"})
    return len(tree["accessors"]) - 1


def animate(tree, *motions, name="Take", times=(0, 1), interpolation="LINEAR", code="f"):
    """Adds an animation of motions, each (node, path, numbers)."""
    animation = {"name": name, "channels": [], "samplers": []}
    for index, (node, path, numbers) in enumerate(motions):
        width = {"weights": 1, "rotation": 4}.get(path, 3)
        animation["channels"].append({"sampler": index, "target": {"node": node, "path": path}})
        animation["samplers"].append({
            "input": add_accessor(tree, times), "interpolation": interpolation,
            "output": add_accessor(tree, numbers, width, code)})
    tree.setdefault("animations", []).append(animation)
    return tree


def jaw(numbers, **options):
    return animate(make_model({"Face": ["jawOpen"]}), (0, "weights", numbers), **options)


def skeleton(morphs=("jawOpen",), **members):
    """Its bones point every way at rest."""
    return make_rig([
        ("Hips", None, {"rotation": about("x", 0.5)}), ("Neck", 0, {"rotation": about("z", 1)}),
        ("Head", 1, {"rotation": about("y", -2)}), ("LeftEye", 2, {"rotation": about("x", 1.5)}),
        ("RightEye", 2, {}), ("Jaw", 2, {"rotation": about("z", 3)}),
        ("Face", None, {"mesh": 0, "skin": 0})], [range(6)], morphs, **members)


def vmd(morphs=(), bones=(), cameras=0, old=False):
    """Morph keys are (name, frame, weight); bone keys (name, frame, rotation, Bézier handles)."""
    def field(name):
        return name.encode("cp932") if isinstance(name, str) else name

    data = struct.pack("30s10s" if old else "30s20s",
                       b"Vocaloid Motion Data " + (b"file" if old else b"0002"), b"")
    data += struct.pack("<I", len(bones))
    for name, frame, rotation, handles in bones:
        data += struct.pack("<15sI7f48x" + "B3x" * 4, field(name), frame, 0, 0, 0, *rotation,
                            *(handles or (20, 20, 107, 107)))
    data += struct.pack("<I", len(morphs))
    for name, frame, weight in morphs:
        data += struct.pack("<15sIf", field(name), frame, weight)
    return data + struct.pack("<I", cameras) + bytes(61 * cameras + 12)


BODY = [("左腕", 0, STILL, None), ("左腕", 9, about("z", 1), None),
        ("頭", 0, STILL, None), ("頭", 9, about("y", 1), None)]


def save(cli, content, name="in"):
    return cli.write(name, json.dumps(content) if isinstance(content, dict) else content)


@pytest.fixture
def read(cli):
    """Returns {name: keys} of a tree, of bytes or of a path."""
    def run(content, *flags):
        path = save(cli, content) if isinstance(content, (dict, bytes)) else content
        return read_track(cli.convert(path, "read.json", "--epsilon=0", *flags))

    return run


def at(curves, time):
    return pytest.approx({name: sample(keys, time) for name, keys in curves.items()}, abs=1e-3)


@pytest.mark.parametrize("name, peaks", [
    ("mmd-a.vmd", {"aa": (0.75, 0.2)}),
    ("vrm-animation-a.vrma", {"aa": (0.75, 0.25)}),
    ("animated-model-a.glb", {"jawOpen": (0.75, 0.25), "eyeBlink_L": (1, 0.5)}),
])
@pytest.mark.parametrize("flags", [[], ["--encoding=CP932"]])
def test_each_kind_is_known_by_its_content(cli, data, name, peaks, flags):
    found = cli.inspect(save(cli, (data / "animation" / name).read_bytes()), *flags)

    assert found["duration"] == 0.5
    assert {c["name"]: (c["max"], c["peak_time"]) for c in found["channels"]} == peaks


def test_a_model_is_inspected_as_a_character_and_converted_as_a_track(cli, data):
    model = data / "animation/animated-model-a.glb"
    clip = cli.convert(model, "out.anim").read_text()

    assert cli.inspect(model)["model"] == cli.inspect(model, "--from=gltf")["format"] == "gltf"
    assert "blendShape.jawOpen" in clip and "blendShape.eyeBlink_L" in clip
    assert "m_StopTime: 0.5\n" in clip


@pytest.mark.parametrize("tree, values", [
    (jaw([0, 1]), {0.25: 0.25}),
    (jaw([0.5, 1], interpolation="STEP"), {0.9: 0.5, 1: 1}),
    (jaw([0, 0, 0, 0, 1, 0], interpolation="CUBICSPLINE"), {0.25: 0.15625, 0.5: 0.5}),
    (jaw([9, 0, 1, -1, 0, 9], interpolation="CUBICSPLINE", times=[0, 2]), {0.5: 0.375, 1: 0.5}),
    (jaw([0, 51], code="B"), {1: 0.2}),
    (jaw([0, 127], code="b"), {1: 1}),
    (jaw([0, 13107], code="H"), {1: 0.2}),
    (jaw([0, 32767], code="h"), {1: 1}),
    (jaw([0, 0, 1, 1], times=[0, 1, 1, 2]), {0.9: 0, 1.1: 1}),
    (jaw([0.5], times=[0]), {0: 0.5}),
], ids=["linear", "step", "spline", "tangents", "u8", "i8", "u16", "i16", "jump", "pose"])
def test_samplers(read, tree, values):
    keys = read(tree)["jawOpen"]

    assert {time: sample(keys, time) for time in values} == pytest.approx(values, abs=1e-3)


def test_meshes_share_a_curve_unless_they_differ(read):
    tree = make_model({"Lashes": ["jawOpen"], "Face": ["a.jawOpen", "Grin"],
                       "Teeth": ["Grin", "b.jawOpen"]})
    animate(tree, (0, "weights", [0, 0]), (1, "weights", [0, 0, 1, 1]),
            (2, "weights", [0, 0, 0.5, 1]))

    assert at(read(tree), 1) == {"jawOpen": 1, "Grin": 1, "Teeth.Grin": 0.5}


def test_the_idle_shapes_of_another_rig_are_left_out(read):
    tree = make_model({"Face": ["jawOpen", "mouthPucker", "viseme_aa", "viseme_PP"]})

    assert at(read(animate(tree, (0, "weights", [0, 0, 0, 0, 1, 0, 0, 0]))), 1) == {
        "jawOpen": 1, "mouthPucker": 0}


def test_one_of_several_animations(cli, read):
    tree = animate(skeleton(), (0, "translation", [0, 0, 0, 1, 1, 1]), name="Walk")
    animate(tree, (2, "rotation", STILL + about("y", 1)), name="Look")
    animate(tree, (6, "weights", [0, 0.25]), name="Mutter")
    animate(tree, (6, "weights", [0, 1]), name="Shout")
    path = save(cli, tree)

    assert "“Mutter” is read" in cli.inspect(path)["notes"][0]
    assert at(read(path), 1) == {"jawOpen": 0.25}
    assert at(read(path, "--read=animation=Shout"), 1) == {"jawOpen": 1}
    assert at(read(path, "--read=animation=4"), 1) == {"jawOpen": 1}
    for name, cause in [("Walk", "does not move the face"), ("5", "the file has “Walk”, ")]:
        assert cause in cli.run("inspect", path, f"--read=animation={name}", status=1).stderr


def test_the_head_turns_from_its_rest_and_without_the_body(read):
    tree = make_rig([("Hips", None, {}), ("Neck", 0, {"rotation": about("y", 1)}), ("Head", 1, {}),
                     ("Face", None, {"mesh": 0, "skin": 0})], [range(3)])
    animate(tree, (3, "weights", [0, 1]), (0, "rotation", STILL + about("x", 1)),
            (1, "rotation", about("y", 1) + about("y", 1.5)),
            (2, "rotation", STILL + [-part for part in about("y", 1.5)]))

    assert at(read(tree), 0.25) == {"jawOpen": 0.25, "HeadYaw": 0.5}


def test_a_take_that_is_split_over_the_loose_parts_of_a_face(read):
    tree = make_rig([("group", None, {}), ("head", 0, {}), ("", 1, {"mesh": 0}), ("pivot", 0, {}),
                     ("eyeLeft", 3, {})])
    animate(tree, (0, "rotation", STILL + about("y", 0.9)), name="group|Other")
    animate(tree, (0, "rotation", STILL + about("y", 0.5)), name="group|Take")
    animate(tree, (2, "weights", [0, 1]), name="Key|Take")
    animate(tree, (2, "weights", [1, 0]), name="Key.001|Take")
    animate(tree, (3, "rotation", STILL + about("x", 0.2)), name="pivot|Take")

    assert at(read(tree), 1) == {"jawOpen": 1, "HeadYaw": 0.5, "LeftEyePitch": 0.2}


def test_vmd_names_and_unsorted_keys(read):
    curves = read(vmd([
        ("い", 30, 1), ("まばたき", 30, 0.25), ("い", 0, 0), ("ウィンク右", 30, 0.5), ("い", 30, 0.5),
        ("笑い", 30, 1), ("困る", 0, 0), (b"\x82\xa8\0\xfd\xfd", 30, 0.1), ("あいうえおかきく", 30, 1)]))

    assert curves["ih"] == [[0, 0], [1, 0.5]]
    assert at(curves, 1) == {"ih": 0.5, "oh": 0.1, "blinkLeft": 0.25, "blinkRight": 0.75, "笑い": 1,
                             "あいうえおかき": 1}


def test_a_vmd_blink_is_retargeted(read):
    curves = read(vmd([("あ", 0, 0), ("あ", 30, 1), ("まばたき", 0, 0), ("まばたき", 30, 1)], old=True),
                  "--retarget=arkit")

    assert sample(curves["eyeBlinkLeft"], 0.5) == sample(curves["eyeBlinkRight"], 0.5) == 0.5
    assert sample(curves["jawOpen"], 1) > 0.3


def test_vmd_bones_add_up_and_ease(read):
    curves = read(vmd(bones=[
        ("頭", 30, about("y", -0.8), (127, 0, 127, 127)), ("頭", 0, STILL, None),
        ("首", 0, about("y", -0.1), None), ("両目", 0, about("x", -0.2), None)]))

    # The handles put the curve's middle at (0.875, 0.5).
    assert sample(curves["HeadYaw"], 0.875) == pytest.approx(0.5, abs=0.005)
    assert at(curves, 1) == {"HeadYaw": 0.9, "LeftEyePitch": 0.2, "RightEyePitch": 0.2}


def changed(tree, accessor, **members):
    tree["accessors"][accessor].update(members)
    return tree


@pytest.mark.parametrize("content, cause", [
    (make_model({"Face": ["jawOpen"]}), "a 3D model with no animation"),
    (animate(skeleton(), (0, "rotation", STILL + about("y", 1)), (6, "weights", [0.5, 0.5]),
             (2, "rotation", STILL + about("y", 1))), "animations do not move its face"),
    (animate(skeleton(extensions={"VRMC_vrm_animation": {}}), (0, "rotation", STILL * 2)),
     "moves no expression"),
    (jaw([0, 1, 0]), "2 elements are needed, but it has 3"),
    (jaw([0, 1], times=[1, 0]), "time runs backwards"),
    (jaw([0, 1], times=[-1, 0]), "before the clip begins"),
    (jaw([0, 1], times=[0, 1e9]), "past the limit of 6 hours"),
    (jaw([0, math.nan]), "not finite"),
    (jaw([0, 1], interpolation="SMOOTH"), "expected one of LINEAR"),
    (changed(jaw([0, 1]), 1, count=2 ** 30), "run past the end"),
    (changed(jaw([0, 1]), 1, count=0), "there are no keys"),
    (animate(make_model({"Face": ["jawOpen"]}), (7, "weights", [0, 1])), "target.node"),
    ({**jaw([0, 1]), "nodes": [], "scenes": [], "scene": None, "skins": [{"joints": [0]}]},
     "skins[0].joints[0]"),
    (vmd(bones=BODY), "moves only a body"),
    (vmd([("あ", 0, 0)], BODY), "moves only a body"),
    (vmd(cameras=2), "a camera or a light"),
    (vmd(), "there are no keys"),
    (vmd([("あ", 2 ** 31, 1)]), "past the limit of 6 hours"),
    (vmd([("あ", 0, math.inf)]), "the number at byte 77"),
    (vmd()[:50] + b"\xff" * 9, "cut short"),
    (vmd([(str(i), 0, 1) for i in range(4097)]), "more channels than the limit"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_refusals(cli, content, cause):
    assert cause in cli.run("inspect", save(cli, content), status=1).stderr


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name, shapes, angles, model", [
    ("out.glb", ARKIT, HEAD, None),
    ("out.gltf", [], HEAD, None),
    ("out.glb", ARKIT, HEAD + EYES, skeleton(ARKIT)),
    ("out.glb", ARKIT, [], skeleton(ARKIT[1:])),
    ("out.vrma", VOWELS + ["blinkLeft", "happy", "Ears"], HEAD + EYES, None),
    ("out.vmd", VOWELS + ["blinkLeft", "blinkRight", "笑い"], HEAD, None),
    ("out.vmd", ARKIT + ["mouthStretchLeft", "eyeLookDownRight"], [], None),
], ids=["glb", "head-alone", "bones", "jaw-bone", "vrma", "vmd", "vmd-arkit"])
def test_what_is_written_reads_back(cli, read, seed, name, shapes, angles, model):
    rng = random.Random(seed)
    frames = range(rng.randint(20, 50))
    columns = {shape: [rng.random() for _ in frames] for shape in shapes}
    columns |= {angle: [rng.uniform(-0.6, 0.6) for _ in frames] for angle in angles}

    # A look-at, and MMD's blink, are one for both eyes.
    for right in columns:
        if right.startswith("RightEye") and model is None or right == "blinkRight":
            columns[right] = columns[right.replace("Right", "Left")]

    flags = [f"--character={save(cli, model, 'model.gltf')}"] if model else []
    flags += ["--retarget=arkit"] if "jawOpen" in shapes else []
    source = cli.write("take.csv", table(30, **columns))
    curves = read(cli.convert(source, name, "--epsilon=0", *flags))

    assert curves.keys() == columns.keys()
    for column, values in columns.items():
        assert [sample(curves[column], frame / 30) for frame in frames] == pytest.approx(
            values, abs=3e-3), column


@pytest.mark.parametrize("name, duration, names", [
    ("engines/mmd-gene-happy.vmd", 10, ["にこり", "笑い", "ワ", "赤み"]),
    ("engines/vrma-test.vrma", 3, ["happy", "LeftEyeYaw", "RightEyeYaw"]),
    ("engines/blender-morph.glb", 0.5, ["jawOpen", "mouthPucker"]),
    ("characters/khronos/AnimatedMorphCube/AnimatedMorphCube.gltf", 4.2, ["thin", "angle"]),
])
def test_real_files(cli, shared, name, duration, names):
    found = cli.inspect(shared / "samples" / name, *["--from=gltf"] * (".gl" in name))

    assert found["duration"] == duration
    assert [channel["name"] for channel in found["channels"]] == names


def test_a_batch_takes_only_what_was_put_there_for_it(cli, data):
    for name in ("mmd-a.vmd", "vrm-animation-a.vrma", "animated-model-a.glb"):
        save(cli, (data / "animation" / name).read_bytes(), f"in/{name}")
    save(cli, make_model({"Face": ["jawOpen"]}), "in/still.gltf")
    save(cli, b"broken", "in/broken.glb")
    save(cli, vmd(bones=BODY), "in/dance.vmd")
    save(cli, vmd(cameras=1), "in/camera.vmd")
    cli.convert(save(cli, "0\tD\n1\tX\n", "in/line.tsv"), "in/line.vmd")

    def convert(folder, *flags):
        cli.run("batch", "in", "-o", folder, "--to=unity", *flags)
        return sorted(path.stem for path in (cli.folder / folder).glob("*.anim"))

    assert convert("all") == ["line", "mmd-a", "vrm-animation-a"]
    (cli.folder / "in/broken.glb").unlink()
    (cli.folder / "in/line.tsv").unlink()
    assert convert("models", "--from=gltf") == ["animated-model-a"]


def test_an_export_does_not_replace_the_buffer_of_its_source(cli):
    tree = jaw([0, 1])
    cli.write("keys.bin", struct.pack("<2f", 0, 1))
    tree["buffers"][-1]["uri"] = "keys.bin"

    cli.run("convert", save(cli, tree), "-o", "out.anim")
    cli.run("convert", "in", "-o", "keys.bin", "--to=unity", status=None)
    assert (cli.folder / "keys.bin").stat().st_size == 8


@pytest.mark.parametrize("times", [(0, 0, 0), (0, 0.0001, 0.0002)])
def test_keys_closer_than_any_frames_are_written_on_frames(cli, times):
    written = cli.convert(save(cli, jaw([1, 0.5, 0], times=times)), "a.wide.csv")
    assert [channel["max"] for channel in cli.inspect(written)["channels"]] == [1]


@pytest.mark.parametrize("content", [
    vmd([("jawOpen", 0, 0), ("jawOpen", 30, 1), (" ", 0, 1), ("", 0, 1)]),
    animate(make_model({"Face": ["jawOpen", " "]}), (0, "weights", [0, 0, 1, 1]))],
    ids=["vmd", "gltf"])
def test_a_blank_name_is_replaced(read, content):
    assert set(read(content)) == {"jawOpen", "unnamed"}
