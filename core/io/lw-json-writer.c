#include "io/lw-json-writer.h"

#include <math.h>

#include "io/lw-json.h"
#include "io/lw-number.h"

void
lw_json_append_string (GString *out, const char *text)
{
  g_string_append_c (out, '"');

  for (const char *c = text; *c != '\0'; c++)
    {
      if (*c == '"' || *c == '\\')
        g_string_append_c (out, '\\');

      if (*c == '\n')
        g_string_append (out, "\\n");
      else if ((guchar) *c < ' ')
        g_string_append_printf (out, "\\u%04x", *c);
      else
        g_string_append_c (out, *c);
    }

  g_string_append_c (out, '"');
}

static gboolean
is_inline (const LwJsonWriter *self)
{
  return self->inline_depth > 0 && self->depth >= self->inline_depth;
}

static void
break_line (LwJsonWriter *self)
{
  g_string_append_c (self->out, '\n');
  for (guint i = 0; i < 2 * self->depth; i++)
    g_string_append_c (self->out, ' ');
}

static void
begin_value (LwJsonWriter *self, const char *name)
{
  if (self->has_sibling)
    g_string_append_c (self->out, ',');

  if (self->depth > 0 && !is_inline (self))
    break_line (self);
  else if (self->has_sibling)
    g_string_append_c (self->out, ' ');

  if (name != NULL)
    {
      lw_json_append_string (self->out, name);
      g_string_append (self->out, ": ");
    }
  self->has_sibling = TRUE;
}

void
lw_json_begin (LwJsonWriter *self, const char *name, char bracket)
{
  begin_value (self, name);
  g_string_append_c (self->out, bracket);
  self->depth++;
  self->has_sibling = FALSE;
}

void
lw_json_begin_inline (LwJsonWriter *self, const char *name, char bracket)
{
  lw_json_begin (self, name, bracket);
  if (self->inline_depth == 0)
    self->inline_depth = self->depth;
}

void
lw_json_end (LwJsonWriter *self, char bracket)
{
  gboolean was_inline = is_inline (self);

  if (self->inline_depth == self->depth)
    self->inline_depth = 0;
  self->depth--;

  if (self->has_sibling && !was_inline)
    break_line (self);
  g_string_append_c (self->out, bracket);
  if (self->depth == 0 && !was_inline)
    g_string_append_c (self->out, '\n');
  self->has_sibling = TRUE;
}

void
lw_json_put_raw (LwJsonWriter *self, const char *name, const char *json)
{
  begin_value (self, name);
  g_string_append (self->out, json);
}

void
lw_json_put_string (LwJsonWriter *self, const char *name, const char *text)
{
  begin_value (self, name);
  if (text != NULL)
    lw_json_append_string (self->out, text);
  else
    g_string_append (self->out, "null");
}

void
lw_json_put_boolean (LwJsonWriter *self, const char *name, gboolean value)
{
  lw_json_put_raw (self, name, value ? "true" : "false");
}

void
lw_json_put_integer (LwJsonWriter *self, const char *name, gint64 number)
{
  begin_value (self, name);
  g_string_append_printf (self->out, "%" G_GINT64_FORMAT, number);
}

void
lw_json_put_number (LwJsonWriter *self, const char *name, double number, int decimals)
{
  begin_value (self, name);
  lw_number_append_real (self->out, number, decimals);
}

void
lw_json_put_exact_number (LwJsonWriter *self, const char *name, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.15g", number), NULL) != number)
    g_ascii_dtostr (text, sizeof text, number);
  if (strpbrk (text, ".e") == NULL)
    g_strlcat (text, ".0", sizeof text);

  lw_json_put_raw (self, name, isfinite (number) ? text : "null");
}

static void put_node (LwJsonWriter *self, const char *name, JsonNode *node);

static guint
put_members_except (LwJsonWriter *self, JsonNode *object, const char *const *names)
{
  JsonObjectIter iter;
  const char *name;
  JsonNode *member;
  guint count = 0;

  json_object_iter_init_ordered (&iter, json_node_get_object (object));
  while (json_object_iter_next_ordered (&iter, &name, &member))
    {
      const char *const *excluded = names;

      while (excluded && *excluded && g_ascii_strcasecmp (*excluded, name) != 0)
        excluded++;
      if (excluded && *excluded)
        continue;

      put_node (self, name, member);
      count++;
    }

  return count;
}

static void
put_node (LwJsonWriter *self, const char *name, JsonNode *node)
{
  GType type = json_node_get_value_type (node);

  if (JSON_NODE_HOLDS_OBJECT (node))
    {
      lw_json_begin_inline (self, name, '{');
      put_members_except (self, node, NULL);
      lw_json_end (self, '}');
    }
  else if (JSON_NODE_HOLDS_ARRAY (node))
    {
      JsonArray *array = json_node_get_array (node);

      lw_json_begin_inline (self, name, '[');
      for (guint i = 0; i < json_array_get_length (array); i++)
        put_node (self, NULL, json_array_get_element (array, i));
      lw_json_end (self, ']');
    }
  else if (type == G_TYPE_DOUBLE)
    lw_json_put_exact_number (self, name, json_node_get_double (node));
  else if (type == G_TYPE_INT64)
    lw_json_put_integer (self, name, json_node_get_int (node));
  else if (type == G_TYPE_BOOLEAN)
    lw_json_put_boolean (self, name, json_node_get_boolean (node));
  else
    lw_json_put_string (self, name, type == G_TYPE_STRING ? json_node_get_string (node) : NULL);
}

void
lw_json_put_members (LwJsonWriter *self, const char *object)
{
  g_autoptr (JsonNode) node = object != NULL ? lw_json_parse_trusted (object) : NULL;

  if (node != NULL && JSON_NODE_HOLDS_OBJECT (node))
    put_members_except (self, node, NULL);
}

char *
lw_json_print_node (JsonNode *node)
{
  LwJsonWriter writer = { g_string_new (NULL) };

  put_node (&writer, NULL, node);
  return g_string_free (writer.out, FALSE);
}

char *
lw_json_print_others (JsonNode *object, const char *const *names)
{
  LwJsonWriter writer = { g_string_new (NULL) };
  guint count;

  lw_json_begin_inline (&writer, NULL, '{');
  count = put_members_except (&writer, object, names);
  lw_json_end (&writer, '}');

  return g_string_free (writer.out, count == 0);
}

void
lw_json_put_notes (LwJsonWriter *self, const char *name, const LwNotes *notes)
{
  lw_json_begin (self, name, '[');
  for (guint i = 0; i < notes->len; i++)
    lw_json_put_string (self, NULL, lw_notes_get (notes, i)->text);
  lw_json_end (self, ']');
}
