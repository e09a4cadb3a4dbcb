"""Runs inside Blender: imports a glTF file, and saves how far each shape key of each mesh moves,
and how far each mesh's vertices move as each of the request's bones turns."""

import json
import sys
from pathlib import Path

import bpy
import numpy
from mathutils import Quaternion, Vector

# The importer of Blender 3.4 uses a name that NumPy has since dropped.
numpy.bool = bool


def read_points(shape: bpy.types.ShapeKey) -> numpy.ndarray:
    points = numpy.empty(3 * len(shape.data), numpy.float32)
    shape.data.foreach_get("co", points)
    return points.reshape(-1, 3)


def read_posed(item: bpy.types.Object) -> numpy.ndarray:
    vertices = item.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices
    points = numpy.empty(3 * len(vertices), numpy.float32)
    vertices.foreach_get("co", points)
    return points.reshape(-1, 3)


def turn(name: str, radians: float) -> dict:
    """Returns the bone's place, and {mesh: (points at rest, points turned)}."""
    bone = next(item for item in bpy.data.objects if item.type == "ARMATURE").pose.bones[name]
    meshes = [item for item in bpy.data.objects if item.type == "MESH" and item.modifiers]
    rest = [read_posed(item) for item in meshes]
    # The importer aims each bone at its children, so the upright axis is not one of its own.
    upright = bone.bone.matrix_local.to_3x3().inverted() @ Vector((0, 0, 1))
    bone.rotation_quaternion = Quaternion(upright, radians)
    points = {item.data.name: (before.tolist(), read_posed(item).tolist())
              for item, before in zip(meshes, rest)}
    bone.rotation_quaternion = Quaternion()
    return {"pivot": list(bone.head), "points": points}


request = json.loads(sys.argv[-1])
reach = {}

bpy.ops.import_scene.gltf(filepath=request["file"])
for mesh in bpy.data.meshes:
    if mesh.shape_keys is not None:
        rest, *shapes = mesh.shape_keys.key_blocks
        reach[mesh.name] = {
            shape.name: float(
                numpy.linalg.norm(read_points(shape) - read_points(rest), axis=1).max())
            for shape in shapes}

textures = [list(image.size) for image in bpy.data.images if image.packed_file is not None]
turns = {name: turn(name, radians) for name, radians in request.get("turns", {}).items()}
Path(request["result"]).write_text(
    json.dumps({"reach": reach, "textures": textures, "turns": turns}))
