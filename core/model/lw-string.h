#pragma once

#include <glib.h>

/* Replaces the string that @place owns with a copy of the nullable @text, which may lie within it.
 * GLib has this as g_set_str() only from 2.76. */
static inline void
lw_set_string (char **place, const char *text)
{
  char *copy = g_strdup (text);

  g_free (*place);
  *place = copy;
}
