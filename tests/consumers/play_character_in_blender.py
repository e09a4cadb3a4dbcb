"""Runs inside Blender: imports a model, and saves each mesh's weights at each time."""

import json
import sys
from pathlib import Path

import bpy
import numpy

# The importer of Blender 3.4 uses a name that NumPy has since dropped.
numpy.bool = bool

request = json.loads(sys.argv[-1])
scene = bpy.context.scene
weights = {}

bpy.ops.import_scene.gltf(filepath=request["file"])

for time in request["times"]:
    frame, fraction = divmod(time * scene.render.fps, 1)
    scene.frame_set(int(frame), subframe=fraction)
    for mesh in bpy.data.meshes:
        for index, shape in enumerate(mesh.shape_keys.key_blocks[1:] if mesh.shape_keys else []):
            weights.setdefault(mesh.name, {}).setdefault(index, []).append(shape.value)

Path(request["result"]).write_text(
    json.dumps({name: list(shapes.values()) for name, shapes in weights.items()}))
