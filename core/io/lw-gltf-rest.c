#include "io/lw-gltf-rest.h"

#include <math.h>

#define NO_ROTATION ((LwRotation){ { 0, 0, 0, 1 } })

LwRotation
lw_rotation_multiply (LwRotation first, LwRotation second)
{
  const double *a = first.xyzw;
  const double *b = second.xyzw;

  return (LwRotation){ { a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
                         a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
                         a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
                         a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2] } };
}

LwRotation
lw_rotation_invert (LwRotation self)
{
  return (LwRotation){ { -self.xyzw[0], -self.xyzw[1], -self.xyzw[2], self.xyzw[3] } };
}

static LwRotation
normalize (const double *q)
{
  double length = hypot (hypot (q[0], q[1]), hypot (q[2], q[3]));

  return isnormal (length)
           ? (LwRotation){ { q[0] / length, q[1] / length, q[2] / length, q[3] / length } }
           : NO_ROTATION;
}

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

  return normalize (rows[largest]);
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

LwRotation
lw_gltf_get_rotation (const LwGltfFile *file, guint node)
{
  LwJson json = lw_gltf_file_get (file, LW_GLTF_NODES, node);
  double numbers[16];
  double scale[3];

  if (lw_json_read_numbers (&json, "matrix", numbers, 16))
    return decompose (numbers, scale);

  return lw_json_read_numbers (&json, "rotation", numbers, 4) ? normalize (numbers) : NO_ROTATION;
}

/* Each node's parent, or the count of nodes for one that has none. */
static guint *
find_parents (const LwGltfFile *file, guint n_nodes)
{
  guint *parents = g_new (guint, n_nodes);

  for (guint i = 0; i < n_nodes; i++)
    parents[i] = n_nodes;

  for (guint i = 0; i < n_nodes; i++)
    {
      LwJson node = lw_gltf_file_get (file, LW_GLTF_NODES, i);
      LwJson children = lw_json_get_member (&node, "children");

      for (guint j = 0; j < lw_json_count (&children); j++)
        {
          LwJson child = lw_json_get_element (&children, j);

          parents[lw_json_get_index (&child, n_nodes)] = i;
        }
    }

  return parents;
}

LwRotation
lw_gltf_get_parent_rotation (const LwGltfFile *file, guint node)
{
  guint n_nodes = lw_gltf_file_count (file, LW_GLTF_NODES);
  g_autofree guint *parents = find_parents (file, n_nodes);
  LwRotation rotation = NO_ROTATION;

  for (guint depth = 0; node < n_nodes && parents[node] < n_nodes && depth < n_nodes; depth++)
    {
      node = parents[node];
      rotation = lw_rotation_multiply (lw_gltf_get_rotation (file, node), rotation);
    }

  return rotation;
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
  double matrix[16];
  double scale[3];
  LwRotation rotation;
  JsonObject *object;

  if (!lw_json_read_numbers (&json, "matrix", matrix, 16))
    return;

  rotation = decompose (matrix, scale);
  object = json_node_get_object (json.node);
  json_object_remove_member (object, "matrix");
  set_numbers (object, "translation", matrix + 12, 3);
  set_numbers (object, "rotation", rotation.xyzw, 4);
  set_numbers (object, "scale", scale, 3);
}
