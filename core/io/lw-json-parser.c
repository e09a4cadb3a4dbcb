#include "io/lw-json-parser.h"

#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* json-glib reads a longer integer as -1. */
#define MAX_INTEGER_DIGITS 18

static gboolean
fail_at (LwInput *input, const char *position, const char *cause)
{
  return lw_input_fail (input, lw_input_get_line (input, position), "%s", cause);
}

/* The UTF-16 unit that @c escapes as \uXXXX, or -1. */
static int
get_escaped_unit (const char *c)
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

/* Returns 0 unless the escape at @c stands for a character that a string can hold. json-glib
 * aborts on half a surrogate pair, and reads the \1 of a Windows path as octal. */
static gsize
measure_escape (const char *c)
{
  int unit = get_escaped_unit (c);

  if (c[1] != '\0' && strchr ("\"\\/bfnrt", c[1]) != NULL)
    return 2;
  if (unit >= 0xd800 && unit < 0xdc00)
    return (get_escaped_unit (c + 6) & 0xfc00) == 0xdc00 ? 12 : 0;

  return unit > 0 && g_unichar_validate (unit) ? 6 : 0;
}

/* Returns the closing quote, or %NULL after an error. */
static const char *
skip_string (LwInput *input, const char *opening)
{
  const char *c = opening + 1;

  while (*(c += strcspn (c, "\"\\")) == '\\' && measure_escape (c) > 0)
    c += measure_escape (c);

  if (*c == '"')
    return c;

  if (get_escaped_unit (c) >= 0)
    fail_at (input, c, _ ("a string holds a NUL, or half of a character"));
  else if (*c == '\\')
    fail_at (input, c, _ ("a backslash begins no valid escape; in a path, write it twice"));
  else
    fail_at (input, opening, _ ("the file ends inside a string; it may be cut short"));
  return NULL;
}

static const char *
skip_digits (const char *c)
{
  while (g_ascii_isdigit (*c))
    c++;

  return c;
}

static gboolean
is_number (LwSpan word)
{
  const char *digits = word.data + (*word.data == '-');
  const char *c = skip_digits (digits);
  gsize n_digits = c - digits;

  if (n_digits == 0 || (*digits == '0' && n_digits > 1))
    return FALSE;

  if (*c == '.')
    c = skip_digits (c + 1);
  if (*c == 'e' || *c == 'E')
    c = skip_digits (c + 1 + (c[1] == '+' || c[1] == '-'));

  return c == lw_span_end (word) && g_ascii_isdigit (c[-1]);
}

static gboolean
is_long_integer (LwSpan word)
{
  const char *digits = word.data + (*word.data == '-');

  return lw_span_end (word) - digits > MAX_INTEGER_DIGITS + (*digits < '9')
         && skip_digits (digits) == lw_span_end (word);
}

/* Python writes this for a number that is missing. */
static gboolean
begins_with_nan (const char *c)
{
  return strncmp (c, "NaN", 3) == 0;
}

/* Returns the last character of a bare word or number, or %NULL if json-glib would misread it. */
static const char *
skip_scalar (LwInput *input, const char *start)
{
  LwSpan word = { start, strcspn (start, " \t\r\n,:[]{}\"") };

  if (is_long_integer (word))
    {
      lw_input_fail_limit (input, lw_input_get_line (input, start),
                           _ ("the whole number %s is too large; put it in quotes"),
                           lw_span_excerpt (word).text);
      return NULL;
    }

  if (is_number (word) || lw_span_is (word, "true") || lw_span_is (word, "false")
      || lw_span_is (word, "null")
      || (word.length == 3 && begins_with_nan (start) && !input->is_strict))
    return lw_span_end (word) - 1;

  lw_input_fail_expected (input, lw_input_get_line (input, start),
                          _ ("a JSON value or a finite number"), word);
  return NULL;
}

/* json-glib overflows its stack on deep nesting and accepts much that is not JSON, so the text is
 * vetted first. Appends to @ends the offset just past each top-level value. */
static gboolean
vet (LwInput *input, GArray *ends)
{
  const char *end = lw_span_end (input->text);
  int n_values = 0;
  int depth = 0;

  for (const char *c = input->text.data; c < end; c++)
    {
      switch (*c)
        {
        case ' ':
        case '\t':
        case '\r':
        case '\n':
        case ',':
          continue;
        case ':':
          n_values--; /* That was a member's name. */
          continue;
        case ']':
        case '}':
          if (--depth < 0)
            return fail_at (input, c, _ ("a bracket closes nothing"));
          if (depth == 0)
            g_array_append_vals (ends, &(gsize){ c + 1 - input->text.data }, 1);
          continue;
        case '[':
        case '{':
          if (++depth > LW_MAX_TREE_DEPTH)
            return lw_input_fail_limit (input, lw_input_get_line (input, c),
                                        _ ("the nesting is deeper than the limit of %d levels"),
                                        LW_MAX_TREE_DEPTH);
          break;
        default:
          if (depth == 0)
            return fail_at (input, c, _ ("there is text outside the JSON brackets"));
          c = *c == '"' ? skip_string (input, c) : skip_scalar (input, c);
          if (c == NULL)
            return FALSE;
        }

      if (++n_values > LW_MAX_TREE_VALUES + 1)
        return lw_input_fail_limit (
          input, 0, _ ("there are more values than the limit of 6 million for JSON and XML"));
    }

  return (depth == 0 && ends->len > 0)
         || fail_at (input, end, _ ("the JSON ends too soon; the file may be cut short"));
}

/* A copy of the vetted @part with null for each bare NaN, or %NULL if it needs none. */
static char *
replace_nans (LwInput *input, LwSpan part)
{
  const char *copied = part.data;
  GString *text;

  if (g_strstr_len (part.data, part.length, "NaN") == NULL)
    return NULL;

  text = g_string_sized_new (part.length);
  for (const char *c = part.data; c < lw_span_end (part); c++)
    if (*c == '"')
      {
        c = skip_string (input, c);
        g_assert (c != NULL);
      }
    else if (begins_with_nan (c))
      {
        g_string_append (g_string_append_len (text, copied, c - copied), "null");
        copied = c + 3;
      }

  return g_string_free (g_string_append_len (text, copied, lw_span_end (part) - copied), FALSE);
}

static JsonNode *
parse_part (LwInput *input, LwSpan part)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *message = NULL;
  g_autofree char *replaced = replace_nans (input, part);
  LwSpan text = replaced != NULL ? lw_span (replaced) : part;
  const char *cause;
  guint64 line = 1;

  if (json_parser_load_from_data (parser, text.data, text.length, &error))
    return json_parser_steal_root (parser);

  /* It reads "<data>:LINE:COLUMN: cause", and may cut a quoted string inside a character. */
  message = g_utf8_make_valid (error->message, -1);
  cause = strstr (message, ": ");
  if (cause != NULL && strchr (message, ':') < cause)
    line = g_ascii_strtoull (strchr (message, ':') + 1, NULL, 10);
  lw_input_fail (input, lw_input_get_line (input, part.data) + line - 1,
                 _ ("this is not valid JSON (%s)"), cause ? cause + 2 : message);

  return NULL;
}

JsonNode *
lw_json_parse (LwInput *input)
{
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (gsize));
  g_autoptr (JsonArray) values = json_array_new ();
  const char *start;

  if (!lw_input_check_tree_size (input, input->text.length))
    return NULL;

  if (!lw_input_check_text (input) || !vet (input, ends))
    return NULL;

  start = input->text.data;
  for (guint i = 0; i < ends->len; i++)
    {
      const char *end = input->text.data + g_array_index (ends, gsize, i);
      JsonNode *value =
        parse_part (input, lw_span_between (start + strspn (start, ", \t\r\n"), end));

      if (value == NULL || ends->len == 1)
        return value;
      json_array_add_element (values, value);
      start = end;
    }

  return json_node_init_array (json_node_alloc (), values);
}
