"""Parses Unity's and Godot's files as those programs would."""

import json
import re

import yaml


def load_clip(path):
    # PyYAML does not know Unity's tag for a class.
    text = path.read_text("utf-8").replace("--- !u!74 &7400000", "---", 1)
    return yaml.safe_load(text)["AnimationClip"]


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
