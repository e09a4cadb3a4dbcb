#pragma once

#include "model/lw-notes.h"

/* A VMD holds its names in Shift-JIS, in fields of a fixed size. */

#define LW_VMD_MODEL_NAME_BYTES 20
#define LW_VMD_NAME_BYTES 15

/* Returns the field: @size bytes padded with zeros, and one more zero. A longer name is cut, with a
 * note. Fails for a name that Shift-JIS cannot spell. */
char *lw_vmd_encode_name (const char *name, gsize size, LwNotes *notes, GError **error);

/* The fields for the names of @morphs, which are channels. Fails too if two would be equal. */
GPtrArray *lw_vmd_encode_morph_names (const GPtrArray *morphs, LwNotes *notes, GError **error);
