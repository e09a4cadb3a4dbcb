#include "jobs/lw-splice-take.h"

#include "audio/lw-sound-splice.h"
#include "edit/lw-crossfade.h"
#include "edit/lw-splice.h"
#include "io/lw-path.h"
#include "jobs/lw-combine.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

const LwOption lw_splice_options[] = {
  { "take", N_ ("Take"), N_ ("Another take to splice in; may be repeated"), LW_OPTION_FILE },
  { "from", N_ ("From (s)"), N_ ("Where the range begins in that take"), LW_OPTION_NUMBER, "0", 0,
    LW_MAX_SECONDS },
  { "to", N_ ("To (s)"), N_ ("Where it ends; by default, with the take"), LW_OPTION_NUMBER, NULL, 0,
    LW_MAX_SECONDS },
  { "at", N_ ("Lands at (s)"), N_ ("Where it lands in this clip; by default, at the same time"),
    LW_OPTION_NUMBER, NULL, 0, LW_MAX_SECONDS },
  { "regions", N_ ("Regions"), N_ ("Take only these regions, names and patterns"), LW_OPTION_TEXT },
  { "crossfade", N_ ("Crossfade (s)"), N_ ("The seconds over which each end is eased"),
    LW_OPTION_NUMBER, G_STRINGIFY (LW_DEFAULT_CROSSFADE), 0, 10 },
  { "sound", N_ ("Take its sound too"), N_ ("Splice its sound too, into a new WAV"),
    LW_OPTION_BOOLEAN, "false" },
  { 0 },
};

LwDocument *
lw_splice_read_take (const char *path, const LwDocument *document, LwNotes *notes, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *neutral = NULL;
  g_autoptr (LwInputs) inputs = lw_inputs_new ();
  g_autoptr (LwDocument) take = NULL;

  if (lw_document_is_calibrated (document))
    neutral = lw_find_take_partner (path, "_raw.csv", "_neutral.csv");
  if (!lw_inputs_add (inputs, (const char *[]){ path, neutral, NULL }, NULL, NULL, error))
    return NULL;

  take = lw_inputs_join (inputs, notes);
  if (take->channels->len == 0)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_SYNTAX, _ ("%s has no curves to splice"), name);
      return NULL;
    }

  lw_notes_extend (notes, ((const LwSource *) inputs->sources->pdata[0])->notes, name);
  return g_steal_pointer (&take);
}

static gboolean
place (LwSplice *splice, const LwDocument *document, const LwSettings *settings, GError **error)
{
  const LwDocument *take = splice->take;
  double end =
    lw_settings_is_set (settings, "to") ? lw_settings_get_number (settings, "to") : take->duration;

  splice->range = (LwRange){ lw_settings_get_number (settings, "from"), MIN (end, take->duration) };
  splice->crossfade = lw_settings_get_number (settings, "crossfade");
  splice->regions = lw_settings_get (settings, "regions");

  /* Whole frames keep those of two takes on one another, so that no peak is blurred. */
  if (lw_settings_is_set (settings, "at"))
    splice->shift = lw_grid_round (LW_GRID (document->rate),
                                   lw_settings_get_number (settings, "at") - splice->range.start,
                                   LW_ROUND_NEAREST);

  if (document->channels->len == 0)
    return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("this clip has no curves to splice into"));
  if (splice->range.end - splice->range.start < lw_rate_get_time (document->rate, 1) - LW_SAME_TIME)
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("the range to splice holds no frame; the other take lasts %.2f s"),
                    take->duration);
  if (lw_settings_get_boolean (settings, "sound") && take->sound_path == NULL)
    return lw_fail (error, LW_ERROR_UNSUPPORTED,
                    _ ("the other take has no sound; put one of the same name beside it"));

  return TRUE;
}

/* A second splice counts on from the first, and does not lengthen the name again. */
static char *
dup_sound_stem (const char *model)
{
  g_autofree char *folder = g_path_get_dirname (model);
  g_autofree char *stem = lw_path_dup_stem (model);
  g_auto (GStrv) parts = g_regex_split_simple ("-spliced(?:-[0-9]+)?$", stem, G_REGEX_RAW, 0);
  g_autofree char *name = g_strconcat (parts[0] != NULL ? parts[0] : "", "-spliced", NULL);
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_canonicalize_filename (path, NULL);
}

static gboolean
splice_sound (LwDocument *document,
              const LwSplice *splice,
              const char *model,
              GCancellable *cancellable,
              GError **error)
{
  double lag = splice->shift - document->sound_offset;
  LwSoundSplice sound = { document->sound_path,
                          splice->take->sound_path,
                          { splice->range.start + lag, splice->range.end + lag },
                          lag + splice->take->sound_offset };
  g_autofree char *stem = dup_sound_stem (model);
  char *path = lw_sound_splice_write (&sound, stem, cancellable, error);

  if (path == NULL)
    return FALSE;

  if (document->sound_path != NULL)
    lw_document_add_file (document, document->sound_path, LW_FILE_SOURCE);
  g_clear_pointer (&document->sound_name, g_free);
  g_free (document->sound_path);
  document->sound_path = path;

  return TRUE;
}

/* So that no export replaces them. A project among them is not the one that was opened. */
static void
add_files (LwDocument *document, const LwDocument *take)
{
  for (guint i = 0; i < take->files->len; i++)
    lw_document_add_file (document, g_array_index (take->files, LwDocumentFile, i).path,
                          LW_FILE_SOURCE);
  if (take->sound_path != NULL)
    lw_document_add_file (document, take->sound_path, LW_FILE_SOURCE);
}

LwDocument *
lw_splice_take (const LwDocument *document,
                const LwDocument *take,
                const LwSettings *settings,
                const char *sound_model,
                GCancellable *cancellable,
                LwNotes *notes,
                GError **error)
{
  const char *path = lw_settings_get (settings, "take");
  g_autoptr (LwDocument) read = NULL;
  g_autoptr (LwDocument) result = NULL;
  LwSplice splice = { 0 };

  if (path == NULL)
    g_set_error (error, LW_ERROR, LW_ERROR_USAGE, _ ("no input file was named"));
  else if (take == NULL)
    read = lw_splice_read_take (path, document, notes, error);

  splice.take = take != NULL ? take : read;
  if (path == NULL || splice.take == NULL || !place (&splice, document, settings, error)
      || (result = lw_document_splice (document, &splice, notes, error)) == NULL)
    return NULL;

  add_files (result, splice.take);
  if (lw_settings_get_boolean (settings, "sound")
      && !splice_sound (result, &splice, sound_model, cancellable, error))
    return NULL;

  return g_steal_pointer (&result);
}
