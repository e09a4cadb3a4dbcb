#include "io/lw-json.h"

#include <math.h>

#include "io/lw-json-parser.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"

LwJson
lw_json_get_root (LwInput *input)
{
  if (input->json == NULL && lw_input_ok (input))
    input->json = lw_json_parse (input);

  return (LwJson){ input, input->json };
}

gboolean
lw_json_root_has (LwInput *input, const char *name)
{
  LwJson root = lw_input_begins_as_json (input) ? lw_json_get_root (input) : (LwJson){ input };

  return lw_json_has (&root, name);
}

gboolean
lw_json_is_valid (const char *text)
{
  g_autofree char *list = g_strconcat ("[", text, ",0]", NULL);
  g_autoptr (LwInput) input = lw_input_new ("", list, strlen (list), NULL, NULL);
  LwJson root = lw_json_get_root (input);
  LwJson last = lw_json_get_element (&root, 1);

  /* Text that closes the list and opens another would end in a list, not in the 0. */
  return lw_json_get_length (&root) == 2 && lw_json_get_number (&last) == 0 && lw_input_ok (input)
         && g_utf8_validate (text, -1, NULL);
}

JsonNode *
lw_json_parse_trusted (const char *text)
{
  return json_from_string (text, NULL);
}

static void
append_path (GString *path, const LwJson *self)
{
  if (self->parent != NULL)
    append_path (path, self->parent);

  if (self->name != NULL)
    g_string_append_printf (path, "%s%s", path->len > 0 ? "." : "", self->name);
  else if (self->parent != NULL)
    g_string_append_printf (path, "[%u]", self->index);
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
      while (node == NULL && !self->input->is_strict
             && json_object_iter_next_ordered (&iter, &other, &candidate))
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
lw_json_follow (const LwJson *self, const char *path)
{
  g_auto (GStrv) names = g_strsplit (path, ".", -1);
  LwJson place = *self;

  for (char **name = names; *name != NULL; name++)
    place = (LwJson){ self->input, lw_json_get_member (&place, *name).node, self, path };

  return place;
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

gboolean
lw_json_has (const LwJson *self, const char *name)
{
  return lw_json_is_object (self) && lw_json_get_member (self, name).node != NULL;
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
  else if (holds (self, G_TYPE_STRING) && !self->input->is_strict
           && lw_number_parse (lw_span_trim (lw_span (json_node_get_string (self->node))), &number))
    {
      return number;
    }

  fail_expected (self, _ ("a finite number"));
  return 0;
}

GList *
lw_json_list_members (const LwJson *self)
{
  if (lw_json_is_object (self))
    return json_object_get_members (json_node_get_object (self->node));
  if (self->node != NULL)
    fail_expected (self, _ ("an object"));

  return NULL;
}

guint
lw_json_get_index (const LwJson *self, guint count)
{
  double number = lw_json_get_number (self);

  if (number >= 0 && number < count && number == floor (number))
    return (guint) number;

  lw_json_fail (self, _ ("expected a whole number below %u, found %g"), count, number);
  return 0;
}

gboolean
lw_json_get_boolean (const LwJson *self)
{
  if (holds (self, G_TYPE_BOOLEAN))
    return json_node_get_boolean (self->node);

  fail_expected (self, _ ("true or false"));
  return FALSE;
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

gboolean
lw_json_read_flag (const LwJson *self, const char *name)
{
  LwJson member = lw_json_get_member (self, name);

  return member.node != NULL && lw_json_get_boolean (&member);
}

gboolean
lw_json_read_numbers (const LwJson *self, const char *name, double *numbers, guint count)
{
  LwJson list = lw_json_get_member (self, name);

  if (list.node == NULL)
    return FALSE;
  if (lw_json_get_length (&list) != count)
    return lw_json_fail (&list, P_ ("expected %u number", "expected %u numbers", count), count);

  for (guint i = 0; i < count; i++)
    {
      LwJson element = lw_json_get_element (&list, i);

      numbers[i] = lw_json_get_number (&element);
    }

  return TRUE;
}

guint
lw_json_count (const LwJson *self)
{
  return self->node != NULL ? lw_json_get_length (self) : 0;
}
