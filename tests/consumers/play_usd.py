"""Plays a SkelAnimation through UsdSkel, and prints the result as JSON.

Its argument is JSON of `file`, `times` in seconds and `joints`, the paths of a skeleton to bind it
to. The stage counts at its own rate, as a user's would.
"""

import json
import sys
from typing import Any

from pxr import Gf, Usd, UsdSkel

RATE = 48


def play(file: str, times: list[float], joints: list[str]) -> dict[str, Any]:
    stage = Usd.Stage.CreateInMemory()
    stage.SetTimeCodesPerSecond(RATE)
    UsdSkel.Root.Define(stage, "/Root")
    skeleton = UsdSkel.Skeleton.Define(stage, "/Root/Skeleton")
    skeleton.CreateJointsAttr(joints)
    skeleton.CreateRestTransformsAttr([Gf.Matrix4d(1)] * len(joints))
    skeleton.CreateBindTransformsAttr([Gf.Matrix4d(1)] * len(joints))

    line = stage.DefinePrim("/Root/Line")
    line.GetReferences().AddReference(file)
    UsdSkel.BindingAPI.Apply(skeleton.GetPrim()).CreateAnimationSourceRel().AddTarget("/Root/Line")

    cache = UsdSkel.Cache()
    animation, posed = cache.GetAnimQuery(line), cache.GetSkelQuery(skeleton)
    weights = [animation.ComputeBlendShapeWeights(time * RATE) for time in times]
    poses = [[UsdSkel.DecomposeTransform(matrix)
              for matrix in posed.ComputeJointLocalTransforms(time * RATE)] for time in times]
    return {
        "weights": {name: [row[i] for row in weights]
                    for i, name in enumerate(animation.GetBlendShapeOrder())},
        "translations": {name: list(poses[0][i][0]) for i, name in enumerate(joints)},
        "rotations": {name: [[*pose[i][1].imaginary, pose[i][1].real] for pose in poses]
                      for i, name in enumerate(joints)},
    }


print(json.dumps(play(**json.loads(sys.argv[1]))))
