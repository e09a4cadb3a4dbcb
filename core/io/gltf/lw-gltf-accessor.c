#include "io/gltf/lw-gltf-accessor.h"

#include <math.h>
#include <stdlib.h>

#include "io/lw-binary.h"
#include "model/lw-i18n.h"

typedef enum
{
  TYPE_I8 = 5120,
  TYPE_U8 = 5121,
  TYPE_I16 = 5122,
  TYPE_U16 = 5123,
  TYPE_U32 = 5125,
  TYPE_FLOAT = 5126,
} Type;

/* Elements in a buffer view, all known to lie inside it. */
typedef struct
{
  Type type;
  guint width;
  gsize count;
  const guint8 *data; /* %NULL if there are none */
  gsize stride;
} Run;

typedef struct
{
  Run base;
  Run places; /* of the elements that a sparse accessor replaces */
  Run values;
  double unit; /* the whole number that stands for 1, or 0 if they stand for themselves */
} Layout;

static gsize
get_size (Type type)
{
  return type <= TYPE_U8 ? 1 : type <= TYPE_U16 ? 2 : 4;
}

static double
get_unit (Type type)
{
  switch (type)
    {
    case TYPE_I8:
      return G_MAXINT8;
    case TYPE_U8:
      return G_MAXUINT8;
    case TYPE_I16:
      return G_MAXINT16;
    case TYPE_U16:
      return G_MAXUINT16;
    default:
      return 0;
    }
}

static double
get_number (const Run *run, gsize element, guint component)
{
  const guint8 *bytes = run->data + element * run->stride + component * get_size (run->type);

  switch (run->type)
    {
    case TYPE_I8:
      return (gint8) *bytes;
    case TYPE_U8:
      return *bytes;
    case TYPE_I16:
      return (gint16) lw_binary_get_u16 (bytes);
    case TYPE_U16:
      return lw_binary_get_u16 (bytes);
    case TYPE_U32:
      return lw_binary_get_u32 (bytes);
    default:
      return lw_binary_get_float (bytes);
    }
}

static Type
read_type (const LwJson *owner, gboolean is_index)
{
  guint type = lw_gltf_read_size (owner, "componentType");

  if (type == TYPE_U8 || type == TYPE_U16 || type == TYPE_U32
      || (!is_index && (type == TYPE_I8 || type == TYPE_I16 || type == TYPE_FLOAT)))
    return type;

  lw_json_fail (owner, _ ("a componentType of %u is not allowed here"), type);
  return TYPE_U8;
}

/* Points @run at the bytes that @owner names. */
static void
place_run (LwGltfFile *file, const LwJson *owner, Run *run)
{
  LwJson view = lw_gltf_file_require (file, LW_GLTF_VIEWS, owner, "bufferView");
  GBytes *bytes = lw_gltf_file_get_view (file, view.index);
  guint64 offset = lw_gltf_read_size_or_zero (owner, "byteOffset");
  gsize stride = lw_gltf_read_size_or_zero (&view, "byteStride");
  gsize size = run->width * get_size (run->type);

  run->stride = stride != 0 ? stride : size;
  if (bytes == NULL || run->count == 0)
    return;

  if (run->stride < size)
    lw_json_fail (owner, _ ("its elements of %zu bytes are only %zu apart"), size, stride);
  else if (offset + (guint64) (run->count - 1) * run->stride + size > g_bytes_get_size (bytes))
    lw_json_fail (owner, _ ("its %zu elements run past the end of their buffer view"), run->count);
  else
    run->data = (const guint8 *) g_bytes_get_data (bytes, NULL) + offset;
}

static void
read_sparse (LwGltfFile *file, const LwJson *sparse, Layout *layout)
{
  LwJson places = lw_json_get_member (sparse, "indices");
  LwJson values = lw_json_get_member (sparse, "values");
  gsize count = lw_gltf_read_size (sparse, "count");

  layout->places = (Run){ read_type (&places, TRUE), 1, count };
  layout->values = (Run){ layout->base.type, layout->base.width, count };
  place_run (file, &places, &layout->places);
  place_run (file, &values, &layout->values);
  if (!lw_gltf_file_spend (file, count) || layout->places.data == NULL)
    return;

  for (gsize i = 0; i < count; i++)
    if (get_number (&layout->places, i, 0) >= layout->base.count)
      {
        lw_json_fail (&places, _ ("element %.0f is replaced, but there are only %zu"),
                      get_number (&layout->places, i, 0), layout->base.count);
        return;
      }
}

static Layout
read_layout (LwGltfFile *file, const LwJson *accessor, guint width, gboolean is_index)
{
  LwJson sparse = lw_json_get_member (accessor, "sparse");
  Layout layout = { { read_type (accessor, is_index), width,
                      lw_gltf_read_size (accessor, "count") } };

  if (lw_gltf_accessor_get_width (accessor) != width)
    lw_json_fail (
      accessor,
      P_ ("expected %u number in each element", "expected %u numbers in each element", width),
      width);
  if (lw_json_read_flag (accessor, "normalized"))
    layout.unit = get_unit (layout.base.type);
  if (lw_json_has (accessor, "bufferView"))
    place_run (file, accessor, &layout.base);
  if (sparse.node != NULL)
    read_sparse (file, &sparse, &layout);

  return layout;
}

static gsize
count_replaced (const Layout *layout)
{
  return layout->places.data != NULL && layout->values.data != NULL ? layout->places.count : 0;
}

/* Returns whether all of it is finite. */
static gboolean
copy_element (const Run *run, gsize element, double unit, float *out)
{
  for (guint i = 0; i < run->width; i++)
    {
      double number = get_number (run, element, i);

      if (!isfinite (number))
        return FALSE;
      out[i] = unit != 0 ? MAX (number / unit, -1) : number;
    }

  return TRUE;
}

static int
compare_indices (const void *a, const void *b)
{
  return (*(const guint32 *) a > *(const guint32 *) b)
         - (*(const guint32 *) a < *(const guint32 *) b);
}

/* Returns @n_picks or more if @element is not picked. */
static gsize
find_pick (const guint32 *picks, gsize n_picks, guint32 element)
{
  const guint32 *found;

  if (picks == NULL)
    return element;

  found = bsearch (&element, picks, n_picks, sizeof element, compare_indices);
  return found != NULL ? (gsize) (found - picks) : n_picks;
}

static gboolean
copy_picks (const Layout *layout, const guint32 *picks, gsize n_picks, float *out)
{
  guint width = layout->base.width;

  for (gsize i = 0; layout->base.data != NULL && i < n_picks; i++)
    if (!copy_element (&layout->base, picks != NULL ? picks[i] : i, layout->unit, out + i * width))
      return FALSE;

  for (gsize i = 0; i < count_replaced (layout); i++)
    {
      gsize pick = find_pick (picks, n_picks, (guint32) get_number (&layout->places, i, 0));

      if (pick < n_picks && !copy_element (&layout->values, i, layout->unit, out + pick * width))
        return FALSE;
    }

  return TRUE;
}

float *
lw_gltf_accessor_read_floats (
  LwGltfFile *file, const LwJson *accessor, guint width, const guint32 *picks, gsize n_picks)
{
  Layout layout = read_layout (file, accessor, width, FALSE);
  gsize n_needed = picks != NULL && n_picks > 0 ? (gsize) picks[n_picks - 1] + 1 : n_picks;
  g_autofree float *numbers = NULL;

  if (n_needed > layout.base.count)
    lw_json_fail (accessor, _ ("%zu elements are needed, but it has %zu"), n_needed,
                  layout.base.count);
  if (!lw_gltf_file_spend (file, (guint64) n_picks * width))
    return NULL;

  numbers = g_new0 (float, MAX (n_picks * width, 1));
  if (copy_picks (&layout, picks, n_picks, numbers))
    return g_steal_pointer (&numbers);

  lw_json_fail (accessor, _ ("it holds a number that is not finite"));
  return NULL;
}

guint32 *
lw_gltf_accessor_read_indices (LwGltfFile *file, const LwJson *accessor, gsize *count)
{
  Layout layout = read_layout (file, accessor, 1, TRUE);
  guint32 *indices;

  if (!lw_gltf_file_spend (file, layout.base.count))
    return NULL;

  *count = layout.base.count;
  indices = g_new0 (guint32, MAX (*count, 1));
  for (gsize i = 0; layout.base.data != NULL && i < *count; i++)
    indices[i] = (guint32) get_number (&layout.base, i, 0);
  for (gsize i = 0; i < count_replaced (&layout); i++)
    indices[(gsize) get_number (&layout.places, i, 0)] =
      (guint32) get_number (&layout.values, i, 0);

  return indices;
}

guint
lw_gltf_accessor_get_width (const LwJson *accessor)
{
  static const char *const types[] = { "SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL };
  static const guint widths[] = { 1, 2, 3, 4, 16 };

  return widths[lw_gltf_read_choice (accessor, "type", types)];
}
