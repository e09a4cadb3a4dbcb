#pragma once

#include "io/lw-span.h"

/* Steps through text that has passed lw_json_parse(), and so checks nothing. */

static inline const char *
lw_json_skip_blanks (const char *c)
{
  for (;; c++)
    {
      if (*c == '\n')
        return c + strspn (c, " \t\r\n"); /* Indentation can be most of a file. */
      if (*c != ' ' && *c != '\t' && *c != '\r')
        return c;
    }
}

/* From the end of a name or a value to the next one, or else to the closing bracket. */
static inline const char *
lw_json_skip_gap (const char *c)
{
  for (c = lw_json_skip_blanks (c); *c == ',' || *c == ':';)
    c = lw_json_skip_blanks (c + 1);

  return c;
}

/* Returns the end of the value that begins at @c. */
const char *lw_json_skip_value (const char *c);

/* From the quote of a member's name to its value. */
static inline const char *
lw_json_skip_name (const char *c)
{
  return lw_json_skip_gap (lw_json_skip_value (c));
}

/* The UTF-16 unit that @c escapes as \uXXXX, or -1. This one takes any text. */
int lw_json_get_escaped_unit (const char *c);

/* The text of the string whose quote is at @opening. */
char *lw_json_unquote (const char *opening);
