#include "model/lw-option.h"

#include <math.h>

#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-language.h"
#include "model/lw-sort.h"

static gboolean
parse_number (const char *text, double *number)
{
  g_autofree char *pointed = g_strdelimit (g_strdup (text), ",", '.');
  char *end;

  *number = g_ascii_strtod (pointed, &end);
  return end != pointed && *end == '\0' && isfinite (*number);
}

static gboolean
parse_fps (const char *text, double *fps)
{
  g_auto (GStrv) parts = g_strsplit (text, "/", 2);
  double denominator = 1;

  if (parts[0] == NULL || !parse_number (parts[0], fps))
    return FALSE;
  if (parts[1] != NULL && (!parse_number (parts[1], &denominator) || denominator <= 0))
    return FALSE;

  *fps /= denominator;
  return TRUE;
}

GStrv
lw_option_split_assignment (const char *text, GError **error)
{
  if (strchr (text, '=') != NULL)
    return g_strsplit (text, "=", 2);

  g_set_error (error, LW_ERROR, LW_ERROR_USAGE, _ ("expected KEY=VALUE, found “%s”"), text);
  return NULL;
}

/* A name may itself be or hold "=", so the last one in an item is the divider. */
GHashTable *
lw_option_split_pairs (const char *text)
{
  g_autoptr (GHashTable) pairs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_auto (GStrv) items = g_strsplit (text, ",", -1);

  for (char **item = items; *item != NULL; item++)
    {
      char *equals = strrchr (g_strstrip (*item), '=');

      if (**item == '\0')
        continue;
      if (equals == NULL || equals == *item || equals[1] == '\0')
        return NULL;

      *equals = '\0';
      g_hash_table_insert (pairs, g_strdup (g_strstrip (*item)),
                           g_strdup (g_strstrip (equals + 1)));
    }

  return g_steal_pointer (&pairs);
}

char *
lw_option_join_pairs (GHashTable *pairs)
{
  g_autoptr (GList) names = lw_list_sorted_keys (pairs);
  GString *text = g_string_new (NULL);

  for (const GList *name = names; name != NULL; name = name->next)
    g_string_append_printf (text, "%s%s=%s", text->len > 0 ? ", " : "", (const char *) name->data,
                            (const char *) g_hash_table_lookup (pairs, name->data));

  return g_string_free (text, names == NULL);
}

static char *
parse_boolean (const char *text)
{
  static const char *const words[] = { "false", "true", "no", "yes", "off", "on", "0", "1" };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (text, words[i]) == 0)
      return g_strdup (words[i % 2]);

  return NULL;
}

static char *
parse_choice (const LwOption *self, const char *text)
{
  for (const LwChoice *choice = self->choices; choice && choice->value; choice++)
    if (g_ascii_strcasecmp (text, choice->value) == 0)
      return g_strdup (choice->value);

  return NULL;
}

static char *
parse_quantity (const LwOption *self, const char *text)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  double number;

  if (!(self->kind == LW_OPTION_RATE ? parse_fps (text, &number) : parse_number (text, &number)))
    return NULL;
  if (number < self->min || number > self->max)
    return NULL;
  if (self->kind == LW_OPTION_INTEGER && number != floor (number))
    return NULL;

  return g_strdup (g_ascii_formatd (buffer, sizeof buffer, "%.12g", number));
}

static char *
canonicalize (const LwOption *self, const char *text)
{
  g_autoptr (GHashTable) pairs = NULL;
  char *choice;

  switch (self->kind)
    {
    case LW_OPTION_BOOLEAN:
      return parse_boolean (text);
    case LW_OPTION_CHOICE:
      return parse_choice (self, text);
    case LW_OPTION_LANGUAGE:
      return g_strdup (lw_language_find (text));
    case LW_OPTION_TEXT:
      return g_utf8_validate (text, -1, NULL) ? g_strdup (text) : NULL;
    case LW_OPTION_FILE:
      choice = parse_choice (self, text);
      return choice != NULL || *text == '\0' ? choice : g_strdup (text);
    case LW_OPTION_PAIRS:
      pairs = lw_option_split_pairs (text);
      return pairs != NULL && g_utf8_validate (text, -1, NULL) ? g_strdup (text) : NULL;
    default:
      return parse_quantity (self, text);
    }
}

char *
lw_option_parse (const LwOption *self, const char *text, GError **error)
{
  char *canonical = canonicalize (self, text);

  if (canonical == NULL)
    {
      g_autofree char *allowed = lw_option_describe_values (self);
      g_autofree char *shown = g_utf8_make_valid (text, -1);

      g_set_error (error, LW_ERROR, LW_ERROR_USAGE, _ ("“%s” is not a value for %s; it takes %s"),
                   shown, self->name, allowed);
    }

  return canonical;
}

char *
lw_option_describe_values (const LwOption *self)
{
  g_autoptr (GString) choices = g_string_new (NULL);

  for (const LwChoice *choice = self->choices; choice && choice->value; choice++)
    g_string_append_printf (choices, "%s%s", choices->len > 0 ? ", " : "", choice->value);

  switch (self->kind)
    {
    case LW_OPTION_BOOLEAN:
      return g_strdup ("true, false");
    case LW_OPTION_INTEGER:
      return g_strdup_printf (_ ("a whole number from %.0f to %.0f"), self->min, self->max);
    case LW_OPTION_NUMBER:
      return g_strdup_printf (_ ("a number from %g to %g"), self->min, self->max);
    case LW_OPTION_RATE:
      return g_strdup_printf (_ ("a rate from %g to %g fps"), self->min, self->max);
    case LW_OPTION_CHOICE:
      return g_strdup (choices->str);
    case LW_OPTION_FILE:
      return self->choices ? g_strdup_printf (_ ("%s, or a file"), choices->str)
                           : g_strdup (_ ("a file"));
    case LW_OPTION_PAIRS:
      return g_strdup (_ ("NAME=VALUE pairs, separated by commas"));
    case LW_OPTION_LANGUAGE:
      return g_strdup (_ ("the code of a language that eSpeak NG has, such as es, ja or pt-BR"));
    case LW_OPTION_TEXT:
    default:
      return g_strdup (_ ("text"));
    }
}

gboolean
lw_option_names_file (const LwOption *self, const char *value)
{
  if (self->kind != LW_OPTION_FILE || value == NULL)
    return FALSE;

  for (const LwChoice *choice = self->choices; choice && choice->value; choice++)
    if (g_str_equal (choice->value, value))
      return FALSE;

  return TRUE;
}
