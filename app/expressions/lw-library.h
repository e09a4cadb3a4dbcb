#pragma once

#include <gio/gio.h>

#include "face/lw-expression-library.h"

/* The expression library that every window shows. It is read on another thread, and again when the
 * user's data folders change; at first it has only the built-in expressions.
 *
 * Signal: "changed" (), after each reading. */
#define LW_TYPE_LIBRARY (lw_library_get_type ())
G_DECLARE_FINAL_TYPE (LwLibrary, lw_library, LW, LIBRARY, GObject)

/* Do not unref it. */
LwLibrary *lw_library_get (void);

void lw_library_read (LwLibrary *self);

/* These, and any entry, last until "changed". */
const LwExpressionLibrary *lw_library_get_expressions (LwLibrary *self);
const LwNotes *lw_library_get_notes (LwLibrary *self);

/* As lw_expression_library_find(), for a command that cannot wait: if @asset may be in what is
 * still being read, that is read here and now. */
const LwExpressionEntry *lw_library_find (LwLibrary *self, const char *asset);

/* The entry of exactly that @asset, or %NULL. */
const LwExpressionEntry *lw_library_get_entry (LwLibrary *self, const char *asset);
