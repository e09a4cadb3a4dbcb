#include "io/lw-json-text.h"

#include "io/lw-json-scan.h"
#include "io/lw-json-writer.h"

/* In an object, this gives names and values by turns. */
gboolean
lw_json_text_next (LwSpan array, LwSpan *element)
{
  const char *c = element->data != NULL ? lw_span_end (*element) : array.data + 1;

  c = lw_json_skip_gap (c);
  if (*c == ']' || *c == '}')
    return FALSE;

  *element = lw_span_between (c, lw_json_skip_value (c));
  return TRUE;
}

gboolean
lw_json_text_is (LwSpan value, const char *text)
{
  g_autofree char *string =
    value.data != NULL && *value.data == '"' ? lw_json_unquote (value.data) : NULL;

  return string != NULL && g_str_equal (string, text);
}

/* Of two members with one name the later counts, as it does for most readers. */
static LwSpan
find_member (LwSpan object, const char *name)
{
  LwSpan found = { 0 };
  LwSpan item = { 0 };

  while (*object.data == '{' && lw_json_text_next (object, &item))
    {
      gboolean is_wanted = lw_json_text_is (item, name);

      if (lw_json_text_next (object, &item) && is_wanted)
        found = item;
    }

  return found;
}

LwSpan
lw_json_text_find (LwSpan value, const char *const *path)
{
  for (value = lw_span_trim (value); *path != NULL && value.data != NULL; path++)
    value = find_member (value, *path);

  return value;
}

/* New text, indented as the old is. */
typedef struct
{
  GString *out;
  const char *unit;
  guint margin; /* the depth of the outermost members */
} Printer;

/* @lines are indented by two spaces a level, and all but the first go @depth levels deeper. */
static void
append_indented (const Printer *self, const char *lines, guint depth)
{
  for (const char *c = lines; *c != '\0'; c++)
    {
      gsize n_spaces;

      g_string_append_c (self->out, *c);
      if (*c != '\n')
        continue;

      n_spaces = strspn (c + 1, " ");
      for (gsize i = 0; i < self->margin + depth + n_spaces / 2; i++)
        g_string_append (self->out, self->unit);
      c += n_spaces;
    }
}

static void
append_member (const Printer *self, const char *const *path, const char *json, guint depth)
{
  append_indented (self, "\n", depth);
  lw_json_append_string (self->out, *path);
  g_string_append (self->out, ": ");

  if (path[1] == NULL)
    {
      append_indented (self, json, depth);
      return;
    }

  g_string_append_c (self->out, '{');
  append_member (self, path + 1, json, depth + 1);
  append_indented (self, "\n}", depth);
}

static void
replace (GString *text, LwSpan old, const GString *new)
{
  gssize position = old.data - text->str;

  g_string_erase (text, position, old.length);
  g_string_insert_len (text, position, new->str, new->len);
}

gboolean
lw_json_text_set (GString *text, const char *const *path, const char *json)
{
  g_autoptr (GString) new = g_string_new (NULL);
  Printer printer = {
    .out = new,
    .unit = strstr (text->str, "\n\t") != NULL ? "\t" : "  ",
    .margin = strstr (text->str, "\n\"") != NULL ? 0 : 1,
  };
  LwSpan value = lw_span_trim ((LwSpan){ text->str, text->len });
  guint depth = 0;

  for (; path[depth] != NULL; depth++)
    {
      LwSpan member = find_member (value, path[depth]);

      if (*value.data != '{')
        return FALSE;

      if (member.data == NULL)
        {
          const char *end = lw_span_end (lw_span_trim ((LwSpan){ value.data, value.length - 1 }));

          if (end[-1] != '{' && end[-1] != ',')
            g_string_append_c (new, ',');
          append_member (&printer, path + depth, json, depth);
          replace (text, (LwSpan){ end, 0 }, new);
          return TRUE;
        }
      value = member;
    }

  append_indented (&printer, json, depth - 1);
  replace (text, value, new);
  return TRUE;
}
