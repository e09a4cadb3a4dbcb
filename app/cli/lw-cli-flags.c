#include "cli/lw-cli-flags.h"

#include "cli/lw-cli-library.h"
#include "formats/lw-solo-option.h"
#include "jobs/lw-combine.h"
#include "jobs/lw-given-mouths.h"
#include "model/lw-i18n.h"
#include "model/lw-recipe.h"

/* Arguments are taken as bytes, so that UTF-8 survives the C locale of scripts and containers. */
#define RAW G_OPTION_FLAG_FILENAME

static gboolean
on_read (const char *flag, const char *value, gpointer data, GError **error)
{
  LwFlags *self = data;
  g_autofree char *assignment =
    g_str_has_suffix (flag, "read") ? g_strdup (value) : g_strconcat (flag + 2, "=", value, NULL);
  g_auto (GStrv) pair = lw_option_split_assignment (assignment, error);

  if (pair == NULL)
    return FALSE;

  g_hash_table_insert (self->read, g_strdup (pair[0]), g_strdup (pair[1]));
  if (g_str_equal (flag, "--prefer-read"))
    g_hash_table_add (self->optional, g_strdup (pair[0]));
  else
    g_hash_table_remove (self->optional, pair[0]);

  return TRUE;
}

static gboolean
on_write (const char *flag, const char *value, gpointer data, GError **error)
{
  LwFlags *self = data;

  g_ptr_array_add (g_str_equal (flag, "--write") ? self->write : self->preferred, g_strdup (value));
  return TRUE;
}

static gboolean
on_speech (const char *flag, const char *value, gpointer data, GError **error)
{
  return lw_settings_set (((LwFlags *) data)->speech, flag + 2, value, error);
}

static gboolean
on_recipe (const char *flag, const char *value, gpointer data, GError **error)
{
  LwSettings *recipe = ((LwFlags *) data)->recipe;

  if (lw_settings_find_option (recipe, flag + 2) == NULL)
    return lw_settings_set (recipe, flag + strlen ("--no-"), "false", error);

  return lw_settings_add (recipe, flag + 2, value != NULL ? value : "true", error);
}

void
lw_flags_init (LwFlags *self, const char *parameters, const char *summary)
{
  const GOptionEntry entries[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files }, { 0 }
  };
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, self, NULL);

  self->context = g_option_context_new (parameters);
  self->read = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->optional = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->write = g_ptr_array_new_with_free_func (g_free);
  self->preferred = g_ptr_array_new_with_free_func (g_free);

  g_option_group_add_entries (group, entries);
  g_option_context_set_main_group (self->context, group);
  g_option_context_set_summary (self->context, summary);
}

void
lw_flags_clear (LwFlags *self)
{
  g_clear_pointer (&self->context, g_option_context_free);
  g_clear_pointer (&self->files, g_strfreev);
  g_clear_pointer (&self->from, g_free);
  g_clear_pointer (&self->read, g_hash_table_unref);
  g_clear_pointer (&self->optional, g_hash_table_unref);
  g_clear_pointer (&self->write, g_ptr_array_unref);
  g_clear_pointer (&self->preferred, g_ptr_array_unref);
  g_clear_pointer (&self->neutral, g_free);
  g_clear_pointer (&self->splices, g_ptr_array_unref);
  g_clear_pointer (&self->expressions, g_strfreev);
  g_clear_pointer (&self->expression_rows, g_ptr_array_unref);
  g_clear_pointer (&self->expression_paths, g_ptr_array_unref);
  g_clear_pointer (&self->mouth_arguments, g_strfreev);
  g_clear_pointer (&self->mouths, g_ptr_array_unref);
  g_clear_pointer (&self->recipe, lw_settings_free);
  g_clear_pointer (&self->speech, lw_settings_free);
}

void
lw_flags_add_rate_and_encoding (LwFlags *self, const char *rate_help, const char *encoding_help)
{
  const GOptionEntry entries[] = {
    { "fps", 0, RAW, G_OPTION_ARG_CALLBACK, on_read, rate_help, "N" },
    { "encoding", 0, RAW, G_OPTION_ARG_CALLBACK, on_read, encoding_help, "NAME" },
    { 0 },
  };

  g_option_context_add_main_entries (self->context, entries, NULL);
}

void
lw_flags_add_reading (LwFlags *self)
{
  const GOptionEntry entries[] = {
    { "from", 0, 0, G_OPTION_ARG_STRING, &self->from,
      _ ("The input’s format, if its content should not decide"), "ID" },
    { "read", 0, RAW, G_OPTION_ARG_CALLBACK, on_read,
      _ ("An option of the reader; see “formats ID”"), "KEY=VALUE" },
    { "prefer-read", 0, RAW | G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_CALLBACK, on_read },
    { 0 },
  };

  g_option_context_add_main_entries (self->context, entries, NULL);
  lw_flags_add_rate_and_encoding (self, _ ("The frame rate of inputs that state none"),
                                  _ ("The input’s text encoding, such as CP1252"));
}

void
lw_flags_add_language (LwFlags *self)
{
  const GOptionEntry entries[] = {
    { "language", 0, RAW, G_OPTION_ARG_CALLBACK, on_read,
      _ ("What timed words or subtitles are written in, such as es or pt-BR"), "CODE" },
    { "dictionary", 0, RAW, G_OPTION_ARG_CALLBACK, on_read, _ ("Your own pronunciations for them"),
      "FILE" },
    { 0 },
  };

  g_option_context_add_main_entries (self->context, entries, NULL);
}

/* Entries borrow their strings for good. */
static const char *
intern_take (char *text)
{
  g_autofree char *owned = text;

  return g_intern_string (owned);
}

static GOptionEntry
make_entry (const LwOption *option)
{
  static const char *const placeholders[] = {
    [LW_OPTION_INTEGER] = "N",        [LW_OPTION_NUMBER] = "N",      [LW_OPTION_RATE] = "N",
    [LW_OPTION_CHOICE] = "NAME",      [LW_OPTION_TEXT] = "TEXT",     [LW_OPTION_FILE] = "FILE",
    [LW_OPTION_PAIRS] = "NAME=VALUE", [LW_OPTION_LANGUAGE] = "CODE",
  };
  GOptionEntry entry = { option->name,
                         0,
                         RAW,
                         G_OPTION_ARG_CALLBACK,
                         on_recipe,
                         _ (option->help),
                         placeholders[option->kind] };
  g_autofree char *values = lw_option_describe_values (option);

  if (option->kind == LW_OPTION_BOOLEAN)
    {
      entry.flags = G_OPTION_FLAG_NO_ARG;
      if (g_strcmp0 (option->initial, "true") == 0)
        {
          entry.long_name = intern_take (g_strconcat ("no-", option->name, NULL));
          entry.description =
            intern_take (g_strdup_printf (_ ("Switch off: %s"), _ (option->help)));
        }
    }
  else if (option->choices != NULL)
    {
      entry.description = intern_take (g_strdup_printf ("%s: %s", _ (option->help), values));
    }
  else if (option->initial != NULL)
    {
      entry.description =
        intern_take (g_strdup_printf (_ ("%s (default %s)"), _ (option->help), option->initial));
    }

  return entry;
}

/* A switch also has the flag for its initial state, to override a project that changed it. */
static GOptionEntry
make_opposite_entry (const LwOption *option)
{
  if (option->kind != LW_OPTION_BOOLEAN)
    return (GOptionEntry){ 0 };

  return (GOptionEntry){ g_strcmp0 (option->initial, "true") == 0
                           ? option->name
                           : intern_take (g_strconcat ("no-", option->name, NULL)),
                         0, G_OPTION_FLAG_NO_ARG | G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_CALLBACK,
                         on_recipe };
}

void
lw_flags_add_speech (LwFlags *self, LwSettings *speech)
{
  self->speech = speech;

  for (guint i = 0; i < lw_settings_get_n_options (speech); i++)
    {
      GOptionEntry entry = make_entry (lw_settings_get_option (speech, i));

      entry.arg_data = on_speech;
      g_option_context_add_main_entries (self->context, (GOptionEntry[]){ entry, { 0 } }, NULL);
    }
}

void
lw_flags_add_recipe (LwFlags *self)
{
  const GOptionEntry entries[] = {
    { "write", 0, RAW, G_OPTION_ARG_CALLBACK, on_write,
      _ ("An option of the writer; see “formats ID”"), "KEY=VALUE" },
    { "prefer", 0, RAW | G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_CALLBACK, on_write },
    { "neutral", 0, 0, G_OPTION_ARG_FILENAME, &self->neutral,
      _ ("A capture whose first frame is the face at rest"), "FILE" },
    { "expression", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->expressions,
      _ ("An expression to hold throughout, from a file or the library; may be repeated"),
      "FILE[:WEIGHT]" },
    { "mouths", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->mouth_arguments,
      _ ("A folder of mouth drawings to render, for all or for one voice; may be repeated"),
      "[VOICE=]DIR" },
    { 0 },
  };

  g_option_context_add_main_entries (self->context, entries, NULL);
  self->recipe = lw_recipe_new ();

  for (guint i = 0; i < lw_settings_get_n_options (self->recipe); i++)
    {
      const LwOption *option = lw_settings_get_option (self->recipe, i);

      g_option_context_add_main_entries (
        self->context, (GOptionEntry[]){ make_entry (option), make_opposite_entry (option), { 0 } },
        NULL);
    }
}

gboolean
lw_flags_parse (LwFlags *self, char **args, GError **error)
{
  g_auto (GStrv) copy = g_strdupv (args);
  g_autoptr (GError) failure = NULL;

  if (!g_option_context_parse_strv (self->context, &copy, &failure))
    return lw_fail (error, LW_ERROR_USAGE, "%s", failure->message);
  if (self->mouth_arguments == NULL)
    return TRUE;

  self->mouths = lw_given_mouths_parse ((const char *const *) self->mouth_arguments, error);
  return self->mouths != NULL;
}

LwInputs *
lw_flags_read_inputs (const LwFlags *self, GError **error)
{
  g_autoptr (LwInputs) inputs = NULL;

  if (self->files == NULL)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_USAGE, _ ("no input file was named"));
      return NULL;
    }

  inputs = lw_inputs_read ((const char *const *) self->files, self->from, self->read,
                           self->optional, error);
  return inputs != NULL && lw_inputs_check_takes (inputs, error) ? g_steal_pointer (&inputs) : NULL;
}

/* Returns the NAME=VALUE of @preference if it is for this writer, or else %NULL. */
static const char *
match_preference (const char *preference, const LwFormat *format, const LwSettings *settings)
{
  gsize length = strcspn (preference, ":=");
  g_autofree char *word = g_strndup (preference, length);

  if (preference[length] == ':')
    return g_str_equal (word, format->id) ? preference + length + 1 : NULL;

  return lw_settings_find_option (settings, word) != NULL ? preference : NULL;
}

LwSettings *
lw_flags_make_write_settings (const LwFlags *self, const LwFormat *format, GError **error)
{
  g_autoptr (LwSettings) settings = lw_settings_new (format->write_options);
  gboolean is_valid = TRUE;

  if (self->recipe != NULL && lw_settings_is_set (self->recipe, "voice"))
    lw_writer_set_solo (&format->needs, settings, TRUE);

  for (guint i = 0; i < self->preferred->len && is_valid; i++)
    {
      const char *assignment = match_preference (self->preferred->pdata[i], format, settings);

      is_valid = assignment == NULL || lw_settings_assign (settings, assignment, error);
    }
  for (guint i = 0; i < self->write->len && is_valid; i++)
    is_valid = lw_settings_assign (settings, self->write->pdata[i], error);

  if (is_valid)
    return g_steal_pointer (&settings);

  g_prefix_error (error, "%s: ", format->id);
  return NULL;
}

gboolean
lw_flags_read_neutral (const LwFlags *self, GPtrArray **neutral, GError **error)
{
  g_autoptr (LwSource) source =
    self->neutral != NULL ? lw_source_read (self->neutral, NULL, NULL, error) : NULL;

  *neutral = NULL;
  if (source == NULL)
    return self->neutral == NULL;
  if (source->document->channels->len == 0)
    return lw_fail (error, LW_ERROR_USAGE, _ ("neutral takes a capture, not a file of cues"));

  *neutral = g_ptr_array_ref (source->document->channels);
  return TRUE;
}

gboolean
lw_flags_read_expressions (LwFlags *self, GError **error)
{
  self->expression_rows = lw_expression_layer_array_new ();
  self->expression_paths = g_ptr_array_new_with_free_func (g_free);

  for (char **argument = self->expressions; argument != NULL && *argument != NULL; argument++)
    if (!lw_cli_read_expression (*argument, self->expression_rows, self->expression_paths, error))
      return FALSE;

  return TRUE;
}
