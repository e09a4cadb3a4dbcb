#include <glib/gstdio.h>

#include "cli/lw-cli-splice.h"
#include "cli/lw-cli.h"
#include "io/lw-path.h"
#include "jobs/lw-align-words.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* Apart from the recipe, since it is the document's sound offset, seen from the other side. */
static const LwOption shift_options[] = {
  { "shift", N_ ("Shift (s)"),
    N_ ("Move the whole clip this many seconds later, as “sync” proposes"), LW_OPTION_NUMBER, NULL,
    -LW_MAX_SECONDS, LW_MAX_SECONDS },
  { 0 },
};

typedef struct
{
  char *shift;
  gboolean hides_sound_folder; /* even where the format stays the same */
} Options;

static void
options_clear (Options *self)
{
  g_free (self->shift);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static void
hide_sound_folder (LwDocument *document)
{
  g_autofree char *name = document->sound_name;

  document->sound_name = name != NULL ? g_strdup (lw_path_get_last_part (name)) : NULL;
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
convert (const LwFlags *flags, const LwCliOutput *output, const Options *options, GError **error)
{
  g_autoptr (LwInputs) inputs = lw_flags_read_inputs (flags, error);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwDocument) document = NULL;
  g_autofree char *new_sound = NULL;

  if (inputs == NULL)
    return FALSE;

  /* A shift is measured against the file's own times. */
  if (options->shift == NULL && !lw_inputs_align_words (inputs, NULL, error))
    return FALSE;

  for (guint i = 0; i < inputs->sources->len; i++)
    {
      const LwSource *source = inputs->sources->pdata[i];

      lw_cli_print_notes (source->notes, source->path);
    }

  document = lw_inputs_combine (inputs, notes);
  if (options->hides_sound_folder)
    hide_sound_folder (document);
  if (options->shift != NULL && !apply_shift (document, options->shift, error))
    return FALSE;
  if (!lw_cli_splice_apply (flags, output, &document, &new_sound, notes, error)
      || !lw_cli_output_write (output, flags, document, NULL, notes, error))
    {
      if (new_sound != NULL)
        g_unlink (new_sound);
      return FALSE;
    }

  lw_cli_print_notes (notes, NULL);
  return TRUE;
}

gboolean
lw_cli_convert (char **args, GError **error)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "shift", 0, 0, G_OPTION_ARG_STRING, &options.shift, _ (shift_options[0].help), "S" },
    { "hide-sound-folder", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE,
      &options.hides_sound_folder },
    { 0 },
  };
  g_auto (LwCliOutput) output = { 0 };
  g_auto (LwFlags) flags = { 0 };

  lw_flags_init (
    &flags, _ ("IN… -o OUT"),
    _ ("Converts cues, captures and their sound, as one document, to another format."));
  lw_cli_output_add_flags (&output, &flags);
  g_option_context_add_main_entries (flags.context, entries, NULL);
  lw_cli_splice_add_flags (&flags);
  lw_flags_add_reading (&flags);
  lw_flags_add_language (&flags);
  lw_flags_add_recipe (&flags);

  return lw_flags_parse (&flags, args, error) && lw_cli_output_prepare (&output, &flags, error)
         && convert (&flags, &output, &options, error);
}
