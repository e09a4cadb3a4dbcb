#include "model/lw-settings.h"

#include "model/lw-error.h"
#include "model/lw-i18n.h"

struct _LwSettings
{
  GPtrArray *options; /* of static LwOption */
  GHashTable *values; /* from a static name to its owned canonical text */
};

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

void
lw_settings_forget (LwSettings *self, const char *name)
{
  g_ptr_array_remove (self->options, (gpointer) lw_settings_find_option (self, name));
  g_hash_table_remove (self->values, name);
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
    {
      const LwOption *option = lw_settings_get_option (self, i);

      /* Each file of a batch asks hundreds of times, and the first letter rules most out. */
      if (*option->name == *name && g_str_equal (option->name, name))
        return option;
    }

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
lw_settings_add (LwSettings *self, const char *name, const char *value, GError **error)
{
  const char *old = g_hash_table_lookup (self->values, name);
  g_autofree char *joined = NULL;

  if (old != NULL && lw_settings_find_option (self, name)->kind == LW_OPTION_PAIRS)
    joined = g_strconcat (old, ",", value, NULL);

  return lw_settings_set (self, name, joined != NULL ? joined : value, error);
}

gboolean
lw_settings_assign (LwSettings *self, const char *assignment, GError **error)
{
  g_auto (GStrv) pair = lw_option_split_assignment (assignment, error);

  return pair != NULL && lw_settings_add (self, pair[0], pair[1], error);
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

gboolean
lw_settings_equal (const LwSettings *self, const LwSettings *other)
{
  GHashTableIter iter;
  gpointer name, value;

  g_hash_table_iter_init (&iter, self->values);
  while (g_hash_table_iter_next (&iter, &name, &value))
    if (g_strcmp0 (value, g_hash_table_lookup (other->values, name)) != 0)
      return FALSE;

  return g_hash_table_size (self->values) == g_hash_table_size (other->values);
}

GHashTable *
lw_settings_dup_pairs (const LwSettings *self, const char *name)
{
  const char *value = lw_settings_get (self, name);

  return lw_option_split_pairs (value != NULL ? value : "");
}
