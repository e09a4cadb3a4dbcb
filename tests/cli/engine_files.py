"""Parses the engines' files as those programs would."""

import base64
import json
import re
import struct

import yaml
from curves import sample

BONE_KEY = struct.Struct("<15sI3f4f64s")
MORPH_KEY = struct.Struct("<15sIf")


def load_clip(path):
    # PyYAML does not know Unity's tag for a class.
    text = path.read_text("utf-8").replace("--- !u!74 &7400000", "---", 1)
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))["AnimationClip"]


def unity_curves(path):
    return {curve["attribute"].removeprefix("blendShape."):
            [[key["time"], key["value"]] for key in curve["curve"]["m_Curve"]]
            for curve in load_clip(path)["m_FloatCurves"]}


def layout_of(value):
    """The names of all fields in order, with a list standing for its first item."""
    if isinstance(value, dict):
        return [(name, layout_of(each)) for name, each in value.items()]
    return layout_of(value[0]) if isinstance(value, list) and value else None


def load_resource(path):
    """The properties of a Godot resource, in JSON's types."""
    text = path.read_text("utf-8").split("[resource]\n", 1)[1]
    text = re.sub(r"(?:PackedFloat32Array|PoolRealArray|Vector3)\((.*?)\)", r"[\1]", text)
    text = re.sub(r'NodePath\((".*")\)', r"\1", text).replace('"method": &', '"method": ')
    parts = re.split(r"^([\w/]+) = ", text, flags=re.MULTILINE)
    return {name: json.loads(value) for name, value in zip(parts[1::2], parts[2::2])}


def tracks_of(resource, kind):
    prefixes = [name[:-4] for name, value in resource.items() if value == kind]
    return [{field: resource[prefix + field] for field in ("path", "interp", "keys")}
            for prefix in prefixes]


def curves_of(motion):
    """Returns {id: [[time, value], ...]} of a Live2D motion; no segment here is a Bézier."""
    return {
        curve["Id"]: [list(key) for key in zip(curve["Segments"][::3], curve["Segments"][1::3])]
        for curve in motion["Curves"]}


class Gltf:
    def __init__(self, path):
        content = path.read_bytes()
        if path.suffix.lower() == ".gltf":
            self.json = json.loads(content)
            self.buffer = base64.b64decode(
                self.json["buffers"][0]["uri"].partition(",")[2], validate=True)
        else:
            *header, length, kind = struct.unpack_from("<4sIII4s", content)
            assert (header, length % 4, kind) == ([b"glTF", 2, len(content)], 0, b"JSON")
            self.json = json.loads(content[20:20 + length])
            self.buffer = content[28 + length:]
            assert struct.unpack_from("<I4s", content, 20 + length) == (len(self.buffer), b"BIN\0")
        assert len(self.buffer) == self.json["buffers"][0]["byteLength"]

    def floats(self, accessor):
        view = self.json["bufferViews"][self.json["accessors"][accessor]["bufferView"]]
        return struct.unpack_from(f"<{view['byteLength'] // 4}f", self.buffer, view["byteOffset"])

    def motions(self):
        """Returns {(node's name, property): (interpolation, times, [row of values, ...])}."""
        [animation] = self.json["animations"]
        found = {}
        for channel in animation["channels"]:
            sampler, target = animation["samplers"][channel["sampler"]], channel["target"]
            times, values = self.floats(sampler["input"]), self.floats(sampler["output"])
            width = len(values) // len(times)
            assert times[0] == 0 and all(a < b for a, b in zip(times, times[1:]))
            found[self.json["nodes"][target["node"]]["name"], target["path"]] = (
                sampler["interpolation"], times,
                [values[i:i + width] for i in range(0, len(values), width)])
        return found

    def target_names(self):
        return self.json["meshes"][0]["extras"]["targetNames"]

    def weight(self, name, time):
        _, times, rows = self.motions()["Head", "weights"]
        column = self.target_names().index(name)
        return sample([[t, row[column]] for t, row in zip(times, rows)], time)

    def vrm(self):
        return self.json["extensions"]["VRMC_vrm_animation"]


class Vmd:
    def __init__(self, path):
        self.rest = path.read_bytes()
        self.signature, self.model = self.take(struct.Struct("30s20s"))
        self.bone_keys = self.take_list(BONE_KEY)
        self.morphs = {}
        for name, frame, weight in self.take_list(MORPH_KEY):
            name = name.rstrip(b"\0").decode("cp932", "replace")
            self.morphs.setdefault(name, []).append([frame, weight])

    def take(self, layout):
        fields, self.rest = layout.unpack_from(self.rest), self.rest[layout.size:]
        return fields

    def take_list(self, layout):
        return [self.take(layout) for _ in range(*self.take(struct.Struct("<I")))]

    def opening(self, frame):
        return sum(sample(keys, frame) for keys in self.morphs.values())


def named_track(names, events=()):
    """A track JSON with a rising curve for each of `names`, and an event for each of `events`."""
    return json.dumps({
        "format": "openfacefx.track", "version": 1, "fps": 30,
        "channels": [{"name": name, "keys": [[0, 0], [1, 1]]} for name in names],
        "events": [{"t": (i + 1) / 10, "name": name} for i, name in enumerate(events)],
    })


def options(**values):
    """The flags that set a writer's options."""
    return [f"--write={name.replace('_', '-')}={value}" for name, value in values.items()]
