#include "model/lw-option.h"

#include <math.h>

#include "model/lw-error.h"
#include "model/lw-i18n.h"

struct _LwSettings
{
  GPtrArray *options; /* of static LwOption */
  GHashTable *values; /* from a static name to its owned canonical text */
};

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

/* A name may itself be or hold "=", so the last one in an item is the divider. */
static GHashTable *
parse_pairs (const char *text)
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
  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (pairs), (GCompareFunc) strcmp);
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
    case LW_OPTION_TEXT:
      return g_utf8_validate (text, -1, NULL) ? g_strdup (text) : NULL;
    case LW_OPTION_FILE:
      choice = parse_choice (self, text);
      return choice != NULL || *text == '\0' ? choice : g_strdup (text);
    case LW_OPTION_PAIRS:
      pairs = parse_pairs (text);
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
    case LW_OPTION_TEXT:
    default:
      return g_strdup (_ ("text"));
    }
}

LwSettings *
lw_settings_new (const LwOption *options)
{
  LwSettings *self = g_new (LwSettings, 1);

  self->options = g_ptr_array_new ();
  self->values = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  lw_settings_declare (self, options);

  return self;
}

LwSettings *
lw_settings_copy (const LwSettings *self)
{
  LwSettings *copy = lw_settings_new (NULL);
  GHashTableIter iter;
  gpointer name, value;

  g_ptr_array_extend (copy->options, self->options, NULL, NULL);
  g_hash_table_iter_init (&iter, self->values);
  while (g_hash_table_iter_next (&iter, &name, &value))
    g_hash_table_insert (copy->values, name, g_strdup (value));

  return copy;
}

void
lw_settings_free (LwSettings *self)
{
  g_ptr_array_unref (self->options);
  g_hash_table_unref (self->values);
  g_free (self);
}

void
lw_settings_declare (LwSettings *self, const LwOption *options)
{
  for (const LwOption *option = options; option && option->name; option++)
    {
      g_ptr_array_remove (self->options, (gpointer) lw_settings_find_option (self, option->name));
      g_ptr_array_add (self->options, (gpointer) option);
    }
}

guint
lw_settings_get_n_options (const LwSettings *self)
{
  return self->options->len;
}

const LwOption *
lw_settings_get_option (const LwSettings *self, guint index)
{
  return g_ptr_array_index (self->options, index);
}

const LwOption *
lw_settings_find_option (const LwSettings *self, const char *name)
{
  for (guint i = 0; i < self->options->len; i++)
    if (g_str_equal (lw_settings_get_option (self, i)->name, name))
      return lw_settings_get_option (self, i);

  return NULL;
}

static gboolean
fail_unknown (const LwSettings *self, const char *name, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  if (self->options->len == 0)
    return lw_fail (error, LW_ERROR_USAGE, _ ("there is no option “%s”; this format has none"),
                    name);

  for (guint i = 0; i < self->options->len; i++)
    g_string_append_printf (known, "%s%s", i > 0 ? ", " : "",
                            lw_settings_get_option (self, i)->name);

  return lw_fail (error, LW_ERROR_USAGE, _ ("there is no option “%s”; the options are %s"), name,
                  known->str);
}

gboolean
lw_settings_set (LwSettings *self, const char *name, const char *value, GError **error)
{
  const LwOption *option = lw_settings_find_option (self, name);
  char *canonical;

  if (option == NULL)
    return fail_unknown (self, name, error);

  if (value == NULL)
    {
      g_hash_table_remove (self->values, name);
      return TRUE;
    }

  canonical = lw_option_parse (option, value, error);
  if (canonical != NULL)
    g_hash_table_insert (self->values, (gpointer) option->name, canonical);

  return canonical != NULL;
}

gboolean
lw_settings_assign (LwSettings *self, const char *assignment, GError **error)
{
  g_auto (GStrv) pair = g_strsplit (assignment, "=", 2);

  if (g_strv_length (pair) != 2)
    return lw_fail (error, LW_ERROR_USAGE, _ ("expected KEY=VALUE, found “%s”"), assignment);

  return lw_settings_set (self, pair[0], pair[1], error);
}

gboolean
lw_settings_is_set (const LwSettings *self, const char *name)
{
  return g_hash_table_contains (self->values, name);
}

const char *
lw_settings_get (const LwSettings *self, const char *name)
{
  const LwOption *option = lw_settings_find_option (self, name);
  const char *value = g_hash_table_lookup (self->values, name);

  g_return_val_if_fail (option != NULL, NULL);

  return value != NULL ? value : option->initial;
}

gboolean
lw_settings_equals (const LwSettings *self, const char *name, const char *value)
{
  return g_strcmp0 (lw_settings_get (self, name), value) == 0;
}

gboolean
lw_settings_get_boolean (const LwSettings *self, const char *name)
{
  return lw_settings_equals (self, name, "true");
}

double
lw_settings_get_number (const LwSettings *self, const char *name)
{
  const char *value = lw_settings_get (self, name);

  return value != NULL ? g_ascii_strtod (value, NULL) : 0;
}

LwRate
lw_settings_get_rate (const LwSettings *self, const char *name)
{
  double fps = lw_settings_get_number (self, name);

  return fps > 0 ? lw_rate_from_fps (fps) : (LwRate){ 0 };
}

GHashTable *
lw_settings_dup_pairs (const LwSettings *self, const char *name)
{
  const char *value = lw_settings_get (self, name);

  return parse_pairs (value != NULL ? value : "");
}
