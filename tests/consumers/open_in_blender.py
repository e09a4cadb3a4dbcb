"""Runs inside Blender: imports a glTF file, and saves how far each shape key of each mesh moves."""

import json
import sys
from pathlib import Path

import bpy
import numpy

# The importer of Blender 3.4 uses a name that NumPy has since dropped.
numpy.bool = bool


def read_points(shape: bpy.types.ShapeKey) -> numpy.ndarray:
    points = numpy.empty(3 * len(shape.data), numpy.float32)
    shape.data.foreach_get("co", points)
    return points.reshape(-1, 3)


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
Path(request["result"]).write_text(json.dumps({"reach": reach, "textures": textures}))
