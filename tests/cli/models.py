"""Makes small glTF models, and reads what is written onto them."""

import base64
import json
import struct


def make_model(meshes, **members):
    """Returns a .gltf's tree, with a node and a triangle for each of {mesh: [morph names]}."""
    corners = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)
    return {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(meshes)))}],
        "nodes": [{"name": name, "mesh": i} for i, name in enumerate(meshes)],
        "meshes": [{
            "name": name,
            "primitives": [
                {"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0} for _ in morphs]}],
            "extras": {"targetNames": morphs},
        } for name, morphs in meshes.items()],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                       "min": [0, 0, 0], "max": [1, 1, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": len(corners)}],
        "buffers": [{"byteLength": len(corners), "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(corners).decode()}],
        **members,
    }


def make_rig(nodes, skins=(), morphs=("jawOpen",), **members):
    """Returns a .gltf's tree of nodes, each (name, parent's index or None, other members).

    They can use mesh 0, which has those morphs.
    """
    tree = make_model({"FaceMesh": list(morphs)}, **members)
    tree["nodes"] = [{"name": name, **others} for name, _, others in nodes]
    tree["scenes"] = [{"nodes": []}]
    for index, (_, parent, _) in enumerate(nodes):
        if parent is None:
            tree["scenes"][0]["nodes"].append(index)
        else:
            tree["nodes"][parent].setdefault("children", []).append(index)
    if skins:
        tree["skins"] = [{"joints": list(joints)} for joints in skins]
        corners = struct.pack("<12B12f", *[0] * 12, *[1, 0, 0, 0] * 3)
        buffer = base64.b64decode(tree["buffers"][0]["uri"].partition(",")[2]) + corners
        tree["buffers"] = [{"byteLength": len(buffer), "uri": "data:application/octet-stream;"
                            "base64," + base64.b64encode(buffer).decode()}]
        tree["bufferViews"] += [{"buffer": 0, "byteOffset": 36, "byteLength": 12},
                                {"buffer": 0, "byteOffset": 48, "byteLength": 48}]
        tree["accessors"] += [{"bufferView": view, "componentType": kind, "count": 3,
                               "type": "VEC4"} for view, kind in [(1, 5121), (2, 5126)]]
        tree["meshes"][0]["primitives"][0]["attributes"].update(JOINTS_0=1, WEIGHTS_0=2)
    return tree


class Model:
    """A .glb, or a .gltf with its one buffer inside it."""

    def __init__(self, path):
        data = path.read_bytes()
        if data.startswith(b"glTF"):
            total, length = struct.unpack_from("<2I", data, 8)
            assert total == len(data)
            self.tree, self.buffer = json.loads(data[20:20 + length]), data[28 + length:]
        else:
            self.tree = json.loads(data)
            self.buffer = base64.b64decode(self.tree["buffers"][0]["uri"].partition(",")[2])

    def view(self, index):
        view = self.tree["bufferViews"][index]
        return self.buffer[view.get("byteOffset", 0):][:view["byteLength"]]

    def floats(self, accessor):
        data = self.view(self.tree["accessors"][accessor]["bufferView"])
        return list(struct.unpack(f"<{len(data) // 4}f", data))

    def motions(self, path):
        """Returns {node name: [row at each key]} for the last animation."""
        animation = self.tree["animations"][-1]
        motions = {}
        for channel in animation["channels"]:
            if channel["target"]["path"] == path:
                sampler = animation["samplers"][channel["sampler"]]
                values = self.floats(sampler["output"])
                width = len(values) // len(self.floats(sampler["input"]))
                motions[self.tree["nodes"][channel["target"]["node"]]["name"]] = [
                    values[i:i + width] for i in range(0, len(values), width)]
        return motions
