#include "cli/lw-cli-output.h"

#include <stdio.h>
#include <unistd.h>

#include "face/lw-expression-stack.h"
#include "jobs/lw-export-inputs.h"
#include "jobs/lw-export-outputs.h"
#include "jobs/lw-export.h"
#include "jobs/lw-given-mouths.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"

void
lw_cli_output_add_flags (LwCliOutput *self, LwFlags *flags)
{
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->path,
      _ ("The file to write, or - for standard output"), "FILE" },
    { "to", 0, 0, G_OPTION_ARG_STRING, &self->to,
      _ ("The output’s format, if its suffix should not decide"), "ID" },
    { "each-voice", 0, 0, G_OPTION_ARG_NONE, &self->each_voice,
      _ ("Write a file for each voice, named after it") },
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
  if (self->each_voice && lw_settings_is_set (flags->recipe, "voice"))
    return lw_fail (error, LW_ERROR_USAGE, _ ("--voice and --each-voice contradict each other"));

  self->format = self->to != NULL ? lw_format_find_writer (self->to, error)
                                  : lw_format_find_for_output (self->path, error);
  if (self->format != NULL)
    self->settings = lw_flags_make_write_settings (flags, self->format, error);

  return self->settings != NULL && lw_export_check_rig (self->format, flags->recipe, error)
         && lw_flags_read_expressions (flags, error);
}

/* Lays the flags over @document, but for what has to be read. Returns the write settings. */
static LwSettings *
apply_flags (const LwCliOutput *self, const LwFlags *flags, LwDocument *document)
{
  lw_export_override_recipe (document, flags->recipe);
  lw_document_overrule_cast (document, flags->recipe);
  lw_given_mouths_apply (flags->mouths, flags->recipe, document);
  if (flags->neutral != NULL)
    lw_document_add_file (document, flags->neutral, LW_FILE_SOURCE);
  for (guint i = 0; i < flags->expression_paths->len; i++)
    lw_document_add_file (document, flags->expression_paths->pdata[i], LW_FILE_SOURCE);

  return lw_export_merge_settings (document, self->format, self->settings);
}

/* Puts an export's @failure in the command line's terms. */
static gboolean
explain (const GError *failure, const LwFlags *flags, GError **error)
{
  g_autofree char *name = g_filename_display_name (flags->files[0]);

  if (g_error_matches (failure, LW_ERROR, LW_ERROR_IS_INPUT))
    return lw_fail (error, LW_ERROR_USAGE, _ ("%s; add --force to replace it"), failure->message);

  g_propagate_error (error, g_error_copy (failure));
  if (g_error_matches (failure, LW_ERROR, LW_ERROR_UNSUPPORTED))
    g_prefix_error (error, "%s: ", name);
  return FALSE;
}

gboolean
lw_cli_output_check (const LwCliOutput *self,
                     const LwFlags *flags,
                     LwDocument *document,
                     GError **error)
{
  g_autoptr (LwSettings) settings = apply_flags (self, flags, document);
  const LwExport export = { document,   self->format,         settings,
                            self->path, .force = self->force, self->each_voice };
  g_autoptr (GError) failure = NULL;

  return lw_export_check_inputs (&export, NULL, &failure) || explain (failure, flags, error);
}

gboolean
lw_cli_output_read_neutral (const LwFlags *flags, LwDocument *document, GError **error)
{
  if (flags->neutral == NULL)
    return TRUE;

  g_clear_pointer (&document->neutral, g_ptr_array_unref);
  return lw_flags_read_neutral (flags, &document->neutral, error);
}

/* @data holds the percentage that is shown. */
static void
show_progress (double fraction, gpointer data)
{
  int *shown = data;
  int percent = (int) (100 * fraction);

  if (percent != *shown && isatty (STDERR_FILENO))
    {
      fprintf (stderr, "\r%d%%", percent);
      *shown = percent;
    }
}

gboolean
lw_cli_output_write (const LwCliOutput *self,
                     const LwFlags *flags,
                     LwDocument *document,
                     const LwSound *sound,
                     LwNotes *notes,
                     GError **error)
{
  g_autoptr (LwSettings) settings = apply_flags (self, flags, document);
  int percent = -1;
  const LwExport export = {
    document, self->format,         settings,         self->path,
    sound,    .force = self->force, self->each_voice, { show_progress, &percent }
  };
  g_autoptr (GError) failure = NULL;
  gboolean is_written;

  if (!lw_given_mouths_check_voices (flags->mouths, document, error))
    return FALSE;

  lw_expression_stack_join (document, flags->expression_rows, notes);
  if (!lw_cli_output_read_neutral (flags, document, error))
    return FALSE;

  is_written = lw_export (&export, NULL, notes, NULL, &failure);
  if (percent >= 0)
    fputs ("\r\033[K", stderr);
  if (!is_written)
    return explain (failure, flags, error);

  if (lw_export_loses_speakers (&export))
    lw_notes_add (notes, _ ("add --each-voice to write a file for each voice"));
  return TRUE;
}
