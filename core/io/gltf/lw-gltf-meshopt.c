#include "io/gltf/lw-gltf-meshopt.h"

#include "io/gltf/lw-gltf-member.h"
#include "lw-config.h"
#include "model/lw-i18n.h"

#if LW_HAVE_MESHOPT

#include <meshoptimizer.h>

typedef enum
{
  MODE_ATTRIBUTES,
  MODE_TRIANGLES,
  MODE_INDICES,
} Mode;

typedef enum
{
  FILTER_NONE,
  FILTER_OCTAHEDRAL,
  FILTER_QUATERNION,
  FILTER_EXPONENTIAL,
} Filter;

static const char *const mode_names[] = { "ATTRIBUTES", "TRIANGLES", "INDICES", NULL };
static const char *const filter_names[] = { "NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL",
                                            NULL };

static int (*const decoders[]) (void *, size_t, size_t, const unsigned char *, size_t) = {
  [MODE_ATTRIBUTES] = meshopt_decodeVertexBuffer,
  [MODE_TRIANGLES] = meshopt_decodeIndexBuffer,
  [MODE_INDICES] = meshopt_decodeIndexSequence,
};

static void (*const filters[]) (void *, size_t, size_t) = {
  [FILTER_OCTAHEDRAL] = meshopt_decodeFilterOct,
  [FILTER_QUATERNION] = meshopt_decodeFilterQuat,
  [FILTER_EXPONENTIAL] = meshopt_decodeFilterExp,
};

/* The library takes these for granted. */
static gboolean
is_allowed (Mode mode, Filter filter, gsize count, gsize stride)
{
  if (mode != MODE_ATTRIBUTES)
    return filter == FILTER_NONE && (stride == 2 || stride == 4)
           && (mode == MODE_INDICES || count % 3 == 0);
  if (filter == FILTER_OCTAHEDRAL)
    return stride == 4 || stride == 8;
  if (filter == FILTER_QUATERNION)
    return stride == 8;

  return stride > 0 && stride <= 256 && stride % 4 == 0;
}

typedef struct
{
  Mode mode;
  Filter filter;
  gsize count;
  gsize stride;
} Layout;

static Layout
read_layout (const LwJson *packing)
{
  Layout layout;

  layout.mode = lw_gltf_read_choice (packing, "mode", mode_names);
  layout.filter = lw_gltf_read_choice (packing, "filter", filter_names);
  layout.count = lw_gltf_read_size (packing, "count");
  layout.stride = lw_gltf_read_size (packing, "byteStride");

  return layout;
}

guint64
lw_gltf_meshopt_measure (const LwJson *packing)
{
  Layout layout = read_layout (packing);

  if (layout.count == 0 || !is_allowed (layout.mode, layout.filter, layout.count, layout.stride))
    lw_json_fail (packing, _ ("its count, stride, mode and filter do not go together"));

  return (guint64) layout.count * layout.stride;
}

GBytes *
lw_gltf_meshopt_unpack (const LwJson *packing, GBytes *packed)
{
  Layout layout = read_layout (packing);
  g_autofree guint8 *data = g_malloc0_n (layout.count, layout.stride);

  if (decoders[layout.mode](data, layout.count, layout.stride, g_bytes_get_data (packed, NULL),
                            g_bytes_get_size (packed))
      != 0)
    {
      lw_json_fail (packing, _ ("the compressed data is damaged"));
      return NULL;
    }

  if (layout.filter != FILTER_NONE)
    filters[layout.filter](data, layout.count, layout.stride);

  return g_bytes_new_take (g_steal_pointer (&data), layout.count * layout.stride);
}

#else

guint64
lw_gltf_meshopt_measure (const LwJson *packing)
{
  lw_json_fail (packing, _ ("this build of Lipwright cannot read meshopt compression; "
                            "export the model without it"));
  return 0;
}

GBytes *
lw_gltf_meshopt_unpack (const LwJson *packing, GBytes *packed)
{
  g_return_val_if_reached (NULL);
}

#endif
