#pragma once

#include "io/lw-span.h"

/* Edits JSON as text, so that all else in a user's file stays byte for byte. The text must have
 * passed lw_json_parse(). A path is a %NULL-ended list of member names, matched exactly. */

/* The value at @path within @value. Its data is %NULL if there is none. */
LwSpan lw_json_text_find (LwSpan value, const char *const *path);

/* Steps @element, which starts as all zeros, through @array. Returns %FALSE at the end. */
gboolean lw_json_text_next (LwSpan array, LwSpan *element);

/* Whether @value is the string @text. */
gboolean lw_json_text_is (LwSpan value, const char *text);

/* Puts @json at @path, in place of the old value or after the last member, with any objects that
 * are missing on the way. Returns %FALSE if something on the way is not an object. */
gboolean lw_json_text_set (GString *text, const char *const *path, const char *json);
