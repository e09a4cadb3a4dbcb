#include "io/gltf/lw-gltf-rest.h"

#include <math.h>

/* @m holds the three unit axes. Each row below is the quaternion times four of one of its parts,
 * and the row of the largest part is the most exact. */
static LwRotation
rotation_from_axes (const double *m)
{
  const double rows[4][4] = {
    { 1 + m[0] - m[4] - m[8], m[1] + m[3], m[2] + m[6], m[5] - m[7] },
    { m[1] + m[3], 1 - m[0] + m[4] - m[8], m[5] + m[7], m[6] - m[2] },
    { m[2] + m[6], m[5] + m[7], 1 - m[0] - m[4] + m[8], m[1] - m[3] },
    { m[5] - m[7], m[6] - m[2], m[1] - m[3], 1 + m[0] + m[4] + m[8] },
  };
  int largest = 3;

  for (int i = 0; i < 3; i++)
    if (rows[i][i] > rows[largest][largest])
      largest = i;

  return lw_rotation_normalize (rows[largest]);
}

static LwRotation
decompose (const double m[16], double scale[3])
{
  double determinant = m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9])
                       + m[8] * (m[1] * m[6] - m[2] * m[5]);
  double axes[9];

  for (gsize axis = 0; axis < 3; axis++)
    {
      const double *column = m + 4 * axis;

      /* Mirroring all three axes is the one way that is the same from every side. */
      scale[axis] = (determinant < 0 ? -1 : 1) * hypot (hypot (column[0], column[1]), column[2]);
      for (gsize i = 0; i < 3; i++)
        axes[3 * axis + i] = scale[axis] != 0 ? column[i] / scale[axis] : i == axis;
    }

  return rotation_from_axes (axes);
}

LwGltfRest
lw_gltf_rest_from_matrix (const double *matrix)
{
  LwGltfRest rest;

  memcpy (rest.translation, matrix + 12, sizeof rest.translation);
  rest.rotation = decompose (matrix, rest.scale);
  return rest;
}

LwGltfRest
lw_gltf_get_rest (const LwGltfFile *file, guint node)
{
  LwJson json = lw_gltf_file_get (file, LW_GLTF_NODES, node);
  LwGltfRest rest = { .rotation = LW_NO_ROTATION, .scale = { 1, 1, 1 } };
  double numbers[16];

  if (lw_json_read_numbers (&json, "matrix", numbers, 16))
    return lw_gltf_rest_from_matrix (numbers);

  lw_json_read_numbers (&json, "translation", rest.translation, 3);
  lw_json_read_numbers (&json, "scale", rest.scale, 3);
  if (lw_json_read_numbers (&json, "rotation", numbers, 4))
    rest.rotation = lw_rotation_normalize (numbers);

  return rest;
}

static void
set_numbers (JsonObject *object, const char *name, const double *numbers, guint count)
{
  JsonArray *array = json_array_new ();

  for (guint i = 0; i < count; i++)
    json_array_add_double_element (array, numbers[i]);
  json_object_set_array_member (object, name, array);
}

void
lw_gltf_split_matrix (LwGltfFile *file, guint node)
{
  LwJson json = lw_gltf_file_get (file, LW_GLTF_NODES, node);
  LwGltfRest rest = lw_gltf_get_rest (file, node);
  JsonObject *object;

  if (!lw_json_has (&json, "matrix"))
    return;

  object = json_node_get_object (json.node);
  json_object_remove_member (object, "matrix");
  set_numbers (object, "translation", rest.translation, 3);
  set_numbers (object, "rotation", rest.rotation.xyzw, 4);
  set_numbers (object, "scale", rest.scale, 3);
}
