#include "io/lw-json-writer.h"

#include <math.h>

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

typedef struct
{
  LwJsonWriter before;
  LwJsonElementFunc put;
  gconstpointer data;
} Elements;

static void
print_element (GString *out, gsize index, gconstpointer data)
{
  const Elements *elements = data;
  LwJsonWriter json = elements->before;

  json.out = out;
  json.has_sibling |= index > 0;
  elements->put (&json, index, elements->data);
}

void
lw_json_put_elements (LwJsonWriter *self,
                      LwOutput *output,
                      gsize n_elements,
                      gsize n_values,
                      LwJsonElementFunc put,
                      gconstpointer data)
{
  lw_output_print (output, n_elements, n_values, print_element, &(Elements){ *self, put, data });
  self->has_sibling |= n_elements > 0;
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

static void put_value (LwJsonWriter *self, const LwJson *value, const char *name);

static gboolean
is_among (LwSpan name, const char *const *names)
{
  for (; names != NULL && *names != NULL; names++)
    if (lw_span_is (name, *names))
      return TRUE;

  return FALSE;
}

/* The elements of a list, or the members of an object but for @names. Returns how many. */
static guint
put_items_except (LwJsonWriter *self, const LwJson *owner, const char *const *names)
{
  guint count = 0;

  for (LwJsonIter item = { owner }; lw_json_next (&item);)
    if (!is_among (item.name, names))
      {
        put_value (self, &item.value, lw_json_get_name (&item.value));
        count++;
      }

  return count;
}

static void
put_value (LwJsonWriter *self, const LwJson *value, const char *name)
{
  LwJsonKind kind = lw_json_get_kind (value);
  gint64 integer;

  if (kind == LW_JSON_OBJECT || kind == LW_JSON_ARRAY)
    {
      lw_json_begin_inline (self, name, kind == LW_JSON_OBJECT ? '{' : '[');
      put_items_except (self, value, NULL);
      lw_json_end (self, kind == LW_JSON_OBJECT ? '}' : ']');
    }
  else if (lw_json_to_integer (value, &integer))
    lw_json_put_integer (self, name, integer);
  else if (kind == LW_JSON_NUMBER)
    lw_json_put_exact_number (self, name, lw_json_to_double (value));
  else if (kind == LW_JSON_BOOLEAN)
    lw_json_put_boolean (self, name, lw_json_get_boolean (value));
  else
    lw_json_put_string (self, name, kind == LW_JSON_STRING ? lw_json_get_string (value) : NULL);
}

void
lw_json_put_members (LwJsonWriter *self, const char *object)
{
  g_autoptr (LwInput) input =
    object != NULL ? lw_input_new ("", object, strlen (object), NULL, NULL) : NULL;
  LwJson root = input != NULL ? lw_json_get_root (input) : (LwJson){ 0 };

  if (lw_json_is_object (&root))
    put_items_except (self, &root, NULL);
}

char *
lw_json_print (const LwJson *value)
{
  LwJsonWriter writer = { g_string_new (NULL) };

  put_value (&writer, value, NULL);
  return g_string_free (writer.out, FALSE);
}

char *
lw_json_print_others (const LwJson *object, const char *const *names)
{
  LwJsonWriter writer = { g_string_new (NULL) };
  guint count;

  if (!lw_json_is_object (object))
    return g_string_free (writer.out, TRUE);

  lw_json_begin_inline (&writer, NULL, '{');
  count = put_items_except (&writer, object, names);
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
