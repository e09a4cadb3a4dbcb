"""Runs inside Blender: imports FBX files in turn, and saves what each shows at its times.

A rotation is x, y, z and w about the axes of glTF's scene, and a place is in its metres.
"""

import json
import math
import sys
from pathlib import Path
from typing import Any, Iterator

import bpy
from mathutils import Matrix

Y_UP = Matrix.Rotation(-math.pi / 2, 4, "X")


def list_nodes() -> Iterator[tuple[str, Matrix]]:
    for each in bpy.context.scene.objects:
        yield each.name, each.matrix_world
        for bone in each.pose.bones if each.type == "ARMATURE" else []:
            yield bone.name, each.matrix_world @ bone.matrix


def play(file: str, times: list[float]) -> dict[str, Any]:
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.import_scene.fbx(filepath=file, anim_offset=0)
    scene = bpy.context.scene
    fps = scene.render.fps / scene.render.fps_base
    played: dict[str, Any] = {"fps": fps, "weights": {}, "rotations": {}, "places": {}}

    for time in times:
        frame, fraction = divmod(time * fps, 1)
        scene.frame_set(int(frame), subframe=fraction)

        for mesh in (each for each in scene.objects if each.type == "MESH"):
            for shape in mesh.data.shape_keys.key_blocks[1:] if mesh.data.shape_keys else []:
                weights = played["weights"].setdefault(mesh.name, {})
                weights.setdefault(shape.name, []).append(shape.value)

        for name, matrix in list_nodes():
            w, x, y, z = (Y_UP @ matrix).to_quaternion().normalized()
            played["rotations"].setdefault(name, []).append([x, y, z, w])
            played["places"].setdefault(name, list((Y_UP @ matrix).translation))

    return played


request = json.loads(sys.argv[-1])
Path(request["result"]).write_text(json.dumps([play(*clip) for clip in request["clips"]]))
