#pragma once

#include "io/gltf/lw-gltf-file.h"

/* Reading a glTF accessor, whether plain, interleaved, quantised, sparse or without data. Each
 * function returns a new array, or %NULL after recording an error. */

/* The elements at @picks, which rise, or the first @n_picks if that is %NULL. Each has @width
 * finite numbers. */
float *lw_gltf_accessor_read_floats (
  LwGltfFile *file, const LwJson *accessor, guint width, const guint32 *picks, gsize n_picks);

/* All of an accessor of unsigned whole numbers. */
guint32 *lw_gltf_accessor_read_indices (LwGltfFile *file, const LwJson *accessor, gsize *count);

/* The numbers in each element. */
guint lw_gltf_accessor_get_width (const LwJson *accessor);
