#pragma once

#include "io/lw-span.h"

/* g_string_append_len() with no call while there is room, for the short words between millions of
 * numbers. GLib does this itself from version 2.76 on. */
static inline void
lw_append_span (GString *out, LwSpan text)
{
  if (G_UNLIKELY (out->len + text.length >= out->allocated_len))
    {
      g_string_append_len (out, text.data, (gssize) text.length);
      return;
    }

  memcpy (out->str + out->len, text.data, text.length);
  out->len += text.length;
  out->str[out->len] = '\0';
}

static inline void
lw_append (GString *out, const char *text)
{
  lw_append_span (out, lw_span (text));
}
