#include "jobs/lw-export.h"

#include "bake/curves/lw-mix.h"
#include "bake/lw-bake.h"
#include "bake/rig/lw-rig-file.h"
#include "formats/capture/lw-frames.h"
#include "formats/lw-solo-option.h"
#include "io/lw-readable.h"
#include "jobs/lw-export-inputs.h"
#include "jobs/lw-export-outputs.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "model/lw-voice-notes.h"

char *
lw_export_name_after (const char *source, const LwFormat *format)
{
  g_autofree char *stem = lw_format_dup_stem (source);

  return g_strconcat (stem, format->suffixes[0], NULL);
}

void
lw_export_override_settings (LwSettings *settings, const LwSettings *overrides)
{
  for (guint i = 0; i < lw_settings_get_n_options (overrides); i++)
    {
      const char *name = lw_settings_get_option (overrides, i)->name;

      if (lw_settings_is_set (overrides, name))
        lw_settings_set (settings, name, lw_settings_get (overrides, name), NULL);
    }
}

void
lw_export_override_recipe (LwDocument *document, const LwSettings *recipe)
{
  lw_export_override_settings (document->recipe, recipe);
}

LwSettings *
lw_export_merge_settings (const LwDocument *document,
                          const LwFormat *format,
                          const LwSettings *overrides)
{
  const LwSettings *saved = g_hash_table_lookup (document->exports, format->id);
  LwSettings *settings =
    saved != NULL ? lw_settings_copy (saved) : lw_settings_new (format->write_options);

  lw_export_override_settings (settings, overrides);
  return settings;
}

gboolean
lw_export_check_rig (const LwFormat *format, const LwSettings *recipe, GError **error)
{
  const char *rig = lw_settings_get (recipe, "retarget");
  g_autoptr (LwRig) mapping = NULL;

  if (rig == NULL || lw_writer_needs_allow_rig (&format->needs, rig))
    return TRUE;
  if (g_file_test (rig, G_FILE_TEST_IS_REGULAR)
      && (mapping = lw_rig_load (rig, LW_MODEL_NATURAL, error)) == NULL)
    return FALSE;
  if (lw_rig_maps_only_curves (mapping))
    return TRUE;

  if (format->needs.only_rig != NULL)
    return lw_fail (error, LW_ERROR_USAGE, _ ("%s holds only the %s rig, not %s"), format->id,
                    format->needs.only_rig, rig);
  if (format->needs.payload == LW_PAYLOAD_CUES)
    return lw_fail (error, LW_ERROR_USAGE, _ ("%s holds cues, which have no rig to retarget to"),
                    format->id);

  return TRUE;
}

/* A project opens with any finite value, since edits can pile up to one that no reader takes. */
static gboolean
check_values (const GPtrArray *channels, GError **error)
{
  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];
      LwExtent extent = lw_channel_get_extent (channel);

      if (!lw_value_is_sane (extent.min) || !lw_value_is_sane (extent.max))
        return lw_fail (error, LW_ERROR_LIMIT,
                        _ ("the curve “%s” has a value that is too large to export"),
                        lw_span_excerpt (lw_span (channel->name)).text);
    }

  return TRUE;
}

static gboolean
check_document (const LwDocument *document, GError **error)
{
  if (document->voices->len == 0 && document->channels->len == 0 && document->events->len == 0
      && !lw_document_has_expressions (document))
    return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("there are no cues or curves to export"));

  return check_values (document->channels, error);
}

static gboolean
check_size (const LwExport *self, double n_keys, GError **error)
{
  if (self->format->read != NULL)
    return lw_check_readable_size (n_keys * self->format->bytes_per_key, error);

  return n_keys * self->format->bytes_per_key <= LW_MAX_EXPORT_BYTES
         || lw_fail (
           error, LW_ERROR_LIMIT,
           _ ("the export would pass the limit of 4 GiB; lower its frame rate, or export a part"));
}

/* A format with every frame in it can be judged before anything is baked. */
static double
count_frame_values (const LwExport *self, const LwPlan *plan)
{
  const LwTimeMap *map = &plan->map;
  double n_frames = (map->source.end - map->source.start) * lw_rate_get_fps (map->rate);

  if (map->capture != NULL)
    n_frames = MIN (n_frames, map->capture->n_keys);

  return n_frames * MAX (self->format->min_columns, self->document->channels->len);
}

static LwPlan *
make_plan (const LwExport *self, LwNotes *notes, GCancellable *cancellable, GError **error)
{
  const LwFormat *format = self->format;
  LwWriterNeeds needs = format->needs;
  g_autoptr (LwDocument) document = lw_document_resolve_look (self->document);
  g_autoptr (LwPlan) plan = NULL;

  if (!check_document (self->document, error)
      || (format->refine_needs != NULL
          && !format->refine_needs (&needs, document, self->settings, error)))
    return NULL;

  plan = lw_plan_new (self->document, &needs, &(LwPlanAssets){ self->sound, self->character },
                      notes, cancellable, error);
  if (plan == NULL
      || (needs.payload == LW_PAYLOAD_FRAMES
          && !check_size (self, count_frame_values (self, plan), error)))
    return NULL;

  return g_steal_pointer (&plan);
}

static void
note_idle_options (const LwPlan *plan, LwNotes *notes)
{
  const LwSettings *recipe = plan->document->recipe;
  g_auto (LwNameList) idle = { 0 };

  for (guint i = 0; i < lw_settings_get_n_options (recipe); i++)
    {
      const LwOption *option = lw_settings_get_option (recipe, i);

      /* A format with a rig of its own agrees with the recipe's, or has said that it does not. */
      if (option->stage == LW_STAGE_RIG && plan->needs.only_rig != NULL)
        continue;

      /* Whoever asks for steps has them where nothing is blended. */
      if (option->stage == LW_STAGE_BLEND && !lw_settings_get_boolean (recipe, option->name))
        continue;
      if (!lw_settings_equals (recipe, option->name, option->initial)
          && !lw_plan_uses_option (plan, option))
        lw_name_list_add (&idle, option->name);
    }

  if (idle.count > 0)
    lw_notes_add (notes, _ ("with this source and format, these settings change nothing: %s"),
                  lw_name_list_finish (&idle));
}

static gboolean
check_shapes_are_left (const LwPlan *plan, const LwTrack *track, GError **error)
{
  const LwVoice *voice = lw_track_get_voice (track);
  gboolean had_shapes = voice != NULL
                          ? lw_voice_speaks (voice)
                          : lw_channel_array_has_kind (plan->document->channels, LW_CHANNEL_WEIGHT);

  /* Choosing only the head's channels is no mistake, but a list of shapes that matches none is. */
  return lw_writer_needs_cues (&plan->needs) || !had_shapes
         || lw_channel_array_has_kind (track->channels, LW_CHANNEL_WEIGHT)
         || (track->channels->len > 0 && plan->rig_shapes == NULL)
         || lw_fail (
           error, LW_ERROR_UNSUPPORTED,
           _ (
             "nothing in this file would move: the chosen shapes and channels leave none of the source’s"));
}

/* Bakes, cuts and thins. */
static LwTrack *
make_track (const LwExport *self, LwWriting *writing, GCancellable *cancellable, GError **error)
{
  const LwPlan *plan = writing->plan;
  g_autoptr (LwTrack) track = lw_bake_and_cut (plan, writing->notes, cancellable, error);

  if (track == NULL || !check_shapes_are_left (plan, track, error))
    return NULL;

  writing->document = plan->document;
  writing->track = track;
  if (self->format->derive_curves != NULL)
    {
      GPtrArray *curves = self->format->derive_curves (writing, error);

      if (curves == NULL)
        return NULL;
      g_ptr_array_unref (track->channels);
      track->channels = curves;
    }

  if (plan->stages & LW_STAGE_THIN)
    track->error = lw_thin (track->channels, &plan->thinning);

  *writing->summary = (LwExportSummary){ track->channels->len, lw_track_count_keys (track),
                                         track->duration, track->error };
  return check_size (self, writing->summary->n_keys, error) ? g_steal_pointer (&track) : NULL;
}

static gboolean
write_file (const LwExport *self, LwWriting *writing, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwOutput) output = self->path != NULL && !self->format->writes_folder
                                  ? lw_output_open (self->path, cancellable, error)
                                  : lw_output_new_discarding ();

  if (output == NULL)
    return FALSE;

  if (self->format->read != NULL)
    lw_output_keep_readable (output);

  writing->output = output;
  writing->out = lw_output_get_text (output);
  return self->format->write (writing, error) && lw_output_commit (output, error);
}

static char *
dup_clip_name (const LwExport *self)
{
  gboolean is_named = self->path != NULL && !g_str_equal (self->path, "-");
  g_autofree char *stem =
    is_named ? lw_format_dup_stem (self->path) : lw_document_dup_origin_stem (self->document);

  return g_filename_display_name (stem);
}

static gboolean
export_file (const LwExport *self,
             LwExportSummary *summary,
             LwNotes *notes,
             GCancellable *cancellable,
             GError **error)
{
  g_autofree char *name = dup_clip_name (self);
  g_autoptr (LwPlan) plan = NULL;
  g_autoptr (LwTrack) track = NULL;
  LwExportSummary written = { .duration = self->document->duration };
  LwWriting writing = {
    .format = self->format,
    .document = self->document,
    .settings = self->settings,
    .name = name,
    .notes = notes,
    .summary = &written,
    .path = self->path,
    .source = self->document,
    .assets = { self->sound, self->character },
    .progress = self->progress,
    .cancellable = cancellable,
  };

  /* A scene has a plan for each who is in it. */
  if (self->format->group == LW_FORMAT_PICTURES)
    {
      if (!check_document (self->document, error))
        return FALSE;
    }
  else if (lw_format_exports (self->format))
    {
      writing.plan = plan = make_plan (self, notes, cancellable, error);
      track = plan != NULL ? make_track (self, &writing, cancellable, error) : NULL;
      if (track == NULL)
        return FALSE;
      note_idle_options (plan, notes);
    }

  if (!write_file (self, &writing, cancellable, error))
    return FALSE;

  if (plan != NULL && plan->rig != NULL && !lw_writer_needs_cues (&plan->needs))
    written.rig = plan->rig_id;
  if (summary != NULL)
    *summary = written;

  return TRUE;
}

/* A name comes before a number, but need not be distinct. */
static LwDocument *
choose_voice (const LwDocument *document, guint index)
{
  const LwVoice *voice = document->voices->pdata[index];
  g_autofree char *number = g_strdup_printf ("%u", index + 1);
  LwDocument *copy = lw_document_copy (document);

  lw_settings_set (copy->recipe, "voice", number, NULL);
  if (lw_document_get_active_voice (copy, NULL) != voice)
    lw_settings_set (copy->recipe, "voice", voice->name, NULL);

  return copy;
}

/* One file's part of the progress of several. */
typedef struct
{
  LwProgress whole;
  guint index;
  guint count;
} Share;

static void
report_share (double fraction, gpointer data)
{
  const Share *share = data;

  if (share->whole.report != NULL)
    share->whole.report ((share->index + fraction) / share->count, share->whole.data);
}

static gboolean
export_voices (const LwExport *self,
               LwExportSummary *summary,
               LwNotes *notes,
               GCancellable *cancellable,
               GError **error)
{
  g_autoptr (GPtrArray) paths = lw_export_list_outputs (self);
  g_autoptr (LwSettings) settings = lw_settings_copy (self->settings);
  g_auto (LwVoiceNotes) voice_notes = { notes };
  LwExportSummary all = { 0 };

  if (g_strcmp0 (self->path, "-") == 0)
    return lw_fail (error, LW_ERROR_USAGE, _ ("standard output cannot take a file for each voice"));

  lw_writer_set_solo (&self->format->needs, settings, TRUE);
  for (guint i = 0; i < self->document->voices->len; i++)
    {
      g_autoptr (LwDocument) document = choose_voice (self->document, i);
      LwNotes *own_notes =
        lw_voice_notes_begin (&voice_notes, ((const LwVoice *) document->voices->pdata[i])->name);
      Share share = { self->progress, i, self->document->voices->len };
      LwExport export = *self;
      LwExportSummary one;

      export.document = document;
      export.settings = settings;
      export.progress = (LwProgress){ report_share, &share };
      export.path = self->path != NULL ? paths->pdata[i] : NULL;
      if (!export_file (&export, &one, own_notes, cancellable, error))
        return FALSE;

      all =
        (LwExportSummary){ all.n_channels + one.n_channels, all.n_keys + one.n_keys,
                           MAX (all.duration, one.duration), MAX (all.error, one.error), one.rig };
    }

  if (summary != NULL)
    *summary = all;
  return TRUE;
}

gboolean
lw_export (const LwExport *self,
           LwExportSummary *summary,
           LwNotes *notes,
           GCancellable *cancellable,
           GError **error)
{
  if (!lw_export_check_inputs (self, notes, error))
    return FALSE;

  return lw_export_is_split (self) ? export_voices (self, summary, notes, cancellable, error)
                                   : export_file (self, summary, notes, cancellable, error);
}
