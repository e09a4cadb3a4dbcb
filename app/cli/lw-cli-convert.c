#include "cli/lw-cli-flags.h"
#include "cli/lw-cli.h"
#include "face/lw-expression-stack.h"
#include "io/lw-path.h"
#include "jobs/lw-export.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* Apart from the recipe, since it is the document's sound offset, seen from the other side. */
static const LwOption shift_options[] = {
  { "shift", N_ ("Shift (s)"),
    N_ ("Move the whole clip this many seconds later, as “sync” proposes"), LW_OPTION_NUMBER, NULL,
    -LW_MAX_SECONDS, LW_MAX_SECONDS },
  { 0 },
};

static const LwFormat *
choose_writer (const char *id, const char *output, GError **error)
{
  if (output == NULL)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_USAGE, _ ("no output was named; add -o FILE"));
      return NULL;
    }

  return id != NULL ? lw_format_find_writer (id, error) : lw_format_find_for_output (output, error);
}

static gboolean
check_not_an_input (const LwFlags *flags,
                    const LwSettings *recipe,
                    const LwSettings *settings,
                    const char *output,
                    GError **error)
{
  gboolean is_input = lw_settings_name_file (settings, output)
                      || lw_settings_name_file (recipe, output)
                      || (flags->neutral != NULL && lw_path_is_same_file (flags->neutral, output));

  for (char **input = flags->files; input != NULL && *input != NULL; input++)
    is_input |= lw_path_is_same_file (*input, output);
  for (guint i = 0; i < flags->expression_paths->len; i++)
    is_input |= lw_path_is_same_file (flags->expression_paths->pdata[i], output);

  return !is_input
         || lw_fail (error, LW_ERROR_USAGE,
                     _ ("the output is also an input; add --force to replace it"));
}

static gboolean
apply_shift (LwDocument *document, const char *text, GError **error)
{
  g_autoptr (LwSettings) settings = lw_settings_new (shift_options);
  double shift;

  if (!lw_settings_set (settings, "shift", text, error))
    return FALSE;

  shift = lw_settings_get_number (settings, "shift");
  if (shift < -document->duration || shift > LW_MAX_SECONDS - document->duration)
    return lw_fail (error, LW_ERROR_USAGE, _ ("shift takes from %g to %g s for this clip"),
                    -document->duration, LW_MAX_SECONDS - document->duration);

  document->sound_offset = 0 - shift;
  return TRUE;
}

static gboolean
convert (LwFlags *flags, LwExport *export, const char *shift, gboolean force, GError **error)
{
  g_autoptr (LwInputs) inputs = lw_flags_read_inputs (flags, error);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwDocument) document = NULL;
  g_autoptr (LwSettings) settings = NULL;

  if (inputs == NULL)
    return FALSE;

  for (guint i = 0; i < inputs->sources->len; i++)
    {
      const LwSource *source = inputs->sources->pdata[i];

      lw_cli_print_notes (source->notes, source->path);
    }

  export->document = document = lw_inputs_combine (inputs, notes);
  export->settings = settings =
    lw_export_merge_settings (document, export->format, export->settings);
  lw_export_override_recipe (document, flags->recipe);
  lw_expression_stack_join (document, flags->expression_rows, notes);
  if (!force && !check_not_an_input (flags, document->recipe, settings, export->path, error))
    return FALSE;

  if (shift != NULL && !apply_shift (document, shift, error))
    return FALSE;

  if (flags->neutral != NULL)
    {
      g_clear_pointer (&document->neutral, g_ptr_array_unref);
      if (!lw_flags_read_neutral (flags, &document->neutral, error))
        return FALSE;
    }

  if (!lw_export (export, NULL, notes, NULL, error))
    {
      g_autofree char *name = g_filename_display_name (flags->files[0]);

      if (g_error_matches (*error, LW_ERROR, LW_ERROR_UNSUPPORTED))
        g_prefix_error (error, "%s: ", name);
      return FALSE;
    }

  lw_cli_print_notes (notes, NULL);
  return TRUE;
}

gboolean
lw_cli_convert (char **args, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *to = NULL;
  g_autofree char *shift = NULL;
  gboolean force = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      _ ("The file to write, or - for standard output"), "FILE" },
    { "to", 0, 0, G_OPTION_ARG_STRING, &to,
      _ ("The output’s format, if its suffix should not decide"), "ID" },
    { "shift", 0, 0, G_OPTION_ARG_STRING, &shift, _ (shift_options[0].help), "S" },
    { "force", 0, 0, G_OPTION_ARG_NONE, &force, _ ("Let the output replace an input") },
    { 0 },
  };
  g_autoptr (LwSettings) settings = NULL;
  g_auto (LwFlags) flags = { 0 };
  const LwFormat *format;

  lw_flags_init (
    &flags, _ ("IN… -o OUT"),
    _ ("Converts cues, captures and their sound, as one document, to another format."));
  g_option_context_add_main_entries (flags.context, entries, NULL);
  lw_flags_add_reading (&flags);
  lw_flags_add_recipe (&flags);

  return lw_flags_parse (&flags, args, error)
         && (format = choose_writer (to, output, error)) != NULL
         && (settings = lw_flags_make_write_settings (&flags, format, error)) != NULL
         && lw_flags_read_expressions (&flags, error)
         && convert (&flags, &(LwExport){ NULL, format, settings, output }, shift, force, error);
}
