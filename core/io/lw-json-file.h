#pragma once

#include <json-glib/json-glib.h>

#include "io/lw-span.h"

/* A list or an object of this many bytes is measured once, so that stepping over it is free. */
#define LW_JSON_LONG_BYTES 256

typedef struct
{
  const char *end;
  guint length;
  gboolean is_nested;
  GArray *offsets; /* of a list's elements, as far as they have been asked for; nullable */
} LwJsonExtent;

/* Text that is known to be JSON within the limits, and what it takes to find one's way in it. */
typedef struct _LwJsonFile
{
  /* The object at the top. Unless the input is strict, each list in it holds only its own offset in
   * the text. It is a null node if the text is a list, several values in a row, or an object too
   * large for a tree. */
  JsonNode *tree;
  LwJsonExtent top;    /* of the values in a row */
  GHashTable *extents; /* of what is long, by its opening bracket */

  /* The members whose name another of their object has too, by its quote. The first leads to the
   * value of the last, as in json-glib, and the others to %NULL. It is %NULL if there are none. */
  GHashTable *twins;

  /* The ends of these need not be looked for again. */
  LwSpan last_container;
  LwSpan last_number;

  GStringChunk *strings; /* those that were asked for */
} LwJsonFile;

LwJsonFile *lw_json_file_new (void);
void lw_json_file_free (LwJsonFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwJsonFile, lw_json_file_free)
