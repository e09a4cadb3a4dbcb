"""Runs inside Blender: imports a glTF file, and saves its weights and rotation at each time."""

import json
import sys
from pathlib import Path

import bpy
import numpy

# The importer of Blender 3.4 uses a name that NumPy has since dropped.
numpy.bool = bool

request = json.loads(sys.argv[-1])
scene = bpy.context.scene
weights, head = {}, []

bpy.ops.import_scene.gltf(filepath=request["file"])
mesh = bpy.data.objects["Head"]

for time in request["times"]:
    frame, fraction = divmod(time * scene.render.fps, 1)
    scene.frame_set(int(frame), subframe=fraction)
    for shape in mesh.data.shape_keys.key_blocks[1:]:
        weights.setdefault(shape.name, []).append(shape.value)

    # Blender's Z is up, where glTF's Y is.
    w, x, y, z = mesh.matrix_world.to_quaternion()
    head.append([x, z, -y, w])

Path(request["result"]).write_text(json.dumps({"weights": weights, "head": head}))
