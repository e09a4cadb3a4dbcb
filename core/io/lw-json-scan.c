#include "io/lw-json-scan.h"

#include <json-glib/json-glib.h>

#include "io/lw-number.h"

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

/* @digits wraps around if there are too many. */
static inline const char *
scan_digits (const char *c, guint64 *digits)
{
  guint64 sum = *digits;

  for (; *c >= '0' && *c <= '9'; c++)
    sum = sum * 10 + (*c - '0');

  *digits = sum;
  return c;
}

const char *
lw_json_scan_number (const char *start, double *number)
{
  const char *first = start + (*start == '-');
  guint64 digits = 0;
  const char *point = scan_digits (first, &digits);
  const char *c = *point == '.' ? scan_digits (point + 1, &digits) : point;
  gssize n_digits = c - first - (*point == '.');
  gssize decimals = n_digits - (point - first);

  for (const char *zero = first; n_digits > LW_NUMBER_MAX_DIGITS && strchr ("0.", *zero); zero++)
    n_digits -= *zero == '0';

  if (*c == 'e' || *c == 'E')
    {
      char *end;
      gint64 exponent = g_ascii_strtoll (c + 1, &end, 10);

      decimals -= CLAMP (exponent, G_MININT32, G_MAXINT32);
      c = end;
    }

  /* A whole number has no negative zero. */
  if (n_digits > LW_NUMBER_MAX_DIGITS || !lw_number_from_digits (digits, decimals, number))
    *number = g_ascii_strtod (start, NULL);
  else if (*start == '-' && (digits > 0 || c != point))
    *number = -*number;

  return c;
}

char *
lw_json_unquote (LwSpan string)
{
  g_autofree char *list = NULL;
  g_autoptr (JsonNode) node = NULL;

  if (memchr (string.data, '\\', string.length) == NULL)
    return g_strndup (string.data + 1, string.length - 2);

  list = g_strdup_printf ("[%.*s]", (int) string.length, string.data);
  node = json_from_string (list, NULL);
  return g_strdup (json_array_get_string_element (json_node_get_array (node), 0));
}
