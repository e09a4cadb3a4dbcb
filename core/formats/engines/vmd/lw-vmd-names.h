#pragma once

#include "model/lw-arkit.h"
#include "model/lw-notes.h"
#include "model/lw-time.h"

/* The file holds no rate. */
#define LW_VMD_RATE LW_RATE (30)

/* A VMD holds its names in Shift-JIS, in fields of a fixed size. */

#define LW_VMD_MODEL_NAME_BYTES 20
#define LW_VMD_NAME_BYTES 15

#define LW_VMD_HEAD "頭"

/* Between a vowel of VRM and its Japanese morph. The second also restores one of ARKit's names that
 * was cut. Any other name is returned as it is. */
const char *lw_vmd_get_morph (const char *shape, gboolean is_vrm0);
const char *lw_vmd_get_shape (const char *morph);

/* Whether @morph is one of MMD's own blinks or winks, and does what ARKit's @blink does. */
gboolean lw_vmd_closes_eye (const char *morph, LwArkit blink);

/* @field ends with a zero. One that is no Shift-JIS gets escapes, so that it stays distinct. */
char *lw_vmd_decode_name (const char *field);

/* Returns the field: @size bytes padded with zeros, and one more zero. A longer name is cut, with a
 * note. Fails for a name that Shift-JIS cannot spell. */
char *lw_vmd_encode_name (const char *name, gsize size, LwNotes *notes, GError **error);

/* The fields for the names of @morphs, which are channels. Fails too if two would be equal. */
GPtrArray *lw_vmd_encode_morph_names (const GPtrArray *morphs, LwNotes *notes, GError **error);
