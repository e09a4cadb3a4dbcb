#pragma once

#include <glib.h>

typedef enum
{
  LW_WRITE_DRAFT,
  LW_WRITE_SPARING, /* fails with %G_IO_ERROR_WRONG_ETAG rather than replace another's changes */
  LW_WRITE_REPLACING,
} LwWriteMode;

/* What is saved and drafted: a document, or an episode. Work is a snapshot that any thread may
 * read. */
typedef struct
{
  const char *suffix;
  gpointer (*ref) (gconstpointer work);
  void (*unref) (gpointer work);

  /* Whether the user would lose nothing by having one in place of the other. */
  gboolean (*is_same) (gconstpointer work, gconstpointer other);

  /* The file that it was read from, and the one that names it. Both are nullable. */
  const char *(*get_source) (gconstpointer work);
  const char *(*get_namesake) (gconstpointer work);

  /* A table like a document's exports. It is %NULL for work that does not save any. */
  GHashTable *(*get_exports) (gconstpointer work);

  /* Writes the file at @path and any that belong to it, with the @exports that are newer. */
  gboolean (*write) (
    gconstpointer work, GHashTable *exports, const char *path, LwWriteMode mode, GError **error);
} LwWorkKind;
