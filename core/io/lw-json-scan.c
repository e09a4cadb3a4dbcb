#include "io/lw-json-scan.h"

static const char *
skip_string (const char *opening)
{
  const char *c = opening + 1;

  while (*(c += strcspn (c, "\"\\")) == '\\')
    c += 2;

  return c + 1;
}

const char *
lw_json_skip_value (const char *c)
{
  int depth = 0;

  if (*c == '"')
    return skip_string (c);
  if (*c != '[' && *c != '{')
    return c + strcspn (c, " \t\r\n,]}");

  do
    {
      c += strcspn (c, "\"[]{}");
      depth += (*c == '[' || *c == '{') - (*c == ']' || *c == '}');
      c = *c == '"' ? skip_string (c) : c + 1;
    }
  while (depth > 0);

  return c;
}

int
lw_json_get_escaped_unit (const char *c)
{
  int unit = 0;

  if (c[0] != '\\' || c[1] != 'u')
    return -1;

  for (int i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (c[i]))
        return -1;
      unit = 16 * unit + g_ascii_xdigit_value (c[i]);
    }

  return unit;
}

/* Returns the end of the escape at @c. */
static const char *
append_escaped (GString *out, const char *c)
{
  static const char letters[] = "\"\\/bfnrt";
  static const char meanings[] = "\"\\/\b\f\n\r\t";
  int unit = lw_json_get_escaped_unit (c);

  if (unit < 0)
    {
      g_string_append_c (out, meanings[strcspn (letters, (char[]){ c[1], '\0' })]);
      return c + 2;
    }

  if (unit >= 0xd800 && unit < 0xdc00)
    {
      c += 6;
      unit = 0x10000 + (unit - 0xd800) * 0x400 + (lw_json_get_escaped_unit (c) - 0xdc00);
    }

  g_string_append_unichar (out, unit);
  return c + 6;
}

char *
lw_json_unquote (const char *opening)
{
  GString *text = g_string_new (NULL);

  for (const char *c = opening + 1;; c = append_escaped (text, c))
    {
      gsize length = strcspn (c, "\"\\");

      g_string_append_len (text, c, (gssize) length);
      c += length;
      if (*c == '"')
        return g_string_free (text, FALSE);
    }
}
