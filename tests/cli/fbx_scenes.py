"""Makes small binary FBX files, object by object."""

import struct

from fbx_rigs import Id, pack_records, properties

SECOND = 46186158000
TRIANGLE = [0., 0., 0., 100., 0., 0., 0., 100., 0.]

# Of a key.
CONSTANT, HOLDS_NEXT, LINEAR, CUBIC, AUTOMATIC = 0x2, 0x102, 0x4, 0x408, 0x6108


def layer(name, mapping, values, indices=None):
    """A geometry's Normal, UV or Material layer."""
    array = {"Normal": "Normals", "UV": "UV", "Material": "Materials"}[name]
    return ("LayerElement" + name, 0, ("MappingInformationType", mapping),
            ("ReferenceInformationType", "IndexToDirect" if indices else "Direct"),
            (array, values), *([(array + "Index", indices)] if indices else []))


class Scene:
    def __init__(self, **settings):
        self.settings = settings
        self.objects = []
        self.links = []

    def link(self, child, parent, to=None):
        self.links.append(("C", "OP", child, parent, to) if to else ("C", "OO", child, Id(parent)))

    def add(self, record, name, kind, parent, *children, to=None):
        number = Id(len(self.objects) + 1)
        self.objects.append((record, number, f"{name}\0\1{record}", kind, *children))
        self.link(number, parent, to)
        return number

    def model(self, name, parent=0, kind="LimbNode", **named):
        return self.add("Model", name, kind, parent, properties(**named))

    def mesh(self, *layers, parent=0, points=TRIANGLE, polygons=(0, 1, -3), name="Face", **named):
        """Returns the model and its geometry."""
        model = self.model(name, parent, "Mesh", **named)
        return model, self.add("Geometry", "", "Mesh", model, ("Vertices", points),
                               ("PolygonVertexIndex", list(polygons)), *layers)

    def channel(self, geometry, name, shapes, point=0, percent=0.):
        """`shapes` has the offset of one point at each full weight."""
        deformer = self.add("Deformer", "morpher", "BlendShape", geometry)
        channel = self.add("Deformer", name, "BlendShapeChannel", deformer,
                           ("DeformPercent", percent), ("FullWeights", list(map(float, shapes))))
        for offset in shapes.values():
            self.add("Geometry", "shape", "Shape", channel, ("Indexes", [point]),
                     ("Vertices", list(map(float, offset))))
        return channel

    def texture(self, model, path, content=None):
        material = self.add("Material", "skin", "", model)
        name = ("RelativeFilename", path)
        texture = self.add("Texture", "", "", material, name, to="DiffuseColor")
        if content:
            self.add("Video", "", "Clip", texture, name, ("Content", content))

    def take(self, name="Take", **named):
        """Returns its layer."""
        stack = self.add("AnimationStack", name, "", 0, properties(**named))
        return self.add("AnimationLayer", "Base", "", stack)

    def layer_above(self, base, **named):
        """Another layer of the take whose first is `base`."""
        stack = next(link[3] for link in self.links if link[2] == base)
        return self.add("AnimationLayer", "Above", "", stack, properties(**named))

    def animate(self, take, target, keys, flags=LINEAR, data=(0., 0., 0., 0.), axis=None,
                name="DeformPercent"):
        """Keys a number, or a model's degrees about an axis, by {seconds: value}."""
        node = self.add("AnimationCurveNode", "", "", take)
        self.link(node, target, "Lcl Rotation" if axis else name)
        self.add("AnimationCurve", "", "", node,
                 ("KeyTime", [Id(round(time * SECOND)) for time in keys]),
                 ("KeyValueFloat", list(map(float, keys.values()))), ("KeyAttrFlags", [flags]),
                 ("KeyAttrDataFloat", list(data)), ("KeyAttrRefCount", [len(keys)]),
                 to="d|" + (axis or name))

    def pack(self, version=7400, is_compressed=False):
        header = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", version)
        return header + pack_records(
            [("GlobalSettings", properties(**self.settings)), ("Objects", *self.objects),
             ("Connections", *self.links)], len(header), version >= 7500, is_compressed)


def talking_head():
    """A skinned and textured face that opens its jaw, and turns its head."""
    scene = Scene(TimeMode=[11])
    head = scene.model("Head")
    model, geometry = scene.mesh(layer("UV", "AllSame", [0., 0.]))
    scene.link(head, scene.add(
        "Deformer", "", "Cluster", scene.add("Deformer", "", "Skin", geometry), ("Indexes", [0]),
        ("Weights", [1.]), ("Transform", [float(i % 5 == 0) for i in range(16)])))
    scene.texture(model, "a", b"b")
    take = scene.take()
    scene.animate(take, scene.channel(geometry, "morpher.jawOpen", {50: (1, 0, 0), 100: (0, 1, 0)}),
                  {0: 0, 0.25: 75, 0.5: 0})
    scene.animate(take, head, {0: 0, 0.5: 4}, axis="Y")
    return scene
