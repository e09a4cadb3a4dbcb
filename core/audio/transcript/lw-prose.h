#pragma once

#include "io/lw-span.h"

/* What the readers of a script's directions and of its names share. */

/* Overwrites @part, which lies within @text, with spaces. */
static inline void
lw_prose_blank (char *text, LwSpan part)
{
  memset (text + (part.data - text), ' ', part.length);
}

static inline guint
lw_prose_count_words (LwSpan text)
{
  guint count = 1;

  for (gsize i = 1; i < text.length; i++)
    count += g_ascii_isspace (text.data[i - 1]) && !g_ascii_isspace (text.data[i]);

  return count;
}

/* A capital, or a letter of a script that has none. */
static inline gboolean
lw_prose_can_begin_sentence (const char *p)
{
  return g_unichar_isalpha (g_utf8_get_char (p)) && !g_unichar_islower (g_utf8_get_char (p));
}
