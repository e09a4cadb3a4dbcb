"""Runs inside Blender: imports a model, and saves each bone's rotation at each time.

A rotation is x, y, z and w about the axes of glTF's scene.
"""

import json
import sys
from pathlib import Path

import bpy
import numpy

# The importer of Blender 3.4 uses a name that NumPy has since dropped.
setattr(numpy, "bool", bool)

request = json.loads(sys.argv[-1])
scene = bpy.context.scene
rotations: dict[str, list[list[float]]] = {}

bpy.ops.import_scene.gltf(filepath=request["file"])

for time in request["times"]:
    frame, fraction = divmod(time * scene.render.fps, 1)
    scene.frame_set(int(frame), subframe=fraction)
    for armature in (each for each in scene.objects if each.type == "ARMATURE"):
        for bone in armature.pose.bones:
            w, x, y, z = (armature.matrix_world @ bone.matrix).to_quaternion().normalized()
            rotations.setdefault(bone.name, []).append([x, z, -y, w])

Path(request["result"]).write_text(json.dumps(rotations))
