#pragma once

#include <glib.h>
#include <string.h>

/* Little-endian fields of binary files. */

static inline void
lw_binary_append_u32 (GString *out, guint32 number)
{
  guint32 little = GUINT32_TO_LE (number);

  g_string_append_len (out, (const char *) &little, sizeof little);
}

static inline void
lw_binary_append_float (GString *out, float number)
{
  guint32 bits;

  memcpy (&bits, &number, sizeof bits);
  lw_binary_append_u32 (out, bits);
}
