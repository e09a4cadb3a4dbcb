#include "io/lw-json.h"

#include <math.h>

#include "io/lw-number.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* json-glib reads a longer integer as -1. */
#define MAX_INTEGER_DIGITS 18

gboolean
lw_json_is_likely (const LwInput *input)
{
  const char *c = input->text.data + strspn (input->text.data, " \t\r\n");

  if (*c != '{' && *c != '[')
    return FALSE;

  /* A title such as "[Take 3]" is not JSON. */
  c += 1 + strspn (c + 1, " \t\r\n");
  return !g_ascii_isalpha (*c);
}

gboolean
lw_json_mentions (const LwInput *input, const char *member)
{
  /* Larger files are refused, and only need to be recognised. */
  LwSpan rest = { input->text.data, MIN (input->text.length, LW_MAX_TREE_BYTES) };
  gsize length = strlen (member);

  if (!lw_json_is_likely (input))
    return FALSE;

  for (lw_span_cut (&rest, '"'); rest.length > length; lw_span_cut (&rest, '"'))
    if (rest.data[length] == '"' && lw_span_has_prefix (rest, member))
      return TRUE;

  return FALSE;
}

static gboolean
fail_at (LwInput *input, const char *position, const char *cause)
{
  return lw_input_fail (input, lw_input_get_line (input, position), "%s", cause);
}

/* Returns the closing quote, or %NULL after an error. */
static const char *
skip_string (LwInput *input, const char *opening)
{
  const char *end = lw_span_end (input->text);

  for (const char *c = opening + 1; c < end; c++)
    {
      if (*c == '"')
        return c;
      if (*c == '\\' && strncmp (++c, "u0000", 5) == 0)
        {
          fail_at (input, c, _ ("a string holds a NUL character"));
          return NULL;
        }
    }

  fail_at (input, opening, _ ("the file ends inside a string; it may be cut short"));
  return NULL;
}

/* Returns the last character of a bare word or number, or %NULL if json-glib would misread it. */
static const char *
skip_scalar (LwInput *input, const char *start)
{
  LwSpan word = { start, MAX (1, strcspn (start, " \t\r\n,:[]{}\"")) };
  const char *digits = start + (*start == '-');
  gsize n_digits = strspn (digits, "0123456789");
  gboolean is_integer = digits + n_digits == lw_span_end (word);
  gboolean is_valid;

  if (n_digits == 0)
    is_valid = lw_span_is (word, "true") || lw_span_is (word, "false") || lw_span_is (word, "null");
  else
    is_valid =
      strspn (start, "0123456789+-.eE") == word.length && (digits[0] != '0' || n_digits == 1)
      && (!is_integer || n_digits <= MAX_INTEGER_DIGITS || (n_digits == 19 && digits[0] < '9'));

  if (is_valid)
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
  guint n_values = 0;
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

static JsonNode *
parse_part (LwInput *input, LwSpan part)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) error = NULL;
  const char *cause;
  guint64 line = 1;

  if (json_parser_load_from_data (parser, part.data, part.length, &error))
    return json_parser_steal_root (parser);

  /* The message reads "<data>:LINE:COLUMN: cause". */
  cause = strstr (error->message, ": ");
  if (cause != NULL && strchr (error->message, ':') < cause)
    line = g_ascii_strtoull (strchr (error->message, ':') + 1, NULL, 10);
  lw_input_fail (input, lw_input_get_line (input, part.data) + line - 1,
                 _ ("this is not valid JSON (%s)"), cause ? cause + 2 : error->message);

  return NULL;
}

static JsonNode *
parse (LwInput *input)
{
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (gsize));
  g_autoptr (JsonArray) values = json_array_new ();
  const char *start = input->text.data;
  const char *invalid;

  if (input->text.length > LW_MAX_TREE_BYTES)
    lw_input_fail_limit (input, 0, _ ("the file is over the limit of 128 MiB for JSON and XML"));
  else if (!g_utf8_validate_len (input->text.data, input->text.length, &invalid))
    fail_at (input, invalid,
             _ ("the text is not valid UTF-8; name its encoding with the encoding option"));
  if (!lw_input_ok (input) || !vet (input, ends))
    return NULL;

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

LwJson
lw_json_get_root (LwInput *input)
{
  if (input->json == NULL && lw_input_ok (input))
    input->json = parse (input);

  return (LwJson){ input, input->json };
}

LwJson
lw_json_get_list (LwInput *input)
{
  LwJson root = lw_json_get_root (input);

  if (lw_json_is_object (&root))
    {
      g_autoptr (JsonArray) list = json_array_new ();

      json_array_add_element (list, input->json);
      input->json = json_node_init_array (json_node_alloc (), list);
    }

  return lw_json_get_root (input);
}

JsonNode *
lw_json_parse_trusted (const char *text)
{
  return json_from_string (text, NULL);
}

static void
append_path (GString *path, const LwJson *self)
{
  if (self->parent == NULL)
    return;

  append_path (path, self->parent);
  if (self->name == NULL)
    g_string_append_printf (path, "[%u]", self->index);
  else
    g_string_append_printf (path, "%s%s", path->len > 0 ? "." : "", self->name);
}

gboolean
lw_json_fail (const LwJson *self, const char *format, ...)
{
  g_autoptr (GString) message = g_string_new (NULL);
  va_list args;

  append_path (message, self);
  if (message->len > 0)
    g_string_append (message, ": ");

  va_start (args, format);
  g_string_append_vprintf (message, format, args);
  va_end (args);

  return lw_input_fail (self->input, 0, "%s", message->str);
}

static gboolean
holds (const LwJson *self, GType type)
{
  return self->node != NULL && json_node_get_value_type (self->node) == type;
}

static void
fail_expected (const LwJson *self, const char *what)
{
  if (self->node == NULL)
    lw_json_fail (self, _ ("expected %s, found nothing"), what);
  else if (holds (self, G_TYPE_STRING))
    lw_json_fail (self, _ ("expected %s, found “%s”"), what,
                  lw_span_excerpt (lw_span (json_node_get_string (self->node))).text);
  else
    lw_json_fail (self, _ ("expected %s"), what);
}

gboolean
lw_json_is_array (const LwJson *self)
{
  return self->node != NULL && JSON_NODE_HOLDS_ARRAY (self->node);
}

gboolean
lw_json_is_object (const LwJson *self)
{
  return self->node != NULL && JSON_NODE_HOLDS_OBJECT (self->node);
}

static JsonNode *
unless_null (JsonNode *node)
{
  return node != NULL && !JSON_NODE_HOLDS_NULL (node) ? node : NULL;
}

LwJson
lw_json_get_member (const LwJson *self, const char *name)
{
  JsonNode *node = NULL;
  JsonNode *candidate;
  JsonObjectIter iter;
  const char *other;

  if (lw_json_is_object (self))
    {
      node = json_object_get_member (json_node_get_object (self->node), name);
      json_object_iter_init_ordered (&iter, json_node_get_object (self->node));
      while (node == NULL && json_object_iter_next_ordered (&iter, &other, &candidate))
        if (g_ascii_strcasecmp (name, other) == 0)
          node = candidate;
    }
  else if (self->node != NULL)
    {
      fail_expected (self, _ ("an object"));
    }

  return (LwJson){ self->input, unless_null (node), self, name };
}

LwJson
lw_json_get_any_member (const LwJson *self, const char *const *names)
{
  for (const char *const *name = names; *name != NULL; name++)
    {
      LwJson member = lw_json_get_member (self, *name);

      if (member.node != NULL)
        return member;
    }

  return lw_json_get_member (self, names[0]);
}

LwJson
lw_json_get_element (const LwJson *self, guint index)
{
  JsonNode *node = index < lw_json_get_length (self)
                     ? json_array_get_element (json_node_get_array (self->node), index)
                     : NULL;

  return (LwJson){ self->input, unless_null (node), self, NULL, index };
}

guint
lw_json_get_length (const LwJson *self)
{
  if (lw_json_is_array (self))
    return json_array_get_length (json_node_get_array (self->node));

  fail_expected (self, _ ("a list"));
  return 0;
}

double
lw_json_get_number (const LwJson *self)
{
  double number;

  if (holds (self, G_TYPE_DOUBLE) || holds (self, G_TYPE_INT64))
    {
      number = json_node_get_double (self->node);
      if (isfinite (number))
        return number;
    }
  else if (holds (self, G_TYPE_STRING)
           && lw_number_parse (lw_span_trim (lw_span (json_node_get_string (self->node))), &number))
    {
      return number;
    }

  fail_expected (self, _ ("a finite number"));
  return 0;
}

const char *
lw_json_get_string (const LwJson *self)
{
  if (holds (self, G_TYPE_STRING))
    return json_node_get_string (self->node);

  fail_expected (self, _ ("text"));
  return "";
}

double
lw_json_read_number (const LwJson *self, const char *name)
{
  LwJson member = lw_json_get_member (self, name);

  return lw_json_get_number (&member);
}

double
lw_json_read_number_or (const LwJson *self, const char *name, double fallback)
{
  LwJson member = lw_json_get_member (self, name);

  return member.node != NULL ? lw_json_get_number (&member) : fallback;
}

const char *
lw_json_read_string (const LwJson *self, const char *name)
{
  LwJson member = lw_json_get_member (self, name);

  return lw_json_get_string (&member);
}

const char *
lw_json_read_string_or (const LwJson *self, const char *name, const char *fallback)
{
  LwJson member = lw_json_get_member (self, name);

  return member.node != NULL ? lw_json_get_string (&member) : fallback;
}
