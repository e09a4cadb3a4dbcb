#pragma once

#include <glib.h>

/* Input past any of these is refused by name. docs/formats.md lists them for users. */

#define LW_MAX_FILE_BYTES ((goffset) 1 << 30)
#define LW_MAX_EXPORT_BYTES ((guint64) 4 << 30)

/* Trees take many times the file's size. The bulk of JSON is not in one, so it has no limit of
 * bytes, and its numbers count only towards the length of their list. */
#define LW_MAX_TREE_BYTES ((gsize) 128 << 20)
#define LW_MAX_TREE_DEPTH 256
#define LW_MAX_TREE_VALUES 6000000
#define LW_MAX_LIST_ITEMS 50000000 /* two keys a frame, at the limits of time and rate */

/* Of a title or notes, above the first row of a table. */
#define LW_MAX_TITLE_LINES 30

#define LW_MAX_HOURS 6
#define LW_MAX_SECONDS (LW_MAX_HOURS * 3600.0)
#define LW_MAX_CHANNELS 4096
#define LW_MIN_FPS 1
#define LW_MAX_FPS 1000

/* Frames times curves, of those that a bake makes from a file's few keys or cues. */
#define LW_MAX_BAKED_VALUES 120000000

/* A model can use its data many times over, compress it or leave it implied, so what it unpacks to
 * is counted, in numbers: any file may take the first amount, and more for each of its bytes. */
#define LW_MODEL_NUMBERS ((guint64) 32000000)
#define LW_MODEL_NUMBERS_PER_BYTE 16
#define LW_MAX_MODEL_NUMBERS ((guint64) 500000000)
#define LW_MAX_MODEL_ITEMS 500000 /* in each of a glTF file's lists */
#define LW_MAX_MODEL_PARTS 4096
#define LW_MAX_MODEL_MORPHS 100000 /* over all parts */
#define LW_MAX_MODEL_NAME_BYTES 1024
#define LW_MAX_MODEL_METRES 1e6
#define LW_MAX_MODEL_WEIGHT 10000
