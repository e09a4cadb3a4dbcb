#pragma once

#include "io/lw-json.h"

/* Compressed buffer views. @packing is a view's EXT_meshopt_compression. */

/* Checks @packing, recording any error, and returns how many bytes the view will take. */
guint64 lw_gltf_meshopt_measure (const LwJson *packing);

/* Decodes a view that has passed that check. Returns %NULL after an error. */
GBytes *lw_gltf_meshopt_unpack (const LwJson *packing, GBytes *packed);
