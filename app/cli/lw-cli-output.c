#include "cli/lw-cli-output.h"

#include "face/lw-expression-stack.h"
#include "io/lw-path.h"
#include "jobs/lw-export.h"
#include "model/lw-i18n.h"

void
lw_cli_output_add_flags (LwCliOutput *self, LwFlags *flags)
{
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->path,
      _ ("The file to write, or - for standard output"), "FILE" },
    { "to", 0, 0, G_OPTION_ARG_STRING, &self->to,
      _ ("The output’s format, if its suffix should not decide"), "ID" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &self->force, _ ("Let the output replace an input") },
    { 0 },
  };

  g_option_context_add_main_entries (flags->context, entries, NULL);
}

void
lw_cli_output_clear (LwCliOutput *self)
{
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->to, g_free);
  g_clear_pointer (&self->settings, lw_settings_free);
}

gboolean
lw_cli_output_prepare (LwCliOutput *self, LwFlags *flags, GError **error)
{
  if (self->path == NULL)
    return lw_fail (error, LW_ERROR_USAGE, _ ("no output was named; add -o FILE"));

  self->format = self->to != NULL ? lw_format_find_writer (self->to, error)
                                  : lw_format_find_for_output (self->path, error);
  if (self->format != NULL)
    self->settings = lw_flags_make_write_settings (flags, self->format, error);

  return self->settings != NULL && lw_export_check_rig (self->format, flags->recipe, error)
         && lw_flags_read_expressions (flags, error);
}

static gboolean
check_replacement (const LwCliOutput *self, gboolean is_input, GError **error)
{
  return !is_input || self->force
         || lw_fail (error, LW_ERROR_USAGE,
                     _ ("the output is also an input; add --force to replace it"));
}

gboolean
lw_cli_output_check_spares (const LwCliOutput *self, const char *input, GError **error)
{
  return check_replacement (self, input != NULL && lw_path_is_same_file (input, self->path), error);
}

static gboolean
is_an_input (const LwExport *export, const LwFlags *flags)
{
  const char *output = export->path;
  gboolean is_input = lw_settings_name_file (export->settings, output)
                      || lw_settings_name_file (export->document->recipe, output)
                      || (flags->neutral != NULL && lw_path_is_same_file (flags->neutral, output));

  for (char **input = flags->files; input != NULL && *input != NULL; input++)
    is_input |= lw_path_is_same_file (*input, output);
  for (guint i = 0; i < flags->expression_paths->len; i++)
    is_input |= lw_path_is_same_file (flags->expression_paths->pdata[i], output);

  return is_input;
}

gboolean
lw_cli_output_write (const LwCliOutput *self,
                     const LwFlags *flags,
                     LwDocument *document,
                     const LwSound *sound,
                     LwNotes *notes,
                     GError **error)
{
  g_autoptr (LwSettings) settings =
    lw_export_merge_settings (document, self->format, self->settings);
  g_autofree char *name = g_filename_display_name (flags->files[0]);
  const LwExport export = { document, self->format, settings, self->path, sound };

  lw_export_override_recipe (document, flags->recipe);
  lw_expression_stack_join (document, flags->expression_rows, notes);
  if (!check_replacement (self, is_an_input (&export, flags), error))
    return FALSE;

  if (flags->neutral != NULL)
    {
      g_clear_pointer (&document->neutral, g_ptr_array_unref);
      if (!lw_flags_read_neutral (flags, &document->neutral, error))
        return FALSE;
    }

  if (lw_export (&export, NULL, notes, NULL, error))
    return TRUE;

  if (g_error_matches (*error, LW_ERROR, LW_ERROR_UNSUPPORTED))
    g_prefix_error (error, "%s: ", name);
  return FALSE;
}
