#pragma once

#include "io/lw-span.h"

/* Whether the first LW_HEAD_BYTES of @contents begin with @signature, a regular expression over
 * bytes. It must be a static string. */
gboolean lw_signature_matches (const char *signature, LwSpan contents);

/* If a file called @name with @contents is of a known kind that is not read, returns a sentence
 * that names the kind and says what to do instead. Otherwise returns %NULL. */
const char *lw_unread_kind_describe (const char *name, LwSpan contents);

/* The same from the beginning of the file at @path. */
const char *lw_unread_kind_describe_file (const char *path);

/* Fails with that sentence, if there is one. It replaces any @error that is already set, since a
 * parser's complaint about such a file helps nobody. */
gboolean lw_unread_kind_check (const char *path, GError **error);
