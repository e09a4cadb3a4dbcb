"""Reads a binary FBX export back without Lipwright's own code."""

import struct

TICKS = 46186158000
CONSTANT = 0x2
NUMBERS = {"I": "i", "L": "q", "D": "d"}
ARRAYS = {"i": "i", "l": "q", "f": "f", "d": "d"}


def read_value(data, offset):
    """Returns it with the offset of the next."""
    letter = chr(data[offset])
    if letter in NUMBERS:
        code = "<" + NUMBERS[letter]
        return struct.unpack_from(code, data, offset + 1)[0], offset + 1 + struct.calcsize(code)
    if letter in ARRAYS:
        count, _, length = struct.unpack_from("<3I", data, offset + 1)
        items = struct.unpack(f"<{count}{ARRAYS[letter]}", data[offset + 13:offset + 13 + length])
        return list(items), offset + 13 + length
    end = offset + 5 + struct.unpack_from("<I", data, offset + 1)[0]
    return data[offset + 5:end].decode() if letter == "S" else data[offset + 5:end], end


class Record:
    def __init__(self, data, offset):
        self.end, count, _, length = struct.unpack_from("<3IB", data, offset)
        self.kind = data[offset + 13:offset + 13 + length].decode()
        self.values = []
        offset += 13 + length
        for _ in range(count):
            value, offset = read_value(data, offset)
            self.values.append(value)
        self.children = read_records(data, offset) if offset < self.end else []

    def __getitem__(self, kind):
        return next(child for child in self.children if child.kind == kind)

    @property
    def name(self):
        return self.values[1].partition("\0\1")[0]

    @property
    def properties(self):
        return {each.values[0]: each.values[4:] for each in self["Properties70"].children}


def read_records(data, offset):
    records = []
    while any(data[offset:offset + 13]):
        records.append(Record(data, offset))
        offset = records[-1].end
    return records


class Fbx:
    def __init__(self, path):
        top = {record.kind: record for record in read_records(path.read_bytes(), 27)}
        self.settings = top["GlobalSettings"].properties
        self.objects = {record.values[0]: record for record in top["Objects"].children}
        self.links = [record.values[1:] for record in top["Connections"].children]
        self.models = {each.name: each for each in self.find("Model")}

    def find(self, kind, subtype=None):
        return [each for each in self.objects.values()
                if each.kind == kind and subtype in (None, each.values[2])]

    def get_parent(self, record):
        """None at the top."""
        return next(self.objects.get(link[1]) for link in self.links if link[0] == record.values[0])

    def get_inputs(self, record):
        return {link[2]: self.objects[link[0]] for link in self.links
                if link[1] == record.values[0] and len(link) == 3}

    def get_curves(self, record, name):
        """Returns a (keys, is_stepped) for each part of that property."""
        return [([[tick / TICKS, value] for tick, value in zip(
            curve["KeyTime"].values[0], curve["KeyValueFloat"].values[0], strict=True)],
            curve["KeyAttrFlags"].values[0] == [CONSTANT])
            for curve in self.get_inputs(self.get_inputs(record)[name]).values()]

    def get_weights(self):
        """Returns {channel: (keys, is_stepped)}, from 0 to 1."""
        return {channel.name: ([[time, value / 100] for time, value in keys], is_stepped)
                for channel in self.find("Deformer", "BlendShapeChannel")
                for keys, is_stepped in self.get_curves(channel, "DeformPercent")}
