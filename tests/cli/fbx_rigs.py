"""Makes small binary FBX rigs."""

import itertools
import struct
import zlib

IDENTITY = [float(row == column) for row in range(4) for column in range(4)]


class Id(int):
    """An object's number, which takes 64 bits."""


NUMBERS = {Id: (b"L", "q"), int: (b"I", "i"), float: (b"D", "d")}


def pack_value(value, is_compressed):
    if isinstance(value, (str, bytes)):
        letter, data = (b"S", value.encode()) if isinstance(value, str) else (b"R", value)
        return letter + struct.pack("<I", len(data)) + data
    if isinstance(value, list):
        letter, kind = NUMBERS[type(value[0])]
        data = struct.pack(f"<{len(value)}{kind}", *value)
        data = zlib.compress(data) if is_compressed else data
        return letter.lower() + struct.pack("<3I", len(value), is_compressed, len(data)) + data
    letter, kind = NUMBERS[type(value)]
    return letter + struct.pack("<" + kind, value)


def pack_records(records, start, is_wide=False, is_compressed=False):
    """Each is a tuple of a name, values, and any records that it holds."""
    head = struct.Struct("<3Q" if is_wide else "<3I")
    data = b""
    for name, *items in records:
        values = [pack_value(item, is_compressed) for item in items if not isinstance(item, tuple)]
        children = [item for item in items if isinstance(item, tuple)]
        body = bytes([len(name)]) + name.encode() + b"".join(values)
        place = start + len(data) + head.size
        if children or not values:
            body += pack_records(children, place + len(body), is_wide, is_compressed)
        data += head.pack(place + len(body), len(values), sum(map(len, values))) + body
    return data + bytes(head.size + 1)


def properties(**named):
    return ("Properties70", *(
        ("P", name.replace("_", " "), "", "", "", *values) for name, values in named.items()))


def make_fbx_rig(nodes, skin=(), channels=("blendShape1.jawOpen",), is_z_up=False, centimetres=1.):
    """Returns a file of nodes, each (name, parent's index or None, kind, XYZ degrees at rest).

    A kind is "LimbNode", "Null", "Mesh", or "Skinned" for a mesh that follows the nodes in `skin`.
    Each mesh is a triangle with those channels. A node may end in a dict of other properties.
    """
    objects, links, numbers = [], [], itertools.count(1000)

    def add(record, name, class_, kind, parent, *children, number=None):
        number = Id(number or next(numbers))
        objects.append((record, number, f"{name}\0\1{class_}", kind, *children))
        links.append(("C", "OO", number, Id(parent)))
        return number

    for index, (name, parent, kind, degrees, *others) in enumerate(nodes):
        is_mesh = kind in ("Mesh", "Skinned")
        model = add("Model", name, "Model", "Mesh" if is_mesh else kind,
                    0 if parent is None else parent + 1,
                    properties(Lcl_Rotation=map(float, degrees), **dict(*others)),
                    number=index + 1)
        if not is_mesh:
            add("NodeAttribute", "", "NodeAttribute", kind, model)
            continue

        mesh = add("Geometry", name, "Geometry", "Mesh", model,
                   ("Vertices", [0., 0., 0., 1., 0., 0., 0., 1., 0.]),
                   ("PolygonVertexIndex", [0, 1, -3]))
        shapes = add("Deformer", "blendShape1", "Deformer", "BlendShape", mesh)
        for channel in channels:
            add("Geometry", channel.rpartition(".")[2], "Geometry", "Shape",
                add("Deformer", channel, "SubDeformer", "BlendShapeChannel", shapes,
                    ("DeformPercent", 0.), ("FullWeights", [100.])),
                ("Indexes", [0]), ("Vertices", [0., 0., 1.]))
        if kind == "Skinned":
            deformer = add("Deformer", "", "Deformer", "Skin", mesh)
            for joint in skin:
                links.append(("C", "OO", Id(joint + 1), add(
                    "Deformer", "", "SubDeformer", "Cluster", deformer, ("Indexes", [0, 1, 2]),
                    ("Weights", [1 / len(skin)] * 3), ("Transform", IDENTITY),
                    ("TransformLink", IDENTITY))))

    axes = properties(UpAxis=[1 + is_z_up], UpAxisSign=[1], FrontAxis=[2 - is_z_up],
                      FrontAxisSign=[-1 if is_z_up else 1], CoordAxis=[0], CoordAxisSign=[1],
                      UnitScaleFactor=[centimetres])
    header = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400)
    return header + pack_records([
        ("FBXHeaderExtension", ("FBXVersion", 7400)), ("GlobalSettings", axes),
        ("Objects", *objects), ("Connections", *links)], len(header))
