"""Measures how far a face in another program is from our own sampler's."""

import math

# Thinning may move an angle by 0.25°, and arcs between keys stray a little from the angles.
TURN_EPSILON = math.radians(0.3)


def split(values):
    """Parts the sampler's columns into weights and angles."""
    angles = {name: column for name, column in values.items()
              if name.endswith(("Yaw", "Pitch", "Roll"))}
    return {name: column for name, column in values.items() if name not in angles}, angles


def worst_weight(played, expected):
    assert played.keys() == expected.keys()
    return max(abs(a - b)
               for name in expected for a, b in zip(played[name], expected[name], strict=True))


def to_angles(quaternion):
    """Yaw to the left, pitch up and roll to the left, of a face that looks down +Z with +Y up."""
    x, y, z, w = quaternion
    ahead = 2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)
    height_of_left, height_of_top = 2 * (x * y + w * z), 1 - 2 * (x * x + z * z)
    return (math.atan2(ahead[0], ahead[2]), math.asin(ahead[1]),
            math.atan2(-height_of_left, height_of_top))


def worst_turn(quaternions, angles):
    """The largest miss in any of the head's angles; cues have none, and must not turn."""
    columns = [angles.get("Head" + axis, [0] * len(quaternions))
               for axis in ("Yaw", "Pitch", "Roll")]
    return max(abs(a - b)
               for quaternion, *expected in zip(quaternions, *columns, strict=True)
               for a, b in zip(to_angles(quaternion), expected))


def multiply(first, second):
    (x, y, z, w), (i, j, k, r) = first, second
    return [w * i + x * r + y * k - z * j, w * j - x * k + y * r + z * i,
            w * k + x * j - y * i + z * r, w * r - x * i - y * j - z * k]


def get_degrees(first, second):
    dot = sum(a * b for a, b in zip(first, second)) / math.hypot(*first) / math.hypot(*second)
    return math.degrees(2 * math.acos(min(abs(dot), 1)))


def get_orientation(nodes, index, posed):
    own = posed.get(index, nodes[index].get("rotation", [0, 0, 0, 1]))
    parents = [i for i, node in enumerate(nodes) if index in node.get("children", [])]
    return multiply(get_orientation(nodes, parents[0], posed), own) if parents else own
