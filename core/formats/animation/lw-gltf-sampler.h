#pragma once

#include "io/gltf/lw-gltf-file.h"

/* The keys of one sampler of a glTF animation. A cubic spline has become lines between frames. */
typedef struct
{
  GArray *times;  /* rising doubles */
  GArray *values; /* floats: a row of @width for each of those */
  guint width;
  gboolean is_stepped;
} LwGltfSampler;

/* Each key holds @width numbers, in elements of @element_width. Start from all zeros. Returns
 * %FALSE after recording an error. */
gboolean lw_gltf_sampler_read (
  LwGltfSampler *self, LwGltfFile *file, const LwJson *json, guint width, guint element_width);
void lw_gltf_sampler_clear (LwGltfSampler *self);

static inline const float *
lw_gltf_sampler_get_row (const LwGltfSampler *self, gsize key)
{
  return &g_array_index (self->values, float, key * self->width);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwGltfSampler, lw_gltf_sampler_clear)
