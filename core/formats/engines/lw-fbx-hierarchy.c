#include "formats/engines/lw-fbx-hierarchy.h"

#include "model/lw-error.h"
#include "model/lw-i18n.h"

/* Unreal takes a file's numbers for centimetres unless it is told otherwise. */
#define CENTIMETRES_PER_METRE 100

/* A parent's scale applies as it does in glTF. */
#define INHERIT_RSRS 1

typedef enum
{
  TRANSLATION,
  ROTATION,
  SCALING,
  PRE_ROTATION,
  POST_ROTATION,
  ROTATION_OFFSET,
  ROTATION_PIVOT,
  SCALING_OFFSET,
  SCALING_PIVOT,
  N_VECTORS,
} Vector;

static const char *const vector_names[N_VECTORS] = {
  "Lcl Translation", "Lcl Rotation",  "Lcl Scaling",   "PreRotation",  "PostRotation",
  "RotationOffset",  "RotationPivot", "ScalingOffset", "ScalingPivot",
};

/* As in glTF. */
static const struct
{
  const char *name;
  int usual;
} axis_settings[] = {
  { "UpAxis", 1 },        { "UpAxisSign", 1 }, { "FrontAxis", 2 },
  { "FrontAxisSign", 1 }, { "CoordAxis", 0 },  { "CoordAxisSign", 1 },
};

typedef struct
{
  const char *subtype;
  double vectors[N_VECTORS][3];
  gboolean is_rotation_active; /* else the order, and the rotations before and after, are unused */
  int order;
  int inheritance;
} Rest;

struct _LwFbxHierarchy
{
  Rest *rests;
  int axes[G_N_ELEMENTS (axis_settings)];
  double centimetres_per_unit;
};

/* A joint's rest goes where Maya keeps its orientation, so that its angles start from 0, far from
 * gimbal lock. */
static Rest
convert_rest (const LwNode *node)
{
  Rest rest = { node->mesh >= 0  ? "Mesh"
                : node->is_joint ? "LimbNode"
                                 : "Null",
                .is_rotation_active = TRUE, .inheritance = INHERIT_RSRS };

  for (int i = 0; i < 3; i++)
    {
      rest.vectors[TRANSLATION][i] = node->rest.translation[i] * CENTIMETRES_PER_METRE;
      rest.vectors[SCALING][i] = node->rest.scale[i];
    }
  lw_fbx_euler_from_rotation (node->rest.rotation, LW_FBX_ORDER_XYZ,
                              rest.vectors[node->is_joint ? PRE_ROTATION : ROTATION]);

  return rest;
}


LwFbxHierarchy *
lw_fbx_hierarchy_new (const LwCharacter *character, GError **error)
{
  g_autoptr (LwFbxHierarchy) self = g_new (LwFbxHierarchy, 1);

  *self = (LwFbxHierarchy){ g_new (Rest, character->nodes->len), .centimetres_per_unit = 1 };
  for (gsize i = 0; i < G_N_ELEMENTS (axis_settings); i++)
    self->axes[i] = axis_settings[i].usual;


  for (guint i = 0; i < character->nodes->len; i++)
    self->rests[i] = convert_rest (lw_character_get_node (character, i));

  return g_steal_pointer (&self);
}

void
lw_fbx_hierarchy_free (LwFbxHierarchy *self)
{
  g_free (self->rests);
  g_free (self);
}

const char *
lw_fbx_hierarchy_get_subtype (const LwFbxHierarchy *self, guint node)
{
  return self->rests[node].subtype;
}

gboolean
lw_fbx_hierarchy_is_bone (const LwFbxHierarchy *self, guint node)
{
  const char *subtype = self->rests[node].subtype;

  return g_str_equal (subtype, "LimbNode") || g_str_equal (subtype, "Root");
}

LwFbxEulerFrame
lw_fbx_hierarchy_get_frame (const LwFbxHierarchy *self, guint node)
{
  const Rest *rest = &self->rests[node];
  LwFbxEulerFrame frame = { LW_NO_ROTATION, LW_NO_ROTATION, LW_FBX_ORDER_XYZ };

  memcpy (frame.rest, rest->vectors[ROTATION], sizeof frame.rest);
  if (rest->is_rotation_active)
    {
      frame.before = lw_fbx_euler_to_rotation (rest->vectors[PRE_ROTATION], LW_FBX_ORDER_XYZ);
      frame.after = lw_rotation_invert (
        lw_fbx_euler_to_rotation (rest->vectors[POST_ROTATION], LW_FBX_ORDER_XYZ));
      frame.order = rest->order;
    }

  return frame;
}

void
lw_fbx_hierarchy_put_space (const LwFbxHierarchy *self, LwFbxWriter *writer)
{
  for (gsize i = 0; i < G_N_ELEMENTS (axis_settings); i++)
    lw_fbx_put (writer, "P", "SSSSI", axis_settings[i].name, "int", "Integer", "", self->axes[i]);
  lw_fbx_put (writer, "P", "SSSSD", "UnitScaleFactor", "double", "Number", "",
              self->centimetres_per_unit);
}

void
lw_fbx_hierarchy_put_rest (const LwFbxHierarchy *self,
                           LwFbxWriter *writer,
                           guint node,
                           gboolean turns)
{
  const Rest *rest = &self->rests[node];

  lw_fbx_put (writer, "P", "SSSSI", "RotationActive", "bool", "", "", rest->is_rotation_active);
  lw_fbx_put (writer, "P", "SSSSI", "RotationOrder", "enum", "", "", rest->order);
  lw_fbx_put (writer, "P", "SSSSI", "InheritType", "enum", "", "", rest->inheritance);
  lw_fbx_put (writer, "P", "SSSSI", "DefaultAttributeIndex", "int", "Integer", "", 0);

  for (Vector vector = 0; vector < N_VECTORS; vector++)
    {
      const char *name = vector_names[vector];
      const double *xyz = rest->vectors[vector];

      if (vector <= SCALING)
        lw_fbx_put (writer, "P", "SSSSDDD", name, name, "",
                    vector == ROTATION && turns ? "A+" : "A", xyz[0], xyz[1], xyz[2]);
      else if (xyz[0] != 0 || xyz[1] != 0 || xyz[2] != 0)
        lw_fbx_put (writer, "P", "SSSSDDD", name, "Vector3D", "Vector", "", xyz[0], xyz[1], xyz[2]);
    }
}

gboolean
lw_fbx_is_node_property (const char *name)
{
  static const char *const others[] = {
    "RotationActive", "RotationOrder", "InheritType", "DefaultAttributeIndex",
    "Visibility",     "Show",          "Freeze",      NULL,
  };

  for (Vector vector = 0; vector < N_VECTORS; vector++)
    if (g_str_equal (name, vector_names[vector]))
      return TRUE;

  return g_strv_contains (others, name);
}
