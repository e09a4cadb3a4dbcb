#include "formats/engines/fbx/lw-fbx-hierarchy.h"

#include "io/fbx/lw-fbx-euler.h"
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
  int inheritance;
  gboolean is_rotation_active; /* else the order, and the rotations before and after, are unused */
  LwFbxTransform transform;    /* what those come to */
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

  rest.transform.pre = node->is_joint ? node->rest.rotation : LW_NO_ROTATION;
  rest.transform.post = LW_NO_ROTATION;
  memcpy (rest.transform.degrees, rest.vectors[ROTATION], sizeof rest.transform.degrees);

  return rest;
}

static int
get_small_number (const LwFbxObject *object, const char *name, int fallback)
{
  double number = lw_fbx_get_number (object, name, fallback);

  return number >= -1 && number <= G_MAXINT8 ? (int) number : fallback;
}

/* Cameras, lights and the like keep only their place. */
static const char *
get_subtype (const LwFbxObject *model)
{
  static const char *const kept[] = { "Mesh", "LimbNode", "Root" };

  for (gsize i = 0; i < G_N_ELEMENTS (kept); i++)
    if (lw_fbx_object_is (model, "Model", kept[i]))
      return kept[i];

  return lw_fbx_object_is (model, "Model", "Limb") ? "LimbNode" : "Null";
}

static Rest
copy_rest (const LwFbxObject *model)
{
  Rest rest = {
    get_subtype (model),
    { [SCALING] = { 1, 1, 1 } },
    get_small_number (model, "InheritType", 0),
    lw_fbx_get_number (model, "RotationActive", 0) != 0,
    lw_fbx_transform_read (model),
  };

  for (Vector vector = 0; vector < N_VECTORS; vector++)
    lw_fbx_get_vector (model, vector_names[vector], rest.vectors[vector]);

  return rest;
}

static gboolean
has_same_nodes (const LwFbxFile *file, const LwCharacter *character)
{
  if (file->models->len != character->nodes->len)
    return FALSE;

  for (guint i = 0; i < file->models->len; i++)
    if (!g_str_equal (((const LwFbxObject *) file->models->pdata[i])->name,
                      lw_character_get_node (character, i)->name))
      return FALSE;

  return TRUE;
}

static gboolean
copy_file (LwFbxHierarchy *self, const LwCharacter *character, GError **error)
{
  g_autoptr (LwFbxFile) file = lw_fbx_file_open (character->path, error);
  g_autofree char *name = g_filename_display_basename (character->path);

  if (file == NULL)
    return FALSE;
  if (!has_same_nodes (file, character))
    return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("%s has changed since it was opened"), name);

  for (guint i = 0; i < file->models->len; i++)
    self->rests[i] = copy_rest (file->models->pdata[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (axis_settings); i++)
    self->axes[i] = get_small_number (&file->settings, axis_settings[i].name, self->axes[i]);
  self->centimetres_per_unit = lw_fbx_get_number (&file->settings, "UnitScaleFactor", 1);

  return TRUE;
}

LwFbxHierarchy *
lw_fbx_hierarchy_new (const LwCharacter *character, GError **error)
{
  g_autoptr (LwFbxHierarchy) self = g_new (LwFbxHierarchy, 1);

  *self = (LwFbxHierarchy){ g_new (Rest, character->nodes->len), .centimetres_per_unit = 1 };
  for (gsize i = 0; i < G_N_ELEMENTS (axis_settings); i++)
    self->axes[i] = axis_settings[i].usual;

  if (character->is_fbx)
    return copy_file (self, character, error) ? g_steal_pointer (&self) : NULL;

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

const LwFbxTransform *
lw_fbx_hierarchy_get_transform (const LwFbxHierarchy *self, guint node)
{
  return &self->rests[node].transform;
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
  lw_fbx_put (writer, "P", "SSSSI", "RotationOrder", "enum", "", "", (int) rest->transform.order);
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
